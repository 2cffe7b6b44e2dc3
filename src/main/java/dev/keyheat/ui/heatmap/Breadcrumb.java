package dev.keyheat.ui.heatmap;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.PrefixTree;
import dev.keyheat.index.PrefixTree.Branch;
import dev.keyheat.index.Region;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.state.Place;
import dev.keyheat.ui.state.Workspace;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.OverrunStyle;
import javafx.scene.layout.HBox;

/** The way from all keys down to the viewport, prefix by prefix, and then its time. A click goes back up. */
final class Breadcrumb {
    private static final int MOST_PREFIXES = 4;
    private static final long LEAST_IN_SECONDS = 30_000;

    private final Workspace workspace;
    private final HBox row = new HBox();

    Breadcrumb(Workspace workspace) {
        this.workspace = workspace;
        row.setId("breadcrumb");
        row.getStyleClass().add("breadcrumb");
        workspace.navigation().viewport().subscribe(viewport -> viewport.ifPresent(this::show));
        workspace
                .display()
                .look()
                .subscribe(look -> workspace.navigation().viewport().getValue().ifPresent(this::show));
    }

    Node node() {
        return row;
    }

    private void show(Place place) {
        AccessIndex index = place.index();
        KeyRange keys = place.region().keys();
        TimeRange time = place.region().time();
        row.getChildren().clear();
        add("All keys", "Show every key over the whole time", index.bulk());
        PrefixTree tree = new PrefixTree(index);
        RowKey shared = tree.shared(keys);
        int said = 0;
        int levels = index.delimiter().isNone() ? 0 : tree.sharedDepth(keys);
        for (int depth = Math.max(1, levels - MOST_PREFIXES + 1);
                depth <= levels && keys.size() < index.keys();
                depth++) {
            Branch branch = tree.branchAt(keys.from(), depth);
            add(show(branch.prefix(), said), "Show the keys under this prefix", new Region(branch.keys(), time));
            said = branch.prefix().length();
        }
        if (keys.size() < index.keys() && shared.length() > said) {
            add(
                    show(shared, said) + (keys.size() > 1 ? "…" : ""),
                    "Show the keys that start like this",
                    new Region(index.keysWithPrefix(shared), time));
        }
        if (keys.size() < index.keysWithPrefix(shared).size()) {
            add(
                    Figures.counted(keys.size(), "key"),
                    "Show these keys over the whole time",
                    new Region(keys, index.bulk().time()));
        }
        TimeRange bulk = index.bulk().time();
        if (time.start() > bulk.start() || time.end() < bulk.end()) {
            add(
                    workspace.display().times(index).range(index.info().clock().hasRates() ? tidy(time) : time),
                    "Show these keys over the whole time",
                    new Region(keys, bulk));
        } else if (time.start() > index.time().start()
                || time.end() < index.time().end()) {
            add(
                    "Include stray times",
                    "A few times lie far from the rest. Show them too",
                    new Region(keys, index.time()));
        }
    }

    /** The wheel leaves odd milliseconds, which say nothing about a long stretch. */
    private static TimeRange tidy(TimeRange time) {
        return time.length() < LEAST_IN_SECONDS
                ? time
                : new TimeRange(
                        1_000 * Math.floorDiv(time.start(), 1_000), 1_000 * Math.floorDiv(time.end() + 999, 1_000));
    }

    private String show(RowKey prefix, int said) {
        return workspace.display().keys().get().show(prefix.slice(Math.min(said, prefix.length()), prefix.length()));
    }

    private void add(String text, String description, Region target) {
        if (!row.getChildren().isEmpty()) {
            row.getChildren().add(Controls.label("›", "text-subtle"));
        }
        Button crumb =
                Controls.button(text, description, () -> workspace.navigation().zoomTo(target));
        crumb.getStyleClass().add("status-button");
        crumb.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
        row.getChildren().add(crumb);
    }
}
