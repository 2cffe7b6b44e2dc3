package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.bytes;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.declared.SchemaText;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.rowtypes.RowTypeFinder;
import dev.keyheat.template.KeyBuilder;
import java.net.URLEncoder;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A new key is written as the old one was: each value keeps its length, its quotes, its label or the zero that ends it. */
class EncodedKeysTest {
    private static final int ACCESSES = 4_000;
    private static final int STEP = 337;
    private static final List<String> NAMES = List.of("al", "bea", "carlos", "dimitri", "evangeline");
    private static final List<String> METRICS = List.of("cpu", "disk", "memory");

    /** A value is a String, a Long for a time, or an Integer. */
    private record Value(String name, Object value) {}

    /** A way to write values as one key, with bytes as {@code \\xHH}. */
    private enum Codec {
        ZERO_ENDED(values -> binary(values, text -> text + "\\x00", "")),
        LENGTH_BYTE(values -> binary(values, text -> bytes(text.length(), 1) + text, "")),
        WRITE_UTF(values -> binary(values, text -> bytes(text.length(), 2) + text, "")),
        ZERO_PADDED(values -> binary(values, text -> text + "\\x00".repeat(16 - text.length()), "")),
        SPACE_PADDED(values -> binary(values, text -> text + " ".repeat(16 - text.length()), "")),
        DELIMITED_BYTES(values -> binary(values, text -> text, "#")),
        ZERO_DELIMITED(values -> binary(values, text -> text, "\\x00")),
        TUPLE(values -> joined(
                values,
                "",
                one -> one.value instanceof Number number
                        ? (number instanceof Long
                                ? "\\x1A" + bytes(number.longValue(), 6)
                                : "\\x17" + bytes(number.longValue(), 3))
                        : "\\x02" + one.value + "\\x00")),
        JSON(values -> "{" + joined(values, ",", one -> quoted(one.name) + ":" + quoted(one.value)) + "}"),
        SPANNER(values -> "Events(" + joined(values, ",", one -> quoted(one.value)) + ")"),
        PATH(values -> joined(values, "/", one -> one.name + "(" + quoted(one.value) + ")")),
        QUOTED_PATH(values -> "/Table/53/" + joined(values, "/", one -> quoted(one.value)) + "/0"),
        LABELS(values -> joined(values, "#", one -> one.name + ":" + one.value)),
        BRACES(values ->
                joined(values, "#", one -> one.name.equals("user") ? "{" + one.value + "}" : one.value.toString())),
        ZONED(values -> joined(
                values,
                "#",
                one -> one.value instanceof Long time
                        ? Instant.ofEpochMilli(time / 1_000 * 1_000 + 1)
                                .atZone(ZoneId.of("Europe/Paris"))
                                .toString()
                        : one.value.toString())),
        URL(values -> joined(
                values,
                "%23",
                one -> one.value instanceof Long time
                        ? URLEncoder.encode(Instant.ofEpochSecond(time / 1_000).toString(), UTF_8)
                        : one.value.toString()));

        @SuppressWarnings("ImmutableEnumChecker") // None of them has state.
        private final Function<List<Value>, String> writer;

        Codec(Function<List<Value>, String> writer) {
            this.writer = writer;
        }

