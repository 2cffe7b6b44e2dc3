package dev.keyheat.schema.internal.infer;

import dev.keyheat.access.Clock;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.access.internal.time.TimeScanner;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Finds the keys that start with a time among others that start with an id, as when two writers order their fields
 * differently. No constant tells such keys apart, but the first digits of the time do.
 */
final class LeadingTimes {
    private static final int KEYS_LOOKED_AT = 400;

    /** An id now and then reads as a time, but not in this part of the keys. */
    private static final double SHARE_BEYOND_CHANCE = 0.02;

    /** So many digits are plainly the start of a time, and stay the same for months. */
    private static final int FEWEST_DIGITS = 3;

    /** A log crosses a change in those digits once or twice at most. */
    private static final int MOST_PREFIXES = 3;

    /** A long number is seldom this near the time of its access by chance. */
    private static final long NEAR = 400 * Dates.DAY;

    /** Of the keys that are written as times, this part must be that near, or they are ids. */
    private static final double BELIEVED = 0.85;

    private final AccessIndex index;
    private final KeySet keys;
    private final int from;
    private final TimeScanner scanner = new TimeScanner();

    private LeadingTimes(AccessIndex index, KeySet keys, int from) {
        this.index = index;
        this.keys = keys;
        this.from = from;
    }

    /** Prefixes that end inside a time which follows the stem. None if no key has one there, or nearly all do. */
    static List<RowKey> prefixes(AccessIndex index, KeySet keys, RowKey stem) {
        return new LeadingTimes(index, keys, stem.length()).prefixes();
    }

    private List<RowKey> prefixes() {
        List<SampledKey> sample =
                KeySample.ofRecords(index, keys, KEYS_LOOKED_AT).keys();
        List<SampledKey> timed =
                sample.stream().filter(key -> isWrittenAsATime(key.key())).toList();
        if (Math.min(timed.size(), sample.size() - timed.size()) < Math.max(2, SHARE_BEYOND_CHANCE * sample.size())
                || Sampling.share(timed, this::isBelievable) < BELIEVED) {
            return List.of();
        }
        List<RowKey> prefixes = new ArrayList<>();
        for (SampledKey key : timed) {
            if (prefixes.stream().noneMatch(key.key()::startsWith)) {
                Optional<RowKey> prefix = prefixOfTimesAlone(key.key());
                if (prefix.isEmpty() || prefixes.size() == MOST_PREFIXES) {
                    return List.of();
                }
                prefixes.add(prefix.get());
            }
        }
        return prefixes;
    }

    /** The shortest prefix of a key that no id has. The times lie together, so an id would be first or last under it. */
    private Optional<RowKey> prefixOfTimesAlone(RowKey key) {
        return IntStream.range(from + FEWEST_DIGITS, endOfTime(key))
                .mapToObj(length -> key.slice(0, length))
                .filter(prefix -> {
                    KeyRange under =
                            keys.within(KeySet.of(index.keysWithPrefix(prefix))).extent();
                    return isWrittenAsATime(index.key(under.from())) && isWrittenAsATime(index.key(under.to() - 1));
                })
                .findFirst();
    }

    private boolean isWrittenAsATime(RowKey key) {
        return endOfTime(key) > from;
    }

    /** Ids of ten digits are written as seconds are. */
    private boolean isBelievable(SampledKey key) {
        return scanner.endOfDate(key.key().toBytes(), from, key.key().length()) > from
                || (index.info().clock() == Clock.WALL
                        && Math.abs(scanner.read(key.key().toBytes(), from, endOfTime(key.key())) - key.born()) < NEAR);
    }

    /** Where a date or a count since 1970 ends that follows the stem; or where the stem does, if there is none. */
    private int endOfTime(RowKey key) {
        byte[] bytes = key.toBytes();
        if (bytes.length <= from) {
            return from;
        }
        int date = scanner.endOfDate(bytes, from, bytes.length);
        int end = from;
        while (end < bytes.length && Character.isLetterOrDigit(bytes[end])) {
            end++;
        }
        return date > from ? date : scanner.read(bytes, from, end) == TimeScanner.NOT_A_TIME ? from : end;
    }
}
