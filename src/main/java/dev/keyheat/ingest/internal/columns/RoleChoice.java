package dev.keyheat.ingest.internal.columns;

import dev.keyheat.access.Role;
import dev.keyheat.access.internal.ScanColumnHints;
import dev.keyheat.access.internal.csv.CsvHeaderMarks;
import dev.keyheat.access.internal.status.StatusColumn;
import dev.keyheat.access.internal.time.TimeNumbers;
import dev.keyheat.ingest.AmbiguousLogException;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.HttpRequest;
import dev.keyheat.ingest.internal.bytes.Limits;
import dev.keyheat.ingest.internal.format.FirstRecords;
import dev.keyheat.ingest.internal.format.OperationWords;
import dev.keyheat.ingest.internal.time.TimeStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which column plays which role: by the user's options, then by its name, then by what it holds. */
public final class RoleChoice {
    /** The last rank among the names that surely mean an operation. Unknown words under one get a warning. */
    private static final long PLAIN_OPERATION_NAMES = 2;

    /** With no header, a first column that counts up is the time only among so many. Of two, it may be the key. */
    private static final int FEWEST_COLUMNS_WITH_TIME = 3;

    private static final Pattern KEY_LIKE = Pattern.compile(".*key|path|ur[il]|request(path|ur[il])|csuristem");
    private static final Pattern TIME_LIKE = Pattern.compile(".*(time|hms|hhmm).*|tm");
    private static final Pattern IDENTIFIER = Pattern.compile(".*(id|key|name)");

    /** How many columns a question offers, so that it stays readable. */
    private static final int MOST_CHOICES = 30;

    private final FirstRecords firstRecords;
    private final Optional<Producer> producer;
    private final ColumnContents contents;
    private final Map<Role, Integer> columns = new EnumMap<>(Role.class);
    private final Set<Role> declined = EnumSet.noneOf(Role.class);
    private final Set<Role> hinted = EnumSet.noneOf(Role.class);
    private final List<String> warnings = new ArrayList<>();
    private int dateColumn = -1;
    private boolean keyIsRequest;
    private @Nullable AmbiguousLogException question;

    public RoleChoice(FirstRecords firstRecords, ReadOptions options) {
        this.firstRecords = firstRecords;
        contents = new ColumnContents(firstRecords);
        for (Role role : Role.values()) {
            ReadOption.of(role)
                    .ifPresent(option -> options.get(option).ifPresent(name -> chooseByOption(role, option, name)));
        }
        producer = Producer.of(firstRecords);
        Arrays.stream(Role.values()).filter(role -> role != Role.KEY).forEach(this::chooseByProducer);
        Arrays.stream(Role.values())
                .filter(role -> role != Role.STATUS && isUndecided(role))
                .forEach(this::chooseByName);
        Arrays.stream(Role.values()).filter(this::isUndecided).forEach(this::chooseByHint);
        keyIsRequest = chooseByProducer(Role.KEY);
        if (isUndecided(Role.TIME)) {
            chooseTimeByContent();
        }
        findDateColumn();
        if (isUndecided(Role.OPERATION)) {
            chooseOperationByContent();
        }
        if (isUndecided(Role.KEY)) {
            chooseKeyFromTheRest();
        }
        if (isUndecided(Role.STATUS)) {
            chooseStatus();
        }
    }

    /** The roles that were settled. Unless there is a {@link #question}, the key is among them. */
    public Map<Role, Integer> columns() {
        return columns;
    }

    /** The roles that the user said no column plays. */
    Set<Role> declined() {
        return declined;
    }

    /** The roles that were settled by {@link ScanColumnHints}. */
    Set<Role> hinted() {
        return hinted;
    }

    /** The column with the date, where the time's holds only the time of day; else -1. */
    int dateColumn() {
        return dateColumn;
    }

    /**
     * Whether the key's column holds URLs or requests, of which the path is the key. A column that the user names is
     * kept whole.
     */
    public boolean keyIsRequest() {
        return keyIsRequest;
    }

    /** The known producer of the log, if a role has the column that it has there. */
    Optional<Producer> producerOf(Role role) {
        return producer.filter(known -> Objects.equals(columns.get(role), known.column(role, firstRecords)));
    }

    List<String> warnings() {
        return warnings;
    }

    /** The first thing that only the user can settle. */
    Optional<AmbiguousLogException> question() {
        return Optional.ofNullable(question);
    }

