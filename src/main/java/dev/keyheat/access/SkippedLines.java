package dev.keyheat.access;

import java.util.List;

/**
 * The lines of a log that could not be read.
 *
 * @param count how many there were in all
 * @param first the first of them, in file order
 */
public record SkippedLines(long count, List<Line> first) {
    public static final SkippedLines NONE = new SkippedLines(0, List.of());

    /** One such line: its number counts from 1, and its text may be shortened. */
    public record Line(String file, long number, String cause, String text) {}

    public SkippedLines {
        first = List.copyOf(first);
    }
}
