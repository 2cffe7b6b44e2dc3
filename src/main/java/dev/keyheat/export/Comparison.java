package dev.keyheat.export;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Progress;
import dev.keyheat.cluster.Replay;
import dev.keyheat.heatmap.Annotations;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Picture;
import dev.keyheat.heatmap.Picture.Panel;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.template.KeyTemplate;
import java.util.List;
import java.util.stream.IntStream;

/** The same traffic under several keys, side by side: heatmaps on one colour scale, each over its nodes' load. */
public record Comparison(List<Design> designs) {
    /** One key design. Get the grids of all but the first from {@link Grid#alongside}. */
    public record Design(String heading, Grid grid, Replay replay) {
        /** {@code 8.7 of 10 nodes effective}. */
        public String outcome() {
            return replay.effectiveNodes().isPresent()
                    ? Figures.oneDecimal(replay.effectiveNodes().getAsDouble()) + " of "
                            + Figures.counted(replay.nodes(), "node") + " effective"
                    : "Too little data to replay";
        }

        /** Each node's part of the whole load; none if there was too little to replay. */
        public List<Double> nodeShares() {
            double[] loads =
                    IntStream.range(0, replay.nodes()).mapToDouble(replay::load).toArray();
            double total = IntStream.range(0, loads.length)
                    .mapToDouble(node -> loads[node])
                    .sum();
            return IntStream.range(0, total > 0 ? loads.length : 0)
                    .mapToObj(node -> loads[node] / total)
                    .toList();
        }
    }

    /** A log as it is, beside the same log under a template. */
    public static Comparison beforeAndAfter(
            Grid before,
            Replay replay,
            AccessIndex after,
            KeyTemplate template,
            Replay afterReplay,
            Progress progress) {
        return new Comparison(List.of(
                new Design("Before: as logged", before, replay),
                new Design("After: " + template, before.alongside(after, progress), afterReplay)));
    }

    public Picture picture(String title, double brightness, Look look) {
        List<Heatmap> maps =
                Heatmap.onOneScale(designs.stream().map(Design::grid).toList(), brightness, look);
        List<Panel> panels = IntStream.range(0, designs.size())
                .mapToObj(i -> {
                    Design design = designs.get(i);
                    return new Panel(
                            maps.get(i), Annotations.NONE, design.heading(), design.outcome(), design.nodeShares());
                })
                .toList();
        return new Picture(title, panels);
    }
}
