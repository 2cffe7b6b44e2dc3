package dev.keyheat.ui.welcome;

import atlantafx.base.theme.Styles;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.internal.EvenCaption;
import dev.keyheat.ui.open.OpenFeature;
import dev.keyheat.ui.open.RecentFiles;
import dev.keyheat.ui.shell.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.beans.binding.Bindings;
import javafx.collections.ObservableList;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.Background;
import javafx.scene.layout.BackgroundImage;
import javafx.scene.layout.BackgroundRepeat;
import javafx.scene.layout.BackgroundSize;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.text.TextAlignment;
import org.kordamp.ikonli.feather.Feather;

/**
 * Offers the ways in: a file, a recent log, or a sample with a picture of what it shows. Unlike other views it has no
 * FXML, since loading the XML parser would slow every launch.
 */
final class WelcomeView {
    /** As many as fit without scrolling at 1280x720. The File menu has them all. */
    private static final int RECENT_SHOWN = 6;

    private static final int SAMPLES_A_ROW = 4;
    private static final double CARD_PADDING = 18;
    private static final double CARD_GAP = 14;

    /** Half the picture's own size, so that it is sharp on a dense screen. */
    private static final double LOGO_SIZE = 52;

    private final Shell shell;
    private final OpenFeature opening;

    WelcomeView(Shell shell, OpenFeature opening) {
        this.shell = shell;
        this.opening = opening;
    }

    /** The samples are asked for last, to give them time to load. */
    Node build(Supplier<List<Sample>> samples) {
        VBox waysIn = styled(
                new VBox(
                        brand(),
                        Controls.paragraph(
                                "See where a row key runs hot, why it does, and which key fixes it.", "lead"),
                        dropZone(),
                        withoutALog(),
                        recent()),
                "sections");
        waysIn.setMinWidth(300);
        waysIn.setPrefWidth(340);
        VBox gallery = section(Controls.label("Or try a sample", "heading"), cards(samples.get()));
        HBox.setHgrow(gallery, Priority.ALWAYS);
        HBox both = styled(new HBox(waysIn, gallery), "welcome");
        both.setMaxSize(1560, Region.USE_PREF_SIZE);

        StackPane view = new StackPane(both);
        view.setId("welcome");
        scrollOnceTooTall(view, both);
        return view;
    }

    /** A scroll pane is slow to start, and only a small window needs one. */
    private static void scrollOnceTooTall(StackPane view, Region content) {
        view.setMinHeight(0);
        // Nodes must not be moved while they are being laid out.
        InvalidationListener check = height -> Platform.runLater(() -> {
            if (content.getHeight() > view.getHeight() && view.getChildren().remove(content)) {
                ScrollPane scroller = new ScrollPane(new StackPane(content));
                scroller.setFitToWidth(true);
                scroller.setFitToHeight(true);
                scroller.setHbarPolicy(ScrollPane.ScrollBarPolicy.NEVER);
                view.getChildren().add(scroller);
            }
        });
        view.heightProperty().addListener(check);
        content.heightProperty().addListener(check);
    }

    private static Node brand() {
        ImageView logo = new ImageView(new Image(WelcomeView.class.getResourceAsStream("logo.png")));
        logo.setFitWidth(LOGO_SIZE);
        logo.setFitHeight(LOGO_SIZE);
        HBox brand = new HBox(14, logo, Controls.label("Keyheat", "brand"));
        brand.setAlignment(Pos.CENTER_LEFT);
        return brand;
    }

    private Node dropZone() {
        Label formats = Controls.paragraph(
                "CSV, JSON, Parquet, or a log from Bigtable, HBase, Redis, S3 or a web server. Plain or compressed.",
                "caption");
        formats.setTextAlignment(TextAlignment.CENTER);
        Button choose = styled(opening.chooseCommand().button("Open a log…", Feather.FOLDER), Styles.ACCENT);
        return styled(new VBox(Controls.label("Drop a log here", "heading"), formats, choose), "drop-zone");
    }

    private Node withoutALog() {
        VBox rows = new VBox(8);
        HBox sharedRow = styled(new HBox(), "row", "ways-in");
        for (Node action : shell.welcomeActions()) {
            (action.getStyleClass().contains("own-row") ? rows : sharedRow)
                    .getChildren()
                    .add(action);
        }
        rows.getChildren().add(sharedRow);
        return section(Controls.label("No log yet?", "subheading"), rows);
    }

    private Node recent() {
        VBox links = new VBox();
        ObservableList<List<Path>> entries = opening.recent().entries();
        Runnable list = () -> links.getChildren()
                .setAll(entries.stream()
                        .limit(RECENT_SHOWN)
                        .map(this::recentLink)
                        .toList());
        entries.subscribe(list);
        list.run();
        return Controls.showWhile(section(Controls.label("Recent", "subheading"), links), Bindings.isNotEmpty(entries));
    }

    private Node cards(List<Sample> samples) {
        GridPane cards = new GridPane(CARD_GAP, CARD_GAP);
        for (int column = 0; column < SAMPLES_A_ROW; column++) {
            ColumnConstraints even = new ColumnConstraints();
            even.setPercentWidth(100.0 / SAMPLES_A_ROW);
            cards.getColumnConstraints().add(even);
        }
        List<EvenCaption> captions = new ArrayList<>();
        for (int place = 0; place < samples.size(); place++) {
            cards.add(card(samples.get(place), captions), place % SAMPLES_A_ROW, place / SAMPLES_A_ROW);
        }
        return cards;
    }

    private static VBox section(Label heading, Node content) {
        return styled(new VBox(heading, content), "section");
    }

    private static <N extends Node> N styled(N node, String... styleClasses) {
        node.getStyleClass().addAll(styleClasses);
        return node;
    }

    private Node recentLink(List<Path> files) {
        Button link = Controls.button(RecentFiles.name(files), "Open " + files.get(0), () -> opening.open(files));
        link.getStyleClass().add("link");
        return link;
    }

    private Node card(Sample sample, List<EvenCaption> captions) {
        Region thumbnail = new Region();
        BackgroundSize stretched = new BackgroundSize(1, 1, true, true, false, false);
        thumbnail.setBackground(new Background(new BackgroundImage(
                sample.thumbnail(), BackgroundRepeat.NO_REPEAT, BackgroundRepeat.NO_REPEAT, null, stretched)));
        VBox face = new VBox(
                thumbnail,
                new EvenCaption(
                        captions,
                        Controls.paragraph(sample.title(), "text-bold"),
                        Controls.paragraph(sample.description(), "caption")));
        face.getStyleClass().add("face");
        Button card = Controls.button(
                "",
                "Open the sample: " + sample.title(),
                () -> shell.workspace().open(sample.source()));
        card.setId("sample-" + sample.name());
        card.getStyleClass().add("sample-card");
        card.setGraphic(face);
        // A button gives its graphic the size that it asks for, so the face asks for all of the card.
        face.prefWidthProperty().bind(card.widthProperty().subtract(CARD_PADDING));
        face.prefHeightProperty().bind(card.heightProperty().subtract(CARD_PADDING));
        VBox.setVgrow(thumbnail, Priority.ALWAYS);
        card.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
        return card;
    }
}
