package dev.keyheat.ui.designer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.RowKey;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.internal.Rule;
import org.junit.jupiter.api.Test;

class DraftTest {
    private static Rule rule(String template) {
        return KeyTemplate.parse(template).rules().list().get(0);
    }

    private static Draft draft(String template) {
        return Draft.of(rule(template), RowKey.of("/"));
    }

    @Test
    void textAroundThePiecesStaysWhereItIs() {
        Draft draft = draft("<{1}-{2}_{3}>");
        assertThat(draft.moved(2, 0).text()).isEqualTo("<{3}-{1}_{2}>");
        assertThat(draft.removed(0).text()).isEqualTo("<{2}_{3}>");
        assertThat(draft.removed(2).text()).isEqualTo("<{1}-{2}>");
        assertThat(draft.inserted(3, new Draft.Piece(new Part.RandomSalt(4))).text())
                .isEqualTo("<{1}-{2}_{3}/{random:4}>");
        assertThat(draft("{1}").removed(0).text()).isEqualTo("{1}");
    }

    @Test
    void aLabelGoesWhereverItsValueGoes() {
        Draft draft = draft("logs/day={day}/host={host}.gz");
        assertThat(draft.moved(1, 0).text()).isEqualTo("logs/host={host}/day={day}.gz");
        assertThat(draft.removed(0).text()).isEqualTo("logs/host={host}.gz");
    }

    @Test
    void aTypedPatternStaysWithItsRule() {
        assertThat(draft("{fields:<a:2><b>} {a}{b}").moved(1, 0).text()).isEqualTo("{fields:<a:2><b>} {b}{a}");
    }
}
