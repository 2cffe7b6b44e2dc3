package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.LoadCurve;
import dev.keyheat.advice.internal.evidence.Trend;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.Region;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** The whole load rises or falls by degrees, so that the picture brightens or fades from left to right. It is always a note. */
public final class LoadTrend implements Detector {
    /** Each step has ten records or more, so a quarter of this many steps is good to about a twentieth. */
    private static final int LEAST_STEPS = 160;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        LoadCurve curve = evidence.curve();
        if (curve.steps() < LEAST_STEPS) {
            return List.of();
        }
        int steps = curve.steps() / Trend.PARTS;
        IntToDoubleFunction load = quarter -> curve.mean(quarter * steps, (quarter + 1) * steps);
        int last = Trend.PARTS - 1;
        boolean rises = load.applyAsDouble(last) > load.applyAsDouble(0);
        IntFunction<TimeRange> time = quarter -> curve.time(quarter * steps, (quarter + 1) * steps);
        TimeRange busiest = time.apply(rises ? last : 0);
        return Trend.of(quarter -> load.applyAsDouble(rises ? quarter : last - quarter))
                .filter(trend -> !isNamed(
                        evidence,
                        time.apply(rises ? 0 : last),
                        busiest,
                        steps * (trend.last() - trend.first()),
                        earlier))
                .map(trend -> diagnose(evidence, trend, rises, busiest))
                .stream()
                .toList();
    }

    /** Whether other findings are about the whole load's course, or have half of what the busiest quarter has over the calmest. */
    private static boolean isNamed(
            Evidence evidence, TimeRange calmest, TimeRange busiest, double added, List<Diagnosis> earlier) {
        return earlier.stream().anyMatch(other -> switch (other.finding().kind()) {
            case BURST -> true;
            case HOT_ROW, HOT_RANGE, SWEEP ->
                2 * (accesses(evidence, other, busiest) - accesses(evidence, other, calmest)) > added;
            default ->
                other.isTail()
                        && 2 * accesses(evidence, other, busiest) > added
                        && accesses(evidence, other, calmest) == 0;
        });
    }

    private static double accesses(Evidence evidence, Diagnosis diagnosis, TimeRange time) {
        List<Region> during = diagnosis.during(time);
        return during.isEmpty() ? 0 : evidence.measure(Area.of(during)).inside().accesses();
    }

    private static String meaning(Evidence evidence, boolean rises) {
        if (!rises) {
            return "It may be the ebb of a day, or callers that are leaving.";
        }
        return evidence.verdict() == Verdict.HOTSPOT
                ? "More nodes will meet it only once the hotspot is gone."
                : "If it goes on, add nodes ahead of it.";
    }

    private static Diagnosis diagnose(Evidence evidence, Trend trend, boolean rises, TimeRange busiest) {
        LoadCurve curve = evidence.curve();
        Prose summary = Prose.of(
                "The whole load {} by degrees, from about {} in the log's first quarter to {} in its last. That comes from the clients, and not from the key. {}",
                rises ? "rises" : "falls",
                Figures.rate(curve.rate(rises ? trend.first() : trend.last())),
                Figures.rate(curve.rate(rises ? trend.last() : trend.first())),
                meaning(evidence, rises));
        Region region = new Region(evidence.index().whole().keys(), busiest);
        return Diagnosis.of(new Finding(Kind.TREND, Severity.NOTE, summary, List.of(region), null, List.of()));
    }
}
