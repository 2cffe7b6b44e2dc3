package dev.keyheat.ingest.internal.bytes;

import dev.keyheat.access.internal.ByteWords;

/** Finds where lines start and end in a range of bytes. A line ends in LF, CRLF or a lone CR. */
public final class Lines {
    private Lines() {}

    public static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    public static int lineEnd(byte[] bytes, int from, int to) {
        return ByteScan.indexOfEither(bytes, from, to, '\n', '\r');
    }

    /** Just past the last line end, or {@code from}. A CR at the very end is passed over, as its LF may yet come. */
    public static int afterLastLine(byte[] bytes, int from, int to) {
        int at = to > from && bytes[to - 1] == '\r' ? to - 1 : to;
        while (at > from && !isLineEnd(bytes[at - 1])) {
            at--;
        }
        return at;
    }

    /** Counts line ends: LF, CRLF and a lone CR. */
    public static int countLines(byte[] bytes, int from, int to) {
        int lines = ByteScan.count(bytes, from, to, '\n');
        return ByteScan.count(bytes, from, to, '\r') == 0 ? lines : lines + countLoneReturns(bytes, from, to);
    }

    private static int countLoneReturns(byte[] bytes, int from, int to) {
        int returns = 0;
        int at = from;
        for (; at < to - Long.BYTES; at += Long.BYTES) {
            returns += Long.bitCount(ByteScan.equal(ByteWords.getLong(bytes, at), '\r')
                    & ~ByteScan.equal(ByteWords.getLong(bytes, at + 1), '\n'));
        }
        for (; at < to; at++) {
            returns += bytes[at] == '\r' && (at + 1 == to || bytes[at + 1] != '\n') ? 1 : 0;
        }
        return returns;
    }

    /** Passes what can lie before a record: line ends, the NULs left by log rotation, and a joined file's BOM. */
    public static int recordStart(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to) {
            if (bytes[at] == 0 || isLineEnd(bytes[at])) {
                at++;
            } else if (bytes[at] == (byte) 0xEF && ByteScan.startsWith(bytes, at, to, "\u00EF\u00BB\u00BF")) {
                at += 3;
            } else {
                break;
            }
        }
        return at;
    }
}
