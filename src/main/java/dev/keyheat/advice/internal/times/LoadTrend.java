package dev.keyheat.advice.internal.times;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.Moment;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.advice.internal.times.LoadCourse.Leg;
import dev.keyheat.advice.internal.times.LoadCourse.Level;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The whole load rises or falls, so that the picture brightens or fades from left to right. It is always a note. */
public final class LoadTrend implements Detector {
    /** A sentence with more times in it than this is too long to follow. */
    private static final int MOST_TIMES_TOLD = 2;

    /** A time is told to the longest of these milliseconds that the log has so many of, since it is known no better. */
    private static final List<Long> ROUND_TIMES = List.of(3_600_000L, 600_000L, 60_000L, 10_000L, 1_000L);

    private static final int PARTS_OF_A_ROUND_TIME = 20;
    /** A jump spreads over no more than so many parts of the course. */
    private static final double PARTS_OF_A_SLOPE = 3.5;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        List<Leg> legs = legs(evidence, earlier).stream()
                .filter(leg -> !isNamed(evidence, leg, earlier) && !isOfAQuietRange(evidence, leg))
                .toList();
        if (legs.isEmpty()) {
            return List.of();
        }
        KeyRange keys = evidence.index().whole().keys();
        List<TimeRange> busy = LoadCourse.busyTimes(legs);
        List<Region> regions = busy.stream().map(time -> new Region(keys, time)).toList();
        Prose summary = (legs.size() == 1 ? describe(evidence, legs.get(0)) : describe(evidence, legs, busy))
                .then(
                        "That comes from the clients, and not from the key. {}",
                        Callers.behind(evidence, Area.of(regions)).isPresent()
                                ? "Look first at the caller that stands out."
                                : meaning(evidence, legs));
        return List.of(Diagnosis.of(new Finding(Kind.TREND, Severity.NOTE, summary, regions, null, List.of())));
    }

    /** A dark block without the times in which the whole load is just at its lowest, on a course that has a note. A job can give a night a sharp edge. */
    static Optional<Block> withoutLowEnds(Evidence evidence, Block quiet, List<Diagnosis> earlier) {
        List<Leg> legs = earlier.stream().anyMatch(other -> other.finding().kind() == Kind.TREND)
                ? legs(evidence, earlier)
                : List.of();
        List<TimeRange> times = quiet.times().stream()
                .filter(time -> legs.stream()
                        .noneMatch(leg -> time.overlaps(leg.low().time())
                                && RangeWords.isWholeTable(evidence, quiet.keys())
                                && (!leg.sudden() || isNamed(evidence, leg, earlier))))
                .toList();
        return times.isEmpty() ? Optional.empty() : Optional.of(new Block(quiet.keys(), times, quiet.ratio()));
    }

    /** Whether a long time of high load starts on a slope, as a day does, and so is no burst. */
    static boolean risesByDegrees(Evidence evidence, TimeRange high, List<Diagnosis> earlier) {
        return earlier.stream().noneMatch(other -> other.finding().kind() == Kind.PERIODIC)
                && LoadCourse.of(evidence).stream()
                        .anyMatch(leg -> leg.rises()
                                && !leg.sudden()
                                && leg.time().overlaps(high)
                                && leg.time().length()
                                        > PARTS_OF_A_SLOPE * leg.to().time().length()
                                && high.length()
                                        > PARTS_OF_A_SLOPE * leg.to().time().length());
    }

    private static List<Leg> legs(Evidence evidence, List<Diagnosis> earlier) {
        return earlier.stream().anyMatch(other -> other.finding().kind() == Kind.PERIODIC)
                ? LoadCourse.beneathARhythm(
                        evidence, Periodic.cycleOf(evidence.curve()).orElseThrow())
                : LoadCourse.of(evidence);
    }

    private static boolean isTheLowEnd(Evidence evidence, Leg leg, Block quiet) {
        return !leg.sudden() && RangeWords.isWholeTable(evidence, quiet.keys());
    }

    /** Where keys go dark, their own finding has the exact times, and says who is missing. */
    private static boolean isOfAQuietRange(Evidence evidence, Leg leg) {
        return Dips.withDarkBlocks(evidence).stream()
                .anyMatch(quiet -> !isTheLowEnd(evidence, leg, quiet)
                        && isDuring(leg.low(), quiet)
                        && !isDuring(leg.high(), quiet));
    }

    private static boolean isDuring(Level level, Block block) {
        return block.times().stream().anyMatch(time -> time.contains(middle(level)));
    }

    /** Whether another finding has half of what the high end has over the low one. */
    private static boolean isNamed(Evidence evidence, Leg leg, List<Diagnosis> earlier) {
        double half = (leg.high().rate() - leg.low().rate()) / 2;
        return earlier.stream().anyMatch(other -> switch (other.finding().kind()) {
            case BURST ->
                rate(evidence, other, leg.high()) > half
                        || (leg.rises()
                                && rate(evidence, other, new Level(leg.time(), 0))
                                        > leg.low().rate());
            case HOT_ROW, HOT_RANGE, SWEEP ->
                rate(evidence, other, leg.high()) - rate(evidence, other, leg.low()) > half;
            case PERIODIC, SLOW_RANGE, FAILING_RANGE -> false;
            default -> rate(evidence, other, leg.low()) == 0 && rate(evidence, other, leg.high()) > half;
        });
    }

    private static double rate(Evidence evidence, Diagnosis diagnosis, Level level) {
        List<Region> during = diagnosis.during(level.time());
        return during.isEmpty()
                ? 0
                : evidence.measure(Area.of(during)).inside().accesses()
                        * 1_000
                        / (double) level.time().length();
    }

    private static Prose describe(Evidence evidence, List<Leg> legs, List<TimeRange> busy) {
        double low = legs.stream().mapToDouble(leg -> leg.low().rate()).min().orElseThrow();
        double high = legs.stream().mapToDouble(leg -> leg.high().rate()).max().orElseThrow();
        Prose prose = Prose.of(
                "The whole load goes up and down by a factor of {}, between about {} and {}.",
                Figures.ratio(high / low),
                Figures.rate(low),
                Figures.rate(high));
        Function<TimeRange, Prose> span =
                time -> Prose.of("from about {} to {}", round(evidence, time.start()), round(evidence, time.end()));
        if (busy.size() > MOST_TIMES_TOLD) {
            return prose.then("It is high {}, with no steady rhythm.", Lifetime.howOften(busy.size()));
        }
        return busy.size() == 1
                ? prose.then("It is high {}.", span.apply(busy.get(0)))
                : prose.then("It is high {}, and {}.", span.apply(busy.get(0)), span.apply(busy.get(1)));
    }

    private static Prose describe(Evidence evidence, Leg leg) {
        Prose change = Prose.of(
                "by a factor of {}, from about {} to {}",
                Figures.ratio(leg.high().rate() / leg.low().rate()),
                Figures.rate(leg.from().rate()),
                Figures.rate(leg.to().rate()));
        return leg.sudden()
                ? Prose.of(
                        "Near {}, the whole load {} {}.",
                        evidence.moment(
                                leg.rises() ? leg.busy().start() : leg.busy().end()),
                        leg.rises() ? "steps up" : "drops",
                        change)
                : Prose.of(
                        "Between about {} and {}, the whole load {} {}.",
                        round(evidence, leg.time().start()),
                        round(evidence, leg.time().end()),
                        leg.rises() ? "rises" : "falls",
                        change);
    }

    private static Moment round(Evidence evidence, long time) {
        TimeRange log = evidence.index().bulk().time();
        long unit = ROUND_TIMES.stream()
                .filter(millis -> millis * PARTS_OF_A_ROUND_TIME <= log.length())
                .findFirst()
                .orElse(1L);
        return evidence.moment(Math.max(log.start(), Math.min(log.end(), Math.floorDiv(time + unit / 2, unit) * unit)));
    }

    private static long middle(Level level) {
        return level.time().start() + level.time().length() / 2;
    }

    private static String meaning(Evidence evidence, List<Leg> legs) {
        Leg first = legs.get(0);
        if (legs.size() == 1 && !first.rises()) {
            return first.sudden()
                    ? "Some callers may have stopped."
                    : "It may be a night or a weekend, or callers that are leaving.";
        } else if (evidence.verdict() == Verdict.HOTSPOT) {
            return "More nodes will meet it only once the hotspot is gone.";
        }
        TimeRange last = first.to().time();
        boolean stillRising = legs.size() == 1
                && !first.sudden()
                && evidence.index().bulk().time().end() - last.end() < 2 * last.length();
        return stillRising ? "If it goes on, add nodes ahead of it." : "Size the cluster for the peak.";
    }
}
