package dev.keyheat.schema.internal.rowtypes;

import dev.keyheat.access.Clock;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.access.internal.time.TimeScanner;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.infer.KeySample;
import dev.keyheat.schema.internal.infer.SampledKey;
import dev.keyheat.schema.internal.layout.TimeFinder;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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

    private final AccessIndex index;
    private final KeySet keys;
    private final int from;
    private final TimeScanner scanner = new TimeScanner();
    private final List<SampledKey> sample;
    /** The lengths at which the letters and digits that follow the stem are a count since 1970, in some spelling. */
    private final Map<Integer, Encoding> counts = new HashMap<>();

    private LeadingTimes(AccessIndex index, KeySet keys, int from) {
        this.index = index;
        this.keys = keys;
        this.from = from;
        sample = KeySample.ofRecords(index, keys, KEYS_LOOKED_AT).keys();
        sample.stream()
                .collect(Collectors.groupingBy(key -> lead(key.key()).length()))
                .forEach((length, alike) -> {
                    if (length > FEWEST_DIGITS
                            && isNotable(alike.size())
                            && isNotable(sample.size() - alike.size())
                            && index.info().clock() == Clock.WALL) {
                        TimeFinder.whole(new Values(
                                        alike.stream()
                                                .map(key -> Span.characters(lead(key.key())))
                                                .toList(),
                                        alike.stream()
                                                .mapToLong(SampledKey::born)
                                                .toArray()))
                                .ifPresent(encoding -> counts.put(length, encoding));
                    }
                });
    }

    /** Prefixes that end inside a time which follows the stem. None if no key has one there, or nearly all do. */
    static List<RowKey> prefixes(AccessIndex index, KeySet keys, RowKey stem) {
        return new LeadingTimes(index, keys, stem.length()).prefixes();
    }

    private List<RowKey> prefixes() {
        List<SampledKey> timed =
                sample.stream().filter(key -> isWrittenAsATime(key.key())).toList();
        if (!isNotable(timed.size()) || !isNotable(sample.size() - timed.size())) {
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

    private boolean isNotable(int sampled) {
        return sampled >= Math.max(2, SHARE_BEYOND_CHANCE * sample.size());
    }

    /** Where a date or a count since 1970 ends that follows the stem; or where the stem does, if there is none. */
    private int endOfTime(RowKey key) {
        if (key.length() <= from) {
            return from;
        }
        RowKey lead = lead(key);
        boolean counted = Stream.ofNullable(counts.get(lead.length()))
                .flatMapToLong(encoding -> encoding.millis(lead).stream())
                .anyMatch(time -> Math.abs(time - index.time().start())
                        < NEAR + index.time().length());
        return Math.max(scanner.endOfDate(key.toBytes(), from, key.length()), counted ? from + lead.length() : from);
    }

    /** The letters and digits that follow the stem. */
    private RowKey lead(RowKey key) {
        int start = Math.min(from, key.length());
        int end = start;
        while (end < key.length() && key.byteAt(end) < 0x80 && Character.isLetterOrDigit(key.byteAt(end))) {
            end++;
        }
        return key.slice(start, end);
    }
}
