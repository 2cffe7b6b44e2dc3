package dev.keyheat.ui.findings;

import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Advisor;
import dev.keyheat.advice.BrightSpot;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Prose;
import dev.keyheat.export.Report;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.state.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The advice on the open log, worked out in the background, and which of its findings the user is looking at. */
final class FindingsModel {
    /** Advice, and the index that its regions are of. Until it is complete, its findings have no fixes. */
    record Result(AccessIndex index, Advice advice, boolean complete) {}

    private record Question(AccessIndex index, int nodes) {}

    private final Workspace workspace;
    private final Job advising;
    private final Job explaining;
    private final ObjectProperty<Optional<Result>> result = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Integer>> opened = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Prose>> spot = new SimpleObjectProperty<>(Optional.empty());
    private final BooleanProperty stopped = new SimpleBooleanProperty();
    private Optional<Question> asked = Optional.empty();

    private boolean lit;

    FindingsModel(Workspace workspace, Consumer<Throwable> onFailure) {
        this.workspace = workspace;
        advising = new Job(onFailure);
        explaining = new Job(onFailure);
        workspace.log().addListener((log, before, now) -> lit = false);
        // A followed log grows every second. Its last advice stays up until the next is ready.
        workspace.onOtherLog(this::forget);
        // The advisor starts only once the heatmap is drawn, so that the two never compete for the cores.
        workspace.map().heatmap().addListener((map, before, now) -> ask());
        workspace.nodes().addListener((nodes, before, now) -> {
            forget();
            ask();
        });
        workspace.navigation().selection().addListener((selection, before, now) -> {
            explaining.cancel();
            spot.set(Optional.empty());
        });
    }

    /** While a log is followed, this may be of a slightly earlier state of it. */
    ObservableValue<Optional<Result>> result() {
        return result;
    }

    /** The place among the findings of the one that is unfolded. */
    ObservableValue<Optional<Integer>> opened() {
        return opened;
    }

    /** What to make of the bright cell that was picked, if it is in no finding. */
    ObservableValue<Optional<Prose>> spot() {
        return spot;
    }

    ReadOnlyBooleanProperty running() {
        return advising.running();
    }

    /** Whether the user stopped the advisor before it was done. */
    ReadOnlyBooleanProperty stopped() {
        return stopped;
    }

    /** The finding to open next: the unfolded one until it is lit, then the one after it, round and round. */
    Optional<Integer> next() {
        int count = result.get().map(shown -> shown.advice.findings().size()).orElse(0);
        return count == 0
                ? Optional.empty()
                : Optional.of(opened.get().map(at -> lit ? at + 1 : at).orElse(0) % count);
    }

    void stop() {
        stopped.set(true);
        advising.cancel();
    }

    void resume() {
        stopped.set(false);
        asked = Optional.empty();
        advising.cancel();
        ask();
    }

    /** Unfolds a finding and lights up its regions. */
    void open(int position) {
        explaining.cancel();
        spot.set(Optional.empty());
        opened.set(Optional.of(position));
        current().ifPresent(shown -> light(shown.advice.findings().get(position).regions()));
    }

    /** As {@link #open}, but folds the finding if it is lit already. */
    void toggle(int position) {
        if (lit && opened.get().equals(Optional.of(position))) {
            opened.set(Optional.empty());
            unlight();
        } else {
            open(position);
        }
    }

    void unlight() {
        if (lit) {
            light(List.of());
        }
    }

    /** Answers for a picked cell or band that is in a finding or bright, and says whether it did. */
    boolean explain(Region picked) {
        unlight();
        Optional<Heatmap> map = map();
        if (current().isEmpty() || map.isEmpty() || !Cells.isInOneBand(map.get().grid(), picked)) {
            return false;
        }
        Result shown = current().get();
        Optional<Finding> finding = shown.advice.findingAt(picked, shown.index.bulk());
        if (finding.isPresent()) {
            open(shown.advice.findings().indexOf(finding.get()));
        } else if (Cells.isBright(map.get(), picked)) {
            opened.set(Optional.empty());
            explaining.start(
                    progress -> BrightSpot.explain(shown.index, shown.advice.replay(), picked, progress),
                    prose -> spot.set(Optional.of(prose)));
        } else {
            return false;
        }
        return true;
    }

    private void forget() {
        advising.cancel();
        explaining.cancel();
        unlight();
        workspace.map().annotate(all -> all.withMarks(List.of()));
        stopped.set(false);
        asked = Optional.empty();
        result.set(Optional.empty());
    }

    /** The result, if its regions mean the same as the heatmap's. */
    private Optional<Result> current() {
        return result.get().filter(shown -> workspace.index().equals(Optional.of(shown.index)));
    }

    private void ask() {
        Optional<Question> question = map().map(map ->
                new Question(map.grid().index(), workspace.nodes().get()));
        if (stopped.get() || question.isEmpty() || question.equals(asked)) {
            return;
        }
        asked = question;
        AccessIndex index = question.get().index;
        int nodes = question.get().nodes;
        advising.startNext(
                progress -> Advisor.advise(
                        index,
                        nodes,
                        progress,
                        diagnosis -> Platform.runLater(() -> {
                            if (!progress.isCancelled()
                                    && (result.get().isEmpty() || current().isPresent())) {
                                show(new Result(index, diagnosis, false));
                            }
                        })),
                advice -> show(new Result(index, advice, true)));
    }

    private void show(Result next) {
        boolean sameFindings =
                result.get().filter(shown -> kinds(shown).equals(kinds(next))).isPresent();
        if (!sameFindings) {
            unlight();
            opened.set(next.advice.findings().isEmpty() ? Optional.empty() : Optional.of(0));
        }
        result.set(Optional.of(next));
        current().ifPresent(shown -> workspace.map().annotate(all -> all.withMarks(Report.marks(shown.advice))));
        opened.get().filter(position -> lit).ifPresent(this::open);
    }

    private void light(List<Region> regions) {
        lit = !regions.isEmpty();
        List<Region> cells = map().map(shown -> regions.stream()
                        .map(region -> Cells.around(shown.grid(), region))
                        .toList())
                .orElse(regions);
        workspace.map().annotate(all -> all.withLit(cells));
    }

    private Optional<Heatmap> map() {
        return workspace.map().heatmap().getValue().filter(workspace.map()::isOfOpenLog);
    }

    private static List<?> kinds(Result result) {
        return result.advice.findings().stream().map(Finding::kind).toList();
    }
}
