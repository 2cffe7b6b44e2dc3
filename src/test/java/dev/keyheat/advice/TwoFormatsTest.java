package dev.keyheat.advice;

import static dev.keyheat.advice.Encodings.any;
import static dev.keyheat.advice.Encodings.hex;
import static dev.keyheat.advice.Encodings.mix;
import static dev.keyheat.advice.Logs.write;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keyheat.TestLog;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.RowType;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One table in which some writers put the time first, and others the id. */
class TwoFormatsTest {
    private static final int ACCESSES = 24_000;

    private static String key(boolean timeFirst, String id, String time) {
        return "ev#" + (timeFirst ? time + "#" + id : id + "#" + time);
    }

    @ParameterizedTest
    @CsvSource({"hex, true", "hex, false", "decimal, false", "letter, true"})
    void eachOrderIsARowTypeOfItsOwn(String ids, boolean written) {
        IntFunction<String> id = number -> switch (ids) {
            case "hex" -> hex(mix(number), 10);
            case "decimal" -> Integer.toString(100_000 + 431 * number);
            default -> "d" + Logs.padded(number, 4);
        };
        try (AccessIndex index = Logs.writes(
                6_000,
                i -> key(
                        i % 3 == 0,
                        id.apply(any(i, 300)),
                        written
                                ? Instant.ofEpochMilli(TestLog.START + i)
                                        .plusNanos(1_000)
                                        .toString()
                                : Long.toString(TestLog.START + i)))) {
            assertThat(Schemas.of(index).rowTypes())
                    .extracting(type -> type.schema().firstVarying().kind(), RowType::accesses)
                    .containsExactly(tuple(FieldKind.ID, 4_000L), tuple(FieldKind.TIME, 2_000L));
        }
    }

    @Test
    void aTemplateThatFindsItsKeysByTheStartOfTheirTimeSaysSo() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> write(
                        i,
                        key(
                                i % 2 == 0,
                                Integer.toString(100_000 + 431 * any(i, 2_000)),
                                Long.toString(TestLog.START + i))));

        assertThat(advice.recommendation().reason().toString())
                .containsPattern("by the start of their time, \"ev#173\\d*\", which will change");
    }

    @Test
    void aBinaryIdThatSpellsAWordIsNoRowType() {
        try (AccessIndex index = Logs.of(6_000, i -> {
            ByteBuffer key = ByteBuffer.allocate(13).put((byte) 'c');
            key = i % 100 == 0 ? key.put("uE^x".getBytes(US_ASCII)) : key.putInt((int) mix(any(i, 100)));
            return write(i, "").key(RowKey.of(key.putLong(TestLog.START + i).array()));
        })) {
            assertThat(Schemas.of(index).rowTypes()).hasSize(1);
        }
    }

    @Test
    void idsThatAreAsLongAsATimeStayOneRowType() {
        try (AccessIndex index = Logs.writes(
                6_000,
                i -> (i % 2 == 0 ? 1_000_000_000L + 997L * any(i, 900_000) : 10_000 + any(i, 900)) + "#"
                        + (TestLog.START + i))) {
            assertThat(Schemas.of(index).rowTypes()).hasSize(1);
        }
    }

    @Test
    void theFieldsOfTheLaterFormatAreSwappedBackAndTheEarlierKeysStay() {
        Advice advice = Logs.advise(
                ACCESSES,
                i -> write(
                        2L * i,
                        key(i > ACCESSES / 2, hex(mix(any(i, 900)), 10), Long.toString(TestLog.START + 2L * i))));

        assertThat(advice.findings().get(0).fixes().get(0).title()).isEqualTo("Go back to the earlier keys");
        assertThat(advice.recommendation().trial().template().toString())
                .matches("\\{when:ev#173\\d*} \\{1}#\\{3}#\\{2}");
    }

    @Test
    void aSwapThatMeetsAFewOfTheOtherRowsIsGivenInWords() {
        // Two writers of different formats share each of three moments, and a device.
        Advice advice = Logs.advise(ACCESSES, i -> {
            int moment = i % 9_000 == 1 ? i - 1 : i;
            return write(
                    2L * moment,
                    key(i % 2 == 0, hex(mix(any(moment, 900)), 10), Long.toString(TestLog.START + 2L * moment)));
        });

        Fix first = advice.findings().get(0).fixes().get(0);
        assertThat(first.title()).isEqualTo("Key these rows as the others are");
        assertThat(first.reason().toString()).contains("3 rows");
        assertThat(advice.recommendation().trial().mergedKeys()).isZero();
    }
}
