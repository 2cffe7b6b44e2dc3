package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.advice.internal.movement.Spot.Hit;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.cluster.Tablet;
import dev.keyheat.cluster.Tick;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.cluster.internal.WorkLimits;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;

/**
 * Looks closely at some ticks of a replay, above all the slow ones, to find where their load piled up. Ticks are taken
 * in neighbouring pairs, so that a pile can be seen to move.
 *
 * @param spots in time order, and in key order within a tick
 * @param periods those that were looked at
 */
record SpotSearch(List<Spot> spots, List<Period> periods, int ticks) {
    private static final int MOST_SLOW_PERIODS = 48;
    private static final int MOST_OTHER_PERIODS = 24;
    private static final int HITS_A_NODE = 100;

    /** A tablet with fewer of a tick's sampled records than this may have them by chance. */
    private static final int LEAST_HITS = 8;

    /** The pairs of ticks that slow periods share between them, so that a few slow periods still show a course. */
    private static final int PAIRS_IN_ALL = 12;

    /** Where a tablet's records lie: a tablet at the edge of a row type holds keys of the next one too. */
    private record Place(int tablet, int rowType) {}

    /** A tablet is cut to take a sixteenth of a node's share, and is crowded at a quarter of it. */
    private static final double CROWDED = 0.25;

    /** One tick, and a reservoir of its records. */
    private static final class Look {
        final Period period;
        final int number;
        final Tick tick;
        final long earlier;
        final int[] records;
        int seen;

        Look(Period period, int number, Tick tick, long earlier, int hits) {
            this.period = period;
            this.number = number;
            this.tick = tick;
            this.earlier = earlier;
            records = new int[hits];
        }
    }

    static SpotSearch of(AccessIndex index, TableSchema table, Replay replay, Progress progress) {
        List<Look> looks = choose(index, replay);
        if (!looks.isEmpty()) {
            fill(index, looks, progress);
        }
        return new SpotSearch(
                looks.stream()
                        .flatMap(look -> spots(index, table, look, replay).stream())
                        .toList(),
                looks.stream().map(look -> look.period).distinct().toList(),
                looks.size());
    }

    private static List<Look> choose(AccessIndex index, Replay replay) {
        List<Period> periods = replay.periods();
        int[] firstTicks = new int[periods.size() + 1];
        for (int p = 0; p < periods.size(); p++) {
            firstTicks[p + 1] = firstTicks[p] + periods.get(p).ticks().size();
        }
        Map<Integer, Look> looks = new TreeMap<>();
        for (boolean slow : new boolean[] {true, false}) {
            int[] all = IntStream.range(0, periods.size())
                    .filter(p -> periods.get(p).isSlow() == slow)
                    .toArray();
            int chosen = Math.min(all.length, slow ? MOST_SLOW_PERIODS : MOST_OTHER_PERIODS);
            for (int i = 0; i < chosen; i++) {
                int p = all[(int) ((long) i * (all.length - 1) / Math.max(1, chosen - 1))];
                Period period = periods.get(p);
                long start = period.time().start();
                long before = p == 0
                        ? start - index.time().start()
                        : Math.min(
                                periods.get(p - 1).time().length(),
                                period.time().length());
                long earlier = start - before / 2;
                for (int t : ticksOf(period, slow ? Math.max(1, PAIRS_IN_ALL / chosen) : 1)) {
                    Tick tick = period.ticks().get(t);
                    looks.put(
                            firstTicks[p] + t,
                            new Look(period, firstTicks[p] + t, tick, earlier, HITS_A_NODE * replay.nodes()));
                }
            }
        }
        return List.copyOf(looks.values());
    }

    /** Pairs of ticks: the first at the period's worst moment, any others evenly spaced. */
    private static int[] ticksOf(Period period, int pairs) {
        List<Tick> ticks = period.ticks();
        int worst = IntStream.range(0, ticks.size())
                .boxed()
                .max(Comparator.comparingDouble(
                        t -> ticks.get(t).work(ticks.get(t).busiestNode())))
                .orElseThrow();
        return IntStream.range(0, pairs)
                .map(i -> i == 0 ? worst : i * ticks.size() / pairs)
                .flatMap(t -> IntStream.of(t, t + 1 < ticks.size() ? t + 1 : Math.max(0, t - 1)))
                .distinct()
                .toArray();
    }

