package dev.keyheat.index.internal.columns;

import dev.keyheat.index.internal.rows.SortableKey;
import dev.keyheat.index.internal.rows.TableMetadata;
import dev.keyheat.index.internal.sort.SortedRun;
import dev.keyheat.index.internal.storage.FrontCoding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Cuts a table's rows into key ranges of about one size, which threads can merge apart. No key is split. */
final class KeyPartitions {

    /** A smaller partition would spend more on opening its runs than a second thread saves. */
    private static final int FEWEST_ROWS = 1 << 14;

    /** Several each, so that threads finish together even if partitions are uneven. */
    private static final int PARTS_A_THREAD = 4;

    /** Sampled keys for each partition: enough to make sizes even to about a quarter. */
    private static final int SAMPLES_A_PART = 16;

    /** The rows of one key range in each run that has any, and the records that they become. */
    record Partition(List<SortedRun.Slice> slices, int firstRecord, int records) {}

    private KeyPartitions() {}

    /** In key order; none is empty. */
    static List<Partition> of(List<SortedRun> runs, TableMetadata table, int threads) {
        FrontCoding decoder = new FrontCoding(SortedRun.PAGE_BYTES);
        List<SortedRun.Slice> rest = new ArrayList<>();
        for (SortedRun run : runs) {
            rest.add(new SortedRun.Slice(
                    run, run.rowsBefore(table.start(), decoder), run.rowsBefore(table.end(), decoder)));
        }
        long rows = table.totals().records();
        List<byte[]> bounds = bounds(rest, rows, (int) Math.min(rows / FEWEST_ROWS, (long) threads * PARTS_A_THREAD));
        bounds.add(table.end());
        List<Partition> parts = new ArrayList<>();
        int firstRecord = 0;
        for (byte[] bound : bounds) {
            List<SortedRun.Slice> slices = new ArrayList<>();
            for (int i = 0; i < rest.size(); i++) {
                SortedRun.Slice slice = rest.get(i);
                long cut = slice.run().rowsBefore(bound, decoder);
                if (cut > slice.from()) {
                    slices.add(new SortedRun.Slice(slice.run(), slice.from(), cut));
                    rest.set(i, new SortedRun.Slice(slice.run(), cut, slice.to()));
                }
            }
            int records = (int) slices.stream().mapToLong(SortedRun.Slice::size).sum();
            if (records > 0) {
                parts.add(new Partition(slices, firstRecord, records));
                firstRecord += records;
            }
        }
        return parts;
    }

    /** Keys that lie evenly among a random sample of the rows. */
    private static List<byte[]> bounds(List<SortedRun.Slice> slices, long rows, int parts) {
        SplittableRandom random = new SplittableRandom(rows);
        List<byte[]> sample = new ArrayList<>();
        for (int i = 0; parts > 1 && i < parts * SAMPLES_A_PART; i++) {
            sample.add(keyAt(slices, random.nextLong(rows)));
        }
        sample.sort(Arrays::compareUnsigned);
        List<byte[]> bounds = new ArrayList<>();
        for (int part = 1; part < parts; part++) {
            bounds.add(sample.get(part * SAMPLES_A_PART));
        }
        return bounds;
    }

    private static byte[] keyAt(List<SortedRun.Slice> slices, long number) {
        long within = number;
        int slice = 0;
        while (within >= slices.get(slice).size()) {
            within -= slices.get(slice++).size();
        }
        SortedRun run = slices.get(slice).run();
        long row = Math.max(
                slices.get(slice).from(), run.startOfPageWith(slices.get(slice).from() + within));
        SortedRun.Cursor cursor = new SortedRun.Slice(run, row, row + 1).cursor();
        cursor.next();
        return Arrays.copyOf(cursor.row(), SortableKey.end(cursor.row(), TableMetadata.NUMBER_BYTES));
    }
}
