package dev.keyheat.ui.findings;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Verdict;
import dev.keyheat.cluster.Capacity;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.ui.findings.FindingsModel.Result;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.kit.Fxml;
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
    private final Consumer<KeyTemplate> toDesigner;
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
    private Pane cards;

    @FXML
    private Node capacityBox;

    @FXML
    private Label headroom;

    @FXML
    private Label basis;

    FindingsView(
            FindingsModel model, Shell shell, Consumer<KeyTemplate> toDesigner, ObservableValue<Capacity> capacity) {
        this.model = model;
        this.shell = shell;
        this.toDesigner = toDesigner;
        this.capacity = capacity;
    }

    @FXML
    void initialize() {
        List.of(
                        model.result(),
                        model.stopped(),
                        capacity,
                        shell.workspace().display().keys())
                .forEach(cause -> cause.addListener((changed, before, now) -> refresh()));
        model.opened().addListener((opened, before, now) -> {
            unfold();
            scroll.setVvalue(0);
        });
        model.spot().subscribe(prose -> {
            Controls.show(spotBox, prose.isPresent());
            spot.setText(prose.map(known -> known.show(keys())).orElse(""));
            prose.ifPresent(known -> scroll.setVvalue(0));
        });
        refresh();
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
        Optional<String> room = advice.flatMap(known -> known.headroom(capacity.getValue()));
        Controls.show(capacityBox, room.isPresent());
        headroom.setText(room.orElse(""));
        basis.setText(advice.map(known -> "From a model: the log is replayed on "
                        + Figures.counted(known.replay().nodes(), "node") + " with an ideal balancer.")
                .orElse(""));
    }

    /** The cards are kept and refilled, so that the focus stays where it is when the fixes arrive. */
    private void fill(Result result) {
        List<Finding> findings = result.advice().findings();
        resize(findings.size());
        for (int i = 0; i < findings.size(); i++) {
            shown.get(i).show(findings.get(i), result, model.stopped().get());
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
            FindingCard card = new FindingCard(position + 1, () -> model.toggle(position), shell, toDesigner);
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
                ? "Nothing to fix: this key spreads the load well, and no row or range holds the cluster back."
                : "";
    }

    private KeyStyle keys() {
        return shell.workspace().display().keys().get();
    }
}
