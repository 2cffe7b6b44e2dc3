package dev.keyheat.access.internal.status;

/** What a status says of its request. */
public enum Outcome {
    /** The store answered, even if only with "not found" or "not allowed". */
    ANSWERED,
    /** The store broke, refused the load, or took too long. */
    FAILED,
    /** The value is no status that Keyheat knows. */
    UNKNOWN
}
