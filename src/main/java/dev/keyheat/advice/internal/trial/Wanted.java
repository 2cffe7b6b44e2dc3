package dev.keyheat.advice.internal.trial;

import dev.keyheat.index.AccessIndex;

/** A row that a read wants, by the record that made it. A new key may put a row's records in different places. */
record Wanted(int rank, int record) {
    static Wanted row(AccessIndex index, int rank) {
        return new Wanted(rank, Math.max(index.firstRecord(rank), RowRuns.firstPoint(index, rank)));
    }
}
