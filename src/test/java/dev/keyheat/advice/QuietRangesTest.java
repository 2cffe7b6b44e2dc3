package dev.keyheat.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.keyheat.TestLog;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.FieldKind;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Dark blocks in the picture. */
class QuietRangesTest {
    private static final int ACCESSES = 40_000;
    private static final int MILLIS_EACH = 15;
    private static final long LENGTH = (long) ACCESSES * MILLIS_EACH;
    private static final int ROWS = 4_000;
    private static final int ROWS_A_TENANT = 400;
    private static final int TABLES_A_FAULT = 20;

    /** Which accesses of an even load are logged, by their row and by how far into the log they are, from 0 to 1. */
    private interface Logged {
        boolean test(int row, double when, Random random);
    }

    @Test
    void anOutageOfSomeHoursShowsInAWeek() {
        long hour = 3_600_000;
        int accesses = 60_000;
        Advice advice = Logs.diagnose(accesses, i -> {
            long millis = 168 * hour * i / accesses;
            int row = Encodings.any(i, 3_000);
            boolean out = row < 1_200 && millis >= 57 * hour && millis < 61 * hour;
            return Logs.read(millis, "acct/" + Logs.padded(out ? 1_200 + Encodings.any(-i, 1_800) : row, 4));
        });

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.QUIET_RANGE)
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.extent().keys().size()).isBetween(1_170, 1_230);
                    assertThat(finding.extent().time().length()).isBetween(7 * hour / 2, 9 * hour / 2);
                });
    }

    @Test
    void aTenantThatStopsIsNamedWithItsTimeItsRateAndItsCaller() {
        List<Finding> findings = findings((row, when, random) -> tenant(row) != 3 || when < 0.6);

        assertThat(findings).extracting(Finding::kind).containsExactly(Kind.QUIET_RANGE);
        assertThat(findings.get(0).severity()).isEqualTo(Severity.NOTE);
        assertThat(findings.get(0).summary().toString())
                .containsPattern(
                        "^There is no load on the 400 rows under \"t3#\" from 10:0(5:59|6:00) UTC on, against 6\\.\\d+/s")
                .contains("Most of the missing requests have app \"shop\".", "look at the clients");
        assertThat(findings.get(0).impact().ongoing()).isTrue();
    }

    @Test
    void rangesThatAreQuietTogetherShareAFinding() {
        assertThat(summaries((row, when, random) -> tenant(row) % 5 != 1 || when > 0.5))
                .singleElement(STRING)
                .containsPattern("under \"t1#\" and the \\d+ rows under \"t6#\" until 10:0(4:59|5:00)");
    }

    @Test
    void loadThatLeavesOneRangeForAnotherIsOneFindingAndNoSweep() {
        assertThat(summaries((row, when, random) -> when < 0.5 ? tenant(row) < 9 : tenant(row) > 0))
                .singleElement(STRING)
                .containsPattern(
                        "^Load leaves the \\d+ rows under \"t0#\" and comes to the \\d+ rows under \"t9#\" from 10:0");
    }

    @Test
    void theEndOfALullIsNoBurst() {
        assertThat(summaries((row, when, random) -> when < 0.4 || when > 0.6 || random.nextInt(8) == 0))
                .singleElement(STRING)
                .containsPattern("^The whole load is low from 10:0(3:59|4:00) UTC to 10:0(5:59|6:00) UTC: 1[1-3]");
    }

    @Test
    void regionsThatFollowTheSunShareANoteThatMarksThemAll() {
        List<Finding> findings = findings((row, when, random) ->
                random.nextDouble() < 0.5 + 0.5 * Math.sin(2 * Math.PI * (5 * when - (tenant(row) < 5 ? 0 : 0.5))));

        assertThat(findings).hasSize(1);
        assertThat(findings.get(0).summary().toString())
                .contains("rises and falls every 2 min, but at different times for each.");
        assertThat(findings.get(0).regions().stream().map(Region::keys).distinct())
                .hasSize(2);
    }

    @Test
    void aMigrationThatWritesBothForAWhileIsOneMove() {
        assertThat(summaries((row, when, random) -> {
                    boolean written = random.nextInt(3) == 0;
                    return tenant(row) < 5 ? when < (written ? 0.875 : 0.625) : when > (written ? 0.25 : 0.625);
                }))
                .singleElement(STRING)
                .startsWith("Load leaves")
                .contains("as in a migration");
    }

    @Test
    void keysThatAreDarkOnlyBesideTheirLaterLoadAreSaidToRise() {
        assertThat(summaries((row, when, random) -> tenant(row) != 3 || when > 0.6 || random.nextInt(8) == 0))
                .singleElement(STRING)
                .containsPattern(
                        "rises at 10:0(5:59|6:00) UTC to 6\\.\\d+/s, which is [78](\\.\\d)? times what it was");
    }

    @Test
    void manyRangesThatTakeTurnsGetOneFindingThatMarksThemAll() {
        List<Finding> findings = findings((row, when, random) -> (when + tenant(row) * 0.37) % 1 < 0.55);

        assertThat(findings).extracting(Finding::kind).containsExactly(Kind.QUIET_RANGE);
        assertThat(findings.get(0).summary().toString()).startsWith("Many ranges are each quiet");
        assertThat(findings.get(0).regions().stream().map(Region::keys).distinct())
                .hasSize(ROWS / ROWS_A_TENANT);
    }

    @Test
    void aRangeThatFallsDuringAStormMayBeHeldBackByIt() {
        assertThat(summaries((row, when, random) ->
                        (when > 0.6 && (row < 500 || tenant(row) == 7)) ? row < 500 : random.nextInt(4) == 0))
                .last(STRING)
                .contains("under \"t7#\"", "The finding \"Hot range\" covers the same time");
    }

    @Test
    void loadThatMovesByDegreesIsOneFinding() {
        assertThat(summaries((row, when, random) -> tenant(row) < 5 == (random.nextDouble() > (when - 0.3) / 0.4)))
                .singleElement(STRING)
                .contains("Load leaves", "by degrees");
    }

    @Test
    void rangesThatPauseInKeyOrderAreARollingRestart() {
        assertThat(summaries((row, when, random) -> (int) Math.floor((when - 0.1) / 0.08) != tenant(row)))
                .singleElement(STRING)
                .startsWith("One range after another goes quiet");
    }

    @Test
    void rangesThatStopInKeyOrderFallOutOfUse() {
        assertThat(summaries((row, when, random) -> when < 0.35 + 0.1 * tenant(row)))
                .singleElement(STRING)
                .startsWith("Keys fall out of use in key order");
    }

    @Test
    void tenantsThatAreMovedOneAfterAnotherAreOneFindingAndNoHotRange() {
        Random random = new Random(3);
        Advice advice = Logs.diagnose(2 * ACCESSES, i -> {
            int tenant = random.nextInt(60);
            return Logs.read(
                    (long) i * MILLIS_EACH,
                    (tenant < 30L * i / ACCESSES ? "v2/t" : "v1/t") + Logs.padded(tenant, 3) + "/"
                            + Encodings.hex(Encodings.mix(random.nextInt(120)), 8));
        });

        assertThat(advice.findings())
                .extracting(finding -> finding.summary().toString())
                .singleElement(STRING)
                .startsWith("Keys fall out of use in key order while others come into use");
    }

    @Test
    void tenantsThatGetTheNextIdAreNoTimeAndNoHotRange() {
        Random random = new Random(3);
        AccessIndex index = Logs.of(
                2 * ACCESSES,
                i -> Logs.write(
                        (long) i * MILLIS_EACH,
                        "c" + Logs.padded(random.nextInt(15 + 60 * i / (2 * ACCESSES)), 3) + "#"
                                + Logs.padded(random.nextInt(200), 3)));

        assertThat(Schemas.of(index).at(0).schema().firstVarying().kind()).isEqualTo(FieldKind.ID);
        assertThat(Advisor.diagnose(index, 10, Progress.NONE).findings())
                .allMatch(finding -> finding.severity() == Severity.NOTE)
                .filteredOn(finding -> finding.kind() == Kind.QUIET_RANGE)
                .singleElement()
                .satisfies(finding ->
                        assertThat(finding.summary().toString()).startsWith("Keys come into use in key order"));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGrowingTableIsATriangleAndNoSweepWhetherItsRowsLastOrNot(boolean timed) {
        Random random = new Random(3);
        AccessIndex index = Logs.of(2 * ACCESSES, i -> {
            int users = timed ? 1_000 : 8_000;
            String user = "u" + Logs.padded(random.nextInt(users / 10 + (int) (0.9 * users * i / (2 * ACCESSES))), 5);
            return Logs.write(
                    (long) i * MILLIS_EACH, timed ? user + "#" + (TestLog.START + (long) i * MILLIS_EACH) : user);
        });

        assertThat(Advisor.diagnose(index, 3, Progress.NONE).findings())
                .extracting(finding -> finding.summary().toString())
                .singleElement(STRING)
                .startsWith("Keys come into use in key order");
    }

    @Test
    void oneOfManyLightTailsThatStopsIsNamed() {
        AccessIndex index = index(
                (row, when, random) -> row % 20 != 11 || when < 0.5,
                (row, time) -> Logs.padded(row % 20, 2) + "#" + (TestLog.START + time));

        assertThat(Advisor.diagnose(index, 10, Progress.NONE).findings())
                .last()
                .satisfies(finding -> assertThat(finding.summary().toString())
                        .containsPattern("^There is no load on the .* under \"11#\""));
    }

    @Test
    void aGapInTheLogIsNoLull() {
        assertThat(findings((row, when, random) -> when < 0.3 || when > 0.6)).isEmpty();
    }

    @Test
    void keysAreNotQuietBesideTheirOwnStormNorTheRestBesideABurst() {
        assertThat(findings((row, when, random) -> (row < 200 && when > 0.3) || random.nextInt(12) == 0))
                .extracting(Finding::kind)
                .containsExactly(Kind.HOT_RANGE);
        assertThat(findings((row, when, random) -> (when > 0.4 && when < 0.6) || random.nextInt(5) == 0))
                .extracting(Finding::kind)
                .containsExactly(Kind.BURST);
    }

    @Test
    void aTailIsNotQuietBeforeItComesOrAfterItHasPassed() {
        AccessIndex saltInTurn = Logs.writes(
                ACCESSES,
                i -> i / 2_000 * 3 % 8 + "#" + (TestLog.START + i) + "#" + Logs.vehicle(Encodings.any(i, 900)));

        assertThat(Advisor.diagnose(saltInTurn, 10, Progress.NONE).findings())
                .extracting(Finding::kind)
                .containsExactly(Kind.TIMESTAMP_FIRST);
    }

    @Test
    void rowsThatAreUsedInRareVisitsAreQuietByChance() {
        Random random = new Random(1);
        AccessIndex visits = Logs.of(ACCESSES, i -> {
            int visit = i / 40;
            int row = Encodings.any(visit, 50) * 80 + random.nextInt(80);
            return Logs.read((long) i * MILLIS_EACH, key(row));
        });

        assertThat(Advisor.diagnose(visits, 10, Progress.NONE).findings())
                .extracting(Finding::kind)
                .doesNotContain(Kind.QUIET_RANGE);
    }

    /** {@code -Dtables=N} tries more. A long run meets the odd borderline block, but the build's few must all be right. */
    @Test
    void aDarkBlockIsOutlinedInAnySpelling() {
        int first = Integer.getInteger("first", 0);
        int tables = Integer.getInteger("tables", 4);
        int[] wrong = IntStream.range(first, first + tables)
                .filter(seed -> !isPlantedBlockFound(seed))
                .toArray();
        System.out.printf(
                "%d of %d dark blocks outlined; not those of the seeds %s%n",
                tables - wrong.length, tables, Arrays.toString(wrong));

        assertThat(wrong).hasSizeLessThanOrEqualTo(tables / TABLES_A_FAULT);
    }

    /** It must be the only finding, and right to a hundredth of the keys and of the log. */
    private static boolean isPlantedBlockFound(int seed) {
        Random random = new Random(Encodings.mix(seed));
        int size = (int) (ROWS * random.nextDouble(0.05, 0.4));
        int from = random.nextInt(ROWS - size);
        double start = random.nextInt(4) == 0 ? 0 : random.nextDouble(0.1, 0.6);
        double end = start > 0 && random.nextBoolean() ? 1 : start + random.nextDouble(0.15, 0.35);
        double left = random.nextBoolean() ? 0 : random.nextDouble(0.15);
        BiFunction<Integer, Long, String> spelling = switch (seed % 4) {
            case 0 -> (row, time) -> key(row);
            case 1 -> (row, time) -> Encodings.bytes(1_000 + 3L * row, 4);
            case 2 -> (row, time) -> Encodings.hex(row * 50_021L, 8) + "/" + (TestLog.START + time);
            default -> (row, time) -> "dev" + Logs.padded(row / 10, 3) + ":" + Logs.second(time);
        };
        AccessIndex index = index(
                (row, when, chance) ->
                        row < from || row >= from + size || when < start || when >= end || chance.nextDouble() < left,
                spelling);

        List<Finding> findings = Advisor.diagnose(index, 10, Progress.NONE).findings();

        // Where much load comes after a dark start, the finding is on that.
        boolean arrives = start == 0 && findings.size() == 1 && findings.get(0).kind() == Kind.TREND;
        if (findings.size() != 1 || (findings.get(0).kind() != Kind.QUIET_RANGE && !arrives)) {
            return false;
        }
        Region found = findings.get(0).extent();
        IntUnaryOperator rankOf =
                row -> index.rankOf(Logs.read(0, spelling.apply(row, 0L)).key());
        return DoubleStream.of(
                        (double) (found.keys().from() - rankOf.applyAsInt(from)) / index.keys(),
                        (double) (found.keys().to() - rankOf.applyAsInt(from + size)) / index.keys(),
                        (double) (found.time().start() - TestLog.START) / LENGTH - (arrives ? end : start),
                        (double) (found.time().end() - TestLog.START) / LENGTH - (arrives ? 1 : end))
                .allMatch(off -> Math.abs(off) <= 0.01);
    }

    private static List<String> summaries(Logged logged) {
        return findings(logged).stream()
                .map(finding -> finding.summary().toString())
                .toList();
    }

    private static List<Finding> findings(Logged logged) {
        return Advisor.diagnose(index(logged, (row, time) -> key(row)), 10, Progress.NONE)
                .findings();
    }

    private static AccessIndex index(Logged logged, BiFunction<Integer, Long, String> spelling) {
        Random random = new Random(5);
        return TestLog.index(sink -> {
            for (long time = 0; time < LENGTH; time += MILLIS_EACH) {
                int row = random.nextInt(ROWS);
                if (logged.test(row, (double) time / LENGTH, random)) {
                    String app = tenant(row) == 3 && random.nextInt(10) > 0 ? "shop" : "app" + random.nextInt(4);
                    sink.accept(Logs.with(Logs.read(time, spelling.apply(row, time)), "app", app));
                }
            }
        });
    }

    private static int tenant(int row) {
        return row / ROWS_A_TENANT;
    }

    private static String key(int row) {
        return "t" + tenant(row) + "#" + Logs.padded(row % ROWS_A_TENANT, 3);
    }
}
