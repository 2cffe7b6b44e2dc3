package dev.keyheat.index.internal.summary;

import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Summary.KeyLoad;
import dev.keyheat.index.internal.columns.Columns;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Counts the keys that were accessed, and keeps the busiest, from records that come in key order. */
final class KeyCounts {
    /** A key goes by one of its records, since finding its rank takes a search. */
    private record Load(int record, long accesses) {}

    private static final Comparator<Load> BUSIEST_FIRST =
            Comparator.comparingLong(Load::accesses).reversed().thenComparingInt(Load::record);

    private final int mostKept;
    private final PriorityQueue<Load> busiest = new PriorityQueue<>(BUSIEST_FIRST.reversed());
    private int distinct;

    /** It starts where no record can follow it, so that the first starts a key. */
    private int lastRecord = -2;

    private long accessesOfLastKey;
    private long accessesToBeat;

    KeyCounts(int mostKept) {
        this.mostKept = mostKept;
    }

    /** Adds the next records. A key is weighed when the next one starts, or by {@link #finish}. */
    void add(RecordsInTime batch) {
        int before = lastRecord;
        long accesses = accessesOfLastKey;
        if (addUp(batch.records(), batch.marks(), batch.weights(), batch.size())) {
            weighKeys(batch, before, accesses);
        }
    }

    /** Says whether any key may be among the busiest. It uses arithmetic, since a branch would be mispredicted. */
    private boolean addUp(int[] records, long[] marks, long[] weights, int size) {
        int before = lastRecord;
        long accesses = accessesOfLastKey;
        int started = 0;
        long shortOfBusiest = accessesToBeat - accesses;
        for (int i = 0; i < size; i++) {
            int starts = startsKey(before, records[i], marks[i]);
            started -= starts;
            accesses = (accesses & ~starts) + weights[i];
            shortOfBusiest |= accessesToBeat - accesses;
            before = records[i];
        }
        lastRecord = before;
        accessesOfLastKey = accesses;
        distinct += started;
        return started > 0 && shortOfBusiest < 0;
    }

    /** All ones if a record is of another key than the one that was kept before it, and otherwise 0. */
    private static int startsKey(int before, int record, long mark) {
        return (before + 1 - record) >> 31 | -Columns.keysStarted(mark);
    }

    private void weighKeys(RecordsInTime batch, int recordBefore, long accessesBefore) {
        int before = recordBefore;
        long accesses = accessesBefore;
        for (int i = 0; i < batch.size(); i++) {
            int starts = startsKey(before, batch.records()[i], batch.marks()[i]);
            if ((accesses & starts) > accessesToBeat) {
                offer(new Load(before, accesses));
            }
            accesses = (accesses & ~starts) + batch.weights()[i];
            before = batch.records()[i];
        }
    }

    /** Weighs the last key. */
    void finish() {
        if (accessesOfLastKey > accessesToBeat) {
            offer(new Load(lastRecord, accessesOfLastKey));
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
    List<KeyLoad> busiest(AccessIndex index) {
        return busiest.stream()
                .sorted(BUSIEST_FIRST)
                .map(key -> new KeyLoad(index.rankAt(key.record), key.accesses))
                .toList();
    }

    private void offer(Load key) {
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
