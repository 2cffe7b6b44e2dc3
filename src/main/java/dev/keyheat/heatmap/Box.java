package dev.keyheat.heatmap;

import java.util.List;
import java.util.stream.IntStream;

/** A rectangle on a {@link Surface}. */
public record Box(double x, double y, double width, double height) {
    public static Box between(double left, double top, double right, double bottom) {
        return new Box(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
    }

    public double right() {
        return x + width;
    }

    public double bottom() {
        return y + height;
    }

    public double centreX() {
        return x + width / 2;
    }

    public double centreY() {
        return y + height / 2;
    }

    public boolean contains(double pointX, double pointY) {
        return pointX >= x && pointX < right() && pointY >= y && pointY < bottom();
    }

    public boolean overlaps(Box other) {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }

    /** Smaller on every side; larger for a negative margin. */
    public Box inset(double margin) {
        return between(x + margin, y + margin, right() - margin, bottom() - margin);
    }

    /** With its edges on whole device pixels, of which there are {@code scale} to a unit, and at least one each way. */
    public Box snapped(double scale) {
        double left = Math.rint(x * scale);
        double top = Math.rint(y * scale);
        double across = Math.max(1, Math.rint(right() * scale) - left);
        double down = Math.max(1, Math.rint(bottom() * scale) - top);
        return new Box(left / scale, top / scale, across / scale, down / scale);
    }

    /** Cut into equally wide columns with gaps between them. */
    public List<Box> columns(int count, double gap) {
        double each = (width - gap * (count - 1)) / count;
        return IntStream.range(0, count)
                .mapToObj(i -> new Box(x + i * (each + gap), y, each, height))
                .toList();
    }

    /** The same size, moved as little as needed to lie inside another box. */
    public Box keptIn(Box outer) {
        return new Box(
                Math.max(outer.x, Math.min(x, outer.right() - width)),
                Math.max(outer.y, Math.min(y, outer.bottom() - height)),
                width,
                height);
    }
}
