package dev.keyheat.index;

import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Progress;
import dev.keyheat.index.internal.columns.Columns;
import dev.keyheat.index.internal.columns.ColumnsBuilder;
import dev.keyheat.index.internal.input.FilteredSource;
import dev.keyheat.index.internal.input.LoadingPreview;
import dev.keyheat.index.internal.rows.RowCollector;
import dev.keyheat.index.internal.rows.TableMetadata;
import dev.keyheat.index.internal.sort.ExternalSorter;
import dev.keyheat.index.internal.sort.SortedRun;
import dev.keyheat.index.internal.storage.MemoryBudget;
import dev.keyheat.index.internal.storage.SpillFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A log that was read once, with each table's accesses kept apart. */
public final class Log implements AutoCloseable {

    /** A message lists this many tables, and counts the rest. */
    private static final int TABLES_NAMED = 10;

    /** Records are numbered by int. */
    static final int MOST_RECORDS = 2_000_000_000;

    /** One of a log's tables. Its name is empty if the log gives none; its accesses are weighted by their counts. */
    public record Table(String name, long accesses) {
        /** {@code orders (1,200 accesses)}. */
        public String label() {
            return (name.isEmpty() ? "no table" : name) + " (" + Figures.counted(accesses, "access") + ")";
        }
    }

    private final LogInfo info;
    private final FilteredSource.Outcome filtering;
    private final MemoryBudget budget;
    private final ExternalSorter sorter;
    private final List<TableMetadata> rows;
    private final List<Table> tables;
    private volatile List<SortedRun> runs;

    /** A log of one table keeps that table's index, and lets go of its runs. */
    private volatile @Nullable AccessIndex only;

    /** A log that was put together from several tables' indexes has these in place of runs, and closes them. */
    private volatile Map<String, AccessIndex> indexed = Map.of();

    private Log(
            LogInfo info,
            FilteredSource.Outcome filtering,
            MemoryBudget budget,
            ExternalSorter sorter,
            List<SortedRun> runs,
            List<TableMetadata> found) {
        this.info = info;
        this.filtering = filtering;
        this.budget = budget;
        this.sorter = sorter;
        this.runs = runs;
        rows = new ArrayList<>(found);
        rows.sort(
                Comparator.<TableMetadata>comparingLong(table -> -table.totals().accesses())
                        .thenComparing(TableMetadata::name));
        tables = rows.stream()
                .map(table -> new Table(table.name(), table.totals().accesses()))
                .toList();
    }

    /**
     * Reads the accesses that a filter keeps.
     *
     * @throws KeyheatException if there are none
     */
    public static Log read(AccessSource source, LogFilter filter, Progress progress) {
        return read(source, filter, progress, MemoryBudget.SYSTEM);
    }

    /**
     * As {@link #read(AccessSource, LogFilter, Progress)}, showing what has come so far.
     *
     * @param partial gets, on another thread and only while a slow read lasts, a small index of the busiest table so
     *     far: the first within a second, then one every few seconds. None of them needs closing.
     */
    public static Log read(AccessSource source, LogFilter filter, Progress progress, Consumer<AccessIndex> partial) {
        try (LoadingPreview<AccessIndex> preview =
                new LoadingPreview<>(MemoryBudget.SYSTEM, sample -> AccessIndex.of(sample, Progress.NONE), partial)) {
            preview.start();
            return read(source, filter, progress, MemoryBudget.SYSTEM, preview::sampling, false);
        }
    }

    static Log read(AccessSource source, LogFilter filter, Progress progress, MemoryBudget budget) {
        return read(source, filter, progress, budget, UnaryOperator.identity(), false);
    }

    /** It may have no table. */
    static Log readAny(AccessSource source, LogFilter filter, Progress progress) {
        return read(source, filter, progress, MemoryBudget.SYSTEM, UnaryOperator.identity(), true);
    }

    /** A log of one or more tables that have been indexed. It takes the indexes over. */
    static Log of(LogInfo info, List<AccessIndex> indexes) {
        MemoryBudget budget = indexes.get(0).budget();
        Log log = new Log(
                info,
                new FilteredSource.Outcome(null, List.of(), Map.of()),
                budget,
                new ExternalSorter(budget),
                List.of(),
                indexes.stream().map(AccessIndex::metadata).toList());
        if (indexes.size() == 1) {
            log.only = indexes.get(0);
        } else {
            log.indexed = indexes.stream().collect(Collectors.toMap(AccessIndex::table, index -> index));
        }
        return log;
    }

    /** In the order of {@link #tables}. */
    List<TableMetadata> metadata() {
        return rows;
    }

