package dev.keyheat.cluster;

import dev.keyheat.cluster.internal.RedisSlots;
import dev.keyheat.cluster.internal.SlotRuns;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Batch;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** How a store parts its keys into the units that nodes serve. */
sealed interface Splitting permits Splitting.Ranges, Splitting.Slots {
    /** AWS says only that S3 splits a busy prefix gradually. Half an hour is an assumption. */
    long S3_SPLIT_MILLIS = 30 * 60_000;

    /**
     * Key ranges, given for each period by their first ranks.
     *
     * @param secondTry the ranges on which a slow period is played again; null if it is not
     */
    record Ranges(IntFunction<int[]> starts, @Nullable IntFunction<int[]> secondTry) implements Splitting {}

    /** Groups of a hash's values, the same in every period. */
    record Slots(SlotRuns runs) implements Splitting {}

    static Splitting of(Workload workload, Survey survey, int nodes) {
        int units = Replay.TABLETS_A_NODE * nodes;
        return switch (workload.index().info().placedAs()) {
            case BIGTABLE -> new Ranges(period -> survey.cutFrom(period - 1), survey::cutFromOtherHalf);
            case HBASE -> {
                RegionsBySize regions = new RegionsBySize(workload, units);
                yield new Ranges(regions::at, regions::ofOtherHalf);
            }
            case S3 -> new Ranges(period -> survey.cutFrom(longBefore(workload.timeline(), period)), null);
            case REDIS -> redisSlots(workload, units);
            case HASHED -> hashSlots(units);
        };
    }

    /** The latest period that S3 has had the time to split for, or else the first. */
    private static int longBefore(Timeline timeline, int period) {
        long time = timeline.timeOf(period).start() - S3_SPLIT_MILLIS;
        return Math.max(0, timeline.periodOf(timeline.tickAt(time)) - 1);
    }

    /** Slots move between nodes one by one, so they are grouped into runs of equal work: two busy ones never share. */
    private static Slots redisSlots(Workload workload, int runs) {
        AccessIndex index = workload.index();
        AccessIndex.Reader reader = index.reader();

        double[] work = new double[RedisSlots.COUNT];
        int[] slots = new int[Batch.MOST];
        for (WorkBatch batch = workload.records(index.whole().keys()); batch.next(); ) {
            batch.mapKeys(reader, key -> RedisSlots.of(key.toBytes()), slots);
            for (int place = 0; place < batch.size(); place++) {
                work[slots[place]] += batch.work(place);
            }
        }
        TabletCutter cutter = new TabletCutter(Arrays.stream(work).sum(), runs);
        for (int slot = 0; slot < work.length; slot++) {
            cutter.add(slot, work[slot]);
        }
        return new Slots(new SlotRuns(RedisSlots.COUNT, cutter.finish(work.length), RedisSlots::of));
    }

    private static Slots hashSlots(int slots) {
        return new Slots(new SlotRuns(slots, IntStream.range(0, slots).toArray(), key -> {
            CRC32 crc = new CRC32();
            crc.update(key);
            return (int) (crc.getValue() % slots);
        }));
    }
}
