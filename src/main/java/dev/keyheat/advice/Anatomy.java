package dev.keyheat.advice;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import java.util.List;

/** An example key taken apart. The parts' texts, in order, make up the key. */
public record Anatomy(List<Part> parts) {
    private static final int LONGEST_SHOWN = 48;

    /**
     * A stretch of the key.
     *
     * @param label what it holds, such as {@code time} or {@code 3 values}; empty for a delimiter
     * @param guilty whether it causes the finding
     */
    public record Part(RowKey text, String label, boolean guilty) {
        public boolean isDelimiter() {
            return label.isEmpty();
        }
    }

    public Anatomy {
        parts = List.copyOf(parts);
    }

    /** A part's text in a style, cut short if it is long. */
    public String show(Part part, KeyStyle style) {
        RowKey text = part.text;
        // A few bytes of a binary key may all be punctuation, which redaction keeps in text.
        boolean binary = style == KeyStyle.REDACTED
                && !part.isDelimiter()
                && parts.stream().anyMatch(other -> other.text.toString().contains("\\x"));
        String shown = binary ? "?".repeat(text.length()) : style.show(text);
        return shown.length() > LONGEST_SHOWN ? shown.substring(0, LONGEST_SHOWN - 3) + "..." : shown;
    }
}
