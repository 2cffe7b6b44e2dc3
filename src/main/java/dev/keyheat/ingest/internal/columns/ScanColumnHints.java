package dev.keyheat.ingest.internal.columns;

import dev.keyheat.access.Role;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Names that say how far a scan runs, and that may mean something else to other requests or to the user. Such a column
 * is therefore kept as a further column too, and a value in it that makes no sense for a scan is no error.
 */
final class ScanColumnHints {
    private static final Map<Role, Pattern> NAMES = Map.of(
            Role.END_KEY, Pattern.compile("(end|stop)rowkey|rangeend|tokey"),
            Role.SCAN_LIMIT, Pattern.compile("limit|maxrows|maxresults|pagesize"),
            Role.ROWS_RETURNED, Pattern.compile("rows|rowcount|numrows|resultcount"));

    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d+");

    private ScanColumnHints() {}

    /** @param spelling the column's name, as {@link Role#spelling} gives it */
    static boolean suggest(Role role, String spelling, List<String> cells) {
        Pattern names = NAMES.get(role);
        return names != null
                && names.matcher(spelling).matches()
                && (role == Role.END_KEY || cells.stream().allMatch(WHOLE_NUMBER.asMatchPredicate()));
    }
}
