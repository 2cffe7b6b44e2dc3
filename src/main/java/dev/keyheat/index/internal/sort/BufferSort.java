package dev.keyheat.index.internal.sort;

import dev.keyheat.access.internal.ByteWords;
import dev.keyheat.index.internal.storage.Bytes;
import java.util.Arrays;

/**
 * Sorts the rows of one buffer as unsigned bytes. It caches eight bytes of each row, sorts by those, and goes on to the
 * next eight only among rows that tie. Of the eight, it sorts just the bits that vary, by radix: a decimal digit costs
 * four bits, and a shared byte none. No order of input makes it slow.
 *
 * <p>Each row follows its length. No row is the start of a longer one, so whatever lies past a row's end can only
 * reorder rows that are equal, and may be read freely.
 */
final class BufferSort {

    /** Up to this many rows, insertion sort costs less than setting up a radix pass. */
    private static final int MOST_ROWS_BY_INSERTION = 24;

    /** The bits that one radix pass sorts by. Its 2,048 counters fit in the first-level cache. */
    private static final int WIDEST_DIGIT = 11;

    /** Three passes cover the 32 key bits that an entry has room for. */
    private static final int PASSES = 3;

    /** The rows that are prefetched together. */
    private static final int PREFETCH_ROWS = 256;

    /** At a cache line or two each, this many rows stay in the second-level cache. */
    private static final int ROWS_IN_CACHE = 1 << 13;

    private static final int CACHE_LINE = 64;

    private final int[] counts = new int[1 << WIDEST_DIGIT];
    private byte[] rows = new byte[0];
    private int[] order = new int[0];
    private long[] words = new long[0];
    private long[] entries = new long[0];

    /**
     * A stack of the ranges still to sort, four numbers each: from, to, the bytes that its rows are known to share, and
     * the size of the range that it was cut from. Recursion would go as deep as a key is long.
     */
    private int[] pending = new int[256];

    private int pendingSize;

    /** The rows before these places have been written, and have been asked into the cache. */
    private int written;

    private int cached;

    /** Keeps the compiler from dropping loads whose only purpose is to fill the cache. */
    int prefetchSum;

    private static int lengthOf(byte[] rows, int row) {
        return ByteWords.getInt(rows, row - Integer.BYTES);
    }

    /** Writes rows to a run in order. The first {@code count} of {@code order} say where they start. */
    void sort(byte[] rows, int[] order, int count, SortedRun.Writer run) {
        this.rows = rows;
        this.order = order;
        if (words.length < count) {
            words = new long[order.length];
            entries = new long[order.length];
        }
        push(0, count, 0, Integer.MAX_VALUE);
        written = 0;
        cached = 0;
        while (pendingSize > 0) {
            sortPending(count, run);
        }
        writeUpTo(count, run);
    }

    private void sortPending(int count, SortedRun.Writer run) {
        pendingSize -= 4;
        int from = pending[pendingSize];
        int to = pending[pendingSize + 1];
        int depth = pending[pendingSize + 2];
        if (to > cached && to - from <= ROWS_IN_CACHE) {
            // The rows before this range are final, and are written while they are still in the cache.
            writeUpTo(from, run);
            cached = Math.min(count, to + PREFETCH_ROWS);
            prefetch(from, cached);
        }
        // A log comes in time order, so one key's rows are often sorted already. That is checked only for a range of at
        // most half its parent's size, so no row is checked more than log(n) times.
        if (to - from > pending[pendingSize + 3] / 2 || !isInOrder(from, to, depth)) {
            sortRange(from, to, depth);
        }
    }

    /** Asks for many rows at once, so that the waits for memory overlap. */
    private void prefetch(int from, int to) {
        int sum = 0;
        for (int i = from; i < to; i++) {
            sum += rows[order[i] - Integer.BYTES]
                    + rows[Math.min(rows.length, order[i] + CACHE_LINE - Integer.BYTES) - 1];
        }
        prefetchSum += sum;
    }

    /** Prefetches the next batch, in a loop from the second row of a range that is too large for the cache. */
    private void prefetchAhead(int place, int from, int to) {
        if (to - from > ROWS_IN_CACHE && (place - from) % PREFETCH_ROWS == 1) {
            prefetch(place, Math.min(to, place + PREFETCH_ROWS));
        }
    }

    private void writeUpTo(int to, SortedRun.Writer run) {
        while (written < to) {
            int end = Math.min(to, written + PREFETCH_ROWS);
            prefetch(written, end);
            while (written < end) {
                writeRow(written++, run);
            }
        }
    }

    private void writeRow(int place, SortedRun.Writer run) {
        int row = order[place];
        int length = lengthOf(rows, row);
        // The first row shares nothing. A branch for it would be taken too seldom for Java to compile it at first.
        int shared = Integer.signum(place) * sharedLength(row, order[Math.max(0, place - 1)], 0, length);
        run.add(rows, row, length, shared);
    }

    /** How many bytes two rows share, of which some are known already, up to the first one's length or less. */
    private int sharedLength(int first, int second, int known, int most) {
        for (int at = known; at < most; at += Long.BYTES) {
            long difference = ByteWords.getLong(rows, first + at) ^ ByteWords.getLong(rows, second + at);
            if (difference != 0) {
                return Math.min(most, at + (Long.numberOfTrailingZeros(difference) >>> 3));
            }
        }
        return most;
    }

