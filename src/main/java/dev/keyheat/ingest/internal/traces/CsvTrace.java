package dev.keyheat.ingest.internal.traces;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Role;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.delimited.CsvFormat;
import dev.keyheat.ingest.internal.delimited.CsvShape;
import dev.keyheat.ingest.internal.files.FileStart;
import dev.keyheat.ingest.internal.format.FirstRecords;
import dev.keyheat.ingest.internal.format.LogFormat;
import dev.keyheat.ingest.internal.format.ReadPlan;
import java.util.List;
import java.util.Optional;

/** A published trace that is CSV with well-known columns, relative times and a placement of its own. */
abstract class CsvTrace implements LogFormat {
    private static final CsvFormat CSV = new CsvFormat("csv");

    private final Placement placement;
    private final List<String> requiredColumns;

    /** Takes the columns by which the trace is known, as {@link Role#spelling} spells them. */
    CsvTrace(Placement placement, String... requiredColumns) {
        this.placement = placement;
        this.requiredColumns = List.of(requiredColumns);
    }

    @Override
    public final boolean recognises(FileStart fileStart) {
        return columns(fileStart).containsAll(requiredColumns);
    }

    @Override
    public final ReadPlan readPlan(FileStart fileStart, ReadOptions options, List<String> earlierHeader) {
        ReadPlan csv = CSV.readPlan(fileStart, withDefaults(fileStart, options), earlierHeader);
        Clock clock = csv.clock() == Clock.WALL ? Clock.RELATIVE : csv.clock();
        return csv.with(clock, placement);
    }

    @Override
    public final boolean takes(ReadOption option) {
        return true;
    }

    @Override
    public final Optional<FirstRecords> firstRecords(FileStart fileStart, ReadOptions options) {
        return CSV.firstRecords(fileStart, options);
    }

    static List<String> columns(FileStart fileStart) {
        return CsvShape.of(fileStart).header().stream().map(Role::spelling).toList();
    }
}
