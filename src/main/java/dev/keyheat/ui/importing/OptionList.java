package dev.keyheat.ui.importing;

import dev.keyheat.access.Role;
import dev.keyheat.ingest.LogPreview;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ui.kit.Controls;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;

/** A drop-down list for one reading option. Its first item leaves the option to detection, and says what that found. */
final class OptionList {
    private record Choice(String value, String label) {}

    private static final List<String> SEPARATORS = List.of(",", ";", "tab", "|", "space");

    private final ReadOption option;
    private final ImportModel model;
    private final ComboBox<Choice> list = new ComboBox<>();
    private boolean filling;

    OptionList(ReadOption option, ImportModel model) {
        this.option = option;
        this.model = model;
        list.setConverter(Controls.naming(Choice::label));
        list.valueProperty().addListener((value, before, now) -> {
            if (!filling && now != null) {
                model.set(option, now.value());
            }
        });
    }

    Control control() {
        return list;
    }

    void show(LogPreview preview) {
        String current = model.get(option);
        Choice automatic = new Choice("", current.isEmpty() ? detected(preview) : "Automatic");
        List<Choice> choices = Stream.concat(
                        Stream.of(automatic),
                        Stream.concat(values(preview), Stream.of(current))
                                .filter(value -> !value.isEmpty())
                                .distinct()
                                .map(value -> new Choice(value, OptionWords.value(option, value, preview))))
                .toList();
        filling = true;
        if (!choices.equals(list.getItems())) {
            list.getItems().setAll(choices);
        }
        list.setValue(choices.stream()
                .filter(choice -> choice.value().equals(current))
                .findFirst()
                .orElse(automatic));
        filling = false;
    }

    private Stream<String> values(LogPreview preview) {
        if (option.role().isEmpty()) {
            return (option == ReadOption.SEPARATOR ? SEPARATORS : option.choices()).stream();
        }
        Stream<String> columns = preview.format().equals("redis")
                ? Stream.of("db")
                : preview.columns().stream().map(LogPreview.Column::optionValue);
        return option == ReadOption.KEY_COLUMN ? columns : Stream.concat(columns, Stream.of(ReadOption.NONE));
    }

    private String detected(LogPreview preview) {
        Optional<String> found = option == ReadOption.FORMAT
                ? Optional.of(preview.format()).filter(format -> !format.isEmpty())
                : option.role()
                        .map(role -> preview.columns().stream()
                                .filter(column -> column.roles().contains(role))
                                .map(LogPreview.Column::name)
                                .findFirst()
                                .orElse(role == Role.KEY ? "unclear" : "none"));
        return found.map(name -> "Auto: " + name).orElse("Automatic");
    }
}
