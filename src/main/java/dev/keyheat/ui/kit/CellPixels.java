package dev.keyheat.ui.kit;

import dev.keyheat.heatmap.CellImage;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import javafx.scene.image.Image;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;

/**
 * The images of the cells on one canvas. Cells that the last frame drew at the same size are not painted again. Other
 * cells go into an image of the frame before that, since a new one at each frame of a pan would take megabytes of heap
 * and a texture. The last frame's own images may still be on their way to the screen.
 */
final class CellPixels {
    private record Painted(CellImage cells, PixelBuffer<IntBuffer> buffer, Image image) {
        boolean hasSize(int width, int height) {
            return buffer.getWidth() == width && buffer.getHeight() == height;
        }
    }

    private List<Painted> current = new ArrayList<>();
    private List<Painted> last = new ArrayList<>();
    private List<Painted> spare = new ArrayList<>();

    void nextFrame() {
        spare = last;
        last = current;
        current = new ArrayList<>();
    }

    /** The image is good for this frame and the next. */
    Image of(CellImage cells, int width, int height) {
        Painted painted = take(last, one -> one.cells().equals(cells) && one.hasSize(width, height))
                .orElseGet(() -> paint(cells, width, height));
        current.add(painted);
        return painted.image();
    }

    private Painted paint(CellImage cells, int width, int height) {
        Optional<Painted> old = take(spare, one -> one.hasSize(width, height));
        PixelBuffer<IntBuffer> buffer = old.map(Painted::buffer)
                .orElseGet(() -> new PixelBuffer<>(
                        width, height, IntBuffer.allocate(width * height), PixelFormat.getIntArgbPreInstance()));
        buffer.updateBuffer(whole -> {
            cells.paint(whole.getBuffer().array(), 0, width, width, height);
            return null;
        });
        return new Painted(cells, buffer, old.map(Painted::image).orElseGet(() -> new WritableImage(buffer)));
    }

    private static Optional<Painted> take(List<Painted> among, Predicate<Painted> wanted) {
        Optional<Painted> found = among.stream().filter(wanted).findFirst();
        found.ifPresent(among::remove);
        return found;
    }
}
