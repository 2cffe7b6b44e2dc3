package dev.keyheat.ui.selection;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.KeyRange;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.shell.Shell;
import java.util.Optional;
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
    private final Shell shell;

    KeyRows(Shell shell) {
        this.shell = shell;
    }

    /** One end of the key range. */
    Node bound(String name, RowKey key) {
        Label text = Controls.describe(Controls.label(name(key), "mono"), name(key));
        return row(Controls.label(name, "caption", "row-name"), stretched(text), copyButton(key));
    }

    /** A key or prefix with its load. A click goes there. */
    Node link(Details details, RowKey prefix, KeyRange keys, long accesses) {
        String text = name(prefix) + (keys.size() > 1 ? "…" : "");
        Button go = Controls.button(text, "Go to " + text, () -> {
            if (shell.workspace().index().equals(Optional.of(details.place().index()))) {
                shell.workspace().navigation().goTo(keys);
            }
        });
        go.getStyleClass().addAll("link", "mono");
        HBox row = loadRow(go, accesses, details.summary().accesses());
        row.getChildren().add(copyButton(prefix));
        return row;
    }

    static Node share(String name, long accesses, long total) {
        return loadRow(Controls.label(name), accesses, total);
    }

    private static HBox loadRow(Labeled name, long accesses, long total) {
        ProgressBar bar = new ProgressBar((double) accesses / total);
        bar.getStyleClass().add("share-bar");
        Controls.describe(bar, Figures.percent((double) accesses / total) + " of these accesses");
        Label count = Controls.label(Figures.whole(accesses));
        count.setMinWidth(Region.USE_PREF_SIZE);
        return row(stretched(name), count, bar);
    }

    private Button copyButton(RowKey key) {
        return Controls.iconButton(Feather.COPY, "Copy the whole key", () -> {
            Controls.copy(shell.workspace().display().keys().get().show(key));
            shell.tell("Copied the key.");
        });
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
