package dev.keyheat.ui.state;

import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.HotTablets;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.filter.Condition;
import dev.keyheat.access.internal.filter.Portion;
import dev.keyheat.advice.Query;
import dev.keyheat.cluster.Replay;
import dev.keyheat.export.internal.page.Advised;
import dev.keyheat.export.internal.page.MapView;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Log;
import dev.keyheat.index.LogFilter;
import dev.keyheat.index.internal.Extent;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.kit.internal.Precedence;
import dev.keyheat.ui.state.internal.Notebook;
import dev.keyheat.view.internal.Narrowing;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The open log, and the view models that all features share. The open log changes only when a load succeeds. */
public final class Workspace {
    private final ObjectProperty<Optional<OpenLog>> log = new SimpleObjectProperty<>(Optional.empty());

    private final IntegerProperty nodes = new SimpleIntegerProperty(Replay.DEFAULT_NODES);
    private final ObjectProperty<Set<Query>> keptQueries = new SimpleObjectProperty<>(Set.of());
    private final ObjectProperty<Optional<Advised>> advice = new SimpleObjectProperty<>(Optional.empty());
    private final Notebook notebook = new Notebook();
    private final Navigation navigation = new Navigation();
    private final Display display = new Display();
    private final Precedence precedence = new Precedence();
    private final Consumer<Throwable> onFailure;
    private final Job loading;
    private final LogLoader loader;
    private final Narrower narrower = new Narrower(this);
    private final MapModel map;
    private final GivenSchemas schemas;

    public Workspace(Consumer<Throwable> onFailure) {
        this.onFailure = onFailure;
        loading = new Job(onFailure);
        schemas = new GivenSchemas(onFailure);
        map = new MapModel(navigation, display, notebook.notes(), onFailure);
        loader = new LogLoader(loading);
    }

    /** Reads a source that is no file in the background, and then shows all of it. */
    public void open(AccessSource source) {
        open(source, List.of(), LogFilter.ALL, onFailure);
    }

    /** Reads a source in the background, and then shows all of its busiest table. */
    public void open(AccessSource source, List<Path> files, LogFilter filter, Consumer<Throwable> onThisFailure) {
        Runnable load = () -> load(
                source,
                filter,
                (read, progress) -> withKeySchema(choose(source, files, read, "", progress)),
                opened -> {},
                onThisFailure);
        if (hasFiles(files)) {
            load.run();
        } else {
            notebook.beforeLosing(load);
        }
    }

    /**
     * Reads a source in the background, and shows what a function chooses of it. Unless it is the same files again, the
     * notes of the log before are gone then, so call it through {@link Notebook#beforeLosing}.
     */
    public void load(
            AccessSource source,
            LogFilter filter,
            BiFunction<Log, Progress, OpenLog> choosing,
            Consumer<OpenLog> onShown,
            Consumer<Throwable> onThisFailure) {
        loader.load(
                source,
                filter,
                choosing,
                opened -> {
                    if (!hasFiles(opened.files())) {
                        notebook.clear();
                    }
                    schemas.remember(opened);
                    show(opened, false);
                    onShown.accept(opened);
                },
                onThisFailure);
    }

    private boolean hasFiles(List<Path> files) {
        Function<List<Path>, List<Path>> whole = some ->
                some.stream().map(file -> file.toAbsolutePath().normalize()).toList();
        return !files.isEmpty() && whole.apply(files).equals(whole.apply(inputs()));
    }

    /** The busiest table of a log that was just read, or the preferred one if it has that. Closes the log on failure. */
    public static OpenLog choose(AccessSource source, List<Path> files, Log read, String preferred, Progress progress) {
        return LogLoader.choose(source, files, read, preferred, progress);
    }

    /** A log that was just read, under the key schema that the user gave its table, if any. Call it in a job. */
    public OpenLog withKeySchema(OpenLog read) {
        return schemas.applyTo(read);
    }

    /** Shows a later state of the open log, keeping the zoom and the selection. */
    public void refresh(OpenLog later) {
        show(later, log.get().isPresent());
    }

