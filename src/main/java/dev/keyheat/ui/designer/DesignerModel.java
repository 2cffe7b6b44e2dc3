package dev.keyheat.ui.designer;

import dev.keyheat.access.Progress;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Trial;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.rekey.internal.design.TableDesign;
import dev.keyheat.rekey.internal.design.Target;
import dev.keyheat.rekey.internal.design.TargetKeys;
import dev.keyheat.schema.internal.NamedFields;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.TemplateException;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.plain.KeyContext;
import dev.keyheat.ui.kit.Job;
import dev.keyheat.ui.state.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.util.Duration;

/** A design of the open table, the one row type of it that is being edited, its replay, and the candidates kept. */
final class DesignerModel {
    /** The rule for the chosen target. With a scope in it, it is the template for the whole table instead. */
    final StringProperty text = new SimpleStringProperty("");

    final ObjectProperty<Optional<TemplateException>> mistake = new SimpleObjectProperty<>(Optional.empty());

    /** While the text has a mistake, the last that had none. Empty until the log's row types are known. */
    final ObjectProperty<Optional<TableDesign>> design = new SimpleObjectProperty<>(Optional.empty());

    /** The chosen target, and its rule as pieces. Present whenever the design is. */
    final ObjectProperty<Optional<Offers>> editing = new SimpleObjectProperty<>(Optional.empty());

    /** Of the design, unless that changes no key. */
    final ObjectProperty<Optional<Candidate.Outcome>> outcome = new SimpleObjectProperty<>(Optional.empty());

    final ObservableList<Candidate> kept = FXCollections.observableArrayList();

    /** Whether the outcome is that of some earlier text. */
    final BooleanBinding outdated;

    private final Workspace workspace;
    private final ObservableValue<Boolean> wanted;
    private final Job inferring;
    private final Job replaying;
    private final Job rescoring;
    private final PauseTransition typing = new PauseTransition(Duration.millis(350));
    private Optional<AccessIndex> designedFor = Optional.empty();

    /** Whether the design's row types are those of {@link #designedFor}, whose schema then takes no time to get. */
    private boolean current;

    private Optional<KeyTemplate> toOpen = Optional.empty();

    private Optional<Trial> openedFix = Optional.empty();

    /** The text that the design already holds. */
    private final StringProperty taken = new SimpleStringProperty("");

    private boolean keepWhenReady;
    private boolean keptAreStale;

    DesignerModel(Workspace workspace, ObservableValue<Boolean> wanted, Consumer<Throwable> onFailure) {
        this.workspace = workspace;
        this.wanted = wanted;
        inferring = new Job(onFailure);
        replaying = new Job(onFailure);
        rescoring = new Job(onFailure);
        outdated =
                replaying.running().or(mistake.isNotEqualTo(Optional.empty())).or(text.isNotEqualTo(taken));
        typing.setOnFinished(event -> replay());
        text.subscribe((before, now) -> {
            keepWhenReady = false;
            typing.playFromStart();
        });
        // While a log grows, the designs on screen stay as they are. The next replay is of the log as it is then.
        workspace.onOtherLog(this::catchUp);
        Stream.of(wanted, workspace.nodes()).forEach(cause -> cause.addListener((changed, before, now) -> catchUp()));
    }

    ReadOnlyBooleanProperty replaying() {
        return replaying.running();
    }

    Optional<Target> target() {
        return editing.get().map(Offers::target);
    }

    /** What the text is read against; nothing until the open log's row types are known. */
    Optional<KeyContext> keys() {
        return !current
                ? Optional.empty()
                : target().map(target ->
                        new TargetKeys(designedFor.orElseThrow(), design.get().orElseThrow(), target));
    }

    Optional<Candidate> inHand() {
        return outcome.get().map(Candidate.Outcome::candidate);
    }

    /**
     * The fix in hand, if it gives other costs than the designer does. A finding about part of a row type, such as a hot
     * prefix, costs the reads of that part, and the figures must not change on the way here.
     */
    Optional<Trial> fixWithOwnCosts() {
        return inHand().filter(candidate -> candidate.design().changed().equals(List.of(candidate.target())))
                .map(Candidate::trial)
                .flatMap(own -> openedFix.filter(fix ->
                        fix.template().equals(own.template()) && !fix.readCost().equals(own.readCost())));
    }

    void open(Trial fix) {
        openedFix = Optional.of(fix);
        open(fix.template());
    }

