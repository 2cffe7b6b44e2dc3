package dev.keyheat.ingest.internal.parquet.pages;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Bytes that values are spelt into, with no object made for each. For one thread. */
public final class TextBuffer {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** A sign and 19 digits. */
    private static final int LONGEST_NUMBER = 20;

    /** From 000 to 999. Every timestamp has a fraction, and a division for each of its digits shows in a profile. */
    private static final byte[] TRIPLES = IntStream.range(1_000, 2_000)
            .mapToObj(number -> Integer.toString(number).substring(1))
            .collect(Collectors.joining())
            .getBytes(US_ASCII);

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
            setWord(size, ByteScan.word(source, from));
        } else {
            System.arraycopy(source, from, bytes, size, length);
        }
        size += length;
    }

    void addNumber(long number) {
        reserve(LONGEST_NUMBER);
        size = NumberOutput.outputLong(number, bytes, size);
    }

    /** Adds the last digits of a number that is not negative, with zeros in front. */
    void addDigits(int number, int digits) {
        reserve(digits);
        int rest = number;
        int at = size + digits;
        for (; at - size >= 3; at -= 3, rest /= 1_000) {
            int triple = 3 * (rest % 1_000);
            bytes[at - 3] = TRIPLES[triple];
            bytes[at - 2] = TRIPLES[triple + 1];
            bytes[at - 1] = TRIPLES[triple + 2];
        }
        for (; at > size; rest /= 10) {
            bytes[--at] = (byte) ('0' + rest % 10);
        }
        size += digits;
    }

    /** Leaves room for a word, to be set later, and gives its place. */
    public int skipWord() {
        reserve(Long.BYTES);
        size += Long.BYTES;
        return size - Long.BYTES;
    }

    void setWord(int at, long word) {
        WORDS.set(bytes, at, word);
    }

    private void reserve(int more) {
        if (more > bytes.length - Allowance.PADDING - size) {
            bytes = allowance.withRoom(bytes, (long) size + more);
        }
    }
}
