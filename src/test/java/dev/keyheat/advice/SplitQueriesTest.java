package dev.keyheat.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.template.KeyTemplate;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Fan-out and over-salting in generated logs, beside look-alikes that must stay silent. */
class SplitQueriesTest {
    private static final int NODES = 10;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aQueryOfEveryEntityIsFanOutAndATimeFirstKeyEndsIt(int seed) {
        QueryLog log = new QueryLog(seed);
        int entities = 150 + log.random().nextInt(600);
        log.readings(entities);
        for (long time = 1_800; time < QueryLog.MILLIS; time += 4_000) {
            log.scanEntities(time, IntStream.range(0, entities), seed % 3 == 0);
        }
        try (AccessIndex index = log.index()) {
            Finding finding = only(Kind.FAN_OUT, Advisor.advise(index, NODES, Progress.NONE));
            assertThat(finding.summary().toString()).contains(entities + " scans", "about every 4 s");
            assertCheaper(index, finding, Query.LOGGED_SCANS, entities, 2 * NODES);
            assertThat(finding.fixes().get(1).reason().toString()).contains("both tables");
        }
    }

    @Test
    void aJobThatScansEveryEntityAtItsLeisureIsANote() {
        Advice advice = Logs.diagnose(32_000, i -> {
            int step = i % 8_000;
            long hour = i / 8_000 * 3_600_000L;
            String entity = Logs.vehicle(step < 200 ? step : Encodings.any(i, 200)) + "#";
            return step < 200
                    ? TestLog.access(
                                    hour + 60_000 + 600L * step,
                                    Operation.SCAN,
                                    entity + (TestLog.START + hour - 3_600_000))
                            .scan(new Scan(RowKey.of(entity + (TestLog.START + hour)), 0, 39, ""))
                    : Logs.write(hour + 450L * step, entity + (TestLog.START + hour + 450L * step));
        });

        assertThat(DiagnosisTest.describe(advice)).isEqualTo("healthy fan-out");
        assertThat(advice.findings().get(0).summary().toString()).startsWith("A job takes 200 scans over 1 min 59 s");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void amongScansOfSingleEntitiesTheFixIsASecondTable(int seed) {
        QueryLog log = new QueryLog(seed).readings(400);
        for (long time = 1_000; time < QueryLog.MILLIS; time += 5_000) {
            log.scanEntities(time, IntStream.range(0, 400), seed % 2 == 0);
        }
        log.random()
                .ints(1_000, 0, QueryLog.MILLIS)
                .forEach(time -> log.scanEntity(time, log.random().nextInt(400), time));
        try (AccessIndex index = log.index()) {
            assertThat(only(Kind.FAN_OUT, Advisor.advise(index, NODES, Progress.NONE))
                            .fixes())
                    .singleElement()
                    .matches(fix -> fix.trial() == null);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aQueryOfSomeOfManyEntitiesIsFanOutToo(int seed) {
        QueryLog log = new QueryLog(seed).readings(3_000);
        for (long time = 500; time < QueryLog.MILLIS; time += 3_000) {
            log.scanEntities(time, log.random().ints(0, 3_000).distinct().limit(250), false);
        }
        assertThat(diagnose(log)).singleElement().asString().contains("FAN_OUT", "250 scans");
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSaltAheadOfAnIdIsDropped(int seed) {
        QueryLog log = new QueryLog(seed);
        int buckets = 32 << log.random().nextInt(6);
        log.saltedAccounts(buckets);
        log.random().ints(12_000 / buckets, 0, QueryLog.MILLIS).forEach(time -> log.scanAccount(time, buckets));
        try (AccessIndex index = log.index()) {
            Advice advice = Advisor.advise(index, NODES, Progress.NONE);
            Finding finding = only(Kind.OVER_SALTED, advice);
            assertThat(advice.verdict()).isEqualTo(Verdict.HEALTHY);
            assertThat(finding.fixes().get(0).title()).isEqualTo("Drop the salt");
            assertCheaper(index, finding, Query.LOGGED_SCANS, buckets, 1);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSaltAheadOfATimeIsCut(int seed) {
        QueryLog log = new QueryLog(seed);
        int buckets = 32 << log.random().nextInt(4);
        log.saltedTimes(buckets);
        log.random().ints(8_000 / buckets, 0, QueryLog.MILLIS).forEach(time -> log.scanTimes(time, buckets));
        try (AccessIndex index = log.index()) {
            assertCheaper(
                    index,
                    only(Kind.OVER_SALTED, Advisor.advise(index, NODES, Progress.NONE)),
                    Query.LOGGED_SCANS,
                    buckets,
                    2 * NODES);
        }
    }

    @Test
    void aBucketIsNoEntityWhoseHistoryAFixWouldScatter() {
        QueryLog log = new QueryLog(1).saltedTimes(300);
        log.random().ints(30, 0, QueryLog.MILLIS).forEach(time -> log.scanTimes(time, 300));
        try (AccessIndex index = log.index()) {
            Fix fix = only(Kind.OVER_SALTED, Advisor.advise(index, NODES, Progress.NONE))
                    .fixes()
                    .get(0);

            assertThat(fix.trial().readCost(Query.ENTITY_RANGE).after()).isNull();
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void readsOfEveryRandomBucketBecomeOne(int seed) {
        try (AccessIndex index = new QueryLog(seed).randomlySaltedRows(48, 200).index()) {
            assertCheaper(
                    index, only(Kind.OVER_SALTED, Advisor.advise(index, NODES, Progress.NONE)), Query.POINT, 48, 1);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void usersWhoEachScanTheirOwnEntityAreNoQuery(int seed) {
        QueryLog steady = new QueryLog(seed).readings(150);
        steady.random()
                .ints(20_000, 0, 10_000)
                .forEach(time -> steady.scanAllOf(time, steady.random().nextInt(150)));
        assertThat(diagnose(steady)).isEmpty();

        QueryLog rounded = new QueryLog(seed).readings(3_000);
        rounded.random()
                .ints(15_000, 0, QueryLog.MILLIS)
                .forEach(time -> rounded.scanEntity(time, rounded.random().nextInt(3_000), time - time % 1_000));
        assertThat(diagnose(rounded)).isEmpty();

        QueryLog polling = new QueryLog(seed).readings(300);
        int period = 1_000 * (1 + seed % 5);
        for (int entity = 0; entity < 300; entity++) {
            for (long time = polling.random().nextInt(period); time < QueryLog.MILLIS; time += period) {
                polling.scanEntity(time, entity, time / period * period);
            }
        }
        assertThat(diagnose(polling)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSaltThatSuitsTheClusterOrThatReadersWorkOutIsFine(int seed) {
        QueryLog few = new QueryLog(seed).saltedTimes(16);
        few.random().ints(400, 0, QueryLog.MILLIS).forEach(time -> few.scanTimes(time, 16));
        assertThat(diagnose(few)).isEmpty();

        QueryLog known = new QueryLog(seed).saltedAccounts(64);
        known.random().ints(10_000, 0, QueryLog.MILLIS).forEach(time -> known.scanAccountInOneBucket(time, 64));
        assertThat(diagnose(known)).isEmpty();
    }

    @Test
    void shardsThatTellRowsApartAreMovedAndNotDropped() {
        Random random = new Random(1);
        try (AccessIndex index = TestLog.index(sink -> {
            for (int time = 0; time < 20_000; time++) {
                String post = "#post" + Logs.padded(random.nextInt(300), 3);
                sink.accept(Logs.write(time, "shard" + Logs.padded(random.nextInt(50), 2) + post));
                for (int shard = 0; time % 200 == 0 && shard < 50; shard++) {
                    String row = "shard" + Logs.padded(shard, 2) + post;
                    sink.accept(TestLog.access(time, Operation.SCAN, row)
                            .scan(new Scan(RowKey.of(row).successor(), Access.UNKNOWN, Access.UNKNOWN, "")));
                }
            }
        })) {
            Finding finding = only(Kind.OVER_SALTED, Advisor.advise(index, NODES, Progress.NONE));
            assertThat(finding.fixes().get(0).title()).startsWith("Move the salt");
            assertCheaper(index, finding, Query.LOGGED_SCANS, 50, 1);
        }
    }

    @Test
    void aLargeClusterNeedsItsBucketsAndAKeyThatStaysCostsTheSame() {
        QueryLog log = new QueryLog(0).saltedTimes(64);
        log.random().ints(100, 0, QueryLog.MILLIS).forEach(time -> log.scanTimes(time, 64));
        try (AccessIndex index = log.index()) {
            assertThat(ofQueries(Advisor.diagnose(index, 40, Progress.NONE))).isEmpty();
            ReadCost cost = Trial.of(index, KeyTemplate.parse("v2{key}"), NODES, Progress.NONE)
                    .readCost(Query.LOGGED_SCANS);
            assertThat(List.of(requests(cost.before()), requests(cost.after()))).containsOnly(64.0);
        }
    }

    /** The first fix cuts a query's requests, and its template gives the same figures when it is tried by itself. */
    private static void assertCheaper(AccessIndex index, Finding finding, Query query, int before, int mostAfter) {
        Trial trial = finding.fixes().get(0).trial();
        assertThat(trial).as("%s", finding.fixes()).isNotNull();
        Trial again = Trial.of(
                index,
                KeyTemplate.parse(Objects.requireNonNull(trial).template().toString()),
                NODES,
                Progress.NONE);
        assertThat(requests(trial.readCost(query).before())).isCloseTo(before, within(0.01));
        assertThat(requests(trial.readCost(query).after())).isBetween(1.0, (double) mostAfter);
        assertThat(trial.mergedKeys()).isZero();
        assertThat(again.readCost(query)).isEqualTo(trial.readCost(query));
        assertThat(again.workEach()).isEqualTo(trial.workEach()).isLessThan(1);
    }

    private static double requests(ReadCost.@Nullable Cost cost) {
        return Objects.requireNonNull(cost).requests();
    }

    private static Finding only(Kind kind, Advice advice) {
        List<Finding> found = ofQueries(advice);
        assertThat(found).map(Finding::kind).containsExactly(kind);
        assertThat(found.get(0).severity()).isEqualTo(Severity.WARNING);
        return found.get(0);
    }

    private static List<Finding> diagnose(QueryLog log) {
        try (AccessIndex index = log.index()) {
            return ofQueries(Advisor.diagnose(index, NODES, Progress.NONE));
        }
    }

    private static List<Finding> ofQueries(Advice advice) {
        return advice.findings().stream()
                .filter(finding -> finding.kind() == Kind.FAN_OUT || finding.kind() == Kind.OVER_SALTED)
                .toList();
    }
}
