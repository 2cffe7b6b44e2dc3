package dev.keyheat.ui.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.cluster.Capacity;
import dev.keyheat.ui.ModelTest;
import dev.keyheat.ui.SmallLogs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ClusterModelTest extends ModelTest {
    private ClusterModel model;

    @BeforeEach
    void openALog() {
        model = read(() -> new ClusterModel(workspace, failures::add));
        open(SmallLogs.timeFirst());
    }

    @Test
    void anotherNodeCountReplaysAndForgetsTheChosenNode() {
        assertThat(ClusterFigures.effectiveNodes(
                        after(() -> model.chosenNode().set(7)).replay()))
                .isEqualTo("1.0 of 10 nodes");

        assertThat(after(() -> workspace.nodes().set(3)).nodes()).hasSize(3);
        assertThat(model.chosenNode().get()).isEqualTo(ClusterModel.NO_NODE);
    }

    @Test
    void anotherCapacityKeepsTheReplay() {
        ClusterFigures before = after(() -> {});
        ClusterFigures slower = after(() -> model.capacity().set(Capacity.custom(100)));

        assertThat(slower.replay()).isSameAs(before.replay());
        assertThat(slower.headroom()).isNotEqualTo(before.headroom());
    }

    @Test
    void aLogTooSmallToReplayHasNoLoadsAndNoLogHasNoFigures() {
        open(SmallLogs.even(2, 2));
        assertThat(after(() -> {}).nodes()).isEmpty();

        act(workspace::close);
        assertThat(model.figures().getValue()).isEmpty();
    }

    private ClusterFigures after(Runnable change) {
        act(change);
        await("the replay", () -> !model.replaying().get());
        return read(() -> model.figures().getValue().orElseThrow());
    }
}
