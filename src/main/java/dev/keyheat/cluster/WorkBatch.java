package dev.keyheat.cluster;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.cluster.internal.WorkLimits;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Batch;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.columns.Columns;
import dev.keyheat.index.internal.rows.RowCodec;
import java.util.function.ToIntFunction;

/** Walks some keys' records a {@link Batch} at a time, with the rank and the work of each. For one thread. */
final class WorkBatch {
    private final Batch batch;
    private final Work work;
    private final WorkLimits limits;
    private final Progress progress;
    private final int[] ranks = new int[Batch.MOST];
    private final double[] each = new double[Batch.MOST];
    private long[] marks = new long[0];
    private int lastRank;

    /** It stands before the first batch. */
    WorkBatch(AccessIndex index, KeyRange keys, Work work, WorkLimits limits, Progress progress) {
        batch = new Batch(index, new Region(keys, index.time()));
        this.work = work;
        this.limits = limits;
        this.progress = progress;
        lastRank = keys.from() - 1;
    }

    /** Moves to the next records, if there are any. */
    boolean next() {
        progress.check();
        if (!batch.next()) {
            return false;
        }
        marks = batch.marks();
        findRanks();
        work.each(batch, ranks, each);
        limitWork();
        return true;
    }

    private void findRanks() {
        int rank = lastRank;
        for (int place = 0; place < batch.size(); place++) {
            rank += Columns.keysStarted(marks[place]);
            ranks[place] = rank;
        }
        lastRank = rank;
    }

    private void limitWork() {
        for (int place = 0; place < batch.size(); place++) {
            each[place] = limits.inPeriod(ranks[place], each[place]);
        }
    }

    int size() {
        return batch.size();
    }

    int record(int place) {
        return batch.firstRecord() + place;
    }

    int rank(int place) {
        return ranks[place];
    }

    /** See {@link Work#reach}. */
    KeyRange reach(int place) {
        return work.reach(ranks[place], record(place));
    }

    /** Gives each record a number that follows from its key. */
    void mapKeys(AccessIndex.Reader reader, ToIntFunction<RowKey> numberOf, int[] target) {
        for (int place = 0; place < batch.size(); place++) {
            boolean sameKey = place > 0 && ranks[place] == ranks[place - 1];
            target[place] = sameKey ? target[place - 1] : numberOf.applyAsInt(reader.key(ranks[place]));
        }
    }

    long time(int place) {
        return batch.times()[place];
    }

    Operation operation(int place) {
        return RowCodec.operationOf(Batch.operationCode(marks[place]));
    }

    long count(int place) {
        return batch.weights()[place];
    }

    /** The work that counts of one of a record's accesses. */
    double each(int place) {
        return each[place];
    }

    /** The same of all of them. */
    double work(int place) {
        return each[place] * (double) count(place);
    }
}
