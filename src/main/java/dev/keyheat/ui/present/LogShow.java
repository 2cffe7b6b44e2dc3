package dev.keyheat.ui.present;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.export.Comparison;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.shell.Shell;
import java.util.List;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;

/**
 * Any log, presented. A clicker alone can run it: it steps through time, and at the end brings on the best other key
 * to play the same traffic beside the logged one.
 */
final class LogShow {

    private final AccessIndex index;
    private final KeyStyle keys;
    private final Lineup lineup;
    private final Theatre theatre;

    @FXML
    private Label headline;

    @FXML
    private Label source;

    @FXML
    private Pane stage;

    @FXML
    private ComboBox<String> template;

    @FXML
    private Button add;

    @FXML
    private Button remove;

    private LogShow(Shell shell, AccessIndex index) {

        this.index = index;
        keys = shell.workspace().display().keys().get();
        lineup = new Lineup(shell, index);
        theatre = new Theatre(shell.workspace().display().look(), shell.dialogs()::failure);
    }

    /** Opens the show as a page, which closes when presenting ends. */
    static void open(Shell shell, AccessIndex index) {
        LogShow show = new LogShow(shell, index);
        ObservableValue<Boolean> presenting = shell.workspace().display().presenting();
        ChangeListener<Boolean> closer = (changed, before, now) -> {
            if (!now) {
                shell.pages().close();
            }
        };
        presenting.addListener(closer);
        Parent page = Fxml.load(show);
        page.addEventFilter(KeyEvent.KEY_PRESSED, show::press);
        shell.pages().open("Presentation", page, () -> {
            presenting.removeListener(closer);
            show.lineup.close();
        });
    }

    @FXML
    void initialize() {
        stage.getChildren().add(theatre.node());

        source.setText(Printable.line(index.info().name())
                + index.scope().map(scope -> ", only " + scope.describe(keys)).orElse("") + "  ·  "
                + Figures.counted(index.accesses(), "access")
                + (index.info().isSample() ? ", from a sample" : ""));
        headline.textProperty().bind(lineup.headline());
        template.setItems(lineup.suggestions());
        lineup.designs().subscribe(() -> {
            theatre.show(new Comparison(List.copyOf(lineup.designs())));
            add.setDisable(lineup.isFull());
            Controls.show(remove, lineup.designs().size() > 1);
        });
        Controls.show(remove, false);
        theatre.playback().jumpTo(0);
    }

    @FXML
    void add() {
        String typed = template.getEditor().getText();
        if (!typed.isBlank()) {
            bringOn(typed);
        }
    }

    @FXML
    void remove() {
        lineup.removeLast();
    }

    private void bringOn(String text) {
        lineup.add(text, () -> {
            template.getEditor().clear();
            theatre.playback().jumpTo(0);
            theatre.playback().stepOn();
            stage.requestFocus();
        });
    }

    /** A clicker's keys always work. Others work unless a control has the focus, and so its own use for them. */
    private void press(KeyEvent event) {
        boolean free = !(stage.getScene().getFocusOwner() instanceof Control);
        KeyCode key = event.getCode();
        if (key == KeyCode.PAGE_DOWN || (free && key == KeyCode.RIGHT)) {
            next();
        } else if (key == KeyCode.PAGE_UP || (free && key == KeyCode.LEFT)) {
            previous();
        } else if (free && key == KeyCode.SPACE) {
            theatre.playback().playOrPause();
        } else if (template.isFocused() && key == KeyCode.ENTER) {
            add();
        } else {
            return;
        }
        event.consume();
    }

    private void next() {
        if (!theatre.playback().stepOn() && !lineup.isFull()) {
            lineup.suggestions().stream().findFirst().ifPresent(this::bringOn);
        }
    }

    private void previous() {
        if (!theatre.playback().stepBack() && lineup.designs().size() > 1) {
            lineup.removeLast();
            theatre.playback().jumpTo(1);
        }
    }
}
