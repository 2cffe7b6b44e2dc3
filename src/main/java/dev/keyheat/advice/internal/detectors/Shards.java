package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.RowKey;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.fixes.KeyPlan;
import dev.keyheat.advice.internal.fixes.RowRemedies;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The shards of one counter or list, where they are too few: rows that end in the numbers from 0 or 1 up, and share their
 * load evenly.
 *
 * @param stem what their keys have ahead of the number
 */
record Shards(RowType type, RowKey stem, int count) implements RelatedRows {
    private static final Pattern NUMBERED = Pattern.compile("(?s)(.*\\D)(\\d{1,3})");
    private static final Pattern NAMED = Pattern.compile("(?is).*(?:shard|bucket|slot|stripe)[\\W_]?");

    /** Shards that are picked at random differ in their loads by less than this factor. */
    private static final double EVEN = 1.25;

    /** Groups those of some hot rows of one row type that are shards. */
    static Map<Shards, List<Integer>> among(AccessIndex index, RowType type, List<Integer> ranks) {
        Map<Shards, List<Integer>> groups = new LinkedHashMap<>();
        ranks.forEach(rank -> of(index, type, rank)
                .ifPresent(shards -> groups.computeIfAbsent(shards, first -> new ArrayList<>())
                        .add(rank)));
        return groups;
    }

    private static Optional<Shards> of(AccessIndex index, RowType type, int rank) {
        Matcher key = NUMBERED.matcher(Span.characters(index.key(rank)));
        if (!key.matches()) {
            return Optional.empty();
        }
        RowKey stem = Span.bytes(key.group(1));
        KeyRange rows = index.keysWithPrefix(stem);
        // Three sensors with even loads are no shards, unless a word says so or every entity has the same few.
        List<KeyField> fields = type.schema().fields();
        KeyField last = fields.get(fields.size() - 1);
        boolean looksSo = NAMED.matcher(key.group(1)).matches()
                || (last.mayBeSalt() && !last.equals(type.schema().firstVarying()));
        IntUnaryOperator records = row -> KeySet.of(KeyRange.of(row)).records(index);
        IntPredicate isLike = row -> {
            Matcher other = NUMBERED.matcher(Span.characters(index.key(row)));
            return other.matches()
                    && other.start(2) == stem.length()
                    && Integer.parseInt(other.group(2)) <= rows.size()
                    && records.applyAsInt(row) <= EVEN * records.applyAsInt(rank)
                    && records.applyAsInt(rank) <= EVEN * records.applyAsInt(row);
        };
        return Optional.of(new Shards(type, stem, rows.size()))
                .filter(shards -> looksSo
                        && rows.size() > 1
                        && IntStream.range(rows.from(), rows.to()).allMatch(isLike));
    }

    @Override
    public String describe() {
        return "These look like " + count + " shards of one row, which are too few.";
    }

    @Override
    public FixSearch.Options splits(TableSchema table, Sample own, double share) {
        return RowRemedies.moreShards(
                KeyPlan.forPrefixes(own.index(), table, type, type.schema(), List.of(stem)), count, share);
    }
}
