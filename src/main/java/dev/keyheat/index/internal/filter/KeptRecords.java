package dev.keyheat.index.internal.filter;

import dev.keyheat.index.internal.columns.Columns;
import dev.keyheat.index.internal.columns.ColumnsSubset;
import dev.keyheat.index.internal.columns.KeptBatch;
import dev.keyheat.index.internal.rows.Totals;
import dev.keyheat.index.internal.sort.PhaseProgress;

/** Those records of some neighbouring keys that a test keeps, with their totals. One thread finds them. */
public final class KeptRecords {
    private final Columns from;
    private final ColumnsSubset.Bits bits;
    private final Totals totals;
    private int keys;

    /** Tests the records of the ranks from {@code firstRank} up to {@code endRank}. */
    public KeptRecords(Columns from, Totals like, int firstRank, int endRank, RecordTest test, PhaseProgress phase) {
        this.from = from;
        int firstRecord = from.firstRecord(firstRank);
        int records = from.firstRecord(endRank) - firstRecord;
        int words = (records + Long.SIZE - 1) / Long.SIZE;
        bits = new ColumnsSubset.Bits(firstRank, firstRecord, new long[words], new long[words]);
        totals = Totals.ofPartOf(like);
        for (int word = 0, rank = firstRank - 1; word < words; word++) {
            phase.step(word * Long.SIZE + Long.SIZE - 1);
            test(word, Math.min(Long.SIZE, records - word * Long.SIZE), rank, test);
            rank += Long.bitCount(bits.keyStarts()[word]);
        }
        count();
    }

    /** Which records pass cannot be predicted, so the answers become bits and no branch is taken on them. */
    private void test(int word, int size, int rankBefore, RecordTest test) {
        long passed = 0;
        long starts = 0;
        for (int bit = 0, rank = rankBefore, record = bits.firstRecord() + word * Long.SIZE;
                bit < size;
                bit++, record++) {
            int startsKey = Columns.startsKey(from.marks().get(record)) ? 1 : 0;
            rank += startsKey;
            starts |= (long) startsKey << bit;
            passed |= (test.keeps(rank, record) ? 1L : 0L) << bit;
        }
        bits.kept()[word] = passed;
        bits.keyStarts()[word] = starts;
    }

    private void count() {
        long[] times = new long[KeptBatch.MOST];
        long[] marks = new long[KeptBatch.MOST];
        long[] counts = new long[KeptBatch.MOST];
        long[] sizes = new long[KeptBatch.MOST];
        long[] latencies = new long[KeptBatch.MOST];
        int lastRank = -1;
        for (KeptBatch batch = new KeptBatch(bits); batch.next(); lastRank = batch.ranks()[batch.size() - 1]) {
            countKeys(batch.ranks(), batch.size(), lastRank);
            addToTotals(
                    batch.size(),
                    batch.gather(from.time(), times),
                    batch.gather(from.marks(), marks),
                    batch.gather(from.count(), counts),
                    batch.gather(from.bytes(), sizes),
                    batch.gather(from.latency(), latencies));
        }
    }

    private void countKeys(int[] ranks, int size, int rankBefore) {
        for (int i = 0, last = rankBefore; i < size; last = ranks[i++]) {
            keys += Integer.signum(ranks[i] - last);
        }
    }

    private void addToTotals(int size, long[] times, long[] marks, long[] counts, long[] sizes, long[] latencies) {
        for (int i = 0; i < size; i++) {
            totals.add(
                    times[i],
                    Columns.operationCode(marks[i]),
                    counts[i],
                    sizes[i],
                    latencies[i],
                    Columns.failures(marks[i]) != 0);
        }
    }

    public Totals totals() {
        return totals;
    }

    /** The part for a {@link ColumnsSubset}. */
    public ColumnsSubset.Part part() {
        return new ColumnsSubset.Part(bits, keys, (int) totals.records());
    }
}
