package dev.keyheat.ui.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Store;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.heatmap.Annotations;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Log;
import dev.keyheat.index.LogFilter;
import dev.keyheat.index.Region;
import dev.keyheat.simulate.Scenarios;
import dev.keyheat.ui.WindowTest;
import dev.keyheat.ui.state.OpenLog;
import dev.keyheat.ui.state.Workspace;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Spinner;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class ClusterWindowTest extends WindowTest {
    private Annotations annotations() {
        return workspace.map().annotations().getValue();
    }

    @Test
    void moreNodesDoNotCureAHotspotAndCapacitySetsTheHeadroom() {
        open(Scenarios.named("fleet-timestamp-first").withDuration(20_000));
        clickOn("#node-status");
        awaitText("#cluster", "10 nodes do the work of 1.0");
        awaitText("#cluster", "grow about 14 times");
        interact(() -> lookup("#node-count").<Spinner<Integer>>query().increment(20));
        awaitText("#cluster", "1.0 of 30 nodes");
        interact(() -> lookup("#capacity").<ChoiceBox<String>>query().setValue("HDD"));
        awaitText("#cluster", "grow about 10 times");
        interact(() -> {
            lookup("#capacity").<ChoiceBox<String>>query().setValue("Custom");
            lookup("#custom-capacity").<TextField>query().setText("400");
        });
        awaitText("#cluster", "until traffic falls to 40%");
    }

    @Test
    void anotherStoreChangesTheVerdictAndTheCapacity() {
        open(Scenarios.named("fleet-timestamp-first").withDuration(5_000));
        clickOn("#cluster-tab");
        awaitText("#cluster", "names no store");

        interact(() -> lookup("#store").<ChoiceBox<Store>>query().setValue(Store.REDIS));

        awaitText("#cluster", "The load spreads");
        awaitText("#cluster", "Set a node's capacity");
        assertThat(lookup("#capacity").<ChoiceBox<String>>query().getItems()).containsExactly("Not set", "Custom");
    }

    @Test
    void aNodeLightsUpItsTabletsAndBoundariesComeOnRequest() {
        AccessIndex index = open(Scenarios.named("fleet-vehicle-first").withDuration(5_000));
        List<Period> periods = Replay.of(index, 10, Progress.NONE).periods();
        clickOn("#cluster-tab");
        awaitText("#cluster", "The load spreads");
        clickOn("#node-bars");
        awaitText("#cluster", "Node 5 takes");
        push(KeyCode.RIGHT);
        List<Region> sixth = periods.stream()
                .flatMap(period -> period.tablets().stream()
                        .filter(tablet -> tablet.node() == 5)
                        .map(tablet -> new Region(tablet.keys(), period.time())))
                .toList();
        assertThat(sixth).isNotEmpty();
        await("node 6's tablets", () -> annotations().lit().equals(sixth));
        push(KeyCode.ESCAPE);
        await("nothing lit", () -> annotations().lit().isEmpty());

        push(KeyCode.T);
        List<Region> all = periods.stream()
                .flatMap(period -> period.tablets().stream().map(tablet -> new Region(tablet.keys(), period.time())))
                .toList();
        await("the boundaries", () -> !annotations().boundaries().isEmpty());
        assertThat(read(this::annotations).boundaries()).isSubsetOf(all).hasSizeGreaterThan(all.size() / 3);
        interact(() -> workspace.navigation().zoomTo(new Region(new KeyRange(0, 500), index.time())));
        List<Region> inView =
                all.stream().filter(tablet -> tablet.keys().from() < 500).toList();
        await("every boundary in view", () -> annotations().boundaries().equals(inView));
    }

    @Test
    void theFiguresStayUpWhileAGrownLogIsReplayed() {
        AtomicLong duration = new AtomicLong(4_000);
        AccessSource growing = (sinks, progress) -> Scenarios.named("fleet-timestamp-first")
                .withDuration(duration.getAndAdd(2_000))
                .feed(sinks, progress);
        Supplier<OpenLog> next = () -> Workspace.choose(
                growing, List.of(folder), Log.read(growing, LogFilter.ALL, Progress.NONE), "", Progress.NONE);
        interact(() -> workspace.refresh(next.get()));
        awaitText("#node-status", "1.0 of 10 nodes");

        assertThat(read(() -> {
                    workspace.refresh(next.get());
                    return textOf("#node-status");
                }))
                .contains("1.0 of 10 nodes");
    }

    @Test
    void aSmallLogSaysWhatAReplayNeeds() {
        open(Scenarios.named("fleet-vehicle-first").withEntities(10).withDuration(5_000));
        clickOn("#cluster-tab");
        awaitText("#cluster", "needs at least 2,000 records over two seconds or more. This log has 50.");
    }
}
