package dev.keyheat.advice;

import java.util.Locale;

/** What a replay says of a key design as a whole. */
public enum Verdict {
    /** Two or more slow periods that no sweep explains, or a hot row. */
    HOTSPOT,
    /** One slow period. */
    BURST,
    /** Too few records, or too short a time, for two periods. */
    TOO_LITTLE_DATA,
    HEALTHY;

    /** Its name in JSON. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
