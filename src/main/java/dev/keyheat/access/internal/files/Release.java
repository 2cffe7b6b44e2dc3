package dev.keyheat.access.internal.files;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Properties;

/** The release of Keyheat that is running. */
public final class Release {
    private Release() {}

    /** {@code 1.0.0}. */
    public static String number() {
        try (InputStream file = Release.class.getResourceAsStream("/dev/keyheat/version.properties")) {
            Properties properties = new Properties();
            properties.load(Objects.requireNonNull(file));
            return properties.getProperty("version", "unknown");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
