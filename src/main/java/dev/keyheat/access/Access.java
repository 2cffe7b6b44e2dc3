package dev.keyheat.access;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One logged request. A log holds millions, so one instance is filled, handed to a sink and filled again: its key and
 * columns point into the producer's buffers, and a sink copies whatever it keeps.
 */
public final class Access {
    /** Stands for a size, latency or row count that the log does not give. */
    public static final long UNKNOWN = -1;

    private static final Operation[] OPERATIONS = Operation.values();

    static {
        // Java inlines no method whose signature names a class that is not loaded yet. In a log without scans, each
        // record would pay for several real calls of scan().
        Objects.requireNonNull(Scan.class);
    }

    private final FurtherColumns columns = new FurtherColumns();
    private long time;
    private byte[] keyBuffer = RowKey.EMPTY.bytes();
    private int keyOffset;
    private int keyLength;

    /** Its place in {@link #OPERATIONS}. A reference would cost the collector something for each record. */
    private int operation = codeOf(Operation.READ);

    private long count = 1;
    private long bytes = UNKNOWN;
    private long latencyMicros = UNKNOWN;
    private String table = "";
    private @Nullable Scan scan;
    private String statusColumn = "";
    private boolean failed;
    private long part;

    /** Starts the next access: a single one, with nothing known but its time and operation. Set its key next. */
    public Access start(long time, Operation operation) {
        this.time = time;
        this.operation = codeOf(operation);
        count = 1;
        bytes = UNKNOWN;
        latencyMicros = UNKNOWN;
        // Storing a reference costs the collector more than testing one, and this runs for every record.
        if (!table.isEmpty() || scan != null || !statusColumn.isEmpty()) {
            table = "";
            scan = null;
            statusColumn = "";
        }
        failed = false;
        columns.clear();
        return this;
    }

    /** Milliseconds on the log's {@link Clock}. */
    public long time() {
        return time;
    }

    public Operation operation() {
        return OPERATIONS[operation];
    }

    @SuppressWarnings("EnumOrdinal") // The number never leaves this class.
    private static int codeOf(Operation operation) {
        return operation.ordinal();
    }

    /** A copy of the key. Where speed matters, read {@link #keyBuffer} instead. */
    public RowKey key() {
        return RowKey.of(keyBuffer, keyOffset, keyLength);
    }

    public Access key(RowKey key) {
        return key(key.bytes(), 0, key.length());
    }

    public Access key(byte[] buffer, int offset, int length) {
        if (keyBuffer != buffer) {
            keyBuffer = buffer;
        }
        keyOffset = offset;
        keyLength = length;
        return this;
    }

    /** The producer's buffer: read it, never write to it. */
    public byte[] keyBuffer() {
        return keyBuffer;
    }

    public int keyOffset() {
        return keyOffset;
    }

    public int keyLength() {
        return keyLength;
    }

    /** The weight: how many like requests this record stands for; at least 1. */
    public long count() {
        return count;
    }

    public Access count(long count) {
        this.count = count;
        return this;
    }

    /** The bytes that each of the {@link #count} requests moved, or {@link #UNKNOWN}. */
    public long bytes() {
        return bytes;
    }

    public Access bytes(long bytes) {
        this.bytes = bytes;
        return this;
    }

    /** The latency of each request in microseconds, or {@link #UNKNOWN}. */
    public long latencyMicros() {
        return latencyMicros;
    }

    public Access latencyMicros(long latencyMicros) {
        this.latencyMicros = latencyMicros;
        return this;
    }

    /** The table's name, or empty if the log names none. */
    public String table() {
        return table;
    }

    public Access table(String table) {
        this.table = table;
        return this;
    }

    /** A scan's extent. Null for other operations, and where the log gives only a scan's start. */
    public @Nullable Scan scan() {
        return scan;
    }

    public Access scan(@Nullable Scan scan) {
        this.scan = scan;
        return this;
    }

    /** The name of the further column that holds the log's status, or empty if it has none. */
    public String statusColumn() {
        return statusColumn;
    }

    /** Whether its status is a fault, throttling or a timeout. "Not found" is no failure. */
    public boolean failed() {
        return failed;
    }

    /** Says which further column holds the status, and what came of it. The value itself goes in {@link #columns}. */
    public Access status(String column, boolean hasFailed) {
        statusColumn = column;
        failed = hasFailed;
        return this;
    }

    /**
     * The number of the stretch of the log that is being fed; {@link #start} keeps it. A source with several threads
     * gives each stretch a number of its own, the same in every run, so that a sample is the same in every run too.
     */
    public long part() {
        return part;
    }

    public Access part(long part) {
        this.part = part;
        return this;
    }

    public FurtherColumns columns() {
        return columns;
    }
}
