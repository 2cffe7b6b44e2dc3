package dev.keyheat.ui.kit;

import javafx.application.Platform;
import javafx.beans.InvalidationListener;
import javafx.beans.Observable;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.Dialog;
import javafx.scene.control.DialogEvent;
import javafx.stage.Modality;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Shows a dialog over its owner. */
public final class ModalWindow {
    private ModalWindow() {}

    /** Puts content on a stage, in its owner's theme and over its owner's middle. */
    public static void show(Stage stage, Window owner, String title, Parent content) {
        Scene scene = new Scene(content);
        scene.getStylesheets().setAll(owner.getScene().getStylesheets());
        stage.initOwner(owner);
        stage.initModality(Modality.WINDOW_MODAL);
        stage.setTitle(title);
        stage.setScene(scene);
        content.applyCss();
        double width = content.prefWidth(-1);
        double height = content.prefHeight(width);
        // On a busy Linux desktop a new window can miss its bounds and stay at GTK's 200 pixels, in a corner.
        // A least size always holds, and the place is set again once the window has the focus.
        stage.setMinWidth(Math.min(width, owner.getWidth()));
        stage.setMinHeight(Math.min(height, owner.getHeight()));
        Runnable place = () -> {
            stage.setX(owner.getX() + Math.max(0, owner.getWidth() - width) / 2);
            stage.setY(owner.getY() + Math.max(0, owner.getHeight() - height) / 3);
        };
        place.run();
        stage.focusedProperty().addListener(new InvalidationListener() {
            @Override
            public void invalidated(Observable focused) {
                focused.removeListener(this);
                place.run();
            }
        });
        Runnable restore = restorerOf(owner);
        stage.setOnHidden(event -> restore.run());
        stage.show();
    }

    /** Shows one of JavaFX's ready-made dialogs. */
    public static void show(Dialog<?> dialog, Window owner) {
        dialog.initOwner(owner);
        Runnable restore = restorerOf(owner);
        dialog.addEventHandler(DialogEvent.DIALOG_HIDDEN, event -> restore.run());
        dialog.show();
    }

    /** What to run after a dialog: on some Linux desktops a maximised window shrinks under one (JDK-8332222). */
    static Runnable restorerOf(Window owner) {
        return owner instanceof Stage stage && stage.isMaximized()
                ? () -> Platform.runLater(() -> stage.setMaximized(true))
                : () -> {};
    }
}
