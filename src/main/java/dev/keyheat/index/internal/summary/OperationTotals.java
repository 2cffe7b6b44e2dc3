package dev.keyheat.index.internal.summary;

import dev.keyheat.access.Operation;
import dev.keyheat.index.internal.columns.Columns;
import dev.keyheat.index.internal.rows.RowCodec;
import java.util.stream.IntStream;

/** Adds up the accesses and the bytes of each operation, and the failures of all. */
final class OperationTotals {
    private static final int OPERATIONS = Operation.values().length;

    /** Each operation has so many totals, which take turns, since adding to one again and again is slow. */
    private static final int TURNS = 8;

    private final long[] accesses = new long[TURNS * OPERATIONS];

    /** A count times a size can pass what a long holds. A double is exact up to 9 PB. */
    private final double[] bytes = new double[accesses.length];

    private long failures;

    /** Adds records. An unknown size counts as no bytes. */
    void add(long[] marks, long[] weights, long[] sizes, int size) {
        long failed = 0;
        for (int i = 0; i < size; i++) {
            int total = (i & (TURNS - 1)) * OPERATIONS + Columns.operationCode(marks[i]);
            accesses[total] += weights[i];
            failed += weights[i] * Columns.failures(marks[i]);
            bytes[total] += (double) weights[i] * (double) Math.max(0, sizes[i]);
        }
        failures += failed;
    }

    long failures() {
        return failures;
    }

    void merge(OperationTotals other) {
        failures += other.failures;
        for (int total = 0; total < accesses.length; total++) {
            accesses[total] += other.accesses[total];
            bytes[total] += other.bytes[total];
        }
    }

    long accesses(Operation operation) {
        return totalsOf(operation).mapToLong(total -> accesses[total]).sum();
    }

    double bytes(Operation operation) {
        return totalsOf(operation).mapToDouble(total -> bytes[total]).sum();
    }

    private static IntStream totalsOf(Operation operation) {
        return IntStream.range(0, TURNS).map(turn -> turn * OPERATIONS + RowCodec.codeOf(operation));
    }
}
