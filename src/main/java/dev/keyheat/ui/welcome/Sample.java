package dev.keyheat.ui.welcome;

import dev.keyheat.access.AccessSource;
import dev.keyheat.access.JsonField;
import dev.keyheat.view.internal.BundledLog;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import javafx.scene.image.Image;

/** A log that ships inside the jar. */
record Sample(String file, String title, String description, Image thumbnail) {

    private static final String CATALOGUE = "samples.json";

    static List<Sample> all() {
        try (InputStream in = BundledLog.open(CATALOGUE)) {
            return JsonField.read(CATALOGUE, in).get("samples").items().stream()
                    .map(Sample::read)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Sample read(JsonField entry) {
        String file = entry.get("file").text();
        Image thumbnail = new Image(BundledLog.open("thumbnails/" + nameOf(file) + ".png"));
        return new Sample(
                file, entry.get("title").text(), entry.get("description").text(), thumbnail);
    }

    /** The file's name without its extensions. */
    String name() {
        return nameOf(file);
    }

    private static String nameOf(String file) {
        return file.substring(0, file.indexOf('.'));
    }

    AccessSource source() {
        return new BundledLog(file);
    }
}
