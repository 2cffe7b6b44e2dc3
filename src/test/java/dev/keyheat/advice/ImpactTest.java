package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a finding says of when it happens, how large it is, and what stands out in it. */
class ImpactTest {
    private static final int ACCESSES = 30_000;
    private static final int MILLIS_EACH = 4;
    private static final int STORM_STARTS = 20_000;
    private static final List<String> APPS = List.of("web", "mail", "feed", "ads");

    @ParameterizedTest
    @CsvSource({"5000, 7500, ''", "5000, 11000, NOTE", "5000, 20000, WARNING", "11000, 11000, ''"})
    void aRangeThatGetsSlowerIsToldByHowMuch(long microsBefore, long microsAfter, String severity) {
        Advice advice = Logs.diagnose(ACCESSES / 2, i -> {
            int row = Encodings.any(i, 5_000);
            return Logs.read((long) MILLIS_EACH * i, "u#" + Logs.padded(row, 5))
                    .latencyMicros(row / 1_000 != 2 ? 5_000 : i < ACCESSES / 4 ? microsBefore : microsAfter);
        });

        assertThat(advice.findings())
                .allMatch(finding -> finding.kind() == Kind.SLOW_RANGE)
                .extracting(finding -> finding.severity().name())
                .isEqualTo(severity.isEmpty() ? List.of() : List.of(severity));
    }

    @Test
    void aStormHasItsExactKeysItsClockTimeAndItsFigures() {
        Advice advice =
                Advisor.advise(Logs.of(ACCESSES, i -> access(i, i >= STORM_STARTS && i % 2 == 0)), 10, Progress.NONE);

        Finding storm = advice.findings().get(0);
        assertThat(advice.findings()).extracting(Finding::kind).containsExactly(Kind.HOT_RANGE);
        assertThat(storm.summary().in(ZoneId.of("Asia/Tokyo")).toString())
                .contains("the 100 rows from \"u#04000\" to \"u#04099\"", "It began at 19:01:20, and is still going");
        assertThat(advice.headline().toString()).startsWith("Hot range since 10:01:20 UTC, and still going.");
        double[] latencies = IntStream.range(STORM_STARTS, ACCESSES)
                .mapToObj(i -> access(i, i % 2 == 0))
                .filter(access -> access.key().startsWith(RowKey.of("u#040")))
                .mapToDouble(access -> (double) access.latencyMicros() / 1_000)
                .toArray();
        assertThat(storm.impact().share())
                .isCloseTo((double) latencies.length / (ACCESSES - STORM_STARTS), within(1e-3));
        assertThat(storm.impact().latency().inside())
                .isCloseTo(Arrays.stream(latencies).average().orElseThrow(), within(1e-6));
        assertThat(storm.impact().latency().usual()).isEqualTo(5);
        assertThat(storm.impact().failures().inside()).isCloseTo(1_000.0 / latencies.length, within(1e-9));
        assertThat(storm.fixes().get(0).title()).isEqualTo("Cache these rows");
    }

    @Test
    void whoStandsOutComesFirstAndColumnsThatRestateTheKeyOrTheTimeNotAtAll() {
        Finding storm = Advisor.diagnose(
                        Logs.of(ACCESSES, i -> access(i, i >= STORM_STARTS && i % 2 == 0)), 10, Progress.NONE)
                .findings()
                .get(0);

        assertThat(storm.standsOut())
                .extracting(one -> one.name(KeyStyle.TEXT))
                .containsExactly("app = feed", "status = 503", "latency 50 ms or more");
        assertThat(storm.standsOut().get(0).shareOutside()).isCloseTo(0.25, within(0.04));
        assertThat(storm.standsOut().get(0).name(KeyStyle.REDACTED)).isEqualTo("app = xxxx");
    }

    @Test
    void theEdgesOfATailAreNoBaselineForIt() {
        Finding flood = Logs.diagnose(ACCESSES, i -> {
                    boolean flooding = i > ACCESSES / 5 && i < 4 * ACCESSES / 5 && i % 10 > 0;
                    return Logs.write(
                                    (long) MILLIS_EACH * i,
                                    "ch" + Logs.padded(flooding ? 77 : any(i, 200), 3) + "#"
                                            + (TestLog.START + (long) MILLIS_EACH * i))
                            .latencyMicros(flooding ? 100_000 : 5_000);
                })
                .findings()
                .get(0);

        assertThat(flood.kind()).isEqualTo(Kind.HOT_PREFIX);
        assertThat(flood.impact().latency().usual()).isEqualTo(5);
    }

