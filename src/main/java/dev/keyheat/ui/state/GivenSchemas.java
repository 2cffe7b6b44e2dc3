package dev.keyheat.ui.state;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.schema.internal.Schemas;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import javafx.application.Platform;

/** The key schemas that the user has given, so that a table has its own again when it is read anew. For any thread. */
final class GivenSchemas {
    private record Table(List<Path> files, String log, String name) {
        static Table of(OpenLog open) {
            return new Table(
                    open.files(), open.index().info().name(), open.index().table());
        }
    }

    private final Map<Table, String> schemas = new ConcurrentHashMap<>();
    private final Consumer<Throwable> onMisfit;

    /** The consumer is told, on the JavaFX thread, of a schema that has stopped fitting its table. */
    GivenSchemas(Consumer<Throwable> onMisfit) {
        this.onMisfit = onMisfit;
    }

    void remember(OpenLog open) {
        schemas.put(Table.of(open), open.index().keySchema());
    }

    /** A log that was just read, under its table's schema. That takes some tenths of a second at most, and is not cancelled. */
    OpenLog applyTo(OpenLog read) {
        String schema = schemas.getOrDefault(Table.of(read), "");
        try {
            return schema.isEmpty() ? read : read.withIndex(Schemas.declare(read.index(), schema, Progress.NONE));
        } catch (KeyheatException misfit) {
            schemas.remove(Table.of(read));
            Platform.runLater(() -> onMisfit.accept(new KeyheatException(
                    "The key schema that you gave no longer fits, so the fields are inferred again. "
                            + misfit.getMessage(),
                    misfit)));
            return read;
        }
    }
}
