package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.all;
import static dev.keyheat.advice.Logs.only;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A finding says what its own accesses show, and blames nothing that merely lies beside them. */
class OwnEvidenceTest {
    private static final int ACCESSES = 30_000;
    private static final int STEP = 20;

    private static String id(int i) {
        return hex(mix(any(i, 5_000)), 10);
    }

    private static long at(int i) {
        return (long) STEP * i;
    }

    /** One tenant has half of the rows. Each scan reads from a tenant's first row, and returns a page of some size. */
    private static Advice pages(long microsOfTheLargeTenant) {
        return Logs.diagnose(ACCESSES, i -> {
            String tenant = "org_" + (any(i, 2) == 0 ? "7777" : padded(37L * any(-i, 200), 4));
            return i % 50 == 0
                    ? TestLog.access(at(i), Operation.SCAN, tenant + "#")
                            .scan(new Scan(RowKey.of(tenant + "$"), Access.UNKNOWN, 15 + any(i, 30), ""))
                            .latencyMicros(tenant.equals("org_7777") ? microsOfTheLargeTenant : 9_000)
                    : write(at(i), tenant + "#" + hex(mix(i), 12)).latencyMicros(5_000);
        });
    }

    @Test
    void scansThatTakeNoLongerOverALongRangeStopAtALimit() {
        assertThat(all(Kind.WIDE_SCAN, pages(9_500))).isEmpty();
        assertThat(all(Kind.WIDE_SCAN, pages(90_000))).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"email=ann@example.com, email", "ValueRegex(email), what the filter asks for"})
    void aSearchOfRowsThatAreReadByIdGetsASecondTable(String filter, String key) {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> i % 300 == 0
                        ? TestLog.access(at(i), Operation.SCAN, "order#")
                                .scan(new Scan(RowKey.of("order$"), Access.UNKNOWN, 1 + any(i, 4), filter))
                        : read(at(i), "order#" + id(i)));

        assertThat(only(Kind.WIDE_SCAN, advice).fixes())
                .extracting(Fix::title)
                .containsExactly("Keep a second table, keyed by " + key);
    }

    @Test
    void aRowTypeOfLargerRowsIsComparedWithTheOthersAndNotChargedWithAHotRowsLatency() {
        Advice advice = Logs.diagnose(ACCESSES, i -> switch (i % 10) {
            case 0, 1 -> read(at(i), "product:" + id(0)).bytes(6_000).latencyMicros(40_000);
            case 2, 3, 4, 5 -> read(at(i), "product:" + id(i)).bytes(6_000).latencyMicros(4_000);
            default -> read(at(i), "stock:" + id(i)).bytes(50).latencyMicros(4_000);
        });
        Finding note = only(Kind.LARGE_ROW, advice);

        assertThat(note.title()).isEqualTo("Larger rows");
        assertThat(note.summary().toString())
                .contains("where the others move 50 B")
                .doesNotContain("latency");
    }

    @Test
    void aSpikeThatFadesGivesItsFirstAndItsLastShare() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            int quarter = Math.floorDiv(i - 6_000, 5_000);
            int inHundred = quarter < 0 || quarter > 3 ? 0 : 80 - 18 * quarter;
            return read(at(i), "item#" + id(any(-i, 100) < inHundred ? 0 : i));
        });

        assertThat(only(Kind.HOT_ROW, advice).summary().toString())
                .containsPattern(
                        "It fades, from (79|80)[.\\d]*% of the load in its first quarter to 2[5-7][.\\d]*% in its last");
    }

    @ParameterizedTest
    @CsvSource({"app_version, rolling it back", "client, limit its rate"})
    void aReleaseIsRolledBackWhereACallerIsLimited(String column, String step) {
        Advice advice = Logs.advise(ACCESSES, i -> {
            boolean hot = i > ACCESSES / 2 && i % 3 == 0;
            return with(read(at(i), "item#" + id(hot ? 0 : i)), column, hot ? "new" : "old");
        });

        assertThat(only(Kind.HOT_ROW, advice).fixes())
                .filteredOn(fix -> fix.title().startsWith("Start with"))
                .singleElement()
                .satisfies(fix -> assertThat(fix.reason().toString()).contains(step));
    }

    @Test
    void theOnlyClientOfARowTypeIsNotBlamedForItsBusyRange() {
        Advice advice = Logs.advise(ACCESSES, i -> switch (i % 8) {
            case 0 -> with(read(at(i), "cap#" + id(0) + "#" + padded(any(i, 90), 3)), "client", "capper");
            case 1, 2 -> with(read(at(i), "cap#" + id(i) + "#" + padded(any(-i, 90), 3)), "client", "capper");
            default -> with(read(at(i), "profile#" + id(i)), "client", "bidder");
        });

        assertThat(advice.findings().get(0).kind()).isEqualTo(Kind.HOT_RANGE);
        assertThat(advice.findings().get(0).fixes())
                .extracting(Fix::title)
                .isNotEmpty()
                .noneMatch(title -> title.startsWith("Start with"));
    }

    @ParameterizedTest
    @CsvSource({"2, Cache these rows", "100, Move less with each access"})
    void aCacheLeadsForLargeRowsOnlyIfItLetsFewReadsThrough(int oneIn, String first) {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> i % oneIn == 0
                        ? read(2 * at(i), "list#" + id(any(i, 5))).bytes(6_000_000)
                        : read(2 * at(i), "list#" + id(i)).bytes(200));

        assertThat(only(Kind.LARGE_ROW, advice).fixes())
                .extracting(Fix::title)
                .startsWith(first)
                .contains("Cache these rows");
    }

    @Test
    void loadThatArrivesIsATrendThatLightsItsOwnTime() {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> i % 3 > 0
                        ? read(at(i), "old#" + id(i))
                        : i < ACCESSES / 2 ? null : write(at(i), "new#" + hex(mix(i), 10)));

        assertThat(all(Kind.QUIET_RANGE, advice)).isEmpty();
        assertThat(only(Kind.TREND, advice).extent().time().start() - TestLog.START)
                .isBetween(at(ACCESSES / 2 - 200), at(ACCESSES / 2 + 200));
    }

    @Test
    void rangesOfOneRowTypeThatAreAlwaysBrightShareANote() {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> read(
                        at(i),
                        "doc#" + padded(i % 8 == 0 ? 2_500 * any(i, 4) + 1_000 + any(-i, 40) : any(i, 10_000), 5)));

        assertThat(only(Kind.HOT_RANGE, advice).regions()).hasSize(4);
    }

    @Test
    void wideScansAreNotPooledWithTheShortOnesBesideThem() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            String member = "member#" + id(i);
            if (i % 500 == 0) {
                return with(
                        TestLog.access(at(i), Operation.SCAN, "member#")
                                .scan(new Scan(RowKey.of("member$"), Access.UNKNOWN, 40, "amount>900"))
                                .latencyMicros(300_000),
                        "client",
                        "report");
            }
            return i % 5 == 1
                    ? with(
                            TestLog.access(at(i), Operation.SCAN, member + "#")
                                    .scan(new Scan(RowKey.of(member + "$"), Access.UNKNOWN, 4, ""))
                                    .latencyMicros(3_000),
                            "client",
                            "portal")
                    : with(read(at(i), member + "#" + any(-i, 4)).latencyMicros(3_000), "client", "api");
        });
        Finding scans = only(Kind.WIDE_SCAN, advice);

        assertThat(scans.summary().toString()).contains("take about 300 ms");
        assertThat(scans.standsOut()).extracting(one -> one.value().toString()).containsExactly("report");
    }

    @ParameterizedTest
    @CsvSource({"900, 0", "9000, 1"})
    void aRowTypeWithLargerRowsGetsANoteOnlyIfTheyAreLarge(int bytes, int notes) {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> i % 4 == 0
                        ? read(at(i), "title:" + id(i)).bytes(bytes)
                        : read(at(i), "user:" + id(i)).bytes(80));

        assertThat(all(Kind.LARGE_ROW, advice)).hasSize(notes);
    }

    @Test
    void aBrightRangeGivesItsShareWithoutItsHotRow() {
        Advice advice = Logs.diagnose(ACCESSES, i -> switch (i % 10) {
            case 0, 1 -> read(at(i), "title:" + padded(any(i, 500), 4));
            case 2, 3, 4 ->
                read(at(i), i >= 10_000 && i < 20_000 ? "title:0250" : "user:" + hex(mix(any(i, 20_000)), 10));
            default -> write(at(i), "user:" + hex(mix(any(i, 20_000)), 10));
        });

        assertThat(only(Kind.HOT_RANGE, advice).summary().toString()).contains("Without their hot row they take 20%.");
    }

    @Test
    void callersAreNoEntityAndAStepThatIsWrittenInOneRushIsReadWhole() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            int step = i / 1_500;
            return with(
                    write(
                            900_000L * step + 100L * (i % 1_500),
                            "rd_" + (TestLog.START / 1_000 + 900L * step) + "_" + hex(mix(i % 1_500), 8)),
                    "client",
                    "gateway" + i % 3);
        });
        Advice ofParts = Logs.advise(
                ACCESSES,
                i -> with(
                        write(at(i), "trade-" + (7_000_000 + i)),
                        "client",
                        List.of("desk", "feed").get(any(i, 2))));

        assertThat(cost(advice, Query.MOMENT).before()).isEqualTo(new ReadCost.Cost(1, 1_500));
        assertThat(cost(ofParts, Query.ENTITY_RANGE).before()).isNull();
    }

    private static ReadCost cost(Advice advice, Query query) {
        return Objects.requireNonNull(
                        Objects.requireNonNull(advice.recommendation()).trial())
                .readCost(query);
    }

    @Test
    void thePollsOfSeveralQueuesAreMarkedWhereTheBusiestStart() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            int item = i / 3;
            String queue = item % 4 == 0 ? "q#high#" : "q#low#";
            return switch (i % 3) {
                case 0 -> write(at(i), queue + (5_000_000 + item));
                case 1 -> TestLog.access(at(i), Operation.DELETE, queue + (5_000_000 + Math.max(item % 4, item - 20)));
                default ->
                    TestLog.access(at(i), Operation.SCAN, queue)
                            .scan(new Scan(RowKey.of(queue).prefixEnd(), 5, 5, ""));
            };
        });

        assertThat(only(Kind.WIDE_SCAN, advice).regions())
                .extracting(region -> region.keys().size())
                .containsExactly(1, 1);
        assertThat(only(Kind.WIDE_SCAN, advice).landmark().keys().from()).isPositive();
    }

    @Test
    void aTailBesideLongScansGivesItsShareOfTheRequestsToo() {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> i % 100 == 0 && i > 0
                        ? TestLog.access(at(i), Operation.SCAN, "t#" + (TestLog.START + at(any(i, i))))
                                .scan(new Scan(null, 1_500, 1_500, ""))
                        : write(at(i), "t#" + (TestLog.START + at(i)) + "#" + id(i)));

        assertThat(only(Kind.TIMESTAMP_FIRST, advice).summary().toString())
                .contains("of the requests alone, these keys have 100%");
    }

    @Test
    void aCounterForEachMinuteIsNotSaidToOutrunTheSplits() {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> i % 3 == 0
                        ? write(at(i), "views#" + (TestLog.START + at(i)) / 60_000 * 60)
                        : read(at(i), "video#" + id(i)));

        assertThat(only(Kind.TIMESTAMP_FIRST, advice).summary().toString())
                .contains("goes to a few current rows")
                .doesNotContain("before a split can help");
    }

    @Test
    void aQueueIsOfferedNoKeyThatLosesItsOrder() {
        IntFunction<String> job = item -> "due#" + (TestLog.START + at(4 * item)) + "#" + hex(mix(item), 12);
        Advice advice = Logs.advise(ACCESSES, i -> switch (i % 4) {
            case 0 -> with(write(at(i), job.apply(i / 4)), "client", i % 8 == 0 ? "api" : "cron");
            case 1 -> TestLog.access(at(i), Operation.DELETE, job.apply(Math.max(0, i / 4 - 20)));
            default ->
                i % 40 == 2
                        ? TestLog.access(at(i), Operation.SCAN, "due#").scan(new Scan(RowKey.of("due$"), 1, 1, ""))
                        : read(at(i), "user#" + id(i));
        });

        assertThat(only(Kind.TIMESTAMP_FIRST, advice).fixes())
                .extracting(Fix::title)
                .anyMatch(title -> title.startsWith("Salt"))
                .noneMatch(title -> title.contains("ahead of the time"));
    }
}
