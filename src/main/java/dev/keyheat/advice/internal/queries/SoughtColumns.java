package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.sample.ColumnProfile;
import dev.keyheat.rekey.internal.ScanFilter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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

    /** A key serves a query only as far as that gives its leading fields, so the column that most filters have comes first. */
    static SoughtColumns of(List<ColumnProfile> columns, List<String> filters) {
        List<String> names = columns.stream().map(ColumnProfile::name).toList();
        List<ScanFilter> parsed =
                filters.stream().map(filter -> ScanFilter.parse(filter, names)).toList();
        Map<ColumnProfile, Double> shares = columns.stream()
                .collect(Collectors.toMap(
                        column -> column,
                        column -> Sampling.share(
                                filters,
                                Pattern.compile("(?<!\\w)" + Pattern.quote(column.name()) + "(?!\\w)")
                                        .asPredicate())));
        List<ColumnProfile> named = columns.stream()
                .filter(column -> shares.get(column) >= SHARE_OF_THE_FILTERS)
                .sorted(Comparator.<ColumnProfile>comparingDouble(shares::get)
                        .thenComparingDouble(column -> column.cardinality().values())
                        .reversed())
                .toList();
        List<ColumnProfile> bounded = named.stream()
                .filter(column ->
                        Sampling.share(parsed, filter -> filter.columns().contains(column.name()))
                                >= SHARE_OF_THE_FILTERS)
                .toList();
        return new SoughtColumns(
                named,
                bounded,
                bounded.stream()
                        .filter(column -> 2
                                        * Sampling.share(
                                                parsed,
                                                filter -> filter.fixes(column.name())
                                                        && filter.columns()
                                                                .contains(bounded.get(0)
                                                                        .name()))
                                >= shares.get(column))
                        .toList());
    }
}
