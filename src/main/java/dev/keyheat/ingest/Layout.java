package dev.keyheat.ingest;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Placement;
import java.util.List;
import java.util.function.Function;

/**
 * How one file is to be read, as its format has worked out from its head.
 *
 * @param start how many bytes of titles and header come before the records
 * @param inOrder whether one reader must see every record in turn
 * @param header the names of the columns, if the file has a header that a later file may lack
 */
record Layout(
        Clock clock,
        Placement placement,
        int sampleEvery,
        int start,
        Chunks.Cutter cutter,
        boolean inOrder,
        Function<Outlet, ChunkReader> readers,
        List<String> header,
        List<String> warnings) {

    /** One record a line, each of which can be read without the others. */
    static Layout ofLines(Clock clock, Placement placement, Function<Outlet, ChunkReader> readers) {
        return new Layout(
                clock, placement, 1, 0, Chunks.Cutter.LINES, clock == Clock.LINE_ORDER, readers, List.of(), List.of());
    }

    /** For records that depend on those before them. */
    static Layout ofSequence(Clock clock, int start, Chunks.Cutter cutter, Function<Outlet, ChunkReader> readers) {
        return new Layout(clock, Placement.RANGE, 1, start, cutter, true, readers, List.of(), List.of());
    }

    Layout with(Clock otherClock, Placement otherPlacement) {
        return new Layout(otherClock, otherPlacement, sampleEvery, start, cutter, inOrder, readers, header, warnings);
    }
}
