package dev.keyheat.ui.findings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProseTextTest {
    @Test
    void aUnitStaysWithItsNumberAndOtherWordsDoNot() {
        assertThat(ProseText.withUnitsAttached("5 scans of 1.2 kB take 24 min 45 s on 3 hosts")
                        .replace('\u00A0', '_'))
                .isEqualTo("5 scans of 1.2_kB take 24_min 45_s on 3 hosts");
    }
}
