package dev.keyheat.rekey;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Scratch;
import dev.keyheat.index.Scratch.Ints;
import dev.keyheat.rekey.internal.ScanFilter;
import dev.keyheat.rekey.internal.SoughtField;
import dev.keyheat.template.KeyTemplate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the new rows that a filtered scan wants, for a template that puts the filtered column into the key, or moves the filtered field forward. Threads may share it. */
final class FilteredRows {
    /** So few records are listed sooner than a tree is walked. */
    private static final int FEW_RECORDS = 64;

    /**
     * The new rows to read, in key order.
     *
     * @param exact false if the filter is still needed: it asks for more than the key holds, or they are one range over too many runs
     */
    record Found(List<KeyRange> runs, boolean exact) {}

    /** Old records among which are all that a scan wants. */
    private record Candidates(int size, IntUnaryOperator record) {}

    /** The codes that a column may have. */
    private record Condition(CodedColumn column, int from, int to) {
        static Condition of(CodedColumn column, ScanFilter.Bounds bounds) {
            int from = column.codeAtOrAfter(bounds.from());
            return new Condition(column, from, Math.max(from, column.codeAtOrAfter(bounds.to())));
        }

        boolean holds(int record) {
            int code = column.codes().get(record);
            return code >= from && code < to;
        }

        /** The records that meet it. For a single value, only those from one record up to another. */
        Candidates candidates(int first, int end) {
            int start = isSingle() ? column.position(from, first) : column.position(from);
            int stop = isSingle() ? column.position(from, end) : column.position(to);
            return new Candidates(stop - start, at -> column.recordAt(start + at));
        }

        /** The new rows of the records that meet it from one up to another, if they are known to be one run. */
        Optional<KeyRange> run(int first, int end) {
            return isSingle() ? column.run(column.position(from, first), column.position(from, end)) : Optional.empty();
        }

        private boolean isSingle() {
            return to == from + 1;
        }
    }

    /** What a filter asks of the columns that the new key holds. It has no choices if that key is no help. */
    final class Wanted {
        private final List<List<Condition>> choices;

        /** Whether the filter asks for nothing else. */
        private final boolean whole;

        private Wanted(List<List<Condition>> choices, boolean whole) {
            this.choices = choices.stream().anyMatch(List::isEmpty) ? List.of() : choices;
            this.whole = whole;
        }

        /** The new rows that pass the filter, in at most so many runs; null if the new key is no help. */
        @Nullable
        Found find(KeyRange oldRows, int limit) {
            if (choices.isEmpty()) {
                return null;
            }
            int first = old.firstRecord(oldRows.from());
            int end = old.firstRecord(oldRows.to());
            List<KeyRange> found = new ArrayList<>();
            boolean fits = true;
            for (List<Condition> conditions : choices) {
                // A key that leads with the column keeps the rows of each value together, and then no search is needed.
                Optional<KeyRange> only =
                        conditions.size() == 1 ? conditions.get(0).run(first, end) : Optional.empty();
                List<KeyRange> own = only.map(List::of).orElseGet(() -> runs(conditions, first, end, limit));
                fits &= own.size() <= limit;
                found.addAll(own);
            }
            found.sort(Comparator.comparingInt(KeyRange::from));
            List<KeyRange> runs = new ArrayList<>();
            found.forEach(run -> Ordering.extend(runs, run));
            return fits && runs.size() <= limit
                    ? new Found(runs, whole)
                    : new Found(List.of(runs.get(0).span(runs.get(runs.size() - 1))), false);
        }
    }

    private final AccessIndex old;
    private final KeyTemplate template;
    private final Origins origins;
    private final Scratch scratch;
    private final Progress progress;
    private final Map<String, CodedColumn> columns = new ConcurrentHashMap<>();
    private final Map<List<CodedColumn>, MatchTree> trees = new ConcurrentHashMap<>();
    private @Nullable Ints newRanks;

    FilteredRows(Origins origins, KeyTemplate template, Scratch scratch, Progress progress) {
        this.scratch = scratch;
        this.origins = origins;
        old = origins.old();
        this.template = template;
        this.progress = progress;
    }

    /** A record of the old log that went to a new row. */
    int originOf(int newRank) {
        return origins.originOf(origins.moved().firstRecord(newRank));
    }

