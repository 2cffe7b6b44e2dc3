package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Prose;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.Region;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** Sentences on the times at which something comes, and on what it costs the cluster then. */
public final class SpellWords {
    /** Where this part of the periods are slow, a finding does not say which. */
    private static final double NEARLY_ALL_PERIODS = 0.9;

    /** Of two lengths that differ by this factor, neither is the usual one. */
    private static final int UNLIKE = 2;

    /** Something that runs for this many times as long on either side of a gap has only paused. */
    private static final int PAUSES_A_RUN = 3;

    /** A backlog is sent in a quarter of the time that it took to gather, or shows by then. */
    private static final int SOON = 4;

    /** A load wanders by less than this factor. */
    private static final double JUMP = 1.6;

    /** Fewer records vary by that much by chance. */
    private static final int LEAST_OF_A_JUMP = 100;

    private SpellWords() {}

    /** A sentence on how often something comes, with a space before it; nothing if it comes once. */
    public static Prose returns(Evidence evidence, List<TimeRange> times) {
        if (times.size() == 1) {
            return Prose.of("");
        }
        TimeRange pause = new TimeRange(
                /* start= */ times.get(0).end(), /* end= */ times.get(1).start());
        if (times.size() == 2 && times.stream().allMatch(time -> time.length() > PAUSES_A_RUN * pause.length())) {
            return Prose.of(
                    " It pauses from {} to {}{}.",
                    evidence.moment(pause.start()),
                    evidence.moment(pause.end()),
                    catchesUp(evidence, pause) ? ", and the load then jumps, as when a backlog is sent" : "");
        }
        LongSummaryStatistics lengths =
                times.stream().mapToLong(TimeRange::length).summaryStatistics();
        return Prose.of(
                " It comes {}, for {}, first at {} and last at {}.",
                Lifetime.howOften(times.size()),
                times.size() == 2 && lengths.getMax() > UNLIKE * lengths.getMin()
                        ? "about " + evidence.length(times.get(0).length()) + " and then "
                                + evidence.length(times.get(1).length())
                        : "about "
                                + evidence.length(
                                        (long) Sampling.median(times.stream().mapToDouble(TimeRange::length)))
                                + " each",
                evidence.moment(times.get(0).start()),
                evidence.moment(times.get(times.size() - 1).start()));
    }

    private static boolean catchesUp(Evidence evidence, TimeRange pause) {
        long length = pause.length();
        LongFunction<Area> from = start -> Area.of(
                List.of(new Region(evidence.index().whole().keys(), new TimeRange(start, start + 1 + length / SOON))));
        Area after = from.apply(pause.end());
        return evidence.measure(after).inside().records() >= LEAST_OF_A_JUMP
                && LongStream.of(pause.start() - length, pause.end() + length)
                        .allMatch(start -> evidence.rate(after) >= JUMP * evidence.rate(from.apply(start)));
    }

    /** A sentence on how many nodes' work the cluster gets while some periods are slow. */
    public static Prose slowdown(Evidence evidence, List<Period> slowed) {
        Replay replay = evidence.replay();
        TimeRange time =
                slowed.stream().map(Period::time).reduce(TimeRange::span).orElseThrow();
        List<Period> slow = replay.periods().stream()
                .filter(period -> period.isSlow() && period.time().overlaps(time))
                .toList();
        double working = slow.stream().mapToDouble(Period::work).sum()
                / slow.stream()
                        .mapToDouble(period -> period.work() / period.effectiveNodes())
                        .sum();
        if (slow.size() >= NEARLY_ALL_PERIODS * replay.periods().size()) {
            return Prose.of(
                    "The cluster gets the work of {} of its {} nodes.",
                    Figures.oneDecimal(replay.effectiveNodes().orElse(working)),
                    replay.nodes());
        }
        return Prose.of(
                "In {} of {} periods, the cluster gets the work of {} of its {} nodes.",
                Figures.whole(slow.size()),
                Figures.whole(replay.periods().size()),
                Figures.oneDecimal(working),
                replay.nodes());
    }
}
