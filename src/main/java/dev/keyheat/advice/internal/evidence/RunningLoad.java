package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Batch;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.Arrays;

/** How many accesses some keys have had by any time. It is exact to one part in 131,072 of the log's length. */
final class RunningLoad {
    private static final int MOST_SLOTS = 1 << 17;

    private final TimeRange time;
    private final long slot;

    /** Entry N is the load of the first N slots. */
    private final double[] before;

    RunningLoad(AccessIndex index, KeyRange keys, Progress progress) {
        time = index.bulk().time();
        long step = Math.max(1, index.clockStep());
        slot = step * (1 + time.length() / step / MOST_SLOTS);
        before = new double[(int) (time.length() / slot) + 2];
        for (Batch batch = new Batch(index, new Region(keys, index.time())); batch.next(); progress.check()) {
            add(batch.times(), batch.weights(), batch.size());
        }
        Arrays.parallelPrefix(before, Double::sum);
    }

    private void add(long[] times, long[] weights, int records) {
        for (int place = 0; place < records; place++) {
            if (time.contains(times[place])) {
                before[(int) ((times[place] - time.start()) / slot) + 1] += (double) weights[place];
            }
        }
    }

    long length() {
        return time.length();
    }

    double during(TimeRange range) {
        return upTo(range.end()) - upTo(range.start());
    }

    private double upTo(long moment) {
        long into = Math.max(time.start(), Math.min(time.end(), moment)) - time.start();
        return before[(int) ((into + slot - 1) / slot)];
    }
}
