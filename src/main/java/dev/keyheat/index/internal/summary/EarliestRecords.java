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

    void add(RecordsInTime records) {
        for (int i = 0; most > 0 && (i = nextBefore(limit, records, i)) < records.size(); i++) {
            offer(new Found(records.time(i), records.record(i)));
        }
    }

    /** In time order, and then in key order. */
    synchronized List<Integer> records() {
        return kept.stream().sorted().map(Found::record).toList();
    }

    private static int nextBefore(Found limit, RecordsInTime records, int from) {
        for (int i = from; i < records.size(); i++) {
            if (records.time(i) <= limit.time && (records.time(i) < limit.time || records.record(i) < limit.record)) {
                return i;
            }
        }
        return records.size();
    }

    private synchronized void offer(Found found) {
        kept.add(found);
        if (kept.size() > most) {
            kept.remove();
            limit = kept.element();
        }
    }
}
