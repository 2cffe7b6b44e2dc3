package dev.keyheat.access;

/** Takes accesses one at a time, from one thread at a time. The access is reused as soon as the call returns. */
@FunctionalInterface
public interface AccessSink {
    void accept(Access access);
}
