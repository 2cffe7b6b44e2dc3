package dev.keyheat.schema.internal.declared;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.TestLog;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.TableSchema;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SchemaTextTest {
    private static final int ROWS = 240;
    private static final List<String> PREFIXES = List.of(
            "order",
            "audit_log",
            "v2",
            "caf\u00E9",
            "a;b",
            "<x>",
            "{tag}",
            "a,b",
            " pad",
            "\\x01",
            "\\xFE",
            "back\\x5C");
    private static final List<String> DELIMITERS =
            List.of("#", ":", "/", "|", "::", ";", ",", " ", "_", "\\x00", "\\x00\\x01");

    /** Each gives one field of the key that is written in some second. */
    private static final List<IntFunction<String>> FIELDS = List.of(
            row -> "fixed",
            row -> List.of("eu", "us", "asia").get(row % 3),
            row -> "dev" + row * 7 % 40,
            row -> "tenant=t" + row % 30,
            row -> "%08d".formatted(5_000 + row),
            row -> "%016x".formatted(new SplittableRandom(row).nextLong()),
            row -> Long.toString(millis(row)),
            row -> Long.toString(Long.MAX_VALUE - millis(row)),
            row -> Long.toHexString(millis(row) / 1_000),
            row -> "%012x%08x".formatted(millis(row), new SplittableRandom(row).nextInt()),
            row -> Instant.ofEpochMilli(millis(row)).toString(),
            row -> bytes(millis(row), 8),
            row -> bytes(millis(row) + Long.MIN_VALUE, 8),
            row -> bytes(row * 7 % 40, 4));

    private static long millis(int row) {
        return TestLog.START + row * 1_000L;
    }

    private static String bytes(long number, int width) {
        return RowKey.of(ByteBuffer.allocate(Long.BYTES).putLong(number).array(), Long.BYTES - width, width)
                .toString();
    }

    private static <T> T any(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static AccessIndex table(SplittableRandom random) {
        String delimiter = any(DELIMITERS, random);
        int types = 1 + random.nextInt(3);
        return TestLog.index(sink -> {
            for (int type = 0; type < types; type++) {
                String prefix = types == 1 && random.nextBoolean() ? "" : any(PREFIXES, random) + delimiter;
                List<IntFunction<String>> fields = Stream.generate(() -> any(FIELDS, random))
                        .limit(1 + random.nextInt(3))
                        .toList();
                IntStream.range(0, ROWS)
                        .forEach(row -> sink.accept(TestLog.access(
                                row * 1_000L,
                                Operation.WRITE,
                                fields.stream()
                                        .map(field -> field.apply(row))
                                        .collect(Collectors.joining(delimiter, prefix, "")))));
            }
        });
    }

    private static String text(TableSchema table) {
        return table.rowTypes().stream().map(SchemaText::of).collect(Collectors.joining("; "));
    }

    /** Each row type's keys, and each varying field with its kind and its value as it is shown. */
    private static List<String> meaning(TableSchema table) {
        return table.rowTypes().stream()
                .map(type -> type.scope().keys() + " " + type.keys() + " "
                        + type.schema().fields().stream()
                                .filter(field -> field.kind() != FieldKind.CONSTANT)
                                .map(field -> List.of(field.name(), field.kind(), value(field)))
                                .toList())
                .toList();
    }

    /** Bytes that inference took for a time by chance need not be misread in the same way again. */
    private static String value(KeyField field) {
        long time = field.encoding().millis(field.example()).orElse(0);
        boolean misread = field.kind() == FieldKind.TIME && (time < millis(0) || time > millis(ROWS));
        return misread ? "" : field.show(field.example(), KeyStyle.TEXT, ZoneOffset.UTC);
    }

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("tables", 20));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aDescribedSchemaParsesBackToItself(int seed) {
        try (AccessIndex index = table(new SplittableRandom(seed))) {
            TableSchema inferred = Schemas.of(index);
            TableSchema declared = Schemas.of(Schemas.declare(index, text(inferred), Progress.NONE));
            TableSchema again = Schemas.of(Schemas.declare(index, text(declared), Progress.NONE));

            assertThat(meaning(declared)).as(text(inferred)).isEqualTo(meaning(inferred));
            assertThat(again.rowTypes()).as(text(declared)).isEqualTo(declared.rowTypes());
            assertThat(again.warnings()).isEqualTo(declared.warnings());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            device#timestamp                     ¦ <device>#<timestamp>
            order#{id}                           ¦ order#<id>
            a\\x00b                              ¦ <a>\\x00<b>
            {when:eu#,us#} <region>#<id:counter> ¦ <region>#<id>
            ; <salt:1:int><at: 8 :ms> ;          ¦ <salt:1><at:8>
            """)
    void readsTheWaysThatPeopleWriteIt(String text, String pattern) {
        assertThat(SchemaText.parse(text))
                .singleElement()
                .extracting(type -> type.pattern().toString())
                .isEqualTo(pattern);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            order#<id                 ¦ "<" (character 7)                    ¦ a name in angle brackets
            a#<id>; b#<id:conter>     ¦ "<id:conter>" (character 11)         ¦ "conter" is not known
            a#<id>~  b#<n:id:counter> ¦ (line 2, character 5)                ¦ both id and counter
            <at:id:ms>                ¦ "<at:id:ms>" (character 1)           ¦ Only a time has a unit
            <n:int:signed>            ¦ "<n:int:signed>"                     ¦ Keep one
            <a><b>                    ¦ "<b>" (character 4)                  ¦ <b:8>
            <a>#<a>                   ¦ "<a>" (character 5)                  ¦ its own name
            user#id; order#id         ¦ "order#id" (character 10)            ¦ its own constant
            <a>#{b}                   ¦ "{b}" (character 5)                  ¦ every field in angle brackets
            id#key                    ¦ "id#key" (character 1)               ¦ another name
            {when:a}                  ¦ "{when:a}"                           ¦ needs a field
            """)
    void aMistakeIsGivenWithItsPlaceAndItsRemedy(String text, String place, String remedy) {
        assertThatThrownBy(() -> SchemaText.parse(text.replace("~", "\r\n")))
                .isInstanceOf(KeyheatException.class)
                .hasMessageContainingAll(place, remedy);
    }

    @Property(seed = "12", tries = 3_000)
    void anyTextIsReadOrRefusedWithAMessage(
            @ForAll
                    @Chars({'<', '>', '{', '}', ':', ';', '#', 'a', 's', '8', '\\', 'x', ' ', '\n'})
                    @StringLength(max = 12)
                    String text) {
        Throwable thrown = Assertions.catchThrowable(() -> SchemaText.parse(text));
        assertThat(thrown == null || thrown instanceof KeyheatException)
                .as("%s", thrown)
                .isTrue();
    }
}
