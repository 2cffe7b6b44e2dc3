package dev.keyheat.ui.designer;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.advice.Trial;
import dev.keyheat.rekey.internal.design.TableDesign;
import dev.keyheat.rekey.internal.design.Target;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.internal.Rules;
import dev.keyheat.template.internal.Scope;
import dev.keyheat.ui.cluster.ClusterFigures;
import dev.keyheat.ui.cluster.ClusterModel;
import dev.keyheat.ui.code.CodeDialog;
import dev.keyheat.ui.export.ExportDialog;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.internal.KeyGuide;
import dev.keyheat.ui.schema.internal.SchemaPage;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Display;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;

/** The Key designer pane: the template, its pieces, and what its replay shows. */
final class DesignerView {
    private final DesignerModel model;
    private final ClusterModel cluster;
    private final Shell shell;

    /** Filling the chooser fires it, as a user's choice does. */
    private boolean listing;

    @FXML
    private Node chooser;

    @FXML
    private ComboBox<Target> targets;

    @FXML
    private Node wholeBox;

    @FXML
    private Label whole;

    @FXML
    private Label gain;

    @FXML
    private Label costed;

    @FXML
    private TextField template;

    @FXML
    private KeyGuide guide;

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
        Display display = shell.workspace().display();
        Stream.of(model.editing, shell.workspace().nodes(), display.keys(), display.zone())
                .forEach(cause -> cause.addListener((changed, before, now) -> chips.refresh()));
        chips.refresh();

        targets.setOnAction(event -> {
            Target chosen = targets.getValue();
            if (!listing && chosen != null && !model.target().equals(Optional.of(chosen))) {
                model.choose(chosen);
            }
        });
        Stream.of(model.design, model.editing, display.keys())
                .forEach(cause -> cause.addListener((changed, before, now) -> listTargets()));
        listTargets();
        guide.offersFields().set(false);
        guide.watch(template);
        Runnable guideAnew = () -> guide.setContext(model.keys(), keys());
        Stream.of(model.editing, display.keys(), shell.workspace().log())
                .forEach(cause -> cause.addListener((changed, before, now) -> guideAnew.run()));
        guideAnew.run();
        model.mistake.subscribe(wrong -> wrong.ifPresent(guide::show));
        Controls.showWhile(busy, model.replaying());
        Stream.of(model.outcome, model.mistake, model.outdated, model.replaying(), cluster.figures())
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
        model.reset();
    }

    @FXML
    void editSchema() {
        SchemaPage.open(shell);
    }

    private KeyStyle keys() {
        return shell.workspace().display().keys().get();
    }

    private Optional<Trial> trial() {
        return model.inHand().map(Candidate::trial);
    }

    private void listTargets() {
        List<Target> all = model.design.get().map(TableDesign::targets).orElse(List.of());
        listing = true;
        if (!all.equals(targets.getItems())) {
            targets.getItems().setAll(all);
        }
        List<Target> changed = model.design.get().map(TableDesign::changed).orElse(List.of());
        targets.setConverter(
                Controls.naming(target -> target.describe(keys()) + (changed.contains(target) ? "  · new key" : "")));
        targets.setValue(model.target().orElse(null));
        listing = false;
        Controls.show(chooser, all.size() > 1);
        Optional<KeyTemplate> joined = model.design.get().flatMap(TableDesign::template);
        whole.setText(joined.map(known -> Rules.show(known, keys()).replaceAll(" (?=\\{(" + Scope.WORDS + "):)", "\n"))
                .orElse(""));
        Controls.show(wholeBox, joined.filter(known -> !known.rules().isPlain()).isPresent());
    }

    private void refresh() {
        Controls.show(invitation, trial().isEmpty());
        Controls.show(result, trial().isPresent());
        result.setDisable(model.outdated.get());
        model.inHand().ifPresent(this::show);
    }

    private void show(Candidate candidate) {
        Trial trial = candidate.trial();
        String before = candidate.asLogged().effectiveNodes().stream()
                .mapToObj(effective -> Figures.oneDecimal(effective) + " → ")
                .findFirst()
                .orElse("");
        nodes.setText(before + ClusterFigures.effectiveNodes(trial.replay()));
        gain.setText(trial.describeGain(candidate.asLogged())
                .map(times -> "The cluster can take " + times + "." + ageOfTheReplay())
                .orElse(""));
        Controls.show(gain, !gain.getText().isEmpty());
        Optional<Trial> fix = model.fixWithOwnCosts();
        costed.setText(
                fix.isPresent()
                        ? "Reads of the finding's own keys. The table of designs has those of the whole row type."
                        : "Reads and writes of " + candidate.target().describe(keys()));
        Controls.show(costed, fix.isPresent() || candidate.design().targets().size() > 1);
        cautions.setText(String.join(" ", trial.cautions()));
        Controls.show(cautions, !trial.cautions().isEmpty());

        keep.setDisable(model.isKept(candidate));
        readCost.getChildren().clear();
        readCost.addRow(
                0,
                Controls.label("Read cost", "subheading"),
                Controls.label("As logged", "caption"),
                Controls.label("New key", "caption"));
        for (ReadCost cost :
                fix.orElse(trial).readCost().stream().filter(ReadCost::isKnown).toList()) {
            readCost.addRow(
                    readCost.getRowCount(),
                    Controls.paragraph(cost.query().title(), "caption"),
                    Controls.paragraph(ReadCost.describe(cost.before()).replace(", ", "\n")),
                    Controls.paragraph(ReadCost.describe(cost.after()).replace(", ", "\n")));
        }
        writeCost.setText(trial.writeCost().describe());
    }

    /** A sentence, with a space before it, once a followed log has grown. */
    private String ageOfTheReplay() {
        return model.outcome
                .get()
                .map(Candidate.Outcome::logged)
                .filter(logged -> !shell.workspace().index().equals(Optional.of(logged)))
                .map(logged ->
                        " That is for the log as it was at " + Figures.counted(logged.accesses(), "access") + ".")
                .orElse("");
    }
}
