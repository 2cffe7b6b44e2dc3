package dev.keyheat.cluster.internal;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Batch;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Scratch;
import dev.keyheat.index.internal.rows.RowCodec;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The node time that accesses take, in requests for one row of 1 KB: one request, plus the bytes moved or the rows
 * crossed. The replay adds a request for each further tablet that a scan touches.
 *
 * <p>Google gives an SSD node 17,000 such requests a second, or 220 MB of scans, so 13 KB cost as much as a request.
 * HBase and the hashed stores publish no figures and borrow that ratio. S3 limits requests whatever their size, and a
 * web log's sizes are those of pages and not of rows, so there an access is one request.
 *
 * <p>An instance is for one thread.
 */
public final class Work {
    /** The bytes that take a node as long as one request does. */
    public static final double BYTES_A_REQUEST = 220e6 / 17_000;

    /** The size of a row in Google's figures. A request includes so much, and a row of unknown size has so much. */
    private static final long ROW_BYTES = 1_000;

    /** Work is rounded to a binary fraction, so that sums are exact and do not depend on their order. */
    public static final double STEPS_A_REQUEST = 1_024;

    /** A scan of so few rows is kept whole: a cut through it would add more in requests than it takes off in rows. */
    public static final int SHORT_SCAN = 100;

    /** The keys of a scan's range that are looked at to tell how many of them were rows yet. */
    private static final int KEYS_LOOKED_AT = 8;

    private final AccessIndex index;
    private final AccessIndex.Reader reader;
    private final IgnoredSizes ignored;
    private final boolean countsBytes;
    private final boolean countsRows;

    /** By record, a scan's work in {@link #STEPS_A_REQUEST steps}. It is 0 until that is known, or if it is too large. */
    private final Scratch.@Nullable Ints knownSteps;

    private Work(AccessIndex index, IgnoredSizes ignored, Scratch.@Nullable Ints knownSteps) {
        this.knownSteps = knownSteps;
        this.index = index;
        this.ignored = ignored;
        reader = index.reader();
        StoreChoice choice = index.info().storeChoice();
        boolean sized = choice.store() != Store.S3 && choice.basis() != StoreChoice.Basis.WEB_LOG;
        countsBytes = sized && index.hasBytes();
        // Where keys are placed by hash, a range's rows lie on no node in particular.
        countsRows = sized && index.info().placement() == Placement.RANGE && index.accesses(Operation.SCAN) > 0;
    }

    public static Work of(AccessIndex index) {
        return of(index, IgnoredSizes.NONE);
    }

    public static Work of(AccessIndex index, IgnoredSizes ignored) {
        return new Work(index, ignored, null);
    }

    /** Instances for many passes, which work out each scan once between them. No two may be at one record at a time. */
    public static Supplier<Work> remembering(AccessIndex index, IgnoredSizes ignored, Scratch scratch) {
        Scratch.Ints knownSteps = of(index).countsRows ? scratch.ints(index.records()) : null;
        return () -> new Work(index, ignored, knownSteps);
    }

    /** Whether every access of the log is just one request. */
    public boolean isUniform() {
        return !countsBytes && !countsRows;
    }

    public IgnoredSizes ignoredSizes() {
        return ignored;
    }

    /** Whether a scan's work depends on the rows that it crosses. */
    public boolean countsRows() {
        return countsRows;
    }

    /** The work of all the accesses that a record stands for. The record must be one of that rank's key. */
    public double of(int rank, int record) {
        return each(rank, record) * (double) index.count(record);
    }

    /** The work of one of a record's accesses: 1 or more. */
    public double each(int rank, int record) {
        return countsRows && index.operation(record) == Operation.SCAN
                ? ofScan(rank, record)
                : ignored.has(rank) ? 1 : ofBytes(bytes(record));
    }

