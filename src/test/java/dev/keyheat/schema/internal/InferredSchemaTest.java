package dev.keyheat.schema.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.TableSchema;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The exact schema that is inferred for keys of each sort. */
class InferredSchemaTest {
    private static final int ACCESSES = 8_000;
    private static final int MILLIS_EACH = 10;

    @Test
    void theRowTypesOfATableAreToldApartByTheirShapes() {
        assertThat(schemas(i -> switch (i % 4) {
                    case 0 -> "cust#" + entity(i);
                    case 1 -> "invoice#" + (7_000_000 + i);
                    default -> "ping#" + millis(i) + "#" + entity(i);
                }))
                .containsExactly("ping#: time id", "cust#: id", "invoice#: counter");
    }

    @Test
    void aLabelledNumberIsNoTimeThoughItReadsAsOneInBase36() {
        String label = Long.toString(TestLog.START, 36).substring(0, 3);

        assertThat(fields(i -> "fleet#" + label + (100_000 + any(any(i, 300), 900_000))))
                .extracting(KeyField::kind)
                .containsExactly(FieldKind.CONSTANT, FieldKind.ID);
    }

    @Test
    void leadingWordsWithOneShapeBehindThemAreACategory() {
        assertThat(schemas(i -> List.of("bus", "tram", "ferry").get(i % 3) + "#" + millis(i) + "#" + entity(i)))
                .containsExactly(": category time id");
    }

