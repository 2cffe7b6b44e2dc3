package dev.keyheat.advice;

import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.Walk.Stretch;
import dev.keyheat.cluster.Period;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds a leading field that follows the clock but comes round again, such as the minute of the hour or the start
 * of a version 1 UUID. Its load walks old ground as a sweep's does, yet no job drives it and it never ends.
 */
final class ClockFace {
    private static final int LEAST_VALUES = 3;
    private static final int NEIGHBOURS = 1_000;

    private ClockFace() {}

    static Optional<Tail> find(AccessIndex index, List<Spot> spots, Sample sample, int periodsLookedAt) {
        List<Period> slow = Spot.guiltyOf(spots);
        List<Spot> own =
                slow.isEmpty() ? spots : spots.stream().filter(Spot::guilty).toList();
        int position = sample.firstVarying().position();
        boolean readable = showsTimeOfDay(index, own, position);
        boolean endless = slow.size() >= Math.max(LEAST_VALUES, 0.8 * periodsLookedAt);
        if (!readable && !(endless && wrapsAround(index, own))) {
            return Optional.empty();
        }
        int rank = own.get(0).centre();
        RowKey key = index.key(rank);
        Span moving = segment(index, rank, position);
        Tail.Drive drive = readable ? Tail.Drive.TIME : Tail.Drive.ORDERED_ID;
        return Optional.of(new Tail(key.slice(0, moving.start()), key, moving, drive, false, own));
    }

    private static boolean showsTimeOfDay(AccessIndex index, List<Spot> spots, int position) {
        List<TimedText> values = spots.stream()
                .map(spot -> spot.hits().get(spot.hits().size() / 2))
                .map(hit -> new TimedText(
                        segment(index, hit.rank(), position).of(index.key(hit.rank())), index.time(hit.record())))
                .toList();
        return values.stream().map(TimedText::text).distinct().count() >= LEAST_VALUES
                && Sample.share(values, new ClockReader(index.info().clock())::isTimeOfDay) >= 0.8;
    }

    /** Whether the load goes round more than once, making keys that join no older entity. */
    private static boolean wrapsAround(AccessIndex index, List<Spot> spots) {
        List<Stretch> stretches = Walk.stretches(spots);
        boolean comesBack = stretches.stream()
                .anyMatch(one -> stretches.stream()
                        .anyMatch(other -> other.tick() > one.tick()
                                && other.keys().to() < one.keys().from()));
        Ground ground = new Ground(index);
        List<Spot> laterRounds = Sample.spread(spots, 48).stream()
                .filter(spot -> !ground.isNew(spot))
                .toList();
        return comesBack && Walk.course(spots) > 0 && Sample.share(laterRounds, spot -> isStranger(index, spot)) > 0.8;
    }

    /** A fleet's new key is most like its own vehicle's older ones. A clock's is as like those of the same moment. */
    private static boolean isStranger(AccessIndex index, Spot spot) {
        Ground ground = new Ground(index);
        int centre = spot.centre();
        RowKey key = index.key(centre);
        if (!spot.time().contains(ground.birth(centre))
                || index.operation(index.firstRecord(centre)) != Operation.WRITE) {
            return false;
        }
        return IntStream.range(centre + 1, Math.min(index.keys(), centre + NEIGHBOURS))
                .filter(rank -> spot.time().contains(ground.birth(rank)))
                .limit(1)
                .anyMatch(rank -> ground.partingByte(spot) <= key.sharedLength(index.key(rank)) + 1);
    }

    private static Span segment(AccessIndex index, int rank, int position) {
        List<Span> segments = Span.segments(index.key(rank), index.delimiter());
        return segments.get(Math.min(position, segments.size()) - 1);
    }
}
