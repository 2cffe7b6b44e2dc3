package dev.keyheat.template.internal;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;

/** A template has built a key that no log could hold, and that Keyheat could therefore not read back. */
public final class KeyTooLongException extends KeyheatException {
    /** The longest key that a log may have. */
    public static final int MOST_BYTES = 65_535;

    public KeyTooLongException() {
        super("The template builds a key of more than " + Figures.whole(MOST_BYTES)
                + " bytes, the most that Keyheat reads. Use fewer or shorter fields, or cut one with slice:N..M.");
    }
}
