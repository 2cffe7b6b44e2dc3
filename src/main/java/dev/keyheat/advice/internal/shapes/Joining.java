package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.advice.internal.chance.Run;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.heatmap.Bands;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Joins the pieces in which one shape is found: a bright core and its flanks, or a rise and its slow start. */
final class Joining {
    /** Two pieces of one shape span no more than this many times their own keys. */
    private static final int MOST_SPAN = 3;

    /** Busy rows have few to a band, so a gap of this part of two pieces' keys can be several bands and still not show. */
    private static final double SLIGHT_GAP = 0.05;

    /** The edges of two pieces of one shape differ by no more than so many windows. */
    private static final int WINDOWS_OF_AN_EDGE = 3;

    private static final double NEARLY_ALL = 0.9;

    /** Keys with this part of a block's rate of events are dark beside it. */
    private static final double FARES_BETTER = 0.02;

    /** A shape that comes by degrees wavers at its threshold for up to this part of its time. */
    private static final double SOFT_EDGE = 0.1;

    private final Grid grid;
    private final TableSchema table;
    private final List<Block> joined = new ArrayList<>();

    /** Whether the blocks are of operations, and not of slow, large or failing ones. */
    private final boolean ofLoad;

    private Joining(Grid grid, TableSchema table, boolean ofLoad) {
        this.ofLoad = ofLoad;
        this.grid = grid;
        this.table = table;
    }

    static List<Block> of(List<Block> pieces, Grid grid, TableSchema table) {
        return new Joining(grid, table, false).join(pieces);
    }

    /** For blocks of operations. Those that stand out against their own keys' usual load must come first. */
    static List<Block> ofLoad(List<Block> pieces, Grid grid, TableSchema table) {
        return withinEntities(new Joining(grid, table, true).join(pieces), grid.index(), table);
    }

    private List<Block> join(List<Block> pieces) {
        pieces.forEach(this::add);
        return List.copyOf(joined);
    }

    /** When one entity gets busy, its tails light up piece by piece beside its other rows. All that is one block. */
    private static List<Block> withinEntities(List<Block> blocks, AccessIndex index, TableSchema table) {
        List<Block> left = new ArrayList<>(blocks);
        for (Block block : blocks) {
            int middle = block.keys().from() + block.keys().size() / 2;
            RowType type = table.at(middle);
            if (!type.isBehindAnId() || !left.contains(block) || !block.steps().isEmpty()) {
                continue;
            }
            KeyRange entity = index.keysWithPrefix(type.entityOf(index.key(middle)));
            List<Block> pieces = left.stream()
                    .filter(other -> entity.span(other.keys()).equals(entity)
                            && TimeRanges.length(TimeRanges.shared(other.times(), block.times()))
                                    >= NEARLY_ALL * TimeRanges.length(other.times()))
                    .toList();
            if (pieces.size() > 1
                    && pieces.contains(block)
                    && 2 * block.time().length() < index.time().length()) {
                left.removeAll(pieces);
                left.add(new Block(
                        pieces.stream().map(Block::keys).reduce(KeyRange::span).orElseThrow(),
                        block.times(),
                        block.ratio()));
            }
        }
        return left;
    }