    @Test
    void aDateInAPathIsOneFieldAndLabelsNameTheOthers() {
        IntFunction<String> key = i -> "raw/year=2025/month=01/day=15/hour=10/probe=" + entity(i) + "/" + hash(i);

        assertThat(schemas(key)).singleElement().asString().endsWith(": time id unique");
        assertThat(fields(key)).extracting(KeyField::name).contains("probe");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dt=2025-01-15/hour=10",
                "dt=20250115/hr=10",
                "event_date=2025-01-15/event_hour=10/minute=00",
                "p_year=2025/p_month=01/p_day=15"
            })
    void labelledPartsOfADateAreOneField(String date) {
        assertThat(fields(i -> "raw/" + date + "/probe=" + entity(i)))
                .filteredOn(field -> field.kind() == FieldKind.TIME)
                .singleElement()
                .satisfies(
                        time -> assertThat(time.example().toString()).endsWith(date.substring(date.indexOf("2025"))));
    }

    @Test
    void aVersionToTheMicrosecondIsOneTimeAndASharedDigestHoldsNone() {
        String digest = "4f2afc9c40"
                + Long.toHexString(1_000 * (TestLog.START + Duration.ofDays(200).toMillis())) + "1123e54bd";
        DateTimeFormatter micros =
                DateTimeFormatter.ofPattern("yyyyMMddHHmmssSSSSSS", Locale.ROOT).withZone(ZoneOffset.UTC);

        assertThat(fields(i -> "views/" + entity(i) + "/"
                        + micros.format(
                                Instant.ofEpochMilli(TestLog.START).minus(any(i, 1 << 30) * 997L, ChronoUnit.MICROS))
                        + "/" + digest))
                .filteredOn(field -> field.encoding().isTime())
                .singleElement()
                .satisfies(time -> assertThat(time.example().length()).isEqualTo(20));
    }

    @Test
    void anotherLabelBehindADateIsNoHour() {
        assertThat(schemas(i -> "raw/dt=2025-01-15/site=0" + any(i, 7) + "/" + hash(i)))
                .singleElement()
                .asString()
                .matches(".*: time (category|salt) unique");
    }

    @Test
    void numbersThatComeByChanceAreACounterHoweverManyRowsEachHas() {
        int[] orders = new int[ACCESSES];
        Arrays.setAll(orders, i -> i == 0 ? 70_000 : orders[i - 1] + (any(i, 22) == 0 ? 1 : 0));
        try (AccessIndex index = TestLog.index(sink -> IntStream.range(0, ACCESSES)
                .filter(i -> i == 0 || orders[i] != orders[i - 1])
                .forEach(i -> IntStream.range(0, 30)
                        .forEach(line -> sink.accept(TestLog.access(
                                (long) i * MILLIS_EACH, Operation.WRITE, orders[i] + "#" + entity(30 * i + line))))))) {
            assertThat(Schemas.of(index).rowTypes().get(0).schema().fields())
                    .extracting(KeyField::kind)
                    .containsExactly(FieldKind.COUNTER, FieldKind.ID);
        }
        assertThat(schemas(i -> (70_000 + i / 30) + "#" + entity(i))).containsExactly(": time id");
    }

    @Test
    void theLinesOfAnOrderAreNoEntitiesButAFleetThatReportsTogetherIs() {
        List<String> lines = IntStream.range(0, ACCESSES)
                .boxed()
                .flatMap(order -> IntStream.rangeClosed(1, 2 + any(order, 12))
                        .mapToObj(line -> (70_000 + order) + "#line" + line))
                .toList();
        assertThat(schemas(lines::get)).containsExactly(": counter counter");
        assertThat(schemas(i -> millis(i - i % 40) + "#unit" + i % 40)).containsExactly(": time id");
    }

    @Test
    void aRowForEachOfAFewWordsIsOneRowType() {
        List<String> words = List.of("ads", "auth", "cart", "catalog", "mail", "pay", "search", "ship", "web");
        assertThat(schemas(i ->
                        i % 2 == 0 ? "names|" + words.get(any(i, words.size())) : "span|" + entity(i) + "|" + hash(i)))
                .containsExactlyInAnyOrder("names|: category", "span|: id unique");
    }

    @Test
    void tablesThatAreNumberedIn64BitsAreRowTypes() {
        assertThat(schemas(i -> "t" + bytes(Long.MIN_VALUE + 40 + i % 2, 8)
                        + bytes(Long.MIN_VALUE + (i % 2 == 0 ? 5_000_000 + i : any(i, 900)), 8)))
                .extracting(type -> type.substring(type.lastIndexOf(':')))
                .containsExactlyInAnyOrder(": counter", ": id");
    }

    @Test
    void aBinaryTimeBehindANameOfAnyLengthIsFoundFromTheEndThoughOneNameLeads() {
        List<String> names = List.of("globex", "initech");
        assertThat(fields(i -> (i % 16 > 1 ? "acme" : names.get(i % 2)) + "\\x00" + bytes(millis(i), 8)))
                .extracting(KeyField::kind)
                .containsExactly(FieldKind.CATEGORY, FieldKind.TIME);
    }

    @ParameterizedTest
    @ValueSource(ints = {300, 1_000, 2_000, 4_096})
    void shortHexIdsStartNoRowTypes(int users) {
        assertThat(schemas(i -> "USER#" + HexFormat.of().toHexDigits(any(i / 2, users), 3)
                        + (i % 2 == 0 ? "|PROFILE" : "|ORDER#" + millis(i))))
                .containsExactlyInAnyOrder("USER#: id time", "USER#: id");
        assertThat(schemas(i -> List.of("3c:5a:", "f4:f5:").get(i % 2)
                        + hash(any(i, users)).replaceAll("(..)(..).*", "$1:$2#")
                        + millis(i)))
                .hasSize(1);
    }

    @Test
    void aNumberBehindANameIsAFieldOfItsOwnOnlyIfItCountsUp() {
        List<String> pods = List.of("0a1f", "0b77", "c3d2");
        assertThat(schemas(i -> "req:api-" + pods.get(i % 3) + "-" + (10_000 + i / 3)))
                .singleElement()
                .asString()
                .endsWith(": category counter");
        assertThat(schemas(i -> "req:api-" + pods.get(i % 3) + "-" + entity(i)))
                .singleElement()
                .asString()
                .endsWith(": id");
    }

    @Test
    void aCompactDateWithLettersInItIsOneField() {
        assertThat(schemas(i -> entity(i) + "#"
                        + Instant.ofEpochSecond(millis(i) / 1_000).toString().replaceAll("[-:]", "")))
                .containsExactly(": id time");
    }

    @Test
    void theDatesOfOldRowsAreOneFieldThoughTheyDoNotFollowTheClock() {
        for (String mark : List.of("-", "/", ".")) {
            for (int days : List.of(12, 300)) {
                assertThat(schemas(i -> LocalDate.of(2025, 1, 14)
                                        .minusDays(any(-i, days))
                                        .toString()
                                        .replace("-", mark) + "#" + entity(i)))
                        .containsExactly(": time id");
            }
        }
    }

    @Test
    void anIdBehindADateIsNoFractionOfASecond() {
        assertThat(schemas(
                        i -> Instant.ofEpochSecond(millis(i) / 1_000).toString().replaceAll("\\D", "") + ";000"
                                + (100 + any(i, 500))))
                .containsExactly(": time id");
    }

    @Test
    void fixedWidthTextIsCutWhereItsTimeStarts() {
        assertThat(schemas(i ->
                        i % 3 == 0 ? "ACC" + (100_000 + any(i, 300)) : "LOG" + Long.toString(millis(i), 36) + hash(i)))
                .containsExactly("LOG: time unique", "ACC: id");
    }

    @Test
    void aBinaryKeyIsCutIntoNumbersThatDecodeThemselves() {
        IntFunction<String> key =
                i -> bytes(any(i, 8), 1) + bytes(Long.MIN_VALUE + 40 + any(~i, 300), 8) + bytes(millis(i), 8);

        assertThat(schemas(key)).containsExactly(": salt id time");
        List<KeyField> fields = fields(key);
        assertThat(fields.get(1).show(RowKey.ofEscaped(bytes(Long.MIN_VALUE + 41, 8)), KeyStyle.TEXT, ZoneOffset.UTC))
                .isEqualTo("41");
        assertThat(fields.get(2).encoding().millis(RowKey.ofEscaped(bytes(millis(7), 8))))
                .hasValue(millis(7));
    }

    @Test
    void binaryTypeCodesMayDifferOnlyInTheirSecondByte() {
        assertThat(schemas(i -> i % 3 == 0
                        ? bytes(1, 2) + bytes(900_000 + i, 4)
                        : bytes(2, 2) + bytes(millis(i), 8) + bytes(1_000 + any(i, 400), 4)))
                .containsExactly("\\x00\\x02: time id", "\\x00\\x01: counter");
    }

    @Test
    void aCodeBehindABinaryNumberIsAFieldOfItsOwn() {
        assertThat(schemas(i -> bytes(1_000 + any(i, 600), 4) + bytes(any(~i, 3), 1)))
                .containsExactly(": id category");
    }

    @Test
    void aNamedRowAmongIdsAndAMarkedWordAmongHashesAreRowTypes() {
        assertThat(schemas(i -> i % 4 == 0 ? "config#flags" : "acct#" + hash(any(i, 900))))
                .containsExactly("acct#: id", "config#:");
        assertThat(schemas(i -> i % 30 == 0 ? "_jobs#" + (50_000 + i) : hash(any(i, 900)) + "/a"))
                .containsExactly(": id", "_jobs#: counter");
    }

    @Test
    void aBinaryIdThatEndsInPunctuationStartsNoRowType() {
        assertThat(schemas(i -> bytes(0x6F6500 + any(i, 700), 4) + bytes(millis(i), 8)))
                .containsExactly(": id time");
    }

    @Test
    void aDecimalCounterIsNoTimeInHex() {
        assertThat(schemas(i -> Integer.toString(987_541_529 - i))).containsExactly(": counter");
    }

    @Test
    void randomBytesThatSpellAWordStartNoRowType() {
        assertThat(schemas(i -> bytes(new SplittableRandom(any(i, 900)).nextLong(), 8)))
                .containsExactly(": id");
    }

    /** Each row type's prefix, and the kinds of its fields other than constants. */
    @ParameterizedTest
    @ValueSource(strings = {"20250115", "202501", "2025-01-15"})
    void aDateAheadOfAWrittenTimeIsAFieldOfItsOwn(String date) {
        IntFunction<String> key = i -> entity(i) + "|" + date + "|" + Instant.ofEpochMilli(millis(i) + 1);
        assertThat(schemas(key)).containsExactly(": id time time");
        assertThat(fields(key).get(1).example()).hasToString(date);
    }

    @Test
    void aSmallPaddedCounterBehindADateIsNoTimeOfDay() {
        assertThat(schemas(i -> (41_000 + i % 200) + "#2025-01-15#"
                        + String.format(Locale.ROOT, "%06d", i / 200 / 2 + any(i % 200, 40)) + "#" + hash(i)))
                .containsExactly(": id time counter unique");
    }

    @Test
    void aDateThatNeverChangesDoesNotHideThatTheIdAheadOfItMoves() {
        assertThat(schemas(i -> ((millis(i) - 1_288_834_974_657L) << 22) + "#2025-01-15"))
                .containsExactly(": time time");
    }

    @Test
    void anAddressIsOneFieldWhateverMarksItHas() {
        List<IntFunction<String>> addresses = List.of(
                n -> "#" + hash(n).substring(0, 12).replaceAll("(..)(?!$)", "$1:"),
                n -> "/" + (hash(n) + hash(-n)).replaceAll("(....)(?!$)", "$1:"),
                n -> "#+4917" + (30_000_000 + any(n, 10_000_000)),
                n -> "-10." + any(n, 200) + "." + any(-n, 200) + "." + n % 200,
                n -> "_" + hash(n).substring(0, 7) + "@mail" + n % 3 + ".org");
        assertThat(addresses)
                .allSatisfy(address -> assertThat(schemas(i -> millis(i) + address.apply(any(i, 300))))
                        .containsExactly(": time id"));
    }

    @Test
    void wordsAreNoPartNumbersWhereTheirPrefixesHaveFewRowsOrOneWord() {
        List<String> words = List.of("bus", "tram", "ferry");
        for (int oneIn : List.of(12, 16, 20)) {
            assertThat(schemas(i -> millis(i - (any(i, oneIn) == 0 ? 1 : 0)) + "#" + hash(any(-i, 300)) + "x"))
                    .containsExactly(": time id");
        }
        assertThat(schemas(i -> entity(i) + "#" + words.get(any(i, 300) % 3) + "#" + millis(i)))
                .containsExactly(": id category time");
    }

    @Test
    void anIdThatHappensToBeAllLettersIsNoRowType() {
        IntFunction<String> member = n -> "U" + "BCDFGHJKLMNP".charAt(n % 12)
                + (n < 4 ? "WXYZKMN" : n % 10 + hash(n).substring(0, 6).toUpperCase(Locale.ROOT));
        assertThat(schemas(i -> member.apply(any(i, 200)) + ":" + millis(i) + ":" + (any(i, 200) < 4 ? "" : "x")
                        + any(-i, 900)))
                .singleElement()
                .asString()
                .startsWith(": id time");
    }

    @Test
    void aWordAheadOfBinaryFieldsStaysWholeAndIsOneRowType() {
        assertThat(schemas(i -> i % 2 == 0
                        ? "reading" + bytes(5_000_000 + i, 8)
                        : "profile" + bytes(new SplittableRandom(any(i, 2_000)).nextLong(), 8) + bytes(millis(i), 8)))
                .containsExactlyInAnyOrder("reading: counter", "profile: id time");
    }

    @Test
    void aBinaryCategoryIsOneRowTypeThoughOneOfItsValuesCouldBeADelimiter() {
        assertThat(schemas(i -> "evt" + bytes(1 + any(i, 3), 1) + bytes(millis(i), 8)))
                .singleElement()
                .asString()
                .endsWith("category time");
    }

    @Test
    void theFirstByteOfAMacAddressIsNoRowType() {
        IntFunction<String> mac = n -> (n < 12 ? "FB" + hash(n).substring(0, 10) : hash(n).substring(0, 12))
                .toUpperCase(Locale.ROOT)
                .replaceAll("(..)(?!$)", "$1:");
        assertThat(schemas(i -> "m/" + mac.apply(any(i, 200)) + "/" + (any(i, 200) < 12 ? "x" : "xxxx") + hash(i)))
                .singleElement()
                .asString()
                .startsWith("m/: id");
    }

    private static List<String> schemas(IntFunction<String> key) {
        return table(key).rowTypes().stream()
                .map(type -> type.prefix() + ":"
                        + type.schema().fields().stream()
                                .filter(field -> field.kind() != FieldKind.CONSTANT)
                                .map(field -> " " + field.kind().label())
                                .collect(Collectors.joining()))
                .toList();
    }

    private static List<KeyField> fields(IntFunction<String> key) {
        return table(key).rowTypes().get(0).schema().fields();
    }

    private static TableSchema table(IntFunction<String> key) {
        try (AccessIndex index = TestLog.index(sink -> IntStream.range(0, ACCESSES)
                .forEach(i -> sink.accept(TestLog.access((long) i * MILLIS_EACH, Operation.WRITE, key.apply(i)))))) {
            return Schemas.of(index);
        }
    }

    private static long millis(int access) {
        return TestLog.START + (long) access * MILLIS_EACH;
    }

    private static String entity(int access) {
        return Integer.toString(41_000 + any(access, 300));
    }

    private static String hash(int access) {
        return HexFormat.of().toHexDigits(new SplittableRandom(-access).nextLong());
    }

    private static int any(int access, int bound) {
        return new SplittableRandom(access).nextInt(bound);
    }

    private static String bytes(long number, int count) {
        return HexFormat.of().toHexDigits(number, 2 * count).replaceAll("..", "\\\\x$0");
    }

    @ParameterizedTest
    @ValueSource(longs = {0x363D_8000L, 0x4F4B_8000L, 0x20_417A_8000L})
    void printableBytesAtTheTopOfACounterAreNoText(long first) {
        assertThat(fields(i -> "O" + bytes(first + i / 2, 8) + (i % 2 == 0 ? "" : "L" + bytes(any(i, 3), 2))))
                .filteredOn(field -> field.kind() == FieldKind.COUNTER)
                .singleElement()
                .satisfies(counter -> assertThat(counter.example().length()).isEqualTo(8));
    }

    @Test
    void codesOfOneLengthAreOneRowTypeWhetherTheyStartWithLettersOrDigits() {
        List<String> makers = List.of("WVW", "1FT", "5YJ", "JTD");

        assertThat(schemas(i -> i % 3 == 0
                        ? "ping/" + entity(i) + "/" + millis(i)
                        : "car/" + makers.get(any(i, 2_000) % 4)
                                + hash(any(i, 2_000)).toUpperCase(Locale.ROOT)))
                .containsExactly("car/: id", "ping/: id time");
    }

    @Test
    void aTenantThatSortsLastAndImportsLateDoesNotPutAllTenantsInOrder() {
        IntFunction<String> tenant =
                i -> i > ACCESSES / 3 ? "t-zeta" : "t-" + hash(any(i, 100)).substring(0, 4);

        assertThat(fields(i -> tenant.apply(i) + "/" + hash(i)))
                .extracting(KeyField::kind)
                .doesNotContain(FieldKind.TIME, FieldKind.COUNTER);
    }

    @Test
    void aBackslashMarksOffTheWordBehindAnId() {
        assertThat(schemas(i -> hash(any(i, 900)) + (i % 3 == 0 ? "\\\\Profile" : "\\\\Docs\\\\" + millis(i))))
                .hasSize(2)
                .anyMatch(schema -> schema.endsWith(": id time"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"::", "__"})
    void aDoubledMarkBelongsWholeToTheWordAheadOfIt(String mark) {
        assertThat(schemas(i -> i % 2 == 0 ? "ping" + mark + millis(i) + mark + entity(i) : "dev" + mark + entity(i)))
                .containsExactly("dev" + mark + ": id", "ping" + mark + ": time id");
    }

    @Test
    void aBinaryCodeAheadOfATimeIsARowTypeBesideShorterKeys() {
        IntFunction<String> device = i -> bytes(new SplittableRandom(any(i, 300)).nextInt(), 4);

        assertThat(schemas(i -> any(-i, 10) < 7
                        ? bytes(1, 1) + bytes(1_741_770_000_000L + 110L * i, 8) + device.apply(i)
                        : bytes(2, 1) + device.apply(i)))
                .containsExactly("\\x01: time id", "\\x02: id");
    }

    @Test
    void namesWithAccentsBehindABinaryHashAreTextAndNoRowTypes() {
        IntFunction<String> name = n -> (char) ('A' + n % 26) + (n % 4 == 0 ? "\\xC3\\xBC" : "e") + "ller"
                + (char) ('a' + n / 26 % 26) + (n % 3 == 0 ? " GmbH" : " S.A.");
        IntFunction<String> key = i -> {
            int tenant = i % 2 == 0 ? 0 : any(i, 400);
            return bytes(any(-tenant, 1 << 16), 2) + name.apply(tenant) + "\\x1Finvoice\\x1F" + (500_000 + i);
        };

        assertThat(schemas(key)).containsExactly(": id id counter");
        assertThat(fields(key).get(0).example().length()).isEqualTo(2);
    }
}
