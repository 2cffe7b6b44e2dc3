package dev.keyheat.index.internal.summary;

import dev.keyheat.index.internal.columns.Columns;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Counts the keys that were accessed, and keeps the busiest, from records that come in key order. */
public final class KeyCounts {
    /** A key, by rank, and its accesses. */
    public record Count(int rank, long accesses) {}

    private static final Comparator<Count> BUSIEST_FIRST =
            Comparator.comparingLong(Count::accesses).reversed().thenComparingInt(Count::rank);

    private final int mostKept;
    private final PriorityQueue<Count> busiest = new PriorityQueue<>(BUSIEST_FIRST.reversed());
    private int distinct;
    private int rank;
    private long accessesOfRank;
    private long accessesToBeat;

    /** The first record that is added must be the first of the given rank. */
    public KeyCounts(int firstRank, int mostKept) {
        this.mostKept = mostKept;
        rank = firstRank - 1;
    }

    /** Adds the next records. A key is counted when the next one starts, or by {@link #finish}. */
    public void add(long[] marks, long[] weights, int size) {
        long accesses = accessesOfRank;
        for (int i = 0; i < size; i++) {
            if (Columns.startsKey(marks[i])) {
                endKey(accesses);
                accesses = 0;
            }
            accesses += weights[i];
        }
        accessesOfRank = accesses;
    }

    /** Counts the last key. */
    public void finish() {
        endKey(accessesOfRank);
    }

    /** Adds the finished counts of other keys. */
    public void merge(KeyCounts other) {
        distinct += other.distinct;
        other.busiest.forEach(this::offer);
    }

    public int distinct() {
        return distinct;
    }

    /** Busiest first, and in key order among equals. */
    public List<Count> busiest() {
        return busiest.stream().sorted(BUSIEST_FIRST).toList();
    }

    private void endKey(long accesses) {
        if (accesses > accessesToBeat) {
            offer(new Count(rank, accesses));
        }
        distinct += Long.signum(accesses);
        rank++;
    }

    private void offer(Count key) {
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
