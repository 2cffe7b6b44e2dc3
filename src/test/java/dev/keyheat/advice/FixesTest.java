package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.bytes;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.second;
import static dev.keyheat.advice.Logs.vehicle;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.SkippedLines;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.simulate.Scenario;
import dev.keyheat.simulate.Scenarios;
import dev.keyheat.template.KeyTemplate;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class FixesTest {
    private static final int ACCESSES = 12_000;
    private static final List<String> TYPES = List.of("sedan", "truck", "van");

    private static Advice advise(AccessIndex index) {
        return Advisor.advise(index, 10, Progress.NONE);
    }

    private static List<Fix> fixes(AccessIndex index) {
        return advise(index).findings().get(0).fixes();
    }

    private static AccessIndex scenario(String name, int seconds) {
        return AccessIndex.of(Scenarios.named(name).withDuration(1_000L * seconds), Progress.NONE);
    }

    private static List<String> templates(List<Fix> fixes) {
        return fixes.stream()
                .map(Fix::trial)
                .filter(Objects::nonNull)
                .map(trial -> trial.template().toString())
                .toList();
    }

    private static double nodes(Fix fix) {
        return fix.trial().effectiveNodes().orElseThrow();
    }

    private static AccessIndex logged(LogInfo info, IntFunction<Access> access) {
        return AccessIndex.of(
                (sinks, progress) -> {
                    var sink = sinks.get();
                    for (int i = 0; i < ACCESSES; i++) {
                        sink.accept(access.apply(i));
                    }
                    return info;
                },
                Progress.NONE);
    }

    @Test
    void theTimestampFirstFleetPutsTheVehicleFirstWithNoSalt() {
        List<Fix> fixes = fixes(scenario("fleet-timestamp-first", 12));

        assertThat(templates(fixes).get(0)).isEqualTo("{2}#{1}");
        assertThat(fixes.get(0).title()).isEqualTo("Put vehicle_id ahead of the time");
        assertThat(nodes(fixes.get(0))).isGreaterThan(9.5);
    }

    @Test
    void eachHotRowIsShardedOnItsOwn() {
        List<String> counters = List.of("likes", "views");
        Advice advice = advise(Logs.writes(ACCESSES, i -> i % 5 < 2 ? counters.get(i % 5) : hex(mix(i % 997), 8)));

        List<Trial> trials = advice.findings().stream()
                .map(finding -> finding.fixes().get(0).trial())
                .toList();
        assertThat(trials)
                .extracting(trial -> trial.template().toString())
                .containsExactly("{row:likes} {key}#{random:3}", "{row:views} {key}#{random:3}");
        assertThat(trials)
                .extracting(trial -> trial.example().before().toString())
                .isEqualTo(counters);
    }

    @Test
    void theTypeFirstFleetPromotesTheVehicle() {
        List<Fix> fixes = fixes(scenario("fleet-type-first", 12));

        assertThat(templates(fixes)).containsExactly("{vehicle_id}#{2}", "{1}#{vehicle_id}#{2}");
        assertThat(fixes.get(0).trial().cautions()).containsExactly("36 rows would split into several.");
    }

    @Test
    void withoutThatColumnAnIdentifierIsMissingAndNoReadingStandsInForIt() {
        List<Fix> fixes = fixes(Logs.of(ACCESSES, i -> {
            Access access = write(i, TYPES.get(i % 3) + "#" + second(i));
            with(access, "speed", Integer.toString(any(i, 130)));
            with(access, "location", "52." + any(i, 900) + ",4.9");
            return with(access, "request_id", hex(mix(i), 16));
        }));

        assertThat(fixes).hasSize(1);
        assertThat(fixes.get(0).trial()).isNull();
        assertThat(fixes.get(0).reason().toString()).contains("An identifier is missing", "no salt paid");
    }

    @Test
    void aCounterIsReversedOrSaltedIntoTheFewestBucketsThatDoTheJob() {
        AccessIndex index = Logs.writes(ACCESSES, i -> "user" + padded(i, 7));

        List<Fix> fixes = fixes(index);

        assertThat(templates(fixes).get(0)).isEqualTo("{key|reverse}");
        int buckets = fixes.get(1).trial().template().parts().get(0).saltBuckets();
        assertThat(nodes(fixes.get(1))).isGreaterThanOrEqualTo(8);
        for (int fewer = 7; fewer < buckets; fewer++) {
            KeyTemplate template = KeyTemplate.parse("{key|salt:" + fewer + "}#{key}");
            assertThat(Trial.of(index, template, 10, Progress.NONE)
                            .effectiveNodes()
                            .orElseThrow())
                    .isLessThan(8);
        }
    }

    @Test
    void aSaltThatIsTooSmallIsReplacedAndNotAddedTo() {
        assertThat(templates(fixes(Logs.writes(ACCESSES, i -> any(i, 3) + "#" + (TestLog.START + i)))))
                .singleElement()
                .asString()
                .matches("\\{2\\|salt:(9|10|11)}#\\{2}");
    }

    @Test
    void aBinaryKeyWithNoDelimiterIsCutAndReordered() {
        List<Fix> fixes = fixes(Logs.writes(ACCESSES, i -> bytes(TestLog.START + i, 8) + bytes(i % 1_000, 4)));

        assertThat(templates(fixes))
                .containsExactly("{fields:<timestamp:8><id:4>} {id}{timestamp}", "{key|salt:8|to_bytes:1}{key}");
    }

    @Test
    void aFixFoundUnderOnePrefixChangesNoKeyOutsideIt() {
        AccessIndex all = Logs.writes(ACCESSES, i -> i % 3 > 0 ? "order:" + padded(i, 6) : "cart:" + hex(mix(i), 12));

        assertThat(templates(fixes(all.within(new KeyScope(RowKey.of("order:"), null, "order:"), Progress.NONE)))
                        .get(0))
                .isEqualTo("{when:order:} {1}:{2|reverse}");
    }

    @Test
    void theRecommendationNamesWhatNoKeyCanCure() {
        Advice advice = advise(Logs.of(
                ACCESSES, i -> i % 2 == 0 ? Logs.read(i, "config#flags") : write(i, "order#" + padded(i, 6))));

        assertThat(advice.recommendation().title()).isEqualTo("Reverse the id, and cache the row (finding 2)");
        // Of 500 reads a second, one fills the cache.
        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.HOT_ROW)
                .singleElement()
                .extracting(finding -> finding.fixes().get(0).reason().toString())
                .asString()
                .contains("for 1 s would have absorbed 99.8% of them, which is 49.9% of all the requests");
    }

    @Test
    void aHotTenantKeepsItsPrefix() {
        assertThat(templates(fixes(scenario("hot-tenant", 20)))).hasSize(2).allMatch(key -> key.startsWith("{1}#"));
    }

    @Test
    void aRowThatIsReadIsCachedAndNeverHashed() {
        Finding finding = advise(scenario("hot-row", 12)).findings().get(0);

        assertThat(finding.summary().toString()).contains("No salt or hash of the key helps");
        assertThat(finding.fixes()).extracting(Fix::title).containsExactly("Cache the row");
    }

    @Test
    void aRowThatIsWrittenIsShardedOrBatched() {
        List<Fix> fixes = fixes(Logs.writes(ACCESSES, i -> i % 5 < 2 ? "total" : hex(mix(i), 8)));

        assertThat(templates(fixes)).singleElement().asString().matches("\\{row:total} \\{key}#\\{random:[45]}");
        assertThat(fixes).extracting(Fix::title).contains("Batch the writes");
    }

    @Test
    void aFixIsJudgedOnItsOwnFindingWhenAnotherHotspotHidesItsGain() {
        List<Fix> fixes = fixes(Logs.writes(ACCESSES, i -> i % 9 < 4 ? "totals" : second(i) + "#" + vehicle(i % 500)));

        assertThat(templates(fixes).get(0)).isEqualTo("{when:} {2}#{1} {when:totals} {key}");
        assertThat(nodes(fixes.get(0))).isLessThan(2.3);
        assertThat(fixes.get(0).reason().toString()).contains("others still hold the nodes back");
    }

    @Test
    void aFixHasAScopeOnlyWhereTheTableHasOtherRowTypes() {
        Fix mixed = fixes(Logs.writes(ACCESSES, i -> i % 2 == 0 ? "order:" + padded(i, 6) : "cart:" + hex(mix(i), 12)))
                .get(0);
        Fix alone = fixes(Logs.writes(ACCESSES, i -> "order:" + padded(i, 6))).get(0);

        assertThat(mixed.trial().template()).hasToString("{when:order:} {1}:{2|reverse}");
        assertThat(alone.trial().template()).hasToString("{1}:{2|reverse}");
    }

    @Test
    void eachWarningsFixImprovesItsOwnMeasure() {
        Trial domains = fixes(scenario("domains-plain", 60)).get(0).trial();
        assertThat(domains.template()).hasToString("{key|reverse_domain}");
        assertThat(domains.readCost(Query.SITE).before().requests()).isGreaterThan(4);
        assertThat(domains.readCost(Query.SITE).after().requests()).isEqualTo(1);

        Trial sensors = fixes(scenario("sensors-unpromoted", 300)).get(0).trial();
        assertThat(sensors.template()).hasToString("{key}#{reading_time}");
        ReadCost scans = sensors.readCost(Query.LOGGED_SCANS);
        assertThat(scans.after().rowsCrossed()).isLessThan(scans.before().rowsCrossed() / 8);

        assertThat(templates(fixes(scenario("balance-in-key", 20)))).containsExactly("{1}");
        assertThat(templates(fixes(Logs.writes(ACCESSES, i -> hex(mix(i % 500), 6) + "#" + i / 500))))
                .containsExactly("{1}#{2|pad:5}");
    }

    @Test
    void aLargeFleetThatReportsInIdOrderIsASweep() {
        Scenario fleet = Scenarios.named("fleet-vehicle-first")
                .withEntities(50_000)
                .withInterval(30_000)
                .withIdOrder(true)
                .withDuration(180_000);

        assertThat(DiagnosisTest.describe(advise(AccessIndex.of(fleet, Progress.NONE))))
                .isEqualTo("healthy sweep");
    }

    @Test
    void aHealthyDesignGetsNoFixEvenWithANote() {
        Advice advice = advise(scenario("sequential-ids-salted", 20));

        assertThat(advice.verdict()).isEqualTo(Verdict.HEALTHY);
        assertThat(advice.findings())
                .isNotEmpty()
                .allMatch(finding -> finding.fixes().isEmpty());
    }

    @Test
    void aStoreThatPlacesKeysByHashHearsOnlyThatItsDiagonalIsHarmless() {
        LogInfo redis = new LogInfo("cache", "redis", Clock.WALL, Placement.HASH, 1, SkippedLines.NONE, List.of());

        assertThat(DiagnosisTest.describe(advise(logged(redis, i -> write(i, "www.site.com:" + i)))))
                .isEqualTo("healthy sweep");
        assertThat(DiagnosisTest.describe(advise(logged(redis, i -> Logs.read(i, i % 2 == 0 ? "hot" : "k" + i)))))
                .isEqualTo("hotspot hot-row! sweep");
    }

    @Test
    void countingKeysInALogThatNamesNoOperationsAreNoSweep() {
        LogInfo info = LogInfo.of("log.csv", "csv").withWarning(LogInfo.NO_OPERATIONS);

        assertThat(DiagnosisTest.describe(Advisor.diagnose(
                        logged(info, i -> Logs.read(i, padded(i, 7))), 10, Progress.NONE)))
                .isEqualTo("hotspot sequential-id!");
    }

    @Test
    void theAnatomyBlamesThePrefixAndRedactionHidesIt() {
        Finding finding = Advisor.diagnose(
                        Logs.writes(ACCESSES, i -> "eu/" + TYPES.get(i % 3) + "/" + second(i) + "/" + vehicle(i % 300)),
                        10,
                        Progress.NONE)
                .findings()
                .get(0);

        assertThat(finding.anatomy().parts())
                .filteredOn(part -> !part.isDelimiter())
                .extracting(part -> (part.guilty() ? "!" : "") + part.label())
                .containsExactly("constant", "!3 values", "time", "about 300 values");
        assertThat(finding.summary().show(KeyStyle.TEXT)).contains("eu/sedan/");
        assertThat(finding.summary().show(KeyStyle.REDACTED))
                .contains("xx/xxxxx/")
                .doesNotContain("sedan");
    }

    @Test
    void aTailIsMarkedAlongItsDiagonalAndNowhereElse() {
        AccessIndex index = Logs.writes(ACCESSES, i -> padded(i, 7));
        Advice advice = Advisor.diagnose(index, 10, Progress.NONE);
        IntFunction<TimeRange> at = millis -> new TimeRange(TestLog.START + millis, TestLog.START + millis + 1);

        for (int i = 0; i < ACCESSES; i += 97) {
            assertThat(advice.findingAt(new Region(KeyRange.of(i), at.apply(i)), index.whole()))
                    .isPresent();
            assertThat(advice.findingAt(new Region(KeyRange.of(i), at.apply((i + 500) % ACCESSES)), index.whole()))
                    .isEmpty();
        }
    }

    @Test
    void theFindingsComeBeforeTheFixesWhichCanBeCancelled() {
        AccessIndex index = Logs.writes(ACCESSES, i -> padded(i, 7));
        AtomicBoolean diagnosed = new AtomicBoolean();

        assertThatThrownBy(() -> Advisor.advise(
                        index, 10, diagnosed::get, early -> diagnosed.set(early.verdict() == Verdict.HOTSPOT)))
                .isInstanceOf(CancellationException.class);
    }
}
