package dev.keyheat.heatmap.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class AbbreviationsTest {
    private static final String PATH = "contoso/projects/bbf6ad65/databases/default/changelog/";

    @Test
    void aLongPathBesideItsOwnStartKeepsItsLastWords() {
        assertThat(new Abbreviations(List.of(PATH, "contoso")).within(0, 22)).isEqualTo("…default/changelog/");
    }

    @Test
    void twoKeysLoseAStartThatWouldHideTheirDifference() {
        assertThat(Abbreviations.withoutALongStart(List.of(PATH + "1700", PATH + "2/1700")))
                .containsExactly("…changelog/1700", "…changelog/2/1700");
        assertThat(Abbreviations.withoutALongStart(List.of("ev#1700", "ev#2#1700")))
                .containsExactly("ev#1700", "ev#2#1700");
    }
}
