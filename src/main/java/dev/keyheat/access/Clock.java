package dev.keyheat.access;

/** What a log's times mean. */
public enum Clock {
    /** Milliseconds since the Unix epoch. */
    WALL,
    /** Milliseconds since a moment that the log does not name: rates hold, dates do not. */
    RELATIVE,
    /** The log has no times, so each access counts as one millisecond: order holds, rates and dates do not. */
    LINE_ORDER;

    public boolean hasRates() {
        return this != LINE_ORDER;
    }
}
