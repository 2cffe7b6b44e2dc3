package dev.keyheat.ingest.internal.columns;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Role;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.status.StatusColumn;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Fields;
import dev.keyheat.ingest.internal.bytes.HttpRequest;
import dev.keyheat.ingest.internal.bytes.KeyEncoding;
import dev.keyheat.ingest.internal.bytes.PrintedBytes;
import dev.keyheat.ingest.internal.bytes.RecordBatch;
import dev.keyheat.ingest.internal.bytes.WordCache;
import dev.keyheat.ingest.internal.format.BatchReader;
import dev.keyheat.ingest.internal.format.CountedWarning;
import dev.keyheat.ingest.internal.format.FirstRecords;
import dev.keyheat.ingest.internal.format.OperationWords;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import dev.keyheat.ingest.internal.format.StatusReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the fields of a record, from CSV or JSON, into accesses. For one thread. */
public final class RowReader {
    private static final CountedWarning ZERO_COUNT = new CountedWarning("Left out %s with a count of 0.", "record");

    private static final CountedWarning PRINTED_KEY = new CountedWarning(
            "Took %s with \\xHH to be printed bytes. To keep keys as they stand, set --key-encoding text.", "key");

    /** Where one role's value is found in the record at hand. */
    private final class Source {
        private int column;

        Source(Role role) {
            column = plan.column(role);
            sources.put(role, this);
        }

        /** Beside a list of keys, a list just as long gives each key its own value. */
        int slot() {
            if (keyCount > 1) {
                int[] slots = slotsOf(column);
                if (slots.length == keyCount) {
                    return slots[keyNumber];
                }
            }
            return fields.slot(column);
        }

        long quantity(Quantities parser) {
            int slot = slot();
            return slot < 0 ? Access.UNKNOWN : parser.parse(fields.bytes(), fields.from(slot), fields.to(slot));
        }

        String text() {
            int slot = slot();
            return slot < 0 ? "" : texts.get(fields.bytes(), fields.from(slot), fields.to(slot));
        }
    }

    private final ColumnPlan plan;
    private final Fields fields;
    private final ReaderOutput output;
    private final Map<Role, Source> sources = new EnumMap<>(Role.class);
    private final Source time;
    private final Source key;
    private final Source operation;
    private final Source count;
    private final Source bytes;
    private final Source latency;
    private final Source table;
    private final Source endKey;
    private final Source scanLimit;
    private final Source rowsReturned;
    private final Source filter;
    private final Source status;
    private final @Nullable RowTimes times;
    private final @Nullable HttpRequest request;

    private final boolean keySpellingOpen;
    private final Quantities counts;
    private final Quantities sizes;
    private final Quantities latencies;
    private final WordCache<Optional<Operation>> operations = new WordCache<>(OperationWords::ofCell);
    private final WordCache<String> texts = new WordCache<>(text -> text);
    private final List<@Nullable String> furtherNames = new ArrayList<>();
    private final KeyEncoding[] encodings;
    private final boolean anyEncoded;
    private final boolean emptyKeyIsKey;
    private final Map<Integer, int[]> repeatedSlots = new HashMap<>();
    private final BitSet scanColumns = new BitSet();
    private @Nullable StatusReader statuses;
    private boolean anyFurther;
    private boolean operationLogged;
    private int keyCount;
    private int keyNumber;

