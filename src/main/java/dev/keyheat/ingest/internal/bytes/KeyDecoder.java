package dev.keyheat.ingest.internal.bytes;

import dev.keyheat.access.Access;
import java.util.HexFormat;

/** Holds a key while its escapes are undone. For one thread. */
public final class KeyDecoder {
    private static final String LETTERS = "nrtabv\"\\";
    private static final String MEANINGS = "\n\r\t\7\b\13\"\\";

    private byte[] bytes = new byte[256];
    private int length;

    public KeyDecoder set(byte[] source, int from, int to) {
        length = to - from;
        if (bytes.length < length) {
            bytes = new byte[2 * length];
        }
        System.arraycopy(source, from, bytes, 0, length);
        return this;
    }

    /** Undoes C's escapes, as Redis and web servers write them. Any other backslash stands for itself. */
    public KeyDecoder unescape() {
        int written = ByteScan.indexOf(bytes, 0, length, '\\');
        for (int at = written; at < length; at++) {
            byte value = bytes[at];
            if (value == '\\' && at + 1 < length && bytes[at + 1] == 'x' && isHexPair(at + 2)) {
                value = hexPair(at + 2);
                at += 3;
            } else if (value == '\\' && at + 1 < length && LETTERS.indexOf(bytes[at + 1]) >= 0) {
                value = (byte) MEANINGS.charAt(LETTERS.indexOf(bytes[++at]));
            }
            bytes[written++] = value;
        }
        length = written;
        return this;
    }

    /** Undoes URL encoding. A malformed {@code %} stands for itself. */
    public KeyDecoder urlDecode(boolean plusIsSpace) {
        int written = 0;
        for (int at = 0; at < length; at++) {
            byte value = plusIsSpace && bytes[at] == '+' ? (byte) ' ' : bytes[at];
            if (value == '%' && isHexPair(at + 1)) {
                value = hexPair(at + 1);
                at += 2;
            }
            bytes[written++] = value;
        }
        length = written;
        return this;
    }

    public Access into(Access access) {
        return access.key(bytes, 0, length);
    }

    private boolean isHexPair(int at) {
        return at + 1 < length && HexFormat.isHexDigit(bytes[at]) && HexFormat.isHexDigit(bytes[at + 1]);
    }

    private byte hexPair(int at) {
        return (byte) (HexFormat.fromHexDigit(bytes[at]) << 4 | HexFormat.fromHexDigit(bytes[at + 1]));
    }
}
