package dev.keyheat.ui.compare;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.TimeRange;
import dev.keyheat.export.Comparison;
import dev.keyheat.export.Comparison.Design;
import dev.keyheat.heatmap.Box;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Legend;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.NodeBars;
import dev.keyheat.heatmap.Surface;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.internal.plain.KeyContext;
import dev.keyheat.ui.compare.internal.Pairing;
import dev.keyheat.ui.export.ExportDialog;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.kit.PaintedPane;
import dev.keyheat.ui.kit.internal.KeyGuide;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Display;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javafx.animation.PauseTransition;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.util.Duration;
import javafx.util.Subscription;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** A page with the open log before and after a change of key. What is done to the time of one map is done to both. */
public final class ComparePage {
    private static final int LONGEST_HEADING = 50;

    private static final double ZOOM_STEP = 0.7;
    private static final double GAP = 24;

    private final CompareModel model;

    private final Display display;
    private final KeyContext keys;
    private final int nodes;
    private final PauseTransition typing = new PauseTransition(Duration.millis(450));
    private final Button reset;
    private final Button export;
    private Subscription watching = Subscription.EMPTY;
    private List<Heatmap> maps = List.of();
    private List<Side> sides = List.of();
    private Box laidOutIn = new Box(0, 0, 0, 0);
    private Optional<Side> draggedIn = Optional.empty();
    private Optional<TimeRange> dragStart = Optional.empty();

    @FXML
    private Node waiting;

    @FXML
    private ProgressBar progress;

    @FXML
    private Node content;

    @FXML
    private Label beforeHeading;

    @FXML
    private Label beforeOutcome;

    @FXML
    private Label beforeExample;

    @FXML
    private Label afterHeading;

    @FXML
    private Label afterOutcome;

    @FXML
    private Label afterExample;

    @FXML
    private PaintedPane picture;

    @FXML
    private Node editor;

    @FXML
    private TextField key;

    @FXML
    private KeyGuide guide;

    @FXML
    private Node results;

    private ComparePage(Shell shell, Pairing pairing, int nodes) {
        this.nodes = nodes;
        keys = pairing.keys();
        display = shell.workspace().display();
        model = new CompareModel(
                pairing, display.metric().get(), display.zone().get(), failure -> fail(shell, failure));
        reset = Controls.button("Whole log", "Show all of the log's time again (R)", model::reset);
        export = Controls.button("Export", "Save or copy both maps as one picture", () -> ExportDialog.show(shell));
        export.setGraphic(new FontIcon(Feather.IMAGE));
        export.setId("export-comparison");
    }

    /** Opens the page at once, and replays the open log under the template in the background. */
    public static void open(Shell shell, KeyTemplate template) {
        shell.workspace()
                .index()
                .ifPresent(index -> open(
                        shell,
                        new LogPairing(index),
                        template,
                        template.toString(),
                        shell.workspace().nodes().get()));
    }

    /** Opens the page on any two logs. The text is the second key, as the user would type it. */
    public static void open(Shell shell, Pairing pairing, KeyTemplate second, String text, int nodes) {
        ComparePage page = new ComparePage(shell, pairing, nodes);
        shell.pages()
                .open(
                        shell.workspace().titled(Comparison.TITLE),
                        Fxml.load(page),
                        page::close,
                        page.reset,
                        page.export);
        page.key.setText(text);
        page.key.textProperty().subscribe((before, now) -> {
            page.model.outdate();
            page.typing.playFromStart();
        });
        page.model.start(second, nodes);
    }

    @FXML
    void initialize() {
        progress.progressProperty().bind(model.status().map(status -> status.part()));
        picture.paintWith(this::paint, model.moment());
        model.comparison().subscribe(this::refresh);
        watching = display.look().subscribe(look -> refresh());
        guide.watch(key);
        guide.offersFields().bind(key.focusedProperty());
        typing.setOnFinished(event -> replay());
        results.opacityProperty().bind(model.outdated().map(outdated -> outdated ? Controls.OUTDATED_OPACITY : 1));
    }

    @FXML
    void replay() {
        typing.stop();
        guide.read().ifPresent(template -> model.start(template, nodes));
    }

    /** Once there is a picture, a failure is that of a typed key, and the page stays for the user to mend it. */
    private void fail(Shell shell, Throwable failure) {
        if (failure instanceof KeyheatException wrong
                && model.comparison().getValue().isPresent()) {
            guide.show(wrong);
        } else {
            shell.pages().close();
            shell.dialogs().failure(failure);
        }
    }

