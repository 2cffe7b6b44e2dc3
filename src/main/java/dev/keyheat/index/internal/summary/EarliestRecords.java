package dev.keyheat.index.internal.summary;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps the earliest records. Threads share it, so that each passes over what another has shown to be too late. */
final class EarliestRecords {

    private record Found(long time, int record) implements Comparable<Found> {

        @Override
        public int compareTo(Found other) {
            return time != other.time ? Long.compare(time, other.time) : Integer.compare(record, other.record);
        }
    }

    private final int most;
    private final PriorityQueue<Found> kept = new PriorityQueue<>(Comparator.reverseOrder());

    /** A further record is kept only if it comes before this one. */
    private volatile Found limit = new Found(Long.MAX_VALUE, 0);

    EarliestRecords(int most) {
        this.most = most;
    }

    void add(RecordsInTime batch) {
        if (most == 0) {
            return;
        }
        long[] times = batch.times();
        int[] records = batch.records();
        for (int i = 0; (i = nextBefore(limit, times, records, i, batch.size())) < batch.size(); i++) {
            offer(new Found(times[i], records[i]));
        }
    }

    /** In time order, and then in key order. */
    synchronized List<Integer> records() {
        return kept.stream().sorted().map(Found::record).toList();
    }

    private static int nextBefore(Found limit, long[] times, int[] records, int from, int size) {
        for (int i = from; i < size; i++) {
            if (times[i] <= limit.time && (times[i] < limit.time || records[i] < limit.record)) {
                return i;
            }
        }
        return size;
    }

    private synchronized void offer(Found found) {
        kept.add(found);
        if (kept.size() > most) {
            kept.remove();
            limit = kept.element();
        }
    }
}
