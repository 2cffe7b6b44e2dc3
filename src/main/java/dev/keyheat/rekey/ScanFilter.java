package dev.keyheat.rekey;

import dev.keyheat.access.RowKey;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A logged filter that compares columns with values, such as {@code region=eu AND day>=20250115}. Values compare as
 * bytes, as they would in a key.
 *
 * @param columns the values that each column may have; none if the filter is of another kind
 */
record ScanFilter(Map<String, Bounds> columns) {
    /** From one value up to but not including another, which is null if there is no upper bound. */
    record Bounds(RowKey from, @Nullable RowKey to) {
        Bounds and(Bounds other) {
            return new Bounds(
                    from.compareTo(other.from) >= 0 ? from : other.from,
                    to == null || (other.to != null && other.to.compareTo(to) < 0) ? other.to : to);
        }
    }

    private static final Pattern AND = Pattern.compile("\\s(?:AND|and|&&)\\s");
    private static final Pattern COMPARISON =
            Pattern.compile("([^\\s=<>!]+)\\s*(==?|<=?|>=?)\\s*(?:'([^']*)'|\"([^\"]*)\"|([^=<>'\"]+))");

    static ScanFilter parse(String text) {
        Map<String, Bounds> columns = new LinkedHashMap<>();
        for (String condition : AND.split(text, -1)) {
            Matcher comparison = COMPARISON.matcher(condition.strip());
            if (!comparison.matches()) {
                return new ScanFilter(Map.of());
            }
            int spelling = comparison.group(3) != null ? 3 : comparison.group(4) != null ? 4 : 5;
            RowKey value = RowKey.of(comparison.group(spelling));
            Bounds bounds = switch (comparison.group(2)) {
                case "<" -> new Bounds(RowKey.EMPTY, value);
                case "<=" -> new Bounds(RowKey.EMPTY, value.successor());
                case ">" -> new Bounds(value.successor(), null);
                case ">=" -> new Bounds(value, null);
                default -> new Bounds(value, value.successor());
            };
            columns.merge(comparison.group(1), bounds, Bounds::and);
        }
        return new ScanFilter(columns);
    }
}
