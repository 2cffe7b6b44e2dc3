package dev.keyheat.index;

import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Progress;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** A log that was read once, with each table's accesses kept apart. */
public final class Log implements AutoCloseable {
    private static final int TABLES_NAMED = 10;

    /** One of a log's tables. Its name is empty if the log gives none; its accesses are weighted by their counts. */
    public record Table(String name, long accesses) {
        /** {@code orders (1,200 accesses)}. */
        public String label() {
            return (name.isEmpty() ? "no table" : name) + " (" + Figures.counted(accesses, "access") + ")";
        }
    }

    private final LogInfo info;
    private final AccessIndex all;
    private final List<Table> tables;

    private Log(AccessIndex all) {
        this.all = all;
        info = all.info();
        java.util.Map<String, Long> counts = new java.util.TreeMap<>();
        all.inTimeOrder(access -> counts.merge(access.table(), access.count(), Long::sum), Progress.NONE);
        tables = counts.entrySet().stream()
                .map(entry -> new Table(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparingLong(Table::accesses).reversed())
                .toList();
    }

    /**
     * Reads the accesses that a filter keeps.
     *
     * @throws KeyheatException if there are none
     */
    public static Log read(AccessSource source, LogFilter filter, Progress progress) {
        return read(source, filter, progress, partial -> {});
    }

    /**
     * As {@link #read(AccessSource, LogFilter, Progress)}, showing what has come so far.
     *
     * @param partial gets, on another thread and only while a slow read lasts, a small index of the busiest table so
     *     far: the first within a second, then one every few seconds. None of them needs closing.
     */
    public static Log read(AccessSource source, LogFilter filter, Progress progress, Consumer<AccessIndex> partial) {
        return new Log(AccessIndex.of(
                (sinks, reading) -> {
                    LogInfo info = source.feed(
                            () -> {
                                AccessSink sink = sinks.get();
                                FilteredSink filtered = new FilteredSink(filter, sink);
                                return filtered;
                            },
                            reading);
                    return new LogInfo(
                            info.name(),
                            info.format(),
                            info.clock(),
                            info.placement(),
                            info.sampleEvery() * filter.sampleEvery(),
                            info.skipped(),
                            info.warnings());
                },
                progress));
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
        String name = tables.get(0).name();
        return index(
                name,
                tables.size() == 1
                        ? info
                        : info.withWarning("This is the busiest of " + tables.size() + " tables, "
                                + tables.get(0).label() + ". Left out: " + labels(tables.subList(1, tables.size()))
                                + "."),
                progress);
    }

    /**
     * A table's index. The caller closes it; it outlives this log.
     *
     * @throws KeyheatException if the log has no such table
     */
    public AccessIndex index(String table, Progress progress) {
        if (tables.stream().noneMatch(known -> known.name().equals(table))) {
            throw new KeyheatException(
                    info.name() + " has no table named '" + table + "'. It has " + labels(tables) + ".");
        }
        return index(table, info, progress);
    }

    private AccessIndex index(String table, LogInfo described, Progress progress) {
        return AccessIndex.of(
                (sinks, reading) -> {
                    AccessSink sink = sinks.get();
                    all.inTimeOrder(
                            access -> {
                                if (access.table().equals(table)) {
                                    sink.accept(access);
                                }
                            },
                            reading);
                    return described;
                },
                progress);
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
        all.close();
    }
}
