package dev.keyheat.bench;

import dev.keyheat.Main;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Launches Keyheat, or with the argument {@code bare} one label, and ends the process once that has been drawn. */
public final class LaunchProbe {
    private static final String WELCOME = "welcome";

    private LaunchProbe() {}

    public static void main(String[] args) {
        new Thread(LaunchProbe::haltWhenDrawn).start();
        if (args[0].equals("bare")) {
            Application.launch(Bare.class);
        } else {
            Main.main(new String[0]);
        }
    }

    private static void haltWhenDrawn() {
        while (!hasStarted()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
        Frames.until(() -> Window.getWindows().stream()
                .anyMatch(window -> window.getScene().lookup("#" + WELCOME) != null));
        Runtime.getRuntime().halt(0);
    }

    private static boolean hasStarted() {
        try {
            Platform.runLater(() -> {});
            return true;
        } catch (IllegalStateException notYet) {
            return false;
        }
    }

    /** The least that a JavaFX app with a control does. */
    public static final class Bare extends Application {
        @Override
        public void start(Stage stage) {
            Label label = new Label("Hello");
            label.setId(WELCOME);
            stage.setScene(new Scene(label, 1280, 720));
            stage.show();
        }
    }
}
