package dev.keyheat.ui;

import dev.keyheat.ui.kit.Dialogs;
import dev.keyheat.ui.kit.SystemDialogs;
import dev.keyheat.ui.settings.Settings;
import dev.keyheat.ui.settings.SettingsFolder;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.scene.image.Image;
import javafx.stage.Stage;

/** The JavaFX application. Public only because JavaFX makes it by reflection. */
public final class KeyheatApp extends Application {
    private static final CompletableFuture<Settings> SETTINGS = new CompletableFuture<>();

    /** Reads the settings on another core while JavaFX starts. */
    static void prepare() {
        var unused = SETTINGS.completeAsync(
                () -> Settings.load(SettingsFolder.ofThisSystem().resolve("settings.json")));
    }

    @Override
    public void start(Stage stage) {
        Dialogs dialogs = new SystemDialogs(stage);
        MainWindow window = new MainWindow(stage, SETTINGS.join(), dialogs);
        stage.getIcons().add(new Image(KeyheatApp.class.getResourceAsStream("icon.png")));
        stage.show();
        Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> Platform.runLater(() -> dialogs.failure(fault)));
        window.open(getParameters().getRaw().stream().map(Path::of).toList());
    }
}