    private boolean isUndecided(Role role) {
        return !columns.containsKey(role) && !declined.contains(role);
    }

    private void chooseByOption(Role role, ReadOption option, String name) {
        int column = firstRecords.find(name);
        if (name.equals(ReadOption.NONE) && role != Role.KEY) {
            declined.add(role);
        } else if (column >= 0) {
            columns.put(role, column);
        } else {
            ask(option, "There is no column " + BadLine.quote(name) + ".", unassigned(any -> true));
        }
    }

    private boolean chooseByProducer(Role role) {
        int column = producer.map(known -> known.column(role, firstRecords)).orElse(-1);
        boolean chosen = column >= 0
                && isUndecided(role)
                && !columns.containsValue(column)
                && contents.suitsWebServer(role, column);
        if (chosen) {
            columns.put(role, column);
        } else if (isUndecided(role)
                && producer.filter(known -> known.lacks(role)).isPresent()) {
            declined.add(role);
        }
        return chosen;
    }

    private void chooseByName(Role role) {
        List<Integer> named = unassigned(column -> rank(role, column) != Role.UNRANKED && fits(role, column));
        if (role == Role.TIME && named.size() > 1) {
            List<Integer> all = named;
            List<Integer> dated = all.stream()
                    .filter(column -> contents.holdsDateOrTimeOfDay(column)
                            || all.stream()
                                    .anyMatch(date -> !date.equals(column) && contents.holdDateAndDigits(date, column)))
                    .toList();
            named = dated.isEmpty() ? named : dated;
        }
        long best = named.stream().mapToLong(column -> rank(role, column)).min().orElse(0);
        List<Integer> tied =
                named.stream().filter(column -> rank(role, column) == best).toList();
        boolean differ = tied.stream().map(firstRecords::cells).distinct().count() > 1;
        if (differ && (role == Role.TIME || role == Role.KEY)) {
            askWhich(role, tied);
        } else if (!tied.isEmpty()) {
            choose(role, tied.get(0), best);
        }
    }

    private void chooseByHint(Role role) {
        unassigned(column -> !CsvHeaderMarks.isMarkedFurther(firstRecords.plainName(column))
                        && ScanColumnHints.suggest(role, spelling(column), firstRecords.cells(column)))
                .stream()
                .findFirst()
                .ifPresent(column -> {
                    columns.put(role, column);
                    hinted.add(role);
                });
    }

    /**
     * Takes the column, but asks or warns where its name may mislead: a {@code time} may be how long a request took,
     * and a {@code row} the number of its line.
     */
    private void choose(Role role, int column, long rank) {
        List<Integer> dated = role == Role.TIME && rank > 0 && contents.holdsLengthsOfTime(column)
                ? unassigned(other -> firstRecords.mostly(other, cell -> cell.contains(":") && TimeStyle.isDate(cell)))
                : List.of();
        if (!dated.isEmpty()) {
            askWhich(role, Stream.concat(dated.stream(), Stream.of(column)).toList());
            return;
        } else if (role == Role.COUNT && contents.holdsSerialNumbers(column)) {
            boolean weight = contents.mayBeRisingWeights(column);
            warnings.add("The column " + quoted(column) + " counts up from record to record, "
                    + (weight
                            ? "but was taken as a weight. If it is none, set --count-column none."
                            : "so it was not taken as a weight. If it is one, set --count-column."));
            if (weight) {
                columns.put(role, column);
            }
            return;
        }
        columns.put(role, column);
        if (role == Role.KEY
                && spelling(column).matches("row(id)?")
                && firstRecords.cells(column).stream().allMatch(cell -> cell.matches("\\d+"))
                && contents.countsUp(column)) {
            warnOfGuessedKey(column);
        }
    }

    private void warnOfGuessedKey(int column) {
        warnings.add("The column " + quoted(column) + " was taken as the key. If it is not, set --key-column.");
    }

    /**
     * How well a column's name suits a role; lower is better. A nested field goes by the last part of its path, and
     * loses to one of that name nearer the top.
     */
    private long rank(Role role, int column) {
        String name = firstRecords.plainName(column);
        if (CsvHeaderMarks.isMarkedFurther(name)) {
            return Role.UNRANKED;
        }
        int whole = role.rank(name);
        int dot = firstRecords.kind() == FirstRecords.Kind.JSON_PATHS ? name.lastIndexOf('.') : -1;
        if (whole != Role.UNRANKED || dot < 0) {
            return whole == Role.UNRANKED ? whole : whole * (long) Limits.JSON_DEPTH;
        }
        int last = role.rank(name.substring(dot + 1));
        return last == Role.UNRANKED
                ? last
                : last * (long) Limits.JSON_DEPTH
                        + name.chars().filter(c -> c == '.').count();
    }

