package dev.keyheat.ui.findings;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.advice.Trial;
import dev.keyheat.cluster.Replay;
import dev.keyheat.ui.findings.FindingsModel.Result;
import dev.keyheat.ui.kit.Controls;
import java.util.List;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;

/** The one template for the whole table: what it gains, and what it does with each row type. */
final class RecommendationCard {
    private static final int MOST_UNCHANGED_LISTED = 3;

    private final Trial trial;
    private final Replay logged;
    private final List<RuleLine> lines;
    private final Node buttons;

    @FXML
    private Pane card;

    @FXML
    private Label nodes;

    @FXML
    private Label gain;

    @FXML
    private Pane rules;

    @FXML
    private Label cautions;

    RecommendationCard(Trial trial, Result result, KeyStyle keys, KeyActions actions) {
        this.trial = trial;
        logged = result.advice().replay();
        lines = RuleLine.of(result.advice(), result.asLogged(), keys);
        buttons = actions.of(trial, result.index().delimiter(), true);
    }

    @FXML
    void initialize() {
        nodes.setText(trial.describeNodes(logged, "→"));
        gain.setText(trial.describeGain(logged).orElse(""));
        for (RuleLine line : lines.stream().filter(RuleLine::changes).toList()) {
            VBox box = new VBox(
                    Controls.paragraph(line.change()),
                    Controls.paragraph(line.keys() + " →\u00A0" + line.rule(), "mono", "rule"));
            box.getStyleClass().add("rule-line");
            rules.getChildren().add(box);
        }
        List<RuleLine> unchanged =
                lines.stream().filter(line -> !line.changes()).toList();
        unchanged.stream()
                .limit(MOST_UNCHANGED_LISTED)
                .forEach(line -> addUnchanged(Controls.label(line.keys(), "mono"), "stays as it is"));
        if (unchanged.size() > MOST_UNCHANGED_LISTED) {
            addUnchanged(
                    new Label(Figures.counted(unchanged.size() - MOST_UNCHANGED_LISTED, "more row type")), "unchanged");
        }
        cautions.setText(String.join(" ", trial.cautions()));
        Controls.show(cautions, !trial.cautions().isEmpty());
        card.getChildren().add(buttons);
    }

    private void addUnchanged(Label keys, String words) {
        Label note = Controls.label(words, "caption");
        note.setMinWidth(Label.USE_PREF_SIZE);
        HBox row = new HBox(keys, note);
        row.getStyleClass().addAll("row", "rule-line", "unchanged");
        rules.getChildren().add(row);
    }
}
