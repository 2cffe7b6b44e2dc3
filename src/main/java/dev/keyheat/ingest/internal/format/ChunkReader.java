package dev.keyheat.ingest.internal.format;

/** Turns one format's records into accesses. Each worker has its own. */
@FunctionalInterface
public interface ChunkReader {
    /** Reads the whole records at the start of a buffer, which it leaves unchanged. */
    void read(byte[] bytes, int length);

    /** Called once the file has ended. */
    default void finish() {}
}
