package dev.keyheat.advice.internal.times;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.Moment;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Rhythm;
import dev.keyheat.advice.internal.evidence.Week;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.times.LoadCourse.Leg;
import dev.keyheat.contrast.internal.Area;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;

/** Says how a load rises and falls, and what follows from that. */
final class TrendWords {
    /** A sentence with more times in it than this is too long to follow. */
    private static final int MOST_TIMES_TOLD = 2;

    /** A time is told to the longest of these milliseconds that the log has so many of, since it is known no better. */
    private static final List<Long> ROUND_TIMES = List.of(3_600_000L, 600_000L, 60_000L, 10_000L, 1_000L);

    private static final int PARTS_OF_A_ROUND_TIME = 20;

    private static final double NEARLY_A_DAY = 0.9;

    /** From night to day takes between these parts of a day. */
    private static final double SHORTEST_SLOPE_OF_A_DAY = 0.15;

    private static final double LONGEST_SLOPE_OF_A_DAY = 0.75;

    private TrendWords() {}

    /**
     * The area is of all keys, in the times at which the load is high.
     *
     * @param spread a sentence on how the change goes from key to key, with a space before it; empty if all keys have it at once
     */
    static Prose of(Evidence evidence, List<Leg> legs, Area busy, Prose spread) {
        return Prose.of("{}{}", course(evidence, Prose.of("whole load"), legs, busy.times()), spread)
                .then(
                        "That comes from the clients, and not from the key. {}",
                        fitADay(evidence, legs)
                                ? "It fits day and night, though the log is too short to be sure of a rhythm. "
                                        + atThePeak(evidence)
                                : Callers.behind(evidence, busy).isPresent()
                                        ? "Look first at the caller that stands out."
                                        : meaning(evidence, legs));
    }

    /** @param load what rises and falls, with no article */
    static Prose course(Evidence evidence, Prose load, List<Leg> legs, List<TimeRange> busy) {
        return legs.size() == 1 ? describe(evidence, load, legs.get(0)) : describe(evidence, load, legs, busy);
    }

    private static Prose describe(Evidence evidence, Prose load, List<Leg> legs, List<TimeRange> busy) {
        double low = legs.stream().mapToDouble(leg -> leg.low().rate()).min().orElseThrow();
        double high = legs.stream().mapToDouble(leg -> leg.high().rate()).max().orElseThrow();
        Prose prose = Prose.of(
                "The {} goes up and down by a factor of {}, between about {} and {}.",
                load,
                Figures.ratio(high / low),
                Figures.rate(low),
                Figures.rate(high, low));
        List<TimeRange> quiet = TimeRanges.between(busy, busy.get(0).span(busy.get(busy.size() - 1)));
        boolean dips = !legs.get(0).rises()
                && legs.get(legs.size() - 1).rises()
                && !quiet.isEmpty()
                && TimeRanges.length(quiet) < TimeRanges.length(busy);
        List<TimeRange> told = dips ? quiet : busy;
        String level = dips ? "low" : "high";
        if (told.size() > MOST_TIMES_TOLD) {
            // A quicker rhythm may have hidden this one from the search for cycles.
            OptionalLong cycle = Lifetime.cycle(told);
            return prose.then(
                    "It is {} {}, {}.",
                    level,
                    Lifetime.howOften(told.size()),
                    cycle.isPresent()
                            ? "about " + evidence.length(cycle.getAsLong()) + " apart"
                            : "with no steady rhythm");
        }
        Function<TimeRange, Prose> span =
                time -> Prose.of("from about {} to {}", round(evidence, time.start()), round(evidence, time.end()));
        return told.size() == 1
                ? prose.then("It is {} {}.", level, span.apply(told.get(0)))
                : prose.then("It is {} {}, and {}.", level, span.apply(told.get(0)), span.apply(told.get(1)));
    }

    private static Prose describe(Evidence evidence, Prose load, Leg leg) {
        Prose change = Prose.of(
                "by a factor of {}, from about {} to {}",
                Figures.ratio(leg.high().rate() / leg.low().rate()),
                Figures.rate(leg.from().rate(), leg.low().rate()),
                Figures.rate(leg.to().rate(), leg.low().rate()));
        return leg.sudden()
                ? Prose.of(
                        "Near {}, the {} {} {}.",
                        evidence.moment(
                                leg.rises() ? leg.busy().start() : leg.busy().end()),
                        load,
                        leg.rises() ? "steps up" : "drops",
                        change)
                : Prose.of(
                        "Between about {} and {}, the {} {} {}.",
                        round(evidence, leg.time().start()),
                        round(evidence, leg.time().end()),
                        load,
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

    private static String meaning(Evidence evidence, List<Leg> legs) {
        Leg first = legs.get(0);
        if (legs.size() == 1 && !first.rises()) {
            return first.sudden()
                    ? "Some callers may have stopped."
                    : "It may be a night or a weekend, or callers that are leaving.";
        }
        TimeRange last = first.to().time();
        boolean stillRising = legs.size() == 1
                && !first.sudden()
                && evidence.index().bulk().time().end() - last.end() < 2 * last.length();
        return stillRising && evidence.verdict() != Verdict.HOTSPOT
                ? "If it goes on, add nodes ahead of it."
                : atThePeak(evidence);
    }

    private static String atThePeak(Evidence evidence) {
        return evidence.verdict() == Verdict.HOTSPOT
                ? "More nodes will meet it only once the hotspot is gone."
                : "Size the cluster for the peak.";
    }

    /** Whether a log of one to three days rises and falls only by degrees, and each time over some hours. */
    private static boolean fitADay(Evidence evidence, List<Leg> legs) {
        double days = (double) evidence.index().bulk().time().length() / Week.DAY;
        return evidence.index().info().clock() == Clock.WALL
                && days > NEARLY_A_DAY
                && days < Rhythm.LEAST_CYCLES
                && legs.stream()
                        .allMatch(leg -> !leg.sudden()
                                && (double) leg.time().length() < LONGEST_SLOPE_OF_A_DAY * Week.DAY
                                && (double) leg.time().length() > SHORTEST_SLOPE_OF_A_DAY * Week.DAY);
    }
}
