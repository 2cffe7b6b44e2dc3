package dev.keyheat.contrast.internal.change;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.index.AccessIndex;
import java.util.Optional;
import java.util.stream.Stream;

/** Something that each access has more or less of. Amounts are compared by their logarithms, so that a few vast ones make no change. */
enum Amount {
    /** In milliseconds. It drifts by tens of percent from day to day, and a tenth of a millisecond is often rounded away. */
    LATENCY(Change.Measure.LATENCY, 0.1, 1.5, 1.3),

    /** In bytes, of point reads alone, since a scan's size goes with its rows. Sizes also differ by which rows are popular. */
    READ_SIZE(Change.Measure.READ_SIZE, 16, 2, 1.75),

    WRITE_SIZE(Change.Measure.WRITE_SIZE, 16, 2, 1.75);

    final Change.Measure measure;

    /** Added to each amount, so that one of nothing is not infinitely small. */
    final double floor;

    /** The mean must change by this factor, and the typical access by that. */
    final double leastFactor;

    final double leastTypicalFactor;

    Amount(Change.Measure measure, double floor, double leastFactor, double leastTypicalFactor) {
        this.measure = measure;
        this.floor = floor;
        this.leastFactor = leastFactor;
        this.leastTypicalFactor = leastTypicalFactor;
    }

    static Optional<Amount> of(Change.Measure measure) {
        return Stream.of(values()).filter(amount -> amount.measure == measure).findFirst();
    }

    boolean isIn(AccessIndex index) {
        return this == LATENCY ? index.hasLatency() : index.hasBytes();
    }

    /** Negative if the record has none. A read of no bytes found no row, which says nothing of the rows' size. */
    double of(AccessIndex index, int record) {
        if (this == LATENCY) {
            return (double) index.latencyMicros(record) / 1_000;
        }
        boolean own = index.operation(record) == (this == READ_SIZE ? Operation.READ : Operation.WRITE);
        return own && index.bytes(record) > 0 ? (double) index.bytes(record) : Access.UNKNOWN;
    }

    /** Whether a record only repeats what the one before it has shown: a batch shares one latency, and a row keeps its size. */
    boolean repeats(AccessIndex index, int record, int earlier, boolean sameRow) {
        return this == LATENCY
                ? index.latencyMicros(record) == index.latencyMicros(earlier)
                        && index.time(record) == index.time(earlier)
                : sameRow;
    }
}
