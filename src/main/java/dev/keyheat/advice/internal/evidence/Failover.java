package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.heatmap.internal.FieldTree;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.PrefixTree.Branch;
import dev.keyheat.index.Region;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** A range that goes dark for just as long as another is bright, and loses about as much as that one gains. */
public final class Failover {
    /** The gain is between this part of the loss and the inverse. Clients that are moved retry, and some give up. */
    private static final double AS_MUCH = 0.6;

    /** With more prefixes than this, one of them would gain as much by chance. */
    private static final int MOST_REGIONS = 16;

    /** A load wanders by less than this part of itself. */
    private static final double PLAIN_GAIN = 0.25;

    private static final int SHORTER = 4;

    private Failover() {}

    /** The keys whose load some others take over for a time, if there are any. */
    public static Optional<KeyRange> sourceOf(Evidence evidence, Area bright) {
        List<TimeRange> times = bright.times();
        if (times.size() > 1
                || times.get(0).start() <= evidence.index().bulk().time().start()
                || bright.strips().size() > 1) {
            return Optional.empty();
        }
        KeyRange lit = bright.strips().get(0).keys();
        TimeRange time = times.get(0);
        return evidence.shapes().quiet().stream()
                .filter(dark -> !dark.keys().overlaps(lit))
                .filter(dark -> dark.times().stream().anyMatch(one -> TimeRanges.haveTheSameEdges(one, time)))
                .map(Block::keys)
                .filter(keys -> takesOver(evidence, lit, keys, time))
                .findFirst();
    }

    /** The prefix that takes over the load of some dark keys for a time, though it may be too large to look bright for that. */
    public static Optional<KeyRange> standbyOf(Evidence evidence, KeyRange dark, TimeRange time) {
        AccessIndex index = evidence.index();
        if (time.start() <= index.bulk().time().start()) {
            return Optional.empty();
        }
        return new FieldTree(index, evidence.table())
                .children(index.whole().keys(), MOST_REGIONS).stream()
                        .map(Branch::keys)
                        .filter(keys -> !keys.overlaps(dark) && takesOver(evidence, keys, dark, time))
                        .filter(keys -> reaches(time)
                                .anyMatch(reach -> gain(evidence, keys, time, reach)
                                        >= PLAIN_GAIN * rate(evidence, keys, List.of(time))))
                        .findFirst();
    }

    private static boolean takesOver(Evidence evidence, KeyRange standby, KeyRange dark, TimeRange time) {
        return reaches(time)
                .mapToDouble(reach -> gain(evidence, standby, time, reach) / -gain(evidence, dark, time, reach))
                .anyMatch(part -> part >= AS_MUCH && part <= 1 / AS_MUCH);
    }

    /** As long a time on either side is changed little by a rhythm. A shorter one leaves out the copy that comes before a cutover. */
    private static LongStream reaches(TimeRange time) {
        return LongStream.of(time.length(), Math.max(1, time.length() / SHORTER));
    }

    /** In accesses a second, against so many milliseconds on either side. */
    private static double gain(Evidence evidence, KeyRange keys, TimeRange time, long reach) {
        List<TimeRange> beside = TimeRanges.shared(
                TimeRanges.between(List.of(time), evidence.index().bulk().time()),
                List.of(new TimeRange(time.start() - reach, time.end() + reach)));
        return rate(evidence, keys, List.of(time)) - rate(evidence, keys, beside);
    }

    private static double rate(Evidence evidence, KeyRange keys, List<TimeRange> times) {
        return evidence.rate(
                Area.of(times.stream().map(time -> new Region(keys, time)).toList()));
    }
}
