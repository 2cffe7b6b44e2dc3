package dev.keyheat.contrast.internal.change;

import java.util.List;
import java.util.Optional;

/** Compares the two sides by one measure. */
interface Comparer {
    /** A row type is cut into this many parts to see what is usual for it, which a few changed ranges do not sway. */
    int PARTS = 64;

    /** With fewer parts than this, there is no majority to call anything usual. */
    int FEWEST_PARTS = 8;

    /** Ranges that are weighed in each row type: enough to fill the list, though some are passed over. */
    int MOST_TRIED = 40;

    /** A figure of both sides. */
    record Pair(double before, double after) {
        boolean rose() {
            return after > before;
        }

        double higher() {
            return Math.max(before, after);
        }

        double lower() {
            return Math.min(before, after);
        }

        /** How many times the lower the higher is. */
        double factor() {
            return higher() / lower();
        }
    }

    /** Some bins that changed. */
    record Found(List<Interval> bins, Pair figures) {}

    Change.Measure measure();

    /** The ranges of a row type that changed unlike the rest of it. They do not overlap. */
    List<Found> ranges(Interval type);

    /** Nothing unless those bins, taken together, changed by enough to tell. */
    Optional<Found> whole(List<Interval> bins);

    /** The part of a side's accesses to those bins that the change affects. */
    double affected(Pair figures);
}
