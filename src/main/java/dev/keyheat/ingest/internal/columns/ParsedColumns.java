package dev.keyheat.ingest.internal.columns;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Role;
import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Limits;
import dev.keyheat.ingest.internal.bytes.RecordBatch;
import dev.keyheat.ingest.internal.bytes.StoredNumber;
import dev.keyheat.ingest.internal.bytes.WordCache;
import dev.keyheat.ingest.internal.format.OperationWords;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import dev.keyheat.ingest.internal.time.TimeParser;
import dev.keyheat.ingest.internal.time.TimeStyle;
import java.util.Arrays;

/**
 * The times, operations and numbers of a batch's records. Parsing them a column at a time is quicker than a
 * record at a time. It warns of nothing and skips nothing: a record that needs more than these values is only marked as
 * special. For one thread.
 */
final class ParsedColumns {
    private static final Operation[] OPERATIONS = Operation.values();

    private final ColumnPlan plan;
    private final int keyColumn;
    private final boolean keySpellingOpen;
    private final TimeParser timeParser;
    private final WordCache<Integer> operationCodes = new WordCache<>(ParsedColumns::codeOf);

    private long[] times = new long[0];
    private int[] operations = new int[0];
    private long[] counts = times;
    private long[] sizes = times;
    private long[] latencies = times;
    /** Whether a record has a value that cannot be parsed, or not without a warning. */
    private boolean[] unparsed = new boolean[0];

    private boolean anyBackslash;

    ParsedColumns(ColumnPlan plan, TimeStyle timeStyle) {
        this.plan = plan;
        keyColumn = plan.column(Role.KEY);
        keySpellingOpen = plan.isKeySpellingOpen();
        timeParser = new TimeParser(timeStyle, warning -> {
            throw new BadLine("the time needs a warning");
        });
    }

    void parse(RecordBatch batch) {
        if (unparsed.length < batch.records()) {
            grow(2 * batch.records());
        }
        Arrays.fill(unparsed, 0, batch.records(), false);
        if (batch.numbers().get(plan.column(Role.TIME)) instanceof StoredNumber.Timestamp stored) {
            takeTimes(batch, plan.column(Role.TIME), stored);
        } else {
            parseTimes(batch, plan.column(Role.TIME));
        }
        if (plan.column(Role.OPERATION) >= 0) {
            parseOperations(batch, plan.column(Role.OPERATION));
        }
        parseQuantities(batch, Role.COUNT, counts);
        parseQuantities(batch, Role.BYTES, sizes);
        parseQuantities(batch, Role.LATENCY, latencies);
        int keysEnd = batch.to(batch.records() - 1, keyColumn);
        anyBackslash = keySpellingOpen && ByteScan.count(batch.bytes(), batch.from(0, keyColumn), keysEnd, '\\') > 0;
    }

    /** A key with a backslash may be printed bytes. */
    boolean isSpecial(RecordBatch batch, int record) {
        int from = batch.from(record, keyColumn);
        int to = batch.to(record, keyColumn);
        return unparsed[record]
                || operations[record] < 0
                || counts[record] == 0
                || from == to
                || to - from > Limits.KEY_BYTES
                || (anyBackslash && ByteScan.contains(batch.bytes(), from, to, '\\'));
    }

    /** Starts the access of a record that is not special. */
    Access start(RecordBatch batch, int record, ReaderOutput output) {
        int key = batch.from(record, keyColumn);
        return output.start(times[record], OPERATIONS[operations[record]])
                .key(batch.bytes(), key, batch.to(record, keyColumn) - key)
                .count(counts[record] == Access.UNKNOWN ? 1 : counts[record])
                .bytes(sizes[record])
                .latencyMicros(latencies[record]);
    }

    /** The arrays of columns that the log lacks are filled here, once. */
    private void grow(int size) {
        times = new long[size];
        operations = new int[size];
        Arrays.fill(operations, codeOf(Operation.READ));
        counts = unknown(size);
        sizes = unknown(size);
        latencies = unknown(size);
        unparsed = new boolean[size];
    }

    private static long[] unknown(int size) {
        long[] values = new long[size];
        Arrays.fill(values, Access.UNKNOWN);
        return values;
    }

    private void parseTimes(RecordBatch batch, int column) {
        for (int record = 0; record < batch.records(); record++) {
            try {
                times[record] = timeParser.parse(batch.bytes(), batch.from(record, column), batch.to(record, column));
            } catch (BadLine bad) {
                unparsed[record] = true;
            }
        }
    }

    private void takeTimes(RecordBatch batch, int column, StoredNumber.Timestamp stored) {
        for (int record = 0; record < batch.records(); record++) {
            long time = batch.isEmpty(record, column) ? Long.MIN_VALUE : stored.millisOf(batch.word(record, column));
            times[record] = time;
            unparsed[record] = time < 0 || time >= Dates.END;
        }
    }

    private void parseOperations(RecordBatch batch, int column) {
        for (int record = 0; record < batch.records(); record++) {
            operations[record] =
                    operationCodes.get(batch.bytes(), batch.from(record, column), batch.to(record, column));
        }
    }

    /** Negative for a scan, whose extent is yet to be read, and for a cell that names no operation. */
    private static int codeOf(String cell) {
        return OperationWords.named(cell)
                .filter(named -> named != Operation.SCAN)
                .map(ParsedColumns::codeOf)
                .orElse(-1);
    }

    private static int codeOf(Operation operation) {
        return Arrays.asList(OPERATIONS).indexOf(operation);
    }

    private void parseQuantities(RecordBatch batch, Role role, long[] values) {
        if (batch.numbers().get(plan.column(role)) instanceof StoredNumber.Amount stored) {
            takeQuantities(batch, plan.column(role), stored, plan.quantities(role), values);
        } else if (plan.column(role) >= 0) {
            parseQuantities(batch, plan.column(role), plan.quantities(role), values);
        }
    }

    private void takeQuantities(
            RecordBatch batch, int column, StoredNumber.Amount stored, Quantities parser, long[] values) {
        for (int record = 0; record < batch.records(); record++) {
            values[record] = batch.isEmpty(record, column)
                    ? Access.UNKNOWN
                    : parser.of(stored.valueOf(batch.word(record, column)));
            unparsed[record] |= values[record] == Quantities.NEEDS_TEXT;
        }
    }

    private void parseQuantities(RecordBatch batch, int column, Quantities parser, long[] values) {
        for (int record = 0; record < batch.records(); record++) {
            try {
                values[record] = parser.parse(batch.bytes(), batch.from(record, column), batch.to(record, column));
            } catch (BadLine bad) {
                unparsed[record] = true;
            }
        }
    }
}
