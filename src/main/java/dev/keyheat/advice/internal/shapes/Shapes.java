package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that stands out in a log's heatmaps.
 *
 * @param busy blocks of operations, those that come and go first
 * @param large blocks in which unusually many accesses move far more bytes than most
 * @param slow the same for latency
 * @param quiet blocks that have far fewer operations than their keys have at other times
 * @param mixed blocks in which writes are a far larger or smaller part of the accesses than at other times
 * @param parts large runs of keys whose load takes another course than their neighbours' does
 */
public record Shapes(
        List<Diagonal> diagonals,
        List<Block> busy,
        List<Block> large,
        List<Block> slow,
        List<Block> failing,
        List<Block> quiet,
        List<Block> mixed,
        List<KeyRange> parts) {
    /** The picture that is searched, in pixels: 120 windows by 500 bands at most. Edges come from the records. */
    private static final int WIDTH = 360;

    private static final int HEIGHT = 1_000;

    /** How many times the usual an amount must be. The second finds rare, extreme amounts where the first is common. */
    private static final List<Double> FAR_OVER_USUAL = List.of(3.0, 30.0);

    /** Where latencies hardly vary, one that doubles is plain to see, and is still under three times the usual. */
    private static final double OVER_A_STEADY_USUAL = 1.7;

    public static Shapes of(AccessIndex index, TableSchema table, Progress progress) {
        Grid grid = Grid.of(index, GridSpec.of(index).fitting(WIDTH, HEIGHT), progress);
        List<Diagonal> diagonals = DiagonalSearch.in(grid, table).stream()
                .map(diagonal -> FineDiagonals.amongItsOwnRounds(diagonal, index, table))
                .map(diagonal -> FineDiagonals.toItsEnds(diagonal, index, table))
                .map(diagonal -> diagonal.isOfNewKeys(table) ? diagonal : FineDiagonals.toItsTime(diagonal, index))
                .collect(Collectors.toCollection(ArrayList::new));
        List<Block> busy = new ArrayList<>();
        for (Block block : busy(grid, table, diagonals, progress)) {
            Optional<Diagonal> whole = FineDiagonals.through(block, index, table);
            if (whole.isEmpty()) {
                Optional.of(block).filter(own -> !isOneRound(own, index, table)).ifPresent(busy::add);
            } else if (diagonals.stream()
                    .noneMatch(known -> known.extent().overlaps(whole.get().middle()))) {
                diagonals.add(whole.get());
            }
        }
        RangeLoads loads = new RangeLoads(grid, table, diagonals, progress);
        return new Shapes(
                List.copyOf(diagonals),
                List.copyOf(busy),
                index.hasBytes() ? farOverUsual(grid, table, index::bytes, FAR_OVER_USUAL, progress) : List.of(),
                index.hasLatency() ? slow(grid, table, progress) : List.of(),
                index.hasStatus() ? failing(grid, table, progress) : List.of(),
                QuietSearch.in(grid, table, loads, progress),
                MixSearch.in(grid, table, loads, progress),
                KeyParts.of(loads, index));
    }

    /** The rounds of a counter that comes back cross one another, and the pieces of each look like blocks. */
    private static boolean isOneRound(Block block, AccessIndex index, TableSchema table) {
        RowType type = table.at(block.keys().from());
        return block.keys().size() > 1
                && table.peersOf(block.keys()).equals(type.keys())
                && Stems.comesBack(type, index)
                && !block.isHammeredAmong(type.keys(), KeySet.of(block.keys()).records(index), index);
    }

    /** The bytes that an ordinary access to an ordinary key moves. */
    public static double usualBytes(AccessIndex index) {
        return RatePlanes.usual(index, index::bytes);
    }

    /** The microseconds over which an access counts as slow. */
    public static double slowLatency(AccessIndex index) {
        return FAR_OVER_USUAL.get(0) * RatePlanes.usual(index, index::latencyMicros);
    }

    private static List<Block> busy(Grid grid, TableSchema table, List<Diagonal> diagonals, Progress progress) {
        BitSet moving = new BitSet();
        diagonals.stream()
                .filter(Diagonal::ownsItsKeys)
                .map(diagonal -> diagonal.extent().keys())
                .forEach(keys -> moving.set(
                        grid.bands().bandOf(keys.from()), grid.bands().bandOf(keys.to() - 1) + 1));
        UsualLoad usual = new UsualLoad(
                grid,
                IntStream.range(0, grid.bands().count())
                        .filter(band -> !moving.get(band))
                        .toArray());
        List<Block> blocks = new ArrayList<>();
        Plane typical = Plane.ofAccesses(grid, Plane.accesses(grid), usual.ofTypicalBand());
        for (Plane plane : List.of(Plane.ofAccesses(grid, Plane.accesses(grid), usual.ofOwnBand()), typical.copy())) {
            // The cells beside a diagonal hold its first and last accesses, which were too few to be bright.
            long margin = grid.windows().length();
            diagonals.forEach(diagonal -> diagonal.steps()
                    .forEach(step -> plane.claim(new Region(
                            step.keys(),
                            new TimeRange(
                                    step.time().start() - margin, step.time().end() + margin)))));
            blocks.forEach(block -> block.regions().forEach(plane::claim));
            blocks.addAll(BlockSearch.in(plane, table, progress));
        }
        diagonals.stream()
                .filter(Diagonal::ownsItsKeys)
                .forEach(diagonal -> blocks.addAll(BlocksOnDiagonals.of(diagonal, grid, table, progress)));
        return new Wedges(typical)
                        .among(
                                Joining.ofLoad(blocks, grid, table).stream()
                                        .map(block -> OwnLoad.withoutFalseEdges(
                                                OwnLoad.withoutFalsePauses(block, grid), grid))
                                        .toList(),
                                table)
                        .stream()
                        .flatMap(block -> OwnLoad.unlessSteady(block, grid).stream())
                        .toList();
    }

    private static List<Block> slow(Grid grid, TableSchema table, Progress progress) {
        AccessIndex index = grid.index();
        List<Block> far = farOverUsual(grid, table, index::latencyMicros, FAR_OVER_USUAL, progress);
        return far.isEmpty() && RatePlanes.mayStandOut(index, index::latencyMicros, OVER_A_STEADY_USUAL)
                ? farOverUsual(grid, table, index::latencyMicros, List.of(OVER_A_STEADY_USUAL), progress)
                : far;
    }

    private static List<Block> failing(Grid grid, TableSchema table, Progress progress) {
        RatePlanes.Found found =
                RatePlanes.search(RatePlanes.of(grid, grid.index()::failed, progress), table, progress);
        return joined(found, table);
    }

    /** A core would be joined to the block around it. */
    private static List<Block> joined(RatePlanes.Found found, TableSchema table) {
        Grid grid = found.cells().grid;
        List<Block> joined = Stream.concat(
                        Joining.acrossRowTypes(Joining.of(found.blocks(), grid, table), found.cells(), table).stream(),
                        Joining.of(found.cores(), grid, table).stream())
                .toList();
        return new Wedges(found.cells()).among(joined, table);
    }

    private static List<Block> farOverUsual(
            Grid grid, TableSchema table, IntToLongFunction amountOf, List<Double> factors, Progress progress) {
        double usual = RatePlanes.usual(grid.index(), amountOf);
        List<Block> blocks = new ArrayList<>();
        List<Block> cores = new ArrayList<>();
        List<Plane> searched = new ArrayList<>();
        // Each plane takes a pass over the records, which also shows whether the next would have anything in it.
        double[] greatest = {Double.POSITIVE_INFINITY};
        for (double factor : factors) {
            if (greatest[0] <= factor * usual) {
                break;
            }
            greatest[0] = 0;
            Plane plane = RatePlanes.of(
                    grid,
                    record -> {
                        double amount = (double) amountOf.applyAsLong(record);
                        greatest[0] = amount > greatest[0] ? amount : greatest[0];
                        return amount > factor * usual;
                    },
                    progress);

            blocks.forEach(block -> block.regions().forEach(plane::claim));
            RatePlanes.Found found = RatePlanes.search(plane, table, progress);
            blocks.addAll(found.blocks());
            cores.addAll(found.cores());
            searched.add(found.cells());
        }
        return joined(new RatePlanes.Found(blocks, cores, searched.get(0)), table);
    }
}
