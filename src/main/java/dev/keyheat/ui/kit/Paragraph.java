package dev.keyheat.ui.kit;

import javafx.scene.control.Label;

/** A label that wraps, and is never cut short. */
public final class Paragraph extends Label {
    public Paragraph() {
        getStyleClass().add("paragraph");
        setWrapText(true);
        setMinHeight(USE_PREF_SIZE);
    }
}
