package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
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
import dev.keyheat.export.internal.page.FindingMaps;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Tables with several row types, and index rows beside their records. */
class GrownTablesTest {
    private static final int ACCESSES = 30_000;
    private static final int STEP = 20;

    private static String id(int i) {
        return hex(mix(any(i, 3_000)), 10);
    }

    private static long at(int i) {
        return (long) STEP * i;
    }

    private static Access scanOf(int i, String prefix, long rows, String filter) {
        return TestLog.access(at(i), Operation.SCAN, prefix)
                .scan(new Scan(RowKey.of(prefix).prefixEnd(), Access.UNKNOWN, rows, filter));
    }

    private static List<Kind> kinds(Advice advice) {
        return advice.findings().stream().map(Finding::kind).toList();
    }

    private static Finding first(Kind kind, Advice advice) {
        return advice.findings().get(kinds(advice).indexOf(kind));
    }

    private static List<String> fixes(Kind kind, Advice advice) {
        return first(kind, advice).fixes().stream().map(Fix::title).toList();
    }

    @Test
    void anIndexThatIsOnlyScannedIsARowTypeOfItsOwn() {
        try (AccessIndex index = Logs.of(ACCESSES, i -> switch (i % 10) {
            case 0 -> scanOf(i, "follow:" + id(i) + ":", 9, "");
            case 1, 2, 3 -> read(at(i), "user:" + id(i));
            default -> write(at(i), "view:" + id(i) + ":" + (TestLog.START + at(i)));
        })) {
            assertThat(Schemas.of(index).rowTypes())
                    .extracting(type -> type.prefix() + " " + type.accesses())
                    .containsExactly("view: 18000", "user: 9000", "follow: 3000");
        }
    }

