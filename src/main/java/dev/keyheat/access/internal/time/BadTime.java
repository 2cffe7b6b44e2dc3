package dev.keyheat.access.internal.time;

/** Why a text is no time. A log may hold millions of them, so it carries no stack trace. */
public final class BadTime extends RuntimeException {
    private final String fault;

    BadTime(String fault) {
        super(fault, null, false, false);
        this.fault = fault;
    }

    /** What follows the quoted text in a message, such as "has no year". */
    public String fault() {
        return fault;
    }
}
