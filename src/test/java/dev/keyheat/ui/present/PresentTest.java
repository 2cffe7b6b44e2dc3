package dev.keyheat.ui.present;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.simulate.Scenarios;
import dev.keyheat.ui.WindowTest;
import dev.keyheat.ui.kit.Theme;
import javafx.scene.control.Slider;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class PresentTest extends WindowTest {
    @Test
    void aClickerPlaysTheLogAndThenItsFixBesideIt() {
        open(Scenarios.named("fleet-timestamp-first").withEntities(200));
        type(KeyCode.F5);
        awaitText("#log-show", "Hotspot");
        assertThat(read(() -> lookup(".menu-bar").query().isVisible())).isFalse();
        assertThat(position()).isZero();
        type(KeyCode.PAGE_DOWN, 2);
        assertThat(position()).isEqualTo(0.25);
        type(KeyCode.PAGE_UP);
        assertThat(position()).isZero();

        await(
                "a fix",
                () -> !lookup("#log-show #template").queryComboBox().getItems().isEmpty());
        type(KeyCode.PAGE_DOWN, 9);
        await(
                "both designs",
                () -> String.valueOf(lookup("#action").query().getAccessibleText())
                        .matches(".*: 1\\.0 of 10 nodes effective\\. .*: (9\\.\\d|10\\.0) of 10 nodes effective"));

        type(KeyCode.ESCAPE);
        assertThat(read(() -> shell.mapShown().get() && !shell.stage().isFullScreen()))
                .isTrue();
    }

    @Test
    void textIsLargeAndAdjustableAndContrastLastsOnlyWhilePresenting() {
        open(Scenarios.named("hot-row").withRate(100));
        type(KeyCode.F5);
        double fitted = read(() -> workspace.display().look().getValue().textSize());
        assertThat(fitted / shell.stage().getScene().getHeight()).isGreaterThanOrEqualTo(24.0 / 1080);
        write("+ts");
        assertThat(read(() -> workspace.display().look().getValue().textSize())).isGreaterThan(fitted);
        assertThat(read(() -> workspace.display().theme().get())).isEqualTo(Theme.HIGH_CONTRAST);
        assertThat(read(() -> lookup("#spotlight").query().isVisible())).isTrue();
        type(KeyCode.ESCAPE);
        assertThat(read(() -> workspace.display().theme().get())).isEqualTo(Theme.LIGHT);
    }

    private double position() {
        return read(() -> lookup("#theatre .slider").queryAs(Slider.class).getValue());
    }
}
