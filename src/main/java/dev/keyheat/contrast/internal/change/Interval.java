package dev.keyheat.contrast.internal.change;

import java.util.List;
import java.util.stream.Stream;

/** Neighbouring bins: from {@code from} up to but not including {@code to}. */
record Interval(int from, int to) {
    /** Each length that is tried is this many times the last. The best one's ends are then moved bin by bin. */
    private static final double GROWTH = 1.5;

    /** Intervals of one length overlap by all but this part of it. */
    private static final int STARTS_A_LENGTH = 4;

    /** Two rounds settle nearly every interval. */
    private static final int ROUNDS = 3;

    /** How much an interval stands out. */
    @FunctionalInterface
    interface Score {
        double of(int from, int to);
    }

    int size() {
        return to - from;
    }

    boolean contains(int bin) {
        return bin >= from && bin < to;
    }

    /** The part of this one that scores highest. It must not be empty. */
    Interval best(Score score) {
        int start = from;
        int end = to;
        double best = score.of(start, end);
        for (int length = 1; length < size(); length = Math.max(length + 1, (int) (GROWTH * length))) {
            for (int at = from; at < to; at += Math.max(1, length / STARTS_A_LENGTH)) {
                double here = score.of(at, Math.min(to, at + length));
                if (here > best) {
                    best = here;
                    start = at;
                    end = Math.min(to, at + length);
                }
            }
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (int at = from; at < end; at++) {
                double here = score.of(at, end);
                start = here > best ? at : start;
                best = Math.max(best, here);
            }
            for (int at = start + 1; at <= to; at++) {
                double here = score.of(start, at);
                end = here > best ? at : end;
                best = Math.max(best, here);
            }
        }
        return new Interval(start, end);
    }

    /** Where any of some overlaps any of some others. */
    static List<Interval> shared(List<Interval> some, List<Interval> others) {
        return some.stream()
                .flatMap(one -> others.stream()
                        .map(other -> new Interval(Math.max(one.from, other.from), Math.min(one.to, other.to))))
                .filter(both -> both.size() > 0)
                .toList();
    }

    /** What lies on either side of a part of it. */
    List<Interval> around(Interval part) {
        return Stream.of(new Interval(from, part.from), new Interval(part.to, to))
                .filter(flank -> flank.size() > 0)
                .toList();
    }

    /** What is left of it without some parts, which do not overlap. */
    List<Interval> without(List<Interval> parts) {
        List<Interval> left = List.of(this);
        for (Interval part : parts) {
            left = left.stream()
                    .flatMap(piece -> piece.contains(part.from) ? piece.around(part).stream() : Stream.of(piece))
                    .toList();
        }
        return left;
    }
}
