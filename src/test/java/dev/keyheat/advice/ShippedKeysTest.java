package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.advise;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Store;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables on which the plainest fix would harm a read or change too much, and what the reads then cost. */
class ShippedKeysTest {
    private static final int ACCESSES = 20_000;
    private static final List<String> PARTS = List.of("head", "addr", "pay", "ship");

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theSaltOfAnIdKeepsItsPartsInOneRange(boolean showsItsTime) {
        Advice advice = advise(ACCESSES, i -> {
            int order = i / 5;
            String id = "order#"
                    + (showsItsTime ? hex(TestLog.START + 5L * order, 12) + hex(mix(order), 12) : 7_000_000 + order)
                    + "#";
            return i % 5 < 4
                    ? write(i, id + PARTS.get(i % 5))
                    : scan(i, id, RowKey.of(id).prefixEnd(), Access.UNKNOWN, 4, "");
        });

        assertThat(advice.findings().get(0).fixes())
                .noneMatch(fix -> fix.title().startsWith("Put segment"))
                .filteredOn(fix -> fix.title().startsWith("Salt"))
                .singleElement()
                .satisfies(salt -> assertThat(salt.trial()
                                .readCost(Query.LOGGED_SCANS)
                                .after()
                                .requests())
                        .isEqualTo(1));
    }

    @Test
    void aPromotedTenantThatIsStillHotGetsASaltBehindIt() {
        Advice advice = advise(
                ACCESSES,
                i -> i > 4_000 && i % 100 == 0
                        ? scan(
                                i,
                                "audit#" + (TestLog.START + i - 4_000),
                                RowKey.of("audit#" + (TestLog.START + i)),
                                Access.UNKNOWN,
                                40,
                                "tenant=t" + (char) ('b' + any(i, 24)))
                        : with(
                                write(i, "audit#" + (TestLog.START + i)),
                                "tenant",
                                "t" + (char) (i % 5 < 2 ? 'a' : 'b' + any(-i, 24))));

        Trial trial = advice.recommendation().trial();
        long buckets = Math.round(trial.readCost(Query.LOGGED_SCANS).after().requests());
        assertThat(trial.template()).hasToString("{1}#{tenant}#{2|salt:" + buckets + "}#{2}");
    }

    @Test
    void onlyTheOrdersOfABusyTenantChangeAndThoseOfTheOthersAreNotQuiet() {
        Advice advice = advise(3 * ACCESSES, i -> {
            String tenant = "t" + (any(i, 2) == 0 ? "big" : hex(mix((int) Math.pow(150, any(-i, 1_000) / 1_000.0)), 6));
            return i % 5 < 3
                    ? write(60L * i, tenant + "#order#" + hex(TestLog.START + 60L * i, 12) + hex(mix(i), 8))
                    : read(60L * i, tenant + "#user#" + hex(mix(any(~i, 900)), 8));
        });

        assertThat(advice.recommendation().trial().template().toString()).startsWith("{like:*#order#} ");
        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.QUIET_RANGE)
                .extracting(Finding::summary)
                .isEmpty();
    }

    @Test
    void threeMetersThatWouldEachStartOverEveryDayRankBelowASalt() {
        long step = 10 * 86_400_000L / (2 * ACCESSES);
        Advice advice = advise(2 * ACCESSES, i -> {
            String day = Logs.second(i * step).substring(0, 10) + "#";
            return i % 4_000 == 2_000
                    ? scan(i * step, day, RowKey.of(day).prefixEnd(), Access.UNKNOWN, Access.UNKNOWN, "")
                    : write(i * step, day + hex(mix(any(i, 400)), 6) + "#" + PARTS.get(any(-i, 3)));
        });

        assertThat(advice.recommendation().title()).startsWith("Salt");
    }

    @Test
    void anHourThatS3HasCaughtUpWithIsNoEndOfTheHotspot() {
        long step = 6 * 3_600_000L / (3 * ACCESSES);
        try (AccessIndex index = Logs.on(
                Store.S3,
                3 * ACCESSES,
                i -> write(i * step, "raw/" + Logs.second(i * step).substring(0, 13) + "/" + hex(mix(i), 12)))) {
            assertThat(Advisor.diagnose(index, 10, Progress.NONE)
                            .findings()
                            .get(0)
                            .impact()
                            .ongoing())
                    .isTrue();
        }
    }

    @Test
    void theNewestRowsOfAReversedTimeCostWhatTheyReturn() {
        Advice advice = advise(
                ACCESSES,
                i -> i > 100 && i % 100 == 0
                        ? scan(i, "feed#", RowKey.of("feed$"), 50, 50, "")
                        : write(i, "feed#" + (Long.MAX_VALUE - TestLog.START - i)));

        ReadCost cost = advice.recommendation().trial().readCost(Query.LOGGED_SCANS);
        assertThat(cost.before().rowsCrossed()).isEqualTo(50);
        assertThat(cost.after().rowsCrossed()).isBetween(49.0, 60.0);
    }

    @Test
    void theEntityIsTheOneInTheKeyAndAnEvenColumnOfOneRowTypeStandsOutNowhere() {
        Advice advice = advise(
                ACCESSES,
                i -> i % 5 == 0
                        ? read(i, "user#" + hex(mix(any(i, 3_000)), 8))
                        : with(
                                with(
                                        write(i, "gps#" + (TestLog.START + i) + "#truck" + padded(any(i, 200), 3)),
                                        "driver_id",
                                        "d" + any(-i, 900)),
                                "variant",
                                i % 2 == 0 ? "A" : "B"));

        assertThat(advice.recommendation()
                        .trial()
                        .readCost(Query.ENTITY_RANGE)
                        .after()
                        .requests())
                .isEqualTo(1);
        assertThat(advice.findings().get(0).standsOut())
                .noneMatch(one -> one.column().equals("variant"));
    }

    private static Access scan(long millis, String start, RowKey end, long limit, long returned, String filter) {
        return TestLog.access(millis, Operation.SCAN, start).scan(new Scan(end, limit, returned, filter));
    }
}
