package dev.keyheat.ui.findings;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.advice.Anatomy;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Severity;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.ui.findings.FindingsModel.Result;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.shell.Shell;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One finding: a header that unfolds into its evidence, its key taken apart, and its fixes. */
final class FindingCard {
    private final int number;
    private final Runnable onClick;
    private final Shell shell;
    private final Consumer<KeyTemplate> toDesigner;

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

    FindingCard(int number, Runnable onClick, Shell shell, Consumer<KeyTemplate> toDesigner) {
        this.number = number;
        this.onClick = onClick;
        this.shell = shell;
        this.toDesigner = toDesigner;
    }

    @FXML
    void initialize() {
        card.setId("finding-" + number);
        badge.setText(Integer.toString(number));
        header.setOnAction(event -> onClick.run());
    }

    void show(Finding finding, Result result, boolean stopped) {
        KeyStyle keys = shell.workspace().display().keys().get();
        card.getStyleClass().setAll("section", finding.severity().label());
        title.setText(finding.kind().title());
        severity.setText(finding.severity().label());
        header.setAccessibleText("Finding " + number + ", " + finding.severity().label() + ": "
                + finding.kind().title());
        evidence.getChildren().setAll(ProseText.of(finding.summary(), keys));
        if (finding.anatomy() != null) {
            evidence.getChildren().add(anatomy(finding.anatomy(), keys));
        }
        pending.setText(stopped ? "The replay of fixes was stopped." : "Replaying fixes…");
        Controls.show(pending, !result.complete() && finding.severity() != Severity.NOTE);
        List<Fix> ranked = finding.fixes();
        Controls.show(fixes, !ranked.isEmpty());
        fixes.getChildren()
                .setAll(IntStream.range(0, ranked.size())
                        .mapToObj(i -> Fxml.load(new FixCard(i + 1, ranked.get(i), result, shell, toDesigner)))
                        .toList());
    }

    void unfold(boolean unfolded) {
        Controls.show(body, unfolded);
        chevron.setIconCode(unfolded ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
    }

    private static Node anatomy(Anatomy anatomy, KeyStyle keys) {
        FlowPane parts = new FlowPane();
        parts.getStyleClass().add("anatomy");
        for (Anatomy.Part part : anatomy.parts()) {
            VBox piece =
                    new VBox(Controls.label(anatomy.show(part, keys), "mono"), Controls.label(part.label(), "caption"));
            piece.getStyleClass().add(part.isDelimiter() ? "delimiter" : part.guilty() ? "guilty" : "innocent");
            parts.getChildren().add(piece);
        }
        parts.setMinWidth(0);
        return parts;
    }
}
