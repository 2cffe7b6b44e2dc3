package dev.keyheat.ui.heatmap;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;

class ZoneDialogTest {
    @Test
    void theZoneInUseLeadsSoThatEnterAloneChangesNothing() {
        assertThat(ZoneDialog.matching("", ZoneId.of("Asia/Tokyo")))
                .startsWith("Asia/Tokyo", "UTC")
                .doesNotHaveDuplicates();
        assertThat(ZoneDialog.matching("", ZoneOffset.UTC)).startsWith("UTC").doesNotContain("Z");
    }

    @Test
    void aCityIsFoundAsPeopleWriteIt() {
        assertThat(ZoneDialog.matching(" new york", ZoneOffset.UTC)).containsExactly("America/New_York");
    }
}
