package dev.keyheat.rekey;

import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Maps a range of old rows to the runs of new rows that hold them, in time that grows with the runs and not the rows.
 *
 * <p>A <em>piece</em> is one new key of one old row. Pieces are numbered in old key order, so a range of old rows is a
 * range of pieces, and a run starts at each piece whose neighbour in new key order lies outside that range.
 */
final class RangeMap {
    private final int[] firstPieces;
    private final int[] newRanks;
    private final RangeExtremes ranks;
    private final RangeExtremes before;
    private final RangeExtremes after;

    RangeMap(Origins origins, Progress progress) {
        AccessIndex old = origins.old();
        AccessIndex moved = origins.moved();
        int[] oldRanks = new int[old.records()];
        for (int rank = 0; rank < old.keys(); rank++) {
            Arrays.fill(oldRanks, old.firstRecord(rank), old.firstRecord(rank + 1), rank);
        }
        IntStream.Builder owners = IntStream.builder();
        IntStream.Builder places = IntStream.builder();
        int[] latestPlaces = new int[old.keys()];
        Arrays.fill(latestPlaces, -1);
        firstPieces = new int[old.keys() + 1];
        origins.forEach(
                (newRank, oldRecord) -> {
                    int owner = oldRanks[oldRecord];
                    if (latestPlaces[owner] != newRank) {
                        latestPlaces[owner] = newRank;
                        owners.add(owner);
                        places.add(newRank);
                        firstPieces[owner + 1]++;
                    }
                },
                progress);
        Arrays.parallelPrefix(firstPieces, Integer::sum);
        int[] inFoundOrder = places.build().toArray();
        newRanks = Ordering.positionsByValue(owners.build().toArray(), old.keys());
        Arrays.setAll(newRanks, piece -> inFoundOrder[newRanks[piece]]);
        int[] inNewOrder = Ordering.positionsByValue(newRanks, moved.keys());
        int[] previous = new int[newRanks.length];
        int[] next = new int[newRanks.length];
        for (int at = 0; at < inNewOrder.length; at++) {
            previous[inNewOrder[at]] = at == 0 ? -1 : inNewOrder[at - 1];
            next[inNewOrder[at]] = at == inNewOrder.length - 1 ? -1 : inNewOrder[at + 1];
        }
        ranks = new RangeExtremes(newRanks);
        before = new RangeExtremes(previous);
        after = new RangeExtremes(next);
    }

    /** The runs in key order; if there are more than the limit, the one range that covers them all. */
    List<KeyRange> runs(KeyRange oldRows, int limit) {
        int from = firstPieces[oldRows.from()];
        int to = firstPieces[oldRows.to()];
        List<Integer> starts = new ArrayList<>();
        List<Integer> ends = new ArrayList<>();
        if (!before.pointingOutside(from, to, piece -> starts.add(newRanks[piece]) && starts.size() <= limit)) {
            int[] bounds = ranks.bounds(from, to);
            return List.of(new KeyRange(bounds[0], bounds[1] + 1));
        }
        after.pointingOutside(from, to, piece -> ends.add(newRanks[piece]));
        starts.sort(null);
        ends.sort(null);
        List<KeyRange> runs = new ArrayList<>();
        for (int run = 0; run < starts.size(); run++) {
            Ordering.extend(runs, new KeyRange(starts.get(run), ends.get(run) + 1));
        }
        return runs;
    }
}
