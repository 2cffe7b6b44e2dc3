package dev.keyheat.ui.findings;

import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.advice.ReadCost.Cost;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.fixes.Recommender;
import dev.keyheat.cluster.Replay;
import dev.keyheat.rekey.internal.design.PartValues;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Rules;
import dev.keyheat.ui.findings.FindingsModel.Result;
import dev.keyheat.ui.kit.Controls;
import java.time.ZoneId;
import java.util.Optional;
import java.util.Set;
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
    private final TableSchema table;
    private final boolean recommended;
    private final boolean oneOfSeveral;
    private final Set<Query> kept;
    private final KeyActions actions;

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
    private Pane buttons;

    @FXML
    private Label gain;

    @FXML
    private Node chosen;

    @FXML
    private GridPane reads;

    @FXML
    private Label cautions;

    @FXML
    private Label writes;

    FixCard(int number, Fix fix, Result result, Set<Query> kept, KeyActions actions) {
        this.number = number;
        this.fix = fix;
        // Not the result itself, with its index: JavaFX holds the nodes removed from a hidden pane until it is shown.
        logged = result.advice().replay();
        delimiter = result.index().delimiter();
        table = result.table();
        recommended = Recommender.includes(result.advice(), fix);
        oneOfSeveral = result.advice().findings().stream()
                        .filter(finding -> finding.severity() == Severity.HOTSPOT)
                        .count()
                > 1;
        this.kept = kept;
        this.actions = actions;
    }

    @FXML
    void initialize() {
        KeyStyle keys = actions.shell().workspace().display().keys().get();
        title.setText("Fix " + number + ": " + fix.title());
        intro.getChildren().add(ProseText.of(fix.reason(), keys));
        Controls.show(proof, fix.trial() != null);
        Controls.show(chosen, recommended);
        Optional.ofNullable(fix.trial()).ifPresent(trial -> show(trial, keys));
    }

    private void show(Trial trial, KeyStyle keys) {
        nodes.setText(trial.describeNodes(logged, "→"));
        gain.setText(trial.describeGain(logged)
                .map(times -> times + (oneOfSeveral ? ", with no other fix" : ""))
                .orElse("unknown"));
        template.setText(Rules.show(trial.template(), keys));
        showExample(trial, keys);
        buttons.getChildren().add(actions.of(trial, delimiter, false));
        for (ReadCost cost : trial.readCost().stream().filter(ReadCost::isKnown).toList()) {
            Label query = Controls.paragraph(cost.query().title());
            if (kept.contains(cost.query())) {
                query.getStyleClass().add("subheading");
            }
            reads.addRow(reads.getRowCount(), query, change(cost, Cost::requests), change(cost, Cost::rowsCrossed));
        }
        cautions.setText(String.join(" ", trial.cautions()));
        Controls.show(cautions, !trial.cautions().isEmpty());
        writes.setText(trial.writeCost().describe() + " " + Trial.MIGRATION);
    }

    /** Text keys are shown as they are stored. A binary key says nothing until it is decoded. */
    private void showExample(Trial trial, KeyStyle keys) {
        Trial.Example example = trial.example();
        KeySchema schema = table.typeOf(example.before()).schema();
        Optional<Rule> rule =
                trial.template().rules().changing(example.before()).filter(own -> schema.isBinary());
        ZoneId zone = actions.shell().workspace().display().zone().get();
        PartValues values = new PartValues(
                schema, delimiter, new Access().start(0, Operation.WRITE).key(example.before()));
        before.setText(
                shortened(schema.isBinary() ? schema.show(example.before(), keys, zone) : keys.name(example.before())));
        after.setText(shortened(rule.map(own -> values.showKey(own, example.after(), keys, zone))
                .orElse(keys.name(example.after()))));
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
