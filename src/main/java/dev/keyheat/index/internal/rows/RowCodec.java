package dev.keyheat.index.internal.rows;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.internal.ByteWords;
import dev.keyheat.index.internal.storage.Bytes;

/**
 * An access as bytes whose order is the index's: by key, then by time, and then by all else that it says, so the order
 * of a log's lines makes no difference. Static methods write such rows, and an instance reads them.
 *
 * <pre>
 * sortable key | time (8) | header (2) | count, bytes, latency (0 to 8 each) | [length (4) | optional fields]
 * </pre>
 *
 * The header holds the operation, whether it failed, whether there are {@link OptionalFields}, and the width of each number. Every part
 * says where it ends, so no row is the start of a longer one.
 */
public final class RowCodec {
    private static final Operation[] OPERATIONS = Operation.values();

    private static final int MOST_FIXED_BYTES = 4 * Long.BYTES + 2 + Integer.BYTES;
    private static final int HAS_OPTIONAL_FIELDS = 1 << 4;
    private static final int OPERATION_SHIFT = 5;
    private static final int FAILED = 1 << 7;
    private static final int WIDTH_MASK = 0xF;

    private byte[] plainKey = new byte[0];
    private long time;
    private int operation;
    private boolean failed;
    private long count;
    private long bytes;
    private long latency;
    private int optionalFieldsStart;

    public static int mostBytes(Access access) {
        return SortableKey.mostBytes(access.keyLength()) + MOST_FIXED_BYTES + OptionalFields.mostBytes(access);
    }

    /** Writes an access, and returns where it ends. */
    public static int write(Access access, ColumnNames.Ids names, byte[] target, int start) {
        int at = SortableKey.write(access.keyBuffer(), access.keyOffset(), access.keyLength(), target, start);
        int header = writeTime(access.time(), target, at);
        // Each number is offset so that its default (a count of 1, an unknown size or latency) is zero, and takes no
        // bytes.
        int afterCount = writeNumber(access.count() - 1, target, header + 2);
        int afterBytes = writeNumber(access.bytes() + 1, target, afterCount);
        int end = writeNumber(access.latencyMicros() + 1, target, afterBytes);
        boolean hasOptionalFields = OptionalFields.areIn(access);
        target[header] = (byte) (codeOf(access.operation()) << OPERATION_SHIFT
                | (access.failed() ? FAILED : 0)
                | (hasOptionalFields ? HAS_OPTIONAL_FIELDS : 0)
                | (afterCount - header - 2));
        target[header + 1] = (byte) ((afterBytes - afterCount) << 4 | (end - afterBytes));
        if (!hasOptionalFields) {
            return end;
        }
        int afterOptionalFields = OptionalFields.write(access, names, target, end + Integer.BYTES);
        ByteWords.putInt(target, end, afterOptionalFields - end);
        return afterOptionalFields;
    }

    /** Writes eight bytes that sort as times do, and returns where they end. */
    public static int writeTime(long time, byte[] target, int at) {
        ByteWords.putLong(target, at, Long.reverseBytes(time + Long.MIN_VALUE));
        return at + Long.BYTES;
    }

    /** An operation's place in {@link Operation#values}. */
    @SuppressWarnings("EnumOrdinal") // The number never outlives the process.
    public static int codeOf(Operation operation) {
        return operation.ordinal();
    }

    public static Operation operationOf(int code) {
        return OPERATIONS[code];
    }

    private static int writeNumber(long number, byte[] target, int at) {
        ByteWords.putLong(target, at, number);
        return at + Bytes.widthOf(number);
    }

    /** Reads what follows the zero that ends a row's key. */
    public void readAfterKey(byte[] row, int keyEnd) {
        time = Bytes.word(row, keyEnd + 1) + Long.MIN_VALUE;
        int header = keyEnd + 1 + Long.BYTES;
        int countWidth = row[header] & WIDTH_MASK;
        int bytesWidth = row[header + 1] >> 4 & WIDTH_MASK;
        int latencyWidth = row[header + 1] & WIDTH_MASK;
        int at = header + 2;
        operation = (row[header] & (FAILED - 1)) >> OPERATION_SHIFT;
        failed = (row[header] & FAILED) != 0;
        count = (ByteWords.getLong(row, at) & Bytes.maskOf(countWidth)) + 1;
        bytes = (ByteWords.getLong(row, at + countWidth) & Bytes.maskOf(bytesWidth)) - 1;
        latency = (ByteWords.getLong(row, at + countWidth + bytesWidth) & Bytes.maskOf(latencyWidth)) - 1;
        optionalFieldsStart = at
                + countWidth
                + bytesWidth
                + latencyWidth
                + ((row[header] & HAS_OPTIONAL_FIELDS) == 0 ? 0 : Integer.BYTES);
    }

    /** Reads a whole row into an access, with what its table has in common. */
    public Access read(byte[] row, int start, int end, TableMetadata table, Access access) {
        int keyEnd = SortableKey.end(row, start);
        readAfterKey(row, keyEnd);
        access.start(time, OPERATIONS[operation])
                .count(count)
                .bytes(bytes)
                .latencyMicros(latency)
                .table(table.name())
                .status(table.totals().statusColumn(), failed);
        OptionalFields.read(row, optionalFieldsStart, end, table.columnNames(), access);
        if (!SortableKey.hasEscapes(row, start, keyEnd)) {
            return access.key(row, start, keyEnd - start);
        }
        plainKey = Bytes.withRoom(plainKey, keyEnd - start);
        return access.key(plainKey, 0, SortableKey.unescape(row, start, keyEnd, plainKey));
    }

    public long time() {
        return time;
    }

    public int operationCode() {
        return operation;
    }

    public boolean failed() {
        return failed;
    }

    public long count() {
        return count;
    }

    public long bytes() {
        return bytes;
    }

    public long latency() {
        return latency;
    }

    /** The optional fields run from here to the row's end. */
    public int optionalFieldsStart() {
        return optionalFieldsStart;
    }
}
