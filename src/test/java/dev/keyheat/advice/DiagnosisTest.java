package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.bytes;
import static dev.keyheat.advice.Encodings.formatted;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.second;
import static dev.keyheat.advice.Logs.vehicle;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.declared.SchemaText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each design is named, and followed by its verdict and its findings: {@code !} a hotspot, {@code ?} a warning. */
class DiagnosisTest {
    private static final int ACCESSES = 12_000;
    private static final List<String> TYPES = List.of("sedan", "truck", "van");
    private static final String TIMESTAMP_FIRST = "hotspot timestamp-first!";
    private static final String FEW_PREFIXES = "hotspot low-cardinality-prefix!";
    private static final String SEQUENTIAL = "hotspot sequential-id!";
    private static final String HOT_PREFIX = "hotspot hot-prefix!";
    private static final String HEALTHY = "healthy";

    private final List<DynamicTest> designs = new ArrayList<>();

    @TestFactory
    Stream<DynamicTest> timesInAnyEncoding() {
        Encodings.TIMES.forEach((name, time) -> {
            boolean binary = name.contains("binary");
            IntFunction<String> id = i -> binary ? bytes(any(i, 800), 4) : vehicle(any(i, 800));
            String glue = binary ? "" : "#";
            keys(name + " first", TIMESTAMP_FIRST, i -> time.apply(i) + glue + id.apply(i));
            keys(name + " last", HEALTHY, i -> id.apply(i) + glue + time.apply(i));
        });
        Encodings.TIMED_IDS.forEach((name, id) -> {
            keys(name, TIMESTAMP_FIRST, id::apply);
            keys(name + " behind a user", HEALTHY, i -> "u" + padded(any(i, 900), 4) + "#" + id.apply(i));
        });
        LongFunction<String> path = formatted("yyyy/MM/dd/HH/mm/ss");
        keys(
                "a date cut up by the delimiter",
                TIMESTAMP_FIRST,
                i -> "/logs/" + path.apply(i) + "/host" + any(i, 90) * 7919);
        keys("behind constant segments", TIMESTAMP_FIRST, i -> "prod|eu|" + second(i) + "|" + vehicle(i % 700));
        keys("no delimiter", TIMESTAMP_FIRST, i -> "evt" + (TestLog.START + i) + hex(mix(i % 500), 6));
        keys(
                "date and time as two segments",
                TIMESTAMP_FIRST,
                i -> formatted("yyyyMMdd_HHmmss").apply(i) + "_car" + padded(i % 700, 3));
        design(
                "UUID version 1, which wraps",
                90_000,
                TIMESTAMP_FIRST,
                i -> write(
                        i * 20L,
                        hex((TestLog.START + i * 20L) * 10_000 + any(i, 9_000), 8) + "-d32c-11ef-9cd2-0242ac120002"));
        design(
                "the minute first",
                24_000,
                TIMESTAMP_FIRST,
                i -> write(i * 10L, formatted("yyyyMMddHHmm").apply(i * 10L) + "#" + vehicle(any(i, 900))));
        design(
                "yesterday's rows loaded in order",
                ACCESSES,
                TIMESTAMP_FIRST,
                i -> write(i, second(7L * i - 86_400_000) + "#" + vehicle(i % 140)));
        keys("a hash of the second", TIMESTAMP_FIRST, i -> hex(mix(i / 1_000), 16) + "#" + vehicle(i % 1_000));
        keys("seconds since the start", TIMESTAMP_FIRST, i -> padded(i / 1_000, 6) + "#" + vehicle(i % 1_000));
        keys(
                "clocks that lag",
                TIMESTAMP_FIRST,
                i -> (TestLog.START + i - any(i % 300, 1_500)) + "#" + vehicle(i % 300));
        design(
                "the hour first",
                48_000,
                TIMESTAMP_FIRST,
                i -> write(
                        i * 300L,
                        formatted("yyyyMMddHH").apply(i * 300L) + "#" + vehicle(any(i, 400)) + "#" + second(i * 300L)));
        design(
                "the minute of the hour first",
                100_000,
                TIMESTAMP_FIRST,
                i -> write(i * 60_000L / 700, padded(i / 700 % 60, 2) + "#" + vehicle(any(i, 400))));
        design(
                "a day that changes once",
                36_000,
                "burst timestamp-first?",
                i -> write(
                        i * 300L,
                        (i < 20_000 ? "2025-01-15#" : "2025-01-16#") + vehicle(any(i, 400)) + "#" + padded(i, 6)));
        return designs.stream();
    }

