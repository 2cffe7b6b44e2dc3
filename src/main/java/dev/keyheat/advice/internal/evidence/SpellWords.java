package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Prose;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import java.util.List;
import java.util.LongSummaryStatistics;

/** Sentences on the times at which something comes, and on what it costs the cluster then. */
public final class SpellWords {
    /** Where this part of the periods are slow, a finding does not say which. */
    private static final double NEARLY_ALL_PERIODS = 0.9;

    /** Of two lengths that differ by this factor, neither is the usual one. */
    private static final int UNLIKE = 2;

    /** Something that runs for this many times as long on either side of a gap has only paused. */
    private static final int PAUSES_A_RUN = 3;

    private SpellWords() {}

    /** A sentence on how often something comes, with a space before it; nothing if it comes once. */
    public static Prose returns(Evidence evidence, List<TimeRange> times) {
        if (times.size() == 1) {
            return Prose.of("");
        }
        TimeRange pause = new TimeRange(
                /* start= */ times.get(0).end(), /* end= */ times.get(1).start());
        if (times.size() == 2 && times.stream().allMatch(time -> time.length() > PAUSES_A_RUN * pause.length())) {
            return Prose.of(" It pauses from {} to {}.", evidence.moment(pause.start()), evidence.moment(pause.end()));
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
