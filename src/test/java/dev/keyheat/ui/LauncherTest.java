package dev.keyheat.ui;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LauncherTest {
    @Test
    void aMissingDisplayOrToolkitIsNamedWithTheWayOut() {
        assertThat(Launcher.explain(new UnsupportedOperationException("Unable to open DISPLAY")))
                .contains("no display", "libgtk-3-0", "analyze, render, grid");
        assertThat(Launcher.explain(
                        new RuntimeException(new UnsupportedOperationException("Unable to load glass GTK library."))))
                .contains("needs GTK 3, which is not installed", "libgtk-3-0", "analyze, render, grid");
    }
}