    /** A tail's keys are in use only in turn, so what befalls all requests for a while comes as a block in each row type. */
    static List<Block> acrossRowTypes(List<Block> blocks, Plane cells, TableSchema table) {
        Grid grid = cells.grid;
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
                            >= NEARLY_ALL * table.peersOf(block.keys()).size()
                    && leaveNothingCalm(meanwhile, block.times(), cells)) {
                left.removeAll(meanwhile);
                left.add(0, new Block(grid.index().whole().keys(), block.times(), block.ratio()));
            }
        }
        return left;
    }

    /** Whether some blocks have nearly all the accesses of some times, and the rest are too few to show that they fare better. */
    private static boolean leaveNothingCalm(List<Block> blocks, List<TimeRange> times, Plane cells) {
        Grid grid = cells.grid;
        double[] events = new double[2];
        double[] usual = new double[2];
        for (TimeRange time : times) {
            int from = grid.windows().windowOf(time.start());
            int to = grid.windows().windowOf(time.end() - 1) + 1;
            double[] observed = Plane.byBand(cells.observed, from, to);
            double[] expected = Plane.byBand(cells.expected, from, to);
            for (int band = 0; band < observed.length; band++) {
                KeyRange keys = grid.bands().get(band);
                int side = blocks.stream().anyMatch(block -> block.keys().overlaps(keys)) ? 0 : 1;
                // A tail's keys that are in use only in the windows at the edges may have missed it by a moment.
                boolean isTelling = side == 0
                        || to - from <= 2
                        || Arrays.stream(cells.expected[band], from + 1, to - 1).sum() > 0;
                events[side] += isTelling ? observed[band] : 0;
                usual[side] += isTelling ? expected[band] : 0;
            }
        }
        Run rest = new Run(0, 1, events[1], usual[1] * events[0] / usual[0]);
        return usual[0] >= NEARLY_ALL * (usual[0] + usual[1])
                && rest.support(FARES_BETTER) < Chance.SURPRISE_OF_A_SHAPE * cells.dispersion(0, cells.bands());
    }

    private void add(Block piece) {
        Optional<Block> core =
                joined.stream().filter(other -> belongTogether(other, piece)).findFirst();
        if (core.isEmpty()) {
            joined.add(new Block(piece.keys(), withoutFlickers(piece.times()), piece.ratio()));
            return;
        }
        if (isARushOn(core.get(), piece)) {
            if (!haveTheSameKeys(core.get(), piece)) {
                joined.add(new Block(piece.keys(), withoutFlickers(piece.times()), piece.ratio()));
            }
            return;
        }
        joined.remove(core.get());
        add(new Block(
                core.get().keys().span(piece.keys()),
                Stream.of(core.get(), piece)
                        .filter(one -> !blurs(one, core.get()) && !blurs(one, piece))
                        .flatMap(one -> one.times().stream())
                        .toList(),
                Math.max(core.get().ratio(), piece.ratio())));
    }

    /** A thin piece has too few events to show the pauses of a wide one beside it. */
    private boolean blurs(Block thin, Block wide) {
        return !ofLoad
                && thin.times().size() == 1
                && wide.times().size() > 1
                && thin.ratio() < wide.ratio()
                && MOST_SPAN * thin.keys().size() < wide.keys().size();
    }

    private boolean belongTogether(Block one, Block other) {
        Bands bands = grid.bands();
        boolean inNeighbouringBands = bands.bandOf(one.keys().from())
                        <= bands.bandOf(other.keys().to() - 1) + 1
                && bands.bandOf(other.keys().from()) <= bands.bandOf(one.keys().to() - 1) + 1;
        double own = (double) one.keys().size() + other.keys().size();
        boolean touch = (inNeighbouringBands || one.keys().span(other.keys()).size() <= (1 + SLIGHT_GAP) * own)
                && table.sections().sectionAt(one.keys().from())
                        == table.sections().sectionAt(other.keys().from());
        // Two popular rows may share a band, and the many ordinary ones between them make no range.
        boolean near = one.keys().span(other.keys()).size() <= MOST_SPAN * own;
        return touch
                && near
                && (haveTheSameKeys(one, other)
                        || (one.coincidesInTime(other.time()) && !sticksOutOf(one, other) && !sticksOutOf(other, one)));
    }

    private static boolean haveTheSameKeys(Block one, Block other) {
        return 2L * (one.keys().size() + other.keys().size())
                > 3L * one.keys().span(other.keys()).size();
    }

    /** Whether a block rises sharply out of keys that are bright all the time. Joined to those, it would lose its start and its end. */
    private boolean isARushOn(Block rush, Block piece) {
        double log = (double) grid.index().bulk().time().length();
        double own = TimeRanges.length(rush.times());
        return ofLoad
                && own < NEARLY_ALL * log
                && TimeRanges.length(Area.of(Stream.concat(rush.regions().stream(), piece.regions().stream())
                                        .toList())
                                .times())
                        >= NEARLY_ALL * log
                && OwnLoad.risesSharply(rush, grid);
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
