package dev.keyheat.export;

import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Look;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The pixels of an exported picture. Its text grows with it, so a larger picture is a sharper one. */
public record PictureSize(int width, int height) {
    public static final PictureSize FULL_HD = new PictureSize(1920, 1080);

    private static final int SHORTEST = 240;
    private static final int LONGEST = 8192;
    private static final Pattern SPELLING = Pattern.compile("\\s*(\\d{1,9})\\s*[xX×]\\s*(\\d{1,9})\\s*");

    /** Throws {@link IllegalArgumentException} with a message for the user if a side is out of range. */
    public PictureSize {
        if (Math.min(width, height) < SHORTEST || Math.max(width, height) > LONGEST) {
            throw new IllegalArgumentException("Each side of a picture is " + SHORTEST + " to " + LONGEST + " pixels.");
        }
    }

    /** From {@code 1920x1080}. */
    public static PictureSize parse(String text) {
        Matcher sides = SPELLING.matcher(text);
        if (!sides.matches()) {
            throw new IllegalArgumentException("Write a size as width x height, such as 1920x1080.");
        }
        return new PictureSize(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)));
    }

    /** The same shape, as nearly as allowed, with no side longer than given. */
    public PictureSize shrunkTo(int longest) {
        double part = Math.min(1, (double) longest / Math.max(width, height));
        return new PictureSize(Math.max(SHORTEST, (int) (width * part)), Math.max(SHORTEST, (int) (height * part)));
    }

    /** A look whose text suits this size. */
    public Look fit(Look look) {
        return look.withTextSize(Math.max(9, Math.rint(Math.min(width / 112.0, height / 63.0))));
    }

    /** A grid no finer than this size can show, in each of that many maps side by side. */
    public GridSpec fit(GridSpec spec, int maps) {
        double sharpness = Math.max(1, height / 1080.0);
        return spec.fitting(0.7 * width / maps / sharpness, 0.6 * height / sharpness);
    }

    @Override
    public String toString() {
        return width + "x" + height;
    }
}
