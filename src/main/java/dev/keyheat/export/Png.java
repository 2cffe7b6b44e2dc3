package dev.keyheat.export;

import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Picture;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** A picture as pixels, and as a PNG file. */
public final class Png {
    private Png() {}

    /** Leaves the stream open. */
    public static void write(Picture picture, PictureSize size, OutputStream out) throws IOException {
        try (ImageOutputStream encoded = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(paint(picture, size), "png", encoded);
        }
    }

    /** Opaque ARGB, row after row. */
    public static int[] pixels(Picture picture, PictureSize size) {
        return paint(picture, size).getRGB(0, 0, size.width(), size.height(), null, 0, size.width());
    }

    private static BufferedImage paint(Picture picture, PictureSize size) {
        BufferedImage image = new BufferedImage(size.width(), size.height(), BufferedImage.TYPE_INT_RGB);
        try (ImageSurface surface = new ImageSurface(image)) {
            picture.paint(surface, new Box(0, 0, size.width(), size.height()));
        }
        return image;
    }
}
