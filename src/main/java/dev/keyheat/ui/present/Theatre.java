package dev.keyheat.ui.present;

import dev.keyheat.export.Comparison;
import dev.keyheat.export.Comparison.Design;
import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Legend;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.NodeBars;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.kit.PaintedPane;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.Slider;

/**
 * Plays one to three key designs through time, side by side on one scale: each heatmap fills in, example keys fall onto
 * their tablets, and the nodes' bars rise. Give it coarse grids, from {@code GridSpec.forTheBackRow}.
 */
public final class Theatre {
    private static final PseudoClass PLAYING = PseudoClass.getPseudoClass("playing");

    private final ObservableValue<Look> look;
    private final Job casting;
    private final Playback playback = new Playback();
    private final Parent root;
    private List<Act> acts = List.of();
    private List<ActPainter> painters = List.of();
    private double tallest = 1;

    @FXML
    private PaintedPane scenery;

    @FXML
    private PaintedPane action;

    @FXML
    private PaintedPane legend;

    @FXML
    private Button play;

    @FXML
    private Slider time;

    public Theatre(ObservableValue<Look> look, Consumer<Throwable> onFailure) {
        this.look = look;
        casting = new Job(onFailure);
        root = Fxml.load(this);
    }

    public Node node() {
        return root;
    }

    public Playback playback() {
        return playback;
    }

    /** Puts designs on stage, at the playback's position. */
    public void show(Comparison comparison) {
        List<Design> designs = comparison.designs();
        Look dress = look.getValue();
        casting.start(
                progress -> {
                    List<Heatmap> maps = Heatmap.onOneScale(
                            designs.stream().map(Design::grid).toList(), 0, dress);
                    return IntStream.range(0, designs.size())
                            .mapToObj(i -> new Act(designs.get(i), maps.get(i)))
                            .toList();
                },
                cast -> {
                    acts = cast;
                    tallest = NodeBars.tallest(
                            designs.stream().map(Design::nodeShares).toList());
                    action.setAccessibleText(designs.stream()
                            .map(design -> design.heading() + ": " + design.outcome())
                            .collect(Collectors.joining(". ")));
                    scenery.repaint();
                    legend.repaint();
                });
    }

    @FXML
    void initialize() {
        scenery.paintWith(this::paintScenery, look);
        action.paintWith(
                (surface, box) -> painters.forEach(painter -> painter.paintAction(
                        surface, playback.position().getValue().doubleValue(), tallest)),
                playback.position());
        legend.paintWith(
                (surface, box) -> acts.stream()
                        .findFirst()
                        .ifPresent(
                                act -> Legend.paintBar(surface, box, act.map().withLook(look.getValue()))),
                look);
        playback.position().subscribe(position -> time.setValue(position.doubleValue()));
        time.valueProperty().addListener((value, before, now) -> {
            if (!now.equals(playback.position().getValue())) {
                playback.jumpTo(now.doubleValue());
            }
        });
        playback.playing().subscribe(playing -> play.pseudoClassStateChanged(PLAYING, playing));
        scenery.sceneProperty().addListener((scene, before, now) -> {
            if (now == null) {
                playback.pause();
            }
        });
    }

    @FXML
    void playOrPause() {
        playback.playOrPause();
    }

    @FXML
    void stepBack() {
        playback.stepBack();
    }

    @FXML
    void stepOn() {
        playback.stepOn();
    }

    private void paintScenery(Surface surface, Box box) {
        Look dress = look.getValue();
        List<Box> columns = box.columns(acts.size(), dress.em(1.6));
        painters = IntStream.range(0, acts.size())
                .mapToObj(i -> new ActPainter(acts.get(i), dress, columns.get(i)))
                .toList();
        painters.forEach(painter -> painter.paintScenery(surface));
        action.paintNow();
    }
}
