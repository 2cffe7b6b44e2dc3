package dev.keyheat.ui.cluster;

import dev.keyheat.access.internal.Store;
import dev.keyheat.cluster.Capacity;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.simulate.Scenario;
import dev.keyheat.simulate.internal.Merging;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.state.OpenLog;
import dev.keyheat.ui.state.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The open log's replay, kept up with the store, the node count and the capacity in the background. */
public final class ClusterModel {
    static final int NO_NODE = -1;

    private final Workspace workspace;
    private final Job job;
    private final ObjectProperty<Optional<Merging>> merging = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<ClusterFigures>> figures = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Capacity> capacity = new SimpleObjectProperty<>(Capacity.SSD);
    private final IntegerProperty chosenNode = new SimpleIntegerProperty(NO_NODE);
    private final BooleanProperty boundariesShown = new SimpleBooleanProperty();

    /** Whether the open log's replay is yet to start. */
    private boolean awaitsMap;

    ClusterModel(Workspace workspace, Consumer<Throwable> onFailure) {
        this.workspace = workspace;
        job = new Job(onFailure);
        Job counting = new Job(onFailure);
        workspace.onOtherLog(() -> {
            counting.cancel();
            job.cancel();
            merging.set(Optional.empty());
            if (workspace.log().getValue().map(OpenLog::source).orElse(null) instanceof Scenario scenario) {
                counting.start(scenario::merging, counted -> merging.set(Optional.of(counted)));
            }
            chosenNode.set(NO_NODE);
            figures.set(Optional.empty());
        });
        // A capacity that the user chose holds until a log comes whose store has another limit of its own.
        ObservableValue<Capacity> published = workspace
                .log()
                .map(open -> open.map(log -> Capacity.publishedFor(log.index().info()))
                        .orElse(Capacity.SSD));
        published.subscribe(capacity::set);
        // The replay starts only once the heatmap is counted, so that the two never compete for the cores.
        workspace.log().subscribe((before, now) -> awaitsMap = true);
        workspace.map().heatmap().subscribe((before, now) -> {
            if (awaitsMap && now.map(map -> map.grid().counted()).equals(workspace.index())) {
                update();
            }
        });
        workspace.nodes().subscribe((before, now) -> {
            chosenNode.set(NO_NODE);
            update();
        });
        capacity.subscribe((before, now) -> update());
    }

    /** For a moment after the node count changes or a followed log grows, they are still the earlier ones. */
    public ObservableValue<Optional<ClusterFigures>> figures() {
        return figures;
    }

    /** The records that a simulated log's key loses. A logged key has none to show: its rows are the records. */
    public ObservableValue<Optional<Merging>> merging() {
        return merging;
    }

    /** {@code 8.7 of 10 nodes}, and the rows that merge, if any do. */
    Optional<String> score() {
        return figures.get()
                .map(known -> ClusterFigures.effectiveNodes(known.replay())
                        + merging.get().map(Merging::besideScore).orElse(""));
    }

    ReadOnlyBooleanProperty replaying() {
        return job.running();
    }

    public ObjectProperty<Capacity> capacity() {
        return capacity;
    }

    /** The capacities that suit the open log's store, apart from a custom one. */
    List<Capacity> capacities() {
        return workspace.index().map(AccessIndex::info).stream()
                .flatMap(info -> info.store() == Store.BIGTABLE
                        ? Stream.of(Capacity.publishedFor(info), Capacity.SSD, Capacity.HDD)
                        : Stream.of(Capacity.publishedFor(info)))
                .distinct()
                .toList();
    }

    /** The node whose key ranges are lit, or {@link #NO_NODE}. */
    IntegerProperty chosenNode() {
        return chosenNode;
    }

    BooleanProperty boundariesShown() {
        return boundariesShown;
    }

    private void update() {
        awaitsMap = false;
        int nodes = workspace.nodes().get();
        Capacity each = capacity.get();
        Optional<Replay> known = figures.get()
                .filter(shown -> workspace.index().equals(Optional.of(shown.index())))
                .map(ClusterFigures::replay)
                .filter(replay -> replay.nodes() == nodes);
        workspace
                .index()
                .ifPresentOrElse(
                        index -> job.startNext(
                                progress -> ClusterFigures.of(
                                        index,
                                        known.orElseGet(() -> Replay.of(
                                                index,
                                                nodes,
                                                workspace.precedence().yielding(progress))),
                                        each),
                                result -> figures.set(Optional.of(result))),
                        job::cancel);
    }
}
