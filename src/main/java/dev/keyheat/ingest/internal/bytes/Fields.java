package dev.keyheat.ingest.internal.bytes;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The values of one record, as ranges of one buffer. Each lies in a slot and belongs to a column; a JSON record may
 * leave a column out, or give it several values.
 */
public final class Fields {
    private byte[] bytes = new byte[0];
    private byte[] ownBuffer = new byte[256];
    private int ownLength;
    private boolean detached;
    private int[] columns = new int[16];
    private int[] starts = new int[16];
    private int[] ends = new int[16];
    // Never cleared: an entry counts only if its slot is in use and points back.
    private int[] firstSlots = new int[16];
    private int size;
    // Until this is set, each slot holds the column of the same number, and the two tables above are not kept up.
    private boolean sparse;
    private boolean repeats;

    /** Starts a record whose values lie in a buffer that is only borrowed. */
    public void start(byte[] buffer) {
        // Storing a reference costs the collector more than comparing one, and this runs for every record.
        if (bytes != buffer) {
            bytes = buffer;
        }
        size = 0;
        detached = false;
        sparse = false;
        repeats = false;
    }

    /** Starts a record whose values are given by {@link #append}. */
    public void startDetached() {
        start(ownBuffer);
        detached = true;
        ownLength = 0;
    }

    /** Adds the value of the next column. A record takes all its values this way, or none. */
    public void add(int from, int to) {
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, 2 * size);
            ends = Arrays.copyOf(ends, 2 * size);
        }
        starts[size] = from;
        ends[size++] = to;
    }

    public void add(int column, int from, int to) {
        if (column != size || sparse) {
            addSparse(column);
        }
        add(from, to);
    }

    private void addSparse(int column) {
        if (Math.max(column, size) >= columns.length) {
            columns = Arrays.copyOf(columns, 2 * Math.max(column, size));
            firstSlots = Arrays.copyOf(firstSlots, columns.length);
        }
        for (int slot = 0; !sparse && slot < size; slot++) {
            columns[slot] = slot;
            firstSlots[slot] = slot;
        }
        sparse = true;
        if (slot(column) < 0) {
            firstSlots[column] = size;
        } else {
            repeats = true;
        }
        columns[size] = column;
    }

    public void append(int column, byte[] value) {
        append(column, value, 0, value.length);
    }

    public void append(int column, byte[] source, int from, int to) {
        int start = ownLength;
        copyIn(source, from, to);
        add(column, start, ownLength);
        // As in start, the comparison spares the collector.
        if (bytes != ownBuffer) {
            bytes = ownBuffer;
        }
    }

    /** Moves the values to a buffer of their own, where they can be decoded in place. */
    public void detach() {
        if (!detached) {
            ownLength = 0;
            for (int slot = 0; slot < size; slot++) {
                int from = ownLength;
                copyIn(bytes, starts[slot], ends[slot]);
                starts[slot] = from;
                ends[slot] = ownLength;
            }
            bytes = ownBuffer;
            detached = true;
        }
    }

    public void shorten(int slot, int end) {
        ends[slot] = end;
    }

    /** The slot of a column's first value, or -1 if it has none or the column is -1. */
    public int slot(int column) {
        if (!sparse) {
            return column < size ? column : -1;
        }
        if (column < 0 || column >= firstSlots.length) {
            return -1;
        }
        int slot = firstSlots[column];
        return slot < size && columns[slot] == column ? slot : -1;
    }

    /** Whether any column has several values. */
    public boolean repeats() {
        return repeats;
    }

    public int size() {
        return size;
    }

    public byte[] bytes() {
        return bytes;
    }

    public int column(int slot) {
        return sparse ? columns[slot] : slot;
    }

    public int from(int slot) {
        return starts[slot];
    }

    public int to(int slot) {
        return ends[slot];
    }

    public String text(int slot) {
        return ByteScan.text(bytes, starts[slot], ends[slot]);
    }

    public List<String> texts() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    private void copyIn(byte[] source, int from, int to) {
        if (ownLength + to - from > ownBuffer.length) {
            ownBuffer = Arrays.copyOf(ownBuffer, 2 * (ownLength + to - from));
        }
        System.arraycopy(source, from, ownBuffer, ownLength, to - from);
        ownLength += to - from;
    }
}
