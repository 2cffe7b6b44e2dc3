package dev.keyheat.rekey;

import dev.keyheat.access.Access;
import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Scratch;
import dev.keyheat.index.Scratch.Ints;
import dev.keyheat.template.Filter;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the new rows that a filtered scan wants, for a template that puts the filtered column into the key. */
final class FilteredRows {
    /** A column is the time of its access if it is this close to it. */
    private static final long SAME_TIME_MILLIS = 60_000;

    /** One column over all records. */
    private static final class Column {
        /** Its distinct values in order, after the empty one that stands for none. */
        final RowKey[] values;

        /** Each record's value, as a position among those. */
        final Ints codes;

        /** The records in the order of their values. */
        final Ints records;

        /** Whether the new key holds it, by name or as the time. */
        final boolean inKey;

        Column(RowKey[] values, Ints codes, boolean inKey, Scratch scratch) {
            this.values = values;
            this.codes = codes;
            this.inKey = inKey;
            records = Ordering.positionsByValue(codes, values.length, scratch);
        }
    }

    /** The codes that a column may have. */
    private record Condition(Column column, int from, int to) {
        boolean holds(int record) {
            return column.codes.get(record) >= from && column.codes.get(record) < to;
        }

        int firstPosition(int code) {
            int low = 0;
            int high = column.records.size();
            while (low < high) {
                int middle = (low + high) >>> 1;
                if (column.codes.get(column.records.get(middle)) < code) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            return low;
        }

        int matches() {
            return firstPosition(to) - firstPosition(from);
        }
    }

    private final AccessIndex old;
    private final KeyTemplate template;
    private final Origins origins;
    private final Scratch scratch;
    private final Progress progress;
    private final Map<String, Column> columns = new HashMap<>();
    private @Nullable Ints newRanks;

    FilteredRows(Origins origins, KeyTemplate template, Scratch scratch, Progress progress) {
        this.scratch = scratch;
        this.origins = origins;
        old = origins.old();
        this.template = template;
        this.progress = progress;
    }

    /** The runs of new rows that pass the filter, or null if the new key is no help in finding them. */
    @Nullable
    List<KeyRange> runs(KeyRange oldRows, ScanFilter filter) {
        boolean mayHelp = template.usesTime() || template.columns().stream().anyMatch(filter.columns()::containsKey);
        if (!mayHelp) {
            return null;
        }
        List<Condition> conditions = filter.columns().entrySet().stream()
                .filter(entry -> old.columnNames().contains(entry.getKey()))
                .map(entry -> condition(columns.computeIfAbsent(entry.getKey(), this::read), entry.getValue()))
                .sorted(Comparator.comparingInt(Condition::matches))
                .toList();
        if (conditions.stream().noneMatch(condition -> condition.column.inKey)) {
            return null;
        }
        Condition rarest = conditions.get(0);
        int first = old.firstRecord(oldRows.from());
        int end = old.firstRecord(oldRows.to());
        Ints ranks = newRanks();
        List<KeyRange> runs = new ArrayList<>();
        IntStream.range(rarest.firstPosition(rarest.from), rarest.firstPosition(rarest.to))
                .map(rarest.column.records::get)
                .filter(record -> record >= first && record < end && ranks.get(record) >= 0)
                .filter(record -> conditions.stream().allMatch(condition -> condition.holds(record)))
                .map(record -> ranks.get(record))
                .sorted()
                .forEachOrdered(rank -> Ordering.extend(runs, KeyRange.of(rank)));
        return runs;
    }

    private static Condition condition(Column column, ScanFilter.Bounds bounds) {
        RowKey to = bounds.to();
        int from = Math.max(1, codeAtOrAfter(column, bounds.from()));
        return new Condition(
                column, from, Math.max(from, to == null ? column.values.length : codeAtOrAfter(column, to)));
    }

    private static int codeAtOrAfter(Column column, RowKey value) {
        int found = Arrays.binarySearch(column.values, value);
        return found >= 0 ? found : -found - 1;
    }

    /** For each old record its new rank, or -1 for a scan of a range. */
    private Ints newRanks() {
        if (newRanks == null) {
            Ints ranks = scratch.ints(old.records());
            IntStream.range(0, ranks.size()).forEach(record -> ranks.set(record, -1));
            origins.forEach((newRank, oldRecord) -> ranks.set(oldRecord, newRank), progress);
            newRanks = ranks;
        }
        return newRanks;
    }

    private Column read(String name) {
        Map<RowKey, Integer> seen = new HashMap<>(Map.of(RowKey.EMPTY, 0));
        Ints codes = scratch.ints(old.records());
        boolean isTime = template.usesTime();
        KeyBuilder asMillis = KeyTemplate.of(List.of(Part.Field.of(new Source.Column(name), new Filter.Epoch(true))))
                .builder(old.delimiter());
        AccessIndex.Reader reader = old.reader();
        for (int rank = 0; rank < old.keys(); rank++) {
            progress.check();
            for (int record = old.firstRecord(rank); record < old.firstRecord(rank + 1); record++) {
                Access access = reader.read(rank, record);
                FurtherColumns values = access.columns();
                int at = values.indexOf(name);
                if (at >= 0) {
                    RowKey value = RowKey.of(values.buffer(at), values.offset(at), values.length(at));
                    codes.set(record, seen.computeIfAbsent(value, unused -> seen.size()));
                    isTime = isTime && (!access.operation().mutates() || tellsTimeOf(access, asMillis));
                }
            }
        }
        RowKey[] values = seen.keySet().stream().sorted().toArray(RowKey[]::new);
        int[] sortedCodes = new int[values.length];
        IntStream.range(0, values.length).forEach(code -> sortedCodes[seen.getOrDefault(values[code], 0)] = code);
        IntStream.range(0, codes.size()).forEach(record -> codes.set(record, sortedCodes[codes.get(record)]));
        boolean inKey = isTime || template.columns().contains(name);
        return new Column(values, codes, inKey, scratch);
    }

    private static boolean tellsTimeOf(Access access, KeyBuilder asMillis) {
        return asMillis.build(access, 0, 0)
                && Math.abs(Long.parseLong(asMillis.key().toString()) - access.time()) <= SAME_TIME_MILLIS;
    }
}
