package dev.keyheat.ingest;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Role;
import java.util.List;
import java.util.Optional;

/** A published trace that is CSV with well-known columns, relative times and a placement of its own. */
abstract class CsvTrace implements LogFormat {
    private static final CsvFormat CSV = new CsvFormat("csv");

    private final Placement placement;
    private final List<String> telltales;

    /** Takes the columns by which the trace is known, as {@link Role#spelling} spells them. */
    CsvTrace(Placement placement, String... telltales) {
        this.placement = placement;
        this.telltales = List.of(telltales);
    }

    @Override
    public final boolean recognises(Head head) {
        return columns(head).containsAll(telltales);
    }

    @Override
    public final Layout layout(Head head, ReadOptions options, List<String> earlierHeader) {
        Layout csv = CSV.layout(head, withDefaults(head, options), earlierHeader);
        Clock clock = csv.clock() == Clock.WALL ? Clock.RELATIVE : csv.clock();
        return csv.with(clock, placement);
    }

    @Override
    public final boolean takes(ReadOption option) {
        return true;
    }

    @Override
    public final Optional<FirstRecords> firstRecords(Head head, ReadOptions options) {
        return CSV.firstRecords(head, options);
    }

    static List<String> columns(Head head) {
        return head.asTable().header().stream().map(Role::spelling).toList();
    }
}