    /** The same for all the records of a batch, given their ranks. */
    public void each(Batch batch, int[] ranks, double[] target) {
        if (countsBytes) {
            long[] bytes = batch.bytes();
            for (int place = 0; place < batch.size(); place++) {
                target[place] = ofBytes((double) bytes[place]);
            }
            for (int place = 0; !ignored.isEmpty() && place < batch.size(); place++) {
                target[place] = ignored.has(ranks[place]) ? 1 : target[place];
            }
        } else {
            Arrays.fill(target, 1);
        }
        if (countsRows) {
            correctScans(batch, ranks, target);
        }
    }

    /**
     * The logged keys whose tablets a scan visits. A short one visits few, however far its range goes on: it has stopped at a
     * limit that the log does not give, or the other keys are no rows at that time.
     */
    public KeyRange reach(int rank, int record) {
        KeyRange crossed = index.crossedKeys(rank, record);
        // Its work is known already, and spares most long scans being decoded again.
        boolean mayBeShort = crossed.size() > SHORT_SCAN
                && (!countsRows
                        || ofScan(rank, record) <= ofBytes(Math.max(bytes(record), (double) ROW_BYTES * SHORT_SCAN)));
        Scan scan = mayBeShort ? reader.scan(record) : null;
        return scan != null && returnsAllItCrosses(scan) && scan.rowsReturned() <= SHORT_SCAN
                ? new KeyRange(rank, rank + (int) Math.max(1, scan.rowsReturned()))
                : crossed;
    }

    private static boolean returnsAllItCrosses(Scan scan) {
        return scan.rowsReturned() != Access.UNKNOWN && scan.filter().isEmpty();
    }

    private void correctScans(Batch batch, int[] ranks, double[] target) {
        long[] marks = batch.marks();
        for (int place = 0; place < batch.size(); place++) {
            if (Batch.operationCode(marks[place]) == RowCodec.codeOf(Operation.SCAN)) {
                target[place] = ofScan(ranks[place], batch.firstRecord() + place);
            }
        }
    }

    private double ofScan(int rank, int record) {
        int steps = knownSteps == null ? 0 : knownSteps.get(record);
        if (steps != 0) {
            return steps / STEPS_A_REQUEST;
        }
        double work = ofBytes(Math.max(bytes(record), ROW_BYTES * rowsCrossed(rank, record)));
        if (knownSteps != null && work * STEPS_A_REQUEST <= Integer.MAX_VALUE) {
            knownSteps.set(record, (int) (work * STEPS_A_REQUEST));
        }
        return work;
    }

    private double bytes(int record) {
        return countsBytes ? (double) index.bytes(record) : 0;
    }

    private static double ofBytes(double bytes) {
        double beyondOneRow = Math.max(0, bytes - ROW_BYTES);
        return 1 + Math.rint(beyondOneRow * (STEPS_A_REQUEST / BYTES_A_REQUEST)) / STEPS_A_REQUEST;
    }

    /** With no filter a scan crosses what it returns. Otherwise the logged keys in its range are all that is known. */
    private double rowsCrossed(int rank, int record) {
        Scan scan = reader.scan(record);
        if (scan == null) {
            return 1;
        } else if (returnsAllItCrosses(scan)) {
            return (double) scan.rowsReturned();
        }
        return Math.max((double) scan.rowsReturned(), rowsAt(index.time(record), index.crossedKeys(rank, record)));
    }

    /** A row that a later write makes is not crossed, or every open-ended read of the newest rows would look wide. */
    private double rowsAt(long time, KeyRange keys) {
        int looked = Math.min(KEYS_LOOKED_AT, keys.size());
        int there = 0;
        for (int i = 0; i < looked; i++) {
            int first = index.firstRecord(keys.from() + (int) ((2L * i + 1) * keys.size() / (2L * looked)));
            there += index.operation(first) != Operation.WRITE || index.time(first) <= time ? 1 : 0;
        }
        return (double) there * keys.size() / looked;
    }
}
