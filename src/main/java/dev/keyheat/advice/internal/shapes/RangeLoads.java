package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Bisection;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Windows;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The load of each of some neighbouring key ranges in each window, beside how busy the table as a whole is then. */
final class RangeLoads {
    /** The keys behind one stem are one range, which counts for no more than so many bands. */
    private static final double MOST_BANDS_A_VOTE = 2;

    private final Stems stems;
    private final List<Region> sweeps;
    private final double mostKeysAVote;
    private final int[] cuts;
    private final double[][] loads;
    private final double[] totals;
    private final double[] activity;
    private final double dispersion;

    RangeLoads(Grid grid, TableSchema schema, List<Diagonal> diagonals, Progress progress) {
        AccessIndex index = grid.index();
        stems = new Stems(index, schema, diagonals);
        sweeps = diagonals.stream()
                .filter(diagonal -> !diagonal.ownsItsKeys())
                .flatMap(diagonal -> diagonal.steps().stream())
                .toList();
        cuts = stems.cutsAt(IntStream.concat(
                IntStream.range(0, grid.bands().count())
                        .map(band -> grid.bands().get(band).from()),
                IntStream.of(index.keys())));
        loads = new double[cuts.length - 1][];
        for (int range = 0; range < loads.length; range++) {
            progress.check();
            loads[range] = count(grid, keys(range, range + 1));
        }
        sweeps.forEach(step -> leaveOut(step, grid.windows()));
        leaveOutGaps();
        totals = Plane.byBand(loads, 0, grid.windows().count());
        // Each key has one vote, so that a storm on a few does not pass for the table's rhythm. Nor does one tail.
        mostKeysAVote = MOST_BANDS_A_VOTE * index.keys() / grid.bands().count();
        double[] votes = IntStream.range(0, loads.length)
                .mapToDouble(
                        range -> Math.min(mostKeysAVote, keys(range, range + 1).size()))
                .toArray();
        double allVotes = DoubleStream.of(votes).sum();
        activity = new double[grid.windows().count()];
        for (int range = 0; range < loads.length; range++) {
            double vote = votes[range] / Math.max(1, totals[range]) / allVotes;
            for (int window = 0; window < activity.length; window++) {
                activity[window] += vote * loads[range][window];
            }
        }
        dispersion = measureDispersion(index);
    }

    /** The accesses of some keys in each of a grid's windows. Only the bands that they share with others are counted again. */
    static double[] count(Grid grid, KeyRange keys) {
        return count(grid, keys, record -> true);
    }

    /** The same for a grid whose metric counts only the records that pass a test. */
    static double[] count(Grid grid, KeyRange keys, IntPredicate counted) {
        double[] counts = new double[grid.windows().count()];
        for (int band = grid.bands().bandOf(keys.from()); band <= grid.bands().bandOf(keys.to() - 1); band++) {
            KeyRange all = grid.bands().get(band);
            KeyRange own = KeyRanges.shared(all, keys);
            double[] part = own.equals(all) ? null : count(grid.index(), own, grid.windows(), counted);
            for (int window = 0; window < counts.length; window++) {
                counts[window] += part == null ? grid.value(band, window) : part[window];
            }
        }
        return counts;
    }

    /** The accesses of some keys in each of some windows. */
    static double[] count(AccessIndex index, KeyRange keys, Windows windows) {
        return count(index, keys, windows, record -> true);
    }

    /** Of those, the ones whose records pass a test. */
    static double[] count(AccessIndex index, KeyRange keys, Windows windows, IntPredicate counted) {
        double[] counts = new double[windows.count()];
        TimeRange time = windows.time();
        for (int record = index.firstRecord(keys.from()), end = index.firstRecord(keys.to()); record < end; record++) {
            long moment = index.time(record);
            if (time.contains(moment) && counted.test(record)) {
                counts[windows.windowOf(moment)] += (double) index.count(record);
            }
        }
        return counts;
    }

    /** The cells of a sweep's step get no more than the middling cell of their range. */
    private void leaveOut(Region step, Windows windows) {
        int from = windows.windowOf(step.time().start());
        int to = windows.windowOf(step.time().end() - 1) + 1;
        for (int range = rangeAt(step.keys().from());
                range <= rangeAt(step.keys().to() - 1);
                range++) {
            double[] own = loads[range];
            double usual = Sampling.median(DoubleStream.of(own));
            IntStream.range(from, to).forEach(window -> own[window] = Math.min(own[window], usual));
        }
    }

    /** The windows beside a gap in the log, or at its ends, are only partly logged. They count as part of the gap. */
    private void leaveOutGaps() {
        double[] whole = Plane.byWindow(loads, 0, loads.length);
        IntStream.range(0, whole.length)
                .filter(at -> at == 0 || at == whole.length - 1 || whole[at - 1] == 0 || whole[at + 1] == 0)
                .forEach(window -> Stream.of(loads).forEach(range -> range[window] = 0));
    }

    Stems stems() {
        return stems;
    }

    /** The steps of any, which are no part of a range's own load. */
    List<Region> sweeps() {
        return sweeps;
    }

    int ranges() {
        return loads.length;
    }

    /** The keys of the ranges from one up to but not including another. */
    KeyRange keys(int from, int to) {
        return new KeyRange(cuts[from], cuts[to]);
    }

    /** The longest run of ranges that each have a full vote; none if all have. A tail may take over the load that those lose. */
    Optional<KeyRange> besideTheTails() {
        int[] tails = IntStream.range(-1, ranges() + 1)
                .filter(range ->
                        range < 0 || range == ranges() || keys(range, range + 1).size() > mostKeysAVote)
                .toArray();
        return IntStream.range(1, tails.length > 2 ? tails.length : 0)
                .mapToObj(at -> keys(tails[at - 1] + 1, tails[at]))
                .filter(keys -> keys.size() > 0)
                .max(Comparator.comparingInt(KeyRange::size));
    }

    int rangeAt(int rank) {
        return Bisection.first(1, cuts.length, at -> cuts[at] > rank) - 1;
    }

    /** By range and window. Not to be changed. */
    double[][] loads() {
        return loads;
    }

    /** Each window's part of an ordinary key's load; 0 in a gap. Not to be changed. */
    double[] activity() {
        return activity;
    }

    /** How much counts differ by chance, going by neighbouring windows, since dark blocks may fill most of the picture. */
    double dispersion() {
        return dispersion;
    }

    private double measureDispersion(AccessIndex index) {
        double[][] fromNeighbours = Stream.of(loads)
                .map(range -> IntStream.range(0, range.length)
                        .mapToDouble(at -> at > 0 && activity[at] > 0
                                ? (range[at - 1] + range[at + 1])
                                        * activity[at]
                                        / Math.max(activity[at], activity[at - 1] + activity[at + 1])
                                : 0)
                        .toArray())
                .toArray(double[][]::new);
        return Chance.dispersion(index, loads, fromNeighbours);
    }

    /** What each range would have in each window if it went as the table does. */
    double[][] expected() {
        return DoubleStream.of(totals)
                .mapToObj(total ->
                        DoubleStream.of(activity).map(part -> part * total).toArray())
                .toArray(double[][]::new);
    }
}
