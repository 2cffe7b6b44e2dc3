package dev.keyheat.rekey;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Scratch;
import dev.keyheat.index.Scratch.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Maps a range of old rows to the runs of new rows that hold them, in time that grows with the runs and not the rows.
 *
 * <p>A <em>piece</em> is one new key of one old row. Pieces are numbered in old key order, so a range of old rows is a
 * range of pieces, and a run starts at each piece whose neighbour in new key order lies outside that range.
 */
final class RangeMap {
    private final Ints firstPieces;
    private final Ints newRanks;
    private final RangeExtremes ranks;
    private final RangeExtremes before;
    private final RangeExtremes after;

    /** The map lies in the scratch, and is good until that is closed. */
    RangeMap(Origins origins, Scratch scratch, Progress progress) {
        AccessIndex old = origins.old();
        firstPieces = scratch.ints(old.keys() + 1);
        try (Scratch passing = old.scratch()) {
            Ints oldRanks = passing.ints(old.records());
            for (int rank = 0; rank < old.keys(); rank++) {
                for (int record = old.firstRecord(rank); record < old.firstRecord(rank + 1); record++) {
                    oldRanks.set(record, rank);
                }
            }
            forEachPiece(origins, oldRanks, (oldRank, newRank) -> firstPieces.getAndAdd(oldRank + 1, 1), progress);
            Ordering.accumulate(firstPieces);

            Ints placed = passing.ints(old.keys());
            newRanks = scratch.ints(firstPieces.get(old.keys()));
            forEachPiece(
                    origins,
                    oldRanks,
                    (oldRank, newRank) ->
                            newRanks.set(firstPieces.get(oldRank) + placed.getAndAdd(oldRank, 1), newRank),
                    progress);
        }

        Ints previous = scratch.ints(newRanks.size());
        Ints next = scratch.ints(newRanks.size());
        try (Scratch passing = old.scratch()) {
            Ints inNewOrder =
                    Ordering.positionsByValue(newRanks, origins.moved().keys(), passing);
            for (int at = 0; at < inNewOrder.size(); at++) {
                previous.set(inNewOrder.get(at), at == 0 ? -1 : inNewOrder.get(at - 1));
                next.set(inNewOrder.get(at), at == inNewOrder.size() - 1 ? -1 : inNewOrder.get(at + 1));
            }
        }
        ranks = new RangeExtremes(newRanks, scratch);
        before = new RangeExtremes(previous, scratch);
        after = new RangeExtremes(next, scratch);
    }

    @FunctionalInterface
    private interface PieceVisitor {
        void visit(int oldRank, int newRank);
    }

    /** In the order of the new keys, each piece once however many records it has. */
    private static void forEachPiece(Origins origins, Ints oldRanks, PieceVisitor visitor, Progress progress) {
        try (Scratch passing = origins.old().scratch()) {
            Ints visitedBefore = passing.ints(origins.old().keys());
            origins.forEach(
                    (newRank, oldRecord) -> {
                        int oldRank = oldRanks.get(oldRecord);
                        if (visitedBefore.get(oldRank) <= newRank) {
                            visitedBefore.set(oldRank, newRank + 1);
                            visitor.visit(oldRank, newRank);
                        }
                    },
                    progress);
        }
    }

    /** Gives the new ranks of some rows at each end of a range, and the least and the greatest of all. */
    void ends(KeyRange oldRows, int rowsAtAnEnd, IntConsumer newRank) {
        int from = firstPieces.get(oldRows.from());
        int to = firstPieces.get(oldRows.to());
        if (to - from <= 2 * rowsAtAnEnd) {
            IntStream.range(from, to).map(newRanks::get).forEach(newRank);
            return;
        }
        for (int step = 0; step < rowsAtAnEnd; step++) {
            newRank.accept(newRanks.get(from + step));
            newRank.accept(newRanks.get(to - 1 - step));
        }
        Arrays.stream(ranks.bounds(from, to)).forEach(newRank);
    }

    /** The runs in key order; if there are more than the limit, the one range that covers them all. */
    List<KeyRange> runs(KeyRange oldRows, int limit) {
        int from = firstPieces.get(oldRows.from());
        int to = firstPieces.get(oldRows.to());
        List<Integer> starts = new ArrayList<>();
        List<Integer> ends = new ArrayList<>();
        if (!before.pointingOutside(from, to, piece -> starts.add(newRanks.get(piece)) && starts.size() <= limit)) {
            int[] bounds = ranks.bounds(from, to);
            return List.of(new KeyRange(bounds[0], bounds[1] + 1));
        }
        after.pointingOutside(from, to, piece -> ends.add(newRanks.get(piece)));
        starts.sort(null);
        ends.sort(null);
        List<KeyRange> runs = new ArrayList<>();
        for (int run = 0; run < starts.size(); run++) {
            Ordering.extend(runs, new KeyRange(starts.get(run), ends.get(run) + 1));
        }
        return runs;
    }
}
