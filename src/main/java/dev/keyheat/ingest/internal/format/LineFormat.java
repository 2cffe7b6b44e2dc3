package dev.keyheat.ingest.internal.format;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Placement;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.files.FileStart;
import java.util.List;
import java.util.regex.Pattern;

/** A format with one record a line and no header, known by how its lines start. */
public abstract class LineFormat implements LogFormat {
    private final String name;
    private final Pattern lineStart;
    private final Clock clock;
    private final Placement placement;

    protected LineFormat(String name, Pattern lineStart, Clock clock, Placement placement) {
        this.name = name;
        this.lineStart = lineStart;
        this.clock = clock;
        this.placement = placement;
    }

    /** A reader for one worker. */
    protected abstract LineReader reader(ReaderOutput output, ReadOptions options);

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final boolean recognises(FileStart fileStart) {
        return fileStart.mostlyStartsWith(lineStart);
    }

    @Override
    public final ReadPlan readPlan(FileStart fileStart, ReadOptions options, List<String> earlierHeader) {
        return ReadPlan.ofLines(clock, placement, output -> reader(output, options));
    }
}
