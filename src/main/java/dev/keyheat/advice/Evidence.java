package dev.keyheat.advice;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import java.util.List;

/** What every detector may draw on, gathered once. */
record Evidence(
        AccessIndex index,
        Replay replay,
        Sample sample,
        Movement movement,
        List<TailGroup> tailGroups,
        LoadCurve curve,
        ScanLoad scans,
        Verdict verdict,
        Progress progress) {

    static Evidence gather(AccessIndex index, int nodes, Progress progress) {
        Replay replay = Replay.of(index, nodes, progress);
        Sample sample = Sample.of(index, index.whole().keys());
        Movement movement = new Movement(index, replay, sample, progress);
        return new Evidence(
                index,
                replay,
                sample,
                movement,
                TailGroup.of(movement.tails(), sample),
                LoadCurve.of(index, progress),
                ScanLoad.of(index, progress),
                verdict(replay, movement.slowWithoutSweep().size()),
                progress);
    }

    int nodes() {
        return replay.nodes();
    }

    /** False for a store that places keys by hash, to which advice on their order means nothing. */
    boolean orderMatters() {
        return index.info().placement() == Placement.RANGE;
    }

    /** {@code 5 s}, or {@code 500 accesses} where line order is the clock. */
    String length(long millis) {
        return TimeText.utc(index.info().clock()).length(millis);
    }

    /** How far into the log a time is, which holds in any zone. */
    String offset(long time) {
        return length(Math.max(0, time - index.bulk().time().start())) + " into the log";
    }

    /** A sentence on what some slow periods leave of the cluster. */
    Prose toll(List<Period> guilty) {
        TimeRange time =
                guilty.stream().map(Period::time).reduce(TimeRange::span).orElseThrow();
        List<Period> slow = replay.periods().stream()
                .filter(period -> period.isSlow() && period.time().overlaps(time))
                .toList();
        double working = slow.stream().mapToLong(Period::load).sum()
                / slow.stream()
                        .mapToDouble(period -> period.load() / period.effectiveNodes())
                        .sum();
        if (slow.size() >= 0.9 * replay.periods().size()) {
            return Prose.of("The cluster gets the work of {} of its {} nodes.", Figures.oneDecimal(working), nodes());
        }
        return Prose.of(
                "In {} of {} periods, starting {}, the cluster gets the work of {} of its {} nodes.",
                Figures.whole(slow.size()),
                Figures.whole(replay.periods().size()),
                offset(time.start()),
                Figures.oneDecimal(working),
                nodes());
    }

    private static Verdict verdict(Replay replay, int slowPeriods) {
        if (slowPeriods >= 2 || !replay.hotRows().isEmpty()) {
            return Verdict.HOTSPOT;
        } else if (slowPeriods == 1) {
            return Verdict.BURST;
        }
        return replay.periods().isEmpty() ? Verdict.TOO_LITTLE_DATA : Verdict.HEALTHY;
    }
}
