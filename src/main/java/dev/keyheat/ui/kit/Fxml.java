package dev.keyheat.ui.kit;

import java.io.IOException;
import java.io.UncheckedIOException;
import javafx.fxml.FXMLLoader;
import javafx.scene.Parent;

/** Loads views. A controller is made by its caller, so it takes what it needs as constructor arguments. */
public final class Fxml {
    private Fxml() {}

    /** Loads the FXML file that lies beside a controller's class and has its name. */
    public static Parent load(Object controller) {
        Class<?> type = controller.getClass();
        FXMLLoader loader = new FXMLLoader(type.getResource(type.getSimpleName() + ".fxml"));
        loader.setClassLoader(type.getClassLoader());
        loader.setControllerFactory(wanted -> controller);
        try {
            return loader.load();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
