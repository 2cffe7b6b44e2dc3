package dev.keyheat.ui.kit;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import dev.keyheat.heatmap.Palette;
import java.util.List;
import java.util.Objects;
import javafx.application.Application;
import javafx.scene.Scene;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The window's colours: an AtlantaFX theme, a sheet that tints its colour roles, and the palette that matches them. */
public enum Theme {
    LIGHT("light.css"),
    DARK("dark.css"),
    HIGH_CONTRAST("high-contrast.css");

    private final String sheet;

    Theme(String sheet) {
        this.sheet = sheet;
    }

    public Palette palette() {
        return switch (this) {
            case LIGHT -> Palette.LIGHT;
            case DARK -> Palette.DARK;
            case HIGH_CONTRAST -> Palette.HIGH_CONTRAST;
        };
    }

    /** Sets the base theme of the whole app. Before the first control is made, this spares JavaFX loading its own. */
    public void applyBase() {
        String base = (this == LIGHT ? new PrimerLight() : new PrimerDark()).getUserAgentStylesheet();
        if (!base.equals(Application.getUserAgentStylesheet())) {
            Application.setUserAgentStylesheet(base);
        }
    }

    /** Loads the fonts of text and icons now, and not when they are first needed. Any thread may call it. */
    public static void loadFonts() {
        CanvasSurface.loadFonts();
        // Ikonli loads its font for the first icon that is made.
        var unused = new FontIcon(Feather.FOLDER);
    }

    /** Styles a scene, over the base theme. */
    public void apply(Scene scene) {
        CanvasSurface.loadFonts();
        applyBase();
        scene.getStylesheets().setAll(List.of(url(sheet), url("keyheat.css")));
    }

    private static String url(String name) {
        return Objects.requireNonNull(Theme.class.getResource(name), name).toExternalForm();
    }
}
