package dev.keyheat.index.internal.columns;

/**
 * Walks the kept ones of some records, up to some hundreds at a time, and gathers a column of them into an array. Each
 * step is a short loop, which Java compiles within milliseconds of a first filter's start. It is for one thread.
 */
public final class KeptBatch {
    private static final int WORDS = 8;

    /** No batch has more records. */
    public static final int MOST = WORDS * Long.SIZE;

    private final ColumnsSubset.Bits bits;
    private final int[] offsets = new int[MOST];
    private final int[] ranks = new int[MOST];
    private int word;
    private int rankBefore;
    private int first;
    private int size;

    /** It stands before the first batch. */
    public KeptBatch(ColumnsSubset.Bits bits) {
        this.bits = bits;
        rankBefore = bits.firstRank() - 1;
    }

    /** Moves to the next kept records, if there are any. */
    public boolean next() {
        size = 0;
        while (size == 0 && word < bits.kept().length) {
            first = bits.firstRecord() + word * Long.SIZE;
            for (int offset = 0; offset < MOST && word < bits.kept().length; offset += Long.SIZE, word++) {
                take(bits.kept()[word], bits.keyStarts()[word], offset);
            }
        }
        return size > 0;
    }

    private void take(long kept, long keyStarts, int offset) {
        int taken = size;
        for (long left = kept; left != 0; left &= left - 1, taken++) {
            offsets[taken] = offset + Long.numberOfTrailingZeros(left);
            ranks[taken] = rankBefore + Long.bitCount(keyStarts & (left ^ (left - 1)));
        }
        size = taken;
        rankBefore += Long.bitCount(keyStarts);
    }

    public int size() {
        return size;
    }

    /** The rank of each record's key, in the index that it is kept from. */
    public int[] ranks() {
        return ranks;
    }

    /** Puts a column's number for each record at the start of an array of {@link #MOST}, and returns that. */
    public long[] gather(NumberColumn column, long[] target) {
        column.read(first, offsets[size - 1] + 1, target);
        for (int i = 0; i < size; i++) {
            target[i] = target[offsets[i]];
        }
        return target;
    }

    /** As {@link #gather}, where each record's string is stored. */
    long[] gatherPlaces(BytesColumn column, long[] target) {
        for (int i = 0; i < size; i++) {
            target[i] = column.storedPlace(first + offsets[i]);
        }
        return target;
    }
}
