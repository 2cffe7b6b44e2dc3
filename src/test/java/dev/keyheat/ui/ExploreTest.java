package dev.keyheat.ui;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ExploreTest extends WindowTest {
    @Test
    void aSampleIsOneClickAway() {
        clickOn("#sample-sign-ups");
        assertThat(grid().index().info().name()).isEqualTo("sign-ups.csv");
    }
}
