package dev.keyheat.ui.follow;

import dev.keyheat.access.Progress;
import dev.keyheat.access.internal.filter.Condition;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.Heatmap;
import dev.keyheat.heatmap.internal.colour.Highlight;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.AppendedLines;
import dev.keyheat.view.internal.Narrowing;
import java.util.List;
import java.util.Optional;

/** Adds lines to a heatmap as the window shows it: what the narrowing keeps of them, lit up where the map is. */
record AppendedMap(Narrowing narrowing, double brightness) {
    /** None if the exact cells need the lines to be merged first. */
    Optional<Heatmap> add(Heatmap map, List<AppendedLines> lines, Progress progress) {
        Optional<Heatmap> sum = add(map, lines, List.of(), progress);
        if (map.colouring() instanceof Highlight highlight) {
            return sum.flatMap(whole -> add(highlight.lit(), lines, List.of(highlight.condition()), progress)
                    .map(lit -> whole.coloured(new Highlight(whole, lit, highlight.condition()))));
        }
        return sum;
    }

    private Optional<Heatmap> add(Heatmap map, List<AppendedLines> lines, List<Condition> lit, Progress progress) {
        AccessIndex frame = map.grid().index();
        Optional<Grid> sum = Optional.of(map.grid());
        for (AppendedLines some : lines) {
            try (AppendedLines inScope = some.within(frame, progress);
                    AppendedLines kept = inScope.where(frame, narrowing.where(), narrowing.zone(), progress);
                    AppendedLines counted = kept.where(frame, lit, map.look().zone(), progress)) {
                // The map spans the time of its frame, whatever the filter keeps.
                long end = inScope.index(frame.table()).orElse(frame).time().end();
                sum = sum.flatMap(grid -> grid.plus(counted.index(frame.table()), end, progress));
            }
        }
        return sum.map(grid -> Heatmap.of(grid, brightness, map.look()));
    }
}
