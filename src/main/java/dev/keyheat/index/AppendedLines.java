package dev.keyheat.index;

import dev.keyheat.access.AccessSource;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.filter.Condition;
import dev.keyheat.access.internal.filter.Portion;
import dev.keyheat.index.internal.columns.Columns;
import dev.keyheat.index.internal.columns.ColumnsMerge;
import dev.keyheat.index.internal.rows.TableMetadata;
import dev.keyheat.index.internal.rows.Totals;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Some lines that were added to a log, in indexes of their own. Reading them takes no longer as the log grows;
 * {@link #merge merging} them into its indexes does. Immutable.
 */
public final class AppendedLines implements AutoCloseable {
    /** Each table takes some milliseconds at every step, so with more of them a step would not be quick. */
    private static final int MOST_TABLES = 100;

    /** By table. One has none if no line holds an access to it that the log's filter keeps. */
    private final Map<String, AccessIndex> indexes;

    /** Of the whole log, up to the last of these lines. */
    private final LogInfo info;

    /** Their accesses to each table, before the log's filter. */
    private final Map<String, Long> unfiltered;

    private AppendedLines(Map<String, AccessIndex> indexes, LogInfo info, Map<String, Long> unfiltered) {
        this.indexes = indexes;
        this.info = info;
        this.unfiltered = unfiltered;
    }

    /**
     * None if the whole log must be read anew, as when the lines bring a new table or column.
     *
     * @param lines its info describes the whole log
     * @param log an earlier state of that log, which was read with the same filter
     * @param open the whole index of one of its tables
     */
    public static Optional<AppendedLines> read(
            AccessSource lines, LogFilter filter, Log log, AccessIndex open, Progress progress) {
        // A sample is drawn by each line's place in the whole file.
        if (log.tables().size() > MOST_TABLES
                || filter.sampleEvery() > 1
                || open.isOnDisk()
                || log.holdsIndexOnDisk()) {
            return Optional.empty();
        }
        Map<String, TableMetadata> known =
                log.metadata().stream().collect(Collectors.toMap(TableMetadata::name, table -> table));
        try (Log more = Log.readAny(lines, filter, progress)) {
            Map<String, AccessIndex> indexes = new HashMap<>();
            for (TableMetadata added : more.metadata()) {
                TableMetadata table = known.get(added.name());
                if (table == null || !fits(added, table)) {
                    indexes.values().forEach(AccessIndex::close);
                    return Optional.empty();
                }
                try (AccessIndex own = more.index(table.name(), progress)) {
                    indexes.put(table.name(), withColumnsOf(table, own));
                }
            }
            return Optional.of(new AppendedLines(indexes, more.info(), more.unfilteredAccesses()));
        }
    }

    private static boolean fits(TableMetadata own, TableMetadata table) {
        return table.columnNames().covers(own.columnNames())
                && (table.totals().hasOptionalFields() || !own.totals().hasOptionalFields())
                && table.totals().records() + own.totals().records() <= Log.MOST_RECORDS;
    }

    /** A few lines may have no scan or further column, though the table has. */
    private static AccessIndex withColumnsOf(TableMetadata table, AccessIndex own) {
        Columns columns = Columns.of(own).shared();
        boolean needsFields = table.totals().hasOptionalFields() && columns.optionalFields() == null;
        return over(
                needsFields ? columns.withEmptyOptionalFields() : columns,
                own.metadata().totals(),
                table,
                own,
                own.info());
    }

    /** None if they hold no access to that table. */
    public Optional<AccessIndex> index(String table) {
        return Optional.ofNullable(indexes.get(table));
    }

    public int records(String table) {
        return index(table).map(AccessIndex::records).orElse(0);
    }

    /** Those in the table and the scope of an earlier index of the log, to be counted and never merged. The caller closes them. */
    public AppendedLines within(AccessIndex earlier, Progress progress) {
        return narrowed(
                earlier.table(),
                own -> earlier.scope().isEmpty()
                        ? Optional.of(own.shared(own.info()))
                        : own.part(earlier.scope().get().keysIn(own), () -> (rank, record) -> true, progress));
    }

    /** As {@link #within}, those that meet some conditions. These mean what they do in the earlier index. */
    public AppendedLines where(AccessIndex earlier, List<Condition> conditions, ZoneId zone, Progress progress) {
        return narrowed(
                earlier.table(),
                own -> conditions.isEmpty()
                        ? Optional.of(own.shared(own.info()))
                        : own.part(own.whole().keys(), earlier.testsOf(Columns.of(own), conditions, zone), progress));
    }

    private AppendedLines narrowed(String table, Function<AccessIndex, Optional<AccessIndex>> keeping) {
        return new AppendedLines(
                index(table).flatMap(keeping).map(kept -> Map.of(table, kept)).orElse(Map.of()), info, unfiltered);
    }

    /**
     * A log with some later lines, given in the order in which they were read. The caller closes it.
     *
     * @param open the whole index of one of its tables, which is then not made again
     */
    public static Log merge(Log log, AccessIndex open, List<AppendedLines> lines, Progress progress) {
        List<AccessIndex> merged = new ArrayList<>();
        try {
            for (Log.Table table : log.tables()) {
                try (AccessIndex earlier = table.name().equals(open.table())
                        ? open.shared(open.info())
                        : log.index(table.name(), progress)) {
                    merged.add(mergeInto(earlier, lines, progress));
                }
            }
        } catch (RuntimeException | Error failure) {
            merged.forEach(AccessIndex::close);
            throw failure;
        }
        return Log.of(lines.get(lines.size() - 1).info, merged);
    }

    /** The lines are merged with each other first, so that the table is copied only once. */
    private static AccessIndex mergeInto(AccessIndex table, List<AppendedLines> lines, Progress progress) {
        List<AccessIndex> later = lines.stream()
                .flatMap(some -> some.index(table.table()).stream())
                .toList();
        LogInfo info = infoAfter(table, lines, later);
        if (later.isEmpty()) {
            return over(Columns.of(table).shared(), table.metadata().totals(), table.metadata(), table, info);
        }
        AccessIndex added = later.get(0).shared(info);
        for (AccessIndex next : later.subList(1, later.size())) {
            try (AccessIndex soFar = added) {
                added = both(soFar, next, info, progress);
            }
        }
        try (AccessIndex all = added) {
            return both(table, all, info, progress);
        }
    }

    private static AccessIndex both(AccessIndex earlier, AccessIndex later, LogInfo info, Progress progress) {
        Totals totals = new Totals();
        totals.add(earlier.metadata().totals());
        totals.add(later.metadata().totals());
        Columns columns = ColumnsMerge.of(
                Columns.of(earlier), Columns.of(later), totals, earlier.budget().threads(), progress);
        return over(columns, totals, earlier.metadata(), earlier, info);
    }

    /** An index with the name and the further columns of a table, and the scope of another index of the same log. */
    private static AccessIndex over(
            Columns columns, Totals totals, TableMetadata table, AccessIndex other, LogInfo info) {
        return AccessIndex.over(
                columns,
                new TableMetadata(table.name(), table.number(), totals, table.columnNames()),
                info,
                other.scope().orElse(null),
                other.budget());
    }

    private static LogInfo infoAfter(AccessIndex table, List<AppendedLines> lines, List<AccessIndex> theirIndexes) {
        LogInfo last = lines.get(lines.size() - 1).info;
        Portion before = table.info().portion();
        long kept = theirIndexes.stream().mapToLong(AccessIndex::accesses).sum();
        long all = lines.stream()
                .mapToLong(some -> some.unfiltered.getOrDefault(table.table(), 0L))
                .sum();
        return before.isWhole()
                ? last
                : last.withPortion(new Portion(before.restrictions(), before.kept() + kept, before.all() + all));
    }

    @Override
    public void close() {
        indexes.values().forEach(AccessIndex::close);
    }
}
