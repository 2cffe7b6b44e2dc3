package dev.keyheat.advice.internal.detectors;

import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.fixes.KeyPlan;
import dev.keyheat.advice.internal.movement.Spot;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Tablet;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Concentrated load that no other kind explains. It also makes sure that a hotspot verdict never lacks a finding. */
public final class HotRange implements Detector {
    /** With no spot to measure, a salt is sized as if half the load piled up. */
    private static final double SHARE_IF_UNKNOWN = 0.5;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        if (evidence.verdict() != Verdict.HOTSPOT) {
            return List.of();
        }
        List<Spot> spots = evidence.movement().unexplained().stream()
                .filter(Spot::slows)
                .filter(spot ->
                        earlier.stream().noneMatch(other -> other.finding().overlaps(spot.region())))
                .toList();
        List<Diagnosis> found = new ArrayList<>();
        for (RowType type : evidence.table().rowTypes()) {
            List<Spot> own = spots.stream()
                    .filter(spot -> type.keys().contains(spot.centre()))
                    .toList();
            if (Spot.slowedPeriods(own).size() >= Evidence.SLOW_PERIODS_OF_A_HOTSPOT) {
                found.add(diagnose(evidence, Spot.slowedPeriods(own), own));
            }
        }
        if (found.isEmpty()
                && earlier.stream().noneMatch(other -> other.finding().severity() == Severity.HOTSPOT)) {
            found.add(diagnose(evidence, evidence.movement().slowWithoutSweep(), spots));
        }
        return found;
    }

    /** Where a slow period's load piled up: its heaviest spot, or else its heaviest tablet. */
    static Region region(Evidence evidence, Period period, List<Spot> spots) {
        KeyRange keys = spots.stream()
                .filter(spot -> spot.period().equals(period))
                .max(Comparator.comparingDouble(Spot::share))
                .map(Spot::keys)
                .or(() -> period.tablets().stream()
                        .max(Comparator.comparingDouble(Tablet::load))
                        .map(Tablet::keys))
                .orElse(evidence.index().whole().keys());
        return new Region(keys, period.time());
    }

    private static Diagnosis diagnose(Evidence evidence, List<Period> slow, List<Spot> spots) {
        List<Region> regions =
                slow.stream().map(period -> region(evidence, period, spots)).toList();
        AccessIndex index = evidence.index();
        KeyRange first = regions.get(0).keys();
        Finding finding = new Finding(
                Kind.HOT_RANGE,
                Severity.HOTSPOT,
                Prose.of(
                        "Load piles up on a narrow range, such as {} to {}, and is elsewhere before a split can help."
                                + " The cause is unknown: it follows no clock, counter or single row. {}",
                        index.key(first.from()),
                        index.key(first.to() - 1),
                        evidence.describeSlowdown(slow)),
                regions,
                null,
                List.of());
        RowType type = evidence.table().at(first.from());
        KeySet keys = type.keys().within(KeySet.of(finding.extent().keys()));
        return new Diagnosis(finding, keys, search -> {
            List<Fix> fixes = search.spreadIfPossible(evidence.sample(type, keys), salts(evidence, type, spots));
            return !fixes.isEmpty()
                    ? fixes
                    : List.of(
                            Candidate.inWords(
                                    "Find out what these requests have in common",
                                    "No salt helped in the replay. Zoom in on the marked ranges to see the accesses themselves."));
        });
    }

    private static FixSearch.Options salts(Evidence evidence, RowType type, List<Spot> spots) {
        KeyPlan plan = new KeyPlan(evidence.index(), evidence.table(), type);
        int head = plan.headOfRowType(evidence.table());
        return new FixSearch.Options(
                List.of(),
                List.of(buckets -> new Candidate(
                        "Salt into " + buckets + " buckets",
                        Prose.of("A hash scatters neighbouring rows, whatever brings them together. A point read stays"
                                + " one request; a scan must ask every bucket."),
                        plan.spell(plan.fields(0, head), plan.salt(head, buckets), plan.from(head)),
                        Candidate.Approach.SALTS,
                        buckets)),
                spots.stream().mapToDouble(Spot::share).average().orElse(SHARE_IF_UNKNOWN));
    }
}
