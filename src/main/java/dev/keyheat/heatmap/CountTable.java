package dev.keyheat.heatmap;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.PerIndex;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;

/**
 * A summary of a large index, from which its operations are counted without visiting most records. It cuts the keys into
 * blocks and the time into short slots, and holds the operations that come before each block and each slot together. Any
 * run of whole blocks over any window of whole slots is then four look-ups. Only the records between a band's edge and
 * the nearest block's are visited, so cells stay exact.
 */
final class CountTable {

    /** Fewer records than this are counted one by one within a few milliseconds. */
    private static final int FEWEST_RECORDS = 1 << 19;

    /** For fewer, waiting for a second core that is busy drawing takes longer than doing without it. */
    private static final int FEWEST_RECORDS_TO_SHARE = 2_000_000;

    /** Each divides the round lengths above it, so windows are mostly made of whole slots, in any zone. */
    private static final long[] SLOT_LENGTHS = {
        1,
        10,
        100,
        RoundLengths.SECOND,
        5 * RoundLengths.SECOND,
        RoundLengths.MINUTE,
        15 * RoundLengths.MINUTE,
        RoundLengths.HOUR,
        RoundLengths.DAY
    };

    /** Twenty times the most windows of a picture, so that slots are still short enough well into a zoom. */
    private static final int MOST_SLOTS = 8_000;

    /** So the table takes two bytes a record, and at most 32 MB; twice that with failures. */
    private static final int RECORDS_AN_ENTRY = 4;

    private static final int MOST_ENTRIES = 4_000_000;

    /** Making a table costs more than one count, so an index gets one when it is counted for the second time. */
    private static final PerIndex<AtomicBoolean> COUNTED_BEFORE = new PerIndex<>();

    private static final PerIndex<CountTable> TABLES = new PerIndex<>();

    private final Bands blocks;
    private final Windows slots;

    // A row for each block and one for the end, of an entry for each slot and one for the end.
    private final long[] accesses;
    private final long[] failures;

    /** With so many blocks at most. */
    CountTable(AccessIndex index, int mostBlocks, Windows slots, Progress progress) {
        this.slots = slots;
        blocks = new Bands(IntStream.rangeClosed(0, mostBlocks)
                .map(block -> block == mostBlocks
                        ? index.keys()
                        : index.rankAt((int) ((long) index.records() * block / mostBlocks)))
                .distinct()
                .toArray());
        accesses = new long[rowOf(blocks.count() + 1)];
        failures = new long[index.hasFailures() ? accesses.length : 0];
        BandCounter.forEach(blocks.count(), true, index, Metric.OPERATIONS, slots, (counter, block) -> {
            progress.check();
            counter.count(blocks.get(block));
            sumOverSlots(counter.accesses(), accesses, rowOf(block + 1));
            if (failures.length > 0) {
                sumOverSlots(counter.failures(), failures, rowOf(block + 1));
            }
        });
        sumOverBlocks(accesses);
        sumOverBlocks(failures);
    }

    /** The index's table, if it has one by now and that is the quicker way to count these cells. */
    static Optional<CountTable> toCount(AccessIndex index, Bands bands, Windows windows, Progress progress) {
        int records = recordsIn(index, bands.keys());
        if (records < FEWEST_RECORDS) {
            return Optional.empty();
        }
        return slotsOf(index)
                .filter(slots -> makeUp(slots, windows, index))
                .filter(slots -> COUNTED_BEFORE
                        .get(index, known -> true, progress, AtomicBoolean::new)
                        .getAndSet(true))
                .map(slots -> TABLES.get(index, known -> true, progress, () -> {
                    int entries = Math.min(MOST_ENTRIES, index.records() / RECORDS_AN_ENTRY);
                    return new CountTable(
                            index, entries / Math.max(slots.count(), GridSpec.MOST_BANDS), slots, progress);
                }))
                .filter(table -> table.recordsVisited(index, bands) < records);
    }

    private static Optional<Windows> slotsOf(AccessIndex index) {
        TimeRange time = index.bulk().time();
        return Arrays.stream(SLOT_LENGTHS)
                .filter(length -> time.length() / length <= MOST_SLOTS)
                .mapToObj(length -> Windows.covering(time, length, 0))
                .findFirst();
    }