    private static void fill(AccessIndex index, List<Look> looks, Progress progress) {
        long[] starts =
                looks.stream().mapToLong(look -> look.tick.time().start()).toArray();
        long[] ends = looks.stream().mapToLong(look -> look.tick.time().end()).toArray();
        SplittableRandom random = new SplittableRandom(index.records());
        // Where ticks hold far more records than are wanted of each, most records can be stepped over.
        double least = looks.stream()
                .mapToDouble(look ->
                        (double) look.period.load() / look.period.ticks().size())
                .min()
                .orElseThrow();
        int stride = index.hasCounts() ? 1 : (int) Math.max(1, least / looks.get(0).records.length / 2);
        int at = 0;
        for (long next = 0, steps = 0;
                next < index.records();
                next += stride == 1 ? 1 : random.nextInt(1, 2 * stride)) {
            if ((steps++ & 0xFFFF) == 0) {
                progress.check();
            }
            long time = index.time((int) next);
            at = lastFrom(starts, time, at);
            if (at >= 0 && time < ends[at]) {
                Look look = looks.get(at);
                int slot = look.seen < look.records.length ? look.seen : random.nextInt(look.seen + 1);
                look.seen++;
                if (slot < look.records.length) {
                    look.records[slot] = (int) next;
                }
            }
        }
    }

    /** The last start that is not after a time, or -1. Neighbouring records are often close in time, so a guess comes first. */
    private static int lastFrom(long[] starts, long time, int guess) {
        if ((guess < 0 || starts[guess] <= time) && (guess + 1 == starts.length || time < starts[guess + 1])) {
            return guess;
        }
        int found = Arrays.binarySearch(starts, time);
        return found >= 0 ? found : -found - 2;
    }

    private static List<Spot> spots(AccessIndex index, TableSchema table, Look look, Replay replay) {
        int nodes = replay.nodes();
        Work work = Work.of(index, replay.ignoredSizes());
        List<Tablet> tablets = look.period.tablets();
        if (tablets.isEmpty()) {
            return List.of();
        }
        Map<Place, List<Hit>> byPlace = new LinkedHashMap<>();
        List<Hit> passing = new ArrayList<>();
        int tablet = 0;
        int[] records = Arrays.copyOf(look.records, Math.min(look.seen, look.records.length));
        Arrays.sort(records);
        for (int record : records) {
            while (index.firstRecord(tablets.get(tablet).keys().to()) <= record) {
                tablet++;
            }
            int rank = index.rankAt(record);
            Hit hit = new Hit(rank, record, work.each(rank, record));
            // A scan that runs on past the next tablet loads many, and piles up nowhere.
            int nextEnd =
                    tablets.get(Math.min(tablet + 1, tablets.size() - 1)).keys().to();
            if (index.operation(record) == Operation.SCAN
                    && index.crossedKeys(rank, record).to() > nextEnd) {
                passing.add(hit);
            } else {
                byPlace.computeIfAbsent(new Place(tablet, table.indexAt(rank)), place -> new ArrayList<>())
                        .add(hit);
            }
        }
        WorkLimits limits = replay.limits();
        byPlace.replaceAll(
                (place, hits) -> weigh(index, hits, areOftenLarge(hits, limits) ? limits::inPeriod : limits::piling));
        double sampled = load(weigh(index, passing, limits::piling))
                + byPlace.values().stream().mapToDouble(SpotSearch::load).sum();
        // Rare, large accesses may be most of a tick's work and yet miss the sample. The rest must not get their share.
        double total = Math.max(
                sampled,
                workEach(look.tick, nodes)
                        * (double)
                                Arrays.stream(records).mapToLong(index::count).sum());
        List<Spot> spots = new ArrayList<>();
        for (Map.Entry<Place, List<Hit>> entry : byPlace.entrySet()) {
            double load = load(entry.getValue());
            double share = load / total;
            if (share * nodes >= CROWDED && entry.getValue().size() >= LEAST_HITS) {
                spots.add(new Spot(
                        look.period,
                        look.number,
                        look.tick.time(),
                        entry.getKey().tablet,
                        share,
                        false,
                        look.earlier,
                        entry.getValue(),
                        Spot.Spread.of(entry.getValue())));
            }
        }
        return spots.stream().map(spot -> spot.judgedAmong(spots, nodes)).toList();
    }

    private static double workEach(Tick tick, int nodes) {
        return IntStream.range(0, nodes).mapToDouble(tick::work).sum()
                / Math.max(1, IntStream.range(0, nodes).mapToDouble(tick::load).sum());
    }

    /** One large access may fall anywhere. Where many do, they are why that place is busy, and count as in the replay. */
    private static boolean areOftenLarge(List<Hit> hits, WorkLimits limits) {
        return hits.stream()
                        .filter(hit -> limits.inTick(hit.load()) < hit.load())
                        .count()
                >= LEAST_HITS;
    }

    /** Turns the work of one access into what counts of it, for all the accesses of each record. */
    private static List<Hit> weigh(AccessIndex index, List<Hit> hits, ToDoubleBiFunction<Integer, Double> counted) {
        return hits.stream()
                .map(hit -> new Hit(
                        hit.rank(),
                        hit.record(),
                        counted.applyAsDouble(hit.rank(), hit.load()) * (double) index.count(hit.record())))
                .toList();
    }

    private static double load(List<Hit> hits) {
        return hits.stream().mapToDouble(Hit::load).sum();
    }
}
