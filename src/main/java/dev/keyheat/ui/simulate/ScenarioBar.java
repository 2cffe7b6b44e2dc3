package dev.keyheat.ui.simulate;

import atlantafx.base.theme.Styles;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.index.Log;
import dev.keyheat.index.LogFilter;
import dev.keyheat.simulate.Scenario;
import dev.keyheat.simulate.internal.Merging;
import dev.keyheat.template.TemplateException;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.MistakeLine;
import dev.keyheat.ui.kit.internal.KeyGuide;
import dev.keyheat.ui.shell.Shell;
import dev.keyheat.ui.state.Workspace;
import dev.keyheat.view.internal.Narrowing;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.PauseTransition;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.Pane;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** Above the heatmap of a simulation: its size, pace and key, which the heatmap follows as they are typed. */
final class ScenarioBar {
    /** A larger simulation waits for Enter, so that typing a number does not start one by accident. */
    private static final double MOST_REQUESTS_UNASKED = 2_000_000;

    /** On the scene's root, while the heatmap and its figures are not those of what is typed. */
    private static final PseudoClass OUTDATED = PseudoClass.getPseudoClass("outdated");

    private final Shell shell;
    private final ObservableValue<Optional<Merging>> merging;
    private final BooleanProperty outdated = new SimpleBooleanProperty();
    private final ObservableValue<Optional<Scenario>> open;
    private final List<Node> actions;
    private final Runnable onChoose;
    private final ScenarioForm form = new ScenarioForm();
    private final PauseTransition typing = new PauseTransition(Duration.millis(450));
    private Optional<Scenario> chosen = Optional.empty();
    private Optional<Scenario> requested = Optional.empty();

    @FXML
    private Node bar;

    @FXML
    private Button title;

    @FXML
    private Label entitiesLabel;

    @FXML
    private TextField entities;

    @FXML
    private Label paceLabel;

    @FXML
    private TextField pace;

    @FXML
    private CheckBox inIdOrder;

    @FXML
    private TextField duration;

    @FXML
    private TextField key;

    @FXML
    private Pane buttons;

    @FXML
    private Label hint;

    @FXML
    private MistakeLine mistake;

    @FXML
    private KeyGuide guide;

    @FXML
    private Label merged;

    ScenarioBar(
            Shell shell,
            ObservableValue<Optional<Scenario>> open,
            ObservableValue<Optional<Merging>> merging,
            Runnable onChoose,
            List<Node> actions) {
        this.merging = merging;
        this.shell = shell;
        this.open = open;
        this.onChoose = onChoose;
        this.actions = actions;
    }

    @FXML
    void initialize() {
        buttons.getChildren().addAll(actions);
        inIdOrder.selectedProperty().bindBidirectional(form.inIdOrder);
        inIdOrder.setOnAction(event -> simulate(false));
        fields().forEach((value, field) -> {
            field.textProperty().bindBidirectional(value);
            field.setOnAction(event -> simulate(true));
            value.subscribe((before, now) -> {
                outdated.set(true);
                typing.playFromStart();
            });
        });
        typing.setOnFinished(event -> simulate(false));
        guide.watch(key);
        Controls.showWhile(guide, key.focusedProperty().or(guide.objects()));
        merging.subscribe(counted -> merged.setText(counted.flatMap(Merging::describe)
                .map(loss -> "Rows are lost: " + loss + ".")
                .orElse("")));
        Controls.showWhile(merged, merged.textProperty().isNotEmpty().and(outdated.not()));
        Stream.of(outdated, shell.mapShown())
                .forEach(cause -> cause.addListener((changed, before, now) -> shell.stage()
                        .getScene()
                        .getRoot()
                        .pseudoClassStateChanged(OUTDATED, shell.mapShown().get() && outdated.get())));
        open.subscribe(this::show);
        shell.workspace().loading().running().subscribe(running -> {
            if (!running && requested.isPresent() && !requested.equals(open.getValue())) {
                hint.setText("The heatmap does not show these values yet. Press Enter to simulate them.");
            }
        });
    }

