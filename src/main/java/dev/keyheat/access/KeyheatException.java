package dev.keyheat.access;

/** A failure that the user can act on. Its message is shown as it is, so it says where, why and what to do. */
public class KeyheatException extends RuntimeException {
    public KeyheatException(String message) {
        super(message);
    }

    public KeyheatException(String message, Throwable cause) {
        super(message, cause);
    }
}
