package dev.keyheat.ui.designer;

import dev.keyheat.access.Progress;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.internal.trial.RekeyedReplay;
import dev.keyheat.advice.internal.trial.Trials;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.TemplateException;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.state.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.util.Duration;

/** The template being designed, its replay on the open log, and the candidates that were kept. */
final class DesignerModel {
    /** A template's replay, with the log under its keys for drawing. */
    record Outcome(Rekeyed rekeyed, Trial trial) implements AutoCloseable {
        @Override
        public void close() {
            rekeyed.close();
        }
    }

    final StringProperty text = new SimpleStringProperty("");
    final ObjectProperty<Optional<TemplateException>> mistake = new SimpleObjectProperty<>(Optional.empty());

    /** The text as pieces; while it has a mistake, the last that had none. Empty with no log. */
    final ObjectProperty<Optional<Draft>> draft = new SimpleObjectProperty<>(Optional.empty());

    /** Of the last sound template, unless that only spells the logged key. */
    final ObjectProperty<Optional<Outcome>> outcome = new SimpleObjectProperty<>(Optional.empty());

    final ObservableList<Trial> kept = FXCollections.observableArrayList();

    private final Workspace workspace;
    private final ObservableValue<Boolean> wanted;
    private final Job replaying;
    private final Job rescoring;
    private final PauseTransition typing = new PauseTransition(Duration.millis(350));
    private Optional<AccessIndex> designedFor = Optional.empty();
    private boolean keepWhenReady;
    private boolean keptAreStale;

    DesignerModel(Workspace workspace, ObservableValue<Boolean> wanted, Consumer<Throwable> onFailure) {
        this.workspace = workspace;
        this.wanted = wanted;
        replaying = new Job(onFailure);
        rescoring = new Job(onFailure);
        typing.setOnFinished(event -> replay());
        text.subscribe((before, now) -> {
            keepWhenReady = false;
            typing.playFromStart();
        });
        Stream.of(wanted, workspace.log(), workspace.nodes())
                .forEach(cause -> cause.addListener((changed, before, now) -> catchUp()));
    }

    ReadOnlyBooleanProperty replaying() {
        return replaying.running();
    }

    /** Takes a template that was put together or picked, with no pause for typing. */
    void use(String template) {
        text.set(template);
        replay();
    }

    void edit(UnaryOperator<Draft> change) {
        draft.get().map(change).ifPresent(edited -> use(edited.text()));
    }

    /** Adds the template to the candidates, as soon as it has been replayed. */
    void keep() {
        keepWhenReady = true;
        if (typing.getStatus() == Animation.Status.RUNNING
                || !replaying.running().get()) {
            replay();
        }
    }

    /** Nothing is replayed while the designer is hidden; it makes up for that when it is shown. */
    private void catchUp() {
        if (!workspace.index().equals(designedFor)) {
            forgetUnlessSameLog();
        }
        if (wanted.getValue()) {
            designedFor
                    .filter(index -> text.get().isEmpty())
                    .ifPresent(index -> text.set(Draft.asLogged(index).text()));
            replay();
            rescore();
        }
    }

    /** A log that has only grown keeps its designs, which are then replayed again. */
    private void forgetUnlessSameLog() {
        Optional<String> before = designedFor.map(DesignerModel::shapeOf);
        designedFor = workspace.index();
        replaying.cancel();
        rescoring.cancel();
        show(Optional.empty());
        keptAreStale = true;
        if (!designedFor.map(DesignerModel::shapeOf).equals(before)) {
            kept.clear();
            draft.set(Optional.empty());
            text.set("");
            typing.stop();
        }
    }

    private static String shapeOf(AccessIndex index) {
        return List.of(index.info().name(), index.table(), index.delimiter(), index.columnNames())
                .toString();
    }

    private void replay() {
        typing.stop();
        designedFor.ifPresent(index -> {
            try {
                KeyTemplate template = KeyTemplate.parse(text.get());
                Rekeyed.check(index, template);
                mistake.set(Optional.empty());
                draft.set(Optional.of(Draft.of(template.parts(), index.delimiter())));
                replay(index, template, workspace.nodes().get());
            } catch (TemplateException wrong) {
                replaying.cancel();
                mistake.set(Optional.of(wrong));
            }
        });
    }

    private void replay(AccessIndex index, KeyTemplate template, int nodes) {
        replaying.cancel();
        if (template.parts().equals(Draft.asLogged(index).parts())) {
            show(Optional.empty());
        } else if (outcome.get()
                .map(Outcome::trial)
                .filter(trial ->
                        trial.template().equals(template) && trial.replay().nodes() == nodes)
                .isPresent()) {
            keepIfAsked();
        } else {
            replaying.start(progress -> outcomeOf(index, template, nodes, progress), result -> {
                show(Optional.of(result));
                keepIfAsked();
            });
        }
    }

    private static Outcome outcomeOf(AccessIndex index, KeyTemplate template, int nodes, Progress progress) {
        return RekeyedReplay.of(index, template, nodes, progress)
                .handTo(after -> new Outcome(after.rekeyed(), new Trials(index, nodes, progress).of(after)));
    }

    private void show(Optional<Outcome> next) {
        Optional<Outcome> before = outcome.get();
        outcome.set(next);
        before.ifPresent(Outcome::close);
    }

    private void keepIfAsked() {
        outcome.get()
                .map(Outcome::trial)
                .filter(trial -> keepWhenReady && !isKept(trial))
                .ifPresent(kept::add);
        keepWhenReady = false;
    }

    boolean isKept(Trial trial) {
        return kept.stream().anyMatch(other -> other.template().equals(trial.template()));
    }

    private void rescore() {
        int nodes = workspace.nodes().get();
        List<Trial> stale = kept.stream()
                .filter(trial -> keptAreStale || trial.replay().nodes() != nodes)
                .toList();
        designedFor.ifPresent(index -> rescoring.start(
                progress -> stale.stream()
                        .collect(Collectors.toMap(
                                Trial::template, trial -> Trial.of(index, trial.template(), nodes, progress))),
                fresh -> {
                    keptAreStale = false;
                    kept.replaceAll(trial -> fresh.getOrDefault(trial.template(), trial));
                }));
    }
}
