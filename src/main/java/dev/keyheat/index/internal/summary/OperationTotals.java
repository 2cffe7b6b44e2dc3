package dev.keyheat.index.internal.summary;

import dev.keyheat.access.Operation;
import dev.keyheat.index.internal.columns.Columns;
import dev.keyheat.index.internal.rows.RowCodec;

/** Adds up the accesses and the bytes of each operation, and the failures of all. */
public final class OperationTotals {
    private final long[] accesses = new long[Operation.values().length];

    /** A count times a size can pass what a long holds. A double is exact up to 9 PB. */
    private final double[] bytes = new double[accesses.length];

    private long failures;

    /** Adds records. An unknown size counts as no bytes. */
    public void add(long[] marks, long[] weights, long[] sizes, int size) {
        for (int i = 0; i < size; i++) {
            int operation = Columns.operationCode(marks[i]);
            accesses[operation] += weights[i];
            failures += weights[i] * Columns.failures(marks[i]);
            bytes[operation] += (double) weights[i] * (double) Math.max(0, sizes[i]);
        }
    }

    public long failures() {
        return failures;
    }

    public void merge(OperationTotals other) {
        failures += other.failures;
        for (int operation = 0; operation < accesses.length; operation++) {
            accesses[operation] += other.accesses[operation];
            bytes[operation] += other.bytes[operation];
        }
    }

    public long accesses(Operation operation) {
        return accesses[RowCodec.codeOf(operation)];
    }

    public double bytes(Operation operation) {
        return bytes[RowCodec.codeOf(operation)];
    }
}
