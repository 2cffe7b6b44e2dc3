package dev.keyheat.ui;

import dev.keyheat.ui.kit.Dialogs;
import dev.keyheat.ui.kit.SystemDialogs;
import dev.keyheat.ui.settings.Settings;
import dev.keyheat.ui.settings.SettingsFolder;
import dev.keyheat.ui.shell.Shell;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.scene.image.Image;
import javafx.stage.Stage;

/** The JavaFX application. Public only because JavaFX makes it by reflection. */
public final class KeyheatApp extends Application {
    private static final CompletableFuture<Settings> SETTINGS = new CompletableFuture<>();

    /** Uses the other cores while JavaFX starts. */
    static void prepare() {
        LaunchClasses.loadInTheBackground();
        var unused = SETTINGS.completeAsync(
                () -> Settings.load(SettingsFolder.ofThisSystem().resolve("settings.json")));
    }

    @Override
    public void init() {
        Shell.prepare(SETTINGS.join());
    }

    @Override
    public void start(Stage stage) {
        Dialogs dialogs = new SystemDialogs(stage);
        List<Path> files = getParameters().getRaw().stream().map(Path::of).toList();
        // A log needs every feature at once, and the welcome view only a few.
        Executor finishing = files.isEmpty() ? AfterFirstFrame.of(stage) : Runnable::run;
        MainWindow window = new MainWindow(stage, SETTINGS.join(), dialogs, finishing);
        finishing.execute(() -> stage.getIcons().add(new Image(KeyheatApp.class.getResourceAsStream("icon.png"))));
        stage.show();
        Thread.setDefaultUncaughtExceptionHandler((thread, fault) -> Platform.runLater(() -> dialogs.failure(fault)));
        window.open(files);
    }
}
