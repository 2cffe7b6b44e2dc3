package dev.keyheat.access.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import java.util.stream.Collectors;

/**
 * Makes text from a user's files safe to show. Names and messages are kept as they were read, so that options can match
 * them, and each output (terminal, JSON, HTML, picture) escapes them as it writes.
 */
public final class Printable {
    private static final HexFormat BYTE_ESCAPES =
            HexFormat.of().withPrefix("\\x").withUpperCase();

    // These two are invisible, but Persian, Indic scripts and emoji are misspelt without them.
    private static final int ZERO_WIDTH_NON_JOINER = 0x200C;
    private static final int ZERO_WIDTH_JOINER = 0x200D;

    private Printable() {}

    /** The text as one line. Each unsafe character is written as in a key, {@code \xHH} for each of its UTF-8 bytes. */
    public static String line(String text) {
        if (text.codePoints().noneMatch(Printable::isUnsafe)) {
            return text;
        }
        StringBuilder line = new StringBuilder();
        text.codePoints().forEach(codePoint -> {
            String character = Character.toString(codePoint);
            line.append(isUnsafe(codePoint) ? BYTE_ESCAPES.formatHex(character.getBytes(UTF_8)) : character);
        });
        return line.toString();
    }

    /** A message that may have several lines of its own, each made safe. */
    public static String lines(String text) {
        return text.lines().map(Printable::line).collect(Collectors.joining("\n"));
    }

    /** Whether a character can start a line, send a terminal a command, reorder the text around it, or hide. */
    public static boolean isUnsafe(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> true;
            case Character.FORMAT -> codePoint != ZERO_WIDTH_NON_JOINER && codePoint != ZERO_WIDTH_JOINER;
            default -> false;
        };
    }
}