    Wanted wantedBy(String filter) {
        Wanted onColumns = onColumns(ScanFilter.parse(filter, old.columnNames()));
        return onColumns.choices.isEmpty() ? new Wanted(List.of(onTheKey(filter)), true) : onColumns;
    }

    private List<Condition> onTheKey(String filter) {
        return SoughtField.valueIn(filter)
                .flatMap(any -> SoughtField.of(old, progress))
                .filter(this::comesEarlier)
                .flatMap(field -> field.wantedBy(filter)
                        .flatMap(value -> Optional.of(Condition.of(column(field), ScanFilter.Bounds.only(value)))
                                .filter(condition -> condition.to > condition.from || field.couldHave(value))))
                .stream()
                .toList();
    }

    private boolean comesEarlier(SoughtField field) {
        int newRank = newRanks().get(old.firstRecord(field.example()));
        return field.comesEarlierIn(origins.moved().key(newRank), old.key(field.example()));
    }

    /** No further column has the empty name. */
    private CodedColumn column(SoughtField field) {
        return columns.computeIfAbsent("", first -> CodedColumn.of(field, old, newRanks(), scratch, progress));
    }

    /** A reader can work out ranges only from what the key holds. */
    private Wanted onColumns(ScanFilter filter) {
        Predicate<String> inKey =
                name -> (template.usesTime() || template.columns().contains(name))
                        && column(name).isInKey();
        return new Wanted(
                filter.choices().stream()
                        .map(choice -> choice.entrySet().stream()
                                .filter(entry -> inKey.test(entry.getKey()))
                                .map(entry -> Condition.of(column(entry.getKey()), entry.getValue()))
                                .toList())
                        .toList(),
                filter.whole()
                        && filter.choices().stream()
                                .flatMap(choice -> choice.keySet().stream())
                                .allMatch(inKey));
    }

    private CodedColumn column(String name) {
        return columns.computeIfAbsent(
                name, first -> CodedColumn.named(name, old, template, newRanks(), scratch, progress));
    }

    private List<KeyRange> runs(List<Condition> conditions, int first, int end, int limit) {
        Candidates fewest = new Candidates(end - first, at -> first + at);
        for (Condition condition : conditions) {
            Candidates own = condition.candidates(first, end);
            fewest = own.size < fewest.size ? own : fewest;
        }
        // The tree may take a step for each record to list, so a scan costs little more than the better way.
        List<KeyRange> runs = fewest.size <= FEW_RECORDS ? null : search(conditions, first, end, limit, fewest.size);
        return runs != null ? runs : list(conditions, first, end, fewest);
    }

    private @Nullable List<KeyRange> search(List<Condition> conditions, int first, int end, int limit, int steps) {
        MatchTree tree = trees.computeIfAbsent(
                conditions.stream().map(Condition::column).toList(),
                used -> new MatchTree(
                        origins,
                        newRanks(),
                        used.stream().map(CodedColumn::codes).toList(),
                        scratch,
                        progress));
        return tree.runs(
                IntStream.concat(IntStream.of(first), conditions.stream().mapToInt(Condition::from))
                        .toArray(),
                IntStream.concat(IntStream.of(end), conditions.stream().mapToInt(Condition::to))
                        .toArray(),
                limit,
                steps);
    }

    private List<KeyRange> list(List<Condition> conditions, int first, int end, Candidates candidates) {
        Ints ranks = newRanks();
        IntStream wanted = IntStream.range(0, candidates.size)
                .map(candidates.record)
                .filter(record -> record >= first && record < end && ranks.get(record) >= 0);
        for (Condition condition : conditions) {
            wanted = wanted.filter(condition::holds);
        }
        List<KeyRange> runs = new ArrayList<>();
        wanted.map(ranks::get).sorted().forEachOrdered(rank -> Ordering.extend(runs, KeyRange.of(rank)));
        return runs;
    }

    /** For each old record its new rank, or -1 for a scan of a range. */
    private synchronized Ints newRanks() {
        if (newRanks == null) {
            Ints ranks = scratch.ints(old.records());
            IntStream.range(0, ranks.size()).forEach(record -> ranks.set(record, -1));
            origins.forEach((newRank, oldRecord) -> ranks.set(oldRecord, newRank), progress);
            newRanks = ranks;
        }
        return newRanks;
    }
}
