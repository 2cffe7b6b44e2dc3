package dev.keyheat.ui.findings;

import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Query;
import dev.keyheat.advice.ReadCost;
import dev.keyheat.ui.kit.Controls;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.CheckBox;
import javafx.scene.layout.Pane;

/** A tick for each query whose cost a finding's fixes give. The boxes are kept, so that the focus stays on one. */
final class QueryMarks {
    private final FindingsModel model;
    private final Map<Query, CheckBox> boxes = new EnumMap<>(Query.class);

    QueryMarks(FindingsModel model, Pane into) {
        this.model = model;
        for (Query query : Query.values()) {
            boolean binds = query == Query.LOGGED_SCANS;
            CheckBox box = Controls.describe(
                    new CheckBox(query.title()),
                    binds
                            ? "The log's own scans must always stay cheap"
                            : "Put first the fixes under which this read takes a small, fixed number of requests");
            box.getStyleClass().add("keep-" + query.label());
            box.setDisable(binds);
            box.setOnAction(event -> model.keepCheap(query, box.isSelected()));
            boxes.put(query, box);
            into.getChildren().add(box);
        }
    }

    /** Says whether there is any to show. A marked query always shows, or it could not be unmarked. */
    boolean show(Finding finding) {
        Set<Query> kept = model.kept().getValue();
        Set<Query> costed = finding.fixes().stream()
                .flatMap(fix -> Stream.ofNullable(fix.trial()))
                .flatMap(trial -> trial.readCost().stream())
                .filter(ReadCost::isKnown)
                .map(ReadCost::query)
                .collect(Collectors.toSet());
        boxes.forEach((query, box) -> {
            box.setSelected(query == Query.LOGGED_SCANS || kept.contains(query));
            Controls.show(box, costed.contains(query) || kept.contains(query));
        });
        return !costed.isEmpty() || (!kept.isEmpty() && !finding.fixes().isEmpty());
    }
}
