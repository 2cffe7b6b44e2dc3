package dev.keyheat.lessons;

import java.util.List;
import java.util.stream.Stream;

/**
 * What a step or a question shows: some designs, side by side.
 *
 * @param reads the names of the queries whose cost is measured
 * @param focus a table shows the rows whose keys contain one of these, or with none its first rows
 * @param qualifier the column that a table picks out, or empty
 */
public record Exhibit(
        Kind kind, List<Design> designs, List<String> reads, boolean drawsReads, List<String> focus, String qualifier) {
    public static final int MOST_DESIGNS = 4;

    /** How the designs are shown. */
    public enum Kind {
        /** Heatmaps over node bars, and below them any reads. */
        HEATMAP,
        /** The same, played through time where that can be done. */
        PLAY,
        /** Where each read falls in the table, and what it costs. */
        READS,
        /** Some rows with their cells. */
        TABLE,
        /** Some row keys, in order. */
        KEYS;

        public boolean showsRows() {
            return this == TABLE || this == KEYS;
        }
    }

    public Exhibit with(List<Design> others) {
        return new Exhibit(kind, List.copyOf(others), reads, drawsReads, focus, qualifier);
    }

    /** Its reads are still measured, for any text that quotes them. */
    public Exhibit withReadsHidden() {
        return new Exhibit(kind, designs, reads, false, focus, qualifier);
    }

    /** The reads that are drawn. */
    public List<String> drawnReads() {
        return drawsReads ? reads : List.of();
    }

    /** Many tables at once each get fewer rows. */
    int rowsShown() {
        return designs.size() > 2 ? 3 : 8;
    }

    /** With one more design at the end. */
    public Exhibit plus(Design design) {
        return with(Stream.concat(designs.stream(), Stream.of(design)).toList());
    }
}
