package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.heatmap.Bands;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Joins the pieces in which one shape is found: a bright core and its flanks, or a rise and its slow start. */
final class Joining {
    /** Two pieces of one shape span no more than this many times their own keys. */
    private static final int MOST_SPAN = 3;

    /** The edges of two pieces of one shape differ by no more than so many windows. */
    private static final int WINDOWS_OF_AN_EDGE = 3;

    private static final double NEARLY_ALL = 0.9;

    /** A shape that comes by degrees wavers at its threshold for up to this part of its time. */
    private static final double SOFT_EDGE = 0.1;

    private final Grid grid;
    private final TableSchema table;
    private final List<Block> joined = new ArrayList<>();

    private Joining(Grid grid, TableSchema table) {
        this.grid = grid;
        this.table = table;
    }

    static List<Block> of(List<Block> pieces, Grid grid, TableSchema table) {
        Joining joining = new Joining(grid, table);
        pieces.forEach(joining::add);
        return List.copyOf(joining.joined);
    }

    /** A tail's keys are in use only in turn, so what befalls all requests for a while comes as a block in each row type. */
    static List<Block> acrossRowTypes(List<Block> blocks, Grid grid, TableSchema table) {
        List<Block> left = new ArrayList<>(blocks);
        for (Block block : blocks) {
            List<Block> meanwhile = left.stream()
                    .filter(other -> TimeRanges.length(TimeRanges.shared(other.times(), block.times()))
                            >= NEARLY_ALL * TimeRanges.length(other.times()))
                    .toList();
            if (table.hasSeveral()
                    && left.contains(block)
                    && !Block.isWholeTable(block.keys(), grid.index())
                    && block.keys().size()
                            >= NEARLY_ALL * table.at(block.keys().from()).keys().size()
                    && shareOfTheLoad(meanwhile, block.times(), grid) >= NEARLY_ALL) {
                left.removeAll(meanwhile);
                left.add(0, new Block(grid.index().whole().keys(), block.times(), block.ratio()));
            }
        }
        return left;
    }

    /** Of the accesses in some times, the part in the bands of some blocks. */
    private static double shareOfTheLoad(List<Block> blocks, List<TimeRange> times, Grid grid) {
        double[][] accesses = Plane.accesses(grid);
        double[] loads = new double[accesses.length];
        for (TimeRange time : times) {
            double[] during = Plane.byBand(
                    accesses,
                    grid.windows().windowOf(time.start()),
                    grid.windows().windowOf(time.end() - 1) + 1);
            Arrays.setAll(loads, band -> loads[band] + during[band]);
        }
        return IntStream.range(0, loads.length)
                        .filter(band -> blocks.stream()
                                .anyMatch(block ->
                                        block.keys().overlaps(grid.bands().get(band))))
                        .mapToDouble(band -> loads[band])
                        .sum()
                / Arrays.stream(loads).sum();
    }

    private void add(Block piece) {
        Optional<Block> core =
                joined.stream().filter(other -> belongTogether(other, piece)).findFirst();
        if (core.isEmpty()) {
            joined.add(new Block(piece.keys(), withoutFlickers(piece.times()), piece.ratio()));
            return;
        }
        joined.remove(core.get());
        add(new Block(
                core.get().keys().span(piece.keys()),
                Stream.concat(core.get().times().stream(), piece.times().stream())
                        .toList(),
                Math.max(core.get().ratio(), piece.ratio())));
    }

    private boolean belongTogether(Block one, Block other) {
        Bands bands = grid.bands();
        boolean touch = bands.bandOf(one.keys().from())
                        <= bands.bandOf(other.keys().to() - 1) + 1
                && bands.bandOf(other.keys().from()) <= bands.bandOf(one.keys().to() - 1) + 1
                && table.indexAt(one.keys().from())
                        == table.indexAt(other.keys().from());
        boolean sameKeys = 2L * (one.keys().size() + other.keys().size())
                > 3L * one.keys().span(other.keys()).size();
        // Two popular rows may share a band, and the many ordinary ones between them make no range.
        boolean near = one.keys().span(other.keys()).size()
                <= MOST_SPAN * ((long) one.keys().size() + other.keys().size());
        return touch
                && near
                && (sameKeys
                        || (one.coincidesInTime(other.time()) && !sticksOutOf(one, other) && !sticksOutOf(other, one)));
    }

    /** Whether a range stands out at times when the whole table does not. */
    private boolean sticksOutOf(Block range, Block table) {
        return Block.isWholeTable(table.keys(), grid.index())
                && TimeRanges.length(range.times()) - TimeRanges.length(TimeRanges.shared(range.times(), table.times()))
                        > WINDOWS_OF_AN_EDGE * (double) grid.windows().length();
    }

    private List<TimeRange> withoutFlickers(List<TimeRange> times) {
        List<TimeRange> steady = new ArrayList<>();
        times.stream().sorted(Comparator.comparingLong(TimeRange::start)).forEachOrdered(time -> {
            int last = steady.size() - 1;
            boolean follows = last >= 0 && areOne(steady.get(last), time);
            steady.add(follows ? steady.remove(last).span(time) : time);
        });
        return List.copyOf(steady);
    }

    /** A pause of less than a window does not show in the picture. Nor is a blip beside a long time more than its soft edge. */
    private boolean areOne(TimeRange earlier, TimeRange later) {
        long window = grid.windows().length();
        long pause = later.start() - earlier.end();
        return pause < window
                || (Math.min(earlier.length(), later.length()) < window
                        && pause < SOFT_EDGE * (double) Math.max(earlier.length(), later.length()));
    }
}
