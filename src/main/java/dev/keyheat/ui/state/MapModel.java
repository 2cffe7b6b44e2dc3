package dev.keyheat.ui.state;

import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.filter.Condition;
import dev.keyheat.heatmap.Annotations;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.internal.page.Note;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ui.kit.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.geometry.Dimension2D;

/** The main heatmap, kept up with the viewport and the display in the background, and what is drawn over it. */
public final class MapModel {
    /** The size is noted in steps of this many pixels, so that dragging an edge does not re-bucket all the time. */
    private static final int SIZE_STEP = 100;

    private record Drawn(MapRequest request, Grid grid) {}

    private final Navigation navigation;
    private final Display display;
    private final Job job;
    private final ObjectProperty<Dimension2D> size = new SimpleObjectProperty<>(new Dimension2D(600, 400));
    private final ObjectProperty<Optional<Heatmap>> heatmap = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Annotations> annotations = new SimpleObjectProperty<>(Annotations.NONE);
    private final ObjectProperty<Optional<Condition>> highlight = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<ObservableValue<Optional<Heatmap>>> drawn = new SimpleObjectProperty<>(heatmap);
    private final ObservableValue<Optional<Heatmap>> onScreen = drawn.flatMap(source -> source);
    private final List<ObservableValue<Boolean>> holds = new ArrayList<>();
    private final Job lighting;
    private final OtherMetrics otherMetrics;
    private Optional<AccessIndex> counted = Optional.empty();

    /** Those of the counted accesses that meet the highlight's condition, once they have been found. */
    private Optional<AccessIndex> lit = Optional.empty();

    private Optional<MapRequest> shown = Optional.empty();
    /** The last picture of the whole log. It takes the longest to count, and users keep coming back to it. */
    private Optional<Drawn> whole = Optional.empty();

    private IntConsumer onMark = number -> {};

    MapModel(Navigation navigation, Display display, ObservableList<Note> notes, Consumer<Throwable> onFailure) {
        this.navigation = navigation;
        this.display = display;
        job = new Job(onFailure);
        lighting = new Job(onFailure);
        otherMetrics = new OtherMetrics(onFailure);
        highlight.addListener((changed, before, now) -> {
            forgetLit();
            update();
        });
        notes.subscribe(() -> annotate(all -> all.withNotes(notes)));
        navigation.viewport().addListener((viewport, before, now) -> {
            if (!before.map(Place::index).equals(now.map(Place::index))) {
                job.cancel();
                annotations.set(Annotations.NONE.withNotes(notes));
            }
            update();
        });
        List.of(display.metric(), display.brightness(), display.depth(), display.window(), display.look(), size)
                .forEach(cause -> cause.addListener((changed, before, now) -> update()));
        navigation
                .selection()
                .addListener((selection, before, now) -> annotate(all -> all.withSelection(now.map(Place::region))));
    }

    /** For a moment after another log opens, this is still the last one's: check its grid's index. */
    public ObservableValue<Optional<Heatmap>> heatmap() {
        return heatmap;
    }

    /** The {@link #heatmap}, and while a log is followed, also the lines that are not yet in its index. */
    public ObservableValue<Optional<Heatmap>> onScreen() {
        return onScreen;
    }

    /** Says what is {@link #onScreen} from now on: the {@link #heatmap} itself, or something made of it. */
    public void putOnScreen(ObservableValue<Optional<Heatmap>> source) {
        drawn.set(source);
    }

    /**
     * Work for a job: it draws a later state of the open log as the map is now set up, and gives an action to run once
     * that state is open. The action shows the picture with no wait, unless the setup has changed meanwhile.
     */
    public BiFunction<AccessIndex, Progress, Runnable> drawingAhead() {
        MapRequest now = request().orElseThrow();
        return (later, progress) -> {
            MapRequest ahead = now.in(later);
            Optional<Heatmap> map = ahead.drawAfresh(progress);
            return () -> map.filter(ready -> request().equals(Optional.of(ahead)))
                    .ifPresent(ready -> {
                        job.cancel();
                        lighting.cancel();
                        show(ahead, ready);
                    });
        };
    }

    /** Keeps a followed log's index from being replaced while a gesture or a menu relies on its ranks. */
    public void holdWhile(ObservableValue<Boolean> inUse) {
        holds.add(inUse);
    }

    public boolean isHeld() {
        return holds.stream().anyMatch(ObservableValue::getValue);
    }

    /** They are about the open log, and are wiped when it changes. */
    public ObservableValue<Annotations> annotations() {
        return annotations;
    }

