package dev.keyheat.export;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.cluster.Replay;
import dev.keyheat.cluster.internal.NodeShares;
import dev.keyheat.heatmap.Annotations;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Picture;
import dev.keyheat.heatmap.Picture.Panel;
import dev.keyheat.heatmap.internal.Abbreviations;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.rekey.internal.ExampleRow;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.simulate.internal.Merging;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.internal.Rules;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The same traffic under several keys, side by side: heatmaps on one colour scale, each over its nodes' load. */
public record Comparison(List<Design> designs) {
    /** The usual title of a picture of two designs. */
    public static final String TITLE = "The same traffic under two row keys";

    /**
     * One key design. Get the grids of all but the first from {@link Grid#alongside}.
     *
     * @param example one of its keys, which says more to most readers than a template does
     * @param template the one that the heading quotes, if it quotes one
     * @param mergedKeys the records that it loses, because they share a key
     */
    public record Design(
            String heading,
            Grid grid,
            Replay replay,
            Optional<RowKey> example,
            Optional<KeyTemplate> template,
            long mergedKeys) {
        public Design(
                String heading, Grid grid, Replay replay, Optional<RowKey> example, Optional<KeyTemplate> template) {
            this(heading, grid, replay, example, template, 0);
        }

        public Design(String heading, Grid grid, Replay replay, Optional<RowKey> example) {
            this(heading, grid, replay, example, Optional.empty());
        }

        public Design(String heading, Grid grid, Replay replay) {
            this(heading, grid, replay, Optional.empty());
        }

        /** A template's rules quote the log's keys, so redaction reaches into the heading. */
        public String showHeading(KeyStyle style) {
            return template.map(quoted -> heading.replace(quoted.toString(), Rules.show(quoted, style)))
                    .orElse(heading);
        }

        /** The example in words, or nothing. */
        public String showExample(KeyStyle style) {
            return example.map(key -> "e.g. " + style.name(key)).orElse("");
        }

        /** As {@link #showExample(KeyStyle)}, with a binary key's fields decoded, as the key axis has them. */
        public String showExample(Look look) {
            return exampleKey(look).map(key -> "e.g. " + key).orElse("");
        }

        private Optional<String> exampleKey(Look look) {
            return example.map(key -> {
                KeySchema schema = Schemas.of(grid.index()).typeOf(key).schema();
                return schema.isBinary()
                        ? schema.show(key, look.keys(), look.zone())
                        : look.keys().name(key);
            });
        }

        /** {@code 8.7 of 10 nodes effective}, and the rows that merge, if any do. */
        public String outcome() {
            return replay.effectiveNodes().isPresent()
                    ? Figures.oneDecimal(replay.effectiveNodes().getAsDouble()) + " of "
                            + Figures.counted(replay.nodes(), "node") + " effective" + Merging.besideScore(mergedKeys)
                    : "Too little data to replay";
        }

        /** Each node's part of the whole load; none if there was too little to replay. */
        public List<Double> nodeShares() {
            return NodeShares.of(replay);
        }
    }

    /** A log as it is, beside the same log under a template, with one row's key under each. */
    public static Comparison beforeAndAfter(
            Grid before, Replay replay, Rekeyed after, Replay afterReplay, Progress progress) {
        ExampleRow example = ExampleRow.of(before.index(), after.template());
        // Both schemas are worked out here, so that showing the examples takes no time.
        Schemas.of(before.index(), progress);
        Schemas.of(after.index(), progress);
        return new Comparison(List.of(
                new Design("Before", before, replay, Optional.of(example.before())),
                new Design(
                        "After: " + after.template(),
                        before.alongside(after.index(), progress),
                        afterReplay,
                        example.after(),
                        Optional.of(after.template()),
                        after.mergedKeys())));
    }

    /** Each design's example in words. Long keys lose most of the start that they share, so that what differs is in sight. */
    public List<String> showExamples(Look look) {
        List<String> keys = designs.stream()
                .map(design -> design.exampleKey(look).orElse(""))
                .toList();
        return Abbreviations.withoutALongStart(keys).stream()
                .map(key -> key.isEmpty() ? "" : "e.g. " + key)
                .toList();
    }

    public Picture picture(String title, double brightness, Look look) {
        List<String> examples = showExamples(look);
        List<Heatmap> maps =
                Heatmap.onOneScale(designs.stream().map(Design::grid).toList(), brightness, look);
        List<Panel> panels = IntStream.range(0, designs.size())
                .mapToObj(i -> {
                    Design design = designs.get(i);
                    return new Panel(
                            maps.get(i),
                            Annotations.NONE,
                            design.showHeading(look.keys()),
                            design.outcome(),
                            examples.get(i),
                            design.nodeShares());
                })
                .toList();
        return new Picture(title, panels);
    }
}
