package dev.keyheat.advice;

import dev.keyheat.contrast.Standout;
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
 * @param impact null only in a finding that the advisor did not make
 */
public record Finding(
        Kind kind,
        Severity severity,
        Prose summary,
        List<Region> regions,
        @Nullable Anatomy anatomy,
        List<Fix> fixes,
        @Nullable Impact impact) {

    public Finding {
        regions = List.copyOf(regions);
        fixes = List.copyOf(fixes);
    }

    /** A finding whose impact has not been measured. */
    public Finding(
            Kind kind,
            Severity severity,
            Prose summary,
            List<Region> regions,
            @Nullable Anatomy anatomy,
            List<Fix> fixes) {
        this(kind, severity, summary, regions, anatomy, fixes, null);
    }

    /** Its heading. What is bright and harmless is not called hot, or large. */
    public String title() {
        if (severity == Severity.NOTE && (kind == Kind.HOT_RANGE || kind == Kind.HOT_ROW)) {
            return kind == Kind.HOT_ROW ? "Bright row" : "Bright range";
        }
        return severity == Severity.NOTE && kind == Kind.LARGE_ROW ? "Larger rows" : kind.title();
    }

    /** What stands out in it; nothing if its impact has not been measured. */
    public List<Standout> standsOut() {
        return impact == null ? List.of() : impact.standsOut();
    }

    /** The smallest region that holds all its regions. */
    public Region extent() {
        return regions.stream().reduce(Region::span).orElseThrow();
    }

    /** The one region that stands for them all, where its number goes. */
    public Region landmark() {
        // Lines and blocks are listed with the plainest first. The steps of a shape that moves are in time order.
        boolean plainestFirst = kind == Kind.HOT_ROW
                || kind == Kind.QUIET_RANGE
                || kind == Kind.BATCHES
                || kind == Kind.WIDE_SCAN
                || kind == Kind.LARGE_ROW
                || (kind == Kind.HOT_RANGE && severity != Severity.HOTSPOT);
        return regions.get(plainestFirst ? 0 : (regions.size() - 1) * 2 / 5);
    }

    public boolean overlaps(Region region) {
        return regions.stream().anyMatch(region::overlaps);
    }
}
