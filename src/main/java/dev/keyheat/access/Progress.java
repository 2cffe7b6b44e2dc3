package dev.keyheat.access;

import java.util.concurrent.CancellationException;

/**
 * Where slow work says how far it is, and learns that it is no longer wanted. It may be called from any thread.
 * Work is cancelled through this and never by interrupting, which would close files that other work shares.
 */
public interface Progress {
    /** Reports nowhere and never cancels. */
    Progress NONE = () -> false;

    boolean isCancelled();

    /**
     * Says how far the work is.
     *
     * @param phase what is being done, for people: "Reading access.log"
     * @param total in the same unit as {@code done}, or {@link Access#UNKNOWN}
     */
    default void report(String phase, long done, long total) {}

    /** Throws {@link CancellationException} once the work is no longer wanted. */
    default void check() {
        if (isCancelled()) {
            throw new CancellationException();
        }
    }
}
