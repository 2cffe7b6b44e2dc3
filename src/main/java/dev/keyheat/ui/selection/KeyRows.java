package dev.keyheat.ui.selection;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.KeyRange;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.selection.Rows.Row;
import dev.keyheat.ui.shell.Shell;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Labeled;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** The pane's one-line rows. A key may be cut short on screen, but is always copied whole. */
final class KeyRows {
    /** One end of the key range. */
    record Bound(String name, RowKey key) {}

    /** Some of all the selected accesses. */
    record Share(String name, long accesses, long total) {}

    /** A key or prefix with its load. Rows outlive the log that they show, so this holds no index. */
    record Link(RowKey prefix, String name, KeyRange keys, long accesses, long total) {}

    private final Shell shell;
    private final Consumer<KeyRange> goTo;

    KeyRows(Shell shell, Consumer<KeyRange> goTo) {
        this.shell = shell;
        this.goTo = goTo;
    }

    Row<Bound> bound() {
        Label name = Controls.label("", "caption", "row-name");
        Label text = Controls.label("", "mono");
        Button copy = copyButton();
        return new Row<>(row(name, stretched(text), copy), bound -> {
            name.setText(bound.name());
            text.setText(name(bound.key()));
            Controls.describe(text, text.getText());
            copy.setOnAction(event -> copy(bound.key()));
        });
    }

    /** A click goes to the link's keys. */
    Row<Link> link() {
        Button go = new Button();
        go.setMnemonicParsing(false);
        go.getStyleClass().addAll("link", "mono");
        Button copy = copyButton();
        Row<Share> load = loadRow(go, copy);
        return new Row<>(load.node(), link -> {
            String text = link.name() + (link.keys().size() > 1 ? "…" : "");
            load.filler().accept(new Share(text, link.accesses(), link.total()));
            Controls.describe(go, "Go to " + text);
            go.setOnAction(event -> goTo.accept(link.keys()));
            copy.setOnAction(event -> copy(link.prefix()));
        });
    }

    static Row<Share> share() {
        return loadRow(Controls.label(""));
    }

    private static Row<Share> loadRow(Labeled name, Node... after) {
        ProgressBar bar = new ProgressBar(0);
        bar.getStyleClass().add("share-bar");
        Label count = Controls.label("");
        count.setMinWidth(Region.USE_PREF_SIZE);
        HBox row = row(stretched(name), count, bar);
        row.getChildren().addAll(after);
        return new Row<>(row, share -> {
            name.setText(share.name());
            count.setText(Figures.whole(share.accesses()));
            bar.setProgress((double) share.accesses() / share.total());
            bar.setAccessibleText(null);
            Controls.describe(bar, Figures.percent(bar.getProgress()) + " of these accesses");
        });
    }

    private static Button copyButton() {
        return Controls.iconButton(Feather.COPY, "Copy the whole key", () -> {});
    }

    private void copy(RowKey key) {
        Controls.copy(shell.workspace().display().keys().get().show(key));
        shell.tell("Copied the key.");
    }

    private String name(RowKey key) {
        return shell.workspace().display().keys().get().name(key);
    }

    private static Labeled stretched(Labeled text) {
        text.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        text.setMinWidth(0);
        text.setMaxWidth(Double.MAX_VALUE);
        HBox.setHgrow(text, Priority.ALWAYS);
        return text;
    }

    private static HBox row(Node... parts) {
        HBox row = new HBox(parts);
        row.getStyleClass().addAll("row", "list-row");
        return row;
    }
}