    /** A synonym may mean something else, as {@code type} and {@code size} often do, so its values must agree. */
    private boolean fits(Role role, int column) {
        return firstRecords.cells(column).isEmpty()
                || (role != Role.OPERATION && rank(role, column) == 0)
                || contents.suits(role, column);
    }

    private void chooseTimeByContent() {
        List<Integer> dated = unassigned(column -> firstRecords.mostly(column, TimeStyle::isDate));
        List<Integer> spelt = dated.stream()
                .filter(column -> !firstRecords.mostly(column, TimeNumbers::isNumber))
                .toList();
        List<Integer> ofDay = unassigned(column -> firstRecords.mostly(column, TimeStyle::isTimeOfDay));
        if (ofDay.isEmpty() && spelt.stream().allMatch(contents::holdsDateAlone)) {
            ofDay = unassigned(column -> column > 0
                    && contents.holdDateAndDigits(column - 1, column)
                    && (firstRecords.kind() == FirstRecords.Kind.POSITIONS
                            || TIME_LIKE.matcher(spelling(column)).matches()));
        }
        List<Integer> found = spelt.isEmpty() ? dated : spelt;
        if (ofDay.size() == 1 && found.stream().allMatch(contents::holdsDateAlone)) {
            found = ofDay;
        }
        if (found.isEmpty()
                && firstRecords.kind() == FirstRecords.Kind.POSITIONS
                && firstRecords.names().size() >= FEWEST_COLUMNS_WITH_TIME) {
            found = unassigned(column -> column == 0 && contents.countsUp(column));
        }
        if (found.isEmpty()) {
            // A column that goes by the name is read even so: its bad lines then show what is wrong with it.
            found = unassigned(column -> rank(Role.TIME, column) != Role.UNRANKED);
        }
        if (found.size() == 1) {
            columns.put(Role.TIME, found.get(0));
        } else if (found.isEmpty()) {
            ask(
                    ReadOption.TIME_COLUMN,
                    "No column is plainly the time. With none, line order is the clock.",
                    unassigned(column -> firstRecords.mostly(column, TimeNumbers::isNumber)));
        } else {
            askWhich(Role.TIME, found);
        }
    }

    private void findDateColumn() {
        Integer time = columns.get(Role.TIME);
        if (time == null) {
            return;
        }
        boolean spelt = firstRecords.mostly(time, TimeStyle::isTimeOfDay);
        dateColumn =
                unassigned(column -> spelt ? contents.holdsDateAlone(column) : contents.holdDateAndDigits(column, time))
                        .stream()
                        .min(Comparator.comparingInt(column -> Math.abs(column - time)))
                        .orElse(-1);
    }

    private void chooseOperationByContent() {
        List<Integer> found = unassigned(column ->
                !CsvHeaderMarks.isMarkedFurther(firstRecords.names().get(column))
                        && contents.holdsOperations(
                                column,
                                cell -> OperationWords.exactly(cell).isPresent()
                                        && cell.chars().noneMatch(Character::isDigit)));
        List<Integer> unknown =
                unassigned(column -> rank(Role.OPERATION, column) <= PLAIN_OPERATION_NAMES * Limits.JSON_DEPTH);
        if (!unknown.isEmpty() && !firstRecords.cells(unknown.get(0)).isEmpty()) {
            warnings.add("The column " + quoted(unknown.get(0)) + " holds words such as "
                    + BadLine.quote(firstRecords.cells(unknown.get(0)).get(0)) + ", which are not known operations.");
        } else if (found.size() == 1
                && (!isUndecided(Role.KEY) || unassigned(any -> true).size() > 1)) {
            columns.put(Role.OPERATION, found.get(0));
        }
    }

