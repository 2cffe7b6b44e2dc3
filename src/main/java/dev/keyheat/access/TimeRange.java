package dev.keyheat.access;

/** Milliseconds on a log's clock, from {@code start} up to but not including {@code end}. */
public record TimeRange(long start, long end) {
    public TimeRange {
        if (end < start) {
            throw new IllegalArgumentException("A time range cannot end at " + end + ", before its start " + start);
        }
    }

    public long length() {
        return end - start;
    }

    public boolean contains(long time) {
        return time >= start && time < end;
    }

    /** Whether all of another range lies within this one. */
    public boolean covers(TimeRange other) {
        return start <= other.start && other.end <= end;
    }

    public boolean overlaps(TimeRange other) {
        return start < other.end && other.start < end;
    }

    /** The smallest range that holds both. */
    public TimeRange span(TimeRange other) {
        return new TimeRange(Math.min(start, other.start), Math.max(end, other.end));
    }
}
