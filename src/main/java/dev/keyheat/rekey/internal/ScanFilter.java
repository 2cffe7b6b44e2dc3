package dev.keyheat.rekey.internal;

import dev.keyheat.access.RowKey;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a logged filter asks of the columns, as in {@code region IN (eu, us) AND day>=20250115}. Values compare as bytes, as they
 * would in a key.
 *
 * @param choices a row passes only if it meets one of these. A choice with no columns lets any row pass
 * @param whole false if the filter also asks for something else, so that fewer rows may pass
 */
public record ScanFilter(List<Map<String, Bounds>> choices, boolean whole) {
    /** From one value up to but not including another, which is null if there is no upper bound. */
    public record Bounds(RowKey from, @Nullable RowKey to) {
        public static Bounds only(RowKey value) {
            return new Bounds(value, value.successor());
        }

        public boolean isOneValue() {
            return from.successor().equals(to);
        }

        Bounds and(Bounds other) {
            return new Bounds(
                    from.compareTo(other.from) >= 0 ? from : other.from,
                    to == null || (other.to != null && other.to.compareTo(to) < 0) ? other.to : to);
        }
    }

    private static final ScanFilter UNKNOWN = new ScanFilter(List.of(Map.of()), false);

    /** Each choice is a request under a new key, and no reader would send more. */
    private static final int MOST_CHOICES = 64;

    /** A longer text, or one with deeper brackets, is no filter that a person wrote. */
    private static final int LONGEST_TEXT = 4_096;

    private static final int DEEPEST = 8;

    private static final List<String> OR = List.of(" OR ", " or ", " || ");
    private static final List<String> AND = List.of(" AND ", " and ", " && ");
    private static final Pattern COMPARISON = Pattern.compile("([^\\s=<>!]+)\\s*(==?|<=?|>=?)\\s*(.+)");
    private static final Pattern AMONG = Pattern.compile("(\\S+)\\s+(?i:in)\\s*[(\\[](.*)[)\\]]");

    /** A bare value that starts like a parameter, as in {@code :site}, was not logged. */
    private static final Pattern VALUE = Pattern.compile("'([^']*)'|\"([^\"]*)\"|([^=<>'\":?@$][^=<>'\"]*)");

    /** The column in {@code d:site}, {@code t.site} or {@code d['site']}. */
    private static final Pattern QUALIFIED = Pattern.compile("\\w+(?:[:.]|\\[['\"])(\\w+)(?:['\"]])?");

    /** A condition on anything but the log's {@code columns} is unknown. */
    public static ScanFilter parse(String text, Collection<String> columns) {
        return text.length() > LONGEST_TEXT ? UNKNOWN : parse(FilterSpellings.asComparisons(text), columns, 0);
    }

    /** The columns that every row that passes has a bounded value in. */
    public List<String> columns() {
        return choices.get(0).keySet().stream()
                .filter(column -> choices.stream().allMatch(choice -> choice.containsKey(column)))
                .toList();
    }

    /** Whether each choice asks for one value of one of {@link #columns}, and not for a range. */
    public boolean fixes(String column) {
        return choices.stream()
                .allMatch(choice ->
                        choice.containsKey(column) && choice.get(column).isOneValue());
    }

    private static ScanFilter parse(String spaced, Collection<String> columns, int depth) {
        String text = spaced.strip();
        if (depth > DEEPEST) {
            return UNKNOWN;
        }
        List<String> any = split(text, OR);
        List<String> all = split(text, AND);
        if (any.size() > 1) {
            return any.stream()
                    .map(part -> parse(part, columns, depth))
                    .reduce(ScanFilter::or)
                    .orElseThrow();
        } else if (all.size() > 1) {
            return all.stream()
                    .map(part -> parse(part, columns, depth))
                    .reduce(ScanFilter::and)
                    .orElseThrow();
        } else if (text.startsWith("(") && text.endsWith(")")) {
            return parse(text.substring(1, text.length() - 1), columns, depth + 1);
        }
        Matcher among = AMONG.matcher(text);
        if (among.matches()) {
            return split(among.group(2), List.of(",")).stream()
                    .map(value -> comparison(among.group(1), "=", value, columns))
                    .reduce(ScanFilter::or)
                    .orElseThrow();
        }
        Matcher comparison = COMPARISON.matcher(text);
        return comparison.matches()
                ? comparison(comparison.group(1), comparison.group(2), comparison.group(3), columns)
                : UNKNOWN;
    }

    private static ScanFilter comparison(String name, String sign, String written, Collection<String> columns) {
        Matcher qualified = QUALIFIED.matcher(name);
        String column = !columns.contains(name) && qualified.matches() ? qualified.group(1) : name;
        Matcher spelling = VALUE.matcher(written.strip());
        if (!columns.contains(column) || !spelling.matches()) {
            return UNKNOWN;
        }
        RowKey value = RowKey.of(spelling.group(spelling.group(1) != null ? 1 : spelling.group(2) != null ? 2 : 3));
        Bounds bounds = switch (sign) {
            case "<" -> new Bounds(RowKey.EMPTY, value);
            case "<=" -> new Bounds(RowKey.EMPTY, value.successor());
            case ">" -> new Bounds(value.successor(), null);
            case ">=" -> new Bounds(value, null);
            default -> Bounds.only(value);
        };
        return new ScanFilter(List.of(Map.of(column, bounds)), true);
    }

    /** At some words, where they stand outside quotes and brackets. */
    private static List<String> split(String text, List<String> words) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (next == '\'' || next == '"') {
                at = Math.max(at, text.indexOf(next, at + 1));
            }
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
            for (String word : words) {
                if (depth == 0 && at >= start && text.startsWith(word, at)) {
                    parts.add(text.substring(start, at));
                    start = at + word.length();
                }
            }
        }
        parts.add(text.substring(start));
        return parts;
    }

    private ScanFilter or(ScanFilter other) {
        return choices.size() + other.choices.size() > MOST_CHOICES
                ? UNKNOWN
                : new ScanFilter(
                        Stream.concat(choices.stream(), other.choices.stream()).toList(), whole && other.whole);
    }

    private ScanFilter and(ScanFilter other) {
        if (choices.size() * other.choices.size() > MOST_CHOICES) {
            return new ScanFilter(choices, false);
        }
        return new ScanFilter(
                choices.stream()
                        .flatMap(one -> other.choices.stream().map(another -> both(one, another)))
                        .toList(),
                whole && other.whole);
    }

    private static Map<String, Bounds> both(Map<String, Bounds> one, Map<String, Bounds> other) {
        Map<String, Bounds> columns = new TreeMap<>(one);
        other.forEach((column, bounds) -> columns.merge(column, bounds, Bounds::and));
        return columns;
    }
}
