package dev.keyheat.ui.state;

import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.Store;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Log;
import dev.keyheat.index.LogFilter;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.ui.kit.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.application.Platform;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The open log and its loading. The open log changes only when a load succeeds. */
public final class Workspace {
    private final ObjectProperty<Optional<OpenLog>> log = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<AccessIndex>> partial = new SimpleObjectProperty<>(Optional.empty());
    private final IntegerProperty nodes = new SimpleIntegerProperty(Replay.DEFAULT_NODES);
    private final Navigation navigation = new Navigation();
    private final Display display = new Display();
    private final Consumer<Throwable> onFailure;
    private final Job loading;
    private final MapModel map;
    private final GivenSchemas schemas;

    public Workspace(Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
        loading = new Job(onFailure);
        schemas = new GivenSchemas(onFailure);
        map = new MapModel(navigation, display, new Job(onFailure));
        loading.running().addListener((running, before, now) -> partial.set(Optional.empty()));
    }

    /** Reads a source that is no file in the background, and then shows all of it. */
    public void open(AccessSource source) {
        open(source, List.of(), LogFilter.ALL, onFailure);
    }

    /** Reads a source in the background, and then shows all of its busiest table. */
    public void open(AccessSource source, List<Path> files, LogFilter filter, Consumer<Throwable> onThisFailure) {
        partial.set(Optional.empty());
        loading.start(
                progress -> {
                    Log read = Log.read(source, filter, progress, soFar -> offer(soFar, progress));
                    return withKeySchema(choose(source, files, read, "", progress));
                },
                opened -> show(opened, false),
                onThisFailure);
    }

    /** The busiest table of a log that was just read, or the preferred one if it has that. Closes the log on failure. */
    public static OpenLog choose(AccessSource source, List<Path> files, Log read, String preferred, Progress progress) {
        try {
            boolean has = read.tables().stream().anyMatch(table -> table.name().equals(preferred));
            String table = has && !preferred.isEmpty()
                    ? preferred
                    : read.tables().get(0).name();
            return new OpenLog(source, files, read, read.index(table, progress));
        } catch (RuntimeException failure) {
            read.close();
            throw failure;
        }
    }

    /** A log that was just read, under the key schema that the user gave its table, if any. Call it in a job. */
    public OpenLog withKeySchema(OpenLog read) {
        return schemas.applyTo(read);
    }

    /** Shows a later state of the open log, keeping the zoom and the selection. */
    public void refresh(OpenLog later) {
        show(later, true);
    }

    public void chooseTable(String table) {
        log.get()
                .ifPresent(open -> loading.start(
                        progress -> withKeySchema(open.withIndex(open.log().index(table, progress)))
                                .withStoreOf(open.index())
                                .index(),
                        index -> {
                            publish(Optional.of(open.withIndex(index)), false);
                            open.closeScope();
                            open.whole().close();
                        }));
    }

    /** Shows and analyses some keys of the open table as if it had no others. */
    public void narrowTo(KeyScope scope) {
        log.get()
                .ifPresent(open ->
                        loading.start(progress -> OpenLog.keysOf(open.table(), scope, progress), this::showKeys));
    }

    /** Goes back from {@link #narrowTo} to the whole table, and selects the keys that were analysed. */
    public void widen() {
        log.get()
                .ifPresent(open -> open.index().scope().ifPresent(scope -> {
                    loading.cancel();
                    AccessIndex table = open.table();
                    showKeys(table);
                    navigation.select(
                            new Region(scope.keysIn(table), table.bulk().time()));
                }));
    }

    private void showKeys(AccessIndex keys) {
        log.get().ifPresent(open -> {
            publish(Optional.of(open.withIndex(keys)), false);
            open.closeScope();
        });
    }

    /** Judges the open log as another store's, without reading it again. */
    public void chooseStore(Store store) {
        log.get().ifPresent(open -> publish(Optional.of(open.withStore(store)), true));
    }

    public void chooseDelimiter(Delimiter delimiter) {
        log.get()
                .ifPresent(
                        open -> publish(Optional.of(open.withIndex(open.index().withDelimiter(delimiter))), true));
    }

    /** Shows the open log under another key schema, without reading it again. Blank text has the fields inferred. */
    public void chooseKeySchema(String schema, Runnable onDone, Consumer<Throwable> onThisFailure) {
        // The job gives a supplier because it would close an index that came too late, and this one shares its storage.
        log.get()
                .ifPresent(open -> loading.<Supplier<OpenLog>>start(
                        progress -> {
                            OpenLog declared = open.withKeySchema(schema.strip(), progress);
                            return () -> declared;
                        },
                        declared -> {
                            schemas.remember(declared.get());
                            publish(Optional.of(declared.get()), true);
                            onDone.run();
                        },
                        onThisFailure));
    }

    public void close() {
        loading.cancel();
        Optional<OpenLog> before = log.get();
        publish(Optional.empty(), false);
        before.ifPresent(OpenLog::close);
    }

    public ObservableValue<Optional<OpenLog>> log() {
        return log;
    }

    public Optional<AccessIndex> index() {
        return log.get().map(OpenLog::index);
    }

    /** The files that an output must not overwrite. */
    public List<Path> inputs() {
        return log.get().map(OpenLog::files).orElse(List.of());
    }

    /** A name to suggest for an output: the open log's, without its extensions, and then an ending. */
    public String fileName(String ending) {
        return index().map(index -> index.info().name().replaceFirst("\\..*", "") + "-")
                        .orElse("")
                + ending;
    }

    /** Runs an action whenever the open log is replaced, other than by a later state of itself while it is followed. */
    public void onOtherLog(Runnable action) {
        log.addListener((changed, before, now) -> {
            if (before.isEmpty() || now.isEmpty() || !now.get().grewFrom(before.get())) {
                action.run();
            }
        });
    }

    /** The load under way, for its progress and to cancel it. */
    public Job loading() {
        return loading;
    }

    /** While a slow load lasts, a sample of what it has read so far. */
    public ObservableValue<Optional<AccessIndex>> partial() {
        return partial;
    }

    /** The size of the cluster that every replay uses. */
    public IntegerProperty nodes() {
        return nodes;
    }

    public Navigation navigation() {
        return navigation;
    }

    public Display display() {
        return display;
    }

    public MapModel map() {
        return map;
    }

    private void offer(AccessIndex soFar, Progress progress) {
        Platform.runLater(() -> {
            if (!progress.isCancelled() && loading.running().get()) {
                partial.set(Optional.of(soFar));
            }
        });
    }

    private void show(OpenLog opened, boolean samePlace) {
        Optional<OpenLog> before = log.get();
        publish(Optional.of(opened), samePlace);
        before.ifPresent(OpenLog::close);
    }

    private void publish(Optional<OpenLog> next, boolean samePlace) {
        Optional<AccessIndex> index = next.map(OpenLog::index);
        if (samePlace && index.isPresent()) {
            navigation.carryOver(index.get());
        } else {
            index.ifPresent(display::suit);
            navigation.start(index);
        }
        log.set(next);
    }
}
