package dev.keyheat.ui.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Operation;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DraftTest {
    private static Draft draft(String template) {
        return Draft.of(KeyTemplate.parse(template).parts(), Delimiter.of("/"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"a/b c/d;{1}/{2}", "/a/b /c/d/e;/{1}/{2..}", "a b/c;{key}", "/a/b c/d;{key}"})
    void theFirstDraftSpellsTheLoggedKeys(String keys, String expected) {
        AccessIndex index = TestLog.index(sink ->
                Stream.of(keys.split(" ", -1)).forEach(key -> sink.accept(TestLog.access(0, Operation.READ, key))));
        assertThat(Draft.asLogged(index.withDelimiter(Delimiter.of("/"))).text())
                .isEqualTo(expected);
    }

    @Test
    void textAroundThePiecesStaysWhereItIs() {
        Draft draft = draft("<{1}-{2}_{3}>");
        assertThat(draft.moved(2, 0).text()).isEqualTo("<{3}-{1}_{2}>");
        assertThat(draft.removed(0).text()).isEqualTo("<{2}_{3}>");
        assertThat(draft.removed(2).text()).isEqualTo("<{1}-{2}>");
        assertThat(draft.inserted(3, new Part.RandomSalt(4)).text()).isEqualTo("<{1}-{2}_{3}/{random:4}>");
        assertThat(draft("{1}").removed(0).text()).isEqualTo("{1}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "{2}/{1};{2,1|salt:8}",
                "{id}/{2};{id,2|salt:8}",
                "{1}/{time};{1,time|salt:8}",
                "{1}/{3};{1,3|salt:8}"
            })
    void aSaltHashesOnlyWhatAReaderOfTheNewKeyKnows(String template, String salt) {
        Draft draft = draft(template);
        assertThat(draft.hashedSalt(8)).hasToString(salt);
    }
}
