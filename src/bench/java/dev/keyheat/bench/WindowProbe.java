package dev.keyheat.bench;

import dev.keyheat.access.TimeRange;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.ui.MainWindow;
import dev.keyheat.ui.kit.SystemDialogs;
import dev.keyheat.ui.settings.Settings;
import dev.keyheat.ui.settings.SettingsFolder;
import dev.keyheat.ui.state.Workspace;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.DoubleConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.event.EventType;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.stage.Stage;

/** Opens a log in the real window, works it as a user would, and prints each figure as {@code name=value}. */
public final class WindowProbe {
    private static final int ACTIONS = 40;
    private static final double GESTURE_SECONDS = 3;

    private final Stage stage = new Stage();
    private final MainWindow window;
    private final Workspace workspace;
    private final SplittableRandom random = new SplittableRandom(1);
    private final AtomicInteger pictures = new AtomicInteger();

    /** Searching the scene at every frame would take time from what is being measured. */
    private final Map<String, Node> found = new HashMap<>();

    private WindowProbe() {
        Settings settings = Settings.load(SettingsFolder.ofThisSystem().resolve("settings.json"));
        window = new MainWindow(stage, settings, new SystemDialogs(stage));
        workspace = window.shell().workspace();
        workspace.map().heatmap().addListener((heatmap, before, now) -> pictures.incrementAndGet());
        stage.setWidth(1280);
        stage.setHeight(720);
        stage.show();
    }

    public static void main(String[] args) {
        Platform.startup(() -> {});
        try {
            CompletableFuture.supplyAsync(WindowProbe::new, Platform::runLater)
                    .join()
                    .measure(Path.of(args[0]));
        } catch (RuntimeException failure) {
            System.err.println(failure);
            System.exit(1);
        }
        System.exit(0);
    }

    private void measure(Path log) {
        Frames.until(() -> find("#welcome") != null);
        rest(2);
        print(
                "partial",
                Frames.millis(
                        () -> window.open(List.of(log)), () -> text("#caption").startsWith("Partial")));
        Frames.until(() -> pictures.get() > 0 && workspace.map().isCurrent());
        AccessIndex index = workspace.index().orElseThrow();
        // The findings are worked out next. They are timed apart, as analyze.
        waitUntilIdle();

        print(
                "zoom",
                p95(i -> newPicture(() -> workspace.navigation().zoomTo(i % 2 == 0 ? part(index) : index.bulk()))));
        List<Metric> metrics = List.of(Metric.values()).stream()
                .filter(one -> one.lackIn(index).isEmpty())
                .toList();
        print(
                "metric",
                p95(i -> newPicture(() -> workspace.display().metric().set(metrics.get((i + 1) % metrics.size())))));
        Platform.runLater(() -> workspace.display().metric().set(Metric.OPERATIONS));
        Platform.runLater(this::showSelectionPane);
        Frames.until(() -> !text("#selection #time").isEmpty());
        print("selection", p95(i -> select(part(index))));

        Platform.runLater(workspace.navigation()::clearSelection);
        waitUntilIdle();
        print("hover", gesture(turn -> mouse(MouseEvent.MOUSE_MOVED, turn)) / GESTURE_SECONDS);
        newPicture(() -> workspace.navigation().zoom(0.5, 0.5, 0.5, 0.5));
        waitUntilIdle();
        int before = pictures.get();
        Platform.runLater(() -> mouse(MouseEvent.MOUSE_PRESSED, 0));
        print("pan", gesture(turn -> mouse(MouseEvent.MOUSE_DRAGGED, turn)) / GESTURE_SECONDS);
        print("panPictures", (pictures.get() - before) / GESTURE_SECONDS);
    }

    /** A random rectangle of a tenth to nine tenths of each side. */
    private Region part(AccessIndex index) {
        int keys = (int) (index.keys() * random.nextDouble(0.1, 0.9));
        int rank = random.nextInt(index.keys() - keys);
        long length = (long) (index.time().length() * random.nextDouble(0.1, 0.9));
        long start = index.time().start() + random.nextLong(index.time().length() - length);
        return new Region(new KeyRange(rank, rank + keys), new TimeRange(start, start + length));
    }

    private double newPicture(Runnable action) {
        int before = pictures.get();
        return Frames.millis(
                action, () -> pictures.get() > before && workspace.map().isCurrent());
    }

    /** Until the pane shows the selection's own figures. */
    private double select(Region region) {
        AtomicReference<String> before = new AtomicReference<>();
        return Frames.millis(
                () -> {
                    before.set(text("#selection #time"));
                    workspace.navigation().select(region);
                },
                () -> !text("#selection #time").equals(before.get()));
    }

    private void showSelectionPane() {
        Node tab = find("#selection-tab");
        tab.fireEvent(event(MouseEvent.MOUSE_PRESSED, tab.localToScene(5, 5), false));
    }

    /** Moves the pointer round a circle, once a frame, and returns how many frames there were. */
    private static int gesture(DoubleConsumer atTurn) {
        AtomicInteger frames = new AtomicInteger();
        long start = System.nanoTime();
        Frames.until(() -> {
            double turn = (System.nanoTime() - start) / 1e9 / GESTURE_SECONDS;
            atTurn.accept(turn);
            frames.incrementAndGet();
            return turn >= 1;
        });
        return frames.get() - 1;
    }

    private void mouse(EventType<MouseEvent> type, double turn) {
        Node map = find("#heatmap");
        double x = map.getLayoutBounds().getWidth() * (0.6 + 0.15 * Math.cos(2 * Math.PI * turn));
        double y = map.getLayoutBounds().getHeight() * (0.4 + 0.15 * Math.sin(2 * Math.PI * turn));
        map.fireEvent(event(type, map.localToScene(x, y), true));
    }

    private static MouseEvent event(EventType<MouseEvent> type, Point2D at, boolean shift) {
        boolean down = !type.equals(MouseEvent.MOUSE_MOVED);
        MouseButton button = down ? MouseButton.PRIMARY : MouseButton.NONE;
        return new MouseEvent(
                type, at.getX(), at.getY(), 0, 0, button, 1, shift, false, false, false, down, false, false, false,
                false, false, null);
    }

    private Node find(String selector) {
        return found.computeIfAbsent(selector, stage.getScene()::lookup);
    }

    private String text(String selector) {
        return find(selector) instanceof Label label && label.getText() != null ? label.getText() : "";
    }

    private static double p95(IntToDoubleFunction action) {
        return Timing.quantile(
                IntStream.range(0, ACTIONS).mapToDouble(i -> {
                    rest(0.1);
                    return action.applyAsDouble(i);
                }),
                0.95);
    }

    static void waitUntilIdle() {
        for (long before = -1_000; processorMillis() - before > 100; rest(0.5)) {
            before = processorMillis();
        }
    }

    private static long processorMillis() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
    }

    static void rest(double seconds) {
        new CompletableFuture<Boolean>()
                .completeOnTimeout(true, (long) (1_000 * seconds), TimeUnit.MILLISECONDS)
                .join();
    }

    static void print(String name, double value) {
        System.out.println(name + "=" + value);
    }
}