    @FXML
    void point(MouseEvent event) {
        model.pointAt(sides.stream()
                .flatMap(side -> side.timeAt(event.getX(), event.getY()).stream())
                .findFirst());
    }

    @FXML
    void leave() {
        if (draggedIn.isEmpty()) {
            model.pointAt(Optional.empty());
        }
    }

    @FXML
    void press(MouseEvent event) {
        picture.requestFocus();
        draggedIn = sides.stream()
                .filter(side -> side.timeAt(event.getX(), event.getY()).isPresent())
                .findFirst();
        dragStart = draggedIn.map(side -> side.timeNear(event.getX()));
    }

    @FXML
    void drag(MouseEvent event) {
        draggedIn.ifPresent(side -> model.pointAt(dragStart.map(side.timeNear(event.getX())::span)));
    }

    @FXML
    void release() {
        Optional<TimeRange> dragged = model.moment().getValue();
        if (draggedIn.isPresent() && !dragged.equals(dragStart)) {
            dragged.ifPresent(model::zoomTo);
            model.pointAt(Optional.empty());
        }
        draggedIn = Optional.empty();
    }

    @FXML
    void wheel(ScrollEvent event) {
        if (event.getDeltaY() != 0) {
            model.zoom(event.getDeltaY() > 0 ? ZOOM_STEP : 1 / ZOOM_STEP);
        }
    }

    @FXML
    void key(KeyEvent event) {
        if (key.isFocused()) {
            return;
        }
        switch (event.getCode()) {
            case LEFT -> model.step(-1);
            case RIGHT -> model.step(1);
            case UP, PLUS, ADD, EQUALS -> model.zoom(ZOOM_STEP);
            case DOWN, MINUS, SUBTRACT -> model.zoom(1 / ZOOM_STEP);
            case R -> model.reset();
            default -> {
                return;
            }
        }
        event.consume();
    }

    private void refresh() {
        Optional<Comparison> comparison = model.comparison().getValue();
        display.comparison().set(comparison);
        waiting.setVisible(comparison.isEmpty());
        content.setVisible(comparison.isPresent());
        export.setDisable(comparison.isEmpty());
        reset.setDisable(!model.isZoomed());
        comparison.ifPresent(both -> {
            List<Comparison.Design> designs = both.designs();
            // A template quotes the log's keys, so it cannot be shown for editing while they are hidden.
            Controls.show(editor, display.keys().get() != KeyStyle.REDACTED);
            guide.setContext(Optional.of(keys), display.keys().get());
            beforeHeading.setText(designs.get(0).heading());
            beforeOutcome.setText(designs.get(0).outcome());
            List<String> examples = both.showExamples(display.look().getValue());
            beforeExample.setText(examples.get(0));
            String heading = designs.get(1).showHeading(display.keys().get());
            // The field above holds the template too, so a long one need not be cut off here.
            boolean tooLong = editor.isVisible() && heading.length() > LONGEST_HEADING;
            afterHeading.setText(tooLong ? "After" : heading);
            Controls.describe(afterHeading, heading);
            afterOutcome.setText(designs.get(1).outcome());
            afterExample.setText(examples.get(1));
            maps = Heatmap.onOneScale(
                    designs.stream().map(Design::grid).toList(),
                    display.brightness().get(),
                    display.look().getValue());
            sides = List.of();
            picture.repaint();
        });
    }

    private void paint(Surface surface, Box box) {
        Optional<Comparison> comparison = model.comparison().getValue();
        if (comparison.isEmpty() || maps.isEmpty()) {
            return;
        }
        Look look = maps.get(0).look();
        Box legend = Box.between(box.x(), box.bottom() - Legend.height(look), box.right(), box.bottom());
        if (sides.isEmpty() || !box.equals(laidOutIn)) {
            List<Box> halves = Box.between(box.x(), box.y(), box.right(), legend.y() - look.em(0.4))
                    .columns(2, GAP);
            sides = IntStream.range(0, 2)
                    .mapToObj(i -> new Side(comparison.get().designs().get(i), maps.get(i), halves.get(i)))
                    .toList();
            laidOutIn = box;
        }
        Optional<TimeRange> moment = model.moment().getValue();
        TimeRange time = moment.orElse(maps.get(0).grid().windows().time());
        List<List<Double>> shares =
                sides.stream().map(side -> side.shares(time)).toList();
        for (int i = 0; i < sides.size(); i++) {
            sides.get(i).paint(surface, moment, shares.get(i), NodeBars.tallest(shares));
        }
        Legend.paint(surface, legend, maps.get(0));
    }

    private void close() {
        display.comparison().set(Optional.empty());
        watching.unsubscribe();
        typing.stop();
        model.close();
    }
}
