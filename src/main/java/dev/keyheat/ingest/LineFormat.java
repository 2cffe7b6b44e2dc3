package dev.keyheat.ingest;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Placement;
import java.util.List;
import java.util.regex.Pattern;

/** A format with one record a line and no header, known by how its lines start. */
abstract class LineFormat implements LogFormat {
    private final String name;
    private final Pattern lineStart;
    private final Clock clock;
    private final Placement placement;

    LineFormat(String name, Pattern lineStart, Clock clock, Placement placement) {
        this.name = name;
        this.lineStart = lineStart;
        this.clock = clock;
        this.placement = placement;
    }

    /** A reader for one worker. */
    abstract LineReader reader(Outlet outlet, ReadOptions options);

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final boolean recognises(Head head) {
        return head.mostlyStartsWith(lineStart);
    }

    @Override
    public final Layout layout(Head head, ReadOptions options, List<String> earlierHeader) {
        return Layout.ofLines(clock, placement, outlet -> reader(outlet, options));
    }
}
