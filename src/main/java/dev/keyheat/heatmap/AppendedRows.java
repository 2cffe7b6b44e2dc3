package dev.keyheat.heatmap;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.internal.KeyRanges;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rows that appended accesses have added to a grid of distinct rows, each with its window. A row counts once in a
 * window, however many lots of accesses name it. The lots stay apart, so that adding one copies none of the others.
 */
record AppendedRows(List<Set<Visit>> lots) {
    static final AppendedRows NONE = new AppendedRows(List.of());

    record Visit(RowKey key, int window) {}

    /**
     * Adds to some cells each row of a further lot that neither the grid's index nor an earlier lot has in that window.
     *
     * @param bands in the lot's ranks
     */
    AppendedRows count(AccessIndex lot, Bands bands, Windows windows, AccessIndex indexed, double[] cells) {
        AccessIndex.Reader keys = lot.reader();
        Set<Visit> added = new HashSet<>();
        for (int rank = bands.keys().from(); rank < bands.keys().to(); rank++) {
            RowKey key = keys.key(rank);
            for (int window : windowsOf(lot, rank, windows)) {
                Visit visit = new Visit(key, window);
                if (!contains(visit) && !touches(indexed, key, windows.get(window))) {
                    added.add(visit);
                    cells[bands.bandOf(rank) * windows.count() + window]++;
                }
            }
        }
        return new AppendedRows(Stream.concat(lots.stream(), Stream.of(added)).toList());
    }

    private boolean contains(Visit visit) {
        return lots.stream().anyMatch(lot -> lot.contains(visit));
    }

    private static int[] windowsOf(AccessIndex index, int rank, Windows windows) {
        return IntStream.range(index.firstRecord(rank), index.firstRecord(rank + 1))
                .mapToLong(index::time)
                .filter(windows.time()::contains)
                .mapToInt(windows::windowOf)
                .distinct()
                .toArray();
    }

    private static boolean touches(AccessIndex index, RowKey key, TimeRange time) {
        int rank = index.rankOf(key);
        return rank < index.keys() && index.key(rank).equals(key) && KeyRanges.isUsedIn(index, rank, time);
    }
}
