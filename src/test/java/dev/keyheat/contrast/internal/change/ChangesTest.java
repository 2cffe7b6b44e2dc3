package dev.keyheat.contrast.internal.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.SplitMix;
import dev.keyheat.access.internal.filter.Condition;
import dev.keyheat.access.internal.filter.ConditionParser;
import dev.keyheat.export.internal.change.ChangeMaps;
import dev.keyheat.export.internal.change.ChangeWords;
import dev.keyheat.export.internal.change.SharedFrame;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.Extent;
import dev.keyheat.index.internal.SameKeys;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Percentage;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChangesTest {
    private static final long DAY = 86_400_000;

    /** One access of a made-up day, which a test may alter. */
    private static final class Call {
        String key = "";
        String client = "";
        int millis;
        long bytes;
        boolean fails;
        int copies = 1;
        Operation operation = Operation.WRITE;
    }

    private interface Keys {
        String at(long time, int number, Random random);
    }

    /** Ids that stay put, beside a counter and a time. */
    private static final Keys SHOP = (time, number, random) -> switch (random.nextInt(10)) {
        case 0 -> "order/" + (time / 10 - 170_000_000_000L);
        case 1 -> "temp/" + time / 1_000 + "/probe-" + (10 + random.nextInt(20));
        default -> "cust/" + (10_000 + random.nextInt(4_000));
    };

    static Stream<Named<Keys>> tables() {
        return Stream.of(
                Named.of("a shop", SHOP),
                Named.of(
                        "time first",
                        (time, number, random) -> Instant.ofEpochMilli(time) + "#car" + random.nextInt(300)),
                Named.of(
                        "id then reversed time",
                        (time, number, random) -> "room" + random.nextInt(200) + "#" + (Long.MAX_VALUE - time)),
                Named.of(
                        "a date in a path",
                        (time, number, random) -> "logs/"
                                + Instant.ofEpochMilli(time).toString().substring(0, 10) + "/" + random.nextInt(900)),
                Named.of("trace ids", (time, number, random) -> HexFormat.of().toHexDigits(random.nextLong())),
                Named.of(
                        "a salt and a binary time",
                        (time, number, random) -> "\\x0" + random.nextInt(4)
                                + HexFormat.of()
                                        .withPrefix("\\x")
                                        .formatHex(ByteBuffer.allocate(8)
                                                .putLong(time)
                                                .array())),
                Named.of(
                        "a heavy tail",
                        (time, number, random) ->
                                "item:" + Integer.toHexString(0x9E3779B1 * (int) Math.pow(5_000, random.nextDouble()))),
                Named.of(
                        "sessions that come and go",
                        (time, number, random) ->
                                "sess:" + Long.toHexString(SplitMix.mix(time / 2_000 - random.nextInt(5)))));
    }

    @ParameterizedTest
    @MethodSource("tables")
    void twoOrdinaryDaysOfDifferentLengthHaveNoChangeAndABlankDifference(Keys keys) {
        Changes changes = between(day(keys, 0, 200, call -> {}), day(keys, 1, 90, call -> {}));

        assertThat(changes.list()).isEmpty();
        assertThat(colouredShare(changes)).isLessThan(0.01);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aKeyWhoseFieldsAreSwappedIsOneRowTypeGoneAndOneNew(boolean written) {
        LongFunction<String> stamp =
                time -> written ? Instant.ofEpochMilli(time).toString() : Long.toString(time);
        Changes changes = between(
                day(
                        (time, number, random) -> "evt#d" + (1_000 + random.nextInt(500)) + "#" + stamp.apply(time | 1),
                        0,
                        60,
                        call -> {}),
                day(
                        (time, number, random) -> "evt#" + stamp.apply(time | 1) + "#d" + (1_000 + random.nextInt(500)),
                        1,
                        60,
                        call -> {}));

        assertThat(summaries(changes))
                .containsExactlyInAnyOrder(
                        "Accesses to the row type evt#<timestamp>#<id> rose from none to 100/s.",
                        "Accesses to the row type evt#<id>#<timestamp> fell from 100/s to none.");
        assertThat(colouredShare(changes)).isGreaterThan(0.4);
    }

    @Test
    void aHammeredRangeIsNamedWithItsExactRatesAndItsClient() {
        AccessIndex before = day(SHOP, 0, 200, call -> {});
        AccessIndex after = day(SHOP, 1, 100, call -> {
            if (call.key.startsWith("cust/112")) {
                call.copies = 30;
                call.client = "export";
            }
        });

        Changes changes = between(before, after);

        assertThat(changes.list()).singleElement().satisfies(change -> {
            assertThat(change.measure()).isEqualTo(Change.Measure.RATE);
            assertThat(change.rowType().prefix()).hasToString("cust/");
            assertThat(change.keys().first().toString()).isBetween("cust/11200", "cust/11203");
            assertThat(change.keys().last().toString()).isBetween("cust/11296", "cust/11299");
            assertThat(change.before()).isEqualTo(accesses(before, change.keys()) / 200.0);
            assertThat(change.after()).isEqualTo(accesses(after, change.keys()) / 100.0);
            assertThat(change.standsOut().get(0).name(KeyStyle.TEXT)).isEqualTo("client = export");
        });
        assertThat(colouredShare(changes)).isBetween(0.005, 0.06);
        assertThat(between(after, before).list()).singleElement().matches(change -> !change.rose());
    }

    @Test
    void aSlowRangeAndAFailingRangeAreFoundThoughTheirRatesStay() {
        Changes changes = between(day(SHOP, 0, 150, call -> {}), day(SHOP, 1, 150, call -> {
            call.millis *= call.key.matches("cust/10[45]..") ? 10 : 1;
            call.fails = call.key.startsWith("cust/13") && call.client.equals("web");
        }));

        assertThat(changes.list())
                .map(Change::measure)
                .containsExactlyInAnyOrder(Change.Measure.LATENCY, Change.Measure.FAILURES);
        for (Change change : changes.list()) {
            boolean slow = change.measure() == Change.Measure.LATENCY;
            assertThat(number(change.keys().first())).isCloseTo(slow ? 10_400 : 13_000, within(25));
            assertThat(number(change.keys().last())).isCloseTo(slow ? 10_599 : 13_999, within(25));
            assertThat(slow ? change.after() / change.before() : change.after())
                    .isCloseTo(slow ? 10 : 1 / 3.0, Percentage.withPercentage(12));
            assertThat(change.standsOut().get(0).name(KeyStyle.TEXT)).startsWith(slow ? "latency" : "client = web");
        }
    }

    @Test
    void oneEntityBehindAMovingTimeIsNamed() {
        Changes changes = between(
                day(SHOP, 0, 150, call -> {}),
                day(SHOP, 1, 150, call -> call.copies = call.key.endsWith("probe-17") ? 25 : 1));

        assertThat(summaries(changes))
                .singleElement()
                .asString()
                .startsWith("Accesses to the keys like \"temp/*/probe-17\" rose from");
    }

    @Test
    void aTableThatIsBusierAllOverIsOneChange() {
        Changes changes = between(day(SHOP, 0, 100, call -> {}), day(SHOP, 1, 100, call -> call.copies = 3));

        assertThat(summaries(changes)).containsExactly("Accesses to the whole table rose from 100/s to 300/s.");
    }

    @Test
    void aRowTypeThatCameAndOneThatWentAreBothNamed() {
        Changes changes = between(
                day(SHOP, 0, 100, call -> {}),
                day(SHOP, 1, 100, call -> call.key = call.key.replace("order/", "sale/")));

        assertThat(summaries(changes))
                .anyMatch(summary -> summary.matches("Accesses to the row type sale/<.*> rose from none to .*"))
                .anyMatch(summary -> summary.matches("Accesses to the row type order/<.*> fell from .* to none\\."))
                .hasSize(2);
    }

    @Test
    void theNightBetweenTwoDaysInOneLogCountsForNeither() {
        AccessIndex both = TestLog.index(sink -> {
            feed(SHOP, 0, 60, call -> {}, sink);
            feed(SHOP, 1, 30, call -> {}, sink);
        });

        try (Sides sides = Sides.around(both, TestLog.START + DAY / 2, ZoneOffset.UTC, Progress.NONE)) {
            assertThat(sides.before().time()).isEqualTo(new TimeRange(TestLog.START, TestLog.START + 60_000));
            assertThat(sides.after().time())
                    .isEqualTo(new TimeRange(TestLog.START + DAY, TestLog.START + DAY + 30_000));
            assertThat(Changes.between(sides.before(), sides.after(), Progress.NONE)
                            .list())
                    .isEmpty();
        }
    }

    @Test
    void aTenantThatDoublesIsNamed() {
        Keys tenants = (time, number, random) -> "t" + (random.nextInt(8) == 0 ? 150 : 100 + random.nextInt(100));
        Changes changes = between(
                day(tenants, 0, 100, call -> {}),
                day(tenants, 1, 100, call -> call.copies = call.key.equals("t150") && call.millis < 8 ? 2 : 1));

        assertThat(summaries(changes)).singleElement().asString().startsWith("Accesses to the row \"t150\" rose");
    }

    @Test
    void eachOfManyHotRowsIsNamed() {
        Keys tenants = (time, number, random) -> "t" + (100 + random.nextInt(300));
        Changes changes = between(
                day(tenants, 0, 150, call -> {}),
                day(tenants, 1, 150, call -> call.copies = call.key.matches("t.[02468]3") ? 15 : 1));

        assertThat(summaries(changes)).hasSize(15).allMatch(summary -> summary.startsWith("Accesses to the row "));
    }

    @Test
    void writesThatGrowAreFoundThoughTheirRateStays() {
        Changes changes = between(
                day(SHOP, 0, 150, call -> {}),
                day(SHOP, 1, 150, call -> call.bytes *= call.key.startsWith("cust/11") ? 10 : 1));

        assertThat(changes.list()).singleElement().satisfies(change -> {
            assertThat(change.measure()).isEqualTo(Change.Measure.WRITE_SIZE);
            assertThat(number(change.keys().first())).isCloseTo(11_000, within(25));
            assertThat(number(change.keys().last())).isCloseTo(11_999, within(25));
            assertThat(change.after() / change.before()).isCloseTo(10, Percentage.withPercentage(12));
        });
        assertThat(ChangeMaps.metricOf(changes)).isEqualTo(Metric.BYTES_WRITTEN);
        assertThat(colouredShare(changes, Metric.BYTES_WRITTEN)).isBetween(0.1, 0.25);
    }

    @Test
    void aRowThatWasHotForAWhileIsNotColouredInASliverOfAWindowAtTheEnd() {
        Keys keys = (time, number, random) -> number % 500 == 0 ? "flags" : "t" + (100 + random.nextInt(50));
        Keys rush =
                (time, number, random) -> number < 4_000 && number % 3 == 0 ? "flags" : keys.at(time, number, random);
        AccessIndex after = TestLog.index(sink -> {
            feed(rush, 1, 150, call -> {}, sink);
            sink.accept(TestLog.access(DAY + 150_001, Operation.READ, "t100"));
        });
        Changes changes = between(day(keys, 0, 150, call -> {}), after);
        LongFunction<Region> flagsAt = millis -> new Region(
                KeyRange.of(0), new TimeRange(TestLog.START + DAY + millis, TestLog.START + DAY + millis + 1));

        try (SharedFrame frame = SharedFrame.of(changes, Progress.NONE)) {
            ChangeMaps maps = new ChangeMaps(changes, frame.index(), Metric.OPERATIONS, ZoneOffset.UTC, Progress.NONE);
            assertThat(maps.factorAt(flagsAt.apply(10_000))).isGreaterThan(100);
            assertThat(maps.factorAt(flagsAt.apply(150_001))).isEqualTo(1);
        }
        assertThat(summaries(changes).get(0)).containsPattern("rose from 12/min to [\\d.]+k?/min");
    }

    @Test
    void aSlowRangeShowsInTheDifferenceThoughItsCellsHoldFewAccesses() {
        Changes changes = between(
                day(SHOP, 0, 60, call -> {}),
                day(SHOP, 1, 60, call -> call.millis *= call.key.startsWith("cust/11") ? 3 : 1));

        assertThat(colouredShare(changes, Metric.MEAN_LATENCY)).isBetween(0.1, 0.25);
    }

    @Test
    void ratesAreTakenOverTheTimeThatAConditionKeeps() {
        List<Condition> where =
                ConditionParser.parse("time>=" + (TestLog.START + 10_000) + " time<" + (TestLog.START + 20_000));
        Stretch kept = Stretch.of(day(SHOP, 0, 60, call -> {}).where(where, ZoneOffset.UTC, Progress.NONE));

        assertThat(kept.time()).isEqualTo(new TimeRange(TestLog.START + 10_000, TestLog.START + 20_000));
    }

    @Test
    void aFewAccessesAreNotSaidToShowNoChange() {
        Changes changes = between(
                day(SHOP, 0, 10, call -> {}),
                TestLog.index(sink -> sink.accept(TestLog.access(0, Operation.READ, "cust/10000"))));

        assertThat(new ChangeWords(changes, KeyStyle.TEXT, ZoneOffset.UTC).headline())
                .startsWith("Too little data");
    }

    @Test
    void readsThatFollowTheNewestIdsAreNoChange() {
        Keys recent = (time, number, random) ->
                "order#" + (500_000 + (time - TestLog.START) / 100 + (int) (300 * Math.log(1 - random.nextDouble())));
        AccessIndex log = day(recent, 0, 80, call -> {});

        try (Sides sides = Sides.around(log, TestLog.START + 40_000, ZoneOffset.UTC, Progress.NONE)) {
            assertThat(summaries(Changes.between(sides.before(), sides.after(), Progress.NONE)))
                    .isEmpty();
        }
    }

    @Test
    void aHotRowInCountsByTheMinuteIsNamed() {
        IntFunction<AccessIndex> withHotRow = hot -> TestLog.index(sink -> {
            for (int minute = 0; minute < 10; minute++) {
                for (int user = 100; user < 400; user++) {
                    sink.accept(TestLog.access(60_000L * minute, Operation.READ, "user" + user)
                            .count(user == 333 ? hot : 100));
                }
            }
        });

        assertThat(summaries(between(withHotRow.apply(100), withHotRow.apply(30_000))))
                .containsExactly("Accesses to the row \"user333\" rose from 1.67/s to 500/s.");
    }

    private static double colouredShare(Changes changes) {
        return colouredShare(changes, Metric.OPERATIONS);
    }

    @Test
    void writesThatStopBeneathTheReadsAreAChange() {
        Consumer<Call> mostlyReads = call -> call.operation = call.millis == 3 ? Operation.WRITE : Operation.READ;
        Changes changes = between(
                day(SHOP, 0, 100, mostlyReads),
                day(
                        SHOP,
                        1,
                        100,
                        mostlyReads.andThen(call -> call.copies =
                                call.key.startsWith("cust/") && call.operation == Operation.WRITE ? 0 : 1)));

        assertThat(changes.list())
                .filteredOn(change -> change.measure() != Change.Measure.LATENCY)
                .singleElement()
                .satisfies(change -> {
                    assertThat(change.measure()).isEqualTo(Change.Measure.WRITES);
                    assertThat(change.rowType().prefix()).hasToString("cust/");
                    assertThat(change.after()).isZero();
                });
    }

    @Test
    void whatARowTypeAlwaysHadDoesNotStandOutInItsChange() {
        Consumer<Call> ownClient = call -> call.client = call.key.startsWith("temp/") ? "probe" : call.client;
        Changes changes = between(
                day(SHOP, 0, 100, ownClient),
                day(SHOP, 1, 100, ownClient.andThen(call -> call.copies = call.key.startsWith("temp/") ? 3 : 1)));

        assertThat(changes.list())
                .singleElement()
                .satisfies(change -> assertThat(change.standsOut()).isEmpty());
    }

    @Test
    void aTenantThatIsNewIsNamedWithoutAKeyOfItsNeighbours() {
        Keys tenants = (time, number, random) -> "t" + (10 + random.nextInt(20)) + "#"
                + Integer.toHexString(0x1000_0000 + 7_919 * random.nextInt(9_000));
        Changes changes = between(
                day(tenants, 0, 100, call -> call.copies = call.key.startsWith("t17#") ? 0 : 1),
                day(tenants, 1, 100, call -> {}));

        assertThat(changes.list())
                .singleElement()
                .satisfies(change -> assertThat(
                                List.of(change.keys().first(), change.keys().last()))
                        .allMatch(key -> key.startsWith(RowKey.of("t17#"))));
    }

    private static double colouredShare(Changes changes, Metric metric) {
        try (SharedFrame frame = SharedFrame.of(changes, Progress.NONE)) {
            ChangeMaps maps = new ChangeMaps(changes, frame.index(), metric, ZoneOffset.UTC, Progress.NONE);
            TimeRange time = changes.after().time();
            Random random = new Random(1);
            return Stream.generate(() -> time.start() + random.nextInt((int) time.length()))
                            .limit(2_000)
                            .filter(at -> maps.factorAt(new Region(
                                            KeyRange.of(
                                                    random.nextInt(frame.index().keys())),
                                            new TimeRange(at, at + 1)))
                                    != 1)
                            .count()
                    / 2_000.0;
        }
    }

    private static List<String> summaries(Changes changes) {
        return changes.list().stream()
                .map(new ChangeWords(changes, KeyStyle.TEXT, ZoneOffset.UTC)::summary)
                .toList();
    }

    private static int number(RowKey key) {
        return Integer.parseInt(key.toString().substring("cust/".length()));
    }

    private static int accesses(AccessIndex index, Extent.Keys keys) {
        KeyRange ranks = SameKeys.between(index, keys.first(), keys.last());
        return index.firstRecord(ranks.to()) - index.firstRecord(ranks.from());
    }

    private static Changes between(AccessIndex before, AccessIndex after) {
        return Changes.between(Stretch.of(before), Stretch.of(after), Progress.NONE);
    }

    private static AccessIndex day(Keys keys, int day, int seconds, Consumer<Call> alter) {
        return TestLog.index(sink -> feed(keys, day, seconds, alter, sink));
    }

    /** A hundred calls a second. */
    private static void feed(Keys keys, int day, int seconds, Consumer<Call> alter, AccessSink sink) {
        Random random = new Random(Long.getLong("seed", 0) + day);
        for (int number = 0; number < 100 * seconds; number++) {
            long millis = day * DAY + 10L * number;
            Call call = new Call();
            call.key = keys.at(TestLog.START + millis, number, random);
            call.client = List.of("web", "app", "batch").get(random.nextInt(3));
            call.millis = 2 + (int) Math.exp(1 + random.nextGaussian() / 2);
            call.fails = random.nextInt(1_000) == 0;
            call.bytes = 100L << new SplittableRandom(call.key.hashCode()).nextInt(4);
            alter.accept(call);
            Access access = TestLog.access(millis, call.operation, call.key)
                    .latencyMicros(1_000L * call.millis)
                    .bytes(call.bytes)
                    .status("status", call.fails);
            access.columns().add("client", call.client);
            access.columns().add("status", call.fails ? "503" : "200");
            IntStream.range(0, call.copies).forEach(copy -> sink.accept(access));
        }
    }
}
