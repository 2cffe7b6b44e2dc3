package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that are there to be read in key order: queues, leaderboards and exports. */
class OrderedReadsTest {
    private static final int ACCESSES = 36_000;
    private static final int PLAYERS = 500;

    private static Advice advise(IntFunction<Access> access) {
        return Logs.advise(ACCESSES, access);
    }

    private static Access scan(long millis, String from, String to, long limit, long returned) {
        return TestLog.access(millis, Operation.SCAN, from).scan(new Scan(RowKey.of(to), limit, returned, ""));
    }

    private static String job(int number) {
        return "jobs#" + padded(Math.max(0, number), 7);
    }

    /** Each job is deleted ten jobs later. */
    private static Advice queue(IntFunction<Access> poll) {
        return advise(i -> i % 100 == 99
                ? poll.apply(i)
                : i % 2 == 0 ? write(i, job(i / 2)) : TestLog.access(i, Operation.DELETE, job(i / 2 - 10)));
    }

    private static List<String> titles(Advice advice, Kind kind) {
        return advice.findings().stream()
                .filter(finding -> finding.kind() == kind)
                .flatMap(finding -> finding.fixes().stream())
                .map(Fix::title)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(longs = {Access.UNKNOWN, 10})
    void scansFromTheHeadOfAQueueStepOverItsDeletedRows(long limit) {
        Advice advice = queue(i -> scan(i, "jobs#", "jobs$", limit, 10));

        assertThat(titles(advice, Kind.WIDE_SCAN)).containsExactly("Start each scan behind the last row taken");
        assertThat(titles(advice, Kind.SEQUENTIAL_ID)).first().asString().startsWith("Salt");
    }

    @Test
    void scansThatCarryOnWhereTheyWereDoNot() {
        assertThat(titles(queue(i -> scan(i, job(i / 2 - 12), "jobs$", 10, 10)), Kind.WIDE_SCAN))
                .isEmpty();
    }

    /** Reads of 20,000 rows, and three rounds of eight scans of an eighth of them each. */
    private static Advice scannedInEighths(IntUnaryOperator eighth) {
        return advise(i -> {
            int from = 2_500 * eighth.applyAsInt(i);
            return i % 12_000 / 8 == 500
                    ? scan(i, padded(from, 5), padded(from + 2_500, 5), Access.UNKNOWN, 2_500)
                    : Logs.read(i, padded(any(i, 20_000), 5));
        });
    }

    @Test
    void aJobThatReadsTheTableInPiecesIsNamedButScansThatOverlapAreNot() {
        assertThat(scannedInEighths(i -> i % 8).findings()).singleElement().satisfies(finding -> {
            assertThat(finding.severity()).isEqualTo(Severity.NOTE);
            assertThat(finding.summary().toString())
                    .startsWith("The whole table is read in about 8 pieces, as by a batch job, 3 times.");
        });
        assertThat(scannedInEighths(i -> i % 3).findings())
                .noneMatch(finding -> finding.summary().toString().contains("pieces"));
    }

    /** Each player's row moves to a new score, and now and then there is a scan. */
    private static Advice leaderboard(IntFunction<Access> scan) {
        IntBinaryOperator score = (player, round) -> any(1_000L * player + round, 1_000_000);
        return advise(i -> {
            int player = i / 3 % PLAYERS;
            int round = i / 3 / PLAYERS + i % 3;
            return i % 3 == 2
                    ? scan.apply(i)
                    : TestLog.access(
                            i,
                            i % 3 == 0 ? Operation.DELETE : Operation.WRITE,
                            padded(score.applyAsInt(player, round), 6) + "#" + hex(mix(player), 6));
        });
    }

    @Test
    void aValueThatScansGoByStaysInTheKey() {
        Advice advice = leaderboard(i -> scan(i, padded(any(i, 900), 3), "a", 20, 20));

        assertThat(titles(advice, Kind.MUTABLE_KEY))
                .containsExactly("Keep it as an index, beside a row for each entity");
        assertThat(advice.recommendation()).isNull();
    }

    @Test
    void scansThatSearchForOneRowAreNoReasonToKeepIt() {
        assertThat(titles(leaderboard(i -> scan(i, padded(any(i, 900), 3), "a", 1, 1)), Kind.MUTABLE_KEY))
                .containsExactly("Put the value in a column");
    }

    @Test
    void scansThatAllReturnAsManyRowsMayHaveALimitThatIsNotLogged() {
        IntFunction<String> summary = spread -> advise(i -> i % 100 == 0
                        ? scan(i, "0", "g", Access.UNKNOWN, 20 + any(i, spread))
                        : Logs.read(i, hex(mix(any(i, 5_000)), 8)))
                .findings()
                .get(0)
                .summary()
                .toString();

        assertThat(summary.apply(1)).contains("all return the same number", "log it as scan_limit");
        assertThat(summary.apply(9))
                .contains("not at the start of the key", "shows no filter")
                .doesNotContain("same number");
    }

    @Test
    void scansThatAskForMoreEachTimeAreToldToPageByKey() {
        IntFunction<String> firstFix = step -> {
            try (AccessIndex index = Logs.of(
                    30_000,
                    i -> i % 300 == 0
                            ? scan(10L * i, "item#", "item$", 10_000 + i / 300 * step, 10_000 + i / 300 * step)
                            : Logs.read(10L * i, "item#" + Logs.padded(Encodings.any(i, 20_000), 6)))) {
                return Advisor.advise(index, 10, Progress.NONE)
                        .findings()
                        .get(0)
                        .fixes()
                        .get(0)
                        .title();
            }
        };

        assertThat(firstFix.apply(100)).isEqualTo("Page by key");
        assertThat(firstFix.apply(0)).isEqualTo("Read fewer rows");
    }
}
