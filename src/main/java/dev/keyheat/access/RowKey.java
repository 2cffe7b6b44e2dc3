package dev.keyheat.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.internal.text.ByteEscapes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A row key or a prefix of one: immutable bytes, ordered as unsigned bytes. */
public final class RowKey implements Comparable<RowKey> {
    public static final RowKey EMPTY = new RowKey(new byte[0]);

    private final byte[] bytes;

    private RowKey(byte[] bytes) {
        this.bytes = bytes;
    }

    /** The UTF-8 bytes of the text, with no escapes decoded. */
    public static RowKey of(String text) {
        return new RowKey(text.getBytes(UTF_8));
    }

    public static RowKey of(byte[] bytes) {
        return of(bytes, 0, bytes.length);
    }

    public static RowKey of(byte[] buffer, int offset, int length) {
        return new RowKey(Arrays.copyOfRange(buffer, offset, offset + length));
    }

    /** The inverse of {@link #toString}. */
    public static RowKey ofEscaped(String text) {
        return new RowKey(ByteEscapes.decode(text));
    }

    public int length() {
        return bytes.length;
    }

    /** The byte at a position, from 0 to 255. */
    public int byteAt(int position) {
        return bytes[position] & 0xFF;
    }

    public byte[] toBytes() {
        // Until Java has optimised a caller, clone() is a slow call into the virtual machine.
        return Arrays.copyOf(bytes, bytes.length);
    }

    public RowKey slice(int from, int to) {
        return of(bytes, from, to - from);
    }

    public boolean startsWith(RowKey prefix) {
        return sharedLength(prefix) == prefix.length();
    }

    /** How many leading bytes this key has in common with another. */
    public int sharedLength(RowKey other) {
        int mismatch = Arrays.mismatch(bytes, other.bytes);
        return mismatch < 0 ? bytes.length : mismatch;
    }

    /** The smallest key greater than this one. */
    public RowKey successor() {
        return new RowKey(Arrays.copyOf(bytes, bytes.length + 1));
    }

    /** The smallest key after all that start with this one, or null if they run to the end of the key space. */
    public @Nullable RowKey prefixEnd() {
        for (int last = bytes.length - 1; last >= 0; last--) {
            if (bytes[last] != (byte) 0xFF) {
                byte[] end = Arrays.copyOf(bytes, last + 1);
                end[last]++;
                return new RowKey(end);
            }
        }
        return null;
    }

    /** The array itself, for this package's code that only reads it. */
    byte[] bytes() {
        return bytes;
    }

    @Override
    public int compareTo(RowKey other) {
        return Arrays.compareUnsigned(bytes, other.bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RowKey key && Arrays.equals(bytes, key.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    /** Printable UTF-8 as it is; a backslash and every other byte as {@code \xHH}. */
    @Override
    public String toString() {
        return ByteEscapes.encode(bytes, 0, bytes.length);
    }
}
