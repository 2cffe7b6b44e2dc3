package dev.keyheat.advice;

import dev.keyheat.access.RowKey;
import java.util.List;

/** An example key taken apart. The parts' texts, in order, make up the key. */
public record Anatomy(List<Part> parts) {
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
}
