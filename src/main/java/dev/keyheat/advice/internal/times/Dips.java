package dev.keyheat.advice.internal.times;

import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.LoadCurve;
import dev.keyheat.advice.internal.shapes.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the times in which the whole load drops at once and comes back. The search for dark blocks goes by the log's mean,
 * so it takes a night for darker than an outage at noon.
 */
final class Dips {
    private static final int STEPS = 160;
    /** The level on either side of a dip is the median of so many steps. */
    private static final int STEPS_BESIDE = 4;
    /** A dip has this part of that level or less, as a dark block has. */
    private static final double DARK = 0.33;
    /** So many standard deviations of the load that is missing are no chance. */
    private static final double DEVIATIONS = 6;
    /** More dips than this are how the load always is. */
    private static final int MOST_DIPS = 2;

    private Dips() {}

    /** The picture's dark blocks, and any dips that those miss. */
    static List<Block> withDarkBlocks(Evidence evidence) {
        return with(evidence.shapes().quiet(), of(evidence));
    }

    /** Some dark blocks, and those of some dips that are at other times. */
    static List<Block> with(List<Block> dark, List<Block> dips) {
        return Stream.concat(
                        dark.stream(),
                        dips.stream()
                                .filter(dip -> dark.stream()
                                        .noneMatch(
                                                block -> block.times().stream().anyMatch(dip.time()::overlaps))))
                .toList();
    }

    static List<Block> of(Evidence evidence) {
        List<Block> dips = evidence.rhythm().isPresent() || evidence.week().isPresent()
                ? new OffBeat(evidence).dips()
                : fromALevel(evidence, DARK);
        // With no load at all it is a gap in the log.
        List<Block> withLoad = dips.stream().filter(dip -> dip.ratio() > 0).toList();
        return withLoad.size() > 1 && dips.size() > MOST_DIPS ? List.of() : withLoad;
    }

    /** Those of the whole load that fall to some part of their level, or lower. */
    static List<Block> fromALevel(Evidence evidence, double partLeft) {
        LoadCurve curve = evidence.curve().coarser(STEPS);
        double usual = curve.median(0, curve.steps());
        double weight = Math.max(
                curve.roughness(),
                (double) evidence.index().accesses() / evidence.index().records());
        List<Block> dips = new ArrayList<>();
        for (int from = STEPS_BESIDE; from < curve.steps() - STEPS_BESIDE; from++) {
            double before = curve.median(from - STEPS_BESIDE, from);
            int to = IntStream.range(from, curve.steps())
                    .filter(at -> 2 * curve.load(at) > before)
                    .findFirst()
                    .orElse(curve.steps());
            if (to > from && to + STEPS_BESIDE <= curve.steps()) {
                double level = Math.min(before, curve.median(to, to + STEPS_BESIDE));
                double left = curve.median(from, to);
                // At the usual load it is the calm between two bursts.
                if (level > 0
                        && left <= partLeft * level
                        && 2 * left < usual
                        && (level - left) * (to - from) >= DEVIATIONS * Math.sqrt(weight * level * (to - from))) {
                    dips.add(new Block(
                            evidence.index().whole().keys(),
                            List.of(exactly(
                                    evidence.curve(), curve.time(from - 1, to + 1), curve.rate(level + left) / 2)),
                            left / level));
                    from = to;
                }
            }
        }
        return dips;
    }

    /** Within some time, the stretch of a fine curve that lies furthest under a rate in all. */
    private static TimeRange exactly(LoadCurve fine, TimeRange within, double rate) {
        TimeRange best = within;
        double most = 0;
        double lack = 0;
        for (int at = 0, from = 0; at < fine.steps(); at++) {
            lack = within.contains(fine.time(at, at + 1).start()) ? lack + rate - fine.rate(fine.load(at)) : 0;
            if (lack <= 0) {
                lack = 0;
                from = at + 1;
            } else if (lack > most) {
                most = lack;
                best = fine.time(from, at + 1);
            }
        }
        return best;
    }
}
