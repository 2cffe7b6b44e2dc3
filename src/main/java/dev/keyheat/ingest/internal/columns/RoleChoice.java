package dev.keyheat.ingest.internal.columns;

import dev.keyheat.access.Role;
import dev.keyheat.access.internal.ScanColumnHints;
import dev.keyheat.access.internal.csv.CsvHeaderMarks;
import dev.keyheat.access.internal.status.StatusColumn;
import dev.keyheat.ingest.AmbiguousLogException;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.Limits;
import dev.keyheat.ingest.internal.format.FirstRecords;
import dev.keyheat.ingest.internal.format.OperationWords;
import dev.keyheat.ingest.internal.time.TimeStyle;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Decides which column plays which role: by the user's options, then by its name, then by what it holds. */
public final class RoleChoice {
    /** The last rank among the names that surely mean an operation. Unknown words under one get a warning. */
    private static final long PLAIN_OPERATION_NAMES = 2;

    private final FirstRecords firstRecords;
    private final Optional<Producer> producer;
    private final ColumnContents contents;
    private final AssignedRoles roles;
    private final Set<Role> hinted = EnumSet.noneOf(Role.class);
    private boolean keyIsRequest;

    public RoleChoice(FirstRecords firstRecords, ReadOptions options) {
        this.firstRecords = firstRecords;
        contents = new ColumnContents(firstRecords);
        roles = new AssignedRoles(firstRecords);
        for (Role role : Role.values()) {
            ReadOption.of(role)
                    .ifPresent(option -> options.get(option).ifPresent(name -> chooseByOption(role, option, name)));
        }
        producer = Producer.of(firstRecords);
        Arrays.stream(Role.values()).filter(role -> role != Role.KEY).forEach(this::chooseByProducer);
        Arrays.stream(Role.values())
                .filter(role -> role != Role.STATUS && roles.isUndecided(role))
                .forEach(this::chooseByName);
        Arrays.stream(Role.values()).filter(roles::isUndecided).forEach(this::chooseByHint);
        keyIsRequest = chooseByProducer(Role.KEY);
        TimeColumnSearch times = new TimeColumnSearch(firstRecords, contents, roles);
        if (roles.isUndecided(Role.TIME)) {
            times.chooseTime();
        }
        times.chooseDate();
        if (roles.isUndecided(Role.OPERATION)) {
            chooseOperationByContent();
        }
        if (roles.isUndecided(Role.KEY)) {
            keyIsRequest = new KeyColumnSearch(firstRecords, roles).chooseKey();
        }
        if (roles.isUndecided(Role.STATUS)) {
            chooseStatus();
        }
    }

    /** The roles that were settled. Unless there is a {@link #question}, the key is among them. */
    public Map<Role, Integer> columns() {
        return roles.columns();
    }

    /** The roles that the user said no column plays. */
    Set<Role> declined() {
        return roles.declined();
    }

    /** The roles that were settled by {@link ScanColumnHints}. */
    Set<Role> hinted() {
        return hinted;
    }

    /** The column with the date, where the time's holds only the time of day; else -1. */
    int dateColumn() {
        return roles.dateColumn();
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
        return producer.filter(known -> Objects.equals(roles.columns().get(role), known.column(role, firstRecords)));
    }

    List<String> warnings() {
        return roles.warnings();
    }

    /** The first thing that only the user can settle. */
    Optional<AmbiguousLogException> question() {
        return roles.question();
    }

    private void chooseByOption(Role role, ReadOption option, String name) {
        int column = firstRecords.find(name);
        if (name.equals(ReadOption.NONE) && role != Role.KEY) {
            roles.decline(role);
        } else if (column >= 0) {
            roles.assign(role, column);
        } else {
            roles.ask(option, "There is no column " + BadLine.quote(name) + ".", roles.unassigned(any -> true));
        }
    }

    private boolean chooseByProducer(Role role) {
        int column = producer.map(known -> known.column(role, firstRecords)).orElse(-1);
        boolean chosen = column >= 0
                && roles.isUndecided(role)
                && !roles.columns().containsValue(column)
                && contents.suitsWebServer(role, column);
        if (chosen) {
            roles.assign(role, column);
        } else if (roles.isUndecided(role)
                && producer.filter(known -> known.lacks(role)).isPresent()) {
            roles.decline(role);
        }
        return chosen;
    }

