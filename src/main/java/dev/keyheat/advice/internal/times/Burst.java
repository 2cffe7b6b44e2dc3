package dev.keyheat.advice.internal.times;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.LoadCurve;
import dev.keyheat.advice.internal.evidence.SpellWords;
import dev.keyheat.advice.internal.fixes.Cache;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.Coverage;
import dev.keyheat.advice.internal.ranges.HotRange;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.ranges.Stampede;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.cluster.Period;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A lone slow period, or a sudden rise in the whole load. */
public final class Burst implements Detector {
    static final int STEPS = 150;

    /** The usual load is the median of the steps just before: at least so many, and at most that many. */
    private static final int STEPS_BEFORE = 5;

    private static final int MOST_STEPS_BEFORE = 15;

    /** How many times the usual load a step must have. Less hardly shows in the picture. */
    private static final double RISE = 2.5;

    /** A dip to this part of the load is no dark stripe, but by chance its end may still measure as a rise. */
    private static final double DIM = 0.45;

    /** A quiet log's steps differ by chance, so a rise must also be so many standard deviations and so many records. */
    static final double DEVIATIONS = 6;

    private static final int LEAST_RECORDS = 50;

    /** More rises than this are how the load always is. */
    private static final int MOST_RISES = 6;

    /** Where the load is high for longer than this part of the log, it is the time before that is odd. */
    private static final double MOST_OF_THE_LOG = 0.75;

    /** What causes a rise has at least this part of the added load. */
    private static final double PART_OF_A_CAUSE = 0.33;

    /** A rise in which this part of the requests fail may be made of them. */
    private static final double FAILING = 0.33;

    /** A step with less than this part of the usual load has as good as none. */
    private static final double STALLED = 0.1;

    /** After a gap of over this many times its length, a rise is no backlog of that gap. */
    private static final int LONGEST_STALL = 30;

    /** The finding on a hotspot that lasts this many times as long as a rise does not tell of that rise. */
    private static final int FAR_LONGER = 3;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        Optional<Diagnosis> pile =
                evidence.verdict() == Verdict.BURST ? slowPeriod(evidence, earlier) : Optional.empty();
        if (pile.isPresent()) {
            return List.of(pile.get());
        }