    /** Takes a template for the whole table, and turns to the first keys that it changes. */
    void open(KeyTemplate template) {
        toOpen = Optional.of(template);
        replay();
    }

    /** Goes back to a kept design. */
    void open(Candidate candidate) {
        design.get().ifPresent(now -> {
            show(now.under(candidate.trial().template()), Optional.of(candidate.target()));
            spell();
            replay();
        });
    }

    /** Turns to another row type. What was typed for the last one stays in the design, if it is sound. */
    void choose(Target target) {
        take();
        design.get().ifPresent(now -> {
            show(now, Optional.of(target));
            spell();
            replay();
        });
    }

    /** Takes a rule that was put together, with no pause for typing. */
    void use(String rule) {
        text.set(rule);
        replay();
    }

    void edit(UnaryOperator<Draft> change) {
        editing.get().ifPresent(offers -> use(change.apply(offers.draft()).text()));
    }

    /** Gives the chosen target its logged key back. */
    void reset() {
        target().ifPresent(target -> use(target.spell(target.asLogged())));
    }

    /** Adds the design to the candidates, as soon as it has been replayed. */
    void keep() {
        keepWhenReady = true;
        if (typing.getStatus() == Animation.Status.RUNNING
                || !replaying.running().get()) {
            replay();
        }
    }

    void forget(Candidate candidate) {
        workspace
                .notebook()
                .designs()
                .removeIf(template -> candidate.hasRulesOf(candidate.design().under(template)));
        kept.remove(candidate);
    }

    boolean isKept(Candidate candidate) {
        return kept.stream().anyMatch(other -> other.hasRulesOf(candidate.design()));
    }

    /** Nothing is worked out while the designer is hidden; it makes up for that when it is shown. */
    private void catchUp() {
        if (!workspace.index().equals(designedFor)) {
            forgetUnlessSameLog();
        }
        if (wanted.getValue() && current) {
            replay();
            rescore();
        } else if (wanted.getValue()) {
            designedFor.ifPresent(index -> inferring.start(
                    progress -> TableDesign.asLogged(Schemas.of(index, progress), index.columnNames()), this::adopt));
        }
    }

    /** A log that has only grown, or has another key schema, keeps its designs, which are then replayed again. */
    private void forgetUnlessSameLog() {
        Optional<String> before = designedFor.map(DesignerModel::shapeOf);
        designedFor = workspace.index();
        current = false;
        openedFix = Optional.empty();
        Stream.of(inferring, replaying, rescoring).forEach(Job::cancel);
        show(Optional.empty());
        keptAreStale = true;
        if (!designedFor.map(DesignerModel::shapeOf).equals(before)) {
            kept.clear();
            toOpen = Optional.empty();
            editing.set(Optional.empty());
            design.set(Optional.empty());
            spell();
        }
    }

    private static String shapeOf(AccessIndex index) {
        return List.of(index.info().name(), index.table(), index.scope(), index.delimiter(), index.columnNames())
                .toString();
    }

    /** Moves the design onto the row types of the open log. Text that is still being typed is left alone. */
    private void adopt(TableDesign asLogged) {
        current = true;
        boolean typed = !text.get().equals(taken.get());
        show(
                design.get().flatMap(TableDesign::template).map(asLogged::under).orElse(asLogged),
                target().or(() -> worstOf(asLogged)));
        if (!typed) {
            spell();
        }
        catchUp();
    }

    /** The row type of the worst finding that calls for action, if the advice is in. */
    private Optional<Target> worstOf(TableDesign asLogged) {
        return workspace.advice().get().stream()
                .filter(advised -> designedFor.equals(Optional.of(advised.index())))
                .flatMap(advised -> advised.advice().findings().stream())
                .filter(finding -> finding.severity() != Severity.NOTE)
                .map(finding -> finding.landmark().keys())
                .flatMap(keys -> asLogged.targets().stream()
                        .filter(target -> target.type().keys().contains(keys.from() + keys.size() / 2)))
                .findFirst();
    }

    /** Turns to the preferred target if the design has it, and otherwise to the first that changes. */
    private void show(TableDesign next, Optional<Target> preferred) {
        List<Target> targets = next.targets();
        Target target = targets.stream()
                .filter(one -> preferred.map(Target::scope).equals(Optional.of(one.scope())))
                .findFirst()
                .or(() -> next.changed().stream().findFirst())
                .orElse(targets.get(0));
        Rule typed = KeyTemplate.parse(next.textFor(target)).rules().list().get(0);
        design.set(Optional.of(next));
        editing.set(Optional.of(Offers.of(target, typed)));
    }

