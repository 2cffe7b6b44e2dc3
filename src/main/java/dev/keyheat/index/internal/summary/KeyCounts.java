package dev.keyheat.index.internal.summary;

import dev.keyheat.index.Batch;
import dev.keyheat.index.Summary.KeyLoad;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Counts the keys that were accessed, and keeps the busiest, from records that come in key order. */
final class KeyCounts {

    private static final Comparator<KeyLoad> BUSIEST_FIRST =
            Comparator.comparingLong(KeyLoad::accesses).reversed().thenComparingInt(KeyLoad::rank);

    private final int mostKept;
    private final PriorityQueue<KeyLoad> busiest = new PriorityQueue<>(BUSIEST_FIRST.reversed());

    /** For each record of a batch, the accesses of its key so far. */
    private final long[] running = new long[Batch.MOST];

    private int distinct;
    private int rank = -1;
    private long accessesOfRank;
    private long accessesToBeat;

    KeyCounts(int mostKept) {
        this.mostKept = mostKept;
    }

    /** Adds the next records. A key is weighed when the next one starts, or by {@link #finish}. */
    void add(int[] ranks, long[] weights, int size) {
        if (size > 0 && ranks[0] != rank) {
            finish();
        }
        if (addUp(ranks, weights, size)) {
            for (int i = 1; i < size; i++) {
                if (running[i - 1] > accessesToBeat && ranks[i] != ranks[i - 1]) {
                    offer(new KeyLoad(ranks[i - 1], running[i - 1]));
                }
            }
        }
    }

    /** Says whether any key may be among the busiest. It uses arithmetic, since a branch would be mispredicted. */
    private boolean addUp(int[] ranks, long[] weights, int size) {
        int before = rank;
        long accesses = accessesOfRank;
        int started = 0;
        long shortOfBusiest = 0;
        for (int i = 0; i < size; i++) {
            int starts = (before - ranks[i]) >> 31;
            started -= starts;
            accesses = (accesses & ~starts) + weights[i];
            running[i] = accesses;
            shortOfBusiest |= accessesToBeat - accesses;
            before = ranks[i];
        }
        rank = before;
        accessesOfRank = accesses;
        distinct += started;
        return started > 0 && shortOfBusiest < 0;
    }

    /** Weighs the last key. */
    void finish() {
        if (accessesOfRank > accessesToBeat) {
            offer(new KeyLoad(rank, accessesOfRank));
        }
    }

    /** Adds the finished counts of other keys. */
    void merge(KeyCounts other) {
        distinct += other.distinct;
        other.busiest.forEach(this::offer);
    }

    int distinct() {
        return distinct;
    }

    /** Busiest first, and in key order among equals. */
    List<KeyLoad> busiest() {
        return busiest.stream().sorted(BUSIEST_FIRST).toList();
    }

    private void offer(KeyLoad key) {
        busiest.add(key);
        if (busiest.size() > mostKept) {
            busiest.remove();
        }
        if (busiest.size() == mostKept) {
            accessesToBeat =
                    busiest.isEmpty() ? Long.MAX_VALUE : busiest.element().accesses();
        }
    }
}