    @TestFactory
    Stream<DynamicTest> countersInAnyEncoding() {
        Encodings.COUNTERS.forEach((name, counter) -> keys(name, SEQUENTIAL, counter::apply));
        keys("unpadded", SEQUENTIAL + " unpadded-number?", i -> "user" + (i * 3 / 4));
        keys("orders with their lines", SEQUENTIAL, i -> "order:" + padded(i / 3, 7) + ":" + i % 3);
        design(
                "with reads of older rows",
                ACCESSES,
                SEQUENTIAL,
                i -> i % 2 == 0 ? write(i, padded(i, 8)) : read(i, padded(2L * any(i, i / 2 + 1), 8)));
        design(
                "with reads that chase the newest",
                ACCESSES,
                SEQUENTIAL,
                i -> i % 10 == 0 ? write(i, padded(100 + i / 10, 8)) : read(i, padded(100 + i / 10 - any(i, 60), 8)));
        keys("an invoice number with its date", SEQUENTIAL, i -> "INV-20250115-" + padded(i / 2, 6));
        keys("slightly out of order", SEQUENTIAL, i -> "id:" + padded(i + any(i, 300), 7));
        keys("reversed", HEALTHY, i -> new StringBuilder(padded(i, 8)).reverse().toString());
        keys("behind a user", HEALTHY, i -> "u" + padded(i % 600, 4) + "#" + padded(i / 600, 5));
        return designs.stream();
    }

    @TestFactory
    Stream<DynamicTest> prefixes() {
        keys("three types", FEW_PREFIXES, i -> TYPES.get(i % 3) + "#" + second(i) + "#" + vehicle(i % 900));
        keys("three types, a row a second", FEW_PREFIXES, i -> TYPES.get(i % 3) + "#" + second(i));
        keys("three types, no delimiter", FEW_PREFIXES, i -> TYPES.get(i % 3) + (TestLog.START + i));
        keys("behind a constant", FEW_PREFIXES, i -> "fleet/" + TYPES.get(i % 3) + "/" + (TestLog.START + i));
        keys("two uneven regions", FEW_PREFIXES, i -> (i % 10 < 8 ? "us#" : "eu#") + (TestLog.START + i));
        keys("a salt of four", FEW_PREFIXES, i -> any(i, 4) + "_user" + padded(i, 7));
        keys("a salt byte of four", FEW_PREFIXES, i -> bytes(any(i, 4), 1) + bytes(TestLog.START + i, 8));
        keys("blocks of ids", FEW_PREFIXES, i -> Integer.toString((1 + i % 3) * 10_000_000 + i / 3));
        keys("eleven tails on ten nodes", FEW_PREFIXES, i -> "m" + padded(i % 11, 2) + "#" + (TestLog.START + i));
        keys("fifteen tickers", "healthy ceiling", i -> hex(mix(i % 15), 4) + "#" + (TestLog.START + i));
        keys("sixty tickers", HEALTHY, i -> hex(mix(i % 60), 4) + "#" + (TestLog.START + i));
        keys(
                "a date that never changes",
                "healthy ceiling",
                i -> "2025-01-15#" + vehicle(i % 1_000) + "#" + padded(i, 6));
        IntFunction<Integer> tenant = i -> i % 2 == 0 ? 77 : any(i, 200);
        keys(
                "a tenant that turns hot late",
                HOT_PREFIX,
                i -> "t" + padded(i < 7_000 ? any(i, 200) : tenant.apply(i), 3) + "#" + (TestLog.START + i));
        keys(
                "hot tenants in turn",
                HOT_PREFIX,
                i -> "t" + padded(i % 2 == 0 ? 30 + 61 * (i / 4_000) : any(i, 200), 3) + "#" + (TestLog.START + i));
        keys(
                "a hot tenant with no delimiter",
                HOT_PREFIX,
                i -> "t" + padded(tenant.apply(i), 3) + "x" + (TestLog.START + i));
        keys(
                "a region, then three types",
                FEW_PREFIXES,
                i -> (i % 2 == 0 ? "eu#" : "us#") + TYPES.get(i % 4 / 2) + "#" + (TestLog.START + i));
        keys(
                "three types with ULIDs",
                FEW_PREFIXES,
                i -> TYPES.get(i % 3) + "#" + Encodings.TIMED_IDS.get("ULID").apply(i));
        keys("a hot tenant", HOT_PREFIX, i -> "t" + padded(tenant.apply(i), 3) + "#" + (TestLog.START + i));
        keys("a hot tenant's counter", HOT_PREFIX, i -> hex(mix(tenant.apply(i)), 6) + "/" + padded(i, 8));
        keys("a hot tenant in binary", HOT_PREFIX, i -> bytes(tenant.apply(i), 4) + bytes(TestLog.START + i, 8));
        keys(
                "two hot tenants",
                HOT_PREFIX,
                i -> "t" + padded(i % 3 == 2 ? any(i, 200) : 50 + 70 * (i % 3), 3) + "#" + (TestLog.START + i));
        keys("a busy tenant with spread keys", HEALTHY, i -> "t" + padded(tenant.apply(i), 3) + "#" + hex(mix(i), 12));
        return designs.stream();
    }

