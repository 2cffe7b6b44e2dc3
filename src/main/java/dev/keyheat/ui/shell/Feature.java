package dev.keyheat.ui.shell;

/** A part of the window. Installing one is on the launch path: it adds commands and says how to build its views. */
@FunctionalInterface
public interface Feature {
    void install(Shell shell);
}
