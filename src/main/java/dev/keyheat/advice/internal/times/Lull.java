package dev.keyheat.advice.internal.times;

import dev.keyheat.access.Clock;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Week;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.OptionalLong;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Some ranges that are quiet at the same times, and so have one cause. The first one's times stand for all. */
record Lull(Evidence evidence, List<Block> blocks) {
    /** Two edges that lie within this part of the log are one moment in the picture. */
    private static final double SAME_MOMENT = 0.02;

    /** A load that moves arrives at between this part of its rate and the inverse. */
    private static final double SAME_RATE = 0.8;

    /** A smaller part of a load may be a health check, which says nothing of the rest. */
    private static final double NOTABLE = 0.05;

    /** Of neighbouring blocks, the part in order less the part out of it. */
    private static final double IN_ORDER = 0.7;

    /** Whether each comes once, and nearly all later than the one above in the picture, or nearly all earlier. */
    static boolean comeInKeyOrder(List<Block> blocks) {
        long[] middles = blocks.stream()
                .sorted(Comparator.comparingInt(block -> block.keys().from()))
                .mapToLong(block -> block.time().start() + block.time().length() / 2)
                .toArray();
        return blocks.stream().allMatch(block -> block.times().size() == 1)
                && Sampling.netSteps(middles) >= IN_ORDER * (middles.length - 1);
    }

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

    /** Whether keys that are in use for most of the log get next to nothing for the rest. */
    boolean isStopOfLastingLoad() {
        return times().size() == 1
                && !isFromTheStart()
                && 2 * times().get(0).length() < log().length()
                && partLeft() < NOTABLE;
    }

    /** Whether it lasts for a quarter to two thirds of a day, and keeps some load, which an outage seldom does. */
    boolean fitsANight() {
        return lastForHours(times());
    }

    /** Whether it comes on both sides of one time that is as long as a day's use is. */
    boolean isAroundADay() {
        return times().size() == 2 && timesInUse().size() == 1 && lastForHours(timesInUse());
    }

    private boolean lastForHours(List<TimeRange> times) {
        return evidence.index().info().clock() == Clock.WALL
                && times.stream().allMatch(time -> 4 * time.length() >= Week.DAY && 3 * time.length() <= 2 * Week.DAY)
                && partLeft() >= NOTABLE;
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
        return evidence.rate(inUse());
    }

    /** The part of that rate that they keep. */
    double partLeft() {
        return evidence.rate(quiet()) / usualRate();
    }

    /** Whether some sort of access, which is a notable part of the usual load, goes on at about its usual rate. */
    boolean keeps(ToDoubleFunction<Tally> sort) {
        double usual = evidence.rate(inUse(), sort);
        return usual >= NOTABLE * usualRate() && areAlike(usual, evidence.rate(quiet(), sort));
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

    /** Whether the other keys are in use just while these are quiet, or else take over the same load by degrees or in stages. */
    boolean handsOverTo(Lull other) {
        List<TimeRange> taken = other.timesInUse();
        if (times().size() > 1 || taken.isEmpty() || isFromTheStart()) {
            return false;
        } else if (taken.size() > 1) {
            // The new keys may have had a backfill before.
            return other.isFromTheStart() && isToTheEnd() && isQuietJustIn(other.lastTimeInUse());
        }
        return isQuietJustIn(taken)
                || (isToTheEnd()
                        && taken.get(0).covers(times().get(0))
                        && (areAlike(usualRate(), other.usualRate()) || isGainedBy(other)));
    }

    /** As a list of one. There must be such a time. */
    List<TimeRange> lastTimeInUse() {
        List<TimeRange> all = timesInUse();
        return all.subList(all.size() - 1, all.size());
    }

    /** How many milliseconds apart it comes, if it does so evenly. Edges that are the log's own say nothing of that. */
    OptionalLong cycle() {
        List<TimeRange> times = times();
        LongSummaryStatistics cycles = IntStream.range(1, times.size())
                .boxed()
                .flatMapToLong(at -> LongStream.concat(
                        LongStream.of(times.get(at).start() - times.get(at - 1).start())
                                .filter(unused -> at > 1 || !isFromTheStart()),
                        LongStream.of(times.get(at).end() - times.get(at - 1).end())
                                .filter(unused -> at < times.size() - 1 || !isToTheEnd())))
                .summaryStatistics();
        return times.size() >= Lifetime.TIMES_OF_A_HABIT ? Lifetime.cycle(cycles) : OptionalLong.empty();
    }

    /** Whether other keys have as much more while these are quiet as these have less. */
    private boolean isGainedBy(Lull other) {
        KeySet keys = new KeySet(other.blocks.stream().map(Block::keys).toList());
        return areAlike(
                usualRate() - evidence.rate(quiet()),
                evidence.rate(Diagnosis.areaOf(keys, times())) - evidence.rate(Diagnosis.areaOf(keys, timesInUse())));
    }

    /** Whether it loses about the rate that some other accesses have while they last. */
    boolean losesAsMuchAs(Area other) {
        return areAlike(usualRate() - evidence.rate(quiet()), evidence.rate(other));
    }

    private static boolean areAlike(double rate, double other) {
        return Math.min(rate / other, other / rate) >= SAME_RATE;
    }

    private List<TimeRange> otherTimes(Block block) {
        return TimeRanges.between(block.times(), log());
    }

    private TimeRange log() {
        return evidence.index().bulk().time();
    }
}
