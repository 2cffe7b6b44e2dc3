package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.function.LongToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Follows a diagonal through the keys themselves, where bands are too coarse to show it. */
final class FineDiagonals {
    private static final int STEPS = 16;
    private static final int FEWEST_KEYS_A_STEP = 4;

    /** A step runs between these parts of its records' times, which leaves out strays. */
    private static final double STRAYS = 0.02;

    private static final int RECORDS_A_STEP = 200;

    /** Each step of a diagonal lasts for no more than this part of the whole. */
    private static final double LONGEST_STEP = 0.4;

    /** The windows of a longer sweep give its start and its end closely enough, and its pace may change on the way. */
    private static final int MOST_WINDOWS_OF_A_BRIEF_SWEEP = 8;

    private static final int SLICES = 48;

    /** With under this part of the pace at which most of its records come, a sweep is not running. */
    private static final double IDLE = 0.25;

    private FineDiagonals() {}

    /** A brief sweep fills only a part of its first and last window. This is its time by its records. */
    static Diagonal toItsTime(Diagonal sweep, AccessIndex index) {
        Region extent = sweep.extent();
        TimeRange rough = extent.time();
        double window = Sampling.median(
                sweep.steps().stream().mapToDouble(step -> (double) step.time().length()));
        if ((double) rough.length() > MOST_WINDOWS_OF_A_BRIEF_SWEEP * window) {
            return sweep;
        }
        Area path = Area.of(sweep.steps());
        long[] times = KeyRanges.someRecords(index, extent.keys(), SLICES * RECORDS_A_STEP)
                .filter(record -> path.holds(index, record))
                .mapToLong(index::time)
                .toArray();
        LongToIntFunction sliceOf = time -> (int) ((time - rough.start()) * SLICES / rough.length());
        int[] counts = new int[SLICES];
        LongStream.of(times).forEach(time -> counts[sliceOf.applyAsInt(time)]++);
        double pace = Sampling.median(LongStream.of(times).mapToDouble(time -> counts[sliceOf.applyAsInt(time)]));
        LongSummaryStatistics running = LongStream.of(times)
                .filter(time -> counts[sliceOf.applyAsInt(time)] >= IDLE * pace)
                .summaryStatistics();
        if (running.getCount() < RECORDS_A_STEP) {
            return sweep;
        }
        TimeRange own = new TimeRange(
                counts[0] >= IDLE * pace ? rough.start() : running.getMin(),
                counts[SLICES - 1] >= IDLE * pace ? rough.end() : running.getMax() + 1);
        return new Diagonal(
                sweep.steps().stream()
                        .flatMap(step ->
                                TimeRanges.shared(step.time(), own).map(time -> new Region(step.keys(), time)).stream())
                        .toList(),
                sweep.ownsItsKeys());
    }

    /** A diagonal's first and last keys share their bands with another row type, and are too few to light them. */
    static Diagonal toItsEnds(Diagonal diagonal, AccessIndex index, TableSchema table) {
        Optional<Diagonal> whole = ofItsStem(diagonal, index, table);
        if (whole.isPresent()) {
            return whole.get();
        }
        KeyRange seen = diagonal.extent().keys();
        long reach = 2L * seen.size() / diagonal.steps().size();
        List<Region> steps = new ArrayList<>(diagonal.steps());
        for (KeyRange own :
                diagonal.isOfNewKeys(table) ? diagonal.rowType(table).keys().ranges() : List.<KeyRange>of()) {
            if (own.from() < seen.from() && seen.from() - own.from() <= reach && own.contains(seen.from())) {
                steps.add(0, step(index, new KeyRange(own.from(), seen.from())));
            }
            if (own.to() > seen.to() && own.to() - seen.to() <= reach && own.contains(seen.to() - 1)) {
                steps.add(step(index, new KeyRange(seen.to(), own.to())));
            }
        }
        if (diagonal.isOfNewKeys(table)) {
            diagonal.rowType(table)
                    .keys()
                    .rangeAt(diagonal.middle().keys().from())
                    .ifPresent(own -> {
                        List<Region> before = onwards(steps.get(0), -1, own, diagonal, index);
                        steps.addAll(onwards(steps.get(steps.size() - 1), 1, own, diagonal, index));
                        before.forEach(step -> steps.add(0, step));
                    });
        }
        // Keys that are busy for long are a line beside the diagonal, as where scans of the whole table start.
        steps.removeIf(step -> !diagonal.steps().contains(step) && !isBrief(step, diagonal));
        if (diagonal.isOfNewKeys(table) && steps.size() < STEPS) {
            steps.replaceAll(step -> inFull(step, diagonal, index));
        }
        return new Diagonal(steps, diagonal.ownsItsKeys());
    }

