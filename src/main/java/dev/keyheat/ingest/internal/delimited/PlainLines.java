package dev.keyheat.ingest.internal.delimited;

import dev.keyheat.ingest.internal.bytes.RecordBatch;
import dev.keyheat.ingest.internal.bytes.WordBlocks;
import java.util.Map;

/**
 * Splits many lines at once, as long as they are plain: each has all its fields, and no quote or control character. Any
 * other line is left to a {@link CsvSplitter}. For one thread.
 */
final class PlainLines {
    /**
     * The bytes whose marks are found in one go: a usual chunk. With smaller batches, Java would see the methods that
     * handle a whole one called so often that it compiled all that they call once more.
     */
    private static final int WINDOW = 1 << 19;

    /** The first byte of the byte order mark with which a joined file may start a line. */
    private static final byte BOM_START = (byte) 0xEF;

    private final byte separator;
    private final int[] firstBounds;

    /** Where the window's separators, quotes and control characters stand, after the place just before the window. */
    private int[] marks = new int[0];

    private int markCount;

    private int next;

    PlainLines(byte separator, int columns) {
        this.separator = separator;
        firstBounds = new int[columns];
    }

    /** Finds the marks from a record's start on, no further than an end. */
    void open(byte[] bytes, int from, int to) {
        int length = Math.max(0, Math.min(to - from, WINDOW));
        if (marks.length <= length + WordBlocks.SPARE_PLACES) {
            marks = new int[length + length / 8 + WordBlocks.SPARE_PLACES + 1];
        }
        markCount = WordBlocks.ofThisThread().findMarks(bytes, from, from + length, separator, marks, 1);
        next = 0;
    }

    /** The plain lines, if any, that follow from a record's start in the window. They hold until the next call. */
    RecordBatch from(byte[] bytes, int start) {
        while (next + 1 < markCount && marks[next + 1] < start) {
            next++;
        }
        marks[next] = start - 1;
        int columns = firstBounds.length;
        int step = next + columns < markCount && bytes[marks[next + columns]] == '\r' ? columns + 1 : columns;
        for (int column = 0; column < columns; column++) {
            firstBounds[column] = next + column;
        }
        int lines = countPlain(bytes, step);
        next += lines * step;
        return new RecordBatch(bytes, marks, firstBounds, step, 1, lines, Map.of());
    }

    /** Where the lines end that were last given. */
    int end() {
        return marks[next] + 1;
    }

    /** Whether the window has too few marks left for a line, so that the next may be plain but cut off. */
    boolean isUsedUp() {
        return next + firstBounds.length + 1 >= markCount;
    }

    private int countPlain(byte[] bytes, int step) {
        int lines = 0;
        for (int before = next; before + step < markCount && isPlain(bytes, before, step); before += step) {
            lines++;
        }
        return lines;
    }

    /** A line has one more mark than fields if it ends in CRLF. */
    private boolean isPlain(byte[] bytes, int before, int step) {
        int columns = firstBounds.length;
        int wrong = bytes[marks[before + step]] ^ '\n';
        for (int column = 1; column < columns; column++) {
            wrong |= bytes[marks[before + column]] ^ separator;
        }
        int lastField = marks[before + columns];
        boolean ended = step == columns || (bytes[lastField] == '\r' && marks[before + step] == lastField + 1);
        return wrong == 0 && ended && bytes[marks[before] + 1] != BOM_START;
    }
}
