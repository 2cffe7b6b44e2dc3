package dev.keyheat.advice;

import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.Optional;

/**
 * Finds a leading field that follows the clock but comes round again, such as the minute of the hour. Its load walks
 * old ground as a sweep's does, yet no job drives it and it never ends.
 */
final class ClockFace {
    private static final int LEAST_VALUES = 3;

    private ClockFace() {}

    static Optional<Tail> find(AccessIndex index, List<Spot> spots, Sample sample) {
        int position = sample.firstVarying().position();
        List<Spot> guilty = Spot.guiltyOf(spots).isEmpty()
                ? spots
                : spots.stream().filter(Spot::guilty).toList();
        ClockReader clock = new ClockReader(index.info().clock());
        List<Stamp> values = guilty.stream()
                .map(spot -> spot.hits().get(spot.hits().size() / 2))
                .map(hit -> new Stamp(
                        segment(index, hit.rank(), position).of(index.key(hit.rank())), index.time(hit.record())))
                .toList();
        if (values.stream().map(Stamp::text).distinct().count() < LEAST_VALUES
                || Sample.share(values, clock::isTimeOfDay) < 0.8) {
            return Optional.empty();
        }
        int rank = guilty.get(0).centre();
        RowKey key = index.key(rank);
        Span moving = segment(index, rank, position);
        return Optional.of(new Tail(key.slice(0, moving.start()), key, moving, Tail.Drive.TIME, false, guilty));
    }

    private static Span segment(AccessIndex index, int rank, int position) {
        List<Span> segments = Span.segments(index.key(rank), index.delimiter());
        return segments.get(Math.min(position, segments.size()) - 1);
    }
}
