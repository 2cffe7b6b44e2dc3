package dev.keyheat.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The start of a file's text, from which its format and columns are told. */
final class Head {
    private static final int FIRST_LINES = 100;
    private static final int LATER_LINE_STEP = 25;
    private static final int LINE_LENGTH_LOOKED_AT = 2_000;
    private static final int BYTES_LOOKED_AT = 4_096;

    private final String file;
    private final byte[] bytes;
    private final boolean whole;
    private final List<String> lines = new ArrayList<>();

    private @Nullable CsvShape table;

    Head(String file, byte[] bytes, boolean whole) {
        this.file = file;
        this.bytes = bytes;
        this.whole = whole;
        int at = ByteScan.recordStart(bytes, 0, bytes.length);
        for (int line = 0; at < bytes.length && lines.size() < 3 * FIRST_LINES; line++) {
            int end = ByteScan.lineEnd(bytes, at, bytes.length);
            boolean wanted = lines.size() < FIRST_LINES || line % LATER_LINE_STEP == 0;
            if (wanted && ByteScan.skipBlanks(bytes, at, end) < end) {
                lines.add(ByteScan.text(bytes, at, Math.min(end, at + LINE_LENGTH_LOOKED_AT)));
            }
            at = ByteScan.recordStart(bytes, end, bytes.length);
        }
    }

    String file() {
        return file;
    }

    /** Unless the head {@link #isWhole}, these stop in the middle of a record. */
    byte[] bytes() {
        return bytes;
    }

    /** Whether the head is all of the file. */
    boolean isWhole() {
        return whole;
    }

    /** How many of the bytes are whole lines. */
    int linesEnd() {
        return whole ? bytes.length : ByteScan.afterLastLine(bytes, 0, bytes.length);
    }

    /** A copy of the bytes from a place on. */
    Chunk chunk(int start) {
        Chunk chunk = new Chunk();
        System.arraycopy(bytes, start, chunk.reserve(bytes.length - start), 0, bytes.length - start);
        chunk.filled(bytes.length - start, 1L + ByteScan.countLines(bytes, 0, start), 0);
        return chunk;
    }

    /** The starts of the first lines that are not blank, and of some later ones, since a banner can be long. */
    List<String> lines() {
        return lines;
    }

    /** Whether enough lines start with the pattern that the rest can be banners and damage. */
    boolean mostlyStartsWith(Pattern pattern) {
        return 3
                        * lines.stream()
                                .filter(line -> pattern.matcher(line).lookingAt())
                                .count()
                >= lines.size();
    }

    boolean anyStartsWith(Pattern pattern) {
        return lines.stream().anyMatch(line -> pattern.matcher(line).lookingAt());
    }

    /** The head read as a table, with no options. Several formats ask, so it is worked out once. */
    CsvShape asTable() {
        if (table == null) {
            table = CsvShape.detect(this, ReadOptions.DEFAULTS);
        }
        return table;
    }

    boolean looksBinary() {
        int length = Math.min(bytes.length, BYTES_LOOKED_AT);
        long controls = IntStream.range(0, length)
                .filter(at -> bytes[at] >= 0 && bytes[at] < ' ' && "\t\n\r\u001B".indexOf(bytes[at]) < 0)
                .count();
        return 50 * controls > length;
    }

    boolean isUtf8() {
        return !UTF_8.newDecoder()
                .decode(ByteBuffer.wrap(bytes), CharBuffer.allocate(bytes.length), whole)
                .isError();
    }
}
