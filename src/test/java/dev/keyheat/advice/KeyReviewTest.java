package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.bytes;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The key that a review of a table's design would end with, however the table and its queries are spelt. */
class KeyReviewTest {
    private static final int ACCESSES = 24_000;

    private static Advice advise(IntFunction<Access> access) {
        return Logs.advise(ACCESSES, access);
    }

    private static String recommended(Advice advice) {
        return Objects.requireNonNull(
                        Objects.requireNonNull(advice.recommendation()).trial())
                .template()
                .toString();
    }

    private static Access scan(long millis, String from, String to, long returned, String filter) {
        return TestLog.access(millis, Operation.SCAN, from)
                .scan(new Scan(RowKey.ofEscaped(to), Access.UNKNOWN, returned, filter));
    }

    @ParameterizedTest
    @CsvSource({
        "'', ~, .*~ID$, {2}~{1}",
        "'', !, .*!ID.*, {2}!{1}",
        "'', _, .*_ID$, {2}_{1}",
        "'', #host#, .*#host#ID$, {2..}#{1}",
        "dt=2025-01-15/ts=, /meter=, .*/meter=ID$, {3}/{1..2}"
    })
    void aPatternForOneIdLeadsToTheKeyThatStartsWithIt(String head, String between, String pattern, String key) {
        IntFunction<String> id = i -> "m" + padded(1_000 + 37L * any(i, 200), 5);
        LongFunction<String> start = millis -> head + (TestLog.START + millis);
        Advice advice = advise(i -> i % 200 == 199 && i > 4_000
                ? scan(
                        i,
                        start.apply(i - 4_000L),
                        start.apply(i),
                        20,
                        "row_key_regex=" + pattern.replace("ID", id.apply(-i)))
                : write(i, start.apply(i) + between + id.apply(i)));

        assertThat(recommended(advice)).isEqualTo(key);
    }

    @Test
    void aBinaryCounterIsOneRowTypeThoughItsScansAreShorterAndItsBytesAreLetters() {
        IntStream.of(300, 700, 1_100, 1_200, 1_500, 1_700).forEach(beyond -> {
            try (AccessIndex index = TestLog.index(sink -> {
                for (int i = 0; i < 8_000; i++) {
                    long order = 0x056D_0000L + beyond - 8_000 + i;
                    for (int line = 0; line <= order % 5; line++) {
                        sink.accept(write(40L * i, bytes(order, 8) + bytes(line + 1, 2)));
                    }
                    if (any(i, 2) == 0 || order % 256 == 0) {
                        sink.accept(scan(40L * (i + any(-i, 200)), bytes(order, 8), bytes(order + 1, 8), 3, ""));
                    }
                }
            })) {
                assertThat(Schemas.of(index).rowTypes()).hasSize(1);
            }
        });
    }

    @Test
    void anIdThatShowsItsTimeIsNotSaidToLackAnIdentifier() {
        LongFunction<String> ulid = Objects.requireNonNull(Encodings.TIMED_IDS.get("ULID"));
        IntFunction<String> key = i -> "doc:" + ulid.apply(i) + hex(mix(~i), 4).toUpperCase(Locale.ROOT);
        Advice advice = advise(i -> i % 2 == 0 ? write(i, key.apply(i)) : read(i, key.apply(i - 1)));

        assertThat(advice.findings().get(0).fixes())
                .extracting(Fix::title)
                .hasSize(2)
                .endsWith("Reverse the id");
    }

    @Test
    void aReversedHostLeavesTheRestOfAnAddressOpen() {
        Advice advice = advise(i -> write(
                i,
                "https://" + List.of("www", "blog", "docs").get(any(i, 3)) + ".site" + any(i + 1, 300) + ".org/"
                        + List.of("news", "shop").get(any(i + 2, 2)) + "/" + any(i + 3, 20) + ".html"));

        assertThat(recommended(advice)).contains("reverse_domain").doesNotContain(".html");
    }

    @Test
    void aSaltOfTheSecondLastsToTheEndOfTheLog() {
        Advice advice = Logs.diagnose(
                75_000,
                i -> write(
                        4L * i,
                        padded(i / 250 % 16, 2) + "|" + (TestLog.START + 4L * i) + "|" + hex(mix(any(i, 1_500)), 8)));

        assertThat(advice.headline().toString()).startsWith("Hotspot: timestamp first. ");
    }

    @ParameterizedTest
    @CsvSource({"2000, NOTE", "200, WARNING"})
    void manyBucketsAreWorthANewKeyOnlyIfTheyAreOftenAsked(int every, Severity severity) {
        Advice advice = advise(i -> {
            int bucket = i % every;
            String since = "#" + (TestLog.START + i - bucket - 500);
            return bucket < 32 && i > 500
                    ? scan(i, padded(bucket, 2) + since, padded(bucket, 2) + "#" + (TestLog.START + i - bucket), 15, "")
                    : write(i, padded(any(i, 32), 2) + "#" + (TestLog.START + i) + "#" + hex(mix(i), 8));
        });

        assertThat(advice.findings())
                .filteredOn(finding -> finding.kind() == Kind.OVER_SALTED)
                .extracting(Finding::severity)
                .containsExactly(severity);
    }
}
