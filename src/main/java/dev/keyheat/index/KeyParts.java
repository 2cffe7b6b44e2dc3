package dev.keyheat.index;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Cuts a table's rows into key ranges of about one size, which threads can merge apart. No key is split. */
final class KeyParts {
    private static final int FEWEST_ROWS = 1 << 14;
    private static final int PARTS_A_THREAD = 4;
    private static final int SAMPLES_A_PART = 16;

    /** The rows of one key range in each run that has any, and the records that they become. */
    record Part(List<Run.Slice> slices, int firstRecord, int records) {}

    private KeyParts() {}

    /** In key order; none is empty. */
    static List<Part> of(List<Run> runs, TableRows table, int threads) {
        FrontCoding decoder = new FrontCoding(Run.PAGE_BYTES);
        List<Run.Slice> rest = new ArrayList<>();
        for (Run run : runs) {
            rest.add(new Run.Slice(run, run.rowsBefore(table.start(), decoder), run.rowsBefore(table.end(), decoder)));
        }
        long rows = table.totals().records();
        List<byte[]> bounds = bounds(rest, rows, (int) Math.min(rows / FEWEST_ROWS, (long) threads * PARTS_A_THREAD));
        bounds.add(table.end());
        List<Part> parts = new ArrayList<>();
        int firstRecord = 0;
        for (byte[] bound : bounds) {
            List<Run.Slice> slices = new ArrayList<>();
            for (int i = 0; i < rest.size(); i++) {
                Run.Slice slice = rest.get(i);
                long cut = slice.run().rowsBefore(bound, decoder);
                if (cut > slice.from()) {
                    slices.add(new Run.Slice(slice.run(), slice.from(), cut));
                    rest.set(i, new Run.Slice(slice.run(), cut, slice.to()));
                }
            }
            int records = (int) slices.stream().mapToLong(Run.Slice::size).sum();
            if (records > 0) {
                parts.add(new Part(slices, firstRecord, records));
                firstRecord += records;
            }
        }
        return parts;
    }

    /** Keys that lie evenly among a random sample of the rows. */
    private static List<byte[]> bounds(List<Run.Slice> slices, long rows, int parts) {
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

    private static byte[] keyAt(List<Run.Slice> slices, long number) {
        long within = number;
        int slice = 0;
        while (within >= slices.get(slice).size()) {
            within -= slices.get(slice++).size();
        }
        long row = slices.get(slice).from() + within;
        Run.Cursor cursor = new Run.Slice(slices.get(slice).run(), row, row + 1).cursor();
        cursor.next();
        return Arrays.copyOf(cursor.row(), SortableKey.end(cursor.row(), TableRows.NUMBER_BYTES));
    }
}
