package dev.keyheat.ui.findings;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Trial;
import dev.keyheat.advice.Verdict;
import dev.keyheat.cluster.Capacity;
import dev.keyheat.ui.findings.FindingsModel.Result;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Fxml;
import dev.keyheat.ui.schema.internal.SchemaPage;
import dev.keyheat.ui.shell.Shell;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.fxml.FXML;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.Pane;

/** The list of findings, of which one is unfolded. */
final class FindingsView {
    private final FindingsModel model;
    private final Shell shell;
    private final KeyActions actions;
    private final ObservableValue<Capacity> capacity;
    private final List<FindingCard> shown = new ArrayList<>();

    @FXML
    private ScrollPane scroll;

    @FXML
    private Node spotBox;

    @FXML
    private Label spot;

    @FXML
    private Label status;

    @FXML
    private Pane recommendation;

    @FXML
    private Pane cards;

    @FXML
    private Node capacityBox;

    @FXML
    private Label headroom;

    @FXML
    private Label basis;

    FindingsView(FindingsModel model, Shell shell, Consumer<Trial> toDesigner, ObservableValue<Capacity> capacity) {
        this.model = model;
        this.shell = shell;
        actions = new KeyActions(shell, toDesigner);
        this.capacity = capacity;
    }

    @FXML
    void initialize() {
        List.of(
                        model.result(),
                        model.stopped(),
                        capacity,
                        shell.workspace().display().keys(),
                        shell.workspace().display().zone())
                .forEach(cause -> cause.addListener((changed, before, now) -> keepingThePlace(this::refresh)));
        model.opened().addListener((opened, before, now) -> {
            unfold();
            openedCard().ifPresent(this::reveal);
        });
        recommendation.disableProperty().bind(model.reranking());
        model.spot().subscribe(prose -> {
            Controls.show(spotBox, prose.isPresent());
            spot.setText(prose.map(known -> known.show(keys())).orElse(""));
            prose.ifPresent(known -> scroll.setVvalue(0));
        });
        refresh();
    }

    @FXML
    void editSchema() {
        SchemaPage.open(shell);
    }

    private Optional<Node> openedCard() {
        return model.opened()
                .getValue()
                .filter(at -> at < shown.size())
                .map(at -> shown.get(at).node());
    }

    /** The unfolded finding stays where it is on screen, however the cards above it change. At the top, the top does. */
    private void keepingThePlace(Runnable change) {
        Optional<Node> anchor = openedCard().filter(card -> scroll.getVvalue() > 0);
        double onScreen = anchor.map(card -> topOf(card) - scroll.getVvalue() * scrollable())
                .orElse(0.0);
        change.run();
        if (anchor.isPresent() && anchor.equals(openedCard())) {
            layOut();
            scrollTo(topOf(anchor.get()) - onScreen);
        }
    }

    /** Scrolls to a card, unless it starts in the upper half of what shows. */
    private void reveal(Node card) {
        layOut();
        double onScreen = topOf(card) - scroll.getVvalue() * scrollable();
        if (onScreen < 0 || onScreen > scroll.getViewportBounds().getHeight() / 2) {
            scrollTo(topOf(card));
        }
    }

    private void layOut() {
        scroll.applyCss();
        scroll.layout();
    }

    private double topOf(Node card) {
        return cards.getLayoutY() + card.getLayoutY();
    }

    private double scrollable() {
        return Math.max(
                1,
                scroll.getContent().getLayoutBounds().getHeight()
                        - scroll.getViewportBounds().getHeight());
    }

    private void scrollTo(double y) {
        scroll.setVvalue(Math.max(0, Math.min(1, y / scrollable())));
    }

    private void refresh() {
        Optional<Result> result = model.result().getValue();
        Optional<Advice> advice = result.map(Result::advice);
        List<Finding> findings = advice.map(Advice::findings).orElse(List.of());
        status.setText(advice.map(this::status)
                .orElse(
                        model.stopped().get()
                                ? "The replay was stopped."
                                : "Findings appear here once the log is replayed."));
        Controls.show(status, !status.getText().isEmpty());
        Controls.show(cards, !findings.isEmpty());
        result.ifPresentOrElse(this::fill, () -> resize(0));
        recommendation.getChildren().clear();
        advice.map(Advice::recommendation)
                .map(Fix::trial)
                .ifPresent(trial -> recommendation
                        .getChildren()
                        .add(Fxml.load(new RecommendationCard(trial, result.orElseThrow(), keys(), actions))));
        Controls.show(recommendation, !recommendation.getChildren().isEmpty());
        Optional<String> room = advice.flatMap(known -> known.headroom(capacity.getValue()));
        Controls.show(capacityBox, room.isPresent());
        headroom.setText(room.map(ProseText::withUnitsAttached).orElse(""));
        basis.setText(advice.map(known -> "From a model: the log is replayed on "
                        + Figures.counted(known.replay().nodes(), "node") + " with an ideal balancer.")
                .orElse(""));
    }

    /** The cards are kept and refilled, so that the focus stays where it is when the fixes arrive. */
    private void fill(Result result) {
        List<Finding> findings = result.advice().findings();
        resize(findings.size());
        for (int i = 0; i < findings.size(); i++) {
            shown.get(i).show(findings.get(i), result);
        }
        unfold();
    }

    private void resize(int count) {
        while (shown.size() > count) {
            shown.remove(shown.size() - 1);
            cards.getChildren().remove(shown.size());
        }
        while (shown.size() < count) {
            int position = shown.size();
            FindingCard card = new FindingCard(position + 1, model, actions);
            cards.getChildren().add(Fxml.load(card));
            shown.add(card);
        }
    }

    private void unfold() {
        for (int i = 0; i < shown.size(); i++) {
            shown.get(i).unfold(model.opened().getValue().equals(Optional.of(i)));
        }
    }

    private String status(Advice advice) {
        if (advice.verdict() == Verdict.TOO_LITTLE_DATA) {
            return advice.headline().show(keys());
        }
        return advice.findings().isEmpty()
                ? "Nothing to fix in the key: it spreads the load well, and no row or range holds the cluster back."
                : "";
    }

    private KeyStyle keys() {
        return shell.workspace().display().keys().get();
    }
}
