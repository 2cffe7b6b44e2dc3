package dev.keyheat.index;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.Hashes;
import dev.keyheat.access.TimeRange;
import java.util.Arrays;

/** Passes on the accesses that a filter keeps. */
final class FilteredSink implements AccessSink {
    private final byte[] prefix;
    private final TimeRange time;
    private final int sampleEvery;
    private final AccessSink next;
    private final Totals.Span times = new Totals.Span();
    private long part;
    private long draws;
    private long seen;

    FilteredSink(LogFilter filter, AccessSink next) {
        prefix = filter.prefix().toBytes();
        time = filter.time();
        sampleEvery = filter.sampleEvery();
        this.next = next;
    }

    @Override
    public void accept(Access access) {
        seen++;
        times.add(access.time());
        if ((sampleEvery == 1 || isDrawn(access)) && time.contains(access.time()) && hasPrefix(access)) {
            long count = access.count();
            next.accept(access.count(count > Long.MAX_VALUE / sampleEvery ? Long.MAX_VALUE : count * sampleEvery));
            access.count(count);
        }
    }

    /** How many records came, kept or not. */
    long seen() {
        return seen;
    }

    /** The times of all that came. */
    Totals.Span times() {
        return times;
    }

    /**
     * The draw hangs on a record's place in its part of the log, and not on what it says: a hot row logs many equal
     * lines, and they must not all stay or all go.
     */
    private boolean isDrawn(Access access) {
        if (access.part() != part) {
            part = access.part();
            draws = Hashes.mix(part);
        }
        draws += 0x9E3779B97F4A7C15L;
        return (Hashes.mix(draws) >>> 1) % sampleEvery == 0;
    }

    private boolean hasPrefix(Access access) {
        int start = access.keyOffset();
        return prefix.length == 0
                || (access.keyLength() >= prefix.length
                        && Arrays.equals(access.keyBuffer(), start, start + prefix.length, prefix, 0, prefix.length));
    }
}
