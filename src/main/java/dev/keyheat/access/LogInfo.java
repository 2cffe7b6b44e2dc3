package dev.keyheat.access;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a source knows about its log, apart from the accesses.
 *
 * @param name what people call it: a file's name, or a scenario's title
 * @param format the name that {@code --format} takes
 * @param sampleEvery N if the log was cut to a random one access in N, else 1
 * @param warnings whole sentences about whatever was assumed or left out
 */
public record LogInfo(
        String name,
        String format,
        Clock clock,
        Placement placement,
        int sampleEvery,
        SkippedLines skipped,
        List<String> warnings) {

    /** Among the warnings of a log in which no access says what it did. */
    public static final String NO_OPERATIONS = "The log names no operations, so every access counts as a read.";

    public LogInfo {
        warnings = List.copyOf(warnings);
    }

    /** A whole, clean log with real times, from a store that places keys by range. */
    public static LogInfo of(String name, String format) {
        return new LogInfo(name, format, Clock.WALL, Placement.RANGE, 1, SkippedLines.NONE, List.of());
    }

    public boolean isSample() {
        return sampleEvery > 1;
    }

    /** The same log, cut to a random one access in some number. */
    public LogInfo sampled(int every) {
        return new LogInfo(name, format, clock, placement, sampleEvery * every, skipped, warnings);
    }

    public LogInfo withWarning(String warning) {
        List<String> more = Stream.concat(warnings.stream(), Stream.of(warning)).toList();
        return new LogInfo(name, format, clock, placement, sampleEvery, skipped, more);
    }
}
