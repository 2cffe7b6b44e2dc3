package dev.keyheat.schema.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.TemplateException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamedFieldsTest {
    private static final String SCHEMA = "eu#order#<id>; eu#event#<time>#<host>; user#<id>; user#vip#<name>";

    private static AccessIndex table() {
        AccessIndex index = TestLog.index(sink -> {
            for (String key : List.of("eu#event#17#web", "eu#order#12", "user#34", "user#vip#ann")) {
                Access access = TestLog.access(0, Operation.WRITE, key);
                access.columns().add("host", "client");
                sink.accept(access);
            }
        });
        return Schemas.declare(index.withDelimiter(Delimiter.of("#")), SCHEMA, Progress.NONE);
    }

    private static List<String> keys(AccessIndex index, KeyTemplate template) {
        try (Rekeyed rekeyed = Rekeyed.of(index, template, Progress.NONE)) {
            return IntStream.range(0, rekeyed.index().keys())
                    .mapToObj(rank -> rekeyed.index().key(rank).toString())
                    .toList();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            {1}/{id|reverse}                       ¦ eu#event#17#web eu/21 user#vip#ann user/43
            {when:eu#} x{id}                       ¦ eu#event#17#web x12 user#34 user#vip#ann
            x{id} {when:eu} {key}                  ¦ eu#event#17#web eu#order#12 x34 user#vip#ann
            x{id} {when:user#v} {3}                ¦ eu#event#17#web x12 x34 ann
            {row:user#34,eu#order#12} {id}!        ¦ eu#event#17#web 12! 34! user#vip#ann
            {when:eu#event#} {host}#{time}         ¦ web#17 eu#order#12 user#34 user#vip#ann
            {host}/{2}                             ¦ web/event client/order client/34 client/vip
            {when:user#} {host}/{id}               ¦ eu#event#17#web eu#order#12 client/34 user#vip#ann
            """)
    void eachKeyGoesByItsOwnRuleAndItsOwnRowTypesFields(String text, String expected) {
        try (AccessIndex index = table()) {
            KeyTemplate template = KeyTemplate.parse(text);
            KeyTemplate resolved = NamedFields.resolve(template, index, Progress.NONE);

            assertThat(keys(index, template)).containsExactlyInAnyOrder(expected.split(" ", -1));
            assertThat(keys(index.withKeySchema(""), resolved)).containsExactlyInAnyOrder(expected.split(" ", -1));
            assertThat(NamedFields.resolve(resolved, index, Progress.NONE)).isEqualTo(resolved);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '¦', textBlock = """
            {id}#{name}                     ¦ No row type here has id
            {id} {when:eu#event#} {name}    ¦ No row type here has name
            {idd}                           ¦ no further column called idd
            """)
    void aNameThatItsRowTypeLacksIsAMistake(String text, String message) {
        try (AccessIndex index = table()) {
            assertThatThrownBy(() -> keys(index, KeyTemplate.parse(text)))
                    .isInstanceOf(TemplateException.class)
                    .hasMessageContaining(message);
        }
    }
}
