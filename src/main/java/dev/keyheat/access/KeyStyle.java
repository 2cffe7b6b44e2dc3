package dev.keyheat.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.internal.text.ByteEscapes;
import java.util.HexFormat;

/** How keys are shown to people. */
public enum KeyStyle {
    /** Printable UTF-8 as it is, other bytes as {@code \xHH}. */
    TEXT,
    /** Two hex digits a byte. */
    HEX,
    /** Structure without content: each letter is {@code x}, each digit {@code 9}, and punctuation stays. */
    REDACTED;

    /** In a binary key, most punctuation is data that happens to be printable. */
    private static final String KEPT_IN_BINARY_KEYS = "#|/:";

    public String show(RowKey key) {
        return switch (this) {
            case TEXT -> key.toString();
            case HEX -> HexFormat.of().formatHex(key.bytes());
            case REDACTED -> redact(key.bytes());
        };
    }

    /** As {@link #show}, with a name for the key that has no bytes. */
    public String name(RowKey key) {
        return key.length() == 0 ? "(empty key)" : show(key);
    }

    private static String redact(byte[] key) {
        StringBuilder text = new StringBuilder();
        if (ByteEscapes.needsEscape(key, 0, key.length)) {
            for (byte b : key) {
                text.append(KEPT_IN_BINARY_KEYS.indexOf(b) >= 0 ? (char) b : '?');
            }
        } else {
            new String(key, UTF_8).codePoints().forEach(c -> text.append(mask(c)));
        }
        return text.toString();
    }

    private static char mask(int character) {
        if (Character.isDigit(character)) {
            return '9';
        }
        return character < 0x80 && !Character.isLetter(character) ? (char) character : 'x';
    }
}
