package dev.keyheat.ui.selection;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Contrast;
import dev.keyheat.contrast.internal.Standouts;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.internal.FieldTree;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Breakdown.PrefixLoad;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.PrefixTree;
import dev.keyheat.index.Region;
import dev.keyheat.index.Summary;
import dev.keyheat.index.internal.SameKeys;
import dev.keyheat.index.internal.summary.RegionCounts;
import dev.keyheat.ui.state.Place;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.IntStream;

/**
 * All that the pane says about a place.
 * @param place of what the filter keeps
 * @param picked the same, as it lies on the map
 * @param load the place's keys as one band, over the place's time
 * @param records its earliest records
 * @param tree the index's keys by row type and field
 */
record Details(
        Place place,
        Place picked,
        Contrast contrast,
        List<Standout> standsOut,
        boolean selected,
        Summary summary,
        Grid load,
        List<PrefixLoad> prefixes,
        List<Integer> records,
        FieldTree tree) {
    /** With more values of a field than this, their next character makes a more useful level. */
    private static final int MOST_BRANCHES = 2_000;

    /** If so many branches are each under half the size that would make them few enough, chance is not the cause. */
    private static final int BRANCHES_PROBED = 24;

    static final int ROWS_LISTED = 8;
    static final int MOST_RECORDS = 1_000;

    /** None if a filter has left the index no key of the place. */
    static Optional<Details> of(AccessIndex index, Place picked, boolean selected, Progress progress) {
        return SameKeys.in(index, picked.index(), picked.region())
                .map(region -> of(new Place(index, region), picked, selected, progress));
    }

    private static Details of(Place place, Place picked, boolean selected, Progress progress) {
        AccessIndex index = place.index();
        Region region = place.region();
        ForkJoinTask<Contrast> sampling = ForkJoinTask.adapt(() -> Contrast.of(index, Area.of(List.of(region))))
                .fork();
        GridSpec oneBand = GridSpec.of(index)
                .withViewport(region)
                .withBuckets(1, GridSpec.AUTOMATIC, GridSpec.AUTOMATIC)
                .fitting(200, 0);
        ForkJoinTask<Grid> load =
                ForkJoinTask.adapt(() -> Grid.of(index, oneBand, progress)).fork();
        FieldTree tree = FieldTree.of(index, progress);
        List<PrefixTree.Branch> branches = region.keys().size() > 1 ? branches(tree, region.keys()) : List.of();
        List<KeyRange> ranges = branches.stream().map(PrefixTree.Branch::keys).toList();
        RegionCounts counts =
                RegionCounts.of(index, region, new RegionCounts.Wanted(ROWS_LISTED, ranges, MOST_RECORDS), progress);
        Contrast contrast = sampling.join();
        return new Details(
                place,
                picked,
                contrast,
                Standouts.of(contrast),
                selected,
                counts.summary(),
                load.join(),
                RegionCounts.loads(branches, counts.ranges()),
                counts.earliest(),
                tree);
    }

    private static List<PrefixTree.Branch> branches(FieldTree tree, KeyRange keys) {
        List<PrefixTree.Branch> children = hasFarTooMany(tree, keys) ? List.of() : tree.children(keys, MOST_BRANCHES);
        // The leading bytes of a binary number are no prefix that anyone could read.
        return children.isEmpty() && !tree.isBinary() ? new PrefixTree(tree.index()).byNextCharacter(keys) : children;
    }

    /** Tells from a few evenly spread branches what listing the most of them would take some milliseconds to show. */
    private static boolean hasFarTooMany(FieldTree tree, KeyRange keys) {
        int depth = tree.sharedDepth(keys) + 1;
        return tree.rowTypeRuns(keys).size() == 1
                && IntStream.range(0, BRANCHES_PROBED)
                        .map(probe -> keys.from() + (int) ((long) keys.size() * probe / BRANCHES_PROBED))
                        .allMatch(rank -> tree.branchAt(rank, depth).keys().size() < keys.size() / (2 * MOST_BRANCHES));
    }

    String heading() {
        int keys = place.region().keys().size();
        return !selected ? "Everything in view" : keys == 1 ? "One key" : Figures.counted(keys, "key");
    }

    /** The place's time. Where that runs to the end of the log, it ends with the last access and not just past it. */
    TimeRange time() {
        TimeRange time = place.region().time();
        return time.end() == place.index().bulk().time().end() ? new TimeRange(time.start(), time.end() - 1) : time;
    }

    double share() {
        return (double) summary.accesses() / place.index().accesses();
    }

    /** Accesses a second, over the part of the place's time that the log covers. */
    double rate() {
        TimeRange time = place.region().time();
        AccessIndex index = place.index();
        long end = Math.min(time.end(), index.time().end() - 1 + index.clockStep());
        return 1_000.0
                * summary.accesses()
                / Math.max(1, end - Math.max(time.start(), index.time().start()));
    }

    /** Why the place is as bright as it is, in a sentence or two. */
    String explanation() {
        AccessIndex index = place.index();
        if (summary.accesses() == 0) {
            return "Nothing touched these keys in this time.";
        } else if (!selected) {
            return "Click a cell, a prefix or a margin, or drag across the heatmap, to look closer.";
        }
        int keys = place.region().keys().size();
        double timeShare = Math.min(
                1, (double) place.region().time().length() / index.bulk().time().length());
        double overEven = share() / (timeShare * keys / index.keys());
        String level = overEven >= 2
                ? Figures.ratio(overEven) + " times as busy as an even spread would make " + (keys == 1 ? "it" : "them")
                : overEven <= 0.5 ? "quieter than the average key" : "about as busy as the average key";
        String sentence = (keys == 1 ? "This key is " : "These keys are ") + level + ".";
        long top = summary.topKeys().get(0).accesses();
        if (keys > 1 && 2 * top > summary.accesses() && top > 1) {
            return sentence + " One of them takes " + Figures.percent((double) top / summary.accesses())
                    + " of their load.";
        }
        boolean once = keys > 1 && top == 1 && summary.accesses(Operation.WRITE) == summary.accesses();
        return sentence + (once && overEven >= 2 ? " Each is written just once: the range is hot, not a row." : "");
    }
}
