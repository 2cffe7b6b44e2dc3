package dev.keyheat.ingest.internal.bytes;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * Searches long stretches of bytes. It copies them to an array of words first, since Java turns a plain loop over such an
 * array into vector instructions, and a loop over words of a byte array it does not. For one thread.
 */
public final class WordBlocks {
    /** A block stays in the first-level cache. */
    private static final int BLOCK_WORDS = 512;

    static final int BLOCK_BYTES = BLOCK_WORDS * Long.BYTES;

    /** A byte of a sum holds the matches of so many blocks. */
    private static final int BLOCKS_A_SUM = 255;

    /** The places that are written in one go, whether there are so many or not. That spares a mispredicted branch. */
    private static final int PLACES_AT_ONCE = 6;

    /** What an array of places needs beyond one for each byte. */
    public static final int SPARE_PLACES = PLACES_AT_ONCE;

    private static final long ONES = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;
    private static final long EVEN_BYTES = 0x00FF00FF00FF00FFL;

    private static final ThreadLocal<WordBlocks> BY_THREAD = ThreadLocal.withInitial(WordBlocks::new);

    private final long[] words = new long[BLOCK_WORDS];

    /** Each byte counts the matches at its place in a block. */
    private final long[] sums = new long[BLOCK_WORDS];

    private WordBlocks() {}

    public static WordBlocks ofThisThread() {
        return BY_THREAD.get();
    }

    /** How often an ASCII character occurs in the whole words of a range. */
    int count(byte[] bytes, int from, int to, int value) {
        LongBuffer source = wordsOf(bytes, from, to);
        int count = 0;
        while (source.hasRemaining()) {
            count += countSome(source, value);
        }
        return count;
    }

    private int countSome(LongBuffer source, int value) {
        Arrays.fill(sums, 0);
        for (int block = 0; block < BLOCKS_A_SUM && source.hasRemaining(); block++) {
            load(source);
            addMatches(value, 1);
        }
        return total();
    }

    /**
     * Adds 1 for each byte that is one ASCII character, or one of so many from 0 on. Java makes no vector instructions
     * for a loop that does much more than this.
     */
    private void addMatches(int first, int characters) {
        long wanted = ONES * first;
        long beyond = ONES * (0x80 - characters);
        long[] source = words;
        long[] target = sums;
        for (int i = 0; i < BLOCK_WORDS; i++) {
            target[i] += ~((((source[i] & LOW_BITS) ^ wanted) + beyond) | source[i] | LOW_BITS) >>> 7;
        }
    }

    private int total() {
        int total = 0;
        for (long sum : sums) {
            total += (int) ((((sum & EVEN_BYTES) + (sum >>> Byte.SIZE & EVEN_BYTES)) * 0x0001000100010001L) >>> 48);
        }
        return total;
    }

    /**
     * Lists where a separator, a quote or a control character up to CR stands, in the whole words of a range.
     *
     * @param listed how many places the array holds already
     * @return how many it holds now
     */
    public int findMarks(byte[] bytes, int from, int to, byte separator, int[] places, int listed) {
        LongBuffer source = wordsOf(bytes, from, to);
        int[] firsts = separator > '\r' ? new int[] {0, '"', separator} : new int[] {0, '"'};
        int count = listed;
        for (int at = from; source.hasRemaining(); at += BLOCK_BYTES) {
            load(source);
            Arrays.fill(sums, 0);
            for (int first : firsts) {
                addMatches(first, first == 0 ? '\r' + 1 : 1);
            }
            count = list(sums, at, places, count);
        }
        return count;
    }

    private static int list(long[] marks, int start, int[] places, int listed) {
        int count = listed;
        for (int word = 0; word < BLOCK_WORDS; word += Byte.SIZE) {
            count = list(bitForEachByte(marks, word), start + word * Long.BYTES, places, count);
        }
        return count;
    }

    private static int list(long bits, int start, int[] places, int listed) {
        long left = bits;
        int at = listed;
        do {
            for (int i = 0; i < PLACES_AT_ONCE; i++) {
                places[at + i] = start + Long.numberOfTrailingZeros(left);
                left &= left - 1;
            }
            at += PLACES_AT_ONCE;
        } while (left != 0);
        return listed + Long.bitCount(bits);
    }

    /** Gathers the lowest bits of eight words' bytes as a square of 8 by 8, and mirrors that so they come in order. */
    private static long bitForEachByte(long[] marks, int from) {
        long square = 0;
        for (int word = 0; word < Byte.SIZE; word++) {
            square |= marks[from + word] << word;
        }
        return swap(swap(swap(square, 0x00AA00AA00AA00AAL, 7), 0x0000CCCC0000CCCCL, 14), 0x00000000F0F0F0F0L, 28);
    }

    /** Exchanges the bits of a mask with those that lie so far above them. */
    private static long swap(long bits, long mask, int distance) {
        long differing = (bits ^ (bits >>> distance)) & mask;
        return bits ^ differing ^ (differing << distance);
    }

    private static LongBuffer wordsOf(byte[] bytes, int from, int to) {
        return ByteBuffer.wrap(bytes, from, to - from)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer();
    }

    /** The last block is filled up with bytes that are no ASCII, and so match nothing. */
    private void load(LongBuffer source) {
        int count = Math.min(BLOCK_WORDS, source.remaining());
        source.get(words, 0, count);
        Arrays.fill(words, count, BLOCK_WORDS, -1L);
    }
}
