package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.List;
import java.util.Optional;

/** A range that goes dark for just as long as another is bright, and loses about as much as that one gains. */
public final class Failover {
    /** The gain is between this part of the loss and the inverse. Clients that are moved retry, and some give up. */
    private static final double AS_MUCH = 0.6;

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
                .filter(keys -> {
                    double part = gain(evidence, lit, time) / -gain(evidence, keys, time);
                    return part >= AS_MUCH && part <= 1 / AS_MUCH;
                })
                .findFirst();
    }

    /** In accesses a second, against as long a time on either side, which a rhythm changes little. */
    private static double gain(Evidence evidence, KeyRange keys, TimeRange time) {
        List<TimeRange> beside = TimeRanges.shared(
                TimeRanges.between(List.of(time), evidence.index().bulk().time()),
                List.of(new TimeRange(time.start() - time.length(), time.end() + time.length())));
        return rate(evidence, keys, List.of(time)) - rate(evidence, keys, beside);
    }

    private static double rate(Evidence evidence, KeyRange keys, List<TimeRange> times) {
        return evidence.rate(
                Area.of(times.stream().map(time -> new Region(keys, time)).toList()));
    }
}
