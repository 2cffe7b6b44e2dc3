package dev.keyheat.advice.internal.times;

import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Some ranges that are quiet at the same times, and so have one cause. The first one's times stand for all. */
record Lull(Evidence evidence, List<Block> blocks) {
    /** Two edges that lie within this part of the log are one moment in the picture. */
    private static final double SAME_MOMENT = 0.02;

    /** A load that moves arrives at between this part of its rate and the inverse. */
    private static final double SAME_RATE = 0.8;

    /** Groups some blocks, in their order. The list may be changed. */
    static List<Lull> byTime(Evidence evidence, List<Block> blocks) {
        List<Lull> lulls = new ArrayList<>();
        for (Block block : blocks) {
            lulls.stream()
                    .filter(lull -> lull.isQuietJustIn(block.times()))
                    .findFirst()
                    .ifPresentOrElse(
                            lull -> lull.blocks.add(block),
                            () -> lulls.add(new Lull(evidence, new ArrayList<>(List.of(block)))));
        }
        return lulls;
    }

    List<TimeRange> times() {
        return blocks.get(0).times();
    }

    List<TimeRange> timesInUse() {
        return otherTimes(blocks.get(0));
    }

    boolean isFromTheStart() {
        return times().get(0).start() == log().start();
    }

    boolean isToTheEnd() {
        return blocks.get(0).time().end() == log().end();
    }

    Area quiet() {
        return Area.of(RangeWords.regions(blocks));
    }

    /** The same keys at all other times. */
    Area inUse() {
        return Area.of(blocks.stream()
                .flatMap(block -> otherTimes(block).stream().map(time -> new Region(block.keys(), time)))
                .toList());
    }

    /** The accesses a second that its keys get at other times. */
    double usualRate() {
        return rate(inUse());
    }

    /** The part of that rate that they keep. */
    double partLeft() {
        return rate(quiet()) / usualRate();
    }

    boolean isQuietJustIn(List<TimeRange> others) {
        double slack = SAME_MOMENT * (double) log().length();
        List<TimeRange> own = times();
        return own.size() == others.size()
                && IntStream.range(0, own.size())
                        .allMatch(at -> Math.abs(own.get(at).start()
                                                - others.get(at).start())
                                        <= slack
                                && Math.abs(own.get(at).end() - others.get(at).end()) <= slack);
    }

    /** Whether the other keys are in use just while these are quiet, or else take over the same load by degrees. */
    boolean handsOverTo(Lull other) {
        List<TimeRange> taken = other.timesInUse();
        if (times().size() > 1 || taken.size() != 1 || isFromTheStart()) {
            return false;
        }

        return isQuietJustIn(taken)
                || (isToTheEnd() && taken.get(0).covers(times().get(0)) && areAlike(usualRate(), other.usualRate()));
    }

    /** Whether it loses about the rate that some other accesses have while they last. */
    boolean losesAsMuchAs(Area other) {
        return areAlike(usualRate() - rate(quiet()), rate(other));
    }

    private static boolean areAlike(double rate, double other) {
        return Math.min(rate / other, other / rate) >= SAME_RATE;
    }

    private List<TimeRange> otherTimes(Block block) {
        List<TimeRange> others = new ArrayList<>();
        long from = log().start();
        for (TimeRange quiet : block.times()) {
            others.add(new TimeRange(from, quiet.start()));
            from = quiet.end();
        }
        others.add(new TimeRange(from, log().end()));
        return others.stream().filter(time -> time.length() > 0).toList();
    }

    private double rate(Area area) {
        return evidence.measure(area).inside().accesses()
                / area.times().stream()
                        .mapToDouble(time -> time.length() / 1_000.0)
                        .sum();
    }

    private TimeRange log() {
        return evidence.index().bulk().time();
    }
}
