package dev.keyheat.advice;

import dev.keyheat.index.Region;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A diagnosed problem, or a note on what the picture shows.
 *
 * @param summary the evidence, in this log's numbers
 * @param regions where it shows in the index; at least one. A diagonal is a staircase of many
 * @param anatomy an example key taken apart, or null if the key's shape has no part in it
 * @param fixes best first
 */
public record Finding(
        Kind kind,
        Severity severity,
        Prose summary,
        List<Region> regions,
        @Nullable Anatomy anatomy,
        List<Fix> fixes) {

    public Finding {
        regions = List.copyOf(regions);
        fixes = List.copyOf(fixes);
    }

    /** The smallest region that holds all its regions. */
    public Region extent() {
        return regions.stream().reduce(Region::span).orElseThrow();
    }

    /** The one region that stands for them all, where its number goes. */
    public Region landmark() {
        return regions.get(kind == Kind.HOT_ROW ? 0 : (regions.size() - 1) * 2 / 5);
    }

    public boolean overlaps(Region region) {
        return regions.stream().anyMatch(region::overlaps);
    }
}
