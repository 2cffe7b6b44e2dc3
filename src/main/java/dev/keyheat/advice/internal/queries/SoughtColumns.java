package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.sample.ColumnProfile;
import dev.keyheat.rekey.internal.ScanFilter;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The further columns that some scans pick their rows by, in the order in which a key should hold them.
 *
 * @param named those that a filter mentions, in whatever way
 * @param bounded those of them that the filters give values or bounds for, so that the scans can be replayed under a new key
 * @param fixed those of these that the filters ask for single values of, along with the first
 */
record SoughtColumns(List<ColumnProfile> named, List<ColumnProfile> bounded, List<ColumnProfile> fixed) {
    /** A column that fewer of the filters have is asked for by another query, which the same key cannot serve. */
    private static final double SHARE_OF_THE_FILTERS = 0.25;

    /** A column belongs in the key if this part of the filters that mention it could use it there. */
    private static final double MOSTLY = 0.5;

    /** A key serves a query only as far as that gives its leading fields, so the column that most filters have comes first. */
    static SoughtColumns of(List<ColumnProfile> columns, List<String> filters) {
        List<String> names = columns.stream().map(ColumnProfile::name).toList();
        List<ScanFilter> parsed =
                filters.stream().map(filter -> ScanFilter.parse(filter, names)).toList();
        List<ColumnProfile> named = columns.stream()
                .filter(column -> mentioning(filters, column) >= SHARE_OF_THE_FILTERS)
                .sorted(Comparator.<ColumnProfile>comparingDouble(column -> mentioning(filters, column))
                        .thenComparingDouble(column -> column.cardinality().values())
                        .reversed())
                .toList();
        List<ColumnProfile> bounded = named.stream()
                .filter(column ->
                        Sampling.share(parsed, filter -> filter.columns().contains(column.name()))
                                >= SHARE_OF_THE_FILTERS)
                .toList();
        List<ColumnProfile> fixed = bounded.stream()
                .filter(column -> fixing(parsed, column, bounded.get(0)) >= MOSTLY * mentioning(filters, column))
                .toList();
        return new SoughtColumns(named, bounded, fixed);
    }

    /** The share of the filters that have the column's name as a word. */
    private static double mentioning(List<String> filters, ColumnProfile column) {
        return Sampling.share(
                filters,
                Pattern.compile("(?<!\\w)" + Pattern.quote(column.name()) + "(?!\\w)")
                        .asPredicate());
    }

    /** The share of the filters that ask for single values of the column, and for something of the first one too. */
    private static double fixing(List<ScanFilter> filters, ColumnProfile column, ColumnProfile first) {
        return Sampling.share(
                filters,
                filter -> filter.fixes(column.name()) && filter.columns().contains(first.name()));
    }
}
