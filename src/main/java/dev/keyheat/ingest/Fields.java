package dev.keyheat.ingest;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The values of one record, as ranges of one buffer. Each lies in a slot and belongs to a column; a JSON record may
 * leave a column out, or give it several values.
 */
final class Fields {
    private byte[] bytes = new byte[0];
    private byte[] own = new byte[256];
    private int ownLength;
    private boolean detached;
    private int[] columns = new int[16];
    private int[] starts = new int[16];
    private int[] ends = new int[16];
    // Never cleared: an entry counts only if its slot is in use and points back.
    private int[] firstSlots = new int[16];
    private int size;
    // Until this is set, each slot holds the column of the same number, and the two tables above are not kept up.
    private boolean scattered;
    private boolean repeats;

    /** Starts a record whose values lie in a buffer that is only borrowed. */
    void start(byte[] buffer) {
        // Storing a reference costs the collector more than comparing one, and this runs for every record.
        if (bytes != buffer) {
            bytes = buffer;
        }
        size = 0;
        detached = false;
        scattered = false;
        repeats = false;
    }

    /** Starts a record whose values are given by {@link #append}. */
    void startDetached() {
        start(own);
        detached = true;
        ownLength = 0;
    }

    /** Adds the value of the next column. A record takes all its values this way, or none. */
    void add(int from, int to) {
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, 2 * size);
            ends = Arrays.copyOf(ends, 2 * size);
        }
        starts[size] = from;
        ends[size++] = to;
    }

    void add(int column, int from, int to) {
        if (column != size || scattered) {
            scatter(column);
        }
        add(from, to);
    }

    private void scatter(int column) {
        if (Math.max(column, size) >= columns.length) {
            columns = Arrays.copyOf(columns, 2 * Math.max(column, size));
            firstSlots = Arrays.copyOf(firstSlots, columns.length);
        }
        for (int slot = 0; !scattered && slot < size; slot++) {
            columns[slot] = slot;
            firstSlots[slot] = slot;
        }
        scattered = true;
        if (slot(column) < 0) {
            firstSlots[column] = size;
        } else {
            repeats = true;
        }
        columns[size] = column;
    }

    void append(int column, byte[] value) {
        int from = ownLength;
        copyIn(value, 0, value.length);
        add(column, from, ownLength);
        bytes = own;
    }

    /** Moves the values to a buffer of their own, where they can be decoded in place. */
    void detach() {
        if (!detached) {
            ownLength = 0;
            for (int slot = 0; slot < size; slot++) {
                int from = ownLength;
                copyIn(bytes, starts[slot], ends[slot]);
                starts[slot] = from;
                ends[slot] = ownLength;
            }
            bytes = own;
            detached = true;
        }
    }

    void shorten(int slot, int end) {
        ends[slot] = end;
    }

    /** The slot of a column's first value, or -1 if it has none or the column is -1. */
    int slot(int column) {
        if (!scattered) {
            return column < size ? column : -1;
        }
        if (column < 0 || column >= firstSlots.length) {
            return -1;
        }
        int slot = firstSlots[column];
        return slot < size && columns[slot] == column ? slot : -1;
    }

    /** Whether any column has several values. */
    boolean repeats() {
        return repeats;
    }

    int size() {
        return size;
    }

    byte[] bytes() {
        return bytes;
    }

    int column(int slot) {
        return scattered ? columns[slot] : slot;
    }

    int from(int slot) {
        return starts[slot];
    }

    int to(int slot) {
        return ends[slot];
    }

    String text(int slot) {
        return ByteScan.text(bytes, starts[slot], ends[slot]);
    }

    List<String> texts() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    private void copyIn(byte[] source, int from, int to) {
        if (ownLength + to - from > own.length) {
            own = Arrays.copyOf(own, 2 * (ownLength + to - from));
        }
        System.arraycopy(source, from, own, ownLength, to - from);
        ownLength += to - from;
    }
}
