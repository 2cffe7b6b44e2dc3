package dev.keyheat.heatmap;

import java.net.URL;
import java.util.Objects;

/** A face and a size for text. The faces ship with the app, so a picture looks the same on every machine. */
public record Type(Face face, double size) {
    /** One of the bundled fonts. */
    public enum Face {
        REGULAR("Inter-Regular.otf"),
        BOLD("Inter-Bold.otf"),
        /** For keys. Every ASCII character is {@link #MONO_ADVANCE} of the size wide. */
        MONO("JetBrainsMonoNL-Regular.ttf");

        private final String file;

        Face(String file) {
            this.file = file;
        }

        public URL url() {
            return Objects.requireNonNull(Type.class.getResource("fonts/" + file), file);
        }
    }

    static final double MONO_ADVANCE = 0.6;

    /** How far below the middle of a line its baseline lies, so that capitals and digits look centred. */
    public double baselineDrop() {
        return 0.36 * size;
    }
}
