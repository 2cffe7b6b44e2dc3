package dev.keyheat.index.internal.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.Access;
import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.ByteWords;
import org.jspecify.annotations.Nullable;

/**
 * An access's scan and further columns as bytes, which the index carries along and decodes only when asked. They are a
 * series of fields, each a three-byte id, a length and a value. A scan comes first, under {@link #SCAN_ID}.
 */
public final class OptionalFields {
    /** No column has this id. */
    static final int SCAN_ID = 0;

    /** A length byte that says the real length follows in four bytes. */
    private static final int LONG_VALUE = 0xFF;

    private static final int LONGEST_HEAD = 2 * Integer.BYTES;

    /** A scan's limit, rows returned and the length of its end key, or -1. The end key and the filter follow. */
    private static final int SCAN_NUMBERS = 2 * Long.BYTES + Integer.BYTES;

    /** In UTF-8, for one Java {@code char}. */
    private static final int MOST_BYTES_A_CHAR = 3;

    private OptionalFields() {}

    /** Whether an access has a scan or any further column. */
    static boolean areIn(Access access) {
        return access.scan() != null || access.columns().size() > 0;
    }

    /** The most bytes that {@link #write} can take for an access. */
    static int mostBytes(Access access) {
        int bytes = 0;
        Scan scan = access.scan();
        if (scan != null) {
            int endKey = scan.endKey() == null ? 0 : scan.endKey().length();
            bytes = LONGEST_HEAD
                    + SCAN_NUMBERS
                    + endKey
                    + MOST_BYTES_A_CHAR * scan.filter().length();
        }
        FurtherColumns columns = access.columns();
        for (int column = 0; column < columns.size(); column++) {
            bytes += LONGEST_HEAD + columns.length(column);
        }
        return bytes;
    }

    /** Writes an access's scan and further columns, and returns where they end. */
    static int write(Access access, ColumnNames.Ids names, byte[] target, int start) {
        Scan scan = access.scan();
        int at = scan == null ? start : writeScan(scan, target, start);
        FurtherColumns columns = access.columns();
        for (int column = 0; column < columns.size(); column++) {
            int id = names.idOf(columns.name(column), column);
            if (id != ColumnNames.LEFT_OUT) {
                at = writeHead(id, columns.length(column), target, at);
                at = copy(columns.buffer(column), columns.offset(column), columns.length(column), target, at);
            }
        }
        return at;
    }

    /** Gives an access its scan and columns, which point into the bytes. */
    public static void read(byte[] bytes, int start, int end, ColumnNames names, Access access) {
        for (int at = start; at < end; ) {
            int id = ByteWords.getInt(bytes, at) >>> Byte.SIZE;
            int value = valueStart(bytes, at);
            int length = valueLength(bytes, at);
            if (id == SCAN_ID) {
                access.scan(readScan(bytes, value, value + length));
            } else {
                access.columns().add(names.nameOf(id), bytes, value, length);
            }
            at = value + length;
        }
    }

    /** Gives an access one column, if it is among the fields that lie at the start of a buffer. */
    public static void readColumn(byte[] bytes, int length, int id, ColumnNames names, Access access) {
        int at = find(bytes, length, id);
        if (at >= 0) {
            access.columns().add(names.nameOf(id), bytes, valueStart(bytes, at), valueLength(bytes, at));
        }
    }

    /** The scan alone, of fields that lie at the start of a buffer. */
    public static @Nullable Scan scan(byte[] bytes, int length) {
        if (length == 0 || ByteWords.getInt(bytes, 0) >>> Byte.SIZE != SCAN_ID) {
            return null;
        }
        return readScan(bytes, valueStart(bytes, 0), valueStart(bytes, 0) + valueLength(bytes, 0));
    }

    /** Where the field with an id starts, among fields that lie at the start of a buffer; -1 if there is none. */
    public static int find(byte[] bytes, int length, int id) {
        for (int at = 0; at < length; at = valueStart(bytes, at) + valueLength(bytes, at)) {
            if (ByteWords.getInt(bytes, at) >>> Byte.SIZE == id) {
                return at;
            }
        }
        return -1;
    }

    private static int writeHead(int id, int length, byte[] target, int at) {
        ByteWords.putInt(target, at, id << Byte.SIZE | Math.min(length, LONG_VALUE));
        if (length >= LONG_VALUE) {
            ByteWords.putInt(target, at + Integer.BYTES, length);
        }
        return valueStart(target, at);
    }

    public static int valueStart(byte[] bytes, int head) {
        return head + ((bytes[head] & 0xFF) == LONG_VALUE ? LONGEST_HEAD : Integer.BYTES);
    }

    public static int valueLength(byte[] bytes, int head) {
        int length = bytes[head] & 0xFF;
        return length == LONG_VALUE ? ByteWords.getInt(bytes, head + Integer.BYTES) : length;
    }

    private static int writeScan(Scan scan, byte[] target, int start) {
        byte[] endKey = scan.endKey() == null ? new byte[0] : scan.endKey().toBytes();
        byte[] filter = scan.filter().getBytes(UTF_8);
        int at = writeHead(SCAN_ID, SCAN_NUMBERS + endKey.length + filter.length, target, start);
        ByteWords.putLong(target, at, scan.limit());
        ByteWords.putLong(target, at + Long.BYTES, scan.rowsReturned());
        ByteWords.putInt(target, at + 2 * Long.BYTES, scan.endKey() == null ? -1 : endKey.length);
        return copy(filter, 0, filter.length, target, copy(endKey, 0, endKey.length, target, at + SCAN_NUMBERS));
    }

    private static Scan readScan(byte[] bytes, int at, int end) {
        int endKeyLength = ByteWords.getInt(bytes, at + 2 * Long.BYTES);
        int filter = at + SCAN_NUMBERS + Math.max(0, endKeyLength);
        return new Scan(
                endKeyLength < 0 ? null : RowKey.of(bytes, at + SCAN_NUMBERS, endKeyLength),
                ByteWords.getLong(bytes, at),
                ByteWords.getLong(bytes, at + Long.BYTES),
                new String(bytes, filter, end - filter, UTF_8));
    }

    private static int copy(byte[] source, int from, int length, byte[] target, int at) {
        System.arraycopy(source, from, target, at, length);
        return at + length;
    }
}
