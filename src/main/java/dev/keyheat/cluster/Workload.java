package dev.keyheat.cluster;

import dev.keyheat.access.Progress;
import dev.keyheat.cluster.internal.IgnoredSizes;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.cluster.internal.WorkLimits;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeySlices;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A log on its timeline, with the work that the replay counts for each record and each period. */
final class Workload {
    /** Where nothing evens load out, a node's share must hold this many of the largest accesses for chance to do it. */
    private static final int LARGEST_A_NODE_BY_CHANCE = 25;

    /** A balancer that sees a period's load evens it out with so few. */
    private static final int LARGEST_A_NODE_BALANCED = 4;

    /** A row that is large less often than this, from its first such access to its last, comes by chance. */
    private static final int LARGE_ACCESSES_A_PERIOD = 2;

    /** So many records take under a millisecond, so a cancel is prompt. */
    private static final int RECORDS_A_CHECK = 1 << 16;

    /** What one slice of the keys adds to the fields of the same names, and its work beyond one request each. */
    private final class Sizes {
        final double[] periodWork = new double[periods()];
        final long[] records = new long[Long.SIZE];
        final double[] sums = new double[Long.SIZE];
        double beyondRequests;

        void add(WorkBatch batch) {
            for (int place = 0; place < batch.size(); place++) {
                double each = batch.each(place);
                int power = Math.min(Math.getExponent(each), Long.SIZE - 1);
                records[power]++;
                sums[power] += each;
                beyondRequests += (each - 1) * (double) batch.count(place);
            }
        }
    }

    private final AccessIndex index;
    private final Timeline timeline;
    private final Progress progress;
    private final Supplier<Work> works;
    private final WorkLimits limits;

    /** By the power of two that an access's work reaches: the records, and their work for one access each. */
    private final long[] records = new long[Long.SIZE];

    private final double[] sums = new double[Long.SIZE];
    private final double[] periodWork;

    private double fullWork;

    /** It is good for as long as the works are. */
    Workload(
            AccessIndex index,
            Timeline timeline,
            int nodes,
            boolean balanced,
            Supplier<Work> works,
            Progress progress) {
        this.index = index;
        this.timeline = timeline;
        this.progress = progress;
        fullWork = (double) index.accesses();
        this.works = works;
        // A log with no periods is still searched for hot rows, as one period.
        periodWork = new double[Math.max(1, timeline.periods())];

        if (works.get().isUniform() || !countSizes()) {
            limits = WorkLimits.NONE;
            Arrays.setAll(periodWork, p -> (double) (timeline.periods() == 0 ? index.accesses() : timeline.load(p)));
        } else {
            double inTick = limit(Math.max(1, timeline.ticks()), LARGEST_A_NODE_BY_CHANCE * nodes);
            double inPeriod = limit(periods(), (balanced ? LARGEST_A_NODE_BALANCED : LARGEST_A_NODE_BY_CHANCE) * nodes);
            limits = new WorkLimits(inTick, inPeriod, largeRows(inPeriod));
            if (anyReaches(inPeriod)) {
                sumPeriods();
            }
        }
    }

    AccessIndex index() {
        return index;
    }

    Timeline timeline() {
        return timeline;
    }

    WorkLimits limits() {
        return limits;
    }

    IgnoredSizes ignoredSizes() {
        return works.get().ignoredSizes();
    }

    /** At least 1. */
    int periods() {
        return periodWork.length;
    }

    int periodOf(int record) {
        return periodAt(index.time(record));
    }

    int periodAt(long time) {
        return periodWork.length == 1 ? 0 : timeline.periodOf(timeline.tickAt(time));
    }

    /** A walk over some keys' records, with the work that counts for each. */
    WorkBatch records(KeyRange keys) {
        return new WorkBatch(index, keys, works.get(), limits, progress);
    }

    /** The work that counts in a period, before any scan is parted among tablets. */
    double work(int period) {
        return periodWork[period];
    }

    /** The work of the whole log, with no limit on any access. */
    double fullWork() {
        return fullWork;
    }

    /** Lets a pass over the records be cancelled. */
    void check(int record) {
        if (record % RECORDS_A_CHECK == 0) {
            progress.check();
        }
    }

    /** Says whether any access is more than one request. It sums the periods too, as if no access were limited. */
    private boolean countSizes() {
        double beyondRequests = 0;
        for (Sizes slice : KeySlices.map(index, index.whole().keys(), this::sizesOf)) {
            Arrays.setAll(records, power -> records[power] + slice.records[power]);
            Arrays.setAll(sums, power -> sums[power] + slice.sums[power]);
            Arrays.setAll(periodWork, period -> periodWork[period] + slice.periodWork[period]);
            beyondRequests += slice.beyondRequests;
        }
        fullWork += beyondRequests;
        return beyondRequests > 0;
    }

    private Sizes sizesOf(KeyRange keys) {
        Sizes sizes = new Sizes();
        for (WorkBatch batch = new WorkBatch(index, keys, works.get(), WorkLimits.UNLIMITED, progress);
                batch.next(); ) {
            sizes.add(batch);
            addToPeriods(batch, sizes.periodWork);
        }
        return sizes;
    }

    /** The greatest power of two that fits so many times into the mean span's work, with every access held to it. */
    private double limit(int spans, int times) {
        double limit = 1;
        double below = 0;
        long above = index.records();
        for (int power = 0; power < Long.SIZE; power++) {
            below += sums[power];
            above -= records[power];
            if (2 * limit * times * spans > below + 2 * limit * (double) above) {
                break;
            }
            limit *= 2;
        }
        return limit;
    }

    /** Whether any access has as much work as a power of two. */
    private boolean anyReaches(double limit) {
        return Arrays.stream(records, Math.min(Math.getExponent(limit), Long.SIZE - 1), Long.SIZE)
                .anyMatch(count -> count > 0);
    }

    private int[] largeRows(double limit) {
        Work work = works.get();
        return IntStream.range(0, anyReaches(limit) ? index.keys() : 0)
                .filter(rank -> isOftenOver(limit, rank, work))
                .toArray();
    }

    private boolean isOftenOver(double limit, int rank, Work work) {
        int start = index.firstRecord(rank);
        int end = index.firstRecord(rank + 1);
        if (end - start < HotRow.LEAST_ACCESSES && !index.hasCounts()) {
            return false;
        }
        long accesses = 0;
        int first = start;
        int last = start;
        for (int record = start; record < end; record++) {
            check(record);
            if (work.each(rank, record) > limit) {
                first = accesses == 0 ? record : first;
                last = record;
                accesses += index.count(record);
            }
        }
        // One access that a sample happened to keep is still one.
        long logged = accesses / index.info().sampleEvery();
        return logged >= HotRow.LEAST_ACCESSES
                && logged >= LARGE_ACCESSES_A_PERIOD * (periodOf(last) - periodOf(first) + 1L);
    }

    private void sumPeriods() {
        Arrays.fill(periodWork, 0);
        for (double[] slice : KeySlices.map(index, index.whole().keys(), this::periodWorkOf)) {
            Arrays.setAll(periodWork, period -> periodWork[period] + slice[period]);
        }
    }

    private double[] periodWorkOf(KeyRange keys) {
        double[] own = new double[periodWork.length];
        for (WorkBatch batch = records(keys); batch.next(); ) {
            addToPeriods(batch, own);
        }
        return own;
    }

    private void addToPeriods(WorkBatch batch, double[] byPeriod) {
        for (int place = 0; place < batch.size(); place++) {
            byPeriod[periodAt(batch.time(place))] += batch.work(place);
        }
    }
}
