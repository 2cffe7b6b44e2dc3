package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Logs.padded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.data.Percentage.withPercentage;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A shape that widens or narrows is one finding, which says so. Shapes that only lie near each other are two. */
class WedgesTest {
    private static final int ROWS = 4_000;
    private static final int DRAWS = 60_000;
    private static final int MILLIS_A_DRAW = 20;

    /** One draw in so many is the table's usual load. */
    private static final int USUAL = 5;

    private static final Pattern WIDTHS = Pattern.compile("It (?:spreads|narrows)\\D*([\\d,]*\\d)\\D*([\\d,]*\\d)");

    /** The rows that each shape covers in each tenth of the log. */
    @ParameterizedTest
    @CsvSource({
        "0 0 100 200 300 400 500 600 700 800, HOT_RANGE, 100, 800",
        "0 0 0 120 120 400 400 1200 1200 1200, HOT_RANGE, 120, 1200",
        "900 750 600 450 300 150 0 0 0 0, HOT_RANGE, 900, 150",
        "0 150 400 700 1000 700 400 150 0 0, HOT_RANGE, 150, 1000",
        "0 0 300 700 1100 1500 1900 2300 2600 2600, HOT_RANGE, 300, 2600",
        "0 0 500 1000 1600 2400 3200 4000 4000 4000, TREND, 500, 4000"
    })
    void aBusyWedgeIsTheOnlyFinding(String widths, Kind kind, int first, int widest) {
        int[] rows = rows(widths);

        assertWedge(
                findings(i -> read(i, i % USUAL == 0 || row(i) < rows[tenth(i)] ? row(i) : -1)), kind, first, widest);
    }

    @Test
    void slownessThatSpreadsIsOneRange() {
        int[] rows = rows("0 0 200 400 600 800 1000 1200 1400 1600");

        List<Finding> findings = findings(i -> read(i, i % 2 == 0 ? row(i) : -1)
                .map(read -> read.latencyMicros(row(i) < rows[tenth(i)] ? 40_000 : 3_000)));

        assertWedge(findings, Kind.SLOW_RANGE, 200, 1_600);
        assertThat(findings.get(0).summary().toString()).contains("a change that reaches the keys in turn");
    }

    @Test
    void aSlowRangeLongAfterASlowTableIsNoReturnOfIt() {
        IntPredicate slow = i -> tenth(i) == 2 || tenth(i) == 3 || (tenth(i) >= 6 && tenth(i) < 9 && row(i) < 500);

        assertThat(findings(i -> read(i, i % 2 == 0 ? row(i) : -1)
                        .map(read -> read.latencyMicros(slow.test(i) ? 40_000 : 3_000))))
                .extracting(
                        Finding::kind,
                        finding -> Math.round(10.0 * finding.extent().time().length() / DRAWS / MILLIS_A_DRAW))
                .containsExactlyInAnyOrder(tuple(Kind.SLOW_RANGE, 2L), tuple(Kind.SLOW_RANGE, 3L));
    }

    @Test
    void aBandThatAWiderBlockJoinsIsNoWedge() {
        int[] rows = rows("0 200 200 200 200 200 200 1200 1200 0");

        assertThat(findings(i -> read(i, i % USUAL == 0 || row(i) < rows[tenth(i)] ? row(i) : -1)))
                .isNotEmpty()
                .allSatisfy(finding -> assertThat(finding.summary().toString()).doesNotContainPattern(WIDTHS));
    }

    private static void assertWedge(List<Finding> findings, Kind kind, int first, int widest) {
        assertThat(findings).extracting(Finding::kind).containsExactly(kind);
        Matcher told = WIDTHS.matcher(findings.get(0).summary().toString());
        assertThat(told.find()).as(findings.get(0).summary().toString()).isTrue();
        assertThat(Integer.parseInt(told.group(1).replace(",", ""))).isCloseTo(first, withPercentage(20));
        assertThat(Integer.parseInt(told.group(2).replace(",", ""))).isCloseTo(widest, withPercentage(20));
    }

    private static List<Finding> findings(IntFunction<Optional<Access>> draw) {
        try (AccessIndex index = TestLog.index(sink -> IntStream.range(0, DRAWS)
                .mapToObj(draw)
                .flatMap(Optional::stream)
                .forEach(sink::accept))) {
            return Advisor.diagnose(index, 10, Progress.NONE).findings();
        }
    }

    /** None for a negative row. */
    private static Optional<Access> read(int draw, int row) {
        return row < 0
                ? Optional.empty()
                : Optional.of(Logs.read((long) MILLIS_A_DRAW * draw, "acct/" + padded(row, 4)));
    }

    private static int row(int draw) {
        return any(draw, ROWS);
    }

    private static int tenth(int draw) {
        return 10 * draw / DRAWS;
    }

    private static int[] rows(String widths) {
        return Stream.of(widths.split(" ", -1)).mapToInt(Integer::parseInt).toArray();
    }
}
