package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.advise;
import static dev.keyheat.advice.Logs.padded;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.advice.internal.fixes.Recommender;
import dev.keyheat.advice.internal.sample.ColumnProfile;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a new key does with the fields that stand ahead of the one that moves. */
class KeptFieldsTest {
    private static final int ACCESSES = 12_000;
    private static final int DEVICES = 600;
    private static final List<String> WORDS = List.of("cpu", "disk", "net");

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "2025-01-15#TIME#DEVICE; {3}#{1..2}",
                "202501#TIME; {device}#{key}",
                "log#20250115#WORD#TIME; {1}#{device}#{2..}",
                "20250115#COUNTER; {2|reverse}#{1}"
            })
    void noDateIsLeftInFront(String key, String template) {
        assertThat(recommended(key)).isEqualTo(template);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"MODEL#TIME; {device}#{2}", "MODEL#v2#TIME; {device}#{2..}", "WORD#TIME; {1}#{device}#{2}"})
    void aPrefixGoesOnlyIfTheIdTellsIt(String key, String template) {
        assertThat(recommended(key)).isEqualTo(template);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"tTIME_DEVICE; {2}_{1}", "TIME UTC#DEVICE; {2}#{1}"})
    void aLabelOrAZoneStaysWithItsTime(String key, String template) {
        assertThat(recommended(key)).isEqualTo(template);
    }

    @Test
    void anIdLeadsRatherThanAFewValuesThatWouldJustDo() {
        Advice advice = advise(
                ACCESSES,
                i -> with(
                        write(
                                i,
                                i % 2 == 0
                                        ? "user#" + any(i, 5_000) + "u"
                                        : "stat#" + (TestLog.START + i) + "#m" + (char) ('a' + i / 2 % 12)),
                        "device",
                        "d" + any(-i, DEVICES)));
        assertThat(advice.findings().get(0).fixes())
                .extracting(Fix::title)
                .startsWith("Promote device ahead of the time", "Put segment 3 ahead of the time");
    }

    @Test
    void aSaltBehindOneThatTellsRowsApartHasFewBuckets() {
        Advice advice = advise(ACCESSES, i -> write(i, any(i, 4) + "#" + (TestLog.START + i - (i % 50 == 0 ? 1 : 0))));
        assertThat(advice.recommendation().trial().template().toString()).matches("\\{1}#\\{2\\|salt:[2-4]}#\\{2}");
    }

    @ParameterizedTest
    @CsvSource({
        "src_ip, x#, account",
        "sessionId, x#, userID",
        "email, x#, owner",
        "colour, x#, host",
        "price, $#.99, shop",
        "size, #KB, shop"
    })
    void theColumnThatNamesAnEntityLeadsThoughAnotherHasMoreValues(String other, String form, String entity) {
        try (AccessIndex index = Logs.of(
                2_000,
                i -> with(
                        with(write(i, Long.toString(TestLog.START + i)), other, form.replace("#", "" + any(i, 300))),
                        entity,
                        "e" + any(-i, 40)))) {
            assertThat(Sample.of(index, Schemas.of(index).at(0)).identifiersOfRows(1))
                    .extracting(ColumnProfile::name)
                    .containsExactly(entity);
        }
    }

    @ParameterizedTest
    @CsvSource({"user_id, 1000000, true", "sender, 2000, true", "sender, 1000000, false", "trace, 2000, false"})
    void anIdNeedNotComeTwiceInAShortLog(String column, int values, boolean promoted) {
        try (AccessIndex index =
                Logs.of(2_000, i -> with(write(i, Long.toString(TestLog.START + i)), column, "e" + any(i, values)))) {
            assertThat(Sample.of(index, Schemas.of(index).at(0)).identifiersOfRows(1))
                    .hasSize(promoted ? 1 : 0);
        }
    }

    @Test
    void aTailThatIdlesAThirdOfASmallClusterGetsAFix() {
        try (AccessIndex index = Logs.of(
                ACCESSES,
                i -> write(
                        i,
                        i % 2 == 0
                                ? "user#" + hex(mix(any(i, 5_000)), 8)
                                : "log#" + (TestLog.START + i) + "#d" + padded(any(i, DEVICES), 3)))) {
            Advice advice = Advisor.advise(index, 3, Progress.NONE);
            assertThat(advice.findings())
                    .extracting(Finding::kind, Finding::severity)
                    .containsExactly(tuple(Kind.TIMESTAMP_FIRST, Severity.WARNING));
            assertThat(advice.recommendation().trial().template()).hasToString("{when:log#} {1}#{3}#{2}");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "thread_name, Salt",
        "regionServer, Salt",
        "error_code, Salt",
        "X-Api-Key, Salt",
        "card_number, Salt",
        "token_id, Promote",
        "zip_code, Promote"
    })
    void noKeyHoldsASecretOrHowItsRequestWasServedOrEnded(String column, String fix) {
        Advice advice =
                advise(ACCESSES / 4, i -> with(write(i, Long.toString(TestLog.START + i)), column, "v" + any(i, 200)));

        assertThat(advice.recommendation().title()).startsWith(fix);
    }

    @ParameterizedTest
    @CsvSource({"event_type, Salt", "region, Promote"})
    void aFewSortsOfEventRankBelowASalt(String column, String fix) {
        Advice advice = advise(
                ACCESSES,
                i -> with(write(i, Long.toString(TestLog.START + i)), column, "v" + (char) ('a' + any(i, 16))));

        assertThat(advice.recommendation().title()).startsWith(fix);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSuffixOrAPositionBehindAHotEntityRanksBelowASalt(boolean position) {
        Advice advice = advise(
                2 * ACCESSES,
                i -> write(
                        20L * i,
                        "a" + hex(mix(any(i, 5) < 2 ? 0 : 1 + any(-i, 3_000)), 10) + "#"
                                + (position
                                        ? (21_000_000 + i / 130) + "#" + padded(i % 130, 4)
                                        : (TestLog.START + 20L * i) + "#" + hex(mix(i), 4))));

        assertThat(advice.recommendation().title()).startsWith("Salt");
    }

    @Test
    void aFixThatPutsPersonalDataInAKeySaysSo() {
        Advice advice = advise(
                ACCESSES / 4, i -> with(write(i, Long.toString(TestLog.START + i)), "lastName", "v" + any(i, 200)));

        assertThat(advice.recommendation().reason().toString()).contains("It is personal data");
    }

    @Test
    void aContainerMayBeWhatARowIsAboutAndIsOfferedBehindTheSalt() {
        Advice advice =
                advise(ACCESSES, i -> with(write(i, Long.toString(TestLog.START + i)), "container", "c" + any(i, 200)));

        assertThat(advice.findings().get(0).fixes())
                .extracting(fix -> fix.title().split(" ", -1)[0])
                .containsExactly("Salt", "Promote");
        assertThat(advice.findings().get(0).fixes().get(1).reason().toString())
                .contains("only if the rows are about it");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"STATE#COUNTER; {2|reverse}", "order#COUNTER#STATE; {1}#{2|reverse}", "STATE#TIME#HASH; {3}#{2}"})
    void oneKeyCuresBothAChangingValueAndTheTailBehindIt(String key, String template) {
        Advice advice = advise(ACCESSES, orders(key));

        assertThat(advice.recommendation().trial().template()).hasToString(template);
        assertThat(Recommender.answers(advice, advice.findings().get(0))).isTrue();
    }

    @Test
    void aKeyThatWouldCureBothGivesWayToAQueryThatMustStayCheap() {
        try (AccessIndex index = Logs.of(ACCESSES, orders("order#COUNTER#STATE"))) {
            Advice advice = Advisor.advise(index, 10, Set.of(Query.ID_RANGE), Progress.NONE, diagnosis -> {});

            assertThat(advice.recommendation().title()).startsWith("Salt");
        }
    }

    /** Each order is written, and two seconds later moves to its second state. */
    private static IntFunction<Access> orders(String key) {
        return i -> {
            int order = i / 3;
            long made = 3L * order;
            String row = key.replace("COUNTER", padded(order, 8))
                    .replace("TIME", Long.toString(TestLog.START + made))
                    .replace("HASH", hex(mix(order), 8))
                    .replace("STATE", i % 3 == 2 ? "paid" : "new");
            return TestLog.access(
                    made + (i % 3 == 0 ? 0 : 2_000 + i % 3), i % 3 == 1 ? Operation.DELETE : Operation.WRITE, row);
        };
    }

    private static String recommended(String key) {
        Advice advice = advise(ACCESSES, i -> {
            int device = any(i, DEVICES);
            return with(
                    write(
                            i,
                            key.replace("TIME", Long.toString(TestLog.START + i))
                                    .replace("COUNTER", padded(i, 8))
                                    .replace("DEVICE", "d" + device)
                                    .replace("MODEL", WORDS.get(device % WORDS.size()))
                                    .replace("WORD", WORDS.get(any(-i, WORDS.size())))),
                    "device",
                    "d" + device);
        });
        return advice.recommendation().trial().template().toString();
    }
}
