package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.Clock;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.movement.Tail.Drive;
import dev.keyheat.advice.internal.movement.TailFinder.Front;
import dev.keyheat.advice.internal.movement.TailFinder.Track;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.infer.Counting;
import dev.keyheat.schema.internal.layout.TimeFinder;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells what makes a track's keys keep moving on: a time, a counter, or something else that all writers share. */
final class TailClassifier {
    private static final int NEIGHBOURS = 200;
    private static final int FEWEST_NEIGHBOURS = 8;
    private static final int SPOTS_LOOKED_AT = 12;
    private static final int HITS_A_SPOT = 8;

    /** With so many keys behind each value, the value is a moment and no id of one thing. */
    private static final int KEYS_A_SHARED_VALUE = 20;

    /** A job over old rows starts with a write on fewer of them than this. */
    private static final double FEW_WRITTEN_FIRST = 0.1;

    /** A job reads a row once and may write it back. New rows that readers chase are visited more often. */
    private static final int VISITS_OF_A_JOB = 2;

    private static final double MOSTLY_VISITED_SO = 0.7;

    /** Of the reads at random until a job ends, half or more come before it. Hardly any come before a row is made. */
    private static final double READ_AHEAD = 0.2;

    private static final int FEWEST_READS = 20;
    private static final int RECORDS_LOOKED_AT = 2_000;

    /** A writer may look for a row before it makes it, but not by one part in this many of the whole run. */
    private static final int PARTS_OF_A_RUN = 20;

    private static final int MUCH_OF_AN_ALPHABET = 8;

    /** A version 1 UUID runs through its alphabet too, but for more of the log than this. */
    private static final double NOT_THROUGHOUT = 0.8;

    /** The part of a track's fronts that must share a longer prefix for it to be the stem. */
    private static final double SHARING_A_STEM = 0.9;

    /** A word that is no hex number, then digits, and perhaps a suffix: {@code user0042}, {@code 0042-a}. */
    private static final Pattern WORD_AND_NUMBER =
            Pattern.compile("(?:[^\\d\\p{Cntrl}]*[g-zG-Z_-]\\D*)?\\d+(?:[-_.:=].*)?");

    private final AccessIndex index;

    TailClassifier(AccessIndex index) {
        this.index = index;
    }

    /** None if the keys come in no order, and writers share nothing. */
    Optional<Tail> classify(Track track) {
        Front typical = track.fronts().stream()
                .sorted(Comparator.comparingInt(Front::firstNewByte))
                .toList()
                .get(track.fronts().size() / 2);
        RowKey key = typical.key();
        int position = Math.max(
                0,
                Math.min(
                        key.length() - 1,
                        Math.max(typical.firstNewByte(), track.stem().length())));
        KeyField field = typical.fieldAt(position);
        Span whole = typical.spanOf(field);
        int direction = Walk.direction(index, track.spots());
        Optional<Encoding> time = Optional.of(field.encoding())
                .filter(Encoding::isTime)
                .or(() -> field.encoding().isFramed() ? Optional.empty() : timeIn(track, whole));
        if (time.isPresent()) {
            return Optional.of(tail(track, typical, whole, time.get(), Drive.TIME, direction));
        }
        if (field.kind() == FieldKind.TIME
                && new CyclicTime(index, typical.type()).showsTimeOfDay(track.spots(), field)) {
            return Optional.of(tail(track, typical, whole, field.encoding(), Drive.TIME, direction));
        }
        Span moving = movingPart(key, whole, position, track.stem().length());
        List<RowKey> values = valuesAround(typical, moving);
        List<RowKey> distinct = values.stream().distinct().toList();
        if (field.kind() != FieldKind.COUNTER && distinct.size() * KEYS_A_SHARED_VALUE <= values.size()) {
            return Optional.of(tail(track, typical, moving, field.encoding(), Drive.SHARED_VALUE, direction))
                    .filter(tail -> !isOneNewEntity(track, field, moving));
        } else if (direction == 0) {
            return Optional.empty();
        }
        boolean counts =
                field.kind() == FieldKind.COUNTER || (field.kind() != FieldKind.TIME && Counting.counts(distinct));
        return Optional.of(
                tail(track, typical, moving, field.encoding(), counts ? Drive.COUNTER : Drive.ORDERED_ID, direction));
    }

    /** One entity of many that becomes busy has new keys too, but no other follows it, and splits catch up. */
    private static boolean isOneNewEntity(Track track, KeyField field, Span value) {
        return field.kind() == FieldKind.ID
                && track.fronts().stream()
                                .map(front -> value.of(front.key()))
                                .distinct()
                                .count()
                        == 1
                && track.fronts().get(0).type().schema().movingBehind(field).isEmpty();
    }

    /** Whether a job sets its order, and not the key: its rows, or at least their ids, were there before it came to them. */
    boolean walksOldRows(Tail tail) {
        return index.info().namesOperations() && (isReadAhead(tail) || isACopy(tail) || isVisitedOnce(tail));
    }

    /** Rows that others find long before the load comes to them were there all along. */
    private boolean isReadAhead(Tail tail) {
        if (tail.drive() == Drive.TIME) {
            return false;
        }
        KeyHistory history = new KeyHistory(index);
        TimeRange run = tail.time(index);
        List<Integer> reads = KeyRanges.someRecords(index, tail.keys(), RECORDS_LOOKED_AT)
                .filter(record -> index.time(record) < run.end() && history.findsRows(record))
                .boxed()
                .toList();
        long longBefore = run.length() / PARTS_OF_A_RUN;
        return reads.size() >= FEWEST_READS
                && Sampling.share(reads, record -> history.comesLongBeforeAWrite(record, longBefore)) >= READ_AHEAD;
    }

