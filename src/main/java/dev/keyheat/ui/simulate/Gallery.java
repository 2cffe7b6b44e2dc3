package dev.keyheat.ui.simulate;

import dev.keyheat.access.Progress;
import dev.keyheat.heatmap.CellImage;
import dev.keyheat.heatmap.ColourScale;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Look;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.simulate.Scenario;
import dev.keyheat.simulate.Scenarios;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.kit.PaintedPane;
import dev.keyheat.ui.shell.Shell;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.TilePane;
import javafx.scene.layout.VBox;

/** A page with a card for each built-in scenario. The pictures are simulated one by one while it is open. */
final class Gallery {
    private static final double PICTURE_WIDTH = 300;
    private static final double PICTURE_HEIGHT = 110;
    private static final double NARROWEST_CARD = 280;

    private final Shell shell;
    private final Job drawing;
    private final Map<Scenario, ObjectProperty<Optional<CellImage>>> pictures = new LinkedHashMap<>();

    Gallery(Shell shell) {
        this.shell = shell;
        drawing = new Job(shell.dialogs()::failure);
    }

    void open(Node... actions) {
        if (pictures.isEmpty()) {
            Scenarios.names()
                    .forEach(name -> pictures.put(Scenarios.named(name), new SimpleObjectProperty<>(Optional.empty())));
        }
        TilePane cards = new TilePane();
        cards.getStyleClass().add("scenario-cards");
        pictures.forEach((scenario, picture) -> cards.getChildren().add(card(scenario, picture)));
        ScrollPane page = new ScrollPane(cards);
        page.setId("scenarios");
        page.setFitToWidth(true);
        page.setVbarPolicy(ScrollPane.ScrollBarPolicy.ALWAYS);
        page.getStylesheets().add(SimulateFeature.stylesheet());
        cards.widthProperty().subscribe(width -> {
            double room = width.doubleValue() - cards.snappedLeftInset() - cards.snappedRightInset() + cards.getHgap();
            double columns = Math.max(1, Math.floor(room / (NARROWEST_CARD + cards.getHgap())));
            cards.setPrefTileWidth(Math.max(NARROWEST_CARD, Math.floor(room / columns - cards.getHgap())));
        });
        cards.setMinWidth(0);
        shell.pages().open("Choose a scenario", page, drawing::cancel, actions);
        // A scroll pane puts its content into the scene only once it has its skin.
        page.applyCss();
        cards.getChildren().get(0).requestFocus();
        drawNext();
    }

    private Node card(Scenario scenario, ObjectProperty<Optional<CellImage>> cells) {
        PaintedPane picture = new PaintedPane()
                .paintWith(
                        (surface, box) -> {
                            surface.fill(box, ColourScale.EMPTY);
                            cells.get().ifPresent(image -> surface.cells(box, image));
                        },
                        cells);
        picture.setPrefHeight(PICTURE_HEIGHT);
        picture.setMinHeight(PICTURE_HEIGHT);
        VBox face = new VBox(
                picture,
                Controls.label(scenario.title(), "subheading"),
                Controls.paragraph(scenario.description(), "caption"));
        face.getStyleClass().add("face");
        Button card = Controls.button("", "Simulate the row key " + scenario.key(), () -> {
            shell.pages().closeAll();
            shell.workspace().open(scenario);
        });
        card.setAccessibleText(scenario.title() + ". " + scenario.description());
        card.setGraphic(face);
        card.getStyleClass().addAll("sample-card", "scenario-card");
        face.prefWidthProperty().bind(card.widthProperty().subtract(18));
        return card;
    }

    private void drawNext() {
        Look look = shell.workspace().display().look().getValue();
        pictures.entrySet().stream()
                .filter(entry -> entry.getValue().get().isEmpty())
                .findFirst()
                .ifPresent(entry -> drawing.start(progress -> draw(entry.getKey(), look, progress), cells -> {
                    entry.getValue().set(Optional.of(cells));
                    drawNext();
                }));
    }

    private static CellImage draw(Scenario scenario, Look look, Progress progress) {
        try (AccessIndex index = AccessIndex.of(scenario, progress)) {
            GridSpec spec = GridSpec.of(index).fitting(PICTURE_WIDTH, PICTURE_HEIGHT);
            return Heatmap.of(Grid.of(index, spec, progress), 0, look).cells();
        }
    }
}
