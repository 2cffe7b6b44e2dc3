package dev.keyheat.index.internal.storage;

import dev.keyheat.access.internal.ByteWords;

/**
 * Byte strings in sequence, each stored as how much it shares with the one before and then the rest. Sorted keys shrink
 * to a few bytes each, however long their common prefix. An instance decodes such a sequence.
 */
public final class FrontCoding {
    /** The most that an entry takes beside its own bytes. */
    public static final int LONGEST_HEAD = 1 + 2 * Integer.BYTES;

    /** A first byte that says the two lengths follow as four bytes each, and not as one byte each. */
    private static final int LONG_FORM = 0xFF;

    private byte[] input;
    private int at;
    private int end;
    private byte[] value = new byte[64];
    private int length;
    private int shared;

    /** A decoder with room for some bytes of entries to start with. */
    public FrontCoding(int room) {
        input = new byte[room + Bytes.PADDING];
    }

    /** Writes the entry of a string whose first {@code shared} bytes repeat the last one's; returns where it ends. */
    public static int write(byte[] target, int at, byte[] source, int from, int length, int shared) {
        int rest = length - shared;
        int body = at + 2;
        if (shared < LONG_FORM && rest <= LONG_FORM) {
            target[at] = (byte) shared;
            target[at + 1] = (byte) rest;
        } else {
            target[at] = (byte) LONG_FORM;
            ByteWords.putInt(target, at + 1, shared);
            ByteWords.putInt(target, at + 1 + Integer.BYTES, rest);
            body = at + LONGEST_HEAD;
        }
        Bytes.copy(source, from + shared, target, body, rest);
        return body + rest;
    }

    /** Starts on stored entries, the first of which shares nothing. */
    public void open(Storage.Extent entries) {
        input = entries.readInto(input);
        at = 0;
        end = entries.length();
    }

    public boolean hasNext() {
        return at < end;
    }

    public void next() {
        int rest = input[at + 1] & 0xFF;
        int body = at + 2;
        shared = input[at] & 0xFF;
        if (shared == LONG_FORM) {
            shared = ByteWords.getInt(input, at + 1);
            rest = ByteWords.getInt(input, at + 1 + Integer.BYTES);
            body = at + LONGEST_HEAD;
        }
        length = shared + rest;
        if (length + Bytes.PADDING > value.length) {
            value = Bytes.withRoom(value, length);
        }
        Bytes.copy(input, body, value, shared, rest);
        ByteWords.putLong(value, length, 0);
        at = body + rest;
    }

    public void skip(int count) {
        for (int left = count; left > 0; left--) {
            next();
        }
    }

    /** Holds the current string at its start, and then {@link Bytes#PADDING} zeros. */
    public byte[] value() {
        return value;
    }

    public int length() {
        return length;
    }

    /** How many bytes the current string was stored as sharing with the one before. */
    public int shared() {
        return shared;
    }
}