    @TestFactory
    Stream<DynamicTest> rowsAndRanges() {
        keys("a hot row", "hotspot hot-row!", i -> i % 5 < 2 ? "counter" : user(i));
        keys(
                "two hot rows",
                "hotspot hot-row! hot-row!",
                i -> i % 4 < 2 ? List.of("total", "count").get(i % 4) : user(i));
        keys(
                "a row that is hot for one second",
                "hotspot hot-row!",
                i -> i / 1_000 == 7 && i % 2 == 0 ? "promo" : user(i));
        keys("eleven rows", "hotspot hot-row!", i -> "shard" + padded(i % 11, 2));
        keys("a busy row", "healthy ceiling", i -> i % 12 == 0 ? "logo" : user(i));
        keys(
                "a hot range that stays put",
                "healthy hot-range?",
                i -> i % 10 < 8 ? "a" + padded(any(i, 500), 4) : user(i));
        keys(
                "a range that jumps about",
                "hotspot hot-range!",
                i -> padded(i % 3 == 0 ? any(i, 100_000) : any(i / 1_000, 100) * 1_000 + any(i, 900), 6));
        keys(
                "a range that flares once",
                "burst hot-range?",
                i -> padded(i / 1_000 == 6 && i % 4 > 0 ? 40_000 + any(i, 300) : any(i, 100_000), 6));
        design("a few records", 150, "too-little-data", i -> write(i, second(i) + "#" + vehicle(i)));
        design("a few records, most on one row", 400, "hotspot hot-row!", i -> read(i, i % 2 == 0 ? "hot" : user(i)));
        return designs.stream();
    }

    @TestFactory
    Stream<DynamicTest> severalProblemsAndPartsOfALog() {
        keys(
                "a tail and a hot row",
                TIMESTAMP_FIRST + " hot-row!",
                i -> i % 3 == 0 ? "totals" : second(i) + "#" + vehicle(i % 900));
        keys(
                "the worse of two first",
                "hotspot hot-row! timestamp-first!",
                i -> i % 4 > 0 ? "totals" : "log#" + (TestLog.START + i));
        keys(
                "a time and a counter",
                TIMESTAMP_FIRST + " sequential-id!",
                i -> i % 2 == 0 ? "events#" + (TestLog.START + i) : "orders#" + padded(i, 7));
        keys(
                "a tail among healthy keys",
                TIMESTAMP_FIRST,
                i -> i % 2 == 0 ? "audit#" + (TestLog.START + i) : "user#" + user(i));
        keys(
                "an unpadded counter among healthy keys",
                SEQUENTIAL + " unpadded-number?",
                i -> i % 2 == 0 ? "orders#" + i / 2 : "user#" + user(i));
        keys(
                "a bulk load midway",
                SEQUENTIAL + " quiet-range",
                i -> i / 4_000 == 1 && i % 4 > 0 ? "import#" + padded(i, 7) : "user#" + user(i));
        keys(
                "one problem after another",
                TIMESTAMP_FIRST + " hot-row! trend",
                i -> i < 6_000 ? "log#" + (TestLog.START + i) : i % 2 == 0 ? "stats#all" : "user#" + user(i));
        design(
                "a tail with wild times",
                ACCESSES,
                TIMESTAMP_FIRST,
                i -> write(i % 997 == 0 ? -TestLog.START : i, second(i) + "#" + vehicle(i % 900)));
        design(
                "a weighted sample",
                ACCESSES,
                TIMESTAMP_FIRST,
                i -> write(i, (TestLog.START + i) + "#" + vehicle(i % 900)).count(1_000));
        return designs.stream();
    }

