package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.titles;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Advice names what has changed along with the trouble, and spares what was there all along. */
class SuspectsTest {
    private static final int ACCESSES = 30_000;
    private static final String OF_THE_CALLER = "Start with the caller that stands out";

    private static String id(int i) {
        return hex(mix(any(i, 4_000)), 10);
    }

    private static boolean isInTrouble(int i) {
        return i >= 12_000 && i < 18_000;
    }

    /** The whole table is twice as busy during the trouble. */
    private static long atAPeak(int i) {
        return 20L * i - 10L * Math.max(0, Math.min(6_000, i - 12_000));
    }

    private static Access failing(Access access, boolean fails) {
        return with(access, "status", fails ? "INTERNAL" : "OK").status("status", fails);
    }

    @ParameterizedTest
    @CsvSource({"web, false", "scalper, true"})
    void aRushIsBlamedOnlyOnACallerThatIsNewToSuchRows(String rushing, boolean blamed) {
        Advice advice = Logs.advise(ACCESSES, i -> {
            if (isInTrouble(i) && i % 2 == 0) {
                return with(write(atAPeak(i), "seat#77" + id(i % 800)), "caller", rushing);
            }
            return any(-i, 3) == 0
                    ? with(write(atAPeak(i), "seat#" + id(i)), "caller", "web")
                    : with(read(atAPeak(i), "fan#" + id(i)), "caller", any(i + 7, 8) == 0 ? "web" : "app");
        });

        assertThat(Logs.all(Kind.HOT_RANGE, advice))
                .filteredOn(finding -> finding.severity() != Severity.NOTE)
                .singleElement()
                .satisfies(finding ->
                        assertThat(titles(finding).contains(OF_THE_CALLER)).isEqualTo(blamed));
    }

    private static Finding ofFailingWrites() {
        return Logs.only(Kind.FAILING_RANGE, Logs.advise(ACCESSES, i -> {
            if (i % 3 != 0) {
                return failing(with(read(atAPeak(i), "hotel#" + id(i)), "caller", "search"), false);
            }
            boolean writes = i % 2 == 0;
            Access access = writes ? write(atAPeak(i), "res#" + id(i)) : read(atAPeak(i), "res#" + id(i));
            return failing(
                    with(access, "caller", isInTrouble(i) ? "res-8" : "res-7"),
                    writes && isInTrouble(i) && any(-i, 5) < 4);
        }));
    }

    @Test
    void aCallerThatTakesOverIsNamedThoughOnlyItsWritesFail() {
        assertThat(ofFailingWrites().fixes())
                .filteredOn(fix -> fix.title().equals(OF_THE_CALLER))
                .singleElement()
                .satisfies(fix -> assertThat(fix.reason().toString()).contains("\"res-8\"", "rolling it back"));
    }

    @Test
    void aPeakOfTheWholeTableIsNoSignOfRetries() {
        assertThat(ofFailingWrites().summary().toString()).doesNotContain("sent again");
    }

    @Test
    void keysThatLoseTheirIdPointToTheirCallerAndGetNoRateLimit() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            boolean lost = isInTrouble(i) && i % 2 == 0;
            String key = "vit:" + (lost ? "null" : id(i)) + ":" + (TestLog.START + 20L * i);
            return with(write(20L * i, key), "caller", lost ? "ingest-2.4" : "ingest-2.3");
        });

        assertThat(titles(Logs.only(Kind.HOT_PREFIX, advice)))
                .startsWith("Give these requests a real id", OF_THE_CALLER)
                .doesNotContain("Limit the rate of this one prefix");
    }

    @ParameterizedTest
    @CsvSource({"200000, true", "20000, false"})
    void rowsThatTurnSlowAsTheyGrowAreSaidToHaveGrown(long bytes, boolean grown) {
        Advice advice = Logs.advise(ACCESSES, i -> {
            boolean slow = i % 10 == 0 && i >= 20_000;
            return read(20L * i, (i % 10 == 0 ? "doc#" : "claim#") + id(i))
                    .bytes(slow ? bytes : 20_000)
                    .latencyMicros((slow ? 50_000 : 5_000) + any(-i, 1_000));
        });
        Finding slow = Logs.only(Kind.SLOW_RANGE, advice);

        assertThat(titles(slow).equals(List.of("Find out why they move more"))).isEqualTo(grown);
        assertThat(slow.summary().toString().contains("against 20 kB at other times"))
                .isEqualTo(grown);
    }

    @Test
    void rowsWhoseSizeWasNotLoggedBeforeAreNotSaidToHaveGrown() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            boolean slow = i % 10 == 0 && i >= 20_000;
            long bytes = i % 10 != 0 ? 20_000 : slow ? 200_000 : Access.UNKNOWN;
            return read(20L * i, (i % 10 == 0 ? "doc#" : "claim#") + id(i))
                    .bytes(bytes)
                    .latencyMicros((slow ? 50_000 : 5_000) + any(-i, 1_000));
        });

        assertThat(Logs.only(Kind.SLOW_RANGE, advice).summary().toString()).doesNotContain("then moves");
    }

    @ParameterizedTest
    @CsvSource({"11000, false", "4000, true"})
    void whatCameTwiceIsSaidToHaveStoppedOnlyOnceItIsOverdue(int apart, boolean stopped) {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            boolean slow = i >= 10_000 && i < 10_000 + 2 * apart && (i - 10_000) % apart < 1_500;
            return read(20L * i, "user#" + id(i)).latencyMicros((slow ? 50_000 : 5_000) + any(-i, 1_000));
        });

        assertThat(Logs.only(Kind.SLOW_RANGE, advice).summary().toString().contains("and not after that"))
                .isEqualTo(stopped);
    }
}