    @Test
    void aQuietRangeLeavesItsLatencyToTheFindingOnThat() {
        AccessIndex index = Logs.of(ACCESSES, i -> {
            boolean stalled = i >= STORM_STARTS && any(i, 4_000) < 1_000;
            boolean sent = stalled && i % 6 == 0;
            return Logs.read(i, "u#" + Logs.padded(stalled && !sent ? 1_000 + any(-i, 3_000) : any(i, 4_000), 5))
                    .latencyMicros(sent ? 600_000 : 3_000);
        });

        assertThat(Advisor.diagnose(index, 10, Progress.NONE).findings())
                .extracting(
                        Finding::kind, finding -> finding.summary().toString().contains("Mean latency"))
                .containsExactly(tuple(Kind.SLOW_RANGE, true), tuple(Kind.QUIET_RANGE, false));
    }

    @Test
    void aStormIsNamedInTheVerdictBesideAHotspotElsewhere() {
        AccessIndex index = Logs.of(
                ACCESSES,
                i -> i % 4 == 1
                        ? Logs.write((long) i * MILLIS_EACH, "order#" + (700_000 + i))
                        : access(i, i >= STORM_STARTS && i % 2 == 0));

        assertThat(Advisor.diagnose(index, 10, Progress.NONE).headline().toString())
                .startsWith("Hotspot: sequential id.")
                .contains("Hot range since 10:01:20 UTC, and still going.");
    }

    @Test
    void popularRowsShareOneNoteAndThoseThatLieCloseMakeNoRange() {
        List<Integer> popular = List.of(1_000, 1_030, 6_000);
        AccessIndex index = Logs.of(
                4 * ACCESSES,
                i -> Logs.read(
                        (long) i * MILLIS_EACH,
                        "u#" + Logs.padded(i % 60 < 3 ? popular.get(i % 60) : Encodings.any(i, 30_000), 5)));

        assertThat(Advisor.diagnose(index, 10, Progress.NONE).findings())
                .singleElement()
                .satisfies(note -> {
                    assertThat(note.title()).isEqualTo("Bright row");
                    assertThat(note.regions())
                            .extracting(region -> region.keys().size())
                            .containsExactly(1, 1, 1);
                });
    }

    @Test
    void theNumberOfSeveralBrightRangesGoesOnTheBusiest() {
        List<Integer> starts = List.of(7_000, 7_000, 7_000, 500, 500, 2_000, 2_000, 3_500, 3_500, 5_000, 5_000);
        AccessIndex index = Logs.of(2 * ACCESSES, i -> {
            int user = i % 50 < starts.size() ? starts.get(i % 50) + Encodings.any(i, 12) : Encodings.any(i, 9_000);
            return Logs.read((long) i * MILLIS_EACH, "u#" + Logs.padded(user, 5));
        });

        Finding bright = Advisor.diagnose(index, 10, Progress.NONE).findings().get(0);

        assertThat(bright.regions()).hasSize(5);
        assertThat(index.key(bright.landmark().keys().from())).hasToString("u#07000");
    }

    @Test
    void aStormThatHasEndedIsNotCalledOngoing() {
        Advice advice = Advisor.diagnose(
                Logs.of(ACCESSES, i -> access(i, i >= 10_000 && i < 15_000 && i % 2 == 0)), 10, Progress.NONE);

        assertThat(advice.findings().get(0).impact().ongoing()).isFalse();
        assertThat(advice.findings().get(0).summary().toString())
                .contains("It began at 10:00:40 UTC and ended at 10:01:00 UTC.");
        assertThat(advice.headline().toString()).doesNotContain("still going");
    }

    @Test
    void aMissingHourIsAGapAndNoBurst() {
        long hour = 3_600_000;
        for (long gapStarts : new long[] {hour / 7, hour, 2 * hour + 77_000}) {
            AccessIndex index = Logs.of(
                    ACCESSES,
                    i -> Logs.read(
                            i * 400L + (i * 400L >= gapStarts ? hour : 0),
                            "u#" + Logs.padded(Encodings.any(i, 9_000), 5)));

            assertThat(DiagnosisTest.describe(Advisor.diagnose(index, 10, Progress.NONE)))
                    .isEqualTo("healthy");
        }
    }

    private static Access access(int i, boolean storm) {
        int user = storm ? 4_000 + Encodings.any(i, 100) : Encodings.any(i, 9_000);
        boolean fails = storm && i % 10 == 0;
        Access access =
                Logs.read((long) i * MILLIS_EACH, "u#" + Logs.padded(user, 5)).latencyMicros(storm ? 80_000 : 5_000);
        access.columns().add("app", storm ? "feed" : APPS.get(Encodings.any(~i, APPS.size())));
        access.columns().add("shard", "u#" + Logs.padded(user / 100, 3));
        access.columns().add("minute", Integer.toString(i * MILLIS_EACH / 60_000));
        access.columns().add("status", fails ? "503" : "200");
        return access.status("status", fails);
    }
}
