package dev.keyheat.access.internal.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.HexFormat;

/** Writes any bytes as text and back: printable UTF-8 stands as it is, every other byte is {@code \xHH}. */
public final class ByteEscapes {
    private static final HexFormat HEX = HexFormat.of().withUpperCase();

    private ByteEscapes() {}

    public static String encode(byte[] buffer, int offset, int length) {
        if (!needsEscape(buffer, offset, length)) {
            return new String(buffer, offset, length, UTF_8);
        }
        StringBuilder text = new StringBuilder();
        int end = offset + length;
        for (int at = offset; at < end; ) {
            int printable = printableLength(buffer, at, end);
            text.append(printable > 0 ? new String(buffer, at, printable, UTF_8) : "\\x" + HEX.toHexDigits(buffer[at]));
            at += Math.max(1, printable);
        }
        return text.toString();
    }

    public static boolean needsEscape(byte[] buffer, int offset, int length) {
        int end = offset + length;
        for (int at = offset; at < end; ) {
            int printable = printableLength(buffer, at, end);
            if (printable == 0) {
                return true;
            }
            at += printable;
        }
        return false;
    }

    /** Decodes each {@code \xHH}. Any other backslash stands for itself. */
    public static byte[] decode(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return Arrays.copyOf(bytes, decodeInPlace(bytes, 0, bytes.length));
    }

    /** As {@link #decode}, overwriting the start of the range; returns the decoded length. */
    public static int decodeInPlace(byte[] buffer, int offset, int length) {
        int end = offset + length;
        int written = offset;
        for (int at = offset; at < end; ) {
            if (buffer[at] == '\\'
                    && at + 3 < end
                    && buffer[at + 1] == 'x'
                    && HexFormat.isHexDigit(buffer[at + 2])
                    && HexFormat.isHexDigit(buffer[at + 3])) {
                buffer[written++] =
                        (byte) (HexFormat.fromHexDigit(buffer[at + 2]) << 4 | HexFormat.fromHexDigit(buffer[at + 3]));
                at += 4;
            } else {
                buffer[written++] = buffer[at++];
            }
        }
        return written - offset;
    }

    /** The length in bytes of the printable character that starts here, or 0 if none does. */
    private static int printableLength(byte[] buffer, int at, int end) {
        int first = buffer[at] & 0xFF;
        if (first < 0x80) {
            return first >= 0x20 && first < 0x7F && first != '\\' ? 1 : 0;
        }
        int codePoint = Utf8Characters.codePointAt(buffer, at, end);
        return codePoint != Utf8Characters.MALFORMED && isVisible(codePoint) ? Utf8Characters.length(codePoint) : 0;
    }

    private static boolean isVisible(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.PRIVATE_USE,
                    Character.UNASSIGNED,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            default -> true;
        };
    }
}
