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
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Some lines that were added to a log, in an index of their own. Reading them takes no longer as the log grows;
 * {@link #merge merging} them into its index does. Immutable.
 */
public final class AppendedLines implements AutoCloseable {
    /** None if no line holds an access that the log's filter keeps. */
    private final Optional<AccessIndex> index;

    /** Of the whole log, up to the last of these lines. */
    private final LogInfo info;

    /** Their accesses to the table, before the log's filter. */
    private final long unfiltered;

    private AppendedLines(Optional<AccessIndex> index, LogInfo info, long unfiltered) {
        this.index = index;
        this.info = info;
        this.unfiltered = unfiltered;
    }

    /**
     * None if the whole log must be read anew, as when the lines bring another table or column.
     *
     * @param added its info describes the whole log
     * @param log an earlier state of that log, which was read with the same filter
     * @param table its whole index
     */
    public static Optional<AppendedLines> read(
            AccessSource added, LogFilter filter, Log log, AccessIndex table, Progress progress) {
        // A sample is drawn by each line's place in the whole file.
        if (log.tables().size() > 1
                || filter.sampleEvery() > 1
                || table.columns().storage().root().isOnDisk()) {
            return Optional.empty();
        }
        try (Log more = Log.readAny(added, filter, progress)) {
            long unfiltered = more.unfilteredAccesses(table.table());
            if (more.tables().size() != 1) {
                return Optional.of(new AppendedLines(Optional.empty(), more.info(), unfiltered))
                        .filter(lines -> more.tables().isEmpty());
            }
            try (AccessIndex own = more.busiest(progress)) {
                return fits(own, table)
                        ? Optional.of(
                                new AppendedLines(Optional.of(withColumnsOf(table, own)), more.info(), unfiltered))
                        : Optional.empty();
            }
        }
    }

    private static boolean fits(AccessIndex own, AccessIndex table) {
        return own.table().equals(table.table())
                && table.metadata().columnNames().covers(own.metadata().columnNames())
                && (table.columns().optionalFields() != null || own.columns().optionalFields() == null)
                && (long) table.records() + own.records() <= Log.MOST_RECORDS;
    }

    /** A few lines may have no scan or further column, though the table has. */
    private static AccessIndex withColumnsOf(AccessIndex table, AccessIndex own) {
        Columns columns = own.columns().shared();
        boolean needsFields = table.columns().optionalFields() != null && columns.optionalFields() == null;
        return over(
                needsFields ? columns.withEmptyOptionalFields() : columns,
                own.metadata().totals(),
                table,
                own.info());
    }

    /** None if they hold no access. */
    public Optional<AccessIndex> index() {
        return index;
    }

    public int records() {
        return index.map(AccessIndex::records).orElse(0);
    }

    /** Those in the scope of an earlier index of the log, to be counted and never merged. The caller closes them. */
    public AppendedLines within(AccessIndex earlier, Progress progress) {
        return narrowed(own -> earlier.scope().isEmpty()
                ? Optional.of(own.shared(own.info()))
                : own.part(earlier.scope().get().keysIn(own), () -> (rank, record) -> true, progress));
    }

    /** As {@link #within}, those that meet some conditions. These mean what they do in the earlier index. */
    public AppendedLines where(AccessIndex earlier, List<Condition> conditions, ZoneId zone, Progress progress) {
        return narrowed(own -> conditions.isEmpty()
                ? Optional.of(own.shared(own.info()))
                : own.part(own.whole().keys(), earlier.testsOf(own.columns(), conditions, zone), progress));
    }

    private AppendedLines narrowed(Function<AccessIndex, Optional<AccessIndex>> keeping) {
        return new AppendedLines(index.flatMap(keeping), info, unfiltered);
    }

    /** A log of a table and some later lines, given in the order in which they were read. The caller closes it. */
    public static Log merge(AccessIndex table, List<AppendedLines> lines, Progress progress) {
        LogInfo info = infoAfter(table, lines);
        List<AccessIndex> indexes =
                lines.stream().flatMap(some -> some.index.stream()).toList();
        // The lines are merged with each other first, so that the table is copied only once.
        return Log.of(indexes.isEmpty() ? table.shared(info) : mergeInto(table, indexes, info, progress));
    }

    private static AccessIndex mergeInto(AccessIndex first, List<AccessIndex> later, LogInfo info, Progress progress) {
        AccessIndex added = later.get(0).shared(info);
        for (AccessIndex next : later.subList(1, later.size())) {
            try (AccessIndex soFar = added) {
                added = both(soFar, next, info, progress);
            }
        }
        try (AccessIndex all = added) {
            return both(first, all, info, progress);
        }
    }

    private static AccessIndex both(AccessIndex earlier, AccessIndex later, LogInfo info, Progress progress) {
        Totals totals = new Totals();
        totals.add(earlier.metadata().totals());
        totals.add(later.metadata().totals());
        Columns columns = ColumnsMerge.of(
                earlier.columns(), later.columns(), totals, earlier.budget().threads(), progress);
        return over(columns, totals, earlier, info);
    }

    /** An index with the name, further columns and scope of a table. */
    private static AccessIndex over(Columns columns, Totals totals, AccessIndex table, LogInfo info) {
        TableMetadata like = table.metadata();
        return AccessIndex.over(
                columns,
                new TableMetadata(like.name(), like.number(), totals, like.columnNames()),
                info,
                table.scope().orElse(null),
                table.budget());
    }

    private static LogInfo infoAfter(AccessIndex table, List<AppendedLines> lines) {
        LogInfo last = lines.get(lines.size() - 1).info;
        Portion before = table.info().portion();
        long kept = lines.stream()
                .flatMap(some -> some.index.stream())
                .mapToLong(AccessIndex::accesses)
                .sum();
        long all = lines.stream().mapToLong(some -> some.unfiltered).sum();
        return before.isWhole()
                ? last
                : last.withPortion(new Portion(before.restrictions(), before.kept() + kept, before.all() + all));
    }

    @Override
    public void close() {
        index.ifPresent(AccessIndex::close);
    }
}