    /** Reads whichever record the fields hold at the time. */
    public RowReader(ColumnPlan plan, Fields fields, ReaderOutput output) {
        this.plan = plan;
        this.fields = fields;
        this.output = output;
        time = new Source(Role.TIME);
        key = new Source(Role.KEY);
        operation = new Source(Role.OPERATION);
        count = new Source(Role.COUNT);
        bytes = new Source(Role.BYTES);
        latency = new Source(Role.LATENCY);
        table = new Source(Role.TABLE);
        endKey = new Source(Role.END_KEY);
        scanLimit = new Source(Role.SCAN_LIMIT);
        rowsReturned = new Source(Role.ROWS_RETURNED);
        filter = new Source(Role.FILTER);
        status = new Source(Role.STATUS);
        statuses = plan.status().map(column -> new StatusReader(column, output)).orElse(null);
        TimePlan timePlan = plan.times();
        times = timePlan == null ? null : new RowTimes(timePlan, fields, output);
        request = plan.keyIsRequest() ? new HttpRequest() : null;
        keySpellingOpen = plan.isKeySpellingOpen();
        counts = plan.quantities(Role.COUNT);
        sizes = plan.quantities(Role.BYTES);
        latencies = plan.quantities(Role.LATENCY);
        int width = plan.firstRecords().names().size();
        encodings = IntStream.range(0, width).mapToObj(plan::encoding).toArray(KeyEncoding[]::new);
        anyEncoded = Arrays.stream(encodings).anyMatch(encoding -> encoding != KeyEncoding.TEXT);
        IntStream.range(0, width)
                .forEach(column -> furtherNames.add(plan.furtherName(column).orElse(null)));
        IntStream.range(0, width)
                .filter(column -> plan.describesScans(column) && !plan.isHinted(column))
                .forEach(scanColumns::set);
        anyFurther = furtherNames.stream().anyMatch(Objects::nonNull);
        // An empty cell usually means that the key was not logged. JSON has null for that.
        emptyKeyIsKey = plan.firstRecords().kind() == FirstRecords.Kind.JSON_PATHS
                || plan.firstRecords().isEscaped(key.column);
    }

    /** A quicker way than {@link #read}, for a log in which each value can be parsed by itself. */
    public Optional<BatchReader> batches() {
        TimePlan timePlan = plan.times();
        if (timePlan == null || !timePlan.standsAlone() || request != null || anyEncoded) {
            return Optional.empty();
        }
        ParsedColumns parsed = new ParsedColumns(plan, timePlan.style());
        return Optional.of((batch, alone) -> {
            parsed.parse(batch);
            giveAll(batch, parsed, alone);
        });
    }

    private void giveAll(RecordBatch records, ParsedColumns parsed, IntConsumer alone) {
        keyCount = 1;
        for (int record = 0; record < records.records(); record++) {
            if (parsed.isSpecial(records, record)) {
                alone.accept(record);
                continue;
            }
            Access access = parsed.start(records, record, output);
            if (anyFurther || table.column >= 0 || statuses != null) {
                records.copy(record, fields);
                addTableAndColumns(access);
            }
            give(access, operation.column >= 0);
        }
    }

    /** Takes on the next column, one that the first records lacked. */
    public void addColumn(String name) {
        for (Map.Entry<Role, Source> source : sources.entrySet()) {
            if (source.getValue() != status
                    && source.getValue().column < 0
                    && source.getKey().rank(name) == 0
                    && !plan.isDeclined(source.getKey())) {
                source.getValue().column = furtherNames.size();
                furtherNames.add(null);
                return;
            }
        }
        // Many logs give a record an error only when it has one, and the first may come late.
        StatusColumn late = new StatusColumn(name, List.of());
        if (statuses == null && late.listsOnlyFailures() && !plan.isDeclined(Role.STATUS)) {
            status.column = furtherNames.size();
            statuses = new StatusReader(late, output);
        }
        furtherNames.add(name);
        anyFurther = true;
    }

    /** Gives an access for each of the record's keys, or throws {@link BadLine}. */
    public void read() {
        if (anyEncoded) {
            decode();
        }
        int first = fields.slot(key.column);
        if (keySpellingOpen
                && first >= 0
                && ByteScan.contains(fields.bytes(), fields.from(first), fields.to(first), '\\')) {
            decodeIfPrinted(first);
        }
        keyCount = 1;
        keyNumber = 0;
        if (fields.repeats()) {
            repeatedSlots.clear();
            keyCount = Math.max(1, slotsOf(key.column).length);
            // A line is taken whole or not at all, so every key is tried before any is given.
            for (keyNumber = 1; keyNumber < keyCount; keyNumber++) {
                ReaderOutput.checkKeyLength(fill().keyLength());
            }
        }
        for (keyNumber = 0; keyNumber < keyCount; keyNumber++) {
            Access access = fill();
            if (access.count() == 0) {
                output.warn(ZERO_COUNT);
            } else {
                give(access, operationLogged);
            }
        }
    }

    private void give(Access access, boolean hasOperation) {
        if (!hasOperation) {
            output.countWithoutOperation();
        }
        if (statuses != null) {
            int slot = status.slot();
            statuses.judge(access, fields.bytes(), slot < 0 ? 0 : fields.from(slot), slot < 0 ? 0 : fields.to(slot));
        }
        output.accept(access);
    }

