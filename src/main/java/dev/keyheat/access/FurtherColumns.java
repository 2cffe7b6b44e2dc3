package dev.keyheat.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The columns of one access that Keyheat gives no meaning to, kept so that a key template can promote one. Values are
 * ranges of the producer's buffers. An empty value is the same as none, and is not held.
 */
public final class FurtherColumns {
    private String[] names = new String[4];
    private byte[][] buffers = new byte[4][];
    private int[] offsets = new int[4];
    private int[] lengths = new int[4];
    private int size;

    FurtherColumns() {}

    public void add(String name, String value) {
        byte[] bytes = value.getBytes(UTF_8);
        add(name, bytes, 0, bytes.length);
    }

    public void add(String name, byte[] buffer, int offset, int length) {
        if (length == 0) {
            return;
        }
        if (size == names.length) {
            names = Arrays.copyOf(names, 2 * size);
            buffers = Arrays.copyOf(buffers, 2 * size);
            offsets = Arrays.copyOf(offsets, 2 * size);
            lengths = Arrays.copyOf(lengths, 2 * size);
        }
        names[size] = name;
        buffers[size] = buffer;
        offsets[size] = offset;
        lengths[size] = length;
        size++;
    }

    public int size() {
        return size;
    }

    /** The position of a column, or -1 if this access has no value for it. */
    public int indexOf(String name) {
        for (int column = 0; column < size; column++) {
            if (names[column].equals(name)) {
                return column;
            }
        }
        return -1;
    }

    public String name(int column) {
        return names[column];
    }

    public byte[] buffer(int column) {
        return buffers[column];
    }

    public int offset(int column) {
        return offsets[column];
    }

    public int length(int column) {
        return lengths[column];
    }

    /** A column's value as text, or null if this access has none. */
    public @Nullable String text(String name) {
        int column = indexOf(name);
        return column < 0 ? null : new String(buffers[column], offsets[column], lengths[column], UTF_8);
    }

    void clear() {
        size = 0;
    }
}
