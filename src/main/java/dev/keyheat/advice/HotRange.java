package dev.keyheat.advice;

import dev.keyheat.access.RowKey;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Tablet;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.Comparator;
import java.util.List;

/** Concentrated load that no other kind explains. It also makes sure that a hotspot verdict never lacks a finding. */
final class HotRange implements Detector {
    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        List<Spot> spots = evidence.movement().unexplained().stream()
                .filter(Spot::guilty)
                .filter(spot ->
                        earlier.stream().noneMatch(other -> other.finding().overlaps(spot.region())))
                .toList();
        List<Period> own = Spot.guiltyOf(spots);
        boolean named = Diagnosis.anyIs(earlier, Severity.HOTSPOT);
        if (evidence.verdict() != Verdict.HOTSPOT || (named && own.size() < 2)) {
            return List.of();
        }
        List<Period> slow = own.size() < 2 ? evidence.movement().slowWithoutSweep() : own;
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
                        evidence.toll(slow)),
                regions,
                null,
                List.of());
        KeyRange all = finding.extent().keys();
        Sample sample = Sample.of(index, all);
        return List.of(new Diagnosis(finding, List.of(all), search -> {
            List<Fix> fixes = search.spreadIfPossible(sample, salts(sample, index.key(first.from()), spots));
            return !fixes.isEmpty()
                    ? fixes
                    : List.of(
                            Fix.withoutTrial(
                                    "Find out what these requests have in common",
                                    "No salt helped in the replay. Zoom in on the marked ranges to see the accesses themselves."));
        }));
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

    private static FixSearch.Options salts(Sample sample, RowKey example, List<Spot> spots) {
        KeyPlan plan = new KeyPlan(sample, example);
        return new FixSearch.Options(
                List.of(),
                buckets -> new Candidate(
                        "Salt into " + buckets + " buckets",
                        Prose.of("A hash scatters neighbouring rows, whatever brings them together. A point read stays"
                                + " one request; a scan must ask every bucket."),
                        plan.salted(buckets)),
                spots.stream().mapToDouble(Spot::share).average().orElse(0.5));
    }
}