        String key(String fields, int access) {
            return writer.apply(Stream.of(fields.split(" ", -1))
                    .map(name -> value(name, access))
                    .toList());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "ZERO_ENDED, ts user shop, user ts shop",
        "LENGTH_BYTE, ts metric user, user ts metric",
        "WRITE_UTF, metric ts user, metric user ts",
        "ZERO_PADDED, ts metric user, user ts metric",
        "SPACE_PADDED, ts metric user, user ts metric",
        "DELIMITED_BYTES, ts device metric, device ts metric",
        "ZERO_DELIMITED, ts device metric, device ts metric",
        "TUPLE, metric ts user, metric user ts",
        "JSON, ts user shop, user ts shop",
        "SPANNER, ts user shop, user ts shop",
        "PATH, ts user, user ts",
        "QUOTED_PATH, kind ts user, kind user ts",
        "LABELS, metric ts user, metric user ts",
        "BRACES, ts user, user ts",
        "ZONED, ts user, user ts",
        "URL, ts user, user ts"
    })
    void anIdMovesAheadOfTheTimeWithAllThatBelongsToIt(Codec codec, String fields, String moved) {
        try (AccessIndex index = log(i -> codec.key(fields, i))) {
            KeyBuilder builder = firstFix(index);

            assertThat(IntStream.range(0, 20))
                    .allSatisfy(i -> assertThat(built(builder, write(0, codec.key(fields, i))))
                            .isEqualTo(RowKey.ofEscaped(codec.key(moved, i))));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "LABELS, site ts metric, site metric ts",
        "WRITE_UTF, site ts metric, site metric ts",
        "ZERO_ENDED, site ts shop, site shop ts"
    })
    void aFieldThatScansFilterOnMovesForward(Codec codec, String fields, String moved) {
        String sought = fields.substring(fields.lastIndexOf(' ') + 1);
        try (AccessIndex index = Logs.of(
                ACCESSES, i -> i % 20 == 0 ? scan(codec, i, sought) : write((long) STEP * i, codec.key(fields, i)))) {
            assertThat(built(firstFix(index), write(0, codec.key(fields, 7))))
                    .isEqualTo(RowKey.ofEscaped(codec.key(moved, 7)));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "TIME cpu_load USER, cpu_load USER TIME",
        "TIME METRIC host-USER, host-USER TIME METRIC",
        "TIME.METRIC_max.host-USER, host-USER.TIME.METRIC_max",
        "TIME-dev_USER-METRIC, dev_USER-TIME-METRIC",
        "TIME USER.prod.example.com METRIC, USER.prod.example.com TIME METRIC",
        "logs/TIME_USER.json.gz, logs/USER/TIME.json.gz",
        "up/TIME-USER.TYPE, up/USER/TIME.TYPE"
    })
    void theMarkBesideTheTimeIsTheDelimiterAndAnExtensionStaysLast(String form, String moved) {
        try (AccessIndex index = log(i -> filled(form, i))) {
            assertThat(built(firstFix(index), write(0, filled(form, 7)))).isEqualTo(RowKey.of(filled(moved, 7)));
        }
    }

    private static String filled(String form, int access) {
        return form.replace("TIME", value("ts", access).value.toString())
                .replace("USER", value("user", access).value.toString())
                .replace("METRIC", value("metric", access).value.toString())
                .replace("TYPE", any(access + 1, 2) == 0 ? "jpg" : "pdf");
    }

    @ParameterizedTest
    @CsvSource({"22, 1288834974657, ''", "22, 1420070400000, \\x07", "23, 1314220021721, ''"})
    void theFirstBytesOfASnowflakeAreNoConstant(int lowBits, long epoch, String code) {
        try (AccessIndex index = Logs.of(ACCESSES, i -> {
            long millis = (long) STEP * i;
            long id = (TestLog.START + millis - epoch) << lowBits | (long) Encodings.any(i, 16) << 12 | i % 4;
            String author = bytes(Encodings.mix(Encodings.any(-i, 300)), 4);
            return Logs.write(millis, "").key(RowKey.ofEscaped(code + bytes(id, 8) + author));
        })) {
            assertThat(Schemas.of(index).rowTypes().get(0).schema().fields())
                    .filteredOn(KeyField::varies)
                    .extracting(KeyField::kind, field -> field.example().length())
                    .containsExactly(tuple(FieldKind.TIME, 8), tuple(FieldKind.ID, 4));
        }
    }

