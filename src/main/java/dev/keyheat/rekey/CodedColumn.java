package dev.keyheat.rekey;

import dev.keyheat.access.Access;
import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Bisection;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Scratch;
import dev.keyheat.index.Scratch.Ints;
import dev.keyheat.rekey.internal.SoughtField;
import dev.keyheat.template.Filter;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One further column, or one field of the key, over all records of an old log, ordered so that the records with some values are found at once. */
final class CodedColumn {
    /** A column is the time of its access if it is this close to it. */
    private static final long SAME_TIME_MILLIS = 60_000;

    private final Ints newRanks;

    /** Its distinct values in order, after the empty one that stands for none. */
    private final RowKey[] values;

    private final Ints codes;

    /** The records in the order of their values, and those of one value in their own order. */
    private final Ints records;

    /** By code, where its records start among those. One more entry ends the last. */
    private final Ints starts;

    /** By position among the records, how often up to there the next one lies on neither the same new row nor the next. */
    private final Ints jumps;

    private boolean inKey;

    /** A value of each record, or null where it has none. */
    private interface Values {
        @Nullable
        RowKey of(int rank, int record);
    }

    private CodedColumn(AccessIndex old, Values source, Ints newRanks, Scratch scratch, Progress progress) {
        this.newRanks = newRanks;
        codes = scratch.ints(old.records());
        values = read(old, source, progress);
        starts = Ordering.startsByValue(codes, values.length, scratch);
        records = Ordering.positionsByValue(codes, values.length, scratch);
        jumps = scratch.ints(records.size());
        for (int at = starts.get(1) + 1; at < records.size(); at++) {
            int step = newRankAt(at) - newRankAt(at - 1);
            jumps.set(at, jumps.get(at - 1) + (step == 0 || step == 1 ? 0 : 1));
        }
    }

    /** @param newRanks each old record's new row, or -1 for a scan of a range, which is taken to have no value */
    static CodedColumn named(
            String name, AccessIndex old, KeyTemplate template, Ints newRanks, Scratch scratch, Progress progress) {
        KeyBuilder asMillis = KeyTemplate.of(List.of(Part.Field.of(new Source.Column(name), new Filter.Epoch(true))))
                .builder(old.delimiter());
        AccessIndex.Reader reader = old.reader(List.of(name));
        boolean[] tellsTime = {template.usesTime()};
        CodedColumn column = new CodedColumn(
                old,
                (rank, record) -> {
                    Access access = reader.read(rank, record);
                    FurtherColumns columns = access.columns();
                    int at = columns.indexOf(name);
                    if (at < 0) {
                        return null;
                    }
                    RowKey value = RowKey.of(columns.buffer(at), columns.offset(at), columns.length(at));
                    tellsTime[0] = tellsTime[0] && (!access.operation().mutates() || tellsTimeOf(access, asMillis));
                    return value;
                },
                newRanks,
                scratch,
                progress);
        column.inKey = tellsTime[0] || template.columns().contains(name);
        return column;
    }

    /** The same of a field of the old key. */
    static CodedColumn of(SoughtField field, AccessIndex old, Ints newRanks, Scratch scratch, Progress progress) {
        AccessIndex.Reader reader = old.reader();
        return new CodedColumn(
                old, (rank, record) -> field.valueOf(rank, reader.key(rank)), newRanks, scratch, progress);
    }

    /** Fills in the codes, and returns the values. */
    private RowKey[] read(AccessIndex old, Values source, Progress progress) {
        Map<RowKey, Integer> seen = new HashMap<>(Map.of(RowKey.EMPTY, 0));
        for (int rank = 0; rank < old.keys(); rank++) {
            progress.check();
            for (int record = old.firstRecord(rank); record < old.firstRecord(rank + 1); record++) {
                RowKey value = newRanks.get(record) < 0 ? null : source.of(rank, record);
                if (value != null) {
                    codes.set(record, seen.computeIfAbsent(value, unused -> seen.size()));
                }
            }
        }
        RowKey[] sorted = seen.keySet().stream().sorted().toArray(RowKey[]::new);
        int[] sortedCodes = new int[sorted.length];
        IntStream.range(0, sorted.length).forEach(code -> sortedCodes[seen.getOrDefault(sorted[code], 0)] = code);
        IntStream.range(0, codes.size()).forEach(record -> codes.set(record, sortedCodes[codes.get(record)]));
        return sorted;
    }

    private static boolean tellsTimeOf(Access access, KeyBuilder asMillis) {
        return asMillis.build(access, 0, 0)
                && Math.abs(Long.parseLong(asMillis.key().toString()) - access.time()) <= SAME_TIME_MILLIS;
    }

    /** Whether the new key holds it, by name or as the time. */
    boolean isInKey() {
        return inKey;
    }

    /** Each record's value, as a position among the distinct ones in order; 0 where it has none. */
    Ints codes() {
        return codes;
    }

    /** The first code whose value is no less than another; or with none given, the code past the last. */
    int codeAtOrAfter(@Nullable RowKey value) {
        int found = value == null ? values.length : Arrays.binarySearch(values, value);
        return Math.max(1, found >= 0 ? found : -found - 1);
    }

    /** How many records have a lower code. */
    int position(int code) {
        return starts.get(code);
    }

    /** How many records come before one with this code and number. */
    int position(int code, int record) {
        return Bisection.first(starts.get(code), starts.get(code + 1), at -> records.get(at) >= record);
    }

    int recordAt(int position) {
        return records.get(position);
    }

    /** The new rows of the records from one position up to another, if those walk along one run. */
    Optional<KeyRange> run(int from, int to) {
        return from < to && jumps.get(from) == jumps.get(to - 1)
                ? Optional.of(new KeyRange(newRankAt(from), newRankAt(to - 1) + 1))
                : Optional.empty();
    }

    private int newRankAt(int position) {
        return newRanks.get(records.get(position));
    }
}
