package dev.keyheat.ui.findings;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.fixes.OtherSteps;
import dev.keyheat.advice.internal.fixes.Recommender;
import dev.keyheat.cluster.Replay;
import dev.keyheat.ui.findings.FindingsModel.Result;
import dev.keyheat.ui.kit.Controls;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;

/** The one template for the whole table: what it gains, and what it does with each row type. */
final class RecommendationCard {
    /** The space does not break, or a long key would leave the arrow on a line by itself. */
    private static final String ARROW = "→\u00A0";

    /** Or behind a slash, in a long path. */
    private static final Pattern AHEAD_OF_A_FIELD = Pattern.compile("(?<!^|\u00A0)(?=<)|(?<=/)");

    private static final int MOST_UNCHANGED_LISTED = 3;

    /** Two replays of like keys differ by less than this, so a smaller gain is not shown as good news. */
    private static final double LEAST_CLEAR_GAIN = 1.1;

    private final Trial trial;
    private final String rest;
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
        List<Finding> findings = result.advice().findings();
        rest = Stream.of(
                        OtherSteps.describeBetterSteps(findings),
                        OtherSteps.describeDates(findings),
                        OtherSteps.describeTheRest(findings),
                        describeUnanswered(result.advice()))
                .flatMap(Optional::stream)
                .collect(Collectors.joining(" "));
        lines = RuleLine.of(result.advice(), result.asLogged(), keys);
        buttons = actions.of(trial, result.index().delimiter(), true);
    }

    @FXML
    void initialize() {
        nodes.setText(trial.describeNodes(logged, "→"));
        gain.setText(trial.describeGain(logged).map(times -> "Handles " + times).orElse(""));
        gain.getStyleClass().add(trial.gain(logged).orElse(1) >= LEAST_CLEAR_GAIN ? "healthy" : "note");
        Controls.show(gain, !gain.getText().isEmpty());
        for (RuleLine line : lines.stream().filter(RuleLine::changes).toList()) {
            VBox box = new VBox(Controls.paragraph(line.change()), byField(line.keys()), byField(ARROW + line.shape()));
            box.getStyleClass().add("rule-line");
            rules.getChildren().add(box);
        }
        List<RuleLine> unchanged =
                lines.stream().filter(line -> !line.changes()).toList();
        // A line that counts one more row type could as well name it.
        int listed = unchanged.size() == MOST_UNCHANGED_LISTED + 1 ? unchanged.size() : MOST_UNCHANGED_LISTED;
        unchanged.stream()
                .limit(listed)
                .forEach(line -> addUnchanged(Controls.label(line.keys(), "mono"), "stays as it is"));
        if (unchanged.size() > listed) {
            addUnchanged(new Label(Figures.counted(unchanged.size() - listed, "more row type")), "unchanged");
        }
        cautions.setText((String.join(" ", trial.cautions()) + " " + rest).strip());
        Controls.show(cautions, !cautions.getText().isEmpty());
        card.getChildren().add(buttons);
    }

    /** A sentence on the hotspots whose new keys the recommendation does not hold. */
    static Optional<String> describeUnanswered(Advice advice) {
        List<Finding> findings = advice.findings();
        List<String> left = IntStream.range(0, findings.size())
                .filter(at -> findings.get(at).severity() == Severity.HOTSPOT
                        && !OtherSteps.hasOnlyOtherCures(findings.get(at))
                        && !Recommender.answers(advice, findings.get(at)))
                .mapToObj(
                        at -> (at + 1) + " (" + findings.get(at).kind().title().toLowerCase(Locale.ROOT) + ")")
                .toList();
        return Optional.of("It holds no fix for " + (left.size() == 1 ? "finding " : "findings ")
                        + Figures.listed(left, "and") + ".")
                .filter(sentence -> !left.isEmpty());
    }

    /** A label wraps only at spaces, which a key seldom has, so each field is one of its own. */
    private static Node byField(String shape) {
        FlowPane fields = new FlowPane();
        for (String field : AHEAD_OF_A_FIELD.split(shape, -1)) {
            Label label = Controls.label(field, "mono");
            label.maxWidthProperty().bind(fields.widthProperty());
            fields.getChildren().add(label);
        }
        return fields;
    }

    private void addUnchanged(Label keys, String words) {
        Label note = Controls.label(words, "caption");
        note.setMinWidth(Label.USE_PREF_SIZE);
        HBox row = new HBox(keys, note);
        row.getStyleClass().addAll("row", "rule-line", "unchanged");
        rules.getChildren().add(row);
    }
}