    @Test
    void binaryShardsOfOneRowShareAFinding() {
        Advice advice = Logs.diagnose(
                ACCESSES,
                i -> write(
                        (long) STEP * i,
                        i % 3 == 0 ? Codec.ZERO_ENDED.key("user device", i) : "likes\\x00" + bytes(i % 2, 4)));

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.HOT_ROW)
                .singleElement()
                .satisfies(finding ->
                        assertThat(finding.summary().toString()).contains("2 rows that differ only in a number"));
    }

    @Test
    void aHashThatRecursIsToldFromTheRandomBytesBehindIt() {
        try (AccessIndex index =
                log(i -> Codec.ZERO_ENDED.key("ts", i) + bytes(mix(any(i, 300)), 8) + bytes(mix(~i), 8))) {
            assertThat(Schemas.of(index).at(0).schema().describe(KeyStyle.TEXT))
                    .isEqualTo("<timestamp:8><id:8><unique:8>");
        }
    }

    @Test
    void aReversedCounterStaysBehindItsLength() {
        try (AccessIndex index = log(i -> Codec.WRITE_UTF.key("order metric", i))) {
            assertThat(built(firstFix(index), write(0, "\\x00\\x06700123\\x00\\x03cpu")))
                    .isEqualTo(RowKey.ofEscaped("\\x00\\x06321007\\x00\\x03cpu"));
        }
    }

    @Test
    void aPromotedColumnIsWrittenAsItsNeighboursAre() {
        try (AccessIndex index = Logs.of(
                ACCESSES,
                i -> with(write((long) STEP * i, Codec.JSON.key("metric ts", i)), "device_id", "d" + any(i, 300)))) {
            assertThat(built(firstFix(index), with(write(0, "{\"metric\":\"cpu\",\"ts\":17}"), "device_id", "d1")))
                    .hasToString("{\"metric\":\"cpu\",\"device_id\":\"d1\",\"ts\":17}");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"ZERO_ENDED", "WRITE_UTF", "ZERO_PADDED", "SPACE_PADDED", "DELIMITED_BYTES", "JSON"})
    void namesThatStartAlikeAreOneRowType(Codec codec) {
        try (AccessIndex index = log(i -> codec.key("user ts", i))) {
            assertThat(Schemas.of(index).rowTypes()).hasSize(1);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"WRITE_UTF", "ZERO_PADDED"})
    void framedTextIsShownBareAndItsSchemaCanBeDeclared(Codec codec) {
        try (AccessIndex index = log(i -> codec.key("user shop", i))) {
            RowType inferred = Schemas.of(index).at(0);
            RowType declared = RowTypeFinder.find(index, SchemaText.parse(SchemaText.of(inferred)), Progress.NONE)
                    .at(0);

            assertThat(List.of(inferred, declared))
                    .allSatisfy(type -> assertThat(type.schema()
                                    .show(RowKey.ofEscaped(codec.key("user shop", 7)), KeyStyle.TEXT, ZoneOffset.UTC))
                            .isEqualTo(value("user", 7).value + " · " + value("shop", 7).value));
        }
    }

    private static AccessIndex log(IntFunction<String> key) {
        return Logs.of(ACCESSES, i -> write((long) STEP * i, key.apply(i)));
    }

    /** Of one site's whole history, for the rows with one value of a field. */
    private static Access scan(Codec codec, int access, String sought) {
        return TestLog.access((long) STEP * access, Operation.SCAN, codec.key("site", access))
                .scan(new Scan(
                        RowKey.ofEscaped(codec.key("site", access) + "\\x7F"),
                        Access.UNKNOWN,
                        30,
                        sought + "=" + value(sought, access).value));
    }

    private static KeyBuilder firstFix(AccessIndex index) {
        return Advisor.advise(index, 10, Progress.NONE)
                .recommendation()
                .trial()
                .template()
                .builder(index.delimiter());
    }

    private static RowKey built(KeyBuilder builder, Access access) {
        assertThat(builder.build(access, 0, 0)).isTrue();
        return builder.key();
    }

    private static Value value(String name, int access) {
        int user = any(access, 300);
        return new Value(
                name,
                switch (name) {
                    case "ts" -> TestLog.START + (long) STEP * access;
                    case "user" -> NAMES.get(user % NAMES.size()) + user;
                    case "metric" -> METRICS.get(any(-access, METRICS.size()));
                    case "site" -> NAMES.get(user % NAMES.size()) + user % 10;
                    case "kind" -> "events";
                    case "order" -> Integer.toString(700_000 + access);
                    case "shop" -> 70_400 + any(-access, 5);
                    default -> 70_000 + user;
                });
    }

    private static String binary(List<Value> values, UnaryOperator<String> text, String delimiter) {
        return joined(
                values,
                delimiter,
                one -> one.value instanceof Number number
                        ? bytes(number.longValue(), number instanceof Long ? Long.BYTES : Integer.BYTES)
                        : text.apply(one.value.toString()));
    }

    private static String joined(List<Value> values, String delimiter, Function<Value, String> one) {
        return values.stream().map(one).collect(Collectors.joining(delimiter));
    }

    private static String quoted(Object value) {
        return value instanceof String ? "\"" + value + "\"" : value.toString();
    }
}
