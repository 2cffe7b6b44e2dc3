package dev.keyheat.heatmap;

/** The colours around a heatmap, as ARGB. The cells' own colours are the same in every theme. */
public record Palette(int background, int panel, int text, int muted, int line, int accent, int alarm) {
    public static final Palette LIGHT =
            new Palette(0xFFFFFFFF, 0xFFF4F2F8, 0xFF1F1B2D, 0xFF655F78, 0xFFD9D5E3, 0xFF7A3FB8, 0xFFCF3A2F);
    public static final Palette DARK =
            new Palette(0xFF14111C, 0xFF201C2C, 0xFFE9E5F2, 0xFFA39DB5, 0xFF39334A, 0xFFB48AEB, 0xFFFF7B5C);

    /** For weak projectors: nothing is grey. */
    public static final Palette HIGH_CONTRAST =
            new Palette(0xFF000000, 0xFF1C1C1C, 0xFFFFFFFF, 0xFFFFFFFF, 0xFF9A9A9A, 0xFFD9B3FF, 0xFFFFD400);

    /** A colour part of the way from one to another. */
    public static int mix(int from, int to, double part) {
        int mixed = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            int start = from >>> shift & 0xFF;
            mixed |= (int) Math.round(start + ((to >>> shift & 0xFF) - start) * part) << shift;
        }
        return mixed;
    }
}
