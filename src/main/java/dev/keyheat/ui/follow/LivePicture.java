package dev.keyheat.ui.follow;

import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.index.AppendedLines;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.state.OpenLog;
import dev.keyheat.ui.state.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Subscription;

/** Keeps on screen the open log's heatmap together with the lines that are not yet in its index. */
final class LivePicture {
    /** The map that some lines made of another. */
    private record Sum(Heatmap base, List<AppendedLines> lines, Heatmap map) {}

    /**
     * Where the log is less than this many times the lines, merging takes about as long as reading them did, and they
     * would distort bands that were cut without them.
     */
    private static final int LEAST_TIMES_THE_LINES = 20;

    private final Workspace workspace;
    private final Runnable onBehind;
    private final Job job;
    private final ObjectProperty<Optional<Heatmap>> picture = new SimpleObjectProperty<>();
    private final Subscription watching;
    private List<AppendedLines> lines = List.of();
    private Optional<Sum> last = Optional.empty();

    /** @param onBehind runs when the lines cannot be shown before they are merged */
    LivePicture(Workspace workspace, Runnable onBehind, Consumer<Throwable> onFailure) {
        this.workspace = workspace;
        this.onBehind = onBehind;
        job = new Job(onFailure);
        picture.set(workspace.map().heatmap().getValue());
        workspace.map().putOnScreen(picture);
        watching = workspace.map().heatmap().subscribe((before, now) -> update());
    }

    /** Takes all the lines that the open log lacks, in the order in which they were read. */
    void show(List<AppendedLines> unmerged) {
        lines = unmerged;
        update();
    }

    void stop() {
        job.cancel();
        watching.unsubscribe();
        workspace.map().putOnScreen(workspace.map().heatmap());
    }

    private void update() {
        Optional<Heatmap> base = workspace.map().heatmap().getValue();
        Optional<OpenLog> open = workspace.log().getValue();
        if (base.isEmpty()
                || open.isEmpty()
                || base.get().grid().counted() != open.get().index()) {
            // The lines follow on from the open log, whose map is yet to come.
            job.cancel();
        } else if (lines.isEmpty()) {
            job.cancel();
            last = Optional.empty();
            picture.set(base);
        } else {
            add(base.get(), open.get());
        }
    }

    private void add(Heatmap base, OpenLog open) {
        Sum from = last.filter(sum -> sum.base == base).orElse(new Sum(base, List.of(), base));
        List<AppendedLines> all = lines;
        long added = all.stream()
                .mapToLong(some -> some.records(open.whole().table()))
                .sum();
        boolean areFew = LEAST_TIMES_THE_LINES * added <= open.whole().records();
        AppendedMap adding = new AppendedMap(
                open.narrowing(), workspace.display().brightness().get());
        job.startNext(
                progress -> areFew
                        ? adding.add(from.map, all.subList(from.lines.size(), all.size()), progress)
                        : Optional.<Heatmap>empty(),
                sum -> {
                    last = Optional.of(sum.map(map -> new Sum(base, all, map)).orElse(from));
                    picture.set(last.map(Sum::map));
                    if (sum.isEmpty()) {
                        onBehind.run();
                    }
                });
    }
}
