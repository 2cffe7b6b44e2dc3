package dev.keyheat.rekey.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.RowKey;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScanFilterTest {
    private static final List<String> COLUMNS = List.of("site", "model", "day");

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "site=s7; site=s7",
                "(site = 's7') AND (model == \"B\"); model=B site=s7",
                "site = 'a AND b'; site=a AND b",
                "site IN ('s1', 's2') and model=B; model=B site=s1 | model=B site=s2",
                "site=s1 OR (site=s2 && day>=3); site=s1 | day=3.. site=s2",
                "day BETWEEN 3 AND 5 AND site=s1; day=3..5 site=s1",
                "d['site'] = 's7'; site=s7",
                "SingleColumnValueFilter('d', 'site', =, 'binary:s7', true, true) AND SingleColumnValueFilter('d','day',>=,'binary:3'); day=3.. site=s7",
                "SingleColumnValueFilter (d, site, EQUAL, s7); site=s7",
                "chain { filters { column_qualifier_regex_filter: \"site\" } filters { value_regex_filter: \"s7\" } }; site=s7"
            })
    void eachSpellingGivesItsChoices(String text, String choices) {
        ScanFilter filter = ScanFilter.parse(text, COLUMNS);

        assertThat(describe(filter)).isEqualTo(choices);
        assertThat(filter.whole()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "site=s7 AND colour=red; site",
                "site=s7 AND model LIKE 'B%'; site",
                "site=s7 OR colour=red; ``",
                "site != s7; ``",
                "site NOT IN (s1, s2); ``",
                "NOT (site=s7); ``",
                "site = :site AND model = ?; ``",
                "qualifier_regex=site, value_regex=s7.*; ``",
                "SingleColumnValueFilter('d', 'site', =, 'substring:s7'); ``"
            })
    void whatIsNotUnderstoodNarrowsNothing(String text, String narrowed) {
        ScanFilter filter = ScanFilter.parse(text, COLUMNS);

        assertThat(String.join(" ", filter.columns())).isEqualTo(narrowed);
        assertThat(filter.whole()).isFalse();
    }

    @Test
    void anyTextLeavesAFewChoicesOnTheLogsColumns() {
        List<String> tokens = List.of(
                "site",
                "day",
                "=",
                "<=",
                "(",
                ")",
                "'",
                "\"",
                " AND ",
                " OR ",
                " IN ",
                " BETWEEN ",
                ",",
                "7",
                "$",
                "\\",
                " ");
        SplittableRandom random = new SplittableRandom(1);
        for (int run = 0; run < 3_000; run++) {
            String text = random.ints(random.nextInt(30), 0, tokens.size())
                    .mapToObj(tokens::get)
                    .collect(Collectors.joining());

            assertThat(ScanFilter.parse(text, COLUMNS).choices())
                    .as(text)
                    .hasSizeBetween(1, 64)
                    .allMatch(choice -> COLUMNS.containsAll(choice.keySet()));
        }
    }

    private static String describe(ScanFilter filter) {
        return filter.choices().stream()
                .map(choice -> choice.entrySet().stream()
                        .map(entry -> entry.getKey() + "=" + describe(entry.getValue()))
                        .collect(Collectors.joining(" ")))
                .collect(Collectors.joining(" | "));
    }

    private static String describe(ScanFilter.Bounds bounds) {
        RowKey to = bounds.to();
        return bounds.isOneValue()
                ? bounds.from().toString()
                : bounds.from() + ".." + (to == null ? "" : to.slice(0, to.length() - 1));
    }
}
