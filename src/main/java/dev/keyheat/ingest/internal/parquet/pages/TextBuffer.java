package dev.keyheat.ingest.internal.parquet.pages;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.keyheat.access.internal.ByteWords;

/** Bytes that values are spelt into, with no object made for each. For one thread. */
public final class TextBuffer {

    /** A sign and 19 digits. */
    private static final int LONGEST_NUMBER = 20;

    /** From 000 to 999, the first digit lowest. Every timestamp has a fraction, and a division for each digit is slow. */
    private static final int[] TRIPLES = triples();

    private final Allowance allowance;
    private byte[] bytes = new byte[0];
    private int size;

    public TextBuffer(Allowance allowance) {
        this.allowance = allowance;
        reserve(0);
    }

    public byte[] bytes() {
        return bytes;
    }

    public int size() {
        return size;
    }

    /** Drops all but the first bytes. */
    public void keep(int length) {
        size = length;
    }

    public void add(char ascii) {
        reserve(1);
        bytes[size++] = (byte) ascii;
    }

    public void add(String ascii) {
        reserve(ascii.length());
        for (int at = 0; at < ascii.length(); at++) {
            bytes[size++] = (byte) ascii.charAt(at);
        }
    }

    public void add(byte[] source, int from, int length) {
        reserve(length);
        if (length <= Long.BYTES && from <= source.length - Long.BYTES) {
            // One word, running into the padding, is much quicker than a call to copy a few bytes.
            ByteWords.putLong(bytes, size, ByteWords.getLong(source, from));
        } else {
            System.arraycopy(source, from, bytes, size, length);
        }
        size += length;
    }

    void addWord(long word) {
        int at = skip(Long.BYTES);
        ByteWords.putLong(bytes, at, word);
    }

    void addNumber(long number) {
        reserve(LONGEST_NUMBER);
        size = NumberOutput.outputLong(number, bytes, size);
    }

    /** Adds the last digits, one to nine, of a number that is not negative, with zeros in front. */
    void addDigits(int number, int digits) {
        reserve(digits);
        long lastEight = TRIPLES[number / 1_000_000 % 1_000] >>> 8
                | (long) TRIPLES[number / 1_000 % 1_000] << 16
                | (long) TRIPLES[number % 1_000] << 40;
        if (digits > Long.BYTES) {
            bytes[size++] = (byte) TRIPLES[number / 1_000_000 % 1_000];
        }
        int rest = Math.min(digits, Long.BYTES);
        ByteWords.putLong(bytes, size, lastEight >>> (Byte.SIZE * (Long.BYTES - rest)));
        size += rest;
    }

    private static int[] triples() {
        int[] triples = new int[1_000];
        for (int number = 0; number < triples.length; number++) {
            triples[number] = ('0' + number / 100) | ('0' + number / 10 % 10) << 8 | ('0' + number % 10) << 16;
        }
        return triples;
    }

    /** Leaves room for some bytes, and gives their place. */
    int skip(int length) {
        reserve(length);
        size += length;
        return size - length;
    }

    private void reserve(int more) {
        if (more > bytes.length - Allowance.PADDING - size) {
            bytes = allowance.withRoom(bytes, (long) size + more);
        }
    }
}