    @Test
    void theServiceThatOwnsOneOfTwoLikeRowTypesIsNotBlamedForItsHotRow() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> i % 2 == 0
                        ? with(read(at(i), "post:" + id(i)), "client", "feed")
                        : with(write(at(i), "like:" + id(i > ACCESSES / 2 && i % 4 == 1 ? 0 : i)), "client", "likes"));

        assertThat(fixes(Kind.HOT_ROW, advice)).isNotEmpty().noneMatch(title -> title.startsWith("Start with"));
    }

    @Test
    void anIndexByStateAndTimeHoldsChangingValuesAndIsNotToldToExpire() {
        int parcels = 14_000;
        long[] since = IntStream.range(0, parcels)
                .mapToLong(one -> -3_600_000L * (1 + any(one, 30)))
                .toArray();
        int[] stages = new int[parcels];
        IntFunction<String> key = one -> "ix#" + (stages[one] % 2 == 0 ? "OPEN" : "MOVING") + "#"
                + (TestLog.START + since[one]) + "#" + hex(mix(one), 10);
        Advice advice = Logs.advise(ACCESSES, i -> {
            int parcel = any(i / 2, parcels);
            if (i % 2 == 0) {
                return TestLog.access(at(i), Operation.DELETE, key.apply(parcel));
            }
            stages[parcel]++;
            since[parcel] = at(i);
            return write(at(i), key.apply(parcel));
        });

        assertThat(kinds(advice)).contains(Kind.MUTABLE_KEY);
        assertThat(advice.findings())
                .flatExtracting(Finding::fixes)
                .extracting(Fix::title)
                .doesNotContain("Let the store expire old rows");
    }

    @Test
    void aSecondTableKeepsTheTenantThatEachScanKeepsTo() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            String tenant = "tkt#" + hex(mix(any(-i, 40)), 6) + "#";
            return i % 30 == 0
                    ? scanOf(i, tenant, 20, "status=open")
                    : with(read(at(i), tenant + id(i)), "status", any(i, 9) == 0 ? "open" : "closed");
        });

        assertThat(fixes(Kind.WIDE_SCAN, advice)).containsExactly("Keep a second table, keyed by segment 2 and status");
    }

    @Test
    void aFanOutIsPutDownToItsOwnCallerAndIsNoSweep() {
        int vehicles = 300;
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            int place = i % 1_000;
            long round = at(i - place);
            if (place >= vehicles) {
                return with(
                        write(at(i), "pos#V" + padded(any(i, vehicles), 4) + "#" + (TestLog.START + at(i))),
                        "client",
                        "ingest");
            }
            String vehicle = "pos#V" + padded(place, 4) + "#";
            return with(
                    TestLog.access(round + place, Operation.SCAN, vehicle + (TestLog.START + round - 20_000))
                            .scan(new Scan(RowKey.of(vehicle + (TestLog.START + round)), Access.UNKNOWN, 2, "")),
                    "client",
                    "map");
        });

        assertThat(kinds(advice)).doesNotContain(Kind.SWEEP);
        assertThat(first(Kind.FAN_OUT, advice).standsOut())
                .extracting(one -> one.value().toString())
                .containsExactly("map");
    }

    @Test
    void threeRowTypesThatAreAlwaysBrightShareANote() {
        Advice advice = Logs.diagnose(ACCESSES, i -> switch (i % 12) {
            case 0 -> read(at(i), "cfg." + padded(any(i, 200), 3));
            case 1 -> read(at(i), "org." + hex(mix(any(i, 200)), 8));
            case 2 -> read(at(i), "seg." + hex(mix(any(i, 20)), 4) + "." + any(-i, 10));
            default -> write(at(i), (i % 2 == 0 ? "doc." : "ref.") + hex(mix(i), 12));
        });

        assertThat(kinds(advice)).containsExactly(Kind.HOT_RANGE);
        assertThat(advice.findings().get(0).regions()).hasSize(3);
    }

    @Test
    void aFaintTailThatSlowsAtNightDoesNotEnd() {
        long day = Duration.ofDays(1).toMillis();
        Advice advice = Logs.diagnose(3 * ACCESSES, i -> {
            double part = i / (3.0 * ACCESSES);
            long time = (long) (day * (part < 0.85 ? 0.55 * part / 0.85 : 0.55 + 0.45 * (part - 0.85) / 0.15));
            return any(-i, 100) == 0
                    ? write(time, "audit:" + (TestLog.START + time))
                    : read(time, hex(mix(any(i, 30_000)), 12));
        });

        assertThat(Objects.requireNonNull(first(Kind.CEILING, advice).impact()).ongoing())
                .isTrue();
    }

    @Test
    void aRowThatIsSharedByMistakeAndWrittenGetsNoCache() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            String key = "cart::" + (i % 3 == 0 ? "undefined" : id(i));
            return any(-i, 10) < 4 ? write(at(i), key) : read(at(i), key);
        });

        assertThat(fixes(Kind.HOT_ROW, advice)).containsExactly("Give these requests a real id");
    }

    @Test
    void aPlaceholderThatPassesForARowTypeIsStillAMissingId() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            String key = i % 8 == 0
                    ? "user:" + id(i) + ":sessions"
                    : "sess:" + (i % 3 == 0 ? "undefined" : new UUID(mix(any(i, 9_000)), mix(~any(i, 9_000))));
            return any(-i, 10) < 4 ? write(at(i), key) : read(at(i), key);
        });

        assertThat(fixes(Kind.HOT_ROW, advice)).containsExactly("Give these requests a real id");
    }

    @Test
    void aDevicesSettingsBesideItsReadingsAreARowType() {
        try (AccessIndex index = Logs.of(ACCESSES, i -> {
            String device = "dev" + padded(any(i, 400), 4) + "#";
            return i % 6 == 0 ? read(at(i), device + "config") : write(at(i), device + (TestLog.START + at(i)));
        })) {
            assertThat(Schemas.of(index).rowTypes())
                    .extracting(type -> type.accesses())
                    .containsExactly(25_000L, 5_000L);
        }
    }

    @Test
    void aTimeOfDayBehindAnIdIsNoIdInALogOfManyDays() {
        LongFunction<String> date = Encodings.formatted("yyyyMMdd");
        LongFunction<String> time = Encodings.formatted("HHmmss");
        Advice advice = Logs.advise(2 * ACCESSES, i -> {
            long at = 15_000L * i;
            return write(
                    at,
                    date.apply(at) + "#store" + padded(any(i, 400), 3) + "#" + time.apply(at) + "#" + hex(mix(i), 6));
        });

        assertThat(fixes(Kind.TIMESTAMP_FIRST, advice))
                .startsWith("Put segment 2 ahead of the time")
                .doesNotContain("Put segment 3 ahead of the time");
    }

    @Test
    void aCallerIsNotBlamedForTimingOutFirstWhereEveryoneIsSlow() {
        Advice advice = Logs.advise(ACCESSES, i -> {
            String key = "acct#" + id(i);
            boolean sick = key.startsWith("acct#6") && i > 10_000 && i < 18_000;
            boolean posts = any(-i, 10) < 4;
            boolean fails = sick && posts && any(~i, 10) < 5;
            return with(
                            with(read(at(i), key), "client", posts ? "posting" : "api"),
                            "status",
                            fails ? "DEADLINE_EXCEEDED" : "OK")
                    .status("status", fails)
                    .latencyMicros(sick ? 200_000 : 4_000);
        });

        assertThat(fixes(Kind.FAILING_RANGE, advice)).startsWith("Check the node that serves them");
    }

    @Test
    void scansThatHaveLostTheirLimitAreNoSlowRangeAsWell() {
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            String customer = "cust#" + id(i);
            boolean unlimited = i > ACCESSES / 2;
            return switch (i % 3) {
                case 0 -> with(read(at(i), customer + "#profile").latencyMicros(4_000), "client", "web");
                case 1 ->
                    with(
                            write(at(i), customer + "#order#" + (TestLog.START + at(i)))
                                    .latencyMicros(4_000),
                            "client",
                            "shop");
                default ->
                    with(
                            TestLog.access(at(i), Operation.SCAN, customer + "#order#")
                                    .scan(new Scan(
                                            RowKey.of(customer + "#order$"),
                                            unlimited ? Access.UNKNOWN : 20,
                                            unlimited ? 700 : 20,
                                            ""))
                                    .latencyMicros(unlimited ? 40_000 : 5_000),
                            "client",
                            unlimited ? "history-2" : "history-1");
            };
        });

        assertThat(kinds(advice)).containsExactly(Kind.WIDE_SCAN);
    }

    @Test
    void writesThatStopOnAFridayWhileReadsGoOnAreNoWeekend() {
        long day = Duration.ofDays(1).toMillis();
        Advice advice = Logs.diagnose(2 * ACCESSES, i -> {
            long at = 5 * day * i / (2 * ACCESSES);
            String key = "t" + any(i, 8) + "#" + id(-i);
            return i % 7 == 0 ? read(at, key) : key.startsWith("t3") && at > 5 * day / 2 ? null : write(at, key);
        });

        assertThat(first(Kind.QUIET_RANGE, advice).summary().toString())
                .contains("only writes are missing", "Unless it was planned")
                .doesNotContain("weekend");
        assertThat(advice.headline().toString())
                .startsWith("Healthy.")
                .contains("Some keys have been quiet since 2025-01-17 2");
    }

    @Test
    void largeRowsThatAreOftenWrittenButMoveTheirBytesInReadsShowOnTheMapOfThose() {
        try (AccessIndex index = Logs.of(ACCESSES, i -> {
            if (i % 20 > 0) {
                return read(at(i), "inbox#" + id(i)).bytes(300);
            }
            return i % 100 == 0
                    ? read(at(i), "inbox#" + id(0)).bytes(9_000_000)
                    : write(at(i), "inbox#" + id(0)).bytes(300);
        })) {
            Finding large = first(Kind.LARGE_ROW, Advisor.diagnose(index, 10, Progress.NONE));

            assertThat(FindingMaps.metricOf(large, index)).contains(Metric.BYTES_READ);
        }
    }

    @Test
    void sitesWhosePagesDifferByChanceAreOneRowType() {
        List<String> domains = List.of("com", "com", "com", "de", "io", "net", "org");
        List<String> words = List.of("auto", "home", "news", "food", "shop", "game", "data", "cloud");
        try (AccessIndex index = Logs.of(2 * ACCESSES, i -> {
            int site = (int) Math.pow(3_000, any(i, 10_000) / 10_000.0);
            String host = domains.get(any(site, 7)) + "." + words.get(any(-site, 8)) + words.get(any(~site, 8)) + site
                    + ".www";
            return write(at(i), host + ":https/" + words.get(any(-i, 8)) + "/" + any(~i, 400) + ".html");
        })) {
            assertThat(Schemas.of(index).rowTypes()).hasSize(1);
        }
    }
}
