package dev.keyheat.cluster;

import dev.keyheat.access.Operation;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Batch;
import dev.keyheat.index.KeyRange;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What each tablet takes in each tick of one period. */
final class TabletLoads {
    /** The parts of {@link #changes}: scans, and for each key crossed their accesses, prompt work and spread work. */
    private static final int SCANS = 0;

    private static final int ACCESSES = 1;
    private static final int PROMPT = 2;
    private static final int SPREAD = 3;
    private static final int CHANGE_PARTS = 4;

    /** In the place of a key's slot, where keys are not placed by hash. */
    private static final int BY_RANGE = -1;

    private final int[] starts;
    private final int firstTick;
    private final int ticks;

    /** By tablet, then by tick, then by the parts of a {@link Tick}'s load. */
    private final double[] loads;

    /** By tablet, the work of large accesses that is spread over the whole period. */
    private final double[] spread;

    /**
     * By tablet, then by tick: how the scans that cross a tablet whole differ from those of the tablet before. A scan
     * thus costs the same however many tablets it crosses. Empty until there is such a scan.
     */
    private double[] changes = new double[0];

    /** The tablet of the latest key: keys come in order, so it only ever moves on. */
    private int current;

    /** With placement by hash, {@code starts} are slots and not ranks. */
    TabletLoads(Timeline timeline, int period, int[] starts) {
        this.starts = starts;
        firstTick = timeline.firstTick(period);
        ticks = timeline.ticksIn(period);
        loads = new double[Tick.PARTS * starts.length * ticks];
        spread = new double[starts.length];
    }

    /** Loads the tablets of many periods in one pass, leaving out each period that is given none. */
    static void fill(Workload workload, Splitting splitting, IntFunction<@Nullable TabletLoads> periods) {
        AccessIndex index = workload.index();
        AccessIndex.Reader reader = index.reader();
        int[] slots = new int[Batch.MOST];
        Arrays.fill(slots, BY_RANGE);
        for (WorkBatch batch = workload.records(index.whole().keys()); batch.next(); ) {
            if (splitting instanceof Splitting.Slots hashed) {
                batch.mapKeys(reader, hashed.runs()::runOf, slots);
            }
            fill(workload, batch, slots, periods);
        }
        IntStream.range(0, workload.timeline().periods())
                .mapToObj(periods)
                .filter(Objects::nonNull)
                .forEach(TabletLoads::sumChanges);
    }

    private static void fill(
            Workload workload, WorkBatch batch, int[] slots, IntFunction<@Nullable TabletLoads> periods) {
        Timeline timeline = workload.timeline();
        for (int place = 0; place < batch.size(); place++) {
            int tick = timeline.tickAt(batch.time(place));
            TabletLoads period = periods.apply(timeline.periodOf(tick));
            if (period == null) {
                continue;
            }
            int rank = batch.rank(place);
            Operation operation = batch.operation(place);
            double count = (double) batch.count(place);
            double work = batch.each(place);
            double prompt = workload.limits().inTick(work);
            if (slots[place] == BY_RANGE && operation == Operation.SCAN) {
                period.share(batch.reach(place), tick, count, prompt, work);
            } else {
                int tablet = slots[place] == BY_RANGE ? period.tabletOf(rank) : slots[place];
                period.add(tablet, tick, operation.mutates() ? Tick.WRITES : Tick.READS, count, 1, prompt, work);
            }
        }
    }

    int[] starts() {
        return starts;
    }

    /**
     * What each node takes in one tick, by the parts of a {@link Tick}'s load.
     *
     * @param tick counted from the period's first
     * @param tickShare the tick's part of the period's accesses
     */
    double[] ofNodes(int[] tabletNodes, int nodes, int tick, double tickShare) {
        double[] nodeLoads = new double[Tick.PARTS * nodes];
        for (int tablet = 0; tablet < starts.length; tablet++) {
            int node = tabletNodes[tablet];
            for (int part = 0; part < Tick.PARTS; part++) {
                nodeLoads[Tick.PARTS * node + part] += loads[Tick.PARTS * (tablet * ticks + tick) + part];
            }
            nodeLoads[Tick.PARTS * node + Tick.TRANSFER] += spread[tablet] * tickShare;
        }
        return nodeLoads;
    }

