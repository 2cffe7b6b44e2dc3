package dev.keyheat.ui.changes.internal;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.contrast.internal.change.Change;
import dev.keyheat.contrast.internal.change.Changes;
import dev.keyheat.contrast.internal.change.Sides;
import dev.keyheat.export.internal.change.ChangeMaps;
import dev.keyheat.export.internal.change.ChangeWords;
import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Layout;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.heatmap.internal.KeyWords;
import dev.keyheat.heatmap.internal.page.Note;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.ui.export.ExportDialog;
import dev.keyheat.ui.filter.internal.StandoutBars;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.kit.PaintedPane;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Display;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TextField;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Before, after and their difference, beside the list of changes. */
final class ChangesPage {
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");

    private final ChangesModel model;
    private final Shell shell;
    private final Display display;
    private final Optional<AccessIndex> oneLog;
    private final List<Note> notes;
    private final Button export;
    private List<Layout> layouts = List.of();
    private Subscription watching = Subscription.EMPTY;

    @FXML
    private Node stretches;

    @FXML
    private TextField before;

    @FXML
    private TextField after;

    @FXML
    private Label logs;

    @FXML
    private MenuButton metric;

    @FXML
    private Label mistake;

    @FXML
    private Label filters;

    @FXML
    private Node waiting;

    @FXML
    private ProgressBar progress;

    @FXML
    private PaintedPane picture;

    @FXML
    private Label readout;

    @FXML
    private Label headline;

    @FXML
    private Pane list;

    private ChangesPage(ChangesModel model, Shell shell, Optional<AccessIndex> oneLog) {
        this.model = model;
        this.shell = shell;
        this.oneLog = oneLog;
        display = shell.workspace().display();
        notes = List.copyOf(shell.workspace().notebook().notes());
        export = Controls.button(
                "Export", "Save or copy the three maps and the changes as one picture", () -> ExportDialog.show(shell));
        export.setGraphic(new FontIcon(Feather.IMAGE));
        export.setId("export-changes");
    }

    /** Opens the page at once. With one log, its two stretches can be typed. */
    static void open(Shell shell, Optional<AccessIndex> oneLog, Function<Progress, Sides> reading, Node... actions) {
        ChangesModel model = new ChangesModel(shell.workspace().display().zone().get(), shell.dialogs()::failure);
        ChangesPage page = new ChangesPage(model, shell, oneLog);
        shell.pages().closeAll();
        shell.pages()
                .open(
                        ChangeMaps.TITLE,
                        Fxml.load(page),
                        page::close,
                        Stream.concat(Stream.of(actions), Stream.of(page.export))
                                .toArray(Node[]::new));
        model.compare(reading);
    }

    @FXML
    void initialize() {
        Controls.show(stretches, oneLog.isPresent());
        Controls.show(logs, oneLog.isEmpty());
        for (TextField field : List.of(before, after)) {
            // A column is as wide as a W, which holds nearly two digits. A stretch of several days has two dates.
            int least = field.getPrefColumnCount();
            field.prefColumnCountProperty()
                    .bind(field.textProperty().map(text -> Math.max(least, text.length() * 4 / 7)));
        }
        mistake.textProperty().bind(model.mistake.map(Printable::line));
        Controls.showWhile(mistake, model.mistake.isNotEmpty());
        waiting.visibleProperty().bind(model.comparing.running());
        model.comparing.status().subscribe(status -> progress.setProgress(status.part()));
        // A bar without a known end animates even when hidden.
        model.comparing.running().subscribe(running -> progress.setProgress(running ? -1 : 0));
        metric.textProperty().bind(model.metric.map(Metric::label));
        picture.paintWith(this::paint, model.maps, model.chosen, display.look());
        model.maps.subscribe(maps -> {
            export.setDisable(maps.isEmpty());
            display.changes().set(maps.map(shown -> look -> shown.poster(look, notes)));
        });
        model.changes.subscribe(changes -> refresh());
        model.chosen.subscribe(chosen -> unfold());
        watching = display.look().subscribe((earlier, now) -> refresh());
    }

    @FXML
    void compare() {
        oneLog.ifPresent(index -> model.compare(index, before.getText(), after.getText()));
    }

