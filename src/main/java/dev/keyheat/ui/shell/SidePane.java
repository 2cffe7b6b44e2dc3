package dev.keyheat.ui.shell;

import java.util.Locale;
import java.util.function.Supplier;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Tab;
import javafx.scene.control.Tooltip;

/** A tab beside the heatmap. Its content is built when it is first shown. */
public final class SidePane {
    private final Tab tab;
    private final BooleanProperty showing = new SimpleBooleanProperty();
    private final Runnable reveal;

    SidePane(
            String title,
            String description,
            Supplier<? extends Node> content,
            BooleanExpression sideShown,
            Runnable reveal) {
        this.reveal = reveal;
        tab = new Tab(title);
        tab.setId(title.toLowerCase(Locale.ROOT).replace(' ', '-') + "-tab");
        tab.setTooltip(new Tooltip(description));
        showing.addListener((shown, before, now) -> {
            if (now && tab.getContent() == null) {
                tab.setContent(content.get());
            }
        });
        showing.bind(tab.selectedProperty().and(sideShown));
    }

    /** Brings the pane forward, opening the side if it is hidden. */
    public void show() {
        reveal.run();
        tab.getTabPane().getSelectionModel().select(tab);
    }

    /** Whether the user can see it, and so whether it is worth keeping up to date. */
    public BooleanExpression showing() {
        return showing;
    }

    Tab tab() {
        return tab;
    }
}
