package dev.keyheat.ui.findings;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.advice.Anatomy;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.FindingRowTypes;
import dev.keyheat.export.internal.page.FindingMaps;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.ui.filter.internal.StandoutBars;
import dev.keyheat.ui.findings.FindingsModel.Result;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.state.Display;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One finding: a header that unfolds into its evidence, its key taken apart, and its fixes. */
final class FindingCard {
    private final int number;
    private final FindingsModel model;
    private final KeyActions actions;
    private @Nullable QueryMarks marks;

    @FXML
    private Label rowType;

    @FXML
    private Node marksBox;

    @FXML
    private Pane queries;

    @FXML
    private Node ranking;

    @FXML
    private Node card;

    @FXML
    private Button header;

    @FXML
    private Label badge;

    @FXML
    private Label title;

    @FXML
    private Label severity;

    @FXML
    private FontIcon chevron;

    @FXML
    private Node body;

    @FXML
    private Pane evidence;

    @FXML
    private Label pending;

    @FXML
    private Pane fixes;

    FindingCard(int number, FindingsModel model, KeyActions actions) {
        this.number = number;
        this.model = model;
        this.actions = actions;
    }

    @FXML
    void initialize() {
        card.setId("finding-" + number);
        badge.setText(Integer.toString(number));
        header.setOnAction(event -> model.toggle(number - 1));
        marks = new QueryMarks(model, queries);
        fixes.disableProperty().bind(model.reranking());
        ranking.visibleProperty().bind(model.reranking());
    }

    Node node() {
        return card;
    }

    void show(Finding finding, Result result) {
        Display display = actions.shell().workspace().display();
        KeyStyle keys = display.keys().get();
        rowType.setText(FindingRowTypes.of(finding, result.table())
                .map(type -> type.describe(keys))
                .orElse(result.table().hasSeveral() ? "Several row types" : ""));
        Controls.show(rowType, !rowType.getText().isEmpty());
        card.getStyleClass().setAll("section", finding.severity().label());
        title.setText(finding.title());
        severity.setText(finding.severity().label());
        header.setAccessibleText("Finding " + number + ", " + finding.severity().label() + ": " + finding.title() + ". "
                + rowType.getText());
        evidence.getChildren()
                .setAll(ProseText.of(finding.summary().in(display.zone().get()), keys));
        if (!finding.standsOut().isEmpty()) {
            evidence.getChildren()
                    .add(StandoutBars.titled("Stands out", "elsewhere", finding.standsOut(), actions.shell()));
        }
        FindingMaps.metricOf(finding, result.index())
                .ifPresent(metric -> evidence.getChildren().add(showOn(metric, display)));
        if (finding.anatomy() != null) {
            evidence.getChildren()
                    .add(anatomy(DecodedPart.of(
                            finding.anatomy(),
                            result.table(),
                            keys,
                            display.zone().get())));
        }
        Controls.show(marksBox, Objects.requireNonNull(marks).show(finding));
        pending.setText(model.stopped().get() ? "The replay of fixes was stopped." : "Replaying fixes…");
        Controls.show(pending, !result.complete() && finding.severity() != Severity.NOTE);
        List<Fix> ranked = finding.fixes();
        Controls.show(fixes, !ranked.isEmpty());
        fixes.getChildren()
                .setAll(IntStream.range(0, ranked.size())
                        .mapToObj(i -> Fxml.load(new FixCard(
                                i + 1, ranked.get(i), result, model.kept().getValue(), actions)))
                        .toList());
    }

    private static Node showOn(Metric metric, Display display) {
        Button button = new Button("Show the map of " + metric.label().toLowerCase(Locale.ROOT));
        button.getStyleClass().addAll("link", "show-metric");
        button.setOnAction(event -> display.metric().set(metric));
        return Controls.describe(button, "This finding does not show on the map of operations");
    }

    void unfold(boolean unfolded) {
        Controls.show(body, unfolded);
        chevron.setIconCode(unfolded ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
    }

    private static Node anatomy(List<DecodedPart> decoded) {
        FlowPane parts = new FlowPane();
        parts.getStyleClass().add("anatomy");
        for (DecodedPart shown : decoded) {
            Anatomy.Part part = shown.part();
            Label value = Controls.label(shown.text(), "mono");
            VBox piece = new VBox(
                    shown.stored().isEmpty() ? value : Controls.describe(value, shown.stored()),
                    Controls.label(part.label(), "caption"));
            piece.getStyleClass().add(part.isDelimiter() ? "delimiter" : part.guilty() ? "guilty" : "innocent");
            parts.getChildren().add(piece);
        }
        parts.setMinWidth(0);
        return parts;
    }
}
