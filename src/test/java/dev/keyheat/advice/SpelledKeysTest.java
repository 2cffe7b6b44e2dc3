package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.declared.SchemaText;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.WrittenDate;
import dev.keyheat.schema.internal.rowtypes.RowTypeFinder;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Keys as programs print them, whose marks are not all delimiters. */
class SpelledKeysTest {
    private static final int ACCESSES = 3_000;
    private static final int STEP = 337;
    private static final String BASE_64 = "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz";
    private static final long LAST_TICK = 3_155_378_975_999_999_999L;
    private static final List<String> METRICS = List.of("cpu", "net_in", "disk_io_read");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "EEE MMM dd HH:mm:ss 'UTC' yyyy",
                "dd/MMM/yyyy:HH:mm:ss",
                "EEE, dd MMM yyyy HH:mm:ss 'GMT'",
                "M/d/yyyy h:mm:ss a",
                "yyyy-M-d H:m:s",
                "yyMMddHHmmss",
                "ddMMyyyyHHmmss",
                "yyyyDDDHHmmss",
                "yyyy/DDD/HH/mmss",
                "dd.MM.yyyy HH.mm.ss",
                "yy.MM.dd HH:mm:ss",
                "yy-MM-dd'T'HH:mm:ss",
                "MM/dd/yy/HH/mm/ss",
                "dd_MM_yy_HHmmss",
                "yyyy-MM-dd'T'HH:mm:ssZ",
                "yyyyMMdd'T'HHmmssZ"
            })
    void aDateInAnUnusualSpellingIsOneField(String pattern) {
        LongFunction<String> date = Encodings.formatted(pattern);
        try (AccessIndex index = log(i -> date.apply((long) STEP * i) + "#" + host(i))) {
            KeySchema schema = Schemas.of(index).at(0).schema();
            assertThat(schema.fields()).extracting(KeyField::kind).containsExactly(FieldKind.TIME, FieldKind.ID);
            assertThat(schema.fields().get(0).encoding().millis(RowKey.of(date.apply(61_000))))
                    .hasValue(TestLog.START + 61_000);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "FLOAT:HOST; <timestamp>:<id>",
                "HOST#37.PART,-122.PART; <id>#<text>,<text2>",
                "CENTIS:HOST; <timestamp>:<id>",
                "DOTTED.10.0.3.PART; <timestamp:19>.<id>",
                "MILLIS_METRIC_HOST; <timestamp>_<category>_<id:7>",
                "NANO_MILLIS; <id:11>_<timestamp>",
                "posts/PUSH; posts/<timestamp>",
                "Orders(COUNT); Orders(<counter>)",
                "[MILLIS][HOST]; [<timestamp>][<id>]",
                "SPLIT#HOST; <timestamp:14>#<id>",
                "MILLIS$HOST; <timestamp>$<id>",
                "PO20250115SERIAL; PO<timestamp:8><counter>",
                "MILLIS#+4420HEX; <timestamp>#<id>",
                "MILLIS_HOST+x@example.com; <timestamp>_<id>",
                "/orders/COUNT?full=1; /orders/<counter>?full=1",
                "MILLIS_METRIC_HOST#v1; <timestamp>_<category>_<id:7>#v1",
                "orders-OFFSET; orders-<category>-<counter>",
                "SNOWFLAKE#MILLIS; <timestamp>#<timestamp2>",
                "PLATE; <counter>-<id>",
                "orders/SERIAL_HOST; orders/<counter>_<id>",
                "orders/HOST-COUNT; orders/<id>-<counter>",
                "orders/COUNT_web-HOST; orders/<counter>_<id>",
                "2025-W03#CLOCK#HOST; <timestamp>#<timestamp2>#<id>",
                "TICKS_HOST; <timestamp>_<id>"
            })
    void eachValueIsOneField(String form, String schema) {
        try (AccessIndex index = log(i -> key(form, i))) {
            assertThat(Schemas.of(index).rowTypes())
                    .extracting(type -> type.schema().describe(KeyStyle.TEXT))
                    .containsExactly(schema);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "user#COUNT, user#profile#COUNT, user#, user#profile#",
        "order_COUNT, order_item_COUNT, order_, order_item_",
        "audit/HOST/MILLIS#v1, reading/MILLIS/HOST#v1, audit/, reading/",
        "acct#REVERSED#HOST, acct#HEX#friends, acct#922, acct#"
    })
    void rowTypesMayLieWithinOneAnother(String one, String other, String prefix, String otherPrefix) {
        try (AccessIndex index = log(i -> key(i % 2 == 0 ? one : other, i))) {
            assertThat(Schemas.of(index).rowTypes())
                    .extracting(type -> type.prefix().toString())
                    .containsExactlyInAnyOrder(prefix, otherPrefix);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"+", "*", "->", "§", "→→", "`"})
    void anUnusualDelimiterPartsRowTypesAndTheirNewKeys(String mark) {
        IntFunction<String> key = i -> key(i % 4 == 0 ? "user#HOST#cart" : "sale#MILLIS#HOST", i);
        Advice advice = Logs.advise(
                2 * ACCESSES, i -> write((long) STEP * i, key.apply(i).replace("#", mark)));

        assertThat(advice.recommendation().trial().example().after().toString().split(Pattern.quote(mark), -1))
                .satisfiesExactly(
                        type -> assertThat(type).isEqualTo("sale"),
                        id -> assertThat(id).matches("host\\d+"),
                        time -> assertThat(time).matches("\\d{13}"));
    }

    @ParameterizedTest
    @CsvSource({
        "0, 1, 18, .NET ticks",
        "0, 1, 19, .NET ticks",
        "3155378975999999999, -1, 19, reversed .NET ticks",
        "9223372036854775807, -1, 20, reversed .NET ticks"
    })
    void theTicksOfDotNetAreATime(long origin, int sign, int width, String name) {
        LongFunction<String> written = millis -> padded(origin + sign * ticks(TestLog.START + millis), width);
        try (AccessIndex index = log(i -> written.apply((long) STEP * i) + "#" + host(i))) {
            Encoding encoding = Schemas.of(index).at(0).schema().fields().get(0).encoding();

            assertThat(encoding.describe()).isEqualTo(name);
            assertThat(encoding.millis(RowKey.of(written.apply(61_007)))).hasValue(TestLog.START + 61_007);
        }
    }

    @Test
    void aWeekStartsOnItsMondayAndATimeOfDayTellsNoDate() {
        Encoding date = new WrittenDate();

        assertThat(date.millis(RowKey.of("2026-W01")))
                .hasValue(Instant.parse("2025-12-29T00:00:00Z").toEpochMilli());
        assertThat(date.millis(RowKey.of("20:10:05"))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "MILLIS=HOST; host\\d+=\\d{13}",
                "MILLIS#HOST/USD#bid; host\\d+/USD#\\d{13}#bid",
                "MILLIS.com.example.HOST; com\\.example\\.host\\d+\\.\\d{13}",
                "MILLIS|up{node=\"HOST:80\",job=\"a\"}; up\\{node=\"host\\d+:80\",job=\"a\"}\\|\\d{13}",
                "MILLIS#https://HOST.org/p/q?a=METRIC; https://host\\d+\\.org/p/q\\?a=\\w+#\\d{13}",
                "MILLIS#HEXAB==; \\w{12}==#\\d{13}",
                "urn:log:(MILLIS,urn:node:HOST); urn:log:\\(urn:node:host\\d+,\\d{13}\\)",
                "/MILLIS/SERIAL; /\\d+/\\d{13}/\\d{8}",
                "Event(MILLIS,\"web-HOST\"); Event\\(\"web-host\\d+\",\\d{13}\\)",
                "MILLIS_METRIC_PART; [a-z_]+_\\d{3}_\\d{13}",
                "/MILLIS/; /\\d+/\\d{13}/",
                "#MILLIS; #\\d+#\\d{13}",
                "<MILLIS.SERIAL>; \\d+\\.<\\d{13}\\.\\d{8}>",
                "uploads/IMG_MILLIS.jpg; uploads/\\d+/IMG_\\d{13}\\.jpg",
                "scans/raw.MILLIS.HOST.nc; scans/host\\d+/raw\\.\\d{13}\\.nc",
                "out/MILLIS/part-00PART.avro; out/\\d+/\\d{13}/part-00\\d{3}\\.avro"
            })
    void aNewKeyCutsNoNameInTwo(String form, String expected) {
        Advice advice = Logs.advise(ACCESSES, i -> write((long) STEP * i, key(form, i)));

        assertThat(advice.recommendation().trial().example().after().toString()).matches(expected);
    }

    @Test
    void aCounterWhoseDigitsAreGroupedIsOneField() {
        try (AccessIndex index = log(i -> key("orders/GROUPED", i))) {
            assertThat(Schemas.of(index).at(0).schema().values(RowKey.of("orders/0012-34")))
                    .containsExactly(RowKey.of("orders"), RowKey.of("0012-34"));
        }
    }

    @Test
    void theStartOfALongSerialNumberIsNoTime() {
        // Read as reversed hex, 999AA10012000 is a moment in January 2027.
        long start = Instant.parse("2026-06-01T00:00:00Z").toEpochMilli() - TestLog.START;
        try (AccessIndex index =
                Logs.of(ACCESSES, i -> write(start + (long) STEP * i, "1Z999AA1" + padded(1_200_000 + i, 9)))) {
            assertThat(Schemas.of(index).at(0).schema().fields())
                    .noneMatch(field -> field.encoding().isTime());
        }
    }

    @Test
    void aShardBehindAClosingDelimiterAddsNoOther() {
        Advice advice = Logs.advise(
                ACCESSES, i -> write((long) STEP * i, i % 2 == 0 ? "t=all/views/" : key("t=HEX/views/", i)));

        assertThat(advice.recommendation().trial().example().after().toString()).matches("t=all/views/\\d+");
    }

    @Test
    void aLongNamespaceHidesNoRowType() {
        try (AccessIndex index =
                log(i -> key(i % 10 == 0 ? "app_v1_order_tags_HOST" : "app_v1_order_logs_MILLIS_HOST", i))) {
            assertThat(Schemas.of(index).rowTypes())
                    .extracting(type -> type.prefix().toString())
                    .containsExactly("app_v1_order_logs_", "app_v1_order_tags_");
        }
    }

    @Test
    void aNewKeyKeepsItsBracketsInPairs() {
        Advice advice = Logs.advise(5 * ACCESSES, i -> write((long) STEP * i, key("[MILLIS][HOST]", i)));
        assertThat(advice.findings().get(0).fixes())
                .extracting(fix -> fix.trial().template().toString().replaceAll("salt:\\d+", "salt"))
                .containsExactly("{fields:[<timestamp>][<id>]} [{id}][{timestamp}]", "{key|salt}#{key}");
    }

    @Test
    void aNegatedTimeTakesItsSignAlong() {
        Advice advice = Logs.advise(2 * ACCESSES, i -> write((long) STEP * i, key("feed#-MILLIS#HOST", i)));

        assertThat(advice.recommendation().trial().example().after().toString()).matches("feed#host\\d+#-\\d{13}");
    }

    @Test
    void aSaltBehindAHashTagIsPartedAsTheRestOfTheKey() {
        Advice advice = Logs.advise(ACCESSES, i -> write((long) STEP * i, key("jobs:{mail}:COUNT", i)));

        assertThat(advice.findings().get(0).fixes())
                .last()
                .extracting(fix -> fix.trial().template().toString())
                .asString()
                .containsPattern("jobs:\\{\\{mail}}:\\{counter\\|salt:\\d+}:\\{counter}$");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            quoteCharacter = '`',
            value = {
                "Logs(\"MILLIS\",\"HOST\"); Logs(\"<at>\"\\x2C\"<host>\"); \",\"",
                "ts:MILLIS#host:HOST; ts:<at>#host:<host>; #",
                "MILLIS=HOST; <at>=<host>; =",
                "urn:log:(MILLIS,urn:node:HOST); urn:log:(<at>\\x2Curn:node:<host>); ,"
            })
    void aDeclaredSchemaPartsItsValuesAsTheInferredOneDoes(String form, String declared, String delimiter) {
        try (AccessIndex index = log(i -> key(form, i))) {
            assertThat(Schemas.of(index).at(0).schema().delimiter()).hasToString(delimiter);
            assertThat(RowTypeFinder.find(index, SchemaText.parse(declared), Progress.NONE)
                            .at(0)
                            .schema()
                            .delimiter())
                    .hasToString(delimiter);
        }
    }

    private static AccessIndex log(IntFunction<String> key) {
        return Logs.of(ACCESSES, i -> write((long) STEP * i, key.apply(i)));
    }

    private static String key(String form, int access) {
        long millis = TestLog.START + (long) STEP * access;
        return form.replace(
                        "FLOAT",
                        BigDecimal.valueOf(millis, 3)
                                .stripTrailingZeros()
                                .toPlainString()
                                .replaceFirst("^\\d+$", "$0.0"))
                .replace("SPLIT", millis / 1_000 + "#" + padded(millis % 1_000, 3))
                .replace("CENTIS", millis / 1_000 + "." + padded(millis % 1_000 / 10, 2))
                .replace("DOTTED", Encodings.formatted("yyyy.MM.dd.HH.mm.ss").apply((long) STEP * access))
                .replace("PART", padded(any(access, 200), 3))
                .replace("GROUPED", padded(access / 100, 4) + "-" + padded(access % 100, 2))
                .replace("CLOCK", Encodings.formatted("HH:mm").apply((long) STEP * access))
                .replace("TICKS", Long.toString(LAST_TICK - ticks(millis)))
                .replace("MILLIS", Long.toString(millis))
                .replace("REVERSED", Long.toString(Long.MAX_VALUE - millis))
                .replace("SNOWFLAKE", Long.toString(millis << 22 | any(access, 1 << 22)))
                .replace("METRIC", METRICS.get(any(-access, METRICS.size())))
                .replace("HOST", host(access))
                .replace("HEX", Encodings.hex(mix(any(access, 200)), 10))
                .replace("SERIAL", padded(access, 8))
                .replace("COUNT", Integer.toString(700_000 + access))
                .replace("OFFSET", access % 4 + "-" + padded(access % 4 * 50_000L + access / 4, 12))
                .replace(
                        "PLATE",
                        "E" + (char) ('A' + access / 50 / 26) + (char) ('A' + access / 50 % 26) + "-"
                                + padded(any(access, 1_000), 3))
                .replace("PUSH", base64(millis, 8) + base64(mix(access), 10) + "zz")
                .replace("NANO", "V" + base64(mix(any(access, 150)), 10));
    }

    private static long ticks(long millis) {
        return Duration.between(Instant.parse("0001-01-01T00:00:00Z"), Instant.ofEpochMilli(millis))
                        .toMillis()
                * 10_000;
    }

    private static String host(int access) {
        return "host" + (100 + any(access, 200));
    }

    private static String base64(long number, int digits) {
        return IntStream.range(0, digits)
                .mapToObj(at -> Character.toString(BASE_64.charAt((int) (number >>> (6 * (digits - 1 - at))) & 63)))
                .collect(Collectors.joining());
    }
}
