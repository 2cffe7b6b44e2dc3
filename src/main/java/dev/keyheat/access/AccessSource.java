package dev.keyheat.access;

import java.util.function.Supplier;

/** Anything that yields a log: files, a simulation, or another log under new keys. */
@FunctionalInterface
public interface AccessSource {
    /**
     * Feeds every access to a sink, in any order, and then says what was read.
     *
     * @param sinks gives a sink to each thread that feeds; a source with one thread asks once
     * @throws KeyheatException if the log cannot be read
     */
    LogInfo feed(Supplier<AccessSink> sinks, Progress progress);
}
