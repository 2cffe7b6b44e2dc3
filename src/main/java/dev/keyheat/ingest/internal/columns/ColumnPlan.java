package dev.keyheat.ingest.internal.columns;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Role;
import dev.keyheat.access.internal.ScanColumnHints;
import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.access.internal.csv.CsvHeaderMarks;
import dev.keyheat.access.internal.status.StatusColumn;
import dev.keyheat.access.internal.time.TimeUnits;
import dev.keyheat.ingest.AmbiguousLogException;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.Fields;
import dev.keyheat.ingest.internal.bytes.KeyEncoding;
import dev.keyheat.ingest.internal.bytes.PrintedBytes;
import dev.keyheat.ingest.internal.bytes.StoredNumber;
import dev.keyheat.ingest.internal.files.ChunkSource;
import dev.keyheat.ingest.internal.format.BatchReader;
import dev.keyheat.ingest.internal.format.ChunkReader;
import dev.keyheat.ingest.internal.format.FirstRecords;
import dev.keyheat.ingest.internal.format.OptionValues;
import dev.keyheat.ingest.internal.format.ReadPlan;
import dev.keyheat.ingest.internal.format.ReaderOutput;
import dev.keyheat.ingest.internal.format.RecordTable;
import dev.keyheat.ingest.internal.time.TimeStyle;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that is settled about a log's columns before its records are read. Shared by the workers. */
public final class ColumnPlan {
    /** The last rank among the names that surely mean a count. Using a column of any other name gets a warning. */
    private static final int PLAIN_COUNT_NAMES = 1;

    /** W3C's and nginx's latencies are seconds, with decimals. Others who use these names count whole milliseconds. */
    private static final Set<String> SECONDS_IF_DECIMAL =
            Set.of("time-taken", "request_time", "upstream_response_time");

    private final FirstRecords firstRecords;
    private final RoleChoice roles;
    private final List<String> warnings = new ArrayList<>();
    private final Map<Role, Quantities> quantities = new EnumMap<>(Role.class);
    private final @Nullable TimePlan times;
    private final Optional<KeyEncoding> keyEncoding;

    /** Throws {@link AmbiguousLogException} if the user must choose. */
    public ColumnPlan(FirstRecords firstRecords, ReadOptions options) {
        this.firstRecords = firstRecords;
        roles = new RoleChoice(firstRecords, options);
        Optional<AmbiguousLogException> question = roles.question();
        if (question.isPresent()) {
            throw question.get();
        }
        warnings.addAll(roles.warnings());
        keyEncoding = OptionValues.choice(options, ReadOption.KEY_ENCODING, KeyEncoding.class)
                .or(this::printedKeys);
        int time = column(Role.TIME);
        times = time < 0 ? null : TimePlan.of(firstRecords, roles, time, options, warnings);
        for (Role role : List.of(Role.COUNT, Role.BYTES, Role.LATENCY, Role.SCAN_LIMIT, Role.ROWS_RETURNED)) {
            List<String> cells = column(role) < 0 ? List.of() : firstRecords.cells(column(role));
            double scale = role == Role.LATENCY ? Quantities.micros(latencyUnit(cells, options)) : 1;
            quantities.put(role, Quantities.detect(role, scale, cells, firstRecords.semicolons(), warnings));
        }
        int count = column(Role.COUNT);
        if (count >= 0
                && Role.COUNT.rank(firstRecords.names().get(count)) > PLAIN_COUNT_NAMES
                && options.get(ReadOption.COUNT_COLUMN).isEmpty()) {
            warnings.add("Each record counts as many times as its column "
                    + BadLine.quote(firstRecords.names().get(count))
                    + " says. To count each once, set --count-column none.");
        }
    }

    /** How to read the table whose columns these are. */
    public ReadPlan readPlan(RecordTable whole) {
        RecordTable table = whole.keepingNumbers(this::takesAsNumber);
        Function<ReaderOutput, ChunkReader> readers = output -> {
            Fields fields = new Fields();
            RowReader rows = new RowReader(this, fields, output);
            return table.fields(
                    output, fields, rows::addColumn, rows::read, rows.batches().orElse(BatchReader.NONE));
        };
        return readPlan(table.start(), table.chunker(), readers, table.warnings());
    }

    /** How to read a file that has these columns. */
    public ReadPlan readPlan(
            int start,
            ChunkSource.Chunker cutter,
            Function<ReaderOutput, ChunkReader> readers,
            List<String> formatWarnings) {
        Clock clock = times == null
                ? Clock.LINE_ORDER
                : fact(CsvHeaderMarks.CLOCK, Clock.values())
                        .orElse(times.style().clock());
        boolean web = roles.keyIsRequest() || roles.producerOf(Role.KEY).isPresent();
        StoreChoice store = fact(CsvHeaderMarks.STORE)
                .flatMap(StoreChoice::ofMark)
                .orElse(web ? StoreChoice.ofWebLog() : StoreChoice.assumed(Placement.RANGE));
        return new ReadPlan(
                clock,
                store,
                fact(CsvHeaderMarks.PLACEMENT, Placement.values())
                        .orElse(store.store().placement()),
                fact(CsvHeaderMarks.SAMPLE)
                        .filter(every -> every.matches("[1-9]\\d{0,8}"))
                        .map(Integer::parseInt)
                        .orElse(1),
                start,
                cutter,
                times == null || times.order().isUsed(),
                readers,
                firstRecords.kind() == FirstRecords.Kind.HEADER ? firstRecords.names() : List.of(),
                Stream.concat(formatWarnings.stream(), warnings.stream()).toList());
    }

