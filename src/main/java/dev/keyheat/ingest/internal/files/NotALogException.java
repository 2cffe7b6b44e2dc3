package dev.keyheat.ingest.internal.files;

import dev.keyheat.access.KeyheatException;

/** A file that holds no log at all. Found in a folder, it is passed over with a warning. */
public final class NotALogException extends KeyheatException {
    private final boolean empty;

    public NotALogException(String message) {
        this(message, false);
    }

    private NotALogException(String message, boolean empty) {
        super(message);
        this.empty = empty;
    }

    public static NotALogException ofEmpty(String file, String detail) {
        return new NotALogException(file + " is empty" + detail + ".", true);
    }

    /** An empty file, such as a log just rotated, is passed over even if it was named. */
    public boolean isEmpty() {
        return empty;
    }
}
