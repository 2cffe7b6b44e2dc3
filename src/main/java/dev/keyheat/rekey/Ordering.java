package dev.keyheat.rekey;

import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Scratch;
import dev.keyheat.index.Scratch.Ints;
import java.util.List;

/** Putting ranks in order, and joining them into runs. */
final class Ordering {
    private Ordering() {}

    /** For each value up to a bound that none reaches, how many of an array's values are lower. */
    static Ints startsByValue(Ints values, int bound, Scratch scratch) {
        Ints starts = scratch.ints(bound + 1);
        for (int at = 0; at < values.size(); at++) {
            starts.getAndAdd(values.get(at) + 1, 1);
        }
        accumulate(starts);
        return starts;
    }

    /** An array's positions in the order of their values, which are below a bound. Equal values keep their order. */
    static Ints positionsByValue(Ints values, int bound, Scratch scratch) {
        Ints starts = startsByValue(values, bound, scratch);
        Ints positions = scratch.ints(values.size());
        for (int at = 0; at < values.size(); at++) {
            positions.set(starts.getAndAdd(values.get(at), 1), at);
        }
        return positions;
    }

    /** Turns counts into running totals. */
    static void accumulate(Ints counts) {
        for (int at = 1; at < counts.size(); at++) {
            counts.getAndAdd(at, counts.get(at - 1));
        }
    }

    /** Adds a range that starts no earlier than the last run, joining the two if they touch. */
    static void extend(List<KeyRange> runs, KeyRange range) {
        int last = runs.size() - 1;
        if (last >= 0 && runs.get(last).to() >= range.from()) {
            runs.set(last, runs.get(last).span(range));
        } else {
            runs.add(range);
        }
    }
}
