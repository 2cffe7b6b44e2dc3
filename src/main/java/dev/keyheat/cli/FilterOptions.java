package dev.keyheat.cli;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.LogFilter;
import dev.keyheat.ingest.ReadOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that keep only part of a log. */
final class FilterOptions {
    @Spec(Spec.Target.MIXEE)
    private CommandSpec command;

    @Option(names = "--prefix", paramLabel = "KEY", description = "Keep only keys that start so; \\xHH is a byte.")
    private String prefix = "";

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "Keep only accesses from this time on: 2025-01-15T10:00:00Z, 2025-01-15 10:00, 2025-01-15.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "TIME", description = "Keep only accesses before this time.")
    private @Nullable String to;

    @Option(
            names = "--sample",
            paramLabel = "N",
            description = "Keep a random one access in N, with weight N; the same ones in every run.")
    private int sample = 1;

    /** The filter, with its times read as the log's own are. */
    LogFilter filter(ReadOptions reading) {
        if (sample < 1) {
            throw new ParameterException(command.commandLine(), "--sample takes a whole number from 1 up.");
        }
        long start = from == null ? Long.MIN_VALUE : millis("--from", from, reading);
        long end = to == null ? Long.MAX_VALUE : millis("--to", to, reading);
        if (end <= start) {
            throw new ParameterException(command.commandLine(), "--to must be later than --from.");
        }
        return new LogFilter(RowKey.ofEscaped(prefix), new TimeRange(start, end), sample);
    }

    private long millis(String option, String text, ReadOptions reading) {
        try {
            return reading.parseTime(text);
        } catch (IllegalArgumentException e) {
            throw new ParameterException(
                    command.commandLine(), option + " takes a time such as 2025-01-15T10:00:00Z, not '" + text + "'.");
        }
    }
}
