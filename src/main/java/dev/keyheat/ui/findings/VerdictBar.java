package dev.keyheat.ui.findings;

import dev.keyheat.access.Figures;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.simulate.internal.Merging;
import dev.keyheat.ui.cluster.ClusterModel;
import dev.keyheat.ui.findings.FindingsModel.Result;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.shell.Shell;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The verdict in one line above the heatmap. It keeps its height, so the heatmap never jumps when advice arrives. */
final class VerdictBar {
    private final FindingsModel model;
    private final Shell shell;
    private final Consumer<Integer> showFinding;
    private final ClusterModel cluster;

    @FXML
    private Pane bar;

    @FXML
    private FontIcon icon;

    @FXML
    private Label headline;

    @FXML
    private Label activity;

    @FXML
    private Node stop;

    @FXML
    private Node resume;

    @FXML
    private Button show;

    VerdictBar(FindingsModel model, Shell shell, Consumer<Integer> showFinding, ClusterModel cluster) {
        this.model = model;
        this.shell = shell;
        this.showFinding = showFinding;
        this.cluster = cluster;
    }

    @FXML
    void initialize() {
        Controls.describe(headline, "The verdict");
        List.of(
                        model.result(),
                        model.running(),
                        model.reranking(),
                        model.stopped(),
                        cluster.capacity(),
                        cluster.merging(),
                        shell.workspace().display().keys(),
                        shell.workspace().display().zone())
                .forEach(cause -> cause.addListener((changed, before, now) -> refresh()));
        refresh();
    }

    @FXML
    void stopAdvising() {
        model.stop();
    }

    @FXML
    void resumeAdvising() {
        model.resume();
    }

    @FXML
    void showFirst() {
        showFinding.accept(0);
    }

    private void refresh() {
        Optional<Advice> advice = model.result().getValue().map(Result::advice);
        boolean stopped = model.stopped().get();
        // While a log is followed its advice is renewed all the time, which is no news.
        boolean running = model.running().get()
                && (model.reranking().get()
                        || model.result().getValue().filter(Result::complete).isEmpty());
        Optional<String> caveat = advice.flatMap(this::caveat);
        String text = advice.map(known -> known.headline()
                                .in(shell.workspace().display().zone().get())
                                .show(shell.workspace().display().keys().get())
                        + caveat.orElse(""))
                .orElse(stopped ? "No verdict: the replay was stopped." : "Replaying the log on a cluster…");
        headline.setText(text);
        headline.getTooltip().setText(text);
        headline.setAccessibleText(text);
        String tone = advice.map(known -> tone(known, caveat.isPresent())).orElse("note");
        bar.getStyleClass().setAll("verdict-bar", tone);
        icon.setIconCode(
                switch (tone) {
                    case "hotspot" -> Feather.ALERT_OCTAGON;
                    case "warning" -> Feather.ALERT_TRIANGLE;
                    case "healthy" -> Feather.CHECK_CIRCLE;
                    default -> advice.isPresent() ? Feather.INFO : Feather.CLOCK;
                });
        Controls.show(activity, running && advice.isPresent());
        Controls.show(stop, running);
        Controls.show(resume, stopped);
        List<Finding> findings = advice.map(Advice::findings).orElse(List.of());
        Controls.show(show, !findings.isEmpty());
        show.setText(
                !findings.isEmpty() && findings.get(0).severity() != Severity.NOTE
                        ? "Show the fix"
                        : findings.size() == 1 ? "Show the finding" : "Show the findings");
    }

    /** The verdict is on the spread of load alone. A key that loses records, or has too few nodes, must not look all clear. */
    private Optional<String> caveat(Advice advice) {
        return cluster.merging()
                .getValue()
                .flatMap(Merging::describe)
                .or(() -> advice.peak(cluster.capacity().get())
                        .filter(peak -> peak.utilisation() > 1 && advice.verdict() != Verdict.HOTSPOT)
                        .map(peak -> "the load peaks at " + Figures.percent(peak.utilisation()) + " of capacity"))
                .map(clause -> (advice.verdict() == Verdict.HOTSPOT ? " And " : " But ") + clause + ".");
    }

    /** The style class of a verdict's colour. */
    private static String tone(Advice advice, boolean hasCaveat) {
        if (advice.verdict() == Verdict.HOTSPOT) {
            return "hotspot";
        } else if (hasCaveat
                || advice.verdict() == Verdict.BURST
                || advice.findings().stream().anyMatch(finding -> finding.severity() == Severity.WARNING)) {
            return "warning";
        }
        return advice.verdict() == Verdict.HEALTHY ? "healthy" : "note";
    }
}
