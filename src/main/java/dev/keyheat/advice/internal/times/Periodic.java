package dev.keyheat.advice.internal.times;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.LoadCurve;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.Coverage;
import dev.keyheat.advice.internal.ranges.Stampede;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The whole load rises and falls in a rhythm, which shows as stripes and harms nothing. */
public final class Periodic implements Detector {
    static final int LEAST_CYCLES = 3;

    /** A shorter curve matches itself by chance. */
    private static final int LEAST_STEPS = 20;

    /** The correlation of the curve with itself, shifted, above which it is alike, and below which it is unlike. */
    private static final double ALIKE = 0.5;

    private static final double UNLIKE = 0.1;

    /** The busy load over the quiet one, at which stripes show in the picture. */
    private static final double LEAST_SWING = 1.3;

    /** A quiet load this many times under the busy one is as good as none. */
    private static final int SWING_FROM_NOTHING = 100;

    /** The curve is smoothed over one part in this many of a cycle, so that chance does not break one rise into many. */
    private static final int SMOOTHING_PARTS = 12;

    /** Peaks fill about half of the time at most, so this part of the scans is in them by no chance. */
    private static final double IN_THE_PEAKS = 0.8;

    private static final int MOST_REGIONS = 100;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        LoadCurve whole = evidence.curve();
        OptionalInt ofTheWhole = cycle(whole);
        LoadCurve curve = ofTheWhole.isPresent() ? whole : whole.withoutBursts();
        OptionalInt cycle = curve.equals(whole) ? ofTheWhole : cycle(curve);
        if (cycle.isEmpty()) {
            return List.of();
        }
        int width = Math.max(1, cycle.getAsInt() / SMOOTHING_PARTS);
        double mean = curve.mean(0, curve.steps());
        List<TimeRange> rises = new ArrayList<>();
        double high = 0;
        int highSteps = 0;
        for (int at = 0, from = -1; at <= curve.steps(); at++) {
            boolean above = at < curve.steps()
                    && curve.mean(Math.max(0, at - width / 2), Math.min(curve.steps(), at + width - width / 2)) > mean;
            if (above) {
                high += curve.load(at);
                highSteps++;
                from = from < 0 ? at : from;
            } else if (from >= 0) {
                rises.add(curve.time(from, at));
                from = -1;
            }
        }
        double busy = high / highSteps;
        double quiet = Math.max(0, mean * curve.steps() - high) / (curve.steps() - highSteps);
        if (!(busy >= LEAST_SWING * quiet)) {
            return List.of();
        }
        KeyRange keys = LoadCurve.keysBehind(rises, busy / Math.max(quiet, busy / SWING_FROM_NOTHING), evidence);
        List<TimeRange> marked =
                rises.size() <= MOST_REGIONS ? rises : List.of(rises.get(0).span(rises.get(rises.size() - 1)));
        List<Region> regions =
                marked.stream().map(time -> new Region(keys, time)).toList();
        double excess = (busy - quiet) * highSteps;
        if (Coverage.areNamedScans(evidence, Area.of(regions), earlier)
                || areNamedQueries(evidence, rises, excess, earlier)) {
            return List.of();
        }
        Prose summary = Prose.of(
                "The load swings between about {} and {}, every {}. {}",
                SWING_FROM_NOTHING * quiet < busy ? "0" : Figures.rate(curve.rate(quiet)),
                Figures.rate(curve.rate(busy)),
                evidence.length(length(curve, cycle.getAsInt())),
                Stampede.in(evidence, regions)
                        .map(Stampede::describeWithCure)
                        .or(() -> earlier.stream()
                                .filter(other -> makesThePeaks(evidence, other, marked, excess))
                                .findFirst()
                                .map(other -> Prose.of(
                                        "The peaks are the load of the finding \"{}\".",
                                        other.finding().title())))
                        .orElse(
                                Prose.of(
                                        "A rhythm comes from the clients and not from the key: size the cluster for the peaks.")));
        return List.of(Diagnosis.of(new Finding(Kind.PERIODIC, Severity.NOTE, summary, regions, null, List.of())));
    }

    /** The milliseconds of one cycle, if the load has a rhythm. */
    static OptionalLong cycleOf(LoadCurve whole) {
        return Stream.of(whole, whole.withoutBursts())
                .flatMapToLong(curve -> cycle(curve).stream().mapToLong(steps -> length(curve, steps)))
                .findFirst();
    }

    /** Whether the peaks are the runs of a query that has a finding: its scans come in them, and are most of what they add. */
    private static boolean areNamedQueries(
            Evidence evidence, List<TimeRange> peaks, double excess, List<Diagnosis> earlier) {
        boolean named = earlier.stream()
                .map(other -> other.finding().kind())
                .anyMatch(kind -> kind == Kind.FAN_OUT || kind == Kind.OVER_SALTED);
        if (!named || 2 * (double) evidence.index().accesses(Operation.SCAN) <= excess) {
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
                        && other.area().times().size() >= LEAST_CYCLES
                        && other.area().times().stream()
                                .allMatch(time ->
                                        peaks.stream().filter(time::overlaps).count() == 1)
                        && 2 * evidence.measure(other.area()).inside().accesses() > excess);
    }

    /** The first shift at which the curve is like itself again, after having been unlike, and again at twice that. */
    private static OptionalInt cycle(LoadCurve curve) {
        int longest = (curve.steps() + 1) / LEAST_CYCLES;
        if (curve.steps() < LEAST_STEPS) {
            return OptionalInt.empty();
        }
        double mean = curve.mean(0, curve.steps());
        double variance = likeness(curve, mean, 0);
        boolean dipped = false;
        int best = 0;
        double most = ALIKE;
        for (int shift = 1; shift <= longest; shift++) {
            double alike = likeness(curve, mean, shift) / variance;
            if (alike < UNLIKE && best > 0) {
                break;
            }
            dipped |= alike < UNLIKE;
            if (dipped && alike > most) {
                most = alike;
                best = shift;
            }
        }
        return best > 0 && likeness(curve, mean, 2 * best) / variance > ALIKE / 2
                ? OptionalInt.of(best)
                : OptionalInt.empty();
    }

    /** A cycle is seldom a whole number of steps, so its length is taken from several in a row. */
    private static long length(LoadCurve curve, int cycle) {
        double mean = curve.mean(0, curve.steps());
        int cycles = 1;
        int shift = cycle;
        while (2 * shift < curve.steps() / 2) {
            cycles *= 2;
            shift = IntStream.of(2 * shift, 2 * shift - 1, 2 * shift + 1)
                    .boxed()
                    .max(Comparator.comparingDouble(near -> likeness(curve, mean, near)))
                    .orElseThrow();
        }
        return curve.time(0, shift).length() / cycles;
    }

    private static double likeness(LoadCurve curve, double mean, int shift) {
        double sum = 0;
        for (int at = shift; at < curve.steps(); at++) {
            sum += (curve.load(at) - mean) * (curve.load(at - shift) - mean);
        }
        return sum / (curve.steps() - shift);
    }
}
