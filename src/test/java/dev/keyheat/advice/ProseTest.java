package dev.keyheat.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.RowKey;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProseTest {
    /** In a JavaFX text flow, each empty piece shifts the style of what follows by one character. */
    @Test
    void nestedSentencesLeaveNoEmptyPieces() {
        Prose list = Prose.list(List.of(RowKey.of("sedan"), RowKey.of("truck"), RowKey.of("van")), 2);

        assertThat(Prose.of("Types ({})", list).map(words -> words, key -> "<" + key + ">"))
                .containsExactly("Types (", "<sedan>", ", ", "<truck>", " and ", "1", " more", ")");
    }

    @Test
    void aVeryLongKeyIsCutShort() {
        assertThat(Prose.of("{}", RowKey.of("k".repeat(4_000)))).hasToString('"' + "k".repeat(120) + "\"...");
    }
}
