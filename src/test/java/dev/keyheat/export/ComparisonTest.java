package dev.keyheat.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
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
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonTest {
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