    public void chooseTable(String table) {
        log.get().ifPresent(open -> {
            Function<AccessIndex, OpenLog> alone = index -> new OpenLog(open.source(), open.files(), open.log(), index);
            loading.start(
                    progress -> withKeySchema(alone.apply(open.log().index(table, progress)))
                            .withChoicesOf(open.index())
                            .index(),
                    index -> {
                        notebook.designs().clear();
                        publish(Optional.of(alone.apply(index)), false);
                        open.closeNarrowing(Narrowing.NONE);
                        open.whole().close();
                    });
        });
    }

    /** Shows and analyses some keys of the open table as if it had no others. */
    public void narrowTo(KeyScope scope) {
        narrower.narrow(narrowing().withScope(Optional.of(scope)), () -> {}, onFailure);
    }

    /** Goes back from {@link #narrowTo} to the whole table, and selects the keys that were analysed. */
    public void widen() {
        narrower.widen(onFailure);
    }

    /** Keeps only the accesses that meet these conditions, in the place of any earlier ones. The bands and the zoom stay. */
    public void filter(List<Condition> conditions, Runnable onDone, Consumer<Throwable> onThisFailure) {
        narrower.narrow(narrowing().withWhere(conditions, display.zone().get()), onDone, onThisFailure);
    }

    /** What is kept of the open table. */
    public Narrowing narrowing() {
        return log.get().map(OpenLog::narrowing).orElse(Narrowing.NONE);
    }

    /** Judges the open log as another store's, without reading it again. */
    public void chooseStore(Store store) {
        log.get().ifPresent(open -> publish(Optional.of(open.withStore(store)), true));
    }

    /** Draws another list of hot tablets over the open log, or none. */
    public void chooseHotTablets(Optional<HotTablets> list) {
        log.get().ifPresent(open -> publish(Optional.of(open.withHotTablets(list)), true));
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
        notebook.clear();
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

    /** The title of a page about the open log. A page hides the filter bar, so its title says what is in force. */
    public String titled(String title) {
        return title
                + index().flatMap(index -> Portion.statement(
                                index.info(),
                                display.keys().get(),
                                display.zone().get()))
                        .map(statement -> "  ·  " + statement)
                        .orElse("");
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

    /** What long work gives way to while a followed log's new lines are drawn. */
    public Precedence precedence() {
        return precedence;
    }

    /** While a slow load lasts, a sample of what it has read so far. */
    public ObservableValue<Optional<AccessIndex>> partial() {
        return loader.partial();
    }

    /** The size of the cluster that every replay uses. */
    public IntegerProperty nodes() {
        return nodes;
    }

    /** The queries that must stay cheap under any fix. */
    public ObjectProperty<Set<Query>> keptQueries() {
        return keptQueries;
    }

    /** The advice on the open log, once there is any. */
    public ObjectProperty<Optional<Advised>> advice() {
        return advice;
    }

    public Notebook notebook() {
        return notebook;
    }

    /** The heatmap as it is set up. */
    public MapView mapView() {
        return new MapView(
                navigation
                        .viewport()
                        .getValue()
                        .map(place -> Extent.of(place.index(), place.region()))
                        .orElse(Extent.EVERYTHING),
                display.metric().get(),
                GridSpec.AUTOMATIC,
                display.depth().get(),
                map.window(),
                display.brightness().get(),
                notebook.notes());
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

    private void show(OpenLog opened, boolean samePlace) {
        Optional<OpenLog> before = log.get();
        publish(Optional.of(opened), samePlace);
        before.ifPresent(OpenLog::close);
    }

    /** Makes another log the open one, and closes nothing. */
    void publish(Optional<OpenLog> next, boolean samePlace) {
        Optional<AccessIndex> frame = next.map(open -> open.index().frame());

        map.count(next.map(OpenLog::index), samePlace, () -> {
            if (samePlace && frame.isPresent()) {
                navigation.carryOver(frame.get());
            } else {
                frame.ifPresent(display::suit);
                navigation.start(frame);
            }
        });
        log.set(next);
    }
}