    /** Whether {@link ParsedColumns} can read a column's stored numbers, and nothing else needs their text. */
    private boolean takesAsNumber(int column, StoredNumber stored) {
        if (times == null
                || !times.standsAlone()
                || Collections.frequency(roles.columns().values(), column) != 1) {
            return false;
        } else if (stored instanceof StoredNumber.Timestamp timestamp) {
            return column == column(Role.TIME)
                    && times.style().clock() == Clock.WALL
                    && (timestamp.utc() || times.style().zone().normalized().equals(ZoneOffset.UTC));
        }
        return Stream.of(Role.COUNT, Role.BYTES, Role.LATENCY).anyMatch(role -> column(role) == column);
    }

    public FirstRecords firstRecords() {
        return firstRecords;
    }

    /** The column of a role, or -1. */
    public int column(Role role) {
        return roles.columns().getOrDefault(role, -1);
    }

    @Nullable
    TimePlan times() {
        return times;
    }

    boolean keyIsRequest() {
        return roles.keyIsRequest();
    }

    /** Whether nothing says how keys are spelt, so that a later one may yet turn out to be printed bytes. */
    boolean isKeySpellingOpen() {
        return keyEncoding.isEmpty() && !firstRecords.isEscaped(column(Role.KEY));
    }

    boolean isDeclined(Role role) {
        return roles.declined().contains(role);
    }

    /** Null where line order is the clock. */
    public @Nullable TimeStyle timeStyle() {
        return times == null ? null : times.style();
    }

    Quantities quantities(Role role) {
        return Objects.requireNonNull(quantities.get(role));
    }

    KeyEncoding encoding(int column) {
        KeyEncoding marked = firstRecords.isEscaped(column) ? KeyEncoding.ESCAPED : KeyEncoding.TEXT;
        return column == column(Role.KEY) || column == column(Role.END_KEY) ? keyEncoding.orElse(marked) : marked;
    }

    /** Whether a column has a role only for scans. For other accesses it is a further column. */
    boolean describesScans(int column) {
        return Stream.of(Role.END_KEY, Role.SCAN_LIMIT, Role.ROWS_RETURNED, Role.FILTER)
                .anyMatch(role -> column(role) == column);
    }

    /** See {@link ScanColumnHints}. */
    boolean isHinted(int column) {
        return roles.hinted().stream().anyMatch(role -> column(role) == column);
    }

    /** How to read the status, under its name among the further columns. */
    Optional<StatusColumn> status() {
        int column = column(Role.STATUS);
        return column < 0
                ? Optional.empty()
                : furtherName(column).map(name -> new StatusColumn(name, firstRecords.cells(column)));
    }

    /**
     * The name under which a column is kept as a further one; empty if it has another use. The status is always kept.
     */
    Optional<String> furtherName(int column) {
        boolean used =
                (roles.columns().containsValue(column) && !describesScans(column) && column != column(Role.STATUS))
                        || column == roles.dateColumn()
                        || List.of(
                                        CsvHeaderMarks.CLOCK,
                                        CsvHeaderMarks.STORE,
                                        CsvHeaderMarks.PLACEMENT,
                                        CsvHeaderMarks.SAMPLE,
                                        CsvHeaderMarks.STATUS)
                                .contains(firstRecords.names().get(column));
        String name = CsvHeaderMarks.furtherName(firstRecords.plainName(column));
        boolean repeated = firstRecords.names().indexOf(firstRecords.names().get(column)) < column;
        return used ? Optional.empty() : Optional.of(repeated ? name + "_" + (column + 1) : name);
    }

    private Optional<KeyEncoding> printedKeys() {
        int key = column(Role.KEY);
        KeyEncoding found =
                firstRecords.isEscaped(key) ? KeyEncoding.TEXT : PrintedBytes.encodingOf(firstRecords.cells(key));
        if (found == KeyEncoding.TEXT) {
            return Optional.empty();
        }
        warnings.add(
                "The keys were taken to be bytes that are printed with \\x. To keep them as they stand, set --key-encoding text.");
        return Optional.of(found);
    }

    private TimeUnit latencyUnit(List<String> cells, ReadOptions options) {
        String name = column(Role.LATENCY) < 0 ? "" : firstRecords.names().get(column(Role.LATENCY));
        Optional<TimeUnit> unit = OptionValues.unit(options, ReadOption.LATENCY_UNIT)
                .or(() -> TimeUnits.ofColumn(name))
                .or(() -> roles.producerOf(Role.LATENCY).map(Producer::latencyUnit))
                .or(() -> SECONDS_IF_DECIMAL.contains(name) && cells.stream().anyMatch(cell -> cell.contains("."))
                        ? Optional.of(TimeUnit.SECONDS)
                        : Optional.empty());
        if (unit.isEmpty() && cells.stream().anyMatch(cell -> Character.isDigit(cell.charAt(cell.length() - 1)))) {
            warnings.add("The column " + BadLine.quote(name)
                    + " names no unit, so it was taken to be milliseconds. If it is not, set --latency-unit.");
        }
        return unit.orElse(TimeUnit.MILLISECONDS);
    }

    private Optional<String> fact(String header) {
        int column = firstRecords.names().indexOf(header);
        return column < 0
                ? Optional.empty()
                : firstRecords.cells(column).stream().findFirst();
    }

    private <E extends Enum<E>> Optional<E> fact(String header, E[] choices) {
        return fact(header)
                .flatMap(value -> Arrays.stream(choices)
                        .filter(choice -> choice.name().equalsIgnoreCase(value))
                        .findFirst());
    }
}
