package dev.keyheat.advice.internal.times;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The writes or the reads of some keys, in times at which they are more or fewer than at others.
 *
 * @param writes whether it is about the writes, which include deletes, or else about the reads and scans
 */
record MixChange(Evidence evidence, Block block, boolean writes) {
    /** A course is followed through so many parts of the log. */
    private static final int PARTS = 8;

    /** A change comes by degrees if no three neighbouring parts span this much of it. A step lies within three. */
    private static final double OF_A_STEP = 0.7;

    /** Nor may the rate go back from one part to the next by this much of the change. */
    private static final double OF_A_TURN = 0.1;

    /** A smaller factor hardly changes a colour. */
    private static final double HARDLY_SEEN = 1.3;

    /** Of the block's times and the others, it takes those that come as a change: the fewer, and else the later. */
    static MixChange of(Evidence evidence, Block found, boolean writes) {
        MixChange rough = new MixChange(evidence, found, writes);
        List<TimeRange> others = rough.otherTimes();
        boolean turned = !others.isEmpty()
                && (others.size() < Lifetime.TIMES_OF_A_HABIT
                        ? others.get(0).start() > found.time().start()
                        : TimeRanges.length(others) < TimeRanges.length(found.times()));
        return turned ? new MixChange(evidence, new Block(found.keys(), others, 1 / found.ratio()), writes) : rough;
    }

    Kind kind() {
        return writes ? Kind.WRITE_CHANGE : Kind.READ_CHANGE;
    }

    /** The same keys and times, for the other side. */
    MixChange otherSide() {
        return new MixChange(evidence, block, !writes);
    }

    List<TimeRange> times() {
        return block.times();
    }

    List<TimeRange> otherTimes() {
        return TimeRanges.between(times(), evidence.index().bulk().time());
    }

    /** The side's accesses a second, in some times. */
    double rate(List<TimeRange> times) {
        return evidence.rate(Diagnosis.areaOf(KeySet.of(block.keys()), times), this::side);
    }

    /** The side's accesses among some. */
    double side(Tally some) {
        return writes ? some.writes() : some.accesses() - some.writes();
    }

    /** How many accesses it adds or takes away, going by the shorter of its own times and the others. */
    double amount() {
        return Math.abs(rate(times()) - rate(otherTimes()))
                * Math.min(TimeRanges.length(times()), TimeRanges.length(otherTimes()))
                / 1_000;
    }

    /** The side's part of the accesses in some times. */
    double share(List<TimeRange> times) {
        return rate(times) / (rate(times) + otherSide().rate(times));
    }

    /** How many times its usual rate the side has. */
    double factor() {
        return rate(times()) / rate(otherTimes());
    }

    boolean rises() {
        return factor() > 1;
    }

    /** From 1 if some times are its own, to -1 if they are all others; 0 if they are the whole log or none of it. */
    double correlation(List<TimeRange> others) {
        double log = (double) evidence.index().bulk().time().length();
        double own = TimeRanges.length(times()) / log;
        double theirs = TimeRanges.length(others) / log;
        double both = TimeRanges.length(TimeRanges.shared(times(), others)) / log;
        double spread = own * (1 - own) * theirs * (1 - theirs);
        return spread > 0 ? (both - own * theirs) / Math.sqrt(spread) : 0;
    }

    /** Whether it differs by a factor from the times just before it, and from those just after. A time of day that is always quiet is no change. */
    boolean standsOutBy(double factor) {
        long log = evidence.index().bulk().time().length();
        return IntStream.of(-1, 1)
                .mapToObj(way -> Area.of(times().stream()
                                .map(time -> {
                                    long shift = way * Math.min(time.length(), log / PARTS);
                                    return new Region(
                                            block.keys(), new TimeRange(time.start() + shift, time.end() + shift));
                                })
                                .toList())
                        .times())
                .map(near -> TimeRanges.shared(near, otherTimes()))
                .filter(near -> !near.isEmpty())
                .allMatch(near -> Math.pow(rate(times()) / rate(near), rises() ? 1 : -1) >= factor);
    }

    boolean isByDegrees() {
        double[] rates = course();
        double whole = rates[PARTS - 1] - rates[0];
        return IntStream.range(1, PARTS).allMatch(at -> (rates[at] - rates[at - 1]) / whole > -OF_A_TURN)
                && IntStream.range(2, PARTS).allMatch(at -> (rates[at] - rates[at - 2]) / whole < OF_A_STEP);
    }

    /** The side's rate in each of a few equal parts of the log. */
    double[] course() {
        TimeRange log = evidence.index().bulk().time();
        return IntStream.range(0, PARTS)
                .mapToDouble(part -> rate(List.of(new TimeRange(
                        log.start() + log.length() * part / PARTS, log.start() + log.length() * (part + 1) / PARTS))))
                .toArray();
    }

    /** Whether the load of both sides together stays about as it is. */
    boolean isHidden() {
        double factor = rate(times()) + otherSide().rate(times());
        factor /= rate(otherTimes()) + otherSide().rate(otherTimes());
        return Math.max(factor, 1 / factor) < HARDLY_SEEN;
    }

    /** Whether the load of both sides together goes the same way. */
    boolean carriesTheLoad() {
        double gain = rate(times()) - rate(otherTimes());
        double ofOthers = otherSide().rate(times()) - otherSide().rate(otherTimes());
        return gain * (gain + ofOthers) > 0;
    }
}
