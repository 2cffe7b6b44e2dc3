package dev.keyheat.heatmap;

import dev.keyheat.access.TimeRange;

/** A time range cut into windows of one length, in milliseconds. */
public record Windows(long start, long length, int count) {

    /** The windows that cover a range, each starting on a multiple of the length after {@code origin}. */
    static Windows covering(TimeRange time, long length, long origin) {
        long start = time.start() - Math.floorMod(time.start() - origin, length);
        long count = (time.end() - start + length - 1) / length;
        return new Windows(start, length, Math.toIntExact(Math.max(1, count)));
    }

    public TimeRange get(int window) {
        return new TimeRange(start + window * length, start + (window + 1) * length);
    }

    public TimeRange time() {
        return new TimeRange(start, start + count * length);
    }

    /** The window that holds a time, or the nearest window if none does. */
    public int windowOf(long time) {
        return (int) Math.max(0, Math.min(count - 1, (time - start) / length));
    }

    /** How far along a time is, from 0 at the left to 1 at the right. */
    double position(long time) {
        return Math.max(0, Math.min(1, (time - start) / ((double) length * count)));
    }
}
