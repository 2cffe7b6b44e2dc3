package dev.keyheat.index.internal.filter;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Role;
import dev.keyheat.access.internal.filter.BuiltInColumn;
import dev.keyheat.access.internal.filter.Condition;
import dev.keyheat.access.internal.status.StatusCodes;
import dev.keyheat.access.internal.time.TypedTimes;
import dev.keyheat.index.internal.columns.BytesColumn;
import dev.keyheat.index.internal.columns.Columns;
import dev.keyheat.index.internal.columns.KeyReader;
import dev.keyheat.index.internal.columns.NumberColumn;
import dev.keyheat.index.internal.rows.OptionalFields;
import dev.keyheat.index.internal.rows.TableMetadata;
import dev.keyheat.index.internal.rows.Totals;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongToIntFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns conditions into tests of one table's records. A condition that makes no sense for it is refused. */
public final class ConditionTests {
    /** A message lists this many columns, and counts the rest. */
    private static final int COLUMNS_NAMED = 40;

    private static final Pattern AMOUNT = Pattern.compile("(.*[\\d.])\\s*(\\p{L}*)");

    /** In the microseconds that an index holds. */
    private static final Map<String, Double> LATENCY_UNITS =
            Map.of("ns", 0.001, "us", 1.0, "µs", 1.0, "ms", 1e3, "s", 1e6, "sec", 1e6, "min", 6e7);

    private static final Map<String, Double> SIZE_UNITS =
            Map.of("b", 1.0, "kb", 1e3, "mb", 1e6, "gb", 1e9, "kib", 0x1p10, "mib", 0x1p20, "gib", 0x1p30);

    private final String log;
    private final Columns columns;
    private final TableMetadata table;
    private final TypedTimes times;

    public ConditionTests(String log, Columns columns, TableMetadata table, TypedTimes times) {
        this.log = log;
        this.columns = columns;
        this.table = table;
        this.times = times;
    }

    /** Every column that a condition can name: the log's own, and then the built-in ones that it has. */
    public static List<String> names(TableMetadata table) {
        return Stream.concat(
                        table.columnNames().inOrder().stream(),
                        Stream.of(BuiltInColumn.values())
                                .filter(column -> has(table, column))
                                .map(BuiltInColumn::title))
                .distinct()
                .toList();
    }

    /** Gives a test for each thread that asks. It keeps the records that meet all the conditions. */
    public Supplier<RecordTest> of(List<Condition> conditions) {
        List<Supplier<RecordTest>> makers = conditions.stream().map(this::of).toList();
        return () -> makers.stream()
                .map(Supplier::get)
                .reduce((first, second) -> (rank, record) -> first.keeps(rank, record) && second.keeps(rank, record))
                .orElse((rank, record) -> true);
    }

    /** The log's own name comes first, then a built-in one, and then either in any other spelling. */
    private Supplier<RecordTest> of(Condition condition) {
        String name = condition.column();
        List<String> further = table.columnNames().inOrder();
        Optional<BuiltInColumn> builtIn = BuiltInColumn.called(name).filter(column -> has(table, column));
        Optional<String> own = further.contains(name)
                ? Optional.of(name)
                : builtIn.filter(column -> column.title().equals(name)).isPresent()
                        ? Optional.empty()
                        : further.stream()
                                .filter(column -> !Role.spelling(name).isEmpty()
                                        && Role.spelling(column).equals(Role.spelling(name)))
                                .findFirst()
                                .or(() -> Optional.of(table.totals().statusColumn())
                                        .filter(status -> name.equalsIgnoreCase(Role.STATUS.header())
                                                && further.contains(status)));
        return own.map(column -> ofFurther(column, condition))
                .or(() -> builtIn.map(column -> ofBuiltIn(column, condition)))
                .orElseThrow(() -> unknown(name));
    }

    private Supplier<RecordTest> ofFurther(String column, Condition condition) {
        int id = table.columnNames().idOf(column);
        Condition spelt = column.equals(table.totals().statusColumn()) ? withGrpcSpellings(condition) : condition;
        return () -> {
            BytesColumn.Cursor cursor =
                    Objects.requireNonNull(columns.optionalFields()).cursor();
            TextTest test = new TextTest(spelt);
            return (rank, record) -> {
                byte[] fields = cursor.read(record);
                int head = OptionalFields.find(fields, cursor.length(), id);
                return head < 0
                        ? test.passes(fields, 0, 0)
                        : test.passes(
                                fields,
                                OptionalFields.valueStart(fields, head),
                                OptionalFields.valueLength(fields, head));
            };
        };
    }

    /** A log gives a gRPC code by its number or by its name, and a user may know it by the other. */
    private static Condition withGrpcSpellings(Condition condition) {
        Stream<Condition.Value> others = condition.values().stream()
                .filter(value -> !value.exact() && !condition.relation().isOrder())
                .flatMap(value -> StatusCodes.otherGrpcSpelling(value.text()).stream())
                .map(text -> new Condition.Value(text, false));
        return new Condition(
                condition.column(),
                condition.relation(),
                Stream.concat(condition.values().stream(), others).toList());
    }

