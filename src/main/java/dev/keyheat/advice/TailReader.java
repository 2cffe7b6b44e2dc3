package dev.keyheat.advice;

import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.Tail.Drive;
import dev.keyheat.advice.TailFinder.Front;
import dev.keyheat.advice.TailFinder.Track;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/** Names what drives a track on, from the shape of its keys. */
final class TailReader {
    private static final int NEIGHBOURS = 200;

    /** With so many keys behind each value, the value is a moment and no id of one thing. */
    private static final int KEYS_A_SHARED_VALUE = 20;

    private final AccessIndex index;
    private final ClockReader clock;

    TailReader(AccessIndex index) {
        this.index = index;
        clock = new ClockReader(index.info().clock());
    }

    /** None if the keys come in no order, and writers share nothing. */
    Optional<Tail> read(Track track) {
        List<Front> fronts = track.fronts();
        Front typical = fronts.stream()
                .sorted((a, b) -> a.parting() - b.parting())
                .toList()
                .get(fronts.size() / 2);
        RowKey key = typical.key();
        int position = Math.min(
                key.length() - 1, Math.max(typical.parting(), track.stem().length()));
        int direction = Walk.direction(index, track.spots());
        Optional<Span> time = clock.around(timedKeys(track), position)
                .filter(span -> span.start() >= track.stem().length() || span.length() >= 10)
                .map(span -> new Span(span.start(), Math.min(span.end(), key.length())));
        if (time.isPresent()) {
            return Optional.of(tail(track, key, time.get(), Drive.TIME, direction));
        }
        Span field = field(key, Math.max(0, position), track.stem().length());
        List<RowKey> values = valuesAround(typical, field);
        if (values.stream().distinct().count() * KEYS_A_SHARED_VALUE <= values.size()) {
            return Optional.of(tail(track, key, field, Drive.SHARED_VALUE, direction));
        } else if (direction == 0) {
            return Optional.empty();
        }
        boolean counts = Counting.counts(values.stream().distinct().toList());
        return Optional.of(tail(track, key, field, counts ? Drive.COUNTER : Drive.ORDERED_ID, direction));
    }

    /** Whether the rows were there before the log began: a job reads or deletes each once, and no write makes them. */
    boolean walksOldRows(Tail tail) {
        List<Integer> ranks = tail.spots().stream()
                .flatMap(spot -> Sample.spread(spot.hits(), 8).stream())
                .map(Spot.Hit::rank)
                .toList();
        return index.info().namesOperations()
                && Sample.share(ranks, rank -> index.operation(index.firstRecord(rank)) == Operation.WRITE) < 0.1
                && Sample.share(ranks, rank -> visitsWhileNew(rank, tail) <= 2) > 0.7
                && !keepsPaceWithTheClock(tail);
    }

    private int visitsWhileNew(int rank, Tail tail) {
        int first = index.firstRecord(rank);
        int third = first + 2;
        long soon = index.time(first) + tail.spots().get(0).period().time().length();
        return third < index.firstRecord(rank + 1) && index.time(third) < soon ? 3 : 1;
    }

    /** Reads of the newest rows stay a fixed time behind the clock; a job that reads history does not. */
    private boolean keepsPaceWithTheClock(Tail tail) {
        KeyBuilder millis = KeyTemplate.parse("{key|epoch:ms}").builder(Delimiter.NONE);
        LongSummaryStatistics lags = new LongSummaryStatistics();
        for (Spot spot : tail.spots()) {
            Access value = new Access().key(tail.moving().of(index.key(spot.centre())));
            if (tail.drive() == Drive.TIME && millis.build(value, 0, 0)) {
                lags.accept(spot.time().start() - Long.parseLong(millis.key().toString()));
            }
        }
        return lags.getCount() > 1
                && 4 * (lags.getMax() - lags.getMin()) < tail.time(index).length();
    }

    private static Tail tail(Track track, RowKey key, Span moving, Drive drive, int direction) {
        RowKey stem = moving.start() > track.stem().length()
                        && Sample.share(track.fronts(), front -> front.key().sharedLength(key) >= moving.start()) > 0.9
                ? key.slice(0, moving.start())
                : track.stem();
        return new Tail(stem, key, moving, drive, direction < 0, track.spots());
    }

    private List<TimedText> timedKeys(Track track) {
        return Sample.spread(track.spots(), 12).stream()
                .flatMap(spot -> {
                    KeyRange core = spot.core();
                    return Sample.spread(
                            spot.hits().stream()
                                    .filter(hit -> core.contains(hit.rank()))
                                    .toList(),
                            7)
                            .stream();
                })
                .map(hit -> new TimedText(index.key(hit.rank()), index.time(hit.record())))
                .toList();
    }

    /** The rest of the segment that holds a byte, or just its number if only a word comes before that. */
    private Span field(RowKey key, int position, int stemLength) {
        List<Span> segments = Span.segments(key, index.delimiter());
        Span segment = segments.get(Span.segmentAt(segments, position));
        Span rest = new Span(Math.min(segment.end(), Math.max(segment.start(), stemLength)), segment.end());
        Span digits = Ground.digitsAround(key, position);
        boolean wordAndNumber =
                Span.characters(rest.of(key)).matches("(?:[^\\d\\p{Cntrl}]*[g-zG-Z_-]\\D*)?\\d+(?:[-_.:=].*)?");
        return wordAndNumber && digits.length() > 0
                ? new Span(Math.max(rest.start(), digits.start()), digits.end())
                : rest;
    }

    /** The moving field of the keys in the middle of a spot, in key order. Without padding, only those as long. */
    private List<RowKey> valuesAround(Front front, Span field) {
        int centre = front.spot().centre();
        int from = Math.max(front.spot().core().from(), centre - NEIGHBOURS / 2);
        int to = Math.min(front.spot().core().to(), centre + NEIGHBOURS / 2);
        if (to - from < 8) {
            from = Math.max(0, centre - 4);
            to = Math.min(index.keys(), centre + 4);
        }
        int digits = Ground.digitsAround(front.key(), field.start()).length();
        List<RowKey> values = new ArrayList<>();
        for (int rank = from; rank < to; rank++) {
            RowKey key = index.key(rank);
            if (key.sharedLength(front.key()) >= field.start()
                    && (digits != field.length()
                            || Ground.digitsAround(key, field.start()).length() == digits)) {
                values.add(field.of(key));
            }
        }
        return values;
    }
}
