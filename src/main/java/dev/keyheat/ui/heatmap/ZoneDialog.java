package dev.keyheat.ui.heatmap;

import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.kit.ModalWindow;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javafx.beans.property.Property;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.stage.Stage;
import javafx.stage.Window;

/** Asks which zone times are shown in, from a list that narrows as the user types. */
final class ZoneDialog {
    private final Property<ZoneId> zone;
    private final Stage stage = new Stage();

    @FXML
    private TextField search;

    @FXML
    private ListView<String> zones;

    @FXML
    private Button choose;

    private ZoneDialog(Property<ZoneId> zone) {
        this.zone = zone;
    }

    static void show(Window owner, Property<ZoneId> zone) {
        ZoneDialog dialog = new ZoneDialog(zone);
        ModalWindow.show(dialog.stage, owner, "Time zone", Fxml.load(dialog));
    }

    /** The zones whose names hold a text. The one in use leads, then UTC and this machine's. */
    static List<String> matching(String typed, ZoneId inUse) {
        String part = typed.strip().replace(' ', '_').toLowerCase(Locale.ROOT);
        return Stream.concat(
                        Stream.of(inUse.getId(), "UTC", ZoneId.systemDefault().getId())
                                .map(id -> id.equals("Z") ? "UTC" : id),
                        ZoneId.getAvailableZoneIds().stream()
                                .filter(id -> id.contains("/") && !id.startsWith("SystemV"))
                                .sorted())
                .distinct()
                .filter(id -> id.toLowerCase(Locale.ROOT).contains(part))
                .toList();
    }

    @FXML
    void initialize() {
        search.textProperty().subscribe(typed -> {
            zones.getItems().setAll(matching(typed, zone.getValue()));
            zones.getSelectionModel().selectFirst();
        });
        search.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.DOWN) {
                zones.requestFocus();
                zones.getSelectionModel().selectNext();
                event.consume();
            }
        });
        choose.disableProperty()
                .bind(zones.getSelectionModel().selectedItemProperty().isNull());
    }

    @FXML
    void click(MouseEvent event) {
        if (event.getClickCount() == 2) {
            choose.fire();
        }
    }

    @FXML
    void choose() {
        zone.setValue(ZoneId.of(zones.getSelectionModel().getSelectedItem()));
        close();
    }

    @FXML
    void close() {
        stage.close();
    }
}