    private Access fill() {
        long millis = times == null ? output.accepted() : times.read(time.slot());
        Optional<Operation> logged = loggedOperation();
        operationLogged = logged.isPresent();
        Access access = output.start(millis, logged.orElse(Operation.READ));
        int slot = key.slot();
        boolean scan = access.operation() == Operation.SCAN;
        if (slot < 0 || (fields.from(slot) == fields.to(slot) && !emptyKeyIsKey && !scan)) {
            throw new BadLine("the key is missing");
        }
        if (request == null) {
            access.key(fields.bytes(), fields.from(slot), fields.to(slot) - fields.from(slot));
        } else {
            request.findPathInValue(fields.bytes(), fields.from(slot), fields.to(slot));
            access.key(fields.bytes(), request.pathFrom(), request.pathTo() - request.pathFrom());
        }
        long weight = count.quantity(counts);
        access.count(weight == Access.UNKNOWN ? 1 : weight)
                .bytes(bytes.quantity(sizes))
                .latencyMicros(latency.quantity(latencies));
        if (scan) {
            access.scan(scan());
        }
        addTableAndColumns(access);
        return access;
    }

    private void addTableAndColumns(Access access) {
        if (table.column >= 0) {
            access.table(table.text());
        }
        boolean scan = access.operation() == Operation.SCAN;
        for (int at = 0; anyFurther && at < fields.size(); at++) {
            int column = fields.column(at);
            String name = column < furtherNames.size() ? furtherNames.get(column) : null;
            if (name != null && fields.slot(column) == at && !(scan && scanColumns.get(column))) {
                access.columns().add(name, fields.bytes(), fields.from(at), fields.to(at) - fields.from(at));
            }
        }
    }

    private Optional<Operation> loggedOperation() {
        int slot = operation.slot();
        if (slot < 0 && request != null && key.slot() >= 0) {
            int from = fields.from(key.slot());
            int to = HttpRequest.methodEnd(fields.bytes(), from, fields.to(key.slot()));
            return from == to ? Optional.empty() : Optional.of(request.operation(fields.bytes(), from, to));
        }
        return slot < 0 ? Optional.empty() : operations.get(fields.bytes(), fields.from(slot), fields.to(slot));
    }

    /** Where the log has end keys, a scan without one is open-ended. Where it has none, its extent is unknown. */
    private @Nullable Scan scan() {
        int end = endKey.slot();
        int endLength = end < 0 ? 0 : fields.to(end) - fields.from(end);
        ReaderOutput.checkKeyLength(endLength);
        long limit = rows(scanLimit, Role.SCAN_LIMIT);
        long returned = rows(rowsReturned, Role.ROWS_RETURNED);
        String condition = filter.text();
        if (endKey.column < 0 && limit < 0 && returned < 0 && condition.isEmpty()) {
            return null;
        }
        return new Scan(
                endLength == 0 ? null : RowKey.of(fields.bytes(), fields.from(end), endLength),
                limit,
                returned,
                condition);
    }

    private long rows(Source source, Role role) {
        try {
            return source.quantity(plan.quantities(role));
        } catch (BadLine bad) {
            if (plan.isHinted(source.column)) {
                return Access.UNKNOWN;
            }
            throw bad;
        }
    }

    private void decode() {
        fields.detach();
        for (int slot = 0; slot < fields.size(); slot++) {
            if (fields.column(slot) < encodings.length) {
                fields.shorten(
                        slot,
                        encodings[fields.column(slot)].decodeInPlace(
                                fields.bytes(), fields.from(slot), fields.to(slot)));
            }
        }
    }

    /** A table's binary keys may come only after the first records. */
    private void decodeIfPrinted(int first) {
        if (!PrintedBytes.isPrinted(fields.text(first))) {
            return;
        }
        output.warn(PRINTED_KEY);
        fields.detach();
        for (int slot = 0; slot < fields.size(); slot++) {
            if (fields.column(slot) == key.column || fields.column(slot) == endKey.column) {
                fields.shorten(
                        slot, KeyEncoding.PRINTED.decodeInPlace(fields.bytes(), fields.from(slot), fields.to(slot)));
            }
        }
    }

    private int[] slotsOf(int column) {
        return repeatedSlots.computeIfAbsent(
                column,
                wanted -> IntStream.range(0, fields.size())
                        .filter(slot -> fields.column(slot) == wanted)
                        .toArray());
    }
}
