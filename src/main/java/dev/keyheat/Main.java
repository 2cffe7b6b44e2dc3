package dev.keyheat;

import dev.keyheat.cli.KeyheatCommand;
import dev.keyheat.ui.Launcher;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts the window or runs a command. It is no JavaFX application itself, so commands need no display, and a plain
 * launch of the window loads no argument parser.
 */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        // Java2D only ever paints into images, and must not look for a display to do so.
        System.setProperty("java.awt.headless", "true");
        List<Path> files = new ArrayList<>();
        for (String arg : args) {
            if (!isPlainlyAFile(arg)) {
                System.exit(KeyheatCommand.run(args, Main::openWindow));
            }
            files.add(Path.of(arg));
        }
        System.exit(openWindow(files));
    }

    /** No command's name holds a dot or a slash, and only options start with a dash. */
    private static boolean isPlainlyAFile(String arg) {
        return !arg.startsWith("-") && (arg.contains(".") || arg.contains(File.separator)) && new File(arg).exists();
    }

    /** A method of its own, so that a command never loads JavaFX. */
    private static int openWindow(List<Path> files) {
        return Launcher.open(files);
    }
}
