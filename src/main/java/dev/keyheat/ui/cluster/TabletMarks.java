package dev.keyheat.ui.cluster;

import dev.keyheat.access.TimeRange;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.cluster.Tablet;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.SameKeys;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Place;
import dev.keyheat.ui.state.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Keeps tablet boundaries, and the chosen node's key ranges, drawn over the heatmap. */
final class TabletMarks {
    private record Marks(List<Region> boundaries, List<Region> lit) {}

    /** More than these could not be told apart on a screen, so the rest are left out until the user zooms in. */
    private static final int MOST_PERIODS = 120;

    private static final int MOST_BOUNDARIES_A_PERIOD = 100;
    private static final int MOST_LIT_A_PERIOD = 200;

    private final ClusterModel model;
    private final Workspace workspace;
    private final Job job;

    /** Others light regions too, and theirs are not this class's to put out. */
    private List<Region> lit = List.of();

    TabletMarks(ClusterModel model, Shell shell) {
        this.model = model;
        workspace = shell.workspace();
        job = new Job(shell.dialogs()::failure);
    }

    void follow() {
        Stream.of(
                        model.figures(),
                        model.chosenNode(),
                        model.boundariesShown(),
                        workspace.navigation().viewport())
                .forEach(cause -> cause.addListener((changed, before, now) -> update()));
    }

    private void update() {
        int node = model.chosenNode().get();
        boolean boundaries = model.boundariesShown().get();
        Optional<Place> viewport = workspace.navigation().viewport().getValue();
        Optional<ClusterFigures> figures = model.figures().getValue().filter(known -> viewport.isPresent());
        if (figures.isEmpty() || (!boundaries && node == ClusterModel.NO_NODE)) {
            job.cancel();
            show(new Marks(List.of(), List.of()));
        } else {
            job.start(progress -> marks(figures.get(), viewport.orElseThrow(), boundaries, node), this::show);
        }
    }

    private void show(Marks marks) {
        workspace
                .map()
                .annotate(all -> (marks.lit.isEmpty() && !all.lit().equals(lit) ? all : all.withLit(marks.lit))
                        .withBoundaries(marks.boundaries));
        lit = marks.lit;
    }

    /** The replay is of what the filter keeps, or of a followed log's earlier state, so its keys are looked up anew. */
    private static Marks marks(ClusterFigures figures, Place view, boolean withBoundaries, int node) {
        AccessIndex index = figures.index();
        UnaryOperator<List<Region>> inView = regions -> regions.stream()
                .flatMap(region -> SameKeys.in(view.index(), index, region).stream())
                .toList();
        return SameKeys.in(index, view.index(), view.region())
                .map(kept -> marks(figures.replay(), kept, withBoundaries, node))
                .map(marks -> new Marks(inView.apply(marks.boundaries), inView.apply(marks.lit)))
                .orElse(new Marks(List.of(), List.of()));
    }

    private static Marks marks(Replay replay, Region view, boolean withBoundaries, int node) {
        List<Period> periods = replay.periods().stream()
                .filter(period -> period.time().overlaps(view.time()))
                .toList();
        List<Region> boundaries = new ArrayList<>();
        List<Region> lit = new ArrayList<>();
        int stride = 1 + (periods.size() - 1) / MOST_PERIODS;
        for (int at = 0; at < periods.size(); at += stride) {
            TimeRange time = periods.get(at)
                    .time()
                    .span(periods.get(Math.min(periods.size(), at + stride) - 1).time());
            List<Tablet> tablets = periods.get(at).tablets().stream()
                    .filter(tablet -> tablet.keys().overlaps(view.keys()))
                    .toList();
            long room = 0;
            for (Tablet tablet : withBoundaries ? tablets : List.<Tablet>of()) {
                if (tablet.keys().from() >= room) {
                    boundaries.add(new Region(tablet.keys(), time));
                    room = (long) tablet.keys().from() + view.keys().size() / MOST_BOUNDARIES_A_PERIOD;
                }
            }
            tablets.stream()
                    .filter(tablet -> tablet.node() == node)
                    .limit(MOST_LIT_A_PERIOD)
                    .forEach(tablet -> lit.add(new Region(tablet.keys(), time)));
        }
        return new Marks(List.copyOf(boundaries), List.copyOf(lit));
    }
}
