package dev.keyheat.index;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;

/**
 * An access as bytes whose order is the index's: by key, then by time, and then by all else that it says, so the order
 * of a log's lines leaves no trace. An instance reads such rows.
 *
 * <pre>
 * sortable key | time (8) | shape (2) | count, bytes, latency (0 to 8 each) | [length (4) | extras]
 * </pre>
 *
 * The shape holds the operation, whether there are {@link Extras}, and the width of each number. Every part says where
 * it ends, so no row is the start of a longer one.
 */
final class Row {
    static final Operation[] OPERATIONS = Operation.values();

    private static final int MOST_FIXED_BYTES = 4 * Long.BYTES + 2 + Integer.BYTES;
    private static final int HAS_EXTRAS = 1 << 4;
    private static final int OPERATION_SHIFT = 5;
    private static final int WIDTH_MASK = 0xF;

    private byte[] plainKey = new byte[0];
    private long time;
    private int operation;
    private long count;
    private long bytes;
    private long latency;
    private int extrasStart;

    static int mostBytes(Access access) {
        return SortableKey.mostBytes(access.keyLength()) + MOST_FIXED_BYTES + Extras.mostBytes(access);
    }

    /** Writes an access, and returns where it ends. */
    static int write(Access access, ColumnNames.Ids names, byte[] target, int start) {
        int at = SortableKey.write(access.keyBuffer(), access.keyOffset(), access.keyLength(), target, start);
        int shape = writeTime(access.time(), target, at);
        // Each number is moved so that its usual absence is zero, and takes no bytes.
        int afterCount = writeNumber(access.count() - 1, target, shape + 2);
        int afterBytes = writeNumber(access.bytes() + 1, target, afterCount);
        int end = writeNumber(access.latencyMicros() + 1, target, afterBytes);
        boolean hasExtras = Extras.areIn(access);
        target[shape] = (byte) (codeOf(access.operation()) << OPERATION_SHIFT
                | (hasExtras ? HAS_EXTRAS : 0)
                | (afterCount - shape - 2));
        target[shape + 1] = (byte) ((afterBytes - afterCount) << 4 | (end - afterBytes));
        if (!hasExtras) {
            return end;
        }
        int afterExtras = Extras.write(access, names, target, end + Integer.BYTES);
        Bytes.putInt(target, end, afterExtras - end);
        return afterExtras;
    }

    /** Writes eight bytes that sort as times do, and returns where they end. */
    static int writeTime(long time, byte[] target, int at) {
        Bytes.putLong(target, at, Long.reverseBytes(time + Long.MIN_VALUE));
        return at + Long.BYTES;
    }

    /** An operation's place in {@link #OPERATIONS}. */
    @SuppressWarnings("EnumOrdinal") // The number never outlives the process.
    static int codeOf(Operation operation) {
        return operation.ordinal();
    }

    private static int writeNumber(long number, byte[] target, int at) {
        Bytes.putLong(target, at, number);
        return at + Bytes.widthOf(number);
    }

    /** Reads what follows the zero that ends a row's key. */
    void readAfterKey(byte[] row, int keyEnd) {
        time = Bytes.word(row, keyEnd + 1) + Long.MIN_VALUE;
        int shape = keyEnd + 1 + Long.BYTES;
        int countWidth = row[shape] & WIDTH_MASK;
        int bytesWidth = row[shape + 1] >> 4 & WIDTH_MASK;
        int latencyWidth = row[shape + 1] & WIDTH_MASK;
        int at = shape + 2;
        operation = row[shape] >> OPERATION_SHIFT;
        count = (Bytes.getLong(row, at) & Bytes.maskOf(countWidth)) + 1;
        bytes = (Bytes.getLong(row, at + countWidth) & Bytes.maskOf(bytesWidth)) - 1;
        latency = (Bytes.getLong(row, at + countWidth + bytesWidth) & Bytes.maskOf(latencyWidth)) - 1;
        extrasStart =
                at + countWidth + bytesWidth + latencyWidth + ((row[shape] & HAS_EXTRAS) == 0 ? 0 : Integer.BYTES);
    }

    /** Reads a whole row into an access, all but its table. */
    Access read(byte[] row, int start, int end, ColumnNames names, Access access) {
        int keyEnd = SortableKey.end(row, start);
        readAfterKey(row, keyEnd);
        access.start(time, OPERATIONS[operation]).count(count).bytes(bytes).latencyMicros(latency);
        Extras.read(row, extrasStart, end, names, access);
        if (!SortableKey.hasEscapes(row, start, keyEnd)) {
            return access.key(row, start, keyEnd - start);
        }
        plainKey = Bytes.withRoom(plainKey, keyEnd - start);
        return access.key(plainKey, 0, SortableKey.unescape(row, start, keyEnd, plainKey));
    }

    long time() {
        return time;
    }

    int operationCode() {
        return operation;
    }

    long count() {
        return count;
    }

    long bytes() {
        return bytes;
    }

    long latency() {
        return latency;
    }

    /** The extras run from here to the row's end. */
    int extrasStart() {
        return extrasStart;
    }
}