    /** Whether an index that it holds is in temporary files. */
    boolean holdsIndexOnDisk() {
        return indexed.values().stream().anyMatch(AccessIndex::isOnDisk);
    }

    /** Each table's accesses, with those that the filter left out; none if it was read with no filter. */
    Map<String, Long> unfilteredAccesses() {
        return filtering.seen();
    }

    private static Log read(
            AccessSource source,
            LogFilter filter,
            Progress progress,
            MemoryBudget budget,
            UnaryOperator<AccessSink> wrapSink,
            boolean mayBeEmpty) {
        ExternalSorter sorter = new ExternalSorter(budget);
        try {
            RowCollector collector = new RowCollector(sorter);
            FilteredSource filtered = new FilteredSource(source, filter.prefix(), filter.time(), filter.sampleEvery());
            LogInfo info = filtered.feed(() -> wrapSink.apply(collector.sink()), progress);
            List<TableMetadata> tables = collector.finish();
            if (tables.isEmpty() && !mayBeEmpty) {
                throw new KeyheatException(filtered.whyEmpty(info));
            }
            return new Log(info, filtered.outcome(), budget, sorter, sorter.finish(progress), tables);
        } catch (OutOfMemoryError failure) {
            sorter.close();
            throw tooLittleMemory(failure);
        } catch (RuntimeException | Error failure) {
            sorter.close();
            throw failure;
        }
    }

    public LogInfo info() {
        return info;
    }

    /** The tables that have any access, busiest first. */
    public List<Table> tables() {
        return tables;
    }

    /** The busiest table's index, with a warning that lists any others. The caller closes it; it outlives this log. */
    public AccessIndex busiest(Progress progress) {
        if (tables.size() == 1) {
            return index(rows.get(0), UnaryOperator.identity(), progress);
        }
        String warning = "This is the busiest of " + Figures.counted(tables.size(), "table") + ": "
                + tables.get(0).label() + ". Left out: " + labels(tables.subList(1, tables.size())) + ".";
        return index(rows.get(0), whole -> whole.withWarning(warning), progress);
    }

    /**
     * A table's index. The caller closes it; it outlives this log.
     *
     * @throws KeyheatException if the log has no such table
     */
    public AccessIndex index(String table, Progress progress) {
        for (TableMetadata known : rows) {
            if (known.name().equals(table)) {
                return index(known, UnaryOperator.identity(), progress);
            }
        }
        throw new KeyheatException("No access to a table named '" + table + "' was read from " + info.name() + ". "
                + (tables.size() == 1 && tables.get(0).name().isEmpty()
                        ? "The log names no tables."
                        : "Its tables: " + labels(tables) + "."));
    }

    private synchronized AccessIndex index(TableMetadata table, UnaryOperator<LogInfo> noting, Progress progress) {
        AccessIndex known = only;
        AccessIndex held = indexed.get(table.name());
        List<SortedRun> sorted = runs;
        if (known != null) {
            return known;
        } else if (held != null) {
            return held.shared(noting.apply(held.info()));
        } else if (sorted.isEmpty()) {
            throw new CancellationException("The log was closed");
        } else if (table.totals().records() > MOST_RECORDS) {
            throw new KeyheatException(info.name() + " has more than " + Figures.whole(MOST_RECORDS)
                    + " records of one table. " + SpillFile.READ_LESS + ".");
        }
        try {
            Columns columns = ColumnsBuilder.build(sorted, table, budget, progress);
            AccessIndex index = AccessIndex.over(
                    columns, table, filtering.describe(noting.apply(info), table), filtering.scope(), budget);
            if (tables.size() == 1) {
                close();
                only = index;
            }
            return index;
        } catch (OutOfMemoryError failure) {
            throw tooLittleMemory(failure);
        }
    }

    private static KeyheatException tooLittleMemory(OutOfMemoryError cause) {
        return new KeyheatException(
                "Java has too little memory to read this log, even with temporary files. " + SpillFile.READ_LESS
                        + ". Or give Java more with -Xmx.",
                cause);
    }

    private static String labels(List<Table> tables) {
        String named = tables.stream().limit(TABLES_NAMED).map(Table::label).collect(Collectors.joining(", "));
        return tables.size() > TABLES_NAMED
                ? named + " and " + Figures.whole(tables.size() - TABLES_NAMED) + " more"
                : named;
    }

    /** Lets go of the tables. Indexes that were taken from it stay open. */
    @Override
    public void close() {
        only = null;
        indexed.values().forEach(AccessIndex::close);
        indexed = Map.of();
        runs = List.of();
        sorter.close();
    }
}
