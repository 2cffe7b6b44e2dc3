package dev.keyheat.advice;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.cluster.Capacity;
import dev.keyheat.cluster.Peak;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.Region;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * All that the advisor has to say about one log.
 *
 * @param headline the verdict in one line
 * @param replay the cluster under the logged key
 * @param findings worst first
 */
public record Advice(Verdict verdict, Prose headline, Replay replay, Clock clock, List<Finding> findings) {
    /** Under this, a node has room for ten times the traffic. */
    private static final double HARMLESS = 0.1;

    public Advice {
        findings = List.copyOf(findings);
    }

    /** The finding that shows in a region: the worst, and of equals the one that marks the fewest keys. */
    public Optional<Finding> findingAt(Region region) {
        return findings.stream()
                .filter(finding -> finding.overlaps(region))
                .min(Comparator.comparing(Finding::severity)
                        .thenComparingInt(
                                finding -> finding.regions().get(0).keys().size()));
    }

    /** The busiest moment against a node's capacity; none if the log has no rates, or is too small to replay. */
    public Optional<Peak> peak(Capacity capacity) {
        return clock.hasRates() ? replay.peak(capacity) : Optional.empty();
    }

    /** The absolute picture in a sentence or two: how full the busiest node gets, and how far traffic can grow. */
    public Optional<String> headroom(Capacity capacity) {
        return peak(capacity).map(peak -> {
            String load = "The busiest node peaks at " + Figures.compact(peak.rate()) + " requests a second, "
                    + Figures.percent(peak.utilisation()) + " of what one " + capacity.name() + " node can serve. ";
            if (peak.utilisation() >= 1) {
                return load + "It cannot keep up.";
            }
            String growth =
                    (peak.headroom() < 100 ? Figures.compact(peak.headroom()) : Figures.whole((long) peak.headroom()))
                            + " times";
            return load
                    + (verdict == Verdict.HOTSPOT && peak.utilisation() < HARMLESS
                            ? "So the skew is harmless today, and hurts once traffic grows " + growth + "."
                            : "Traffic can grow " + growth + " before it is full.");
        });
    }
}
