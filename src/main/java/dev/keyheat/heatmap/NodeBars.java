package dev.keyheat.heatmap;

import dev.keyheat.access.Figures;
import dev.keyheat.heatmap.Surface.Anchor;
import java.util.List;

/** A bar for each node of a cluster, showing its share of the work. */
public final class NodeBars {
    /** A node with more than this many fair shares is painted as overloaded. */
    private static final double OVERLOAD = 1 / 0.6;

    private NodeBars() {}

    /** The share that should fill a bar when these clusters are seen together. An even load never looks full. */
    public static double tallest(List<List<Double>> clusters) {
        return clusters.stream()
                .flatMapToDouble(shares -> shares.stream().mapToDouble(share -> Math.max(share, 2.5 / shares.size())))
                .max()
                .orElse(1);
    }

    /**
     * Paints the bars over their numbers.
     *
     * @param shares each node's part of all load; while a log is played they add up to less than 1
     * @param tallest the share that fills the box; pictures that are compared pass the same
     */
    public static void paint(Surface surface, Box box, List<Double> shares, double tallest, Look look) {
        Palette palette = look.palette();
        int nodes = shares.size();
        double total = shares.stream().mapToDouble(Double::doubleValue).sum();
        double slot = box.width() / nodes;
        boolean numbered = slot >= surface.width(Integer.toString(nodes), look.regular()) + look.em(0.3);
        Box bars = Box.between(box.x(), box.y(), box.right(), box.bottom() - (numbered ? look.em(1.4) : 0));
        for (int node = 0; node < nodes; node++) {
            double share = shares.get(node);
            Box track = new Box(bars.x() + node * slot + 0.06 * slot, bars.y(), 0.88 * slot, bars.height());
            surface.fill(track, palette.panel());
            double height = track.height() * Math.min(1, share / tallest);
            if (share > 0) {
                int colour = share * nodes > OVERLOAD * total ? palette.alarm() : palette.accent();
                surface.fill(new Box(track.x(), track.bottom() - Math.max(1, height), track.width(), height), colour);
            }
            String percent = Figures.whole(total == 0 ? 0 : Math.round(100 * share / total)) + "%";
            if (surface.width("100%", look.regular()) <= track.width() && track.height() >= look.em(3)) {
                boolean inside = height > track.height() / 2;
                double y = track.bottom() - height + (inside ? 1 : -1) * look.em(0.8);
                surface.text(
                        percent,
                        track.centreX(),
                        y,
                        Anchor.MIDDLE,
                        look.regular(),
                        inside ? palette.background() : palette.muted());
            }
            if (numbered) {
                surface.text(
                        Integer.toString(node + 1),
                        track.centreX(),
                        bars.bottom() + look.em(0.8),
                        Anchor.MIDDLE,
                        look.regular(),
                        palette.muted());
            }
        }
    }

    /** Says what the bars in a box are, to the left of it. */
    public static void paintName(Surface surface, Box box, Look look) {
        surface.text(
                "Nodes",
                box.x() - look.em(0.7),
                box.centreY() - look.em(0.7),
                Anchor.END,
                look.regular(),
                look.palette().muted());
    }
}
