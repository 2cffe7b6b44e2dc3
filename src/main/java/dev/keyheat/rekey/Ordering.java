package dev.keyheat.rekey;

import dev.keyheat.index.KeyRange;
import java.util.List;

/** Putting ranks in order, and joining them into runs. */
final class Ordering {
    private Ordering() {}

    /** An array's positions in the order of their values, which are below a bound. Equal values keep their order. */
    static int[] positionsByValue(int[] values, int bound) {
        int[] starts = new int[bound + 1];
        for (int value : values) {
            starts[value + 1]++;
        }
        for (int value = 0; value < bound; value++) {
            starts[value + 1] += starts[value];
        }
        int[] positions = new int[values.length];
        for (int at = 0; at < values.length; at++) {
            positions[starts[values[at]]++] = at;
        }
        return positions;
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
