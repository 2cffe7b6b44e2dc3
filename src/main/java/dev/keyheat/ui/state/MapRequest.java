package dev.keyheat.ui.state;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.filter.Condition;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.Look;
import dev.keyheat.heatmap.Resolution;
import dev.keyheat.heatmap.internal.colour.Highlight;
import dev.keyheat.index.AccessIndex;
import java.util.Optional;

/**
 * All that decides a heatmap.
 *
 * @param index whose accesses fill the cells. The spec's viewport is in the ranks of its frame
 */
record MapRequest(AccessIndex index, GridSpec spec, double brightness, Look look, Optional<Condition> highlight) {
    /** A chosen length of windows, if it suits a viewport. */
    static long windowIn(Place place, long chosen) {
        return Resolution.windowChoices(place.index(), place.region()).contains(chosen) ? chosen : GridSpec.AUTOMATIC;
    }

    boolean hasCellsOf(MapRequest other) {
        return index == other.index && spec.equals(other.spec.withMetric(spec.metric()));
    }

    /** The same, of a later state of the log. */
    MapRequest in(AccessIndex later) {
        Place place = new Place(index.frame(), spec.viewport()).in(later.frame());
        GridSpec moved = spec.withViewport(place.region())
                .withBuckets(spec.bands(), spec.depth(), windowIn(place, spec.window()));
        return new MapRequest(later, moved, brightness, look, highlight);
    }

    /** The accesses that the highlight lights up, which the caller closes. Throws if there is no such access. */
    AccessIndex findLit(Progress progress) {
        return index.where(highlight.stream().toList(), spec.zone(), progress);
    }

    /**
     * @param known a grid with the same bands and windows
     * @param lit what {@link #findLit} gave, if there is a highlight
     */
    Heatmap draw(Optional<Grid> known, Optional<AccessIndex> lit, Progress progress) {
        Grid grid = known.map(cells -> cells.withMetric(spec.metric(), progress))
                .orElseGet(() -> Grid.toDraw(index.frame(), index, spec, progress));
        Heatmap map = Heatmap.of(grid, brightness, look);
        return highlight
                .flatMap(condition -> lit.map(part -> Highlight.of(map, part, condition, brightness, progress)))
                .orElse(map);
    }

    /** With nothing known beforehand. None if the highlight suits no access. */
    Optional<Heatmap> drawAfresh(Progress progress) {
        if (highlight.isEmpty()) {
            return Optional.of(draw(Optional.empty(), Optional.empty(), progress));
        }
        try (AccessIndex lit = findLit(progress)) {
            return Optional.of(draw(Optional.empty(), Optional.of(lit), progress));
        } catch (KeyheatException noneLit) {
            return Optional.empty();
        }
    }
}