    private void chooseKeyFromTheRest() {
        List<Integer> rest = unassigned(column -> !firstRecords.cells(column).isEmpty()
                && !firstRecords.names().get(column).startsWith(CsvHeaderMarks.FACT));
        List<Integer> likely = rest.stream().filter(this::isLikelyKey).toList();
        List<Integer> requests = rest.stream()
                .filter(column -> firstRecords.mostly(column, HttpRequest::isRequest))
                .toList();
        List<Integer> paths = rest.stream()
                .filter(column -> firstRecords.mostly(column, cell -> cell.startsWith("/")))
                .toList();
        List<Integer> found = likely.isEmpty() ? rest : likely;
        if (requests.size() == 1 && (likely.size() != 1 || likely.equals(requests))) {
            columns.put(Role.KEY, requests.get(0));
            keyIsRequest = true;
        } else if (found.size() == 1) {
            columns.put(Role.KEY, found.get(0));
            warnOfGuessedKey(found.get(0));
        } else if (paths.size() == 1
                && firstRecords.kind() == FirstRecords.Kind.POSITIONS
                && columns.containsKey(Role.OPERATION)
                && firstRecords.mostly(columns.get(Role.OPERATION), cell -> cell.matches(HttpRequest.METHODS))) {
            columns.put(Role.KEY, paths.get(0));
            keyIsRequest = true;
            warnOfGuessedKey(paths.get(0));
        } else if (rest.isEmpty()) {
            ask(
                    ReadOption.KEY_COLUMN,
                    "No column is left to be the key.",
                    IntStream.range(0, firstRecords.names().size()).boxed().toList());
        } else {
            askWhich(
                    Role.KEY,
                    rest.stream()
                            .sorted(Comparator.comparing(column ->
                                    !IDENTIFIER.matcher(spelling(column)).matches()))
                            .toList());
        }
    }

    /** Keyheat's own CSV says which column it is, where the names and values would mislead. */
    private void chooseStatus() {
        int fact = firstRecords.names().indexOf(CsvHeaderMarks.STATUS);
        if (fact >= 0) {
            unassigned(column -> firstRecords.cells(fact).contains(firstRecords.plainName(column))).stream()
                    .findFirst()
                    .ifPresent(column -> columns.put(Role.STATUS, column));
            return;
        }
        List<Integer> open = unassigned(column -> !CsvHeaderMarks.isMarkedFurther(firstRecords.plainName(column)));
        StatusColumn.choose(open.stream()
                        .map(column -> new StatusColumn(firstRecords.plainName(column), firstRecords.cells(column)))
                        .toList())
                .ifPresent(at -> columns.put(Role.STATUS, open.get(at)));
    }

    private boolean isLikelyKey(int column) {
        if (firstRecords.kind() != FirstRecords.Kind.POSITIONS) {
            return KEY_LIKE.matcher(spelling(column)).matches();
        }
        boolean keyheatsOrder =
                columns.getOrDefault(Role.TIME, -1) == 0 && columns.getOrDefault(Role.OPERATION, -1) == 2;
        return keyheatsOrder ? column == 1 : !firstRecords.mostly(column, cell -> cell.matches("[-+\\d.,]+"));
    }

    private String spelling(int column) {
        String name = firstRecords.plainName(column);
        return Role.spelling(name.substring(name.lastIndexOf('.') + 1));
    }

    private String quoted(int column) {
        return BadLine.quote(firstRecords.optionValue(column));
    }

    /** The columns that pass a test and have no role yet. */
    private List<Integer> unassigned(IntPredicate test) {
        return IntStream.range(0, firstRecords.names().size())
                .filter(column -> column != dateColumn && !columns.containsValue(column) && test.test(column))
                .boxed()
                .toList();
    }

    private void askWhich(Role role, List<Integer> among) {
        boolean key = role == Role.KEY;
        String text = "More than one column could be the " + (key ? "row key." : "time.");
        ask(key ? ReadOption.KEY_COLUMN : ReadOption.TIME_COLUMN, text, among);
        declined.add(role);
    }

    private void ask(ReadOption option, String text, List<Integer> among) {
        if (question == null) {
            Map<String, List<String>> choices = new LinkedHashMap<>();
            among.stream()
                    .limit(MOST_CHOICES)
                    .forEach(column -> choices.put(firstRecords.optionValue(column), firstRecords.firstValues(column)));
            if (option != ReadOption.KEY_COLUMN) {
                choices.put(ReadOption.NONE, List.of());
            }
            question = new AmbiguousLogException(
                    firstRecords.file(), text, option, List.copyOf(choices.keySet()), choices);
        }
    }
}