    /** Changes some of the annotations: {@code annotate(all -> all.withLit(regions))}. */
    public void annotate(UnaryOperator<Annotations> change) {
        annotations.set(change.apply(annotations.get()));
    }

    /** The condition whose accesses are lit up, while all others are grey. */
    public ObjectProperty<Optional<Condition>> highlight() {
        return highlight;
    }

    /** Whether the heatmap shows the viewport and display as they now are. */
    public boolean isCurrent() {
        return !job.running().get() && !lighting.running().get();
    }

    /** The length that the user chose for windows, if it suits the viewport. */
    long window() {
        return navigation
                .viewport()
                .getValue()
                .map(place -> MapRequest.windowIn(place, display.window().get()))
                .orElse((long) GridSpec.AUTOMATIC);
    }

    /** Fills the cells from another index, once an action has moved the viewport into that index's frame. */
    void count(Optional<AccessIndex> index, boolean keepsHighlight, Runnable moving) {
        counted = index;
        forgetLit();
        if (!keepsHighlight) {
            highlight.set(Optional.empty());
        }
        Optional<Place> before = navigation.viewport().getValue();
        moving.run();
        if (before.equals(navigation.viewport().getValue())) {
            update();
        }
    }

    private void forgetLit() {
        lighting.cancel();
        lit.ifPresent(AccessIndex::close);
        lit = Optional.empty();
    }

    /** Whether a heatmap is of the open log, so that its regions mean the same as the navigation's. */
    public boolean isOfOpenLog(Heatmap map) {
        return navigation
                .viewport()
                .getValue()
                .map(Place::index)
                .equals(Optional.of(map.grid().index()));
    }

    public void onMarkClicked(IntConsumer listener) {
        onMark = listener;
    }

    public void clickMark(int number) {
        onMark.accept(number);
    }

    /** Says about how many pixels the cells have. */
    public void resize(double width, double height) {
        size.set(
                new Dimension2D(SIZE_STEP * Math.floor(width / SIZE_STEP), SIZE_STEP * Math.floor(height / SIZE_STEP)));
    }

    private void update() {
        Optional<MapRequest> wanted = request();
        whole = whole.filter(known -> wanted.filter(
                        request -> request.index() == known.request().index())
                .isPresent());
        if (wanted.filter(this::hasShownCells).isEmpty()) {
            otherMetrics.cancel();
        }
        wanted.ifPresentOrElse(this::draw, () -> {
            shown = Optional.empty();
            heatmap.set(Optional.empty());
        });
    }

    private void draw(MapRequest request) {
        if (request.highlight().isPresent() && lit.isEmpty()) {
            light(request);
            return;
        }
        Optional<Grid> known = heatmap.get()
                .map(Heatmap::grid)
                .filter(grid -> hasShownCells(request))
                .or(() -> whole.filter(drawn -> request.hasCellsOf(drawn.request()))
                        .map(Drawn::grid));
        Optional<AccessIndex> part = lit;
        job.startNext(progress -> request.draw(known, part, progress), map -> {
            show(request, map);
            otherMetrics.follow(
                    map.grid(),
                    known.filter(grid -> grid.metric() != map.grid().metric()).isPresent());
        });
    }

    private boolean hasShownCells(MapRequest request) {
        return shown.filter(request::hasCellsOf).isPresent();
    }

    /** A condition that no access meets any more is put out. */
    private void light(MapRequest request) {
        if (!lighting.running().get()) {
            lighting.start(
                    request::findLit,
                    found -> {
                        lit = Optional.of(found);
                        update();
                    },
                    none -> highlight.set(Optional.empty()));
        }
    }

    private void show(MapRequest request, Heatmap map) {
        shown = Optional.of(request);
        if (request.spec().viewport().equals(request.index().frame().bulk())) {
            whole = Optional.of(new Drawn(request, map.grid()));
        }
        heatmap.set(Optional.of(map));
    }

    private Optional<MapRequest> request() {
        return navigation
                .viewport()
                .getValue()
                .map(place -> new MapRequest(
                        counted.filter(index -> index.frame() == place.index()).orElse(place.index()),
                        GridSpec.of(place.index())
                                .withViewport(place.region())
                                .withMetric(display.metric().get())
                                .withBuckets(GridSpec.AUTOMATIC, display.depth().get(), window())
                                .withZone(display.zone().get())
                                .fitting(size.get().getWidth(), size.get().getHeight()),
                        display.brightness().get(),
                        display.look().getValue(),
                        highlight.get()));
    }
}
