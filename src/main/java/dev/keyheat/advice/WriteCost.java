package dev.keyheat.advice;

import dev.keyheat.access.Figures;

/**
 * What a new key asks of writers.
 *
 * @param keyBytesBefore the mean length of a key
 * @param ingest what they must do to build it, as a sentence
 */
public record WriteCost(double keyBytesBefore, double keyBytesAfter, String ingest) {

    /** The key's length and the writers' work, in two sentences. */
    public String describe() {
        long from = Math.round(keyBytesBefore);
        long to = Math.round(keyBytesAfter);
        return (from == to ? "Keys stay at " : "Keys go from " + Figures.whole(from) + " to ")
                + Figures.counted(to, "byte") + ". " + ingest;
    }
}
