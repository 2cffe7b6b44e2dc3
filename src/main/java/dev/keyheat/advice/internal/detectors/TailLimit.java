package dev.keyheat.advice.internal.detectors;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.movement.TailGroup;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.contrast.internal.Area;
import java.util.List;

/** What a tail that makes no hotspot means for the cluster. */
public final class TailLimit {
    /** A request alone is one unit of work, so at this many units an access, most work is rows and bytes. */
    private static final double MOSTLY_ROWS_AND_BYTES = 2;

    /** A row or a tail with this many times a node's share already idles a fifth of the cluster, and is no limit ahead. */
    static final double OVER_A_NODES_SHARE = 1.25;

    /** A cluster with this part of its nodes at work, or more, is too near to what a fix aims at to be worth one. */
    private static final double BUSY_ENOUGH = 0.75;

    /** A share that would round to 100%. */
    private static final double ALL = 0.995;

    /** Shares that differ by less than this factor look alike in the picture. */
    private static final double FAR_MORE = 1.5;

    private TailLimit() {}

    /** {@code all the load}, or {@code 45% of the load}. */
    public static String load(double share) {
        return share > ALL ? "all the load" : Math.round(100 * share) + "% of the load";
    }

    /** Whether a tail slows no period, and still keeps a good part of the nodes idle all through the log. */
    static boolean idlesNodes(Evidence evidence, TailGroup group) {
        return evidence.verdict() == Verdict.HEALTHY
                && isThroughout(evidence, group)
                && group.leader().share() * evidence.nodes() >= OVER_A_NODES_SHARE
                && evidence.replay().effectiveNodes().orElse(evidence.nodes()) < BUSY_ENOUGH * evidence.nodes()
                && evidence.movement().sweeping().isEmpty();
    }

    /** Whether it crowds a tablet in most ticks. */
    static boolean isThroughout(Evidence evidence, TailGroup group) {
        return 2 * group.leader().spots().size() >= evidence.movement().ticksLookedAt();
    }

    /** A sentence for a tail that {@link #idlesNodes}. */
    static Prose describeIdleNodes(Evidence evidence) {
        return Prose.of(
                "That makes no period slow, but the cluster gets the work of only {} of its {} nodes.",
                Figures.oneDecimal(evidence.replay().effectiveNodes().orElseThrow()),
                evidence.nodes());
    }

    /**
     * One sentence.
     *
     * @param share the busiest tail's part of the load
     * @param times when the tails run
     */
    public static Prose describe(Evidence evidence, double share, List<TimeRange> times) {
        return share * Replay.slowBelow(evidence.nodes()) < 1
                ? ceiling(evidence, share, "no cluster")
                : Prose.of("{}", whyNoHotspot(evidence, share, times));
    }

    /** A sentence on the most nodes that can be kept busy beside a part of the load that only one of them can serve. */
    static Prose ceiling(Evidence evidence, double share, String noCluster) {
        long most = Math.round(1 / Math.max(share, Double.MIN_NORMAL));
        return Prose.of(
                "That {} {}, but {} gets the work of more than about {}.",
                most < evidence.nodes() ? "hardly slows" : "is fine on",
                Figures.counted(evidence.nodes(), "node"),
                noCluster,
                Figures.whole(most));
    }

    private static String whyNoHotspot(Evidence evidence, double share, List<TimeRange> times) {
        List<Period> lasted = evidence.replay().periods().stream()
                .filter(period -> times.stream().anyMatch(time -> time.covers(period.time())))
                .toList();
        if (lasted.size() < Evidence.SLOW_PERIODS_OF_A_HOTSPOT) {
            return "One node takes all of that, but it is too brief to slow the cluster for long.";
        }
        double work = lasted.stream().mapToDouble(Period::work).sum();
        double accesses = lasted.stream().mapToDouble(Period::load).sum();
        if (work >= MOSTLY_ROWS_AND_BYTES * accesses) {
            return "One node takes all of that. Scans or large rows are so much more work that they hide it, but by itself it would hold the cluster to the work of about "
                    + Figures.oneDecimal(1 / share) + " nodes.";
        }
        return 2 * lasted.stream().filter(Period::isSlow).count() > lasted.size()
                ? "A heavier load hides it for now. By itself it would hold the cluster to the work of about "
                        + Figures.oneDecimal(1 / share) + " nodes, so a new key must spread it too."
                : "It moves on slowly enough for the splits to keep up, so it does not yet limit the cluster.";
    }

    /** A tail's load is its part of the work. Where scans or large rows are much of that, the picture shows it far larger. */
    static Prose withShareOfRequests(Prose cause, Evidence evidence, double share, Area area) {
        double requests = evidence.measure(area).share();
        return requests >= FAR_MORE * share
                        && evidence.replay().totalWork()
                                >= FAR_MORE * (double) evidence.index().accesses()
                ? cause.then(
                        "Scanned rows and bytes count as load too: of the requests alone, these keys have {}.",
                        Figures.percent(requests))
                : cause;
    }
}
