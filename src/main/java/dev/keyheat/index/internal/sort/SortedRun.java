package dev.keyheat.index.internal.sort;

import dev.keyheat.access.internal.Bisection;
import dev.keyheat.index.internal.storage.Bytes;
import dev.keyheat.index.internal.storage.FrontCoding;
import dev.keyheat.index.internal.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Rows in order, front-coded in pages that can each be read alone. */
public final class SortedRun {

    /** A merge holds one page of each run, so pages are small; but each is still one worthwhile read from disk. */
    public static final int PAGE_BYTES = 16 << 10;

    private record Page(Storage.Extent entries, long firstRow) {}

    /** The rows of a run from one number up to but not including another. */
    public record Slice(SortedRun run, long from, long to) {
        public long size() {
            return to - from;
        }

        /** A cursor that stands before the first row. */
        public Cursor cursor() {
            return run.new Cursor(from, to);
        }
    }

    private final List<Page> pages;
    private final long rows;
    private final int longestRow;

    private SortedRun(List<Page> pages, long rows, int longestRow) {
        this.pages = pages;
        this.rows = rows;
        this.longestRow = longestRow;
    }

    public Slice whole() {
        return new Slice(this, 0, rows);
    }

    int longestRow() {
        return longestRow;
    }

    /** How many rows sort before some bytes. The caller supplies the decoder, so that many runs share its buffer. */
    public long rowsBefore(byte[] bound, FrontCoding entries) {
        Page page = pages.get(lastPageThat(number -> {
            entries.open(pages.get(number).entries());
            entries.next();
            return isBefore(entries, bound);
        }));
        long before = page.firstRow();
        for (entries.open(page.entries()); entries.hasNext(); before++) {
            entries.next();
            if (!isBefore(entries, bound)) {
                break;
            }
        }
        return before;
    }

    private static boolean isBefore(FrontCoding row, byte[] bound) {
        return Arrays.compareUnsigned(row.value(), 0, row.length(), bound, 0, bound.length) < 0;
    }

    /** The nearest row at or before another that starts a page, and so can be read without decoding any others. */
    public long startOfPageWith(long row) {
        return pages.get(pageWith(row)).firstRow();
    }

    private int pageWith(long row) {
        return lastPageThat(number -> pages.get(number).firstRow() <= row);
    }

    /** The last page that passes a test which all pages before it pass too; the first page if none does. */
    private int lastPageThat(IntPredicate test) {
        return Bisection.first(1, pages.size(), number -> !test.test(number)) - 1;
    }

    /** Reads a slice's rows one after another. */
    public final class Cursor {
        private final FrontCoding row = new FrontCoding(PAGE_BYTES);
        private byte[] beforePage = new byte[0];
        private int nextPage;
        private int leftInPage;
        private long leftAfterPage;
        private long endedMask;
        private int shared;

        private Cursor(long from, long to) {

            nextPage = pageWith(from);
            Page page = pages.get(nextPage++);
            row.open(page.entries());
            row.skip((int) (from - page.firstRow()));
            leftAfterPage = to - from;
            takeRowsOfPage(from);
        }

        private void takeRowsOfPage(long from) {
            long end = nextPage < pages.size() ? pages.get(nextPage).firstRow() : rows;
            leftInPage = (int) Math.min(leftAfterPage, end - from);
            leftAfterPage -= leftInPage;
        }

        /** Moves to the next row, or else ends. */
        public void next() {
            if (leftInPage == 0) {
                turnPage();
            } else {
                row.next();
                shared = row.shared();
            }
            leftInPage--;
        }

        /** All ones once it has passed its last row, and 0 until then. */
        long endedMask() {
            return endedMask;
        }

        /** A page's first row is stored whole, so what it shares has to be found again. */
        private void turnPage() {
            if (leftAfterPage == 0) {
                endedMask = -1;
                return;
            }
            int length = row.length();
            beforePage = Bytes.withRoom(beforePage, length);
            System.arraycopy(row.value(), 0, beforePage, 0, length);
            Page page = pages.get(nextPage++);
            takeRowsOfPage(page.firstRow());
            row.open(page.entries());
            row.next();
            shared = Bytes.sharedLength(beforePage, 0, row.value(), 0, Math.min(length, row.length()));
        }

        /** See {@link FrontCoding#value}. */
        public byte[] row() {
            return row.value();
        }

        int length() {
            return row.length();
        }

        /** Exactly how many bytes this row shares with the one before it. */
        int shared() {
            return shared;
        }
    }

    /** Stores rows that come in order. */
    static final class Writer {
        private final Storage storage;
        private final List<Page> pages = new ArrayList<>();
        private byte[] page = new byte[PAGE_BYTES];
        private int used;
        private long firstRow;
        private long rows;
        private int longestRow;

        Writer(Storage storage) {
            this.storage = storage;
        }

        /** Adds a row that has exactly {@code shared} bytes in common with the one before. */
        void add(byte[] source, int from, int length, int shared) {
            longestRow = Math.max(longestRow, length);
            if (used + FrontCoding.LONGEST_HEAD + length - shared + Bytes.PADDING > page.length) {
                storePage();
                // Room for several long rows, so that each page does not spell out their common prefix for one row.
                page = length > page.length / 2
                        ? new byte[2 * (length + FrontCoding.LONGEST_HEAD + Bytes.PADDING)]
                        : page;
                used = FrontCoding.write(page, 0, source, from, length, 0);
            } else {
                used = FrontCoding.write(page, used, source, from, length, shared);
            }
            rows++;
        }

        /** The run, which must have a row. */
        SortedRun finish() {
            storePage();
            return new SortedRun(pages, rows, longestRow);
        }

        private void storePage() {
            if (used > 0) {
                pages.add(new Page(storage.add(page, used), firstRow));
                firstRow = rows;
            }
        }
    }
}
