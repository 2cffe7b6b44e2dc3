package dev.keyheat.ui.metrics;

import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands.Group;
import dev.keyheat.ui.shell.Feature;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.shell.Slot;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Swaps the main heatmap for a small one of every metric. */
public final class AllMetricsFeature implements Feature {
    @Override
    public void install(Shell shell) {
        BooleanProperty shown = new SimpleBooleanProperty();
        shell.commands()
                .add(
                        Group.DISPLAY,
                        Command.toggle("All metrics", shown).shortcut("M").when(shell.mapShown()));
        shell.stage().getScene().addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE
                    && shown.get()
                    && shell.mapShown().getValue()
                    && !(event.getTarget() instanceof TextInputControl)) {
                shown.set(false);
                event.consume();
            }
        });
        shell.add(Slot.MAP, () -> new SmallMaps(shell, shown).node());
        shell.add(Slot.TOOLBAR_MIDDLE, () -> {
            ToggleButton button = new ToggleButton("", new FontIcon(Feather.GRID));
            button.setId("all-metrics");
            button.getStyleClass().add("button-icon");
            button.selectedProperty().bindBidirectional(shown);
            return Controls.describe(button, "Show all metrics at once (M)");
        });
    }
}
