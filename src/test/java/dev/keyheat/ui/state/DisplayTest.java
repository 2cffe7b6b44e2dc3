package dev.keyheat.ui.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Progress;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.Palette;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ui.SmallLogs;
import dev.keyheat.ui.kit.Theme;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class DisplayTest {
    private final Display display = new Display();

    @Test
    void theLookFollowsEachOfItsParts() {
        ZoneId tokyo = ZoneId.of("Asia/Tokyo");
        List<Look> looks = new ArrayList<>();
        display.look().subscribe((before, now) -> looks.add(now));

        display.theme().set(Theme.DARK);
        display.textSize().set(24);
        display.keys().set(KeyStyle.HEX);
        display.zone().set(tokyo);

        assertThat(looks).hasSize(4).endsWith(new Look(Palette.DARK, 24, KeyStyle.HEX, tokyo));
    }

    @Test
    void anotherLogKeepsOnlyAMetricThatItCanShow() {
        AccessIndex withoutSizes = AccessIndex.of(SmallLogs.even(3, 3), Progress.NONE);
        display.metric().set(Metric.DISTINCT_ROWS);
        display.depth().set(2);
        display.window().set(5_000L);

        display.suit(withoutSizes);
        assertThat(display.metric().get()).isEqualTo(Metric.DISTINCT_ROWS);
        assertThat(display.depth().get()).isEqualTo(GridSpec.AUTOMATIC);
        assertThat(display.window().get()).isEqualTo(GridSpec.AUTOMATIC);

        display.metric().set(Metric.BYTES_READ);
        display.suit(withoutSizes);
        assertThat(display.metric().get()).isEqualTo(Metric.OPERATIONS);
    }
}
