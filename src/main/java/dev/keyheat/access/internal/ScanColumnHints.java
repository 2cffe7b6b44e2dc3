package dev.keyheat.access.internal;

import dev.keyheat.access.Role;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Names that say how far a scan runs, and that may mean something else to other requests or to the user. Such a column
 * is therefore kept as a further column too, and a value in it that makes no sense for a scan is no error.
 */
public final class ScanColumnHints {
    private static final Map<Role, Pattern> NAMES = Map.of(
            Role.END_KEY, Pattern.compile("(end|stop)rowkey|rangeend|tokey"),
            Role.SCAN_LIMIT, Pattern.compile("limit|maxrows|maxresults|pagesize"),
            Role.ROWS_RETURNED, Pattern.compile("rows|rowcount|numrows|resultcount"));

    /** A data frame writes 10 as 10.0 in a column that has gaps. */
    private static final Pattern WHOLE_NUMBER = Pattern.compile("\\d+([.,]0+|(\\.\\d+)?[eE]\\+?\\d+)?");

    private ScanColumnHints() {}

    /** Whether a column has such a name. It then says what was asked for, and not who asked. */
    public static boolean include(String column) {
        String spelling = Role.spelling(column.substring(column.lastIndexOf('.') + 1));
        return NAMES.values().stream().anyMatch(names -> names.matcher(spelling).matches());
    }

    /** Whether a column's name, as {@link Role#spelling} gives it, and its first values suit a role. */
    public static boolean suggest(Role role, String spelling, List<String> cells) {
        Pattern names = NAMES.get(role);
        return names != null
                && names.matcher(spelling).matches()
                && (role == Role.END_KEY
                        || cells.isEmpty()
                        || Sampling.share(cells, WHOLE_NUMBER.asMatchPredicate()) > 0.5);
    }
}
