package dev.keyheat.advice.internal.times;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.LoadCurve;
import dev.keyheat.advice.internal.evidence.Rhythm;
import dev.keyheat.advice.internal.evidence.Week;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.Coverage;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.ranges.Stampede;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The whole load rises and falls in a rhythm, which shows as stripes and harms nothing. */
public final class Periodic implements Detector {
    /** A quiet load this many times under the busy one is as good as none. */
    private static final int SWING_FROM_NOTHING = 100;

    /** Peaks fill about half of the time at most, so this part of the scans is in them by no chance. */
    private static final double IN_THE_PEAKS = 0.8;

    /** The edges of a daily peak are known no better than this. */
    private static final long QUARTER_HOUR = 15 * 60_000;

    private static final int MOST_REGIONS = 100;

    private static final String FROM_THE_CLIENTS =
            "A rhythm comes from the clients and not from the key: size the cluster for the peaks.";

    static final String SPREAD_THE_WORK =
            "Spread that work over the cycle, as with a random delay for each client, or size the cluster for the peaks.";

    /** People's use takes more of a cycle than this. */
    private static final double BRIEF = 0.15;

    /** A lower peak may be where the hours of two groups of people overlap. */
    private static final double OF_A_TIMER = 1.6;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        Optional<Finding> ofACycle = evidence.rhythm()
                .flatMap(rhythm -> besideAJob(evidence, rhythm, earlier).or(() -> ofACycle(evidence, rhythm, earlier)));
        return ofACycle
                .map(note -> onItsPeaks(evidence, note))
                .or(() -> evidence.week().map(week -> Diagnosis.of(ofAWeek(evidence, week))))
                .stream()
                .toList();
    }

    /** Peaks that are too many to mark get one region, which would say nothing of what they hold. */
    private static Diagnosis onItsPeaks(Evidence evidence, Finding note) {
        List<TimeRange> rises = evidence.rhythm().orElseThrow().rises();
        return rises.size() <= MOST_REGIONS
                ? Diagnosis.of(note)
                : new Diagnosis(
                        note,
                        KeySet.NONE,
                        Diagnosis.areaOf(KeySet.of(note.extent().keys()), Sampling.spread(rises, MOST_REGIONS)),
                        search -> List.of());
    }

    static boolean isAmong(List<Diagnosis> found) {
        return found.stream().anyMatch(other -> other.finding().kind() == Kind.PERIODIC);
    }

    /** Whether some finding tells of a query that takes many requests, and of how often it runs. */
    static boolean hasANamedQuery(List<Diagnosis> found) {
        return found.stream()
                .map(other -> other.finding().kind())
                .anyMatch(kind -> kind == Kind.FAN_OUT || kind == Kind.OVER_SALTED);
    }

    private static Finding ofAWeek(Evidence evidence, Week week) {
        KeyRange keys = evidence.index().whole().keys();
        return note(
                Prose.of("{} {}", WeekWords.of(week, false), FROM_THE_CLIENTS),
                TimeRanges.shared(
                                week.busyTimes(),
                                List.of(evidence.index().bulk().time()))
                        .stream()
                        .map(time -> new Region(keys, time))
                        .toList());
    }

    private static Finding note(Prose summary, List<Region> regions) {
        return new Finding(Kind.PERIODIC, Severity.NOTE, summary, regions, null, List.of());
    }

    /** A nightly job about as busy as the day gives each cycle two peaks, and their mean would describe neither. */
    private static Optional<Finding> besideAJob(Evidence evidence, Rhythm both, List<Diagnosis> earlier) {
        return earlier.stream()
                .map(Diagnosis::finding)
                .filter(job -> job.kind() == Kind.SWEEP && !Coverage.isSweptIn(both.rises(), job))
                .flatMap(job -> besideItsRuns(evidence, both.curve(), job, earlier).stream())
                .findFirst();
    }

    private static Optional<Finding> besideItsRuns(
            Evidence evidence, LoadCurve curve, Finding job, List<Diagnosis> earlier) {
        List<TimeRange> runs = Area.of(job.regions()).times();
        if (runs.size() < Rhythm.LEAST_CYCLES
                || TimeRanges.length(runs)
                        > BRIEF * (double) evidence.index().bulk().time().length()) {
            return Optional.empty();
        }
        KeyRange all = evidence.index().whole().keys();
        Area running = Area.of(runs.stream().map(run -> new Region(all, run)).toList());
        double rate = 1_000.0 * evidence.measure(running).inside().accesses() / TimeRanges.length(runs);
        return Rhythm.of(curve.bridged(runs), evidence.week())
                .filter(rest -> rate > curve.rate(rest.busy()))
                .flatMap(rest -> ofACycle(evidence, rest, earlier))
                .map(note -> note(
                        note.summary()
                                .then(
                                        "That leaves out the runs of the finding \"{}\", in which the load is about {}.",
                                        job.title(),
                                        Figures.rate(rate, curve.rate(curve.median(0, curve.steps())))),
                        note.regions()));
    }

    private static Optional<Finding> ofACycle(Evidence evidence, Rhythm rhythm, List<Diagnosis> earlier) {
        if (evidence.week().isPresent() && rhythm.length() > Week.DAY) {
            return Optional.empty();
        }
        LoadCurve curve = rhythm.curve();
        List<TimeRange> rises = rhythm.rises();
        double busy = rhythm.busy();
        double quiet = rhythm.quiet();
        KeyRange keys = RangeWords.snapped(
                evidence, LoadCurve.keysBehind(rises, busy / Math.max(quiet, busy / SWING_FROM_NOTHING), evidence));
        List<TimeRange> marked =
                rises.size() <= MOST_REGIONS ? rises : List.of(rises.get(0).span(rises.get(rises.size() - 1)));
        List<Region> regions =
                marked.stream().map(time -> new Region(keys, time)).toList();
        double excess = curve.rate(busy - quiet) * TimeRanges.length(rises) / 1_000;
        if (Coverage.areNamedScans(evidence, Area.of(regions), earlier)
                || areNamedQueries(evidence, rises, excess, earlier)) {
            return Optional.empty();
        }
        boolean fromNothing = SWING_FROM_NOTHING * rhythm.trough() < busy;
        Prose summary = Prose.of(
                "The load swings between about {} and {}, every {}.{}{}{} {}{}",
                fromNothing ? "0" : Figures.rate(curve.rate(rhythm.trough())),
                Figures.rate(curve.rate(rhythm.peak()), curve.rate(fromNothing ? busy : rhythm.trough())),
                TimeText.utc(evidence.index().info().clock()).each(rhythm.length()),
                hoursOfAPeak(evidence, rhythm),
                RangeWords.unlessAll(evidence, "The peaks are mostly on", keys),
                evidence.week()
                        .map(week -> " " + WeekWords.of(week, rhythm.length() == Week.DAY))
                        .orElse(""),
                Stampede.in(evidence, regions)
                        .map(Stampede::describeWithCure)
                        .or(() -> earlier.stream()
                                .filter(other -> makesThePeaks(evidence, other, marked, excess))
                                .findFirst()
                                .map(other -> Prose.of(
                                        "{} the load of the finding \"{}\".",
                                        peaksOfADay(evidence, rhythm).size() > 1
                                                ? "One of the two is"
                                                : "The peaks are",
                                        other.finding().title())))
                        .orElseGet(() -> origin(evidence, rhythm)),
                rhythm.betweenThePeaks().map(Periodic::describeBetween).orElse(""));
        return Optional.of(note(summary, regions));
    }

    /** A sentence, with a space before it, for a daily rhythm. */
    private static Prose hoursOfAPeak(Evidence evidence, Rhythm rhythm) {
        List<Prose> hours = peaksOfADay(evidence, rhythm).stream()
                .map(peak -> Prose.of(
                        "from about {} to {}",
                        evidence.moment(toAQuarterHour(peak.start())),
                        evidence.moment(toAQuarterHour(peak.end()))))
                .toList();
        return switch (hours.size()) {
            case 0 -> Prose.of("");
            case 1 -> Prose.of(" One peak lasts {}.", hours.get(0));
            default -> Prose.of(" Each day has two peaks, such as {}, and {}.", hours.get(0), hours.get(1));
        };
    }

    /** One of the longest sort, and one at other hours if most days have that too. */
    private static List<TimeRange> peaksOfADay(Evidence evidence, Rhythm rhythm) {
        long days = evidence.index().bulk().time().length() / Week.DAY;
        List<TimeRange> longestFirst = rhythm.rises().stream()
                .filter(peak -> rhythm.length() == Week.DAY && peak.length() >= QUARTER_HOUR)
                .sorted(Comparator.comparingLong(peak -> -peak.length()))
                .toList();
        // Chance breaks pieces off some peaks, so the middling one is counted from the longest.
        if (longestFirst.size() <= days / 2) {
            return List.of();
        }
        TimeRange main = longestFirst.get((int) days / 2);
        List<TimeRange> ofItsHours =
                longestFirst.stream().filter(peak -> shareHours(peak, main)).toList();
        Stream<TimeRange> second = longestFirst.stream()
                .filter(peak -> ofItsHours.stream().noneMatch(other -> shareHours(peak, other)))
                .filter(peak -> longestFirst.stream()
                                .filter(other -> shareHours(peak, other))
                                .count()
                        >= Math.max(Rhythm.LEAST_CYCLES, days - 1))
                .min(Comparator.comparingLong(peak -> Math.abs(peak.start() - main.start())))
                .stream();
        return Stream.concat(Stream.of(main), second)
                .sorted(Comparator.comparingLong(TimeRange::start))
                .toList();
    }

    private static boolean shareHours(TimeRange one, TimeRange other) {
        return Math.floorMod(other.start() - one.start(), Week.DAY) < one.length()
                || Math.floorMod(one.start() - other.start(), Week.DAY) < other.length();
    }

    private static long toAQuarterHour(long time) {
        return Math.round((double) time / QUARTER_HOUR) * QUARTER_HOUR;
    }

    /** A sentence, with a space before it. */
    private static String describeBetween(Rhythm rest) {
        double quiet = rest.curve().rate(rest.trough());
        return " Apart from the peaks, the load swings between about " + Figures.rate(quiet) + " and "
                + Figures.rate(rest.curve().rate(rest.peak()), quiet) + ".";
    }

    private static Prose origin(Evidence evidence, Rhythm rhythm) {
        // Chance can break a day's peak into brief pieces.
        long peak =
                peaksOfADay(evidence, rhythm).stream().map(TimeRange::length).reduce(rhythm.peakLength(), Math::max);
        return (double) peak < BRIEF * (double) rhythm.length()
                        && rhythm.peak() >= OF_A_TIMER * rhythm.quiet()
                        && peaksOfADay(evidence, rhythm).size() < 2
                ? Prose.of(
                        "Peaks of only about {} are usually a timer, and no fault of the key. {}",
                        evidence.length(peak),
                        SPREAD_THE_WORK)
                : Prose.of(FROM_THE_CLIENTS);
    }

    /** Whether the peaks are the runs of a query that has a finding: its scans come in them, and are most of what they add. */
    private static boolean areNamedQueries(
            Evidence evidence, List<TimeRange> peaks, double excess, List<Diagnosis> earlier) {
        if (!hasANamedQuery(earlier) || 2 * (double) evidence.index().accesses(Operation.SCAN) <= excess) {
            return false;
        }
        List<Long> times = evidence.table().rowTypes().stream()
                .flatMap(type -> evidence.scans(type).sample().stream())
                .map(scan -> evidence.index().time(scan.record()))
                .toList();
        return Sampling.share(times, time -> peaks.stream().anyMatch(peak -> peak.contains(time))) >= IN_THE_PEAKS;
    }

    /** Whether a hotspot or a sweep comes and goes with the peaks, and has most of what they add to the load. */
    private static boolean makesThePeaks(Evidence evidence, Diagnosis other, List<TimeRange> peaks, double excess) {
        return Coverage.isSweptIn(peaks, other.finding())
                || (other.finding().severity() == Severity.HOTSPOT
                        && other.area().times().size() >= Rhythm.LEAST_CYCLES
                        && other.area().times().stream()
                                .allMatch(time ->
                                        peaks.stream().filter(time::overlaps).count() == 1)
                        && 2 * evidence.measure(other.area()).inside().accesses() > excess);
    }
}
