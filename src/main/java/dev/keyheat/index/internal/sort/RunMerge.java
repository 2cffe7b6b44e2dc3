package dev.keyheat.index.internal.sort;

import dev.keyheat.index.internal.storage.Bytes;
import dev.keyheat.index.internal.storage.FrontCoding;
import java.util.List;

/**
 * Merges sorted slices through a tree of losers with offset-value coding. A row is cut into columns of five bytes, and
 * stands in the tree as one number: the first column in which it differs from the row that beat it, and its bytes
 * there. Two such numbers order their rows unless they are equal, so most matches touch no row, and a shared prefix is
 * never compared twice.
 */
public final class RunMerge {

    /** The lowest bits of a code say which slice its row came from. */
    private static final int CURSOR_BITS = 11;

    static final int MOST_SLICES = 1 << CURSOR_BITS;

    /** As many as fit in a code beside the slice and the number of the column. */
    private static final int COLUMN_BYTES = 5;

    private static final int COLUMN_SHIFT = CURSOR_BITS + COLUMN_BYTES * Byte.SIZE;

    /** Rows that agree as far as this column, or altogether, get the code 0 and are compared byte by byte. */
    private static final int LAST_COLUMN = (1 << (Long.SIZE - 1 - COLUMN_SHIFT)) - 2;

    /** The least code of a slice that has no rows left. It loses to every row. */
    private static final long EXHAUSTED = (LAST_COLUMN + 1L) << COLUMN_SHIFT;

    private static final long CURSOR_MASK = MOST_SLICES - 1;

    private final SortedRun.Cursor[] cursors;
    private final long[] losers;
    private long winner;
    private SortedRun.Cursor current;

    /** Stands at the first row of one to {@link #MOST_SLICES} slices. */
    public RunMerge(List<SortedRun.Slice> slices) {
        cursors = slices.stream().map(SortedRun.Slice::cursor).toArray(SortedRun.Cursor[]::new);
        losers = new long[cursors.length];
        winner = playFirstRound(1);
        current = cursors[(int) (winner & CURSOR_MASK)];
    }

    /** False once it has passed the last row. */
    public boolean hasRow() {
        return winner < EXHAUSTED;
    }

    public void next() {
        int number = (int) (winner & CURSOR_MASK);
        current.next();
        long candidate = entryOf(current, number, current.shared());
        for (int node = (cursors.length + number) >>> 1; node > 0; node >>>= 1) {
            candidate = play(node, candidate, losers[node]);
        }
        winner = candidate;
        current = cursors[(int) (candidate & CURSOR_MASK)];
    }

    /** See {@link FrontCoding#value}. */
    public byte[] row() {
        return current.row();
    }

    public int length() {
        return current.length();
    }

    /** How many bytes this row is known to share with the one before it; it may share more. */
    public int sharedAtLeast() {
        return Math.min(current.length(), columnOf(winner) * COLUMN_BYTES);
    }

    private long playFirstRound(int node) {
        if (node < cursors.length) {
            return play(node, playFirstRound(2 * node), playFirstRound(2 * node + 1));
        }
        int number = node - cursors.length;
        cursors[number].next();
        return entryOf(cursors[number], number, 0);
    }

    /**
     * What stands for a slice in the tree. No two ended slices tie. An end is told by arithmetic, since a branch that is
     * first taken late makes Java compile the whole merge again.
     */
    private static long entryOf(SortedRun.Cursor cursor, int number, int shared) {
        long ended = cursor.endedMask();
        return (code(cursor, shared) & ~ended) | ((EXHAUSTED | (long) number << CURSOR_BITS) & ended) | number;
    }

    /** Leaves the loser at a node and returns the winner. It uses arithmetic, since a branch would be mispredicted. */
    private long play(int node, long first, long second) {
        if ((first ^ second) <= CURSOR_MASK) {
            return breakTie(node, first, second);
        }
        long lead = (second - first) & ((second - first) >> 63);
        losers[node] = second - lead;
        return first + lead;
    }

    private long breakTie(int node, long first, long second) {
        SortedRun.Cursor one = cursors[(int) (first & CURSOR_MASK)];
        SortedRun.Cursor other = cursors[(int) (second & CURSOR_MASK)];
        int length = Math.min(one.length(), other.length());
        for (int at = first > CURSOR_MASK ? columnOf(first) * COLUMN_BYTES : 0; at < length; at += Long.BYTES) {
            long oneWord = Bytes.word(one.row(), at);
            long otherWord = Bytes.word(other.row(), at);
            if (oneWord != otherWord) {
                int shared = at + Long.numberOfLeadingZeros(oneWord ^ otherWord) / Byte.SIZE;
                boolean firstWins = oneWord + Long.MIN_VALUE < otherWord + Long.MIN_VALUE;
                long loser = (firstWins ? second : first) & CURSOR_MASK;
                losers[node] = code(cursors[(int) loser], shared) | loser;
                return firstWins ? first : second;
            }
        }
        losers[node] = second & CURSOR_MASK;
        return first;
    }

    /** The longer a row agrees with the one before it, the sooner it comes, and so the lower its code. */
    private static long code(SortedRun.Cursor cursor, int shared) {
        int column = shared / COLUMN_BYTES;
        if (shared == cursor.length() || column >= LAST_COLUMN) {
            return 0;
        }
        long bytes = Bytes.word(cursor.row(), column * COLUMN_BYTES) >>> (Long.SIZE - COLUMN_BYTES * Byte.SIZE);
        return ((long) (LAST_COLUMN - column) << COLUMN_SHIFT) | (bytes << CURSOR_BITS);
    }

    private static int columnOf(long code) {
        return LAST_COLUMN - (int) (code >>> COLUMN_SHIFT);
    }
}
