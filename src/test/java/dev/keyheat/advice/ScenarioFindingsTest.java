package dev.keyheat.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.AccessSource;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.simulate.Scenarios;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each built-in scenario, under a name that gives nothing away. Those that teach how a key spreads have bounds
 * for their effective nodes out of ten. The notation of findings is {@link DiagnosisTest}'s.
 */
class ScenarioFindingsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            fleet-timestamp-first,          1,   1.5, hotspot timestamp-first!
            fleet-reversed-timestamp-first, 1,   1.5, hotspot timestamp-first!
            fleet-type-first,               2,   3.2, hotspot low-cardinality-prefix!
            fleet-vehicle-first,            8,   10,  healthy
            fleet-reversed-timestamp-last,  8,   10,  healthy
            sequential-ids,                 1,   1.5, hotspot sequential-id!
            sequential-ids-salted,          8,   10,  healthy ceiling
            sequential-ids-random-salt,     8,   10,  healthy ceiling
            sequential-ids-reversed,        8,   10,  healthy
            domains-plain,                  ,    ,    healthy unreversed-domain?
            domains-reversed,               ,    ,    healthy
            balance-in-key,                 ,    ,    healthy mutable-key?
            balance-in-column,              ,    ,    healthy
            sensors-unpromoted,             ,    ,    healthy wide-scan?
            sensors-promoted,               ,    ,    healthy
            stock-tickers,                  ,    ,    healthy
            hot-row,                        2.3, 2.7, hotspot hot-row!
            hot-tenant,                     2,   2.5, hotspot hot-prefix!
            shop-row-types,                 2.5, 3.1, hotspot timestamp-first! sequential-id!
            meters-binary,                  3.5, 4.1, hotspot low-cardinality-prefix!
            nightly-sweep,                  ,    ,    healthy sweep
            periodic-load,                  ,    ,    healthy periodic
            sudden-burst,                   ,    ,    healthy burst
            """)
    void getsItsFinding(String scenario, Double leastNodes, Double mostNodes, String expected) {
        AccessSource nameless = (sinks, progress) -> {
            Scenarios.named(scenario).feed(sinks, progress);
            return LogInfo.of("log.csv", "csv");
        };
        try (AccessIndex index = AccessIndex.of(nameless, Progress.NONE)) {
            Advice advice = Advisor.diagnose(index, 10, Progress.NONE);
            assertThat(DiagnosisTest.describe(advice)).isEqualTo(expected);
            if (leastNodes != null) {
                assertThat(advice.replay().effectiveNodes().orElseThrow()).isBetween(leastNodes, mostNodes);
            }
        }
    }
}
