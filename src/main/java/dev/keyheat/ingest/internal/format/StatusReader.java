package dev.keyheat.ingest.internal.format;

import dev.keyheat.access.Access;
import dev.keyheat.access.Role;
import dev.keyheat.access.internal.status.Outcome;
import dev.keyheat.access.internal.status.StatusColumn;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.WordCache;
import java.util.List;

/** Judges the values of a status column, and counts those that it cannot. For one thread. */
public final class StatusReader {
    private final String name;
    private final ReaderOutput output;
    private final WordCache<Outcome> outcomes;
    private final CountedWarning unknown;

    public StatusReader(StatusColumn column, ReaderOutput output) {
        this.output = output;
        name = column.name();
        outcomes = new WordCache<>(column::judge);
        unknown = new CountedWarning(
                "Counted %s as no failure, since the column " + BadLine.quote(name)
                        + " holds no known status there: an HTTP or gRPC code, or a word such as ok, error or timeout.",
                "record");
    }

    /** For a format that has a status of its own, which it keeps under Keyheat's name for one. */
    public static StatusReader builtIn(ReaderOutput output) {
        return new StatusReader(new StatusColumn(Role.STATUS.header(), List.of("200")), output);
    }

    /** Marks an access by a value that is already among its further columns. An empty one is no failure. */
    public void judge(Access access, byte[] bytes, int from, int to) {
        Outcome outcome = outcomes.get(bytes, from, to);
        if (outcome == Outcome.UNKNOWN) {
            output.warn(unknown);
        }
        access.status(name, outcome == Outcome.FAILED);
    }

    /** Adds a value to an access's further columns, and marks the access by it. */
    public Access add(Access access, byte[] bytes, int from, int to) {
        access.columns().add(name, bytes, from, to - from);
        judge(access, bytes, from, to);
        return access;
    }
}