    @FXML
    void choose() {
        onChoose.run();
    }

    private Map<StringProperty, TextField> fields() {
        return Map.of(form.entities, entities, form.pace, pace, form.duration, duration, form.key, key);
    }

    private void show(Optional<Scenario> now) {
        Controls.show(bar, now.isPresent());
        if (!now.equals(requested)) {
            chosen = now;
            requested = Optional.empty();
            now.ifPresent(this::begin);
            typing.stop();
        }
        outdated.set(now.isPresent()
                && (typing.getStatus() == Animation.Status.RUNNING
                        || mistake.isVisible()
                        || guide.read().isEmpty()));
        now.ifPresent(scenario -> title.setText(Printable.line(scenario.title())));
        explain();
    }

    private void begin(Scenario scenario) {
        form.fill(scenario);
        guide.setContext(Optional.of(scenario.keys()), KeyStyle.TEXT);
        mark(null);
        mistake.clear();
        boolean inRounds = scenario.interval().isPresent();
        String plural = Figures.counted(2, scenario.entityName()).substring(2).replaceFirst("(?<=[^aeiou])ys$", "ies");
        entitiesLabel.setText(plural.substring(0, 1).toUpperCase(Locale.ROOT) + plural.substring(1));
        paceLabel.setText(inRounds ? "Each every" : "Requests/s");
        Controls.describe(
                pace,
                inRounds
                        ? "The time between one " + scenario.entityName() + "'s requests"
                        : "Requests a second, apart from bursts");
        Controls.show(inIdOrder, inRounds);
    }

    private void explain() {
        open.getValue()
                .ifPresent(scenario -> hint.setText(
                        scenario.description().isEmpty() && scenario.hasOtherRowTypes()
                                ? "The other row types keep their keys."
                                : scenario.description()));
        Controls.show(hint, !mistake.isVisible());
    }

    private void simulate(boolean asked) {
        typing.stop();
        mistake.clear();
        mark(null);
        try {
            chosen.map(form::appliedTo).ifPresent(scenario -> start(scenario, asked));
        } catch (TemplateException wrong) {
            guide.show(wrong);
            hint.setText("For a table with fields of your own, choose New table in the File menu.");
        } catch (ScenarioForm.Refusal refusal) {
            mistake.show(String.valueOf(refusal.getMessage()));
            mark(refusal.field);
        } catch (KeyheatException wrong) {
            mistake.show(String.valueOf(wrong.getMessage()));
        }
        Controls.show(hint, !mistake.isVisible());
    }

    private void start(Scenario scenario, boolean asked) {
        scenario.checkLimits();
        double requests = scenario.requests();
        if (!asked && requests > MOST_REQUESTS_UNASKED) {
            hint.setText("That makes about " + Figures.compact(requests) + " requests. Press Enter to simulate them.");
            return;
        }
        requested = Optional.of(scenario);
        outdated.set(true);
        Workspace workspace = shell.workspace();
        List<Path> files = workspace.inputs();
        Narrowing narrowing = workspace.narrowing();
        // Not Workspace.open: its partial picture would cover the fields that are being typed in.
        workspace
                .loading()
                .start(
                        progress -> Workspace.choose(
                                        scenario, files, Log.read(scenario, LogFilter.ALL, progress), "", progress)
                                .withFilterOf(narrowing, progress),
                        simulated -> {
                            workspace.navigation().reset();
                            workspace.refresh(simulated);
                            if (!simulated.narrowing().where().equals(narrowing.where())) {
                                shell.tell("The filter keeps no access of this log, so it was cleared.");
                            }
                        },
                        failure -> {
                            if (failure instanceof KeyheatException) {
                                mistake.show(String.valueOf(failure.getMessage()));
                                explain();
                            } else {
                                shell.dialogs().failure(failure);
                            }
                        });
    }

    private void mark(@Nullable StringProperty wrong) {
        fields().forEach((value, field) -> field.pseudoClassStateChanged(Styles.STATE_DANGER, value.equals(wrong)));
    }
}
