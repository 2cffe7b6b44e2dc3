package dev.keyheat.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.cluster.Replay;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Palette;
import dev.keyheat.heatmap.Picture.Panel;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.ui.SmallLogs;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static Comparison.Design after(AccessSource source, String template) {
        AccessIndex index = AccessIndex.of(source, Progress.NONE);
        Rekeyed rekeyed = Rekeyed.of(index, KeyTemplate.parse(template), Progress.NONE);
        Replay replay = Replay.of(index, 4, Progress.NONE);
        Grid grid = Grid.of(index, GridSpec.of(index), Progress.NONE);
        return Comparison.beforeAndAfter(grid, replay, rekeyed, replay, Progress.NONE)
                .designs()
                .get(1);
    }

    @Test
    void aScopedTemplateShowsARowThatItChangesAndIsRedactedInTheHeading() {
        Comparison.Design after = after(SmallLogs.threeRowTypes(), "{when:member#} {1}#x{2}");
        assertThat(after.showExample(KeyStyle.TEXT)).startsWith("e.g. member#x");
        assertThat(after.showHeading(KeyStyle.REDACTED)).isEqualTo("After: {when:xxxxxx#} {1}#x{2}");
    }

    @Test
    void aBinaryExampleIsDecoded() {
        Look look = new Look(Palette.LIGHT, Look.USUAL_TEXT_SIZE, KeyStyle.TEXT, ZoneOffset.UTC);
        assertThat(after(SmallLogs.binaryTimeFirst(), "{id}{timestamp}").showExample(look))
                .startsWith("e.g. meter")
                .contains("2025-01-15 10:00:");
    }

    @Test
    void bothSidesNameTheSameRowUnlessKeysAreHidden() {
        AccessIndex index = TestLog.index(sink -> List.of("1#van", "2#car", "3#bus")
                .forEach(key -> sink.accept(TestLog.access(0, Operation.WRITE, key))));
        Replay replay = Replay.of(index, 10, Progress.NONE);
        try (Rekeyed swapped = Rekeyed.of(index, KeyTemplate.parse("{2}#{1}"), Progress.NONE)) {
            Comparison comparison = Comparison.beforeAndAfter(
                    Grid.of(index, GridSpec.of(index), Progress.NONE), replay, swapped, replay, Progress.NONE);

            assertThat(examples(comparison, KeyStyle.TEXT)).containsExactly("e.g. 2#car", "e.g. car#2");
            assertThat(examples(comparison, KeyStyle.REDACTED)).containsExactly("e.g. 9#xxx", "e.g. xxx#9");
        }
    }

    private static List<String> examples(Comparison comparison, KeyStyle style) {
        return comparison.picture("", 0, Look.of(Palette.LIGHT).withKeys(style)).panels().stream()
                .map(Panel::example)
                .toList();
    }
}