    /** Writes the chosen target's rule into the text. */
    private void spell() {
        taken.set(design.get().flatMap(now -> target().map(now::textFor)).orElse(""));
        text.set(taken.get());
        typing.stop();
        mistake.set(Optional.empty());
    }

    /** Brings what was opened or typed into the design. */
    private void take() {
        typing.stop();
        if (!current) {
            return;
        }
        TableDesign before = design.get().orElseThrow();
        Target target = target().orElseThrow();
        Optional<KeyTemplate> opened = toOpen;
        toOpen = Optional.empty();
        try {
            if (opened.isPresent()) {
                show(before.under(resolved(opened.get())), Optional.empty());
                spell();
            } else if (!text.get().equals(taken.get())) {
                KeyTemplate typed = keys().orElseThrow().read(text.get()).template();
                if (TargetKeys.hasScope(typed)) {
                    show(before.under(resolved(typed)), Optional.empty());
                } else {
                    show(TargetKeys.withRule(before, target, typed), Optional.of(target));
                }
                taken.set(text.get());
                if (!TargetKeys.hasScope(typed) && !target().map(Target::scope).equals(Optional.of(target.scope()))) {
                    // Rows that were singled out are no target once they keep their keys.
                    spell();
                }
            }
            mistake.set(Optional.empty());
        } catch (TemplateException wrong) {
            mistake.set(Optional.of(wrong));
        }
    }

    private KeyTemplate resolved(KeyTemplate template) {
        AccessIndex index = designedFor.orElseThrow();
        Rekeyed.check(index, template);
        return NamedFields.resolve(template, index, Progress.NONE);
    }

    private void replay() {
        take();
        replaying.cancel();
        if (!current || mistake.get().isPresent()) {
            return;
        }
        TableDesign now = design.get().orElseThrow();
        int nodes = workspace.nodes().get();
        Optional<Target> costed = target().filter(target -> now.ruleFor(target).isPresent())
                .or(() -> now.changed().stream().findFirst());
        if (costed.isEmpty()) {
            show(Optional.empty());
        } else if (inHand().filter(last -> last.hasRulesOf(now)
                        && last.target().equals(costed.get())
                        && last.trial().replay().nodes() == nodes)
                .isPresent()) {
            keepIfAsked();
        } else {
            AccessIndex index = workspace.index().orElseThrow();
            replaying.start(progress -> Candidate.replay(index, now, costed.get(), nodes, progress), result -> {
                show(Optional.of(result));
                keepIfAsked();
            });
        }
    }

    private void show(Optional<Candidate.Outcome> next) {
        Optional<Candidate.Outcome> before = outcome.get();
        outcome.set(next);
        before.ifPresent(Candidate.Outcome::close);
    }

    private void keepIfAsked() {
        inHand().filter(candidate -> keepWhenReady && !isKept(candidate)).ifPresent(candidate -> {
            kept.add(candidate);
            workspace.notebook().designs().add(candidate.trial().template());
        });
        keepWhenReady = false;
    }

    private void rescore() {
        int nodes = workspace.nodes().get();
        AccessIndex index = workspace.index().orElseThrow();
        TableDesign now = design.get().orElseThrow();
        // The notebook has the designs, which may have come from a saved view, and these are only their replays.
        List<KeyTemplate> wanted = List.copyOf(workspace.notebook().designs());
        List<Candidate> before = List.copyOf(kept);
        boolean stale = keptAreStale;
        rescoring.start(
                progress -> wanted.stream()
                        .map(now::under)
                        .filter(design -> !design.changed().isEmpty())
                        .map(design -> before.stream()
                                .filter(old -> old.hasRulesOf(design))
                                .findFirst()
                                .map(old -> stale || old.trial().replay().nodes() != nodes
                                        ? old.replayedAgain(index, now, nodes, progress)
                                        : old)
                                .orElseGet(() -> Candidate.of(
                                        index, design, design.changed().get(0), nodes, progress)))
                        .toList(),
                fresh -> {
                    keptAreStale = false;
                    // The user may have kept or forgotten one meanwhile.
                    if (wanted.equals(workspace.notebook().designs())) {
                        kept.setAll(fresh);
                    } else {
                        keptAreStale = stale;
                        rescore();
                    }
                });
    }
}
