package dev.keyheat.ui.kit.internal;

import atlantafx.base.theme.Styles;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.TemplateException;
import dev.keyheat.template.internal.Rules;
import dev.keyheat.template.internal.plain.FieldName;
import dev.keyheat.template.internal.plain.KeyContext;
import dev.keyheat.template.internal.plain.KeyEdits;
import dev.keyheat.template.internal.plain.Rewording;
import dev.keyheat.template.internal.plain.TypedKey;
import dev.keyheat.template.internal.plain.Vocabulary;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.MistakeLine;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import javafx.util.Duration;

/**
 * Stands under a field in which a row key is typed. It shows an example key and the template that a plain key means,
 * asks where two names fit, warns of literal text that names a field, and offers the fields as things to click.
 */
public final class KeyGuide extends VBox {
    /** A name that is half typed is no mistake yet. */
    private static final Duration PATIENCE = Duration.millis(400);

    private static final int MOST_FIELDS_OFFERED = 12;
    private static final int MOST_BYTES_SHOWN = 120;

    private final Label meaning = Controls.paragraph("", "mono", "key-meaning");
    private final MistakeLine mistake = new MistakeLine();
    private final VBox warnings = new VBox();
    private final FlowPane choices = chips();
    private final FlowPane offers = chips();
    private final PauseTransition typing = new PauseTransition(PATIENCE);
    private final BooleanProperty offersFields = new SimpleBooleanProperty(true);
    private final ReadOnlyBooleanWrapper objects = new ReadOnlyBooleanWrapper();

    private TextField field = new TextField();
    private Optional<KeyContext> context = Optional.empty();
    private KeyStyle style = KeyStyle.TEXT;

    public KeyGuide() {
        getStyleClass().add("key-guide");
        getChildren().addAll(meaning, mistake, choices, warnings, Controls.showWhile(offers, offersFields));

        typing.setOnFinished(event -> read());
        clear();
    }

    /** Follows a field from now on. */
    public void watch(TextField typedIn) {
        field = typedIn;
        field.textProperty().subscribe((before, now) -> follow());
    }

    /** Sets what the key is for. With nothing, the guide is blank. */
    public void setContext(Optional<KeyContext> now, KeyStyle keys) {
        context = now;
        style = keys;
        offers.getChildren().clear();
        now.map(known -> known.vocabulary("")).ifPresent(this::offer);
        read();
    }

    /** Whether the fields are on offer. A view that has pieces of its own turns this off. */
    public BooleanProperty offersFields() {
        return offersFields;
    }

    /** Whether it shows a mistake or a warning. */
    public ReadOnlyBooleanProperty objects() {
        return objects.getReadOnlyProperty();
    }

    /** The key that is typed. If there is none, the guide now says why, unless the field is blank. */
    public Optional<KeyTemplate> read() {
        typing.stop();
        try {
            return showKey();
        } catch (KeyheatException wrong) {
            show(wrong);
            return Optional.empty();
        }
    }

    /** Shows what is wrong with the key, in place of what it means. */
    public void show(KeyheatException wrong) {
        clear();
        if (wrong instanceof TemplateException pointed) {
            mistake.show(pointed);
            pointed.choices().forEach(choice -> choices.getChildren().add(button(choice)));
            Controls.show(choices, !pointed.choices().isEmpty());
        } else {
            mistake.show(String.valueOf(wrong.getMessage()));
        }
        field.pseudoClassStateChanged(Styles.STATE_DANGER, true);
        objects.set(true);
    }

    private void follow() {
        try {
            typing.stop();
            showKey();
        } catch (KeyheatException notYet) {
            meaning.setDisable(true);
            typing.playFromStart();
        }
    }

    private Optional<KeyTemplate> showKey() {
        if (context.isEmpty() || field.getText().isBlank()) {
            clear();
            return Optional.empty();
        }
        TypedKey key = context.get().read(field.getText());
        String example = context.get()
                .example(key.template())
                .map(row -> "e.g. " + shortened(row))
                .orElse("");
        clear();
        meaning.setText(Printable.line(example + (key.plain() ? "   means " + Rules.show(key.template(), style) : ""))
                .strip());

        Controls.show(meaning, true);
        for (TypedKey.Warning warning : key.warnings()) {
            HBox line = new HBox(
                    Controls.paragraph(Printable.line(warning.sentence()), "warning"), button(warning.remedy()));
            line.getStyleClass().add("row");
            warnings.getChildren().add(line);
        }
        Controls.show(warnings, !key.warnings().isEmpty());
        objects.set(!key.warnings().isEmpty());
        return Optional.of(key.template());
    }

    private void clear() {
        mistake.clear();
        choices.getChildren().clear();
        warnings.getChildren().clear();
        meaning.setDisable(false);
        Stream.of(meaning, choices, warnings).forEach(node -> Controls.show(node, false));
        field.pseudoClassStateChanged(Styles.STATE_DANGER, false);
        objects.set(false);
    }

    private void offer(Vocabulary vocabulary) {
        List<FieldName> all = vocabulary.all();
        Stream.concat(all.stream().limit(MOST_FIELDS_OFFERED), Stream.of(vocabulary.time()))
                .distinct()
                .forEach(name -> offers.getChildren()
                        .add(chip(
                                name.name(), "Add this field to the key", () -> KeyEdits.add(field.getText(), name))));
        offers.getChildren()
                .addAll(
                        chip(
                                "reverse( )",
                                "Reverse the key's last field. A time then sorts newest first",
                                () -> KeyEdits.reverseLast(field.getText(), vocabulary)),
                        chip(
                                "hash( )",
                                "Put a hash of the key's last field in its place",
                                () -> KeyEdits.hashLast(field.getText())),
                        chip(
                                "salt(10)",
                                "Put one of ten buckets in front, worked out from the key's fields",
                                () -> KeyEdits.salt(field.getText(), vocabulary)));
    }

    private Button button(Rewording choice) {
        Button button = chip(choice.label(), "Write " + choice.text(), choice::text);
        button.setFocusTraversable(true);
        button.getStyleClass().add(Styles.ACCENT);
        return button;
    }

    /** It never takes the focus, so the user can go on typing. */
    private Button chip(String label, String description, Supplier<String> edited) {
        Button chip = Controls.button(Printable.line(label), description, () -> {
            field.requestFocus();
            field.setText(edited.get());
            field.end();
        });
        chip.getStyleClass().addAll("mono", "key-chip");
        chip.setMinWidth(USE_PREF_SIZE);
        return chip;
    }

    private static FlowPane chips() {
        FlowPane chips = new FlowPane();
        chips.getStyleClass().add("key-chips");
        return chips;
    }

    /** What varies in a long key, and so what a fix changes, is as a rule near its end. */
    private String shortened(RowKey key) {
        int head = MOST_BYTES_SHOWN / 4;
        return key.length() <= MOST_BYTES_SHOWN
                ? style.name(key)
                : style.show(key.slice(0, head)) + "…"
                        + style.show(key.slice(key.length() - MOST_BYTES_SHOWN + head, key.length()));
    }
}
