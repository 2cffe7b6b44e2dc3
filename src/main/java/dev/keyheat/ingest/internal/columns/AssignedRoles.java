package dev.keyheat.ingest.internal.columns;

import dev.keyheat.access.Role;
import dev.keyheat.access.internal.csv.CsvHeaderMarks;
import dev.keyheat.ingest.AmbiguousLogException;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.Limits;
import dev.keyheat.ingest.internal.format.FirstRecords;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The roles that have been given to a file's columns so far, and what the user is to be told or asked about them. */
final class AssignedRoles {
    /** How many columns a question offers, so that it stays readable. */
    private static final int MOST_CHOICES = 30;

    private final FirstRecords firstRecords;
    private final Map<Role, Integer> columns = new EnumMap<>(Role.class);
    private final Set<Role> declined = EnumSet.noneOf(Role.class);
    private final List<String> warnings = new ArrayList<>();
    private int dateColumn = -1;
    private @Nullable AmbiguousLogException question;

    AssignedRoles(FirstRecords firstRecords) {
        this.firstRecords = firstRecords;
    }

    Map<Role, Integer> columns() {
        return columns;
    }

    Set<Role> declined() {
        return declined;
    }

    List<String> warnings() {
        return warnings;
    }

    int dateColumn() {
        return dateColumn;
    }

    Optional<AmbiguousLogException> question() {
        return Optional.ofNullable(question);
    }

    void assign(Role role, int column) {
        columns.put(role, column);
    }

    void assignDate(int column) {
        dateColumn = column;
    }

    void decline(Role role) {
        declined.add(role);
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    boolean isUndecided(Role role) {
        return !columns.containsKey(role) && !declined.contains(role);
    }

    /**
     * How well a column's name suits a role; lower is better. A nested field goes by the last part of its path, and
     * loses to one of that name nearer the top.
     */
    long rank(Role role, int column) {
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

    String spelling(int column) {
        String name = firstRecords.plainName(column);
        return Role.spelling(name.substring(name.lastIndexOf('.') + 1));
    }

    String quoted(int column) {
        return BadLine.quote(firstRecords.optionValue(column));
    }

    /** The columns that pass a test and have no role yet. */
    List<Integer> unassigned(IntPredicate test) {
        return IntStream.range(0, firstRecords.names().size())
                .filter(column -> column != dateColumn && !columns.containsValue(column) && test.test(column))
                .boxed()
                .toList();
    }

    void askWhich(Role role, List<Integer> among) {
        boolean key = role == Role.KEY;
        String text = "More than one column could be the " + (key ? "row key." : "time.");
        ask(key ? ReadOption.KEY_COLUMN : ReadOption.TIME_COLUMN, text, among);
        declined.add(role);
    }

    void ask(ReadOption option, String text, List<Integer> among) {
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