    /** Whether every window is some whole slots, and beyond those only a time in which nothing happened. */
    static boolean makeUp(Windows slots, Windows windows, AccessIndex index) {
        TimeRange covered = slots.time();
        return windows.length() % slots.length() == 0
                && (windows.start() - slots.start()) % slots.length() == 0
                && (covered.covers(index.time()) || covered.covers(windows.time()));
    }

    /** The operations or the failures of some cells, whose windows the slots {@link #makeUp}. */
    Cells count(AccessIndex index, Metric metric, Bands bands, Windows windows, Progress progress) {
        int width = windows.count();
        int[] slotEdges = IntStream.rangeClosed(0, width)
                .mapToLong(edge -> (windows.get(edge).start() - slots.start()) / slots.length())
                .mapToInt(slot -> (int) Math.max(0, Math.min(slots.count(), slot)))
                .toArray();
        long[] accessesBefore = new long[(bands.count() + 1) * width];
        long[] failuresBefore = new long[failures.length == 0 ? 0 : accessesBefore.length];
        boolean parallel = recordsVisited(index, bands) >= FEWEST_RECORDS_TO_SHARE;
        BandCounter.forEach(bands.count() + 1, parallel, index, Metric.OPERATIONS, windows, (between, edge) -> {
            progress.check();
            int rank = bands.edge(edge);
            int block = nearestEdge(index, rank);
            int sign = Integer.signum(rank - blocks.edge(block));
            between.count(keysBetween(rank, block));
            fillRow(accesses, rowOf(block), slotEdges, sign, between.accesses(), accessesBefore, edge * width);
            if (failures.length > 0) {
                fillRow(failures, rowOf(block), slotEdges, sign, between.failures(), failuresBefore, edge * width);
            }
        });
        long[] cellAccesses = differences(accessesBefore, width);
        long[] cellFailures = differences(failuresBefore, width);
        long[] shown = metric == Metric.FAILURES ? cellFailures : cellAccesses;
        double[] values = new double[cellAccesses.length];
        for (int cell = 0; cell < shown.length; cell++) {
            values[cell] = (double) shown[cell];
        }
        return new Cells(values, cellAccesses, cellFailures, new long[0]);
    }

    /** What lies before a band's edge in each window: what lies before a block's, more or less what lies between. */
    private static void fillRow(
            long[] table, int row, int[] slotEdges, int sign, long[] between, long[] target, int start) {
        for (int window = 0; window < slotEdges.length - 1; window++) {
            target[start + window] =
                    table[row + slotEdges[window + 1]] - table[row + slotEdges[window]] + sign * between[window];
        }
    }

    private static long[] differences(long[] rows, int width) {
        long[] cells = new long[Math.max(0, rows.length - width)];
        for (int cell = 0; cell < cells.length; cell++) {
            cells[cell] = rows[cell + width] - rows[cell];
        }
        return cells;
    }

    private long recordsVisited(AccessIndex index, Bands bands) {
        return IntStream.rangeClosed(0, bands.count())
                .map(bands::edge)
                .mapToLong(rank -> recordsIn(index, keysBetween(rank, nearestEdge(index, rank))))
                .sum();
    }

    private int nearestEdge(AccessIndex index, int rank) {
        int block = blocks.bandOf(rank);
        return recordsIn(index, keysBetween(rank, block)) <= recordsIn(index, keysBetween(rank, block + 1))
                ? block
                : block + 1;
    }

    private KeyRange keysBetween(int rank, int block) {
        return new KeyRange(Math.min(rank, blocks.edge(block)), Math.max(rank, blocks.edge(block)));
    }

    private static int recordsIn(AccessIndex index, KeyRange keys) {
        return index.firstRecord(keys.to()) - index.firstRecord(keys.from());
    }

    private int rowOf(int block) {
        return block * (slots.count() + 1);
    }

    private void sumOverSlots(long[] counts, long[] table, int row) {
        for (int slot = 0; slot < slots.count(); slot++) {
            table[row + slot + 1] = table[row + slot] + counts[slot];
        }
    }

    private void sumOverBlocks(long[] table) {
        int row = rowOf(1);
        for (int entry = row; entry < table.length; entry++) {
            table[entry] += table[entry - row];
        }
    }
}
