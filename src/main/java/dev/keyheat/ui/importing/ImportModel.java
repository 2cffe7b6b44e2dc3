package dev.keyheat.ui.importing;

import dev.keyheat.ingest.LogPreview;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ui.kit.Job;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** What the user has chosen in the import view, and the preview that follows from it. */
final class ImportModel {
    /**
     * What the view shows.
     *
     * @param preview the latest there is
     * @param trouble a mistake in what was typed, or why the last load failed; else empty
     * @param isReady whether the preview is of the present choices, and they can be opened
     */
    record State(Optional<LogPreview> preview, String trouble, boolean isReady) {}

    private final Job previewing;
    private final Map<ReadOption, String> options = new EnumMap<>(ReadOption.class);
    private final Map<Part, String> parts = new EnumMap<>(Part.class);
    private final ObjectProperty<State> state = new SimpleObjectProperty<>(new State(Optional.empty(), "", false));
    private ImportedLog chosen;

    /** Starts from a log's options. The failure, if not empty, is why they would not do. */
    ImportModel(ImportedLog log, String failure, Job previewing) {
        this.previewing = previewing;
        chosen = log;
        options.putAll(log.files().options().values());
        Arrays.stream(Part.values()).forEach(part -> parts.put(part, part.text(log.filter())));
        update(failure);
    }

    ObservableValue<State> state() {
        return state;
    }

    /** The last choices that had no mistake in them. */
    ImportedLog chosen() {
        return chosen;
    }

    /** Empty where it is left to detection. */
    String get(ReadOption option) {
        return options.getOrDefault(option, "");
    }

    String get(Part part) {
        return parts.getOrDefault(part, "");
    }

    void set(ReadOption option, String value) {
        options.compute(option, (key, old) -> value.isEmpty() ? null : value);
        update("");
    }

    void set(Part part, String text) {
        parts.put(part, text);
        update("");
    }

    void close() {
        previewing.cancel();
    }

    private void update(String failure) {
        Optional<LogPreview> last = state.get().preview();
        try {
            ReadOptions reading = new ReadOptions(options, false);
            chosen = chosen.with(reading, Part.filter(this::get, reading));
        } catch (IllegalArgumentException mistake) {
            previewing.cancel();
            state.set(new State(last, String.valueOf(mistake.getMessage()), false));
            return;
        }
        state.set(new State(last, "", false));
        previewing.start(chosen.files()::preview, preview -> {
            boolean readable = preview.problem().isEmpty();
            state.set(new State(Optional.of(preview), readable ? failure : "", readable));
        });
    }
}
