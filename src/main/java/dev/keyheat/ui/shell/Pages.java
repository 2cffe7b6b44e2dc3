package dev.keyheat.ui.shell;

import atlantafx.base.theme.Styles;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.ui.kit.Controls;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanExpression;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Views that take the whole window for a while, such as a comparison or a lesson. They stack; Back or Esc leaves one. */
public final class Pages {
    private record Page(
            Node node, Runnable onClose, @Nullable Node focusBefore) {}

    private final ObservableList<Page> stack = FXCollections.observableArrayList();
    private final BooleanExpression showing = Bindings.isNotEmpty(stack);
    private final StackPane holder = Controls.showWhile(new StackPane(), showing);

    private final BooleanExpression headersShown;

    Pages(BooleanExpression headersShown) {
        this.headersShown = headersShown;
        holder.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                close();
                event.consume();
            }
        });
    }

    /**
     * Shows content under a header.
     *
     * @param actions buttons for the header's far end
     */
    public void open(String title, Node content, Runnable onClose, Node... actions) {
        Button back = Controls.button("Back", "Leave this page (Esc)", this::close);
        back.setGraphic(new FontIcon(Feather.ARROW_LEFT));
        back.setMinWidth(Region.USE_PREF_SIZE);
        back.getStyleClass().add(Styles.FLAT);
        Region gap = new Region();
        HBox.setHgrow(gap, Priority.ALWAYS);
        HBox header = new HBox(back, Controls.label(Printable.line(title), "page-title"), gap);
        header.getChildren().addAll(actions);
        header.getStyleClass().add("toolbar-row");
        Controls.showWhile(header, headersShown);
        BorderPane page = new BorderPane(content, header, null, null, null);
        page.getStyleClass().add("page");
        stack.add(new Page(page, onClose, holder.getScene().getFocusOwner()));
        holder.getChildren().setAll(page);
        content.requestFocus();
    }

    /** Leaves the top page. */
    public void close() {
        if (stack.isEmpty()) {
            return;
        }
        Page closed = stack.remove(stack.size() - 1);
        holder.getChildren().clear();
        if (!stack.isEmpty()) {
            holder.getChildren().add(stack.get(stack.size() - 1).node());
        }
        closed.onClose().run();
        if (closed.focusBefore() != null) {
            closed.focusBefore().requestFocus();
        }
    }

    public void closeAll() {
        while (!stack.isEmpty()) {
            close();
        }
    }

    public BooleanExpression showing() {
        return showing;
    }

    Node node() {
        return holder;
    }
}
