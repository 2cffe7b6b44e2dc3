package dev.keyheat.ingest.internal.json;

import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Lines;
import dev.keyheat.ingest.internal.files.ChunkSource;

/**
 * Finds the objects in JSON text without parsing it, whether they stand in an array, one a line, or among other text.
 */
public final class JsonFraming {
    /** Cuts after the last whole object. */
    public static final ChunkSource.Cutter OBJECTS = JsonFraming::cut;

    private JsonFraming() {}

    /**
     * Just past the object that opens here, or -1 if the bytes end first. An object that was cut short ends where a
     * line starts with the next one, so that it takes no others with it.
     */
    public static int objectEnd(byte[] bytes, int open, int to) {
        int depth = 0;
        int indent = -1;
        int last = open;
        for (int at = open; at < to; at++) {
            byte mark = bytes[at];
            if (mark == '"') {
                at = stringEnd(bytes, at + 1, to);
            } else if (mark == '{') {
                if (depth > 0 && at > last + 1 && !expectsElement(bytes, open, last)) {
                    indent = indent < 0 ? Math.max(0, indentOf(bytes, open)) : indent;
                    int here = indentOf(bytes, at);
                    if (here >= 0 && here <= indent) {
                        return last + 1;
                    }
                }
                depth++;
            } else if (mark == '}' && --depth == 0) {
                return at + 1;
            }
            last = mark > ' ' || mark < 0 ? at : last;
        }
        return -1;
    }

    /** Passes the spaces, brackets and commas that stand between the objects of an array. */
    static int skipPunctuation(byte[] bytes, int from, int to) {
        int at = Lines.recordStart(bytes, from, to);
        while (at < to && isPunctuation(bytes[at])) {
            at = Lines.recordStart(bytes, at + 1, to);
        }
        return at;
    }

    static boolean isPunctuation(byte mark) {
        return mark == ' ' || mark == '\t' || mark == ',' || mark == '[' || mark == ']' || mark == 0x1E;
    }

    private static int cut(byte[] bytes, int length) {
        int cut = 0;
        while (true) {
            int open = ByteScan.indexOf(bytes, cut, length, '{');
            int end = open == length ? -1 : objectEnd(bytes, open, length);
            if (end < 0) {
                return Lines.afterLastLine(bytes, cut, open);
            }
            cut = end;
        }
    }

    /** The closing quote. No string holds a line end, so one that reaches it was cut short and ends just before. */
    private static int stringEnd(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to && bytes[at] != '"') {
            if (Lines.isLineEnd(bytes[at])) {
                return at - 1;
            }
            at += bytes[at] == '\\' && at + 1 < to && !Lines.isLineEnd(bytes[at + 1]) ? 2 : 1;
        }
        return at;
    }

    private static boolean expectsElement(byte[] bytes, int open, int last) {
        return bytes[last] == '[' || (bytes[last] == ',' && last > open && bytes[last - 1] == '}');
    }

    /** How far from its line's start a brace stands, or -1 if more than punctuation comes before it. */
    private static int indentOf(byte[] bytes, int brace) {
        int at = brace;
        while (at > 0 && isPunctuation(bytes[at - 1])) {
            at--;
        }
        return at == 0 || Lines.isLineEnd(bytes[at - 1]) ? brace - at : -1;
    }
}
