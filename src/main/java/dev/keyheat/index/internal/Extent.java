package dev.keyheat.index.internal;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Some keys over some time, named by the keys themselves. Unlike a {@link Region}, it means the same in any index.
 *
 * @param keys null for all
 * @param time null for all; of no length for a moment
 */
public record Extent(@Nullable Keys keys, @Nullable TimeRange time) {
    public static final Extent EVERYTHING = new Extent(null, null);

    /** Both ends are inclusive. */
    public record Keys(RowKey first, RowKey last) {}

    /** What spans all of an index's keys or time stays open, and so spans all of another's. */
    public static Extent of(AccessIndex index, Region region) {
        KeyRange ranks = region.keys();
        TimeRange bulk = index.bulk().time();
        boolean allTime = region.time().covers(bulk) && region.time().length() <= 2 * bulk.length();
        return new Extent(
                ranks.size() == index.keys() ? null : new Keys(index.key(ranks.from()), index.key(ranks.to() - 1)),
                allTime ? null : region.time());
    }

    public boolean isMoment() {
        return time != null && time.length() == 0;
    }

    /** It is never empty: where the index has none of the keys, it is at the next one. */
    public Region in(AccessIndex index) {
        KeyRange ranks = keys == null ? index.whole().keys() : SameKeys.between(index, keys.first, keys.last);
        return new Region(
                ranks.isEmpty() ? KeyRange.of(Math.min(ranks.from(), index.keys() - 1)) : ranks,
                time == null ? index.bulk().time() : isMoment() ? new TimeRange(time.start(), time.start() + 1) : time);
    }

    /** {@code 2025-01-15 10:00:00 to 10:05:00, keys a to b}. */
    public String describe(KeyStyle style, TimeText times) {
        Stream<String> when =
                Stream.ofNullable(time).map(range -> isMoment() ? times.moment(range.start()) : times.range(range));
        Stream<String> where = Stream.ofNullable(keys)
                .map(ends -> ends.first.equals(ends.last)
                        ? "key " + style.name(ends.first)
                        : "keys " + style.name(ends.first) + " to " + style.name(ends.last));
        return equals(EVERYTHING) ? "The whole log" : Stream.concat(when, where).collect(Collectors.joining(", "));
    }
}
