package dev.keyheat.ui.cluster;

import atlantafx.base.theme.Styles;
import dev.keyheat.access.Figures;
import dev.keyheat.access.Placement;
import dev.keyheat.cluster.Capacity;
import dev.keyheat.cluster.Replay;
import dev.keyheat.heatmap.Box;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.PaintedPane;
import dev.keyheat.ui.state.Workspace;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.Observable;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ChoiceBox;
import javafx.scene.control.Label;
import javafx.scene.control.Spinner;
import javafx.scene.control.SpinnerValueFactory;
import javafx.scene.control.TextField;
import javafx.scene.control.TextFormatter;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyEvent;

/** The Cluster pane. */
final class ClusterView {
    private static final String CUSTOM = "Custom";
    private static final Map<String, Capacity> DISKS =
            Map.of(Capacity.SSD.name(), Capacity.SSD, Capacity.HDD.name(), Capacity.HDD);

    private final ClusterModel model;
    private final Workspace workspace;

    @FXML
    private Label headline;

    @FXML
    private Node busy;

    @FXML
    private Label meaning;

    @FXML
    private Spinner<Integer> nodes;

    @FXML
    private ChoiceBox<String> disk;

    @FXML
    private TextField customRate;

    @FXML
    private Node charts;

    @FXML
    private PaintedPane bars;

    @FXML
    private Label nodeText;

    @FXML
    private Label headroom;

    @FXML
    private PaintedPane overTime;

    @FXML
    private CheckBox boundaries;

    ClusterView(ClusterModel model, Workspace workspace) {
        this.model = model;
        this.workspace = workspace;
    }

    @FXML
    void initialize() {
        setUpNodes();
        setUpCapacity();
        boundaries.selectedProperty().bindBidirectional(model.boundariesShown());
        Controls.showWhile(busy, model.replaying());
        Observable[] causes = {
            model.figures(), model.chosenNode(), workspace.display().look()
        };
        bars.paintWith(
                (surface, box) -> barsIn(box)
                        .ifPresent(
                                chart -> chart.paint(surface, model.chosenNode().get())),
                causes);
        overTime.paintWith(
                (surface, box) -> rowsIn(box)
                        .ifPresent(
                                chart -> chart.paint(surface, model.chosenNode().get())),
                causes);
        bars.setOnMouseClicked(event -> barsIn(boxOf(bars)).ifPresent(chart -> toggle(chart.nodeAt(event.getX()))));
        overTime.setOnMouseClicked(
                event -> rowsIn(boxOf(overTime)).ifPresent(chart -> toggle(chart.nodeAt(event.getY()))));
        bars.setOnKeyPressed(this::step);
        Tooltip.install(bars, new Tooltip("Click a node, or use the arrow keys, to light up its key ranges"));
        Tooltip.install(
                overTime, new Tooltip("Purple is a fair share of the load; yellow is the most that a node took"));
        model.figures().subscribe(figures -> refresh());
        model.chosenNode().subscribe(node -> refresh());
    }

    private void setUpNodes() {
        nodes.setValueFactory(new SpinnerValueFactory.IntegerSpinnerValueFactory(
                1, Replay.MOST_NODES, workspace.nodes().get()));
        nodes.getEditor()
                .setTextFormatter(new TextFormatter<>(
                        change -> change.getControlNewText().matches("[0-9]{0,5}") ? change : null));
        nodes.valueProperty().subscribe((before, now) -> {
            if (now == null) {
                nodes.getValueFactory().setValue(before);
            } else {
                workspace.nodes().set(Math.max(1, Math.min(Replay.MOST_NODES, now)));
            }
        });
        workspace.nodes().subscribe(count -> nodes.getValueFactory().setValue(count.intValue()));
    }

    private void setUpCapacity() {
        disk.getItems().setAll(Capacity.SSD.name(), Capacity.HDD.name(), CUSTOM);
        disk.setValue(model.capacity().get().name());
        Controls.showWhile(customRate.getParent(), disk.valueProperty().isEqualTo(CUSTOM));
        Stream.of(disk.valueProperty(), customRate.textProperty())
                .forEach(cause -> cause.subscribe((before, now) -> {
                    String digits = customRate.getText().replaceAll("[, ]", "");
                    boolean valid = digits.matches("0*[1-9][0-9]{0,11}");
                    customRate.pseudoClassStateChanged(Styles.STATE_DANGER, !valid);
                    Capacity custom = valid
                            ? Capacity.custom(Double.parseDouble(digits))
                            : model.capacity().get();
                    model.capacity().set(DISKS.getOrDefault(disk.getValue(), custom));
                }));
    }

    private void refresh() {
        Optional<ClusterFigures> figures = model.figures().getValue();
        headline.setText(figures.map(known -> ClusterFigures.effectiveNodes(known.replay()))
                .orElse("Replaying the log"));
        meaning.setText(figures.map(ClusterFigures::meaning).orElse(""));
        Controls.show(charts, played().isPresent());
        played().ifPresent(known -> {
            boolean ranged = known.index().info().placement() == Placement.RANGE;
            headroom.setText(known.headroom());
            nodeText.setText(describe(known, model.chosenNode().get(), ranged));
            bars.setAccessibleText("A bar for each node. " + nodeText.getText());
            boundaries.setDisable(!ranged);
        });
    }

    private static String describe(ClusterFigures figures, int node, boolean ranged) {
        if (node == ClusterModel.NO_NODE) {
            return (figures.hasRates() ? "Solid is the mean, pale the peak. " : "")
                    + (ranged
                            ? "Click a node to see its keys."
                            : "This store places keys by hash, so a node has no key ranges.");
        }
        ClusterFigures.NodeLoad load = figures.nodes().get(node);
        return "Node " + (node + 1) + " takes " + Figures.percent(load.share()) + " of the load"
                + (figures.hasRates()
                        ? ": " + Figures.rate(load.meanRate()) + ", and " + Figures.rate(load.peakRate()) + " at peak."
                        : ".");
    }

    private void toggle(int node) {
        bars.requestFocus();
        choose(model.chosenNode().get() == node ? ClusterModel.NO_NODE : node);
    }

    private void step(KeyEvent event) {
        int count = played().map(figures -> figures.nodes().size()).orElse(1);
        int chosen = model.chosenNode().get();
        switch (event.getCode()) {
            case RIGHT -> choose((chosen + 1) % count);
            case LEFT -> choose(Math.floorMod(Math.max(0, chosen) - 1, count));
            case ESCAPE -> choose(ClusterModel.NO_NODE);
            default -> {
                return;
            }
        }
        event.consume();
    }

    /** While a replay is under way the bars are of another node count. */
    private void choose(int node) {
        if (!model.replaying().get()) {
            model.chosenNode().set(node);
        }
    }

    private Optional<ClusterFigures> played() {
        return model.figures().getValue().filter(figures -> !figures.nodes().isEmpty());
    }

    private Optional<CapacityChart> barsIn(Box box) {
        return played().map(figures ->
                new CapacityChart(figures, box, workspace.display().look().getValue()));
    }

    private Optional<LoadChart> rowsIn(Box box) {
        return played().map(figures ->
                new LoadChart(figures, box, workspace.display().look().getValue()));
    }

    private static Box boxOf(PaintedPane pane) {
        return new Box(0, 0, pane.getWidth(), pane.getHeight());
    }
}