    private void chooseByName(Role role) {
        List<Integer> named =
                roles.unassigned(column -> roles.rank(role, column) != Role.UNRANKED && fits(role, column));
        if (role == Role.TIME && named.size() > 1) {
            List<Integer> all = named;
            List<Integer> dated = all.stream()
                    .filter(column -> contents.holdsDateOrTimeOfDay(column)
                            || all.stream()
                                    .anyMatch(date -> !date.equals(column) && contents.holdDateAndDigits(date, column)))
                    .toList();
            named = dated.isEmpty() ? named : dated;
        }
        long best = named.stream()
                .mapToLong(column -> roles.rank(role, column))
                .min()
                .orElse(0);
        List<Integer> tied = named.stream()
                .filter(column -> roles.rank(role, column) == best)
                .toList();
        boolean differ = tied.stream().map(firstRecords::cells).distinct().count() > 1;
        if (differ && (role == Role.TIME || role == Role.KEY)) {
            roles.askWhich(role, tied);
        } else if (!tied.isEmpty()) {
            choose(role, tied.get(0), best);
        }
    }

    private void chooseByHint(Role role) {
        roles
                .unassigned(column -> !CsvHeaderMarks.isMarkedFurther(firstRecords.plainName(column))
                        && ScanColumnHints.suggest(role, roles.spelling(column), firstRecords.cells(column)))
                .stream()
                .findFirst()
                .ifPresent(column -> {
                    roles.assign(role, column);
                    hinted.add(role);
                });
    }

    /**
     * Takes the column, but asks or warns where its name may mislead: a {@code time} may be how long a request took,
     * and a {@code row} the number of its line.
     */
    private void choose(Role role, int column, long rank) {
        List<Integer> dated = role == Role.TIME && rank > 0 && contents.holdsLengthsOfTime(column)
                ? roles.unassigned(
                        other -> firstRecords.mostly(other, cell -> cell.contains(":") && TimeStyle.isDate(cell)))
                : List.of();
        if (!dated.isEmpty()) {
            roles.askWhich(
                    role, Stream.concat(dated.stream(), Stream.of(column)).toList());
            return;
        } else if (role == Role.COUNT && contents.holdsSerialNumbers(column)) {
            boolean weight = contents.mayBeRisingWeights(column);
            roles.warn("The column " + roles.quoted(column) + " counts up from record to record, "
                    + (weight
                            ? "but was taken as a weight. If it is none, set --count-column none."
                            : "so it was not taken as a weight. If it is one, set --count-column."));
            if (weight) {
                roles.assign(role, column);
            }
            return;
        }
        roles.assign(role, column);
        if (role == Role.KEY
                && roles.spelling(column).matches("row(id)?")
                && firstRecords.cells(column).stream().allMatch(cell -> cell.matches("\\d+"))
                && contents.countsUp(column)) {
            new KeyColumnSearch(firstRecords, roles).warnOfGuess(column);
        }
    }

    /** A synonym may mean something else, as {@code type} and {@code size} often do, so its values must agree. */
    private boolean fits(Role role, int column) {
        return firstRecords.cells(column).isEmpty()
                || (role != Role.OPERATION && roles.rank(role, column) == 0)
                || contents.suits(role, column);
    }

    private void chooseOperationByContent() {
        List<Integer> found = roles.unassigned(column ->
                !CsvHeaderMarks.isMarkedFurther(firstRecords.names().get(column))
                        && contents.holdsOperations(
                                column,
                                cell -> OperationWords.exactly(cell).isPresent()
                                        && cell.chars().noneMatch(Character::isDigit)));
        List<Integer> unknown = roles.unassigned(
                column -> roles.rank(Role.OPERATION, column) <= PLAIN_OPERATION_NAMES * Limits.JSON_DEPTH);
        if (!unknown.isEmpty() && !firstRecords.cells(unknown.get(0)).isEmpty()) {
            roles.warn("The column " + roles.quoted(unknown.get(0)) + " holds words such as "
                    + BadLine.quote(firstRecords.cells(unknown.get(0)).get(0)) + ", which are not known operations.");
        } else if (found.size() == 1
                && (!roles.isUndecided(Role.KEY)
                        || roles.unassigned(any -> true).size() > 1)) {
            roles.assign(Role.OPERATION, found.get(0));
        }
    }

    /** Keyheat's own CSV says which column it is, where the names and values would mislead. */
    private void chooseStatus() {
        int fact = firstRecords.names().indexOf(CsvHeaderMarks.STATUS);
        if (fact >= 0) {
            roles.unassigned(column -> firstRecords.cells(fact).contains(firstRecords.plainName(column))).stream()
                    .findFirst()
                    .ifPresent(column -> roles.assign(Role.STATUS, column));
            return;
        }
        List<Integer> open =
                roles.unassigned(column -> !CsvHeaderMarks.isMarkedFurther(firstRecords.plainName(column)));
        StatusColumn.choose(open.stream()
                        .map(column -> new StatusColumn(firstRecords.plainName(column), firstRecords.cells(column)))
                        .toList())
                .ifPresent(at -> roles.assign(Role.STATUS, open.get(at)));
    }
}