    /** A tail across a few bands lights none of their cells at night. If all keys of its stem come in order, they are its path. */
    private static Optional<Diagonal> ofItsStem(Diagonal diagonal, AccessIndex index, TableSchema table) {
        return Stems.of(diagonal.middle().keys().from(), index, table)
                .filter(keys -> diagonal.isOfNewKeys(table)
                        && diagonal.steps().size() < STEPS
                        && keys.size() >= STEPS * FEWEST_KEYS_A_STEP
                        && 2L * diagonal.extent().keys().size() > keys.size()
                        && 2L * keys.size() > diagonal.extent().keys().size())
                .map(keys -> new Diagonal(steps(index, keys), diagonal.ownsItsKeys()))
                .filter(path -> path.steps().stream().allMatch(step -> isBrief(step, path))
                        && Math.abs(Sampling.netSteps(path.steps().stream()
                                        .mapToLong(step -> step.time().start())
                                        .toArray()))
                                == STEPS - 1);
    }

    private static List<Region> steps(AccessIndex index, KeyRange keys) {
        return IntStream.range(0, STEPS)
                .mapToObj(step -> step(index, KeyRanges.part(keys, step, STEPS)))
                .toList();
    }

    /** Where a tail slows down, it is too faint to light its bands. These are the next steps in one direction of the keys, for as long as each takes up from the last. */
    private static List<Region> onwards(Region end, int direction, KeyRange own, Diagonal diagonal, AccessIndex index) {
        int size = Math.max(
                FEWEST_KEYS_A_STEP,
                diagonal.extent().keys().size() / diagonal.steps().size());
        TimeRange seen = diagonal.extent().time();
        List<Region> steps = new ArrayList<>();
        for (Region last = end; steps.size() < STEPS; last = steps.get(steps.size() - 1)) {
            int from = direction > 0
                    ? last.keys().to()
                    : Math.max(own.from(), last.keys().from() - size);
            int to = direction > 0
                    ? Math.min(own.to(), from + size)
                    : last.keys().from();
            if (to <= from) {
                break;
            }
            Region next = step(index, new KeyRange(from, to));
            long gap = next.time().span(last.time()).length()
                    - next.time().length()
                    - last.time().length();
            if (!isBrief(next, diagonal)
                    || seen.covers(next.time())
                    || gap > next.time().length()) {
                break;
            }
            steps.add(next);
        }
        return steps;
    }

    /** A faint tail across a few bands lights only some cells of each. Its keys know all their time. */
    private static Region inFull(Region step, Diagonal diagonal, AccessIndex index) {
        Region whole = step.span(step(index, step.keys()));
        return isBrief(whole, diagonal) ? whole : step;
    }

    /** A counter that comes back shares its bands with its other rounds. It has its keys to itself if they are new as it passes. */
    static Diagonal amongItsOwnRounds(Diagonal diagonal, AccessIndex index, TableSchema table) {
        if (!Stems.comesBack(diagonal.rowType(table), index)) {
            return diagonal;
        }
        List<Boolean> areNew = Sampling.spread(diagonal.steps(), STEPS).stream()
                .flatMap(step -> KeyRanges.someRecords(index, step.keys(), RECORDS_A_STEP)
                        .filter(record -> step.time().contains(index.time(record)))
                        .mapToObj(record -> step.time().contains(index.time(index.firstRecord(index.rankAt(record))))))
                .toList();
        return new Diagonal(
                diagonal.steps(),
                diagonal.ownsItsKeys() || Sampling.share(areNew, isNew -> isNew) >= Diagonal.OWNS_ITS_KEYS);
    }

    private static boolean isBrief(Region step, Diagonal diagonal) {
        return (double) step.time().length()
                <= LONGEST_STEP * (double) diagonal.extent().time().length();
    }

    /** One across only a band or two looks like a few blocks. This is the diagonal of all keys that share a block's stem, ahead of a time or a counter, if they draw one. */
    static Optional<Diagonal> through(Block block, AccessIndex index, TableSchema table) {
        int middle = block.keys().from() + block.keys().size() / 2;
        int records = KeySet.of(block.keys()).records(index);
        return Stems.of(middle, index, table)
                .filter(keys -> keys.size() >= STEPS * FEWEST_KEYS_A_STEP
                        && table.holding(keys).isPresent())
                .filter(keys -> 2L * keys.size() > block.keys().size())
                .filter(keys -> !block.isHammeredAmong(KeySet.of(keys), records, index))
                .map(keys -> new Diagonal(steps(index, keys), true))
                .filter(diagonal -> diagonal.steps().stream().allMatch(step -> isBrief(step, diagonal)))
                // A block that lies off the path is something else that happens to the same keys.
                .filter(diagonal -> block.coincidesInTime(diagonal.steps().stream()
                                .filter(step -> step.keys().overlaps(block.keys()))
                                .reduce(Region::span)
                                .orElseThrow()
                                .time())
                        || records < 2L * block.keys().size());
    }

    private static Region step(AccessIndex index, KeyRange keys) {
        double[] times = KeyRanges.someRecords(index, keys, RECORDS_A_STEP)
                .mapToDouble(index::time)
                .toArray();
        return new Region(
                keys,
                new TimeRange(
                        (long) Sampling.quantile(Arrays.stream(times), STRAYS),
                        (long) Sampling.quantile(Arrays.stream(times), 1 - STRAYS) + 1));
    }
}
