package dev.keyheat.ui.kit;

import dev.keyheat.access.internal.Printable;
import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.CellImage;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.heatmap.Type;
import java.nio.IntBuffer;
import java.util.HashMap;
import java.util.Map;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.image.PixelBuffer;
import javafx.scene.image.PixelFormat;
import javafx.scene.image.WritableImage;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;

/** Paints on a JavaFX canvas. Cells are drawn pixel for device pixel, so they are sharp on any screen. */
final class CanvasSurface implements Surface {
    private record Rendering(CellImage cells, int width, int height) {}

    private static boolean fontsLoaded;

    private final Canvas canvas;
    private final GraphicsContext graphics;
    private final Text ruler = new Text();
    private final Map<Type, Font> fonts = new HashMap<>();
    private Map<Rendering, Image> images = new HashMap<>();
    private Map<Rendering, Image> lastImages = Map.of();
    private double scale = 1;

    CanvasSurface(Canvas canvas) {
        this.canvas = canvas;
        graphics = canvas.getGraphicsContext2D();
        graphics.setImageSmoothing(false);
    }

    /** Makes the bundled fonts known to JavaFX, for canvases and stylesheets alike. */
    static synchronized void loadFonts() {
        if (!fontsLoaded) {
            fontsLoaded = true;
            for (Type.Face face : Type.Face.values()) {
                Font.loadFont(face.url().toExternalForm(), Font.getDefault().getSize());
            }
        }
    }

    /** Wipes the canvas for a new frame. Cells that the last frame drew at the same size are not rendered again. */
    void begin(double deviceScale) {
        scale = deviceScale;
        lastImages = images;
        images = new HashMap<>();
        graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
    }

    @Override
    public void fill(Box box, int colour) {
        Box snapped = box.snapped(scale);
        graphics.setFill(paint(colour));
        graphics.fillRect(snapped.x(), snapped.y(), snapped.width(), snapped.height());
    }

    @Override
    public void fillRounded(Box box, double radius, int colour) {
        graphics.setFill(paint(colour));
        graphics.fillRoundRect(box.x(), box.y(), box.width(), box.height(), 2 * radius, 2 * radius);
    }

    @Override
    public void fillBetween(Box left, Box right, int colour) {
        graphics.setFill(paint(colour));
        graphics.fillPolygon(
                new double[] {left.right(), right.x(), right.x(), left.right()},
                new double[] {left.y(), right.y(), right.bottom(), left.bottom()},
                4);
    }

    @Override
    public void text(String text, double x, double y, Anchor anchor, Type type, int colour) {
        double start = anchor == Anchor.START ? x : anchor.start(x, width(text, type));
        graphics.setFill(paint(colour));
        graphics.setFont(font(type));
        graphics.fillText(
                Printable.line(text),
                Math.rint(start * scale) / scale,
                Math.rint((y + type.baselineDrop()) * scale) / scale);
    }

    @Override
    public double width(String text, Type type) {
        ruler.setFont(font(type));
        ruler.setText(Printable.line(text));
        return ruler.getLayoutBounds().getWidth();
    }

    @Override
    public void cells(Box box, CellImage cells) {
        Box snapped = box.snapped(scale);
        Rendering wanted = new Rendering(
                cells, (int) Math.round(snapped.width() * scale), (int) Math.round(snapped.height() * scale));
        Image image =
                images.computeIfAbsent(wanted, key -> lastImages.containsKey(key) ? lastImages.get(key) : render(key));
        graphics.drawImage(image, snapped.x(), snapped.y(), snapped.width(), snapped.height());
    }

    private static Image render(Rendering wanted) {
        int[] pixels = new int[wanted.width() * wanted.height()];
        wanted.cells().paint(pixels, 0, wanted.width(), wanted.width(), wanted.height());
        return new WritableImage(new PixelBuffer<>(
                wanted.width(), wanted.height(), IntBuffer.wrap(pixels), PixelFormat.getIntArgbPreInstance()));
    }

    private Font font(Type type) {
        return fonts.computeIfAbsent(type, wanted -> switch (wanted.face()) {
            case REGULAR -> Font.font("Inter", wanted.size());
            case BOLD -> Font.font("Inter", FontWeight.BOLD, wanted.size());
            case MONO -> Font.font("JetBrains Mono NL", wanted.size());
        });
    }

    private static Color paint(int argb) {
        return Color.rgb(argb >> 16 & 0xFF, argb >> 8 & 0xFF, argb & 0xFF, (argb >>> 24) / 255.0);
    }
}
