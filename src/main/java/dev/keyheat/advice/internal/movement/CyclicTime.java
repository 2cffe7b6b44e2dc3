package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.Clock;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.sample.EntityBatch;
import dev.keyheat.cluster.Period;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Finds a leading field that follows the clock but comes round again, such as the minute of the hour or the start of a
 * version 1 UUID. Its load walks through keys in use, as a sweep's does, yet no job drives it and it never ends.
 */
final class CyclicTime {
    /** Fewer values than this could match the clock by chance. */
    private static final int LEAST_VALUES = 3;

    private static final int NEIGHBOURS = 1_000;
    private static final int SPOTS_LOOKED_AT = 48;

    /** Spots on the edge of a second or a round are ambiguous, so this part of them is enough. */
    private static final double MOST = 0.8;

    /** The period in which it starts over is seldom slow, so it need slow only this part of all. */
    private static final double ENDLESS = 0.7;

    /** By chance, one new key in four lies very near to one of an earlier round. With entities, nearly all do. */
    private static final double OF_NO_ENTITY = 0.55;

    /** It starts with the lower 32 bits of the ticks since October 1582. */
    private static final Pattern VERSION_1_UUID = Pattern.compile("(\\p{XDigit}{8})-?\\p{XDigit}{4}-?1\\p{XDigit}{3}");

    private static final long MILLIS_BEFORE_1970 = 12_219_292_800_000L;
    private static final long TICKS_A_MILLISECOND = 10_000;

    /** An id is written within half a minute of being made. One in seven older ones is as near by chance. */
    private static final long TICKS_APART = 30_000 * TICKS_A_MILLISECOND;

    private final AccessIndex index;
    private final KeyHistory history;
    private final RowType type;

    CyclicTime(AccessIndex index, RowType type) {
        this.index = index;
        this.type = type;
        history = new KeyHistory(index);
    }

    /** The spots are all of the row type, and on keys in use. */
    Optional<Tail> find(List<Spot> spots, int periodsLookedAt) {
        List<Period> slow = Spot.slowedPeriods(spots);
        List<Spot> own =
                slow.isEmpty() ? spots : spots.stream().filter(Spot::slows).toList();
        KeyField field = type.schema().firstVarying();
        boolean readable = showsTimeOfDay(own, field);
        boolean endless = slow.size() >= Math.max(LEAST_VALUES, ENDLESS * periodsLookedAt);
        RowKey key = index.key(own.get(0).centre());
        if (type.schema().spans(key).isEmpty()
                || !(readable || hasVersion1Uuids(own, field) || (endless && wrapsAround(own)))) {
            return Optional.empty();
        }
        Span moving = type.schema().span(field, key);
        Tail.Drive drive = readable ? Tail.Drive.TIME : Tail.Drive.ORDERED_ID;
        return Optional.of(new Tail(type, key.slice(0, moving.start()), key, moving, Encoding.TEXT, drive, false, own));
    }

    boolean showsTimeOfDay(List<Spot> spots, KeyField field) {
        List<Spot.Hit> hits = spots.stream()
                .map(spot -> spot.hits().get(spot.hits().size() / 2))
                .toList();
        Function<Spot.Hit, String> value = hit -> Span.characters(
                Objects.requireNonNullElse(type.schema().value(field, index.key(hit.rank())), RowKey.EMPTY));
        return index.info().clock() == Clock.WALL
                && hits.stream().map(value).distinct().count() >= LEAST_VALUES
                && Sampling.share(hits, hit -> isTimeOfDay(value.apply(hit), index.time(hit.record()))) >= MOST;
    }

    /** Such an id shows its time, so it needs no other proof. In a light log it may come round too fast to slow most periods. */
    private boolean hasVersion1Uuids(List<Spot> spots, KeyField field) {
        return Sampling.share(spots, spot -> {
                    Spot.Hit hit = spot.hits().get(spot.hits().size() / 2);
                    RowKey key = index.key(hit.rank());
                    Matcher id = VERSION_1_UUID.matcher(Span.characters(key));
                    return !type.schema().spans(key).isEmpty()
                            && id.find()
                            && id.start() == type.schema().span(field, key).start()
                            && Math.abs((int) (Long.parseLong(id.group(1), 16) - ticksOf(index.time(hit.record()))))
                                    < TICKS_APART;
                })
                >= MOST;
    }

    private static long ticksOf(long millis) {
        return (millis + MILLIS_BEFORE_1970) * TICKS_A_MILLISECOND;
    }

    /** Whether a value is the hour of a time, or ends in its minute or its second. */
    private static boolean isTimeOfDay(String value, long time) {
        String digits = value.replaceAll("[-:._]", "");
        if (!digits.matches("\\d{1,6}")) {
            return false;
        }
        long seconds = Math.floorDiv(time, 1_000);
        long number = Long.parseLong(digits);
        long last = number % 100;
        return last == Math.floorMod(seconds, 60)
                || last == Math.floorMod(seconds / 60, 60)
                || last == Math.floorMod(seconds, 100)
                || number == Math.floorMod(seconds / 3_600, 24);
    }

    /** Whether the load goes round more than once, making keys that belong to no older entity. */
    private boolean wrapsAround(List<Spot> spots) {
        List<Walk.Stretch> stretches = Walk.stretches(spots);
        boolean comesBack = stretches.stream()
                .anyMatch(one -> stretches.stream()
                        .anyMatch(other -> other.tick() > one.tick()
                                && other.keys().to() < one.keys().from()));
        List<Spot> laterRounds = Sampling.spread(spots, SPOTS_LOOKED_AT).stream()
                .filter(spot -> !history.isNew(spot))
                .toList();
        return comesBack
                && Walk.plainDirection(index, spots) > 0
                && Sampling.share(laterRounds, this::belongsToNoEntity) > OF_NO_ENTITY;
    }

    /**
     * Whether a spot's new key is no more like the older keys beside it than like other new ones. An entity's new key
     * shares the entity's whole id with its older keys, and less with the new key of the next entity. Keys that come in a batch have an entity.
     */
    private boolean belongsToNoEntity(Spot spot) {
        int centre = spot.centre();
        RowKey key = index.key(centre);
        if (!spot.time().contains(history.firstSeen(centre))
                || !history.isMade(centre)
                || EntityBatch.around(index, type, index.firstRecord(centre)).isPresent()) {
            return false;
        }
        return IntStream.range(centre + 1, Math.min(index.keys(), centre + NEIGHBOURS))
                .filter(rank -> spot.time().contains(history.firstSeen(rank)))
                .limit(1)
                .anyMatch(rank -> history.firstNewByte(spot) <= key.sharedLength(index.key(rank)) + 1);
    }
}