    @TestFactory
    Stream<DynamicTest> sweepsAndRhythms() {
        design("a job reading every row", ACCESSES, "healthy sweep", i -> read(i, "row" + padded(i, 6)));
        design(
                "a job reading last year's rows",
                ACCESSES,
                "healthy sweep",
                i -> read(i, second(1_000L * i - 30_000_000_000L) + "#a"));
        design(
                "a job deleting old rows",
                ACCESSES,
                "healthy sweep",
                i -> TestLog.access(i, Operation.DELETE, padded(i, 7)));
        keys(
                "a job rewriting rows in use",
                "healthy sweep",
                i -> padded(i > 4_000 && i % 4 > 0 ? i - 4_000 : any(i, 8_000), 6));
        design(
                "a fleet in id order, in slow rounds",
                36_000,
                "healthy sweep",
                i -> write(i, vehicle(i % 12_000 / 2) + "#" + second(i) + "#" + i % 2));
        design(
                "a fleet in id order, in quick rounds",
                30_000,
                "healthy sweep",
                i -> write(i, vehicle(i % 5_000) + "#" + second(i)));
        design(
                "a fleet in id order, in binary",
                60_000,
                "healthy sweep",
                i -> write(i, bytes(i % 20_000, 4) + bytes(TestLog.START + i, 8)));
        design(
                "a fleet in id order, twice round",
                60_000,
                "healthy sweep",
                i -> write(i, vehicle(i % 30_000) + "#" + second(i)));
        design(
                "a fleet roughly in id order",
                44_000,
                "healthy sweep",
                i -> write(i, vehicle((i + any(i, 50)) % 22_000) + "#" + second(i)));
        design(
                "four workers reading a range each",
                ACCESSES,
                "healthy sweep",
                i -> read(i, padded(i % 4 * 25_000 + i / 4, 6)));
        design(
                "a job paging with scans",
                ACCESSES,
                "healthy sweep",
                i -> TestLog.access(i, Operation.SCAN, padded(10L * i, 7)).scan(new Scan(null, 10, 10, "")));
        design(
                "a job beside a tail",
                24_000,
                TIMESTAMP_FIRST + " sweep",
                i -> i % 2 == 0 ? write(i, "log#" + (TestLog.START + i)) : read(i, "user#" + padded(i, 6)));
        design(
                "reads of the newest rows",
                ACCESSES,
                TIMESTAMP_FIRST,
                i -> read(i, second(i) + "#" + vehicle(i % 1_000)));
        design(
                "dated keys read at random",
                ACCESSES,
                HEALTHY,
                i -> read(i, second(-1_000L * any(i, 500_000)) + "#" + vehicle(i % 90)));
        design("counted keys read at random", ACCESSES, HEALTHY, i -> read(i, padded(any(i, 50_000), 8)));
        design(
                "a rhythm",
                ACCESSES,
                "healthy periodic",
                i -> write(i / 1_000 * 60_000L + (i % 4 == 0 ? any(i, 60_000) : any(i, 10_000)), user(i)));
        design(
                "a sudden rise",
                ACCESSES,
                "healthy burst",
                i -> write(i % 3 == 0 ? 400_000 + any(i, 30_000) : any(i, 600_000), user(i)));
        design("a steady rise", ACCESSES, "healthy trend", i -> write((long) (5_000 * Math.sqrt(i + 200)), user(i)));
        design(
                "a fall that is no lull",
                ACCESSES,
                "healthy trend",
                i -> write((long) (-150_000 * Math.log(1 - 0.98 * i / ACCESSES)), user(i)));
        return designs.stream();
    }

