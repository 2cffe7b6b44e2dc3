package dev.keyheat.ui.heatmap;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.internal.KeyWords;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.PrefixTree.Branch;
import dev.keyheat.index.Region;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.state.Place;
import dev.keyheat.ui.state.Workspace;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;

/** The way from all keys down to the viewport, prefix by prefix, and then its time. A click goes back up. */
final class Breadcrumb {
    private static final int MOST_PREFIXES = 4;

    private final Workspace workspace;
    private final HBox row = new HBox();

    /** A pan changes the crumbs at every frame, so their buttons are used again, and spare ones are only hidden. */
    private final List<Button> buttons = new ArrayList<>();

    /** Where each button that is in use leads. */
    private final List<Region> targets = new ArrayList<>();

    Breadcrumb(Workspace workspace) {
        this.workspace = workspace;
        row.setId("breadcrumb");
        row.getStyleClass().add("breadcrumb");
        workspace.navigation().viewport().subscribe(viewport -> viewport.ifPresent(this::show));
        // The prefixes come from the heatmap's schema, and the heatmap follows the look as well.
        workspace.map().heatmap().subscribe((before, now) -> {
            if (!before.map(Breadcrumb::words).equals(now.map(Breadcrumb::words))) {
                workspace.navigation().viewport().getValue().ifPresent(this::show);
            }
        });
    }

    Node node() {
        return row;
    }

    private void show(Place place) {
        AccessIndex index = place.index();
        KeyRange keys = place.region().keys();
        TimeRange time = place.region().time();
        targets.clear();
        add(
                index.scope().isPresent() ? "All kept keys" : "All keys",
                "Show every key over the whole time",
                index.bulk());
        KeyRange named = workspace
                .map()
                .heatmap()
                .getValue()
                .filter(map -> map.grid().index() == index && keys.size() < index.keys())
                .map(map -> addPrefixes(words(map), place.region()))
                .orElse(index.whole().keys());
        if (keys.size() < named.size()) {
            add(
                    Figures.counted(keys.size(), "key"),
                    "Show these keys over the whole time",
                    new Region(keys, index.bulk().time()));
        }
        TimeRange bulk = index.bulk().time();
        if (time.start() > bulk.start() || time.end() < bulk.end()) {
            add(
                    workspace
                            .display()
                            .times(index)
                            .range(TimeRanges.tidy(time, index.info().clock())),
                    "Show these keys over the whole time",
                    new Region(keys, bulk));
        } else if (time.start() > index.time().start()
                || time.end() < index.time().end()) {
            add(
                    "Include stray times",
                    "A few times lie far from the rest. Show them too",
                    new Region(keys, index.time()));
        }
        // An arrow stands before each button but the first.
        for (int child = 0; child < row.getChildren().size(); child++) {
            Controls.show(row.getChildren().get(child), child < 2 * targets.size() - 1);
        }
    }

    /** Returns the keys of the last prefix that it adds. */
    private KeyRange addPrefixes(KeyWords words, Region view) {
        KeyRange keys = view.keys();
        List<Branch> branches = new ArrayList<>(words.tree().ancestors(keys));
        RowKey shared = words.tree().sharedPrefix(keys);
        if (keys.size() == 1
                && branches.stream().noneMatch(branch -> branch.prefix().equals(shared))) {
            branches.add(new Branch(shared, keys));
        }
        KeyRange named = words.tree().index().whole().keys();
        int said = 0;
        for (Branch branch : branches.subList(Math.max(0, branches.size() - MOST_PREFIXES), branches.size())) {
            add(
                    words.slice(keys.from(), said, branch.prefix().length()),
                    "Show the keys under this prefix",
                    new Region(branch.keys(), view.time()));
            said = branch.prefix().length();
            named = branch.keys();
        }
        return named;
    }

    private static KeyWords words(Heatmap map) {
        return map.look().words(map.grid());
    }

    private void add(String text, String description, Region target) {
        int place = targets.size();
        targets.add(target);
        if (place == buttons.size()) {
            addButton(place, text, description);
        } else {
            Controls.describe(buttons.get(place), description).setText(text);
        }
    }

    private void addButton(int place, String text, String description) {
        if (place > 0) {
            row.getChildren().add(Controls.label("›", "text-subtle"));
        }
        Button crumb =
                Controls.button(text, description, () -> workspace.navigation().zoomTo(targets.get(place)));
        crumb.getStyleClass().add("status-button");
        crumb.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        buttons.add(crumb);
        row.getChildren().add(crumb);
    }
}
