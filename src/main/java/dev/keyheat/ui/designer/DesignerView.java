package dev.keyheat.ui.designer;

import atlantafx.base.theme.Styles;
import dev.keyheat.access.Figures;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.advice.Trial;
import dev.keyheat.ui.cluster.ClusterFigures;
import dev.keyheat.ui.cluster.ClusterModel;
import dev.keyheat.ui.code.CodeDialog;
import dev.keyheat.ui.export.ExportDialog;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.MistakeLine;
import dev.keyheat.ui.shell.Shell;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;

/** The Key designer pane: the template, its pieces, and what its replay shows. */
final class DesignerView {
    private final DesignerModel model;
    private final ClusterModel cluster;
    private final Shell shell;

    @FXML
    private TextField template;

    @FXML
    private MistakeLine mistake;

    @FXML
    private Pane pieces;

    @FXML
    private Pane spare;

    @FXML
    private Node invitation;

    @FXML
    private Node busy;

    @FXML
    private Node result;

    @FXML
    private Label nodes;

    @FXML
    private Label cautions;

    @FXML
    private GridPane readCost;

    @FXML
    private Label writeCost;

    @FXML
    private Button keep;

    DesignerView(DesignerModel model, ClusterModel cluster, Shell shell) {
        this.model = model;
        this.cluster = cluster;
        this.shell = shell;
    }

    @FXML
    void initialize() {
        template.textProperty().bindBidirectional(model.text);
        Pieces chips = new Pieces(model, shell.workspace(), pieces, spare);
        Stream.of(
                        model.draft,
                        shell.workspace().nodes(),
                        shell.workspace().display().keys())
                .forEach(cause -> cause.addListener((changed, before, now) -> chips.refresh()));
        chips.refresh();
        model.mistake.subscribe(wrong -> {
            wrong.ifPresentOrElse(mistake::show, mistake::clear);
            template.pseudoClassStateChanged(Styles.STATE_DANGER, wrong.isPresent());
        });
        Controls.showWhile(busy, model.replaying());
        Stream.of(model.outcome, model.mistake, model.replaying(), cluster.figures())
                .forEach(cause -> cause.addListener((changed, before, now) -> refresh()));
        model.kept.subscribe(this::refresh);
        refresh();
    }

    @FXML
    void keep() {
        model.keep();
    }

    @FXML
    void copyCode() {
        trial().ifPresent(trial -> CodeDialog.show(
                shell.stage(),
                trial.template(),
                shell.workspace().index().orElseThrow().delimiter()));
    }

    @FXML
    void export() {
        ExportDialog.show(shell);
    }

    @FXML
    void reset() {
        shell.workspace()
                .index()
                .ifPresent(index -> model.use(Draft.asLogged(index).text()));
    }

    private Optional<Trial> trial() {
        return model.outcome.get().map(DesignerModel.Outcome::trial);
    }

    private void refresh() {
        Controls.show(invitation, trial().isEmpty());
        Controls.show(result, trial().isPresent());
        result.setDisable(model.replaying().get() || model.mistake.get().isPresent());
        trial().ifPresent(this::show);
    }

    private void show(Trial trial) {
        String before = cluster.figures().getValue().stream()
                .flatMapToDouble(figures -> figures.replay().effectiveNodes().stream())
                .mapToObj(effective -> Figures.oneDecimal(effective) + " → ")
                .findFirst()
                .orElse("");
        nodes.setText(before + ClusterFigures.effectiveNodes(trial.replay()));
        cautions.setText(String.join(" ", trial.cautions()));
        Controls.show(cautions, !trial.cautions().isEmpty());

        keep.setDisable(model.isKept(trial));
        readCost.getChildren().clear();
        readCost.addRow(
                0,
                Controls.label("Read cost", "subheading"),
                Controls.label("As logged", "caption"),
                Controls.label("New key", "caption"));
        for (ReadCost cost :
                trial.readCost().stream().filter(Candidates::isKnown).toList()) {
            readCost.addRow(
                    readCost.getRowCount(),
                    Controls.paragraph(cost.query().title(), "caption"),
                    Controls.paragraph(ReadCost.describe(cost.before()).replace(", ", "\n")),
                    Controls.paragraph(ReadCost.describe(cost.after()).replace(", ", "\n")));
        }
        writeCost.setText(trial.writeCost().describe());
    }
}
