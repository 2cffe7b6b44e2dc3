package dev.keyheat.schema.internal.model;

import java.util.Locale;

/** How the values of a field behave. */
public enum FieldKind {
    /** One value. */
    CONSTANT,
    /** A few values, which recur. */
    CATEGORY,
    /** Small numbers, evenly used, that add nothing to what the rest of the key says. */
    SALT,
    /** Many values, which recur: each is an entity. */
    ID,
    /** Values that never recur and have no order, such as trace ids. */
    UNIQUE,
    /** Values that rise or fall, close together. */
    COUNTER,
    /** Values that follow the clock, in any encoding. */
    TIME,
    /** Anything else. */
    TEXT;

    /** Its name in JSON and in a key schema. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether its new values keep sorting past the old ones, so that writes move on with it. */
    public boolean moves() {
        return this == COUNTER || this == TIME;
    }
}
