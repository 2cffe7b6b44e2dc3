package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.keyheat.TestLog;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntBiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writes or reads that change while the others go on. Each log has four tenants, and lasts for five minutes. */
class MixChangesTest {
    private static final int SECONDS = 300;
    private static final int TENANTS = 4;
    private static final int ROWS = 500;
    private static final int COMMON = 20;

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "4 4 4 4 0 0 4 4 4 4; stop from 10:02:00 UTC to 10:03:00 UTC, against 4",
                "4 4 4 4 4 4 0 0 0 0; stop from 10:03:00 UTC on, against 4",
                "0 0 0 4 4 4 4 4 4 4; rise to 4/s from 10:01:30 UTC on, against none before.",
                "2 2 2 2 2 9 9 2 2 2; /s from 10:02:30 UTC to 10:03:30 UTC, against 2",
                "0 9 0 0 9 0 0 9 0 0 9 0; in 4 spells, about 1 min 15 s apart, first at 10:00:25 UTC",
                "0 1 2 3 4 5 6 7 8 9; rise by degrees"
            })
    void aChangeInTheWritesOfOneTenantIsTheOnlyFinding(String rates, String told) {
        String[] each = rates.split(" ", -1);

        assertThat(findings(
                        (tenant, second) -> COMMON,
                        (tenant, second) -> tenant == 2 ? Integer.parseInt(each[second * each.length / SECONDS]) : 2))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.kind()).isEqualTo(Kind.WRITE_CHANGE);
                    assertThat(finding.summary().toString()).contains("Writes to the 500 rows under \"t2#\"", told);
                });
    }

    @Test
    void readsThatStopOnAllKeysAreAChangeInReads() {
        assertThat(findings((tenant, second) -> second < 210 ? 3 : 0, (tenant, second) -> COMMON))
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.kind()).isEqualTo(Kind.READ_CHANGE);
                    assertThat(finding.summary().toString())
                            .startsWith("The table's reads stop from 10:03:30 UTC on, against 12/s before.");
                });
    }

    @Test
    void writesThatMoveBetweenTenantsShareANote() {
        assertThat(findings((tenant, second) -> COMMON, (tenant, second) -> tenant == (second < 180 ? 0 : 2) ? 8 : 0))
                .extracting(finding -> finding.summary().toString())
                .singleElement(STRING)
                .contains("under \"t0#\"", "under \"t2#\"", "from 10:03:00 UTC on", "it is the other way round");
    }

    @Test
    void writesThatPauseOnEachTenantInTurnShareANote() {
        assertThat(findings((tenant, second) -> COMMON, (tenant, second) -> second / 50 == tenant + 1 ? 0 : 5))
                .extracting(finding -> finding.summary().toString())
                .singleElement(STRING)
                .startsWith("A change in the writes moves across the keys in order.");
    }

    @Test
    void writesThatMakeAHotRangeGetThatFindingAlone() {
        assertThat(findings((tenant, second) -> COMMON, (tenant, second) -> tenant == 1 && second / 60 == 2 ? 150 : 2))
                .extracting(Finding::kind)
                .containsExactly(Kind.HOT_RANGE);
    }

    @Test
    void tenantsThatAlwaysDifferInTheirMixGetNoNote() {
        assertThat(findings((tenant, second) -> COMMON - 5 * tenant, (tenant, second) -> 1 + 5 * tenant))
                .isEmpty();
    }

    /** A tenth to all of the keys lose their writes, or get five times as many, for a seventh to two fifths of the log. */
    @Test
    void anyBlockOfWritesIsTheOnlyFinding() {
        Seeds.tryTables("have their block of writes as the only finding", random -> {
            List<String> keys = Seeds.keys(6_000, random);
            int rows = random.nextInt(600, keys.size());
            int from = random.nextInt(keys.size() - rows);
            long millis = 1_000L * SECONDS;
            long length = random.nextLong(millis / 7, 2 * millis / 5);
            long start = random.nextLong(millis - length);
            boolean stop = random.nextBoolean();
            double usual = stop ? 0.2 : 0.05;
            try (AccessIndex index =
                    TestLog.index(sink -> random.longs(60_000, 0, millis).forEach(time -> {
                        int row = random.nextInt(keys.size());
                        boolean inside = row >= from && row < from + rows && time >= start && time < start + length;
                        sink.accept(Logs.read(time, keys.get(random.nextInt(keys.size()))));
                        if (random.nextDouble() < usual * (inside ? (stop ? 0 : 5) : 1)) {
                            sink.accept(Logs.write(time, keys.get(row)));
                        }
                    }))) {
                List<Finding> found = Advisor.diagnose(index, 10, Progress.NONE).findings();
                return found.size() == 1
                                && Seeds.isAt(
                                        Seeds.region(index, keys, from, rows, start, length),
                                        found.get(0).extent(),
                                        index)
                        ? Optional.empty()
                        : Optional.of(rows + " rows from " + keys.get(from) + ", " + length + " ms from " + start + ": "
                                + found.stream().map(Finding::summary).toList());
            }
        });
    }

    private static List<Finding> findings(
            ToIntBiFunction<Integer, Integer> readsOfTenantAtSecond, ToIntBiFunction<Integer, Integer> writes) {
        try (AccessIndex index = TestLog.index(sink -> {
            int accesses = 0;
            for (int second = 0; second < SECONDS; second++) {
                for (int tenant = 0; tenant < TENANTS; tenant++) {
                    int written = writes.applyAsInt(tenant, second);
                    for (int left = written + readsOfTenantAtSecond.applyAsInt(tenant, second); left > 0; left--) {
                        long time = 1_000L * second + any(-accesses, 1_000);
                        String key = "t" + tenant + "#" + hex(mix(any(accesses++, ROWS)), 8);
                        sink.accept(left <= written ? Logs.write(time, key) : Logs.read(time, key));
                    }
                }
            }
        })) {
            return Advisor.diagnose(index, 10, Progress.NONE).findings();
        }
    }
}
