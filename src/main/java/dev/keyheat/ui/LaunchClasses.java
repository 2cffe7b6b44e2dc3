package dev.keyheat.ui;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;

/**
 * Loads the classes that the first frame will need, on a core that would otherwise wait for JavaFX to start. The list
 * is only a hint: a class that is not on it is loaded when it is used, and one that is gone is passed over.
 * docs/contributing.md says how to write it afresh.
 */
final class LaunchClasses {
    private static final String LIST = "launch-classes.txt";

    private LaunchClasses() {}

    static void loadInTheBackground() {
        if (Runtime.getRuntime().availableProcessors() > 1) {
            Thread loader = new Thread(LaunchClasses::load, "launch-classes");
            loader.setDaemon(true);
            loader.start();
        }
    }

    /** In the order in which a launch uses them. */
    static List<String> names() {
        try (InputStream in = Objects.requireNonNull(LaunchClasses.class.getResourceAsStream(LIST), LIST)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** No class is initialised, so none of its code runs early or on the wrong thread. */
    private static void load() {
        for (String name : names()) {
            try {
                // Asking for its constructors makes Java verify a class, which loading alone does not.
                var unused = Class.forName(name, false, LaunchClasses.class.getClassLoader())
                        .getConstructors();
            } catch (ClassNotFoundException | LinkageError notHere) {
                // It belongs to another system, or to another release of Java.
            }
        }
    }
}
