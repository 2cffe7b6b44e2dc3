package dev.keyheat.ingest.internal.format;

import dev.keyheat.ingest.internal.bytes.RecordBatch;
import java.util.function.IntConsumer;

/** Takes many records at once, which is quicker than one by one. */
@FunctionalInterface
public interface BatchReader {
    /** Leaves every record to be read by itself. */
    BatchReader NONE = (batch, alone) -> {
        for (int record = 0; record < batch.records(); record++) {
            alone.accept(record);
        }
    };

    /**
     * Reads one or more records, in order. They have just the columns of the log's first records.
     *
     * @param alone reads one of them by itself, and deals with a bad one
     */
    void read(RecordBatch batch, IntConsumer alone);
}
