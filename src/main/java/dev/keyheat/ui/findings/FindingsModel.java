package dev.keyheat.ui.findings;

import dev.keyheat.access.Progress;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Advisor;
import dev.keyheat.advice.BrightSpot;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Query;
import dev.keyheat.export.internal.page.Advised;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.SameKeys;
import dev.keyheat.rekey.internal.design.TableDesign;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.state.OpenLog;
import dev.keyheat.ui.state.Workspace;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** The advice on the open log, worked out in the background, and which of its findings the user is looking at. */
final class FindingsModel {
    private static final Set<Kind> MAY_BE_DARK = Set.of(Kind.QUIET_RANGE, Kind.WRITE_CHANGE, Kind.READ_CHANGE);

    /** Advice, the index that its regions are of, and its row types. Until it is complete, its findings have no fixes. */
    record Result(AccessIndex index, TableSchema table, Advice advice, boolean complete) {
        /** Not on the JavaFX thread. */
        static Result of(AccessIndex index, Advice advice, boolean complete) {
            return new Result(index, Schemas.of(index), advice, complete);
        }

        TableDesign asLogged() {
            return TableDesign.asLogged(table, index.columnNames());
        }
    }

    private record Question(AccessIndex index, int nodes, Set<Query> kept) {}

    private final Workspace workspace;
    private final Job advising;
    private final Job explaining;
    private final ObjectProperty<Optional<Result>> result = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Integer>> opened = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Optional<Prose>> spot = new SimpleObjectProperty<>(Optional.empty());
    private final BooleanProperty stopped = new SimpleBooleanProperty();
    private final ObjectProperty<Set<Query>> kept;
    private final BooleanProperty reranking = new SimpleBooleanProperty();
    private Optional<Question> asked = Optional.empty();

    private boolean lit;

    FindingsModel(Workspace workspace, Consumer<Throwable> onFailure) {
        this.workspace = workspace;
        kept = workspace.keptQueries();
        advising = new Job(onFailure);
        explaining = new Job(onFailure);
        advising.running().subscribe((before, running) -> reranking.set(running && reranking.get()));
        workspace.log().addListener((log, before, now) -> {
            if (!before.map(FindingsModel::tableOf).equals(now.map(FindingsModel::tableOf))) {
                kept.set(Set.of());
            }
        });
        // A followed log grows every second. Its last advice stays up until the next is ready.
        workspace.onOtherLog(this::forget);
        // The advisor starts only once the heatmap is drawn, so that the two never compete for the cores.
        workspace.map().heatmap().addListener((map, before, now) -> {
            if (!before.map(shown -> shown.grid().counted())
                    .equals(now.map(shown -> shown.grid().counted()))) {
                mark();
                opened.get().filter(position -> lit).ifPresent(this::open);
            }
            ask();
        });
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

    /** The queries that must stay cheap under any fix. They hold for as long as the same table is open. */
    ObservableValue<Set<Query>> kept() {
        return kept;
    }

    /** Marks a query, or unmarks it. The advice stays up until the fixes have been ranked anew. */
    void keepCheap(Query query, boolean cheap) {
        Set<Query> next = new HashSet<>(kept.get());
        if (cheap ? next.add(query) : next.remove(query)) {
            kept.set(Set.copyOf(next));
            resume();
            reranking.set(advising.running().get());
        }
    }

    /** Whether the fixes that are up were ranked for other marks than the present ones, and new ones are on the way. */
    ReadOnlyBooleanProperty reranking() {
        return reranking;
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
        result.get()
                .ifPresent(shown -> workspace
                        .index()
                        .map(AccessIndex::frame)
                        .ifPresent(frame ->
                                light(toLight(shown.advice.findings().get(position), shown.index)
                                        .flatMap(region -> SameKeys.in(frame, shown.index, region).stream())
                                        .toList())));
    }

    /** A dark block would vanish among dimmed cells, so its keys are lit at all times. */
    private static Stream<Region> toLight(Finding finding, AccessIndex index) {
        return MAY_BE_DARK.contains(finding.kind())
                ? finding.regions().stream()
                        .map(region -> new Region(region.keys(), index.time()))
                        .distinct()
                : finding.regions().stream();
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
        if (result.get().isEmpty()
                || map.isEmpty()
                || !Cells.isInOneBand(map.get().grid(), picked)) {
            return false;
        }
        Result shown = result.get().get();
        Optional<Region> kept = SameKeys.in(shown.index, map.get().grid().index(), picked);
        Optional<Finding> finding = kept.flatMap(region -> shown.advice.findingAt(region, shown.index.bulk()));
        if (finding.isPresent()) {
            open(shown.advice.findings().indexOf(finding.get()));
        } else if (kept.isPresent() && Cells.isBright(map.get(), picked)) {
            opened.set(Optional.empty());
            explaining.start(
                    progress -> BrightSpot.explain(shown.index, shown.advice.replay(), kept.get(), progress),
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
        workspace.advice().set(Optional.empty());
        stopped.set(false);
        asked = Optional.empty();
        result.set(Optional.empty());
    }

    private void ask() {
        Optional<Question> question = map().map(map ->
                new Question(map.grid().counted(), workspace.nodes().get(), kept.get()));
        if (stopped.get() || question.isEmpty() || question.equals(asked)) {
            return;
        }
        asked = question;
        AccessIndex index = question.get().index;
        int nodes = question.get().nodes;
        Set<Query> cheap = question.get().kept;
        advising.startNext(
                progress -> Result.of(
                        index,
                        Advisor.advise(
                                index,
                                nodes,
                                cheap,
                                workspace.precedence().yielding(progress),
                                diagnosis -> offer(Result.of(index, diagnosis, false), progress)),
                        true),
                this::show);
    }

    /** Findings with no fixes never take the place of any that are up. */
    private void offer(Result diagnosis, Progress progress) {
        Platform.runLater(() -> {
            if (!progress.isCancelled() && result.get().isEmpty()) {
                show(diagnosis);
            }
        });
    }

    private static List<Object> tableOf(OpenLog log) {
        return List.of(log.files(), log.index().info().name(), log.index().table());
    }

    private void show(Result next) {
        boolean sameFindings =
                result.get().filter(shown -> kinds(shown).equals(kinds(next))).isPresent();
        if (!sameFindings) {
            unlight();
            opened.set(next.advice.findings().isEmpty() ? Optional.empty() : Optional.of(0));
        }
        reranking.set(reranking.get() && !next.complete);
        result.set(Optional.of(next));
        mark();
        workspace.advice().set(Optional.of(new Advised(next.index, next.advice)));
        opened.get().filter(position -> lit).ifPresent(this::open);
    }

    /** While a log grows its advice is of an earlier state, whose keys are looked up in the one that is drawn. */
    private void mark() {
        result.get()
                .ifPresent(shown -> workspace
                        .index()
                        .map(AccessIndex::frame)
                        .ifPresent(frame -> workspace
                                .map()
                                .annotate(all -> all.withMarks(new Advised(shown.index, shown.advice).marks(frame)))));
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
        return workspace
                .map()
                .heatmap()
                .getValue()
                .filter(map -> workspace.index().equals(Optional.of(map.grid().counted())));
    }

    private static List<?> kinds(Result result) {
        return result.advice.findings().stream().map(Finding::kind).toList();
    }
}
