package dev.keyheat.ui.kit;

import dev.keyheat.access.internal.Printable;
import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.CellImage;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.heatmap.Type;
import java.util.HashMap;
import java.util.Map;
import javafx.scene.canvas.Canvas;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.image.Image;
import javafx.scene.paint.Color;
import javafx.scene.text.Font;
import javafx.scene.text.FontWeight;
import javafx.scene.text.Text;

/** Paints on a JavaFX canvas. Cells are drawn pixel for device pixel, so they are sharp on any screen. */
final class CanvasSurface implements Surface {
    private static boolean fontsLoaded;

    private final Canvas canvas;
    private final GraphicsContext graphics;
    private final Text ruler = new Text();
    private final Map<Type, Font> fonts = new HashMap<>();
    private final CellPixels pixels = new CellPixels();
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

    /** Wipes the canvas for a new frame. A blank canvas is hidden, since drawn in software it costs as much as a full one. */
    void begin(double deviceScale) {
        scale = deviceScale;
        pixels.nextFrame();
        graphics.clearRect(0, 0, canvas.getWidth(), canvas.getHeight());
        canvas.setVisible(false);
    }

    @Override
    public void fill(Box box, int colour) {
        Box snapped = box.snapped(scale);
        fillWith(colour);
        graphics.fillRect(snapped.x(), snapped.y(), snapped.width(), snapped.height());
    }

    @Override
    public void fillRounded(Box box, double radius, int colour) {
        fillWith(colour);
        graphics.fillRoundRect(box.x(), box.y(), box.width(), box.height(), 2 * radius, 2 * radius);
    }

    @Override
    public void fillBetween(Box left, Box right, int colour) {
        fillWith(colour);
        graphics.fillPolygon(
                new double[] {left.right(), right.x(), right.x(), left.right()},
                new double[] {left.y(), right.y(), right.bottom(), left.bottom()},
                4);
    }

    @Override
    public void text(String text, double x, double y, Anchor anchor, Type type, int colour) {
        double start = anchor == Anchor.START ? x : anchor.start(x, width(text, type));
        fillWith(colour);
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
        Image image =
                pixels.of(cells, (int) Math.round(snapped.width() * scale), (int) Math.round(snapped.height() * scale));
        canvas.setVisible(true);
        graphics.drawImage(image, snapped.x(), snapped.y(), snapped.width(), snapped.height());
    }

    private Font font(Type type) {
        return fonts.computeIfAbsent(type, wanted -> switch (wanted.face()) {
            case REGULAR -> Font.font("Inter", wanted.size());
            case BOLD -> Font.font("Inter", FontWeight.BOLD, wanted.size());
            case MONO -> Font.font("JetBrains Mono NL", wanted.size());
        });
    }

    private void fillWith(int argb) {
        canvas.setVisible(true);
        graphics.setFill(Color.rgb(argb >> 16 & 0xFF, argb >> 8 & 0xFF, argb & 0xFF, (argb >>> 24) / 255.0));
    }
}
