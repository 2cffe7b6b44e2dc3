package dev.keyheat.ui.open;

import dev.keyheat.access.Figures;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Layout;
import dev.keyheat.heatmap.Look;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.kit.PaintedPane;
import dev.keyheat.ui.state.Workspace;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.StackPane;
import javafx.util.Duration;

/** A load in progress, with Cancel. A slow one shows what has come so far, over the open log and not in its place. */
final class LoadingView {
    /** A load that ends sooner would only make the window flash. */
    private static final Duration PATIENCE = Duration.millis(250);

    private final Workspace workspace;
    private final Job drawing = new Job(failure -> {});

    @FXML
    private Node preview;

    @FXML
    private Label caption;

    @FXML
    private PaintedPane picture;

    @FXML
    private Label phase;

    @FXML
    private ProgressBar bar;

    private LoadingView(Workspace workspace) {
        this.workspace = workspace;
    }

    static Node whileLoading(Workspace workspace) {
        StackPane holder = new StackPane();
        holder.setPickOnBounds(false);
        holder.setVisible(false);
        PauseTransition wait = new PauseTransition(PATIENCE);
        wait.setOnFinished(event -> {
            if (holder.getChildren().isEmpty()) {
                holder.getChildren().add(Fxml.load(new LoadingView(workspace)));
            }
            holder.setVisible(true);
        });
        workspace.loading().running().addListener((running, before, now) -> {
            holder.setVisible(false);
            wait.stop();
            if (now) {
                wait.playFromStart();
            }
        });
        return holder;
    }

    @FXML
    void initialize() {
        Job loading = workspace.loading();
        loading.status().subscribe(status -> {
            phase.setText(status.phase().isEmpty() ? "Opening" : status.phase());
            bar.setProgress(status.part());
        });
        // A bar without a known end animates even when hidden.
        loading.running().subscribe(running -> bar.setProgress(running ? -1 : 0));
        workspace.partial().subscribe(this::preview);
    }

    @FXML
    void cancel() {
        workspace.loading().cancel();
    }

    private void preview(Optional<AccessIndex> partial) {
        if (partial.isEmpty()) {
            drawing.cancel();
            picture.clear();
            Controls.show(preview, false);
            return;
        }
        AccessIndex index = partial.get();
        Look look = workspace.display().look().getValue();
        GridSpec spec = GridSpec.of(index).fitting(900, 400);
        // It has no key axis, which would have to wait for a key schema while the cores are busy reading.
        drawing.startNext(progress -> Heatmap.of(Grid.of(index, spec, progress), 0, look), map -> {
            caption.setText("Partial picture: about " + Figures.counted(index.accesses(), "access") + " read so far");
            picture.paintWith((surface, box) -> new Layout(map, box, Layout.Trim.TIME).paint(surface));
            Controls.show(preview, true);
        });
    }
}
