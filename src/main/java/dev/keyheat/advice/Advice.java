package dev.keyheat.advice;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.cluster.Capacity;
import dev.keyheat.cluster.Peak;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.Region;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the advisor has to say about one log.
 *
 * @param headline the verdict in one line
 * @param replay the cluster under the logged key
 * @param findings worst first
 * @param recommendation the best fix of every finding in one template, replayed as a whole; null if no key change is
 *     needed, or the fixes have not been worked out
 */
public record Advice(
        Verdict verdict,
        Prose headline,
        Replay replay,
        Clock clock,
        List<Finding> findings,
        @Nullable Fix recommendation) {
    /** A finding that covers more of the picture than this is about the whole table. */
    private static final double WHOLE_TABLE = 0.6;
    /** Under this, a node has room for ten times the traffic. */
    private static final double HARMLESS = 0.1;

    /** A write may take two or three times as long as a read with nothing wrong, but not this many. */
    private static final double FAR_WORSE = 5;

    /** Retries hide a smaller share of failures. */
    private static final double FAILING = 0.01;

    /** Load of these kinds stays on a few nodes, however many there are. */
    private static final Set<Kind> ON_FEW_NODES = EnumSet.of(Kind.CEILING, Kind.SWEEP, Kind.HOT_ROW, Kind.HOT_SLOT);

    public Advice {
        findings = List.copyOf(findings);
    }

    /** Advice with no recommendation. */
    public Advice(Verdict verdict, Prose headline, Replay replay, Clock clock, List<Finding> findings) {
        this(verdict, headline, replay, clock, findings, null);
    }

    /** The worst finding that shows in a region. One that is about the whole table explains no one spot of it, unless all spots are batches. */
    public Optional<Finding> findingAt(Region region, Region whole) {
        return findings.stream()
                .filter(finding -> isAboutTimes(finding) ? mostlyDuring(finding, region) : finding.overlaps(region))
                .filter(finding -> finding.severity() == Severity.HOTSPOT
                        || finding.kind() == Kind.BATCHES
                        || finding.regions().stream().mapToDouble(Advice::area).sum() < WHOLE_TABLE * area(whole)
                        || startsIn(finding, region))
                .findFirst();
    }

    /** The busiest moment against a node's capacity; none if the log has no rates, or is too small to replay. */
    public Optional<Peak> peak(Capacity capacity) {
        return clock.hasRates() ? replay.peak(capacity) : Optional.empty();
    }

    /** The absolute picture in a sentence or two: how full the busiest node gets, and how far traffic can grow. */
    public Optional<String> headroom(Capacity capacity) {
        return peak(capacity).map(peak -> peak.describeLoad() + " " + describeRoom(peak));
    }

    private String describeRoom(Peak peak) {
        if (verdict == Verdict.HOTSPOT && peak.hasHeadroomFigure() && peak.utilisation() < HARMLESS) {
            List<String> harms =
                    findings.stream().flatMap(Advice::harms).distinct().sorted().toList();
            return !harms.isEmpty()
                    ? "It is full only once traffic grows " + peak.describeGrowth() + ", but the hotspot's requests "
                            + Figures.listed(harms, "and") + " already."
                    : "So the skew is harmless today, and hurts once traffic grows " + peak.describeGrowth() + ".";
        }
        boolean scales = verdict == Verdict.HEALTHY
                && !peak.capacity().equals(Capacity.S3_PREFIX)
                && findings.stream().noneMatch(finding -> ON_FEW_NODES.contains(finding.kind()));
        return scales && peak.utilisation() > 1
                ? peak.describeHeadroom() + " The key spreads the load, so more nodes would do: at least "
                        + Figures.whole((long) Math.ceil(replay.nodes() * peak.utilisation())) + " in all."
                : peak.describeHeadroom();
    }

    /** Writers of one row wait for each other, and a log may hold only a part of a node's load. */
    private static Stream<String> harms(Finding finding) {
        Impact impact = finding.impact();
        return finding.severity() != Severity.HOTSPOT || impact == null
                ? Stream.empty()
                : Stream.concat(
                        isFarWorse(impact.latency(), 0) ? Stream.of("are slow") : Stream.empty(),
                        isFarWorse(impact.failures(), FAILING) ? Stream.of("fail") : Stream.empty());
    }

    private static boolean isFarWorse(Impact.@Nullable Change change, double least) {
        return change != null && change.inside() > Math.max(least, FAR_WORSE * change.usual());
    }

    /** A scan is drawn at its first key, however far it runs. */
    private static boolean startsIn(Finding finding, Region region) {
        return finding.kind() == Kind.WIDE_SCAN
                && finding.regions().stream()
                        .anyMatch(own -> region.keys().contains(own.keys().from()));
    }

    private static boolean isAboutTimes(Finding finding) {
        return Diagnosis.ABOUT_TIMES.contains(finding.kind());
    }

    /** A cell that spans whole cycles is no brighter for the rhythm. */
    private static boolean mostlyDuring(Finding finding, Region region) {
        long shared = finding.regions().stream()
                .filter(region::overlaps)
                .mapToLong(own -> own.time().length()
                        + region.time().length()
                        - own.time().span(region.time()).length())
                .sum();
        return 2 * shared >= region.time().length();
    }

    private static double area(Region region) {
        return (double) region.keys().size() * region.time().length();
    }
}
