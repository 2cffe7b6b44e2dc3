package dev.keyheat.ui.schema.internal;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.declared.SchemaFiles;
import dev.keyheat.schema.internal.declared.SchemaText;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.state.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.util.Duration;

/** A key schema in the making, and what it makes of the open log's keys. The log changes only when it is applied. */
final class SchemaModel {
    private static final int EXAMPLES = 3;

    /** One row type, with its part of all accesses and a few of its keys. */
    record Row(RowType type, double share, List<RowKey> examples) {}

    /** What some text makes of the keys. */
    record Preview(SchemaLines lines, List<Row> rows, List<String> warnings) {}

    private record Start(String inferred, Preview preview) {}

    final StringProperty text = new SimpleStringProperty("");

    /** Of the last text that had no mistake. */
    final ObjectProperty<Optional<Preview>> preview = new SimpleObjectProperty<>(Optional.empty());

    /** What is wrong with the text. */
    final ObjectProperty<Optional<String>> mistake = new SimpleObjectProperty<>(Optional.empty());

    /** Why the last change to a field, or the last file, was not taken. The text is as it was before. */
    final ObjectProperty<Optional<String>> refusal = new SimpleObjectProperty<>(Optional.empty());

    private final Workspace workspace;
    private final Consumer<Throwable> onFailure;
    private final Job previewing;
    private final Job reading;
    private final PauseTransition typing = new PauseTransition(Duration.millis(350));
    private String inferred = "";

    SchemaModel(Workspace workspace, Consumer<Throwable> onFailure) {
        this.workspace = workspace;
        this.onFailure = onFailure;
        previewing = new Job(onFailure);
        reading = new Job(onFailure);
        typing.setOnFinished(event -> check());
        text.subscribe((before, now) -> {
            refusal.set(Optional.empty());
            typing.playFromStart();
        });
    }

    /** Starts from the log's own schema, or else from the inferred one. */
    void start() {
        workspace
                .index()
                .ifPresent(index -> previewing.start(progress -> startOf(index, progress), start -> {
                    inferred = start.inferred;
                    text.set(start.preview.lines.text());
                    typing.stop();
                    preview.set(Optional.of(start.preview));
                }));
    }

    /** Changes one field. */
    void edit(UnaryOperator<SchemaLines> change) {
        try {
            use(change.apply(new SchemaLines(text.get())).text());
        } catch (KeyheatException refused) {
            refusal.set(Optional.of(String.valueOf(refused.getMessage())));
        }
    }

    void load(Path file) {
        reading.start(progress -> SchemaFiles.read(file), this::use, tellIn(refusal));
    }

    void reset() {
        use(inferred);
    }

    /** Puts the open log under the schema, unless the text has a mistake. */
    void apply(Runnable onDone) {
        if (!hasSoundSyntax()) {
            return;
        }
        if (workspace.index().map(AccessIndex::keySchema).equals(Optional.of(declared()))) {
            onDone.run();
        } else {
            workspace.chooseKeySchema(declared(), onDone, tellIn(mistake));
        }
    }

    void close() {
        typing.stop();
        previewing.cancel();
        reading.cancel();
    }

    private void use(String schema) {
        text.set(schema);
        refusal.set(Optional.empty());
        check();
    }

    /** Text that only repeats what was inferred declares nothing. */
    private String declared() {
        return text.get().strip().equals(inferred) ? "" : text.get().strip();
    }

    private boolean hasSoundSyntax() {
        try {
            SchemaText.parse(text.get());
            return true;
        } catch (KeyheatException wrong) {
            tellIn(mistake).accept(wrong);
            return false;
        }
    }

    private void check() {
        typing.stop();
        previewing.cancel();
        SchemaLines lines = new SchemaLines(text.get());
        String schema = declared();
        if (hasSoundSyntax()) {
            workspace
                    .index()
                    .ifPresent(index -> previewing.start(
                            progress -> previewOf(under(index, schema), lines, progress),
                            shown -> {
                                mistake.set(Optional.empty());
                                preview.set(Optional.of(shown));
                            },
                            tellIn(mistake)));
        }
    }

    private Consumer<Throwable> tellIn(ObjectProperty<Optional<String>> place) {
        return failure -> {
            if (failure instanceof KeyheatException) {
                place.set(Optional.of(String.valueOf(failure.getMessage())));
            } else {
                onFailure.accept(failure);
            }
        };
    }

    private static Start startOf(AccessIndex index, Progress progress) {
        String inferred = SchemaLines.of(Schemas.of(under(index, ""), progress)).text();
        String given = index.keySchema().isEmpty() ? inferred : index.keySchema();
        return new Start(inferred, previewOf(index, new SchemaLines(given), progress));
    }

    /** The index itself if it will do, since its row types are known already. */
    private static AccessIndex under(AccessIndex index, String schema) {
        return index.keySchema().equals(schema) ? index : index.withKeySchema(schema);
    }

    private static Preview previewOf(AccessIndex index, SchemaLines lines, Progress progress) {
        TableSchema table = Schemas.of(index, progress);
        List<Row> rows = table.rowTypes().stream()
                .map(type -> new Row(type, (double) type.accesses() / index.accesses(), examples(index, type.keys())))
                .toList();
        return new Preview(lines, rows, table.warnings());
    }

    /** Evenly spaced in key order. */
    private static List<RowKey> examples(AccessIndex index, KeySet keys) {
        return IntStream.range(0, EXAMPLES)
                .map(example -> rankAt(keys, (int) ((2L * example + 1) * keys.size() / (2 * EXAMPLES))))
                .distinct()
                .mapToObj(index::key)
                .toList();
    }

    private static int rankAt(KeySet keys, int place) {
        int left = place;
        for (KeyRange range : keys.ranges()) {
            if (left < range.size()) {
                return range.from() + left;
            }
            left -= range.size();
        }
        throw new IndexOutOfBoundsException(place);
    }
}
