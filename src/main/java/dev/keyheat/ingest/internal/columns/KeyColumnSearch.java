package dev.keyheat.ingest.internal.columns;

import dev.keyheat.access.Role;
import dev.keyheat.access.internal.csv.CsvHeaderMarks;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.internal.bytes.HttpRequest;
import dev.keyheat.ingest.internal.format.FirstRecords;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the row key among the columns that have no other role, where no name or option settles it. */
record KeyColumnSearch(FirstRecords firstRecords, AssignedRoles roles) {
    private static final Pattern KEY_LIKE = Pattern.compile(".*key|path|ur[il]|request(path|ur[il])|csuristem");

    private static final Pattern IDENTIFIER = Pattern.compile(".*(id|key|name)");

    /** Says whether the column that it chose holds URLs or requests, of which the path is the key. */
    boolean chooseKey() {
        List<Integer> rest =
                roles.unassigned(column -> !firstRecords.cells(column).isEmpty()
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
            roles.assign(Role.KEY, requests.get(0));
            return true;
        } else if (found.size() == 1) {
            roles.assign(Role.KEY, found.get(0));
            warnOfGuess(found.get(0));
        } else if (paths.size() == 1
                && firstRecords.kind() == FirstRecords.Kind.POSITIONS
                && roles.columns().containsKey(Role.OPERATION)
                && firstRecords.mostly(
                        roles.columns().get(Role.OPERATION), cell -> cell.matches(HttpRequest.METHODS))) {
            roles.assign(Role.KEY, paths.get(0));
            warnOfGuess(paths.get(0));
            return true;
        } else if (rest.isEmpty()) {
            roles.ask(
                    ReadOption.KEY_COLUMN,
                    "No column is left to be the key.",
                    IntStream.range(0, firstRecords.names().size()).boxed().toList());
        } else {
            roles.askWhich(
                    Role.KEY,
                    rest.stream()
                            .sorted(Comparator.comparing(column ->
                                    !IDENTIFIER.matcher(roles.spelling(column)).matches()))
                            .toList());
        }
        return false;
    }

    private boolean isLikelyKey(int column) {
        if (firstRecords.kind() != FirstRecords.Kind.POSITIONS) {
            return KEY_LIKE.matcher(roles.spelling(column)).matches();
        }
        boolean keyheatsOrder = roles.columns().getOrDefault(Role.TIME, -1) == 0
                && roles.columns().getOrDefault(Role.OPERATION, -1) == 2;
        return keyheatsOrder ? column == 1 : !firstRecords.mostly(column, cell -> cell.matches("[-+\\d.,]+"));
    }

    void warnOfGuess(int column) {
        roles.warn("The column " + roles.quoted(column) + " was taken as the key. If it is not, set --key-column.");
    }
}
