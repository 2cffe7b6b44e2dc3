package dev.keyheat.ui.findings;

import atlantafx.base.theme.Styles;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.advice.ReadCost.Cost;
import dev.keyheat.advice.Trial;
import dev.keyheat.cluster.Replay;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.ui.code.CodeDialog;
import dev.keyheat.ui.compare.ComparePage;
import dev.keyheat.ui.findings.FindingsModel.Result;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.shell.Shell;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;

/** One fix: what to do, and for a key change what its replay gained and what it costs. */
final class FixCard {
    /** Of a longer example key only the ends show, or it would push the buttons out of sight. */
    private static final int LONGEST_EXAMPLE = 90;

    private final int number;
    private final Fix fix;
    private final Replay logged;
    private final Delimiter delimiter;
    private final Shell shell;
    private final Consumer<KeyTemplate> toDesigner;

    @FXML
    private Pane intro;

    @FXML
    private Label title;

    @FXML
    private Node proof;

    @FXML
    private Label nodes;

    @FXML
    private Label template;

    @FXML
    private Label before;

    @FXML
    private Label after;

    @FXML
    private Node compareButton;

    @FXML
    private GridPane reads;

    @FXML
    private Label cautions;

    @FXML
    private Label writes;

    FixCard(int number, Fix fix, Result result, Shell shell, Consumer<KeyTemplate> toDesigner) {
        this.number = number;
        this.fix = fix;
        // Not the result itself, with its index: JavaFX holds the nodes removed from a hidden pane until it is shown.
        logged = result.advice().replay();
        delimiter = result.index().delimiter();
        this.shell = shell;
        this.toDesigner = toDesigner;
    }

    @FXML
    void initialize() {
        KeyStyle keys = shell.workspace().display().keys().get();
        title.setText("Fix " + number + ": " + fix.title());
        intro.getChildren().add(ProseText.of(fix.reason(), keys));
        Controls.show(proof, fix.trial() != null);
        trial().ifPresent(trial -> show(trial, keys));
    }

    @FXML
    void compare() {
        trial().ifPresent(trial -> ComparePage.open(shell, trial.template()));
    }

    @FXML
    void copyCode() {
        trial().ifPresent(trial -> CodeDialog.show(shell.stage(), trial.template(), delimiter));
    }

    @FXML
    void edit() {
        trial().map(Trial::template).ifPresent(toDesigner);
    }

    private Optional<Trial> trial() {
        return Optional.ofNullable(fix.trial());
    }

    private void show(Trial trial, KeyStyle keys) {
        nodes.setText(trial.describeNodes(logged, "→"));
        template.setText(trial.template().toString());
        before.setText(shortened(keys.name(trial.example().before())));
        after.setText(shortened(keys.name(trial.example().after())));
        if (number == 1) {
            compareButton.getStyleClass().add(Styles.ACCENT);
        }
        for (ReadCost cost : trial.readCost()) {
            reads.addRow(
                    reads.getRowCount(),
                    Controls.paragraph(cost.query().title()),
                    change(cost, Cost::requests),
                    change(cost, Cost::rowsCrossed));
        }
        cautions.setText(String.join(" ", trial.cautions()));
        Controls.show(cautions, !trial.cautions().isEmpty());
        writes.setText(trial.writeCost().describe() + " " + Trial.MIGRATION);
    }

    static String shortened(String key) {
        int kept = LONGEST_EXAMPLE / 2;
        return key.codePointCount(0, key.length()) <= LONGEST_EXAMPLE
                ? key
                : key.substring(0, key.offsetByCodePoints(0, kept)) + "…"
                        + key.substring(key.offsetByCodePoints(key.length(), 1 - kept));
    }

    /** {@code 120 → 1}, coloured by whether that is better or worse; one figure if it stays the same. */
    private static Label change(ReadCost cost, ToDoubleFunction<Cost> figure) {
        if (cost.before() == null || cost.after() == null) {
            return Controls.label("unknown", "caption");
        }
        long from = Math.round(figure.applyAsDouble(cost.before()));
        long to = Math.round(figure.applyAsDouble(cost.after()));
        if (from == to) {
            return Controls.label(Figures.whole(to));
        }
        String tone = 2 * to <= from ? "better" : to >= 2 * from ? "worse" : "alike";
        return Controls.label(Figures.whole(from) + " → " + Figures.whole(to), tone);
    }
}