        boolean hasARhythm = Periodic.isAmong(earlier);
        List<Rise> rises = (hasARhythm ? new OffBeat(evidence).rises() : rises(evidence))
                .stream()
                        .filter(rise -> !isTheUsualLoad(evidence, rise) && !isCaused(evidence, rise, earlier))
                        .filter(rise -> !isNamed(evidence, rise.time(), earlier)
                                && !LoadTrend.risesByDegrees(evidence, rise.time(), earlier))
                        .map(rise -> hasARhythm
                                ? rise
                                : rise.sharpened(
                                        evidence.curve(),
                                        evidence.index().bulk().time().length() / STEPS))
                        .toList();
        OptionalLong cycle = Lifetime.cycle(rises.stream().map(Rise::time).toList());
        if (rises.isEmpty() || (rises.size() > MOST_RISES && !(hasARhythm && cycle.isPresent()))) {
            return List.of();
        }
        Rise highest =
                rises.stream().max(Comparator.comparingDouble(Rise::rate)).orElseThrow();
        List<Region> regions = rises.stream()
                .map(rise -> new Region(
                        RangeWords.snapped(
                                evidence,
                                LoadCurve.keysBehind(List.of(rise.time()), rise.rate() / rise.usualRate(), evidence)),
                        rise.time()))
                .toList();
        Prose summary = Prose.of(
                hasARhythm
                        ? "Apart from its rhythm, the load jumps from about {} to {}, for {}{}{}.{} {}"
                        : "The load jumps from about {} to {}, for {}{}{}.{} {}",
                Figures.rate(highest.usualRate()),
                Figures.rate(highest.rate(), highest.usualRate()),
                evidence.length(highest.time().length()),
                rises.size() == 1 ? "" : "; it is the highest of " + rises.size() + " such rises",
                cycle.stream()
                        .mapToObj(millis -> ", about " + evidence.length(millis) + " apart")
                        .findFirst()
                        .orElse(""),
                RangeWords.unlessAll(
                        evidence,
                        "That is mostly on",
                        regions.get(rises.indexOf(highest)).keys()),
                Stampede.in(evidence, regions)
                        .map(Stampede::describeWithCure)
                        .orElseGet(() -> meaning(evidence, highest, regions)));
        return List.of(Diagnosis.of(new Finding(Kind.BURST, Severity.NOTE, summary, regions, null, List.of())));
    }

    private static Prose meaning(Evidence evidence, Rise highest, List<Region> rises) {
        Area area = Area.of(rises);
        Tally inside = evidence.measure(area).inside();
        OptionalDouble peak = highest.rateBeforeFading(evidence.curve());
        if (highest.stall() > 0
                && highest.stall() < LONGEST_STALL * highest.time().length()) {
            return Prose.of(
                    "It follows about {} with next to no load, so it may be the backlog of a stall. Look for the cause of that.",
                    evidence.length(highest.stall()));
        } else if (followsAStopOfOneSide(evidence, highest)) {
            return Prose.of(
                    "It begins as the writes or the reads come back after a pause, so it may be their backlog. Look for the cause of that pause, and have the backlog sent more slowly.");
        } else if (inside.failedShare().orElse(0) >= FAILING) {
            return Prose.of("Many of those requests fail, so the rise may be their retries.");
        } else if (peak.isPresent() && inside.writes() < Cache.FEW_WRITES * inside.accesses()) {
            return Prose.of(
                    "It starts at about {} of reads and then fades, as when an emptied cache fills again. If so, warm the cache before it takes traffic.",
                    Figures.rate(peak.getAsDouble(), highest.usualRate()));
        }
        return Callers.behind(evidence, area)
                .map(one -> Prose.of(
                        "Most of those requests have {} {}, so start there{}.",
                        Printable.line(one.column()),
                        one.value(),
                        evidence.verdict() == Verdict.HOTSPOT ? "" : ": the key is not at fault"))
                .orElse(Prose.of(
                        evidence.verdict() == Verdict.HEALTHY
                                ? "The keys spread it well, so it takes only enough nodes."
                                : "That comes from the clients, and not from the key."));
    }

    private static boolean followsAStopOfOneSide(Evidence evidence, Rise rise) {
        TimeRange log = evidence.index().bulk().time();
        return evidence.shapes().mixed().stream()
                .filter(block -> block.ratio() < STALLED)
                .flatMap(block -> block.times().stream())
                .anyMatch(pause -> pause.start() > log.start()
                        && Math.abs(pause.end() - rise.time().start()) <= log.length() / STEPS);
    }

    private static boolean isTheUsualLoad(Evidence evidence, Rise rise) {
        return (double) rise.time().length()
                > MOST_OF_THE_LOG * (double) evidence.index().bulk().time().length();
    }

    /** Whether the findings that go with a rise in time also have a good part of what it adds. */
    private static boolean isCaused(Evidence evidence, Rise rise, List<Diagnosis> earlier) {
        List<Region> during = earlier.stream()
                .filter(other -> goesWith(other.finding(), rise))
                .flatMap(other -> other.during(rise.time()).stream())
                .toList();
        return !during.isEmpty()
                && evidence.measure(Area.of(during)).share() >= PART_OF_A_CAUSE * (1 - rise.usualRate() / rise.rate());
    }

    /** A sweep goes with a rise during it; a hotspot or a busy range, with one that starts when it does or comes back. */
    private static boolean goesWith(Finding finding, Rise rise) {
        List<TimeRange> times = finding.kind() == Kind.HOT_ROW || finding.kind() == Kind.HOT_RANGE
                ? Area.of(finding.regions()).times()
                : List.of(finding.extent().time());
        long apart = times.stream()
                .mapToLong(time -> Math.abs(time.start() - rise.time().start()))
                .min()
                .orElseThrow();
        return (finding.kind() == Kind.SWEEP
                        || finding.kind() == Kind.HOT_RANGE
                        || finding.kind() == Kind.HOT_ROW
                        || finding.severity() == Severity.HOTSPOT)
                && (2 * apart < rise.time().length() || finding.kind() == Kind.SWEEP)
                && finding.extent().time().overlaps(rise.time());
    }

    /** Whether the accesses of a rise are mostly scans that have a finding, or those of a hotspot that did not lead the load before. */
    private static boolean isNamed(Evidence evidence, TimeRange rise, List<Diagnosis> earlier) {
        AccessIndex index = evidence.index();
        Area during = Area.of(List.of(new Region(index.whole().keys(), rise)));
        Area before = Area.of(List.of(new Region(
                index.whole().keys(), new TimeRange(rise.start() - 2 * rise.length(), rise.start() - rise.length()))));
        return Coverage.areNamedScans(evidence, during, earlier)
                || earlier.stream()
                        .filter(other -> other.finding().severity() == Severity.HOTSPOT)
                        .map(Diagnosis::area)
                        .filter(hot -> hot.times().stream()
                                .noneMatch(time -> time.covers(rise) && time.length() > FAR_LONGER * rise.length()))
                        .anyMatch(hot ->
                                Coverage.holdsMost(index, hot, during) && !Coverage.holdsMost(index, hot, before));
    }

    private static Optional<Diagnosis> slowPeriod(Evidence evidence, List<Diagnosis> earlier) {
        List<Period> slow = evidence.movement().slowForTheKey();
        Region region =
                HotRange.region(evidence, slow.get(0), evidence.movement().all());
        if (earlier.stream()
                .anyMatch(other -> !other.blamed().isEmpty() && other.finding().overlaps(region))) {
            return Optional.empty();
        }
        Prose summary = Prose.of(
                "Load piles up once, near {}, before the {}s there are split. {}",
                evidence.index().key(region.keys().from()),
                evidence.replay().storeChoice().store().unit(),
                SpellWords.slowdown(evidence, slow));
        return Optional.of(
                Diagnosis.of(new Finding(Kind.BURST, Severity.NOTE, summary, List.of(region), null, List.of())));
    }

    /** The step next to a rise may hold its first accesses. */
    static long stall(LoadCurve curve, int rise, double usual) {
        int end = rise == 0 || curve.load(rise - 1) < STALLED * usual ? rise : rise - 1;
        int from = end;
        while (from > 0 && curve.load(from - 1) < STALLED * usual) {
            from--;
        }
        return from == end || from == 0 ? 0 : curve.time(from, end).length();
    }

    private static List<Rise> rises(Evidence evidence) {
        LoadCurve curve = evidence.curve().coarser(STEPS);
        double ofARecord =
                (double) evidence.index().accesses() / evidence.index().records();
        double weight = curve.dispersion(evidence.index(), curve.time(0, 1).length());
        List<TimeRange> lulls = lulls(evidence);
        List<Rise> rises = new ArrayList<>();
        for (int at = STEPS_BEFORE; at < curve.steps(); at++) {
            double usual = usualBefore(curve, at, lulls);
            double chance = DEVIATIONS * Math.sqrt(usual * weight);
            if (usual > 0
                    && curve.load(at) >= Math.max(RISE * usual, Math.max(usual + chance, LEAST_RECORDS * ofARecord))) {
                int from = at;
                while (at < curve.steps() && curve.load(at) >= (1 + RISE) / 2 * usual) {
                    at++;
                }
                rises.addAll(risesIn(curve, from, at, usual));
            }
        }
        return rises;
    }

    /** The rise that starts some high steps, and any that is as far above that one again. */
    private static List<Rise> risesIn(LoadCurve curve, int from, int to, double usual) {
        int higher = IntStream.range(from + STEPS_BEFORE, to)
                .filter(step -> curve.load(step) >= RISE * curve.median(from, step))
                .findFirst()
                .orElse(to);
        int end = endOfPeak(curve, from, higher, usual);
        Rise first = new Rise(
                curve.time(from, end),
                curve.rate(usual),
                curve.rate(curve.median(from, end)),
                stall(curve, from, usual));
        return higher == to
                ? List.of(first)
                : Stream.concat(Stream.of(first), risesIn(curve, higher, to, curve.median(from, higher)).stream())
                        .toList();
    }

    /** The load may settle above its old level, so a rise ends where it has fallen half of the way back for good. */
    private static int endOfPeak(LoadCurve curve, int from, int to, double usual) {
        double halfway = (usual + curve.median(from, Math.min(to, from + STEPS_BEFORE))) / 2;
        return IntStream.range(from, to)
                        .filter(step -> curve.load(step) >= halfway)
                        .max()
                        .orElse(from)
                + 1;
    }

    /** The times in which some keys or all are quiet after having been in use. A return to the old level is no burst. */
    private static List<TimeRange> lulls(Evidence evidence) {
        List<Block> dim = Dips.fromALevel(evidence, DIM);
        return Dips.with(Dips.withDarkBlocks(evidence), dim.size() == 1 ? dim : List.of()).stream()
                .filter(block ->
                        block.time().start() > evidence.index().bulk().time().start())
                .filter(block -> !isTheNorm(evidence, block))
                .flatMap(block -> block.times().stream())
                .toList();
    }

    private static boolean isTheNorm(Evidence evidence, Block quiet) {
        return quiet.times().size() > 1
                && RangeWords.isWholeTable(evidence, quiet.keys())
                && 2 * TimeRanges.length(quiet.times())
                        > (double) evidence.index().bulk().time().length();
    }

    /** Steps in a gap of the log or in a lull say nothing of its usual load, and neither do those that one cuts short. */
    private static double usualBefore(LoadCurve curve, int at, List<TimeRange> lulls) {
        double[] loads = IntStream.iterate(at - 1, step -> step >= 0, step -> step - 1)
                .filter(step ->
                        IntStream.rangeClosed(Math.max(0, step - 1), step + 1).allMatch(near -> curve.load(near) > 0))
                .filter(step -> lulls.stream().noneMatch(curve.time(step, step + 1)::overlaps))
                .limit(MOST_STEPS_BEFORE)
                .mapToDouble(curve::load)
                .toArray();
        return loads.length < STEPS_BEFORE ? 0 : Sampling.median(Arrays.stream(loads));
    }
}
