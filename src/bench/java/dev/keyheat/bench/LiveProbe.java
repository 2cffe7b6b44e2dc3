package dev.keyheat.bench;

import dev.keyheat.access.internal.filter.Condition;
import dev.keyheat.access.internal.filter.ConditionParser;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ui.MainWindow;
import dev.keyheat.ui.kit.SystemDialogs;
import dev.keyheat.ui.settings.Settings;
import dev.keyheat.ui.settings.SettingsFolder;
import dev.keyheat.ui.shell.Command;
import dev.keyheat.ui.shell.Commands;
import dev.keyheat.ui.state.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.stage.Stage;

/** Filters a copy of a log in the real window, then follows it as it grows, and prints each figure as {@code name=value}. */
public final class LiveProbe {
    /** The first is the slowest kind: it reads a further column of every access, and keeps most of them. */
    private static final List<String> FILTERS =
            List.of("client!=app-3", "client=app-1,app-2 operation=write", "latency_ms>9", "client=app* bytes>=100");

    private static final int APPENDS = 40;

    /** A second of the workload. */
    private static final int LINES_AN_APPEND = 2_500;

    private final MainWindow window;
    private final Workspace workspace;

    private LiveProbe() {
        Stage stage = new Stage();
        Settings settings = Settings.load(SettingsFolder.ofThisSystem().resolve("settings.json"));
        window = new MainWindow(stage, settings, new SystemDialogs(stage));
        workspace = window.shell().workspace();
        stage.setWidth(1280);
        stage.setHeight(720);
        stage.show();
    }

    /** Takes a log, and as properties the workload, the size and the format that it was written with, and a metric. */
    public static void main(String[] args) throws IOException {
        Path copy = Files.copy(
                Path.of(args[0]), Path.of(args[0]).resolveSibling("growing.csv"), StandardCopyOption.REPLACE_EXISTING);
        copy.toFile().deleteOnExit();
        LogFile log = new LogFile(
                Workload.valueOf(System.getProperty("workload")),
                Long.getLong("accesses"),
                LogFile.Format.valueOf(System.getProperty("format")));
        List<String> later = log.linesAfter(APPENDS * LINES_AN_APPEND);
        Platform.startup(() -> {});
        try {
            CompletableFuture.supplyAsync(LiveProbe::new, Platform::runLater)
                    .join()
                    .measure(copy, later);
        } catch (RuntimeException failure) {
            System.err.println(failure);
            System.exit(1);
        }
        System.exit(0);
    }

    private void measure(Path log, List<String> later) {
        Frames.millis(() -> window.open(List.of(log)), () -> drawn().isPresent());
        WindowProbe.waitUntilIdle();
        Metric metric = Metric.valueOf(System.getProperty("metric"));
        if (metric == Metric.OPERATIONS && drawn().orElseThrow().table().isEmpty()) {
            measureFilters();
        }
        Frames.millis(() -> workspace.display().metric().set(metric), workspace.map()::isCurrent);
        AccessIndex opened = drawn().orElseThrow();
        Command follow = window.shell().commands().in(Commands.Group.READING).stream()
                .filter(command -> command.text().startsWith("Follow"))
                .findFirst()
                .orElseThrow();
        Frames.millis(follow::run, () -> drawn().orElseThrow() != opened);
        SplittableRandom random = new SplittableRandom(1);
        double[] appends = IntStream.range(0, APPENDS)
                .mapToDouble(number -> {
                    WindowProbe.rest(random.nextDouble(0.2, 0.8));
                    int end = (number + 1) * LINES_AN_APPEND;
                    long total = opened.accesses()
                            + later.subList(0, end).stream()
                                    .filter(line -> line.endsWith(opened.table()))
                                    .count();
                    append(log, later.subList(end - LINES_AN_APPEND, end));
                    return Frames.millis(() -> {}, () -> accessesOnScreen() == total);
                })
                .toArray();
        WindowProbe.print("follow", Timing.quantile(Arrays.stream(appends), 0.95));
        printEach("appends", appends);
    }

    private void measureFilters() {
        double[] filters = FILTERS.stream().mapToDouble(this::filter).toArray();
        WindowProbe.print("filter", Arrays.stream(filters).max().orElseThrow());
        printEach("filters", filters);
        filter("");
    }

    /** For whoever looks into a miss. */
    private static void printEach(String name, double[] millis) {
        System.out.println(name + "="
                + Arrays.toString(Arrays.stream(millis).mapToLong(Math::round).toArray()));
    }

    /** Each starts from an idle window, as when a user has read the last verdict. */
    private double filter(String text) {
        List<Condition> conditions = ConditionParser.parse(text);
        double millis = Frames.millis(
                () -> workspace.filter(conditions, () -> {}, window.shell().dialogs()::failure),
                () -> workspace.narrowing().where().equals(conditions) && drawn().equals(workspace.index()));
        WindowProbe.waitUntilIdle();
        return millis;
    }

    private Optional<AccessIndex> drawn() {
        return workspace.map().onScreen().getValue().map(map -> map.grid().counted());
    }

    /** The sum of the cells that the next frame draws. */
    private long accessesOnScreen() {
        return workspace.map().onScreen().getValue().orElseThrow().grid().accesses();
    }

    private static void append(Path log, List<String> lines) {
        try {
            Files.write(log, lines, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