    @FXML
    void swap() {
        model.swap();
    }

    @FXML
    void point(MouseEvent event) {
        readout.setText(layouts.stream()
                .filter(layout -> layout.cells().contains(event.getX(), event.getY()))
                .findFirst()
                .map(layout -> describe(layout, layout.cellNear(event.getX(), event.getY())))
                .orElse(""));
    }

    private String describe(Layout layout, Region cell) {
        Grid grid = layout.map().grid();
        Look look = layout.map().look();
        KeyWords keys = look.words(grid);
        double value = grid.value(
                grid.bands().bandOf(cell.keys().from()),
                grid.windows().windowOf(cell.time().start()));
        String figure = layout == layouts.get(layouts.size() - 1)
                ? model.maps.get().map(maps -> inWords(maps.factorAt(cell))).orElse("")
                : grid.metric().describe(value);
        String last = cell.keys().size() > 1 ? " to " + keys.name(cell.keys().to() - 1) : "";
        return Printable.line(figure + "  ·  " + keys.name(cell.keys().from()) + last + "  ·  "
                + look.times(grid).range(cell.time()));
    }

    private static String inWords(double factor) {
        if (factor == 0 || Double.isInfinite(factor)) {
            return factor == 0 ? "Gone" : "New";
        }
        return factor == 1
                ? "No change"
                : factor > 1
                        ? "Up " + Figures.ratio(factor) + " times"
                        : "Down " + Figures.ratio(1 / factor) + " times";
    }

    private void paint(Surface surface, Box box) {
        layouts = model.maps
                .get()
                .map(maps -> maps.paint(surface, box, display.look().getValue(), notes, model.chosen.get()))
                .orElse(List.of());
    }

    private void refresh() {
        Optional<ChangeWords> shown = model.changes
                .get()
                .map(changes -> new ChangeWords(
                        changes, display.keys().get(), display.zone().get()));
        filters.setText(Printable.line(
                String.join(".  ", shown.map(ChangeWords::filters).orElse(List.of()))));
        Controls.show(filters, !filters.getText().isEmpty());
        shown.ifPresent(words -> {
            Changes changes = words.changes();
            before.setText(words.time(changes.before()));
            after.setText(words.time(changes.after()));
            logs.setText(
                    Printable.line("Before: " + changes.before().index().info().name() + "    After: "
                            + changes.after().index().info().name()));
            headline.setText(words.headline());
            metric.getItems()
                    .setAll(ChangeMaps.METRICS.stream()
                            .filter(one -> ChangeMaps.lackFor(one, changes).isEmpty())
                            .map(this::item)
                            .toList());
            list.getChildren()
                    .setAll(IntStream.range(0, changes.list().size())
                            .mapToObj(place -> card(words, place))
                            .toList());
            unfold();
        });
    }

    private MenuItem item(Metric one) {
        MenuItem item = new MenuItem(one.label());
        item.setOnAction(event -> model.metric.set(one));
        return item;
    }

    private Node card(ChangeWords words, int place) {
        Change change = words.changes().list().get(place);
        Button title = Controls.button(words.title(change), "Show this change on the maps", () -> model.choose(place));
        title.setGraphic(Controls.label(Integer.toString(place + 1), "change-number"));
        title.getStyleClass().addAll("link", "change-title");
        VBox card = new VBox(title, Controls.paragraph(Printable.line(words.summary(change))));
        if (!change.standsOut().isEmpty()) {
            card.getChildren()
                    .add(StandoutBars.titled("Stands out", ChangeWords.otherSide(change), change.standsOut(), shell));
        }
        card.setId("change-" + (place + 1));
        card.getStyleClass().add("change");
        card.setOnMouseClicked(event -> model.choose(place));
        return card;
    }

    private void unfold() {
        for (int place = 0; place < list.getChildren().size(); place++) {
            Node card = list.getChildren().get(place);
            boolean chosen = model.chosen.get().equals(Optional.of(place));
            card.pseudoClassStateChanged(CHOSEN, chosen);
            card.lookupAll(".titled-standouts").forEach(bars -> Controls.show(bars, chosen));
        }
    }

    private void close() {
        display.changes().set(Optional.empty());
        watching.unsubscribe();
        model.close();
    }
}
