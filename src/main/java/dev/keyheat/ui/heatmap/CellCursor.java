package dev.keyheat.ui.heatmap;

import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.index.Region;
import dev.keyheat.ui.kit.Controls;
import dev.keyheat.ui.state.Navigation;
import dev.keyheat.ui.state.Place;
import dev.keyheat.ui.state.Workspace;
import java.util.Optional;
import java.util.function.BiFunction;

/** Moves the selection cell by cell, for the keyboard. With nothing selected in view, it starts at the hottest cell. */
final class CellCursor {
    /** The bands and windows that a region touches, all inclusive. */
    private record Block(int top, int bottom, int left, int right) {
        static Block of(Grid grid, Region region) {
            return new Block(
                    grid.bands().bandOf(region.keys().from()),
                    grid.bands().bandOf(region.keys().to() - 1),
                    grid.windows().windowOf(region.time().start()),
                    grid.windows().windowOf(region.time().end() - 1));
        }

        boolean fits(Grid grid) {
            return top >= 0
                    && top <= bottom
                    && bottom < grid.bands().count()
                    && left >= 0
                    && left <= right
                    && right < grid.windows().count();
        }
    }

    private final Workspace workspace;
    private final Navigation navigation;

    CellCursor(Workspace workspace) {
        this.workspace = workspace;
        navigation = workspace.navigation();
    }

    void move(int across, int down) {
        change((grid, at) -> new Block(at.top + down, at.bottom + down, at.left + across, at.right + across));
    }

    /** Moves the selection's lower right corner. */
    void stretch(int across, int down) {
        change((grid, at) -> new Block(at.top, at.bottom + down, at.left, at.right + across));
    }

    void selectBand() {
        change((grid, at) -> new Block(at.top, at.bottom, 0, grid.windows().count() - 1));
    }

    void selectWindow() {
        change((grid, at) -> new Block(0, grid.bands().count() - 1, at.left, at.right));
    }

    void selectHottest() {
        grid().ifPresent(grid -> navigation.select(grid.hottestCell(grid.region())));
    }

    /** Zooms about the selection, or else the middle. */
    void zoom(double factor) {
        navigation.viewport().getValue().map(Place::region).ifPresent(view -> {
            Region about = selectionIn(view).orElse(view);
            double across = (about.time().start()
                            + about.time().length() / 2.0
                            - view.time().start())
                    / view.time().length();
            double down = (about.keys().from()
                            + about.keys().size() / 2.0
                            - view.keys().from())
                    / view.keys().size();
            navigation.zoom(factor, factor, Math.max(0, Math.min(1, across)), Math.max(0, Math.min(1, down)));
        });
    }

    void copyKey() {
        navigation
                .selection()
                .getValue()
                .map(place -> place.index().key(place.region().keys().from()))
                .ifPresent(key -> Controls.copy(workspace.display().keys().get().show(key)));
    }

    private void change(BiFunction<Grid, Block, Block> step) {
        grid().ifPresent(grid -> selectionIn(grid.region())
                .ifPresentOrElse(
                        region -> {
                            Block to = step.apply(grid, Block.of(grid, region));
                            if (to.fits(grid)) {
                                navigation.select(grid.cell(to.top, to.left).span(grid.cell(to.bottom, to.right)));
                            }
                        },
                        this::selectHottest));
    }

    private Optional<Region> selectionIn(Region view) {
        return navigation.selection().getValue().map(Place::region).filter(view::overlaps);
    }

    private Optional<Grid> grid() {
        return workspace
                .map()
                .heatmap()
                .getValue()
                .filter(workspace.map()::isOfOpenLog)
                .map(Heatmap::grid);
    }
}
