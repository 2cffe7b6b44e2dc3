package dev.keyheat.export.internal.text;

import dev.keyheat.access.internal.Printable;
import java.io.IOException;
import java.io.Writer;
import java.util.HexFormat;

/**
 * Passes JSON on with a Unicode escape for each {@linkplain Printable#isUnsafe unsafe} character that JSON allows in a
 * string. A parser gets the same values, and a terminal gets nothing to act on.
 */
public final class JsonEscapingWriter extends Writer {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private final Writer out;

    /** The first half of a surrogate pair that the last write ended with. */
    private String held = "";

    public JsonEscapingWriter(Writer out) {
        this.out = out;
    }

    @Override
    public void write(char[] characters, int offset, int length) throws IOException {
        if (held.isEmpty() && isPlainAscii(characters, offset, length)) {
            out.write(characters, offset, length);
        } else {
            escape(held + new String(characters, offset, length));
        }
    }

    private static boolean isPlainAscii(char[] characters, int offset, int length) {
        int beyond = 0;
        for (int at = offset; at < offset + length; at++) {
            beyond |= '~' - characters[at];
        }
        return beyond >= 0;
    }

    private void escape(String text) throws IOException {
        boolean endsInPair = !text.isEmpty() && Character.isHighSurrogate(text.charAt(text.length() - 1));
        int end = text.length() - (endsInPair ? 1 : 0);
        held = text.substring(end);
        int written = 0;
        for (int at = 0; at < end; ) {
            int codePoint = text.codePointAt(at);
            int next = at + Character.charCount(codePoint);
            // Within a string the generator has escaped all below a space, so what is left of those is layout.
            if (codePoint > '~' && Printable.isUnsafe(codePoint)) {
                out.write(text, written, at - written);
                for (written = at; written < next; written++) {
                    out.write("\\u" + HEX.toHexDigits(text.charAt(written)));
                }
            }
            at = next;
        }
        out.write(text, written, end - written);
    }

    @Override
    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