    private Supplier<RecordTest> ofBuiltIn(BuiltInColumn column, Condition condition) {
        return switch (column) {
            case OPERATION ->
                ofWords(
                        condition,
                        Stream.of(Operation.values()).map(Operation::label).toList(),
                        Columns::operationCode);
            case FAILED -> ofWords(condition, List.of("false", "true"), mark -> (int) Columns.failures(mark));
            case LATENCY ->
                ofNumbers(
                        condition,
                        columns.latency(),
                        0,
                        typed -> amount(condition, typed, LATENCY_UNITS, latencyUnit(condition.column())));
            case BYTES -> ofNumbers(condition, columns.bytes(), 0, typed -> amount(condition, typed, SIZE_UNITS, 1));
            case COUNT -> ofNumbers(condition, columns.count(), 0, typed -> amount(condition, typed, Map.of(), 1));
            case TIME -> ofNumbers(condition, columns.time(), Long.MIN_VALUE, typed -> moment(condition, typed));
            case KEY -> () -> ofKey(condition);
            case TABLE -> {
                byte[] name = table.name().getBytes(StandardCharsets.UTF_8);
                boolean passes = new TextTest(condition).passes(name, 0, name.length);
                yield () -> (rank, record) -> passes;
            }
        };
    }

    private RecordTest ofKey(Condition condition) {
        KeyReader keys = new KeyReader(columns.keys());
        TextTest test = new TextTest(condition);
        return new RecordTest() {
            private int tested = -1;
            private boolean passed;

            @Override
            public boolean keeps(int rank, int record) {
                if (rank != tested) {
                    tested = rank;
                    passed = test.passes(keys.read(rank), 0, keys.length());
                }
                return passed;
            }
        };
    }

    private Supplier<RecordTest> ofWords(Condition condition, List<String> words, LongToIntFunction placeOfMark) {
        boolean[] passes = new boolean[words.size()];
        Arrays.fill(passes, condition.relation() == Condition.Relation.UNEQUAL);
        for (Condition.Value value : condition.values()) {
            int place = words.indexOf(value.text().toLowerCase(Locale.ROOT));
            if (place < 0 || condition.relation().isOrder()) {
                throw refusal(
                        condition, condition.column() + " takes = or != and " + Figures.listed(words, "or") + ".");
            }
            passes[place] = condition.relation() == Condition.Relation.EQUAL;
        }
        NumberColumn marks = columns.marks();
        return () -> (rank, record) -> passes[placeOfMark.applyAsInt(marks.get(record))];
    }

    /** A number under {@code least} stands for none, which is unequal to any and in no order with it. */
    private static Supplier<RecordTest> ofNumbers(
            Condition condition, NumberColumn column, long least, ToDoubleFunction<String> reading) {
        Condition.Relation relation = condition.relation();
        double[] operands = condition.values().stream()
                .map(Condition.Value::text)
                .mapToDouble(reading)
                .sorted()
                .toArray();
        boolean whenEqual = relation == Condition.Relation.EQUAL;
        return () -> (rank, record) -> {
            long number = column.get(record);
            return relation.isOrder()
                    ? number >= least && relation.holds(Double.compare((double) number, operands[0]))
                    : (number >= least && Arrays.binarySearch(operands, (double) number) >= 0) == whenEqual;
        };
    }

    private static double amount(Condition condition, String typed, Map<String, Double> units, double usualUnit) {
        Matcher parts = AMOUNT.matcher(typed);
        BigDecimal number = parts.matches() ? TextTest.number(parts.group(1)) : null;
        Double unit = number == null
                ? null
                : parts.group(2).isEmpty()
                        ? Double.valueOf(usualUnit)
                        : units.get(parts.group(2).toLowerCase(Locale.ROOT));
        if (number == null || unit == null) {
            throw refusal(condition, condition.column() + " is a number, and '" + typed + "' is none.");
        }
        return number.multiply(BigDecimal.valueOf(unit)).doubleValue();
    }

    /** That of a name such as {@code duration_us}, or else milliseconds. */
    private static double latencyUnit(String name) {
        List<String> words = Role.words(name);
        return LATENCY_UNITS.getOrDefault(words.get(words.size() - 1).toLowerCase(Locale.ROOT), 1e3);
    }

    private double moment(Condition condition, String typed) {
        try {
            return (double) times.moment(typed);
        } catch (IllegalArgumentException e) {
            throw refusal(condition, String.valueOf(e.getMessage()));
        }
    }

    private static boolean has(TableMetadata table, BuiltInColumn column) {
        Totals totals = table.totals();
        return switch (column) {
            case OPERATION, KEY, TIME -> true;
            case FAILED -> !totals.statusColumn().isEmpty();
            case LATENCY -> totals.latency.greatest() >= 0;
            case BYTES -> totals.bytes.greatest() >= 0;
            case COUNT -> totals.count.greatest() > 1;
            case TABLE -> !table.name().isEmpty();
        };
    }

    private KeyheatException unknown(String name) {
        List<String> known = names(table);
        int more = known.size() - COLUMNS_NAMED;
        return new KeyheatException(log + " has no column called '" + name + "'. Its columns: "
                + known.stream().limit(COLUMNS_NAMED).collect(Collectors.joining(", "))
                + (more > 0 ? " and " + Figures.whole(more) + " more." : "."));
    }

    private static KeyheatException refusal(Condition condition, String why) {
        return new KeyheatException("Cannot filter by " + condition + ": " + why);
    }
}
