package dev.keyheat.ui.findings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FixCardTest {
    @Test
    void aVeryLongExampleKeepsBothEndsAndSplitsNoCharacter() {
        assertThat(FixCard.shortened("a".repeat(90))).isEqualTo("a".repeat(90));
        assertThat(FixCard.shortened("a" + "🚗".repeat(500) + "z"))
                .isEqualTo("a" + "🚗".repeat(44) + "…" + "🚗".repeat(43) + "z");
    }
}
