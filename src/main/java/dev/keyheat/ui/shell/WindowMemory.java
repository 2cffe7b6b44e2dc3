package dev.keyheat.ui.shell;

import dev.keyheat.ui.kit.Theme;
import dev.keyheat.ui.settings.Settings;
import javafx.beans.property.ObjectProperty;
import javafx.collections.ListChangeListener;
import javafx.geometry.Rectangle2D;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.stage.WindowEvent;

/** Gives the window the size and theme that it last had, and gives its dialogs the same theme. */
final class WindowMemory {
    private static final double LEAST_WIDTH = 960;
    private static final double LEAST_HEIGHT = 600;

    private WindowMemory() {}

    static void restore(Stage stage, Parent content, Settings settings, ObjectProperty<Theme> theme) {
        restoreSize(stage, settings);
        // A scene with no size of its own would first be measured and laid out at the one that it prefers.
        stage.setScene(new Scene(content, stage.getWidth(), stage.getHeight()));
        theme.set(theme(settings));
        theme.get().apply(stage.getScene());
        theme.addListener((changed, before, now) -> {
            now.apply(stage.getScene());
            Window.getWindows().forEach(window -> dress(window, stage, now));
        });
        ListChangeListener<Window> dresser =
                change -> change.getList().forEach(window -> dress(window, stage, theme.get()));
        Window.getWindows().addListener(dresser);
        stage.addEventHandler(
                WindowEvent.WINDOW_HIDDEN, event -> Window.getWindows().removeListener(dresser));
    }

    static Theme theme(Settings settings) {
        return settings.get("theme").asText().equals(Theme.DARK.name()) ? Theme.DARK : Theme.LIGHT;
    }

    private static void dress(Window window, Stage main, Theme theme) {
        if (window instanceof Stage other
                && other.getOwner() != null
                && !other.getScene().getStylesheets().equals(main.getScene().getStylesheets())) {
            theme.apply(other.getScene());
            other.getIcons().setAll(main.getIcons());
        }
    }

    private static void restoreSize(Stage stage, Settings settings) {
        Rectangle2D screen = Screen.getPrimary().getVisualBounds();
        stage.setMinWidth(Math.min(LEAST_WIDTH, screen.getWidth()));
        stage.setMinHeight(Math.min(LEAST_HEIGHT, screen.getHeight()));
        stage.setWidth(Math.min(
                screen.getWidth(), Math.max(LEAST_WIDTH, settings.get("width").asDouble(1440))));
        stage.setHeight(Math.min(
                screen.getHeight(),
                Math.max(LEAST_HEIGHT, settings.get("height").asDouble(860))));
        stage.setMaximized(settings.get("maximized").asBoolean());
        stage.addEventHandler(WindowEvent.WINDOW_HIDING, event -> {
            settings.put("maximized", stage.isMaximized());
            if (!stage.isMaximized() && !stage.isFullScreen()) {
                settings.put("width", stage.getWidth());
                settings.put("height", stage.getHeight());
            }
        });
    }
}
