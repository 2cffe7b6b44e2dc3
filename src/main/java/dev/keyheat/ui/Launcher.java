package dev.keyheat.ui;

import java.nio.file.Path;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;
import javafx.application.Application;

/** Starts the window, or says in a sentence why this machine cannot show one. */
public final class Launcher {
    private static final String WITHOUT_A_WINDOW =
            " These commands need none: analyze, render, grid, convert, simulate and report. See 'keyheat --help'.";

    /** JavaFX warns about being on the class path, where one jar has to put it. Held, as loggers are weakly kept. */
    private static final Logger JAVAFX_LOG = Logger.getLogger("javafx");

    private Launcher() {}

    /** Shows the window with some files open, and returns an exit status when it closes. */
    public static int open(List<Path> files) {
        JAVAFX_LOG.setLevel(Level.SEVERE);
        KeyheatApp.prepare();
        try {
            Application.launch(
                    KeyheatApp.class, files.stream().map(Path::toString).toArray(String[]::new));
            return 0;
        } catch (RuntimeException | LinkageError failure) {
            System.err.println("error: " + explain(failure));
            return 1;
        }
    }

    static String explain(Throwable failure) {
        StringBuilder causes = new StringBuilder();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            causes.append(cause).append(' ');
        }
        String story = causes.toString();
        if (story.contains("DISPLAY")) {
            return "There is no display to open the window on. Start Keyheat in a desktop session (it needs GTK 3, the"
                    + " package libgtk-3-0), or install xvfb for a virtual display." + WITHOUT_A_WINDOW;
        } else if (story.contains("GTK") || story.contains("gtk")) {
            return "The window needs GTK 3, which is not installed. Install the package libgtk-3-0 (Debian, Ubuntu) or"
                    + " gtk3 (Fedora, Arch)." + WITHOUT_A_WINDOW;
        } else if (story.contains("No toolkit found")) {
            return "This jar's JavaFX does not run on " + System.getProperty("os.name") + " on "
                    + System.getProperty("os.arch") + ". Build Keyheat here with 'mvn package' to get a window."
                    + WITHOUT_A_WINDOW;
        }
        return "The window could not start: " + story.strip() + "." + WITHOUT_A_WINDOW;
    }
}