    double accesses(int tablet) {
        return total(tablet, Tick.ACCESSES);
    }

    double requests(int tablet) {
        return total(tablet, Tick.READS) + total(tablet, Tick.WRITES);
    }

    double work(int tablet) {
        return requests(tablet) + total(tablet, Tick.TRANSFER) + spread[tablet];
    }

    private double total(int tablet, int part) {
        double total = 0;
        for (int tick = 0; tick < ticks; tick++) {
            total += loads[Tick.PARTS * (tablet * ticks + tick) + part];
        }
        return total;
    }

    private int tabletOf(int rank) {
        while (current + 1 < starts.length && starts[current + 1] <= rank) {
            current++;
        }
        return current;
    }

    /** The tablet takes a whole request for each access, and the given part of everything else. */
    private void add(int tablet, int tick, int request, double count, double part, double prompt, double work) {
        int at = Tick.PARTS * (tablet * ticks + tick - firstTick);
        loads[at + request] += count;
        loads[at + Tick.ACCESSES] += count * part;
        if (work > 1) {
            loads[at + Tick.TRANSFER] += count * part * (prompt - 1);
            spread[tablet] += count * part * (work - prompt);
        }
    }

    /** Each tablet takes a part of a scan in proportion to the logged keys that it crosses there. */
    private void share(KeyRange crossed, int tick, double count, double prompt, double work) {
        int first = tabletOf(crossed.from());
        if (first + 1 == starts.length || crossed.to() <= starts[first + 1]) {
            add(first, tick, Tick.READS, count, 1, prompt, work);
            return;
        }
        int found = Arrays.binarySearch(starts, first + 1, starts.length, crossed.to() - 1);
        int last = found >= 0 ? found : -found - 2;
        double keys = crossed.size();
        add(first, tick, Tick.READS, count, (starts[first + 1] - crossed.from()) / keys, prompt, work);
        add(last, tick, Tick.READS, count, (crossed.to() - starts[last]) / keys, prompt, work);
        if (last > first + 1) {
            change(first + 1, tick, count, keys, prompt, work);
            change(last, tick, -count, keys, prompt, work);
        }
    }

    private void change(int tablet, int tick, double count, double keys, double prompt, double work) {
        if (changes.length == 0) {
            changes = new double[CHANGE_PARTS * starts.length * ticks];
        }
        int at = CHANGE_PARTS * (tablet * ticks + tick - firstTick);
        changes[at + SCANS] += count;
        changes[at + ACCESSES] += count / keys;
        changes[at + PROMPT] += count / keys * (prompt - 1);
        changes[at + SPREAD] += count / keys * (work - prompt);
    }

    private void sumChanges() {
        for (int tick = 0; tick < ticks && changes.length > 0; tick++) {
            double[] open = new double[CHANGE_PARTS];
            for (int tablet = 0; tablet + 1 < starts.length; tablet++) {
                int cell = tablet * ticks + tick;
                for (int part = 0; part < CHANGE_PARTS; part++) {
                    // The count of scans is exact, so rounding leaves no load where no scan is.
                    open[part] = part != SCANS && open[SCANS] == 0
                            ? 0
                            : Math.max(0, open[part] + changes[CHANGE_PARTS * cell + part]);
                }
                int keys = starts[tablet + 1] - starts[tablet];
                loads[Tick.PARTS * cell + Tick.READS] += open[SCANS];
                loads[Tick.PARTS * cell + Tick.ACCESSES] += open[ACCESSES] * keys;
                loads[Tick.PARTS * cell + Tick.TRANSFER] += open[PROMPT] * keys;
                spread[tablet] += open[SPREAD] * keys;
            }
        }
        changes = new double[0];
    }
}
