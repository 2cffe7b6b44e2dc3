package dev.keyheat.ingest.internal.parquet.pages;

import dev.keyheat.access.internal.ByteWords;
import java.util.Arrays;

/** Small numbers in Parquet's mix of repeated and bit-packed runs: levels, dictionary indexes and booleans. */
final class RunLengths {
    private final PageBytes in;
    private final int width;
    private long left;
    private int repeated;

    // Where the next number of a bit-packed run starts; -1 in a repeated run.
    private long bit = -1;

    RunLengths(PageBytes in, int width) {
        if (width > Integer.SIZE) {
            throw BadParquet.damaged("a page's numbers are too wide");
        }
        this.in = in;
        this.width = width;
    }

    /** For numbers from 0 to the highest. */
    static RunLengths upTo(int highest, PageBytes in) {
        return new RunLengths(in, Integer.SIZE - Integer.numberOfLeadingZeros(highest));
    }

    int next() {
        while (left == 0) {
            startRun();
        }
        left--;
        if (bit < 0) {
            return repeated;
        }
        int value = (int) in.bits(bit, width);
        bit += width;
        return value;
    }

    /** Fills the start of an array with the next numbers. */
    void next(int[] numbers, int count) {
        for (int done = 0; done < count; ) {
            while (left == 0) {
                startRun();
            }
            int end = done + (int) Math.min(left, count - done);
            if (bit < 0) {
                Arrays.fill(numbers, done, end, repeated);
            } else {
                unpack(numbers, done, end);
            }
            left -= end - done;
            done = end;
        }
    }

    private void unpack(int[] numbers, int from, int to) {
        byte[] bytes = in.buffer();
        long mask = ~(-1L << width);
        long at = bit;
        for (int i = from; i < to; i++, at += width) {
            numbers[i] = (int) (ByteWords.getLong(bytes, (int) (at >>> 3)) >>> (at & 7) & mask);
        }
        bit = at;
    }

    /** How many of the next numbers are known to equal one, without a look at each. */
    long repeatsOf(int number) {
        return bit < 0 && repeated == number ? left : 0;
    }

    /** Passes no more numbers than {@link #repeatsOf} gave. */
    void skip(int count) {
        left -= count;
    }

    private void startRun() {
        long header = in.readVarint();
        long count = Math.min(header >>> 1, Integer.MAX_VALUE);
        if ((header & 1) == 0) {
            left = count;
            repeated = (int) in.bits((long) Byte.SIZE * in.take((width + Byte.SIZE - 1) / Byte.SIZE), width);
            bit = -1;
        } else {
            // The count is of groups of eight. Some writers leave out the padding of the last group.
            long length = Math.min(count * width, in.remaining());
            left = length == count * width ? Byte.SIZE * count : Byte.SIZE * length / width;
            bit = (long) Byte.SIZE * in.take(length);
        }
    }
}
