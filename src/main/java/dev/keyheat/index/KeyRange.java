package dev.keyheat.index;

/** Neighbouring keys of one index, by rank: from {@code from} up to but not including {@code to}. */
public record KeyRange(int from, int to) {
    public KeyRange {
        if (from < 0 || to < from) {
            throw new IllegalArgumentException("No key range runs from rank " + from + " to " + to);
        }
    }

    public static KeyRange of(int rank) {
        return new KeyRange(rank, rank + 1);
    }

    public int size() {
        return to - from;
    }

    public boolean isEmpty() {
        return from == to;
    }

    public boolean contains(int rank) {
        return rank >= from && rank < to;
    }

    public boolean overlaps(KeyRange other) {
        return from < other.to && other.from < to;
    }

    /** The smallest range that holds both. */
    public KeyRange span(KeyRange other) {
        return new KeyRange(Math.min(from, other.from), Math.max(to, other.to));
    }
}
