package dev.keyheat.advice.internal.evidence;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.Claim;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;

/** Tells which word behind an id some accesses are for, as in {@code *#prefs}. Such rows lie all over the table, so no range of keys names them. */
public final class KeySorts {
    private static final int RECORDS_TRIED = 20_000;
    private static final int RECORDS_KEPT = 2_000;

    /** A share of fewer records than this is chance. */
    private static final int FEWEST_RECORDS = 30;

    /** The keys that fit a pattern, and their part of two sets of accesses. */
    public record Sort(RowKey pattern, double shareInside, double shareOutside) {}

    private KeySorts() {}

    /** The sort whose part of some records is furthest above its part of some others. */
    public static Optional<Sort> standingOut(Evidence evidence, IntPredicate inside, IntPredicate outside) {
        if (evidence.table().rowTypes().stream()
                .noneMatch(type -> type.isBehindAnId() || wordOf(type).isPresent())) {
            return Optional.empty();
        }
        List<Optional<RowKey>> own = patterns(evidence, inside);
        List<Optional<RowKey>> others = patterns(evidence, outside);
        Map<RowKey, Long> counts =
                own.stream().flatMap(Optional::stream).collect(groupingBy(sort -> sort, TreeMap::new, counting()));
        return counts.entrySet().stream()
                .filter(sort -> sort.getValue() >= FEWEST_RECORDS && others.size() >= FEWEST_RECORDS)
                .map(sort -> new Sort(
                        sort.getKey(),
                        (double) sort.getValue() / own.size(),
                        Sampling.share(others, Optional.of(sort.getKey())::equals)))
                .max(Comparator.comparingDouble(sort -> sort.shareInside - sort.shareOutside));
    }

    private static List<Optional<RowKey>> patterns(Evidence evidence, IntPredicate wanted) {
        AccessIndex index = evidence.index();
        List<Integer> records = Sampling.scatter(0, index.records(), RECORDS_TRIED)
                .filter(wanted)
                .boxed()
                .toList();
        return Sampling.spread(records, RECORDS_KEPT).stream()
                .map(index::rankAt)
                .map(rank -> patternOf(evidence.table().at(rank), index.key(rank)))
                .toList();
    }

    private static Optional<RowKey> patternOf(RowType type, RowKey key) {
        if (type.isBehindAnId()) {
            return type.scope().claims().stream()
                    .filter(claim -> claim.end(key) != Claim.MISFIT)
                    .findFirst()
                    .map(claim -> claim.key());
        }
        List<Span> spans = type.schema().spans(key);
        return wordOf(type).filter(word -> !spans.isEmpty()).map(word -> {
            StringBuilder pattern = new StringBuilder();
            for (KeyField field : type.schema().fields().subList(0, word.index() + 1)) {
                pattern.append(Span.characters(type.schema().separatorBefore(field.index())))
                        .append(
                                field.varies() && !field.equals(word)
                                        ? "*"
                                        : Span.characters(
                                                spans.get(field.index()).of(key)));
            }
            return Span.bytes(pattern.toString());
        });
    }

    /** The category that follows a row type's leading id. */
    private static Optional<KeyField> wordOf(RowType type) {
        KeyField lead = type.schema().firstVarying();
        return type.schema().fields().stream()
                .skip(lead.index() + 1L)
                .filter(KeyField::varies)
                .findFirst()
                .filter(next -> next.kind() == FieldKind.CATEGORY
                        && lead.kind() == FieldKind.ID
                        && !type.schema().isBinary());
    }
}
