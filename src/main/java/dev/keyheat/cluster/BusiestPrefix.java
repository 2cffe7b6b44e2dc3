package dev.keyheat.cluster;

import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;

/**
 * The moment at which one S3 prefix, a key up to its last slash, came closest to the limit of a partition. A log does
 * not show how S3 has partitioned a bucket, and it may not have split such a prefix at all.
 * @param tick counted from the first after the warm-up
 * @param reads its reads in that tick, and likewise its writes
 * @param failedShare of all the log's accesses. S3 refuses what is over its limit, so failures tell of that limit too
 */
record BusiestPrefix(RowKey key, int tick, double reads, double writes, double failedShare) {
    /** Over the ticks after the warm-up, of which there must be some. */
    static BusiestPrefix of(Workload workload) {
        AccessIndex index = workload.index();
        Timeline timeline = workload.timeline();
        AccessIndex.Reader reader = index.reader();
        // Each tick holds the sums of the latest prefix that had an access in it.
        int[] holder = new int[timeline.ticks()];
        double[] reads = new double[timeline.ticks()];
        double[] writes = new double[timeline.ticks()];
        BusiestPrefix busiest = new BusiestPrefix(RowKey.EMPTY, 0, 0, 0, 0);
        double failed = 0;
        double most = 0;
        RowKey prefix = RowKey.EMPTY;
        int prefixes = 0;
        for (int rank = 0, record = 0, keys = index.keys(); rank < keys; rank++) {
            RowKey own = prefixOf(reader.key(rank));
            prefixes += own.equals(prefix) ? 0 : 1;
            prefix = own;
            for (int end = index.firstRecord(rank + 1); record < end; record++) {
                workload.check(record);
                int tick = timeline.tickAt(index.time(record));
                if (holder[tick] != prefixes) {
                    holder[tick] = prefixes;
                    reads[tick] = 0;
                    writes[tick] = 0;
                }
                (index.operation(record).mutates() ? writes : reads)[tick] += (double) index.count(record);
                failed += index.failed(record) ? (double) index.count(record) : 0;
                double full = Capacity.S3_PREFIX.secondsFor(reads[tick], writes[tick], 0) / timeline.seconds(tick);
                if (full > most && timeline.periodOf(tick) > 0) {
                    most = full;
                    busiest = new BusiestPrefix(prefix, tick - timeline.firstTick(1), reads[tick], writes[tick], 0);
                }
            }
        }
        return new BusiestPrefix(
                busiest.key, busiest.tick, busiest.reads, busiest.writes, failed / (double) index.accesses());
    }

    private static RowKey prefixOf(RowKey key) {
        byte[] bytes = key.toBytes();
        int end = bytes.length;
        while (end > 0 && bytes[end - 1] != '/') {
            end--;
        }
        return key.slice(0, end);
    }
}
