package dev.keyheat.rekey.internal;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Rewrites the ways in which stores write a condition on a column as plain comparisons, such as {@code site='s7'}. */
final class FilterSpellings {
    private static final Pattern BETWEEN =
            Pattern.compile("(?<!\\S)([^\\s(]++) (?:BETWEEN|between) ('[^']*'|\\S+) (?:AND|and) ('[^']*'|[^\\s)]+)");

    /** As HBase's shell takes it, or as its client prints it. */
    private static final Pattern OF_HBASE = Pattern.compile(
            "SingleColumnValue(?:Exclude)?Filter ?\\([^,()]*, ?'?([^,'()]+)'?, ?([A-Z_<>=]+), ?(?:'binary:([^']*)'|([^,'()]+))(?:, ?\\w+){0,2}\\)");

    private static final Map<String, String> SIGNS =
            Map.of("EQUAL", "=", "LESS", "<", "LESS_OR_EQUAL", "<=", "GREATER", ">", "GREATER_OR_EQUAL", ">=");

    /** Bigtable chains a filter for the column and one for its value. Each must be a plain word, and no pattern. */
    private static final String PLAIN_WORD =
            "_?regex(?:_?filter)?['\"]?\\s*[=:(]\\s*b?['\"]?\\^?([\\w-]+)\\$?(?=['\"\\s,)}\\]]|$)";

    private static final Pattern QUALIFIER = Pattern.compile("(?i)qualifier" + PLAIN_WORD);
    private static final Pattern CELL_VALUE = Pattern.compile("(?i)value" + PLAIN_WORD);

    private FilterSpellings() {}

    static String asComparisons(String filter) {
        List<String> qualifiers = words(QUALIFIER, filter);
        List<String> values = words(CELL_VALUE, filter);
        if (qualifiers.size() == 1 && values.size() == 1) {
            return qualifiers.get(0) + "=" + values.get(0);
        }
        String plain = OF_HBASE.matcher(filter)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) + " " + SIGNS.getOrDefault(found.group(2), found.group(2)) + " '"
                                + found.group(found.group(3) != null ? 3 : 4) + "'"));
        return BETWEEN.matcher(plain).replaceAll("($1>=$2 AND $1<=$3)");
    }

    private static List<String> words(Pattern pattern, String filter) {
        return pattern.matcher(filter).results().map(found -> found.group(1)).toList();
    }
}