    /** Ids from a clock start alike, and go on. Those that a job copies or loads in sorted order fill their alphabet, and end. */
    private boolean isACopy(Tail tail) {
        long firstBytes = tail.spots().stream()
                .map(spot -> index.key(spot.centre()))
                .filter(key -> key.length() > tail.moving().start())
                .map(key -> key.byteAt(tail.moving().start()))
                .distinct()
                .count();
        return tail.drive() == Drive.ORDERED_ID
                && !tail.field().kind().moves()
                && firstBytes >= MUCH_OF_AN_ALPHABET
                && (double) tail.time(index).length()
                        < NOT_THROUGHOUT * (double) index.bulk().time().length();
    }

    private boolean isVisitedOnce(Tail tail) {
        List<Integer> ranks = tail.spots().stream()
                .flatMap(spot -> Sampling.spread(spot.hits(), HITS_A_SPOT).stream())
                .map(Spot.Hit::rank)
                .toList();
        return Sampling.share(ranks, new KeyHistory(index)::isMade) < FEW_WRITTEN_FIRST
                && Sampling.share(ranks, rank -> !isVisitedOften(rank, tail)) > MOSTLY_VISITED_SO
                && !tail.keepsPaceWithTheClock(index)
                && !isCurrentVersion(tail);
    }

    /** Readers of the current version of a data set are all over its keys at once, and stay until the next. A job is in one place. */
    private boolean isCurrentVersion(Tail tail) {
        return tail.drive() == Drive.SHARED_VALUE
                && TimeSteps.ofTails(index, List.of(tail), tail.spots().get(0).period())
                        .filter(steps -> steps.takeTurns(index))
                        .filter(steps -> Sampling.share(
                                        tail.spots(),
                                        spot -> steps.blocks().stream()
                                                .anyMatch(block -> block.keys().contains(spot.centre())
                                                        && 2 * spot.keys().size()
                                                                > block.keys().size()))
                                > 0.5)
                        .isPresent();
    }

    private boolean isVisitedOften(int rank, Tail tail) {
        int first = index.firstRecord(rank);
        int further = first + VISITS_OF_A_JOB;
        long soon = index.time(first) + tail.spots().get(0).period().time().length();
        return further < index.firstRecord(rank + 1) && index.time(further) < soon;
    }

    private static Tail tail(Track track, Front typical, Span moving, Encoding encoding, Drive drive, int direction) {
        RowKey key = typical.key();
        boolean longerStem = moving.start() > track.stem().length()
                && Sampling.share(track.fronts(), front -> front.key().sharedLength(key) >= moving.start())
                        > SHARING_A_STEM;
        RowKey stem = longerStem ? key.slice(0, moving.start()) : track.stem();
        return new Tail(typical.type(), stem, key, moving, encoding, drive, direction < 0, track.spots());
    }

    /** A field may be a time behind one prefix, and something else in the rest of its row type. */
    private Optional<Encoding> timeIn(Track track, Span field) {
        List<Spot.Hit> hits = Sampling.spread(track.spots(), SPOTS_LOOKED_AT).stream()
                .flatMap(spot -> {
                    KeyRange core = spot.core();
                    return Sampling.spread(
                            spot.hits().stream()
                                    .filter(hit -> core.contains(hit.rank()))
                                    .toList(),
                            HITS_A_SPOT)
                            .stream();
                })
                .toList();
        return TimeFinder.whole(new Values(
                hits.stream()
                        .map(hit -> Span.characters(field.of(index.key(hit.rank()))))
                        .toList(),
                index.info().clock() == Clock.WALL
                        ? hits.stream()
                                .mapToLong(hit -> index.time(hit.record()))
                                .toArray()
                        : null));
    }

    /** The part of a field behind the stem, or just its number if only a word comes before that. */
    private static Span movingPart(RowKey key, Span field, int position, int stemLength) {
        Span rest = new Span(Math.min(field.end(), Math.max(field.start(), stemLength)), field.end());
        Span digits = Span.digitsAround(key, position);
        boolean number = digits.length() > 0
                && digits.end() > rest.start()
                && WORD_AND_NUMBER.matcher(Span.characters(rest.of(key))).matches();
        return number ? new Span(Math.max(rest.start(), digits.start()), Math.min(rest.end(), digits.end())) : rest;
    }

    /** The moving part of the keys in the middle of a spot, in key order. Without padding, only those as long. */
    private List<RowKey> valuesAround(Front front, Span moving) {
        int centre = front.spot().centre();
        int from = Math.max(front.spot().core().from(), centre - NEIGHBOURS / 2);
        int to = Math.min(front.spot().core().to(), centre + NEIGHBOURS / 2);
        if (to - from < FEWEST_NEIGHBOURS) {
            from = Math.max(0, centre - FEWEST_NEIGHBOURS / 2);
            to = Math.min(index.keys(), centre + FEWEST_NEIGHBOURS / 2);
        }
        int digits = Span.digitsAround(front.key(), moving.start()).length();
        List<RowKey> values = new ArrayList<>();
        for (int rank = from; rank < to; rank++) {
            RowKey key = index.key(rank);
            if (key.sharedLength(front.key()) >= moving.start()
                    && (digits != moving.length()
                            || Span.digitsAround(key, moving.start()).length() == digits)) {
                values.add(moving.of(key));
            }
        }
        return values;
    }
}