    private void push(int from, int to, int depth, int parentSize) {
        if (to - from > 1) {
            if (pendingSize == pending.length) {
                pending = Arrays.copyOf(pending, 2 * pendingSize);
            }
            pending[pendingSize++] = from;
            pending[pendingSize++] = to;
            pending[pendingSize++] = depth;
            pending[pendingSize++] = parentSize;
        }
    }

    private boolean isInOrder(int from, int to, int depth) {
        for (int i = from + 1; i < to; i++) {
            prefetchAhead(i, from, to);
            int length = lengthOf(rows, order[i]);
            int shared = sharedLength(order[i], order[i - 1], depth, length);
            if (shared < length && (rows[order[i] + shared] & 0xFF) < (rows[order[i - 1] + shared] & 0xFF)) {
                return false;
            }
        }
        return true;
    }

    /** Sorts rows that share their first {@code known} bytes by some more, and leaves the ties pending. */
    private void sortRange(int from, int to, int known) {
        int length = lengthOf(rows, order[from]);
        int depth = known < length ? commonLength(from, to, known) : length;
        if (depth == length) {
            return;
        }
        long varying = cacheWords(from, to, depth);
        if (to - from <= MOST_ROWS_BY_INSERTION) {
            insertionSort(from, to);
            pushTies(words, 0, from, to, depth + Long.BYTES);
        } else {
            radixSort(from, to, depth, varying);
        }
    }

    /** How many bytes all the rows share. */
    private int commonLength(int from, int to, int known) {
        int first = order[from];
        int common = sharedLength(first, order[to - 1], known, lengthOf(rows, first));
        for (int i = from + 1; i < to && common > known; i++) {
            prefetchAhead(i, from, to);
            common = sharedLength(first, order[i], known, common);
        }
        return common;
    }

    /** Returns the bits that are not the same in all the words. */
    private long cacheWords(int from, int to, int depth) {
        long first = Bytes.word(rows, order[from] + depth);
        long varying = 0;
        for (int i = from; i < to; i++) {
            long word = Bytes.word(rows, order[i] + depth);
            words[i] = word + Long.MIN_VALUE;
            varying |= word ^ first;
        }
        return varying;
    }

    private void insertionSort(int from, int to) {
        for (int i = from + 1; i < to; i++) {
            long word = words[i];
            int row = order[i];
            int place = i;
            for (; place > from && words[place - 1] > word; place--) {
                words[place] = words[place - 1];
                order[place] = order[place - 1];
            }
            words[place] = word;
            order[place] = row;
        }
    }

    /** An entry holds the leading bits that vary in its upper half, and its row in the lower. */
    private void radixSort(int from, int to, int depth, long varying) {
        int widestDigit = Math.min(WIDEST_DIGIT, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
        int bits = Math.min(Long.bitCount(varying), Math.min(Integer.SIZE, PASSES * widestDigit));
        startEntries(from, to);
        long left = varying;
        for (int room = bits; room > 0; ) {
            int above = Long.numberOfLeadingZeros(left);
            int width = Math.min(room, Long.numberOfLeadingZeros(~(left << above)));
            int shift = Long.SIZE - above - width;
            room -= width;
            copyBits(from, to, shift, (1L << width) - 1, Integer.SIZE + room);
            left &= (1L << shift) - 1;
        }
        int passes = (bits + widestDigit - 1) / widestDigit;
        int digit = (bits + passes - 1) / passes;
        for (int pass = 0; pass < passes; pass++) {
            distribute(from, to, Integer.SIZE + pass * digit, 1 << digit);
        }
        takeOrder(from, to);
        pushTies(entries, Integer.SIZE, from, to, depth + Long.numberOfLeadingZeros(left) / Byte.SIZE);
    }

    private void startEntries(int from, int to) {
        for (int i = from; i < to; i++) {
            entries[i] = order[i];
        }
    }

    private void copyBits(int from, int to, int shift, long mask, int place) {
        for (int i = from; i < to; i++) {
            entries[i] |= ((words[i] + Long.MIN_VALUE) >>> shift & mask) << place;
        }
    }

    /** One stable pass by one digit. The words are no longer needed, so their array takes the result. */
    private void distribute(int from, int to, int shift, int digits) {
        long[] source = entries;
        long[] target = words;
        Arrays.fill(counts, 0, digits, 0);
        for (int i = from; i < to; i++) {
            counts[(int) (source[i] >>> shift) & (digits - 1)]++;
        }
        for (int digit = 0, start = from; digit < digits; digit++) {
            int count = counts[digit];
            counts[digit] = start;
            start += count;
        }
        for (int i = from; i < to; i++) {
            target[counts[(int) (source[i] >>> shift) & (digits - 1)]++] = source[i];
        }
        entries = target;
        words = source;
    }

    private void takeOrder(int from, int to) {
        for (int i = from; i < to; i++) {
            order[i] = (int) entries[i];
        }
    }

    private void pushTies(long[] sorted, int ignoredBits, int from, int to, int depth) {
        int end = to;
        for (int i = to - 1; i > from; i--) {
            if ((sorted[i] ^ sorted[i - 1]) >>> ignoredBits != 0) {
                push(i, end, depth, to - from);
                end = i;
            }
        }
        push(from, end, depth, to - from);
    }
}
