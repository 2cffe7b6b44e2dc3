package dev.keyheat.ui.settings;

import java.nio.file.Path;
import java.util.Map;

/** Where each system keeps an app's settings. */
public final class SettingsFolder {
    private SettingsFolder() {}

    public static Path ofThisSystem() {
        return of(System.getProperty("os.name", ""), System.getenv(), Path.of(System.getProperty("user.home", "")));
    }

    static Path of(String system, Map<String, String> environment, Path home) {
        if (system.startsWith("Mac")) {
            return home.resolve("Library/Application Support/Keyheat");
        }
        boolean windows = system.startsWith("Windows");
        String chosen = environment.getOrDefault(windows ? "APPDATA" : "XDG_CONFIG_HOME", "");
        Path base = chosen.isEmpty() ? home.resolve(windows ? "AppData/Roaming" : ".config") : Path.of(chosen);
        return base.resolve(windows ? "Keyheat" : "keyheat");
    }
}
