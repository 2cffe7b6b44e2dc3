package dev.keyheat.access;

import java.util.Locale;

/** What an access did to its row. */
public enum Operation {
    READ,
    WRITE,
    DELETE,
    SCAN;

    private final String label = name().toLowerCase(Locale.ROOT);

    /** The word used in Keyheat's CSV and JSON, and on screen. */
    public String label() {
        return label;
    }

    /** Whether it changes the table: a write or a delete. */
    public boolean mutates() {
        return this == WRITE || this == DELETE;
    }
}
