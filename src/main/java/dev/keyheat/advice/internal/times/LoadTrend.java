package dev.keyheat.advice.internal.times;

import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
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

/** The whole load rises or falls, so that the picture brightens or fades from left to right. It is always a note. */
public final class LoadTrend implements Detector {
    /** A jump spreads over no more than so many parts of the course. */
    private static final double PARTS_OF_A_SLOPE = 3.5;

    /** The part of the load that some rows have wanders by less than this factor. */
    private static final double SAME_PART = 1.2;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        List<Leg> legs = legs(evidence, earlier).stream()
                .filter(leg -> !isNamed(evidence, leg, earlier) && !isOfAQuietRange(evidence, leg))
                .toList();
        if (legs.isEmpty()) {
            return List.of();
        }
        KeyRange keys = evidence.index().whole().keys();
        List<Region> regions = LoadCourse.busyTimes(legs).stream()
                .map(time -> new Region(keys, time))
                .toList();
        Optional<List<Region>> wedge = evidence.shapes().busy().stream()
                .filter(block -> RangeWords.isWholeTable(evidence, block.keys()))
                .map(Block::steps)
                .filter(steps -> !steps.isEmpty())
                .findFirst();
        Prose summary = TrendWords.of(
                evidence,
                legs,
                Area.of(regions),
                wedge.map(RangeWords::changeOfWidth).orElse(Prose.of("")));
        return List.of(
                Diagnosis.of(new Finding(Kind.TREND, Severity.NOTE, summary, wedge.orElse(regions), null, List.of())));
    }

    /** A dark block without the low ends of a trend that has a note. Those come by degrees, unless a job gives one a sharp edge. */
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
        return !Periodic.isAmong(earlier)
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
        if (!Periodic.isAmong(earlier)) {
            return LoadCourse.of(evidence);
        }
        return evidence.week()
                .map(week -> LoadCourse.beneathAWeek(evidence, week))
                .orElseGet(() -> LoadCourse.beneathARhythm(
                        evidence,
                        evidence.curve(),
                        evidence.rhythm().orElseThrow().length()));
    }

    /** Whether keys that go dark make half of the difference. Their own finding has the exact times, and says who is missing. */
    private static boolean isOfAQuietRange(Evidence evidence, Leg leg) {
        List<Region> whenLit = Dips.withDarkBlocks(evidence).stream()
                .filter(quiet -> (leg.sudden() || !RangeWords.isWholeTable(evidence, quiet.keys()))
                        && isDuring(leg.low(), quiet)
                        && !isDuring(leg.high(), quiet))
                .map(quiet -> new Region(quiet.keys(), leg.high().time()))
                .toList();
        return 2 * rate(evidence, whenLit, leg.high().time())
                > leg.high().rate() - leg.low().rate();
    }

    private static boolean isDuring(Level level, Block block) {
        return block.times().stream()
                .anyMatch(time ->
                        time.contains(level.time().start() + level.time().length() / 2));
    }

    /** Whether other findings make half of the difference between the two ends, or so much that the rest would not show. */
    private static boolean isNamed(Evidence evidence, Leg leg, List<Diagnosis> earlier) {
        double named = earlier.stream()
                .mapToDouble(other -> Math.max(0, added(evidence, leg, other)))
                .sum();
        double rest = leg.high().rate() - named;
        return named > 0
                && (2 * named > leg.high().rate() - leg.low().rate()
                        || rest < LoadCourse.CHANGE * leg.low().rate());
    }

    /** The rate that a finding brings to the high end of a leg and not to the low one. A tail that is at both is just the table's load. */
    private static double added(Evidence evidence, Leg leg, Diagnosis other) {
        return switch (other.finding().kind()) {
            case BURST ->
                leg.rises() && rate(evidence, other, leg.time()) > leg.low().rate()
                        ? leg.high().rate()
                        : rate(evidence, other, leg.high().time());
            case HOT_ROW, HOT_RANGE, SWEEP -> {
                double high = rate(evidence, other, leg.high().time());
                double low = rate(evidence, other, leg.low().time());
                // Rows that keep their part of the load only rise and fall with the rest.
                yield other.finding().kind() != Kind.SWEEP
                                && high * leg.low().rate()
                                        < SAME_PART * low * leg.high().rate()
                        ? 0
                        : high - low;
            }
            case FAILING_RANGE ->
                failures(evidence, other, leg.high().time())
                        - failures(evidence, other, leg.low().time());
            case PERIODIC, SLOW_RANGE, LARGE_ROW -> 0;
            default ->
                rate(evidence, other, leg.low().time()) > 0
                        ? 0
                        : rate(evidence, other, leg.high().time());
        };
    }

    /** Their rate. Each is sent again, as a rule, and so adds to the load. */
    private static double failures(Evidence evidence, Diagnosis failing, TimeRange time) {
        List<Region> regions = failing.during(time);
        return regions.isEmpty()
                ? 0
                : rate(evidence, regions, time)
                        * evidence.measure(Area.of(regions))
                                .inside()
                                .failedShare()
                                .orElse(0);
    }

    private static double rate(Evidence evidence, Diagnosis diagnosis, TimeRange time) {
        return rate(evidence, diagnosis.during(time), time);
    }

    private static double rate(Evidence evidence, List<Region> regions, TimeRange time) {
        return regions.isEmpty()
                ? 0
                : evidence.measure(Area.of(regions)).inside().accesses() * 1_000 / (double) time.length();
    }
}