    @TestFactory
    Stream<DynamicTest> shapesThatCostButAreNotHot() {
        IntFunction<String> host = i -> List.of("www", "api", "mail").get(i % 3) + "." + hex(mix(any(i, 300)), 5);
        keys("hosts", "healthy unreversed-domain?", i -> host.apply(i) + ".com");
        keys("hosts and paths", "healthy unreversed-domain?", i -> host.apply(i) + ".co.uk/p" + padded(any(-i, 9), 2));
        keys(
                "reversed hosts",
                HEALTHY,
                i -> "com." + hex(mix(any(i, 300)), 5)
                        + List.of(".www", ".api", ".app").get(i % 3));
        keys("one host a site", HEALTHY, i -> "www." + hex(mix(any(i, 900)), 5) + ".com");
        keys("mail addresses", HEALTHY, i -> user(i) + "@mail.example.com");
        IntFunction<Access> change =
                i -> TestLog.access(i / 2 * 2L, i % 2 == 0 ? Operation.DELETE : Operation.WRITE, "");
        IntFunction<String> score = i -> padded(any(i / 2 - (i % 2 == 0 ? 500 : 0), 90_000), 5);
        design(
                "a score last",
                ACCESSES,
                "healthy mutable-key?",
                i -> change.apply(i).key(RowKey.of(hex(mix(i / 2 % 500), 6) + "#" + score.apply(i))));
        design(
                "a score first",
                ACCESSES,
                "healthy mutable-key?",
                i -> change.apply(i).key(RowKey.of(score.apply(i) + "#" + hex(mix(i / 2 % 500), 6))));
        design(
                "old rows deleted as new ones come",
                ACCESSES,
                HEALTHY,
                i -> change.apply(i)
                        .key(RowKey.of(hex(mix(i / 2 % 500), 6) + "#"
                                + second(i / 1_000 * 1_000L - (i % 2 == 0 ? 5_000 : 0)))));
        keys("unpadded names", "healthy unpadded-number", i -> "user" + any(i, 3_000));
        keys("an unpadded sequence", "healthy unpadded-number?", i -> hex(mix(i % 500), 6) + "#" + i / 500);
        keys("random numbers of any length", HEALTHY, i -> "user" + (mix(i) >>> (1 + i % 8)));
        keys("a huge key", "healthy oversized-key?", i -> i == 5 ? "x".repeat(4_097) : user(i));
        keys("a key at the limit", HEALTHY, i -> i == 5 ? "x".repeat(4_096) : user(i));
        design(
                "filtered scans",
                ACCESSES,
                "healthy wide-scan?",
                i -> scanNowAndThen(i, "0", new Scan(null, Access.UNKNOWN, 4, "city=Oslo")));
        design(
                "scans of one family",
                ACCESSES,
                HEALTHY,
                i -> scanNowAndThen(
                        i,
                        user(i),
                        new Scan(RowKey.of("g"), Access.UNKNOWN, Access.UNKNOWN, "family_name_regex_filter=prices")));
        design(
                "scans that return what they cross",
                ACCESSES,
                HEALTHY,
                i -> scanNowAndThen(i, user(i), new Scan(null, 200, 200, "")));
        return designs.stream();
    }

    private static Access scanNowAndThen(int i, String start, Scan scan) {
        return i % 100 == 99 ? TestLog.access(i, Operation.SCAN, start).scan(scan) : write(i, user(i));
    }

    private static String user(int i) {
        return hex(mix(any(i, 20_000)), 10);
    }

    /** One write a millisecond. */
    private void keys(String name, String expected, IntFunction<String> key) {
        design(name, ACCESSES, expected, i -> write(i, key.apply(i)));
    }

    private void design(String name, int accesses, String expected, IntFunction<Access> access) {
        designs.add(DynamicTest.dynamicTest(name, () -> {
            AccessIndex index = Logs.of(accesses, access);
            Advice advice = Advisor.diagnose(index, 10, Progress.NONE);
            assertThat(describe(advice))
                    .as(() -> name + ": "
                            + Schemas.of(index).rowTypes().stream()
                                    .map(SchemaText::of)
                                    .toList()
                            + advice.findings().stream().map(Finding::summary).toList())
                    .isEqualTo(expected);
        }));
    }

    static String describe(Advice advice) {
        return advice.verdict().label()
                + advice.findings().stream()
                        .map(finding -> " " + finding.kind().label()
                                + switch (finding.severity()) {
                                    case HOTSPOT -> "!";
                                    case WARNING -> "?";
                                    case NOTE -> "";
                                })
                        .collect(Collectors.joining());
    }
}
