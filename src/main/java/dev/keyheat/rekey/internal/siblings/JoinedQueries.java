package dev.keyheat.rekey.internal.siblings;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.internal.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The split queries of a log whose requests a new key brings together. A client would not send the same request many times
 * over, so a replay must not either.
 *
 * @param scans each query's records. Under the new key they are one range, or one in each bucket of its salt
 * @param repeatedReads the point reads that would ask for the same new key as a sibling
 */
public record JoinedQueries(List<Joined> scans, BitSet repeatedReads) {
    /** Even in seconds, so that a second later is still the same minute. */
    private static final long ANY_TIME = 1_000_000_000_000L;

    private static final long SECOND = 1_000;

    /** A row's write is among its first records, and a row that is read a million times must not be searched each time. */
    private static final int RECORDS_LOOKED_AT = 64;

    /** Queries of one row type, and how to take their bounds apart. */
    public record Joined(Bounds bounds, List<int[]> queries) {}

    public static JoinedQueries of(AccessIndex index, KeyTemplate template, Progress progress) {
        List<Joined> scans = new ArrayList<>();
        BitSet repeatedReads = new BitSet();
        for (SplitQueries split : SplitQueries.of(index, progress)) {
            progress.check();
            if (split.operation() == Operation.SCAN) {
                Bounds bounds = new Bounds(split.type().schema());
                Map<Rule, Boolean> joins = new HashMap<>();
                scans.add(new Joined(
                        bounds,
                        split.queries().stream()
                                .filter(query -> ruleOfAll(index, template, query)
                                        .filter(rule -> joins.computeIfAbsent(
                                                rule, unused -> joins(index, rule, split, bounds, query[0])))
                                        .isPresent())
                                .toList()));
            } else {
                KeyBuilder builder = template.builder(index.delimiter());
                AccessIndex.Reader reader = index.reader();
                split.queries().forEach(query -> addRepeats(index, reader, builder, query, repeatedReads));
            }
        }
        return new JoinedQueries(scans, repeatedReads);
    }

    private static Optional<Rule> ruleOfAll(AccessIndex index, KeyTemplate template, int[] query) {
        IntSummaryStatistics records = Arrays.stream(query).summaryStatistics();
        Optional<Rule> first = template.rules().changing(index.key(index.rankAt(records.getMin())));
        return first.equals(template.rules().changing(index.key(index.rankAt(records.getMax()))))
                ? first
                : Optional.empty();
    }

    /**
     * Whether the field that splits a query now sorts behind what the query asks for, or is gone. A small change to each of
     * the two shows which comes first in the new key, whatever the rule calls them and does to them.
     */
    private static boolean joins(AccessIndex index, Rule rule, SplitQueries split, Bounds bounds, int record) {
        List<Part> unsalted =
                rule.parts().stream().filter(part -> part.saltBuckets() == 0).toList();
        if (unsalted.isEmpty()) {
            return false;
        }
        KeyBuilder builder = rule.withParts(unsalted).forEveryKey().builder(index.delimiter());
        Access access = index.reader().read(index.rankAt(record), record);
        RowKey key = bounds.complete(access.key());
        long later = ANY_TIME + (split.next().kind() == FieldKind.TIME ? SECOND : 0);
        RowKey moved = build(builder, access.key(key), ANY_TIME);
        RowKey sibling = build(builder, access.key(bounds.nudged(key, split.field())), ANY_TIME);
        RowKey neighbour = build(builder, access.key(bounds.nudged(key, split.next())), later);
        return moved != null
                && sibling != null
                && neighbour != null
                && !moved.equals(neighbour)
                && moved.sharedLength(neighbour) < moved.sharedLength(sibling);
    }

    /** The read that stays is that of the row which exists, so that no bucket that was only asked passes for a row. */
    private static void addRepeats(
            AccessIndex index, AccessIndex.Reader reader, KeyBuilder builder, int[] query, BitSet repeats) {
        Set<RowKey> asked = new HashSet<>();
        int[] records = Arrays.stream(query).sorted().toArray();
        for (boolean written : new boolean[] {true, false}) {
            for (int record : records) {
                int rank = index.rankAt(record);
                if (isWritten(index, rank) == written) {
                    RowKey moved = build(builder, reader.read(rank, record), ANY_TIME);
                    repeats.set(record, moved != null && !asked.add(moved));
                }
            }
        }
    }

    private static boolean isWritten(AccessIndex index, int rank) {
        return IntStream.range(
                        index.firstRecord(rank),
                        Math.min(index.firstRecord(rank + 1), index.firstRecord(rank) + RECORDS_LOOKED_AT))
                .anyMatch(record -> index.operation(record) == Operation.WRITE);
    }

    private static @Nullable RowKey build(KeyBuilder builder, Access access, long time) {
        return builder.build(access, time, 0) ? builder.key() : null;
    }
}
