package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.Store;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.Verdict;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.SpellWords;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.fixes.FixSearch;
import dev.keyheat.advice.internal.keys.KeyPlan;
import dev.keyheat.advice.internal.movement.Spot;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Tablet;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Concentrated load that holds the cluster back, and that no other kind explains. It also makes sure that a hotspot verdict never lacks a finding. */
public final class HotRange implements Detector {
    /** With no spot to measure, a salt is sized as if half the load piled up. */
    private static final double SHARE_IF_UNKNOWN = 0.5;

    /** Load that jumps about slows a period or two in each place. A range that slows this many stays put. */
    private static final int PERIODS_OF_A_STANDING_RANGE = 3;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        if (evidence.verdict() != Verdict.HOTSPOT) {
            return List.of();
        }
        List<Spot> spots = evidence.movement().unexplained().stream()
                .filter(Spot::slows)
                .filter(spot ->
                        earlier.stream().noneMatch(other -> other.finding().overlaps(spot.region())))
                .collect(Collectors.toCollection(ArrayList::new));
        List<Diagnosis> found = new ArrayList<>();
        for (List<Block> blocks : Recurrence.groups(evidence, evidence.shapes().busy())) {
            List<Spot> own = spots.stream()
                    .filter(spot -> blocks.stream().anyMatch(block -> block.overlaps(spot.region())))
                    .toList();
            int least = own.size() == spots.size() ? Evidence.SLOW_PERIODS_OF_A_HOTSPOT : PERIODS_OF_A_STANDING_RANGE;
            if (Spot.slowedPeriods(own).size() >= least) {
                found.add(standing(evidence, blocks, own));
                spots.removeAll(own);
            }
        }
        List<Diagnosis> known = Stream.concat(earlier.stream(), found.stream()).toList();
        for (RowType type : evidence.table().rowTypes()) {
            List<Spot> own = spots.stream()
                    .filter(spot -> type.keys().contains(spot.centre()) && !isAftermath(evidence, spot, known))
                    .toList();
            if (Spot.slowedPeriods(own).size() >= Evidence.SLOW_PERIODS_OF_A_HOTSPOT) {
                found.add(diagnose(evidence, Spot.slowedPeriods(own), own));
            }
        }
        if (found.isEmpty()
                && earlier.stream().noneMatch(other -> other.finding().severity() == Severity.HOTSPOT)) {
            found.add(diagnose(evidence, evidence.movement().slowForTheKey(), spots));
        }
        return found;
    }

    /** While a hotspot has nearly all the load, the tablets elsewhere are merged, and their usual load then crowds them until they are split again. */
    private static boolean isAftermath(Evidence evidence, Spot spot, List<Diagnosis> earlier) {
        TimeRange period = spot.period().time();
        long slowSince = evidence.replay().periods().stream()
                .filter(other -> !other.isSlow() && other.time().end() <= period.start())
                .mapToLong(other -> other.time().end())
                .max()
                .orElse(period.start());
        TimeRange before = new TimeRange(slowSince - period.length(), period.start() + 1);
        return !spot.isUnusual(evidence.index())
                && earlier.stream()
                        .map(Diagnosis::finding)
                        .filter(other -> other.severity() == Severity.HOTSPOT)
                        .flatMap(other -> other.regions().stream())
                        .anyMatch(region ->
                                region.time().overlaps(before) && region.time().end() < period.end());
    }

    /** Where a slow period's load piled up: its heaviest spot, or else its heaviest tablet. */
    public static Region region(Evidence evidence, Period period, List<Spot> spots) {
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

    private static String whyItStays(Store store) {
        return switch (store) {
            case HBASE ->
                "HBase splits a region for its size and not for its load, so it stays hot until you split it.";
            case S3 -> "S3 splits a busy prefix only gradually.";
            default -> "Splits do not share it out in time.";
        };
    }

    private static Diagnosis standing(Evidence evidence, List<Block> blocks, List<Spot> spots) {
        Prose summary = BusyWords.describe(evidence, blocks)
                .then(
                        "{} {}",
                        RangeWords.isOneScanStart(
                                        evidence.index(),
                                        RangeWords.keys(blocks).extent())
                                ? "Each reads the same rows, which no split shares out. With those it is "
                                        + Figures.percent(Spot.shareOf(spots)) + " of the work."
                                : whyItStays(evidence.index().info().placedAs()),
                        SpellWords.slowdown(evidence, Spot.slowedPeriods(spots)));
        RowType type = evidence.table().at(spots.get(0).centre());
        KeySet keys = RangeWords.keys(blocks);
        return new Diagnosis(
                new Finding(Kind.HOT_RANGE, Severity.HOTSPOT, summary, RangeWords.regions(blocks), null, List.of()),
                keys,
                search -> {
                    List<Fix> fixes = new ArrayList<>();
                    Backlog.behind(evidence, blocks).map(Backlog::fix).ifPresent(fixes::add);
                    Callers.backOff(evidence, Area.of(RangeWords.regions(blocks)))
                            .ifPresent(fixes::add);
                    Optional<Fix> cache = RangeRemedies.cache(evidence, blocks);
                    cache.ifPresent(fixes::add);
                    RangeRemedies.caller(evidence, blocks).ifPresent(fixes::add);
                    // Under a salt each of the same scans would ask every bucket, and so would those of all calm keys.
                    if (cache.isEmpty() || !evidence.scansStandOut(Area.of(RangeWords.regions(blocks)))) {
                        KeySet own = type.keys().within(keys);
                        fixes.addAll(search.spreadIfPossible(
                                evidence.sample(type, own.isEmpty() ? type.keys() : own),
                                salts(evidence, type, spots)));
                    }
                    RangeRemedies.batch(evidence, blocks).ifPresent(fixes::add);
                    return RangeRemedies.withARealId(evidence, blocks, fixes.isEmpty() ? List.of(lookCloser()) : fixes);
                });
    }

    private static Fix lookCloser() {
        return Candidate.inWords(
                "Find out what these requests have in common",
                "No salt helped in the replay. Zoom in on the marked ranges to see the accesses themselves.");
    }

    private static Diagnosis diagnose(Evidence evidence, List<Period> slow, List<Spot> spots) {
        List<Region> piles =
                slow.stream().map(period -> region(evidence, period, spots)).toList();
        // The picture has the blocks of the periods that were not looked at too, and their exact edges.
        KeyRange among = evidence.table().at(piles.get(0).keys().from()).keys().extent();
        List<Region> blocks = evidence.shapes().busy().stream()
                .filter(block -> block.keys().overlaps(among))
                .filter(block -> block.times().size() > 1
                        || !Lifetime.of(evidence.index(), block.area()).isThroughout())
                .flatMap(block -> block.regions().stream())
                .toList();
        List<Region> regions = Stream.concat(
                        blocks.stream(),
                        piles.stream().filter(pile -> blocks.stream().noneMatch(pile::overlaps)))
                .sorted(Comparator.comparingLong(region -> region.time().start()))
                .toList();
        KeyRange first = regions.get(0).keys();
        Finding finding = new Finding(
                Kind.HOT_RANGE,
                Severity.HOTSPOT,
                Prose.of(
                        "Load piles up on a narrow range, such as {}, and is elsewhere before a split can help."
                                + " {} {}",
                        RangeWords.rows(evidence, first),
                        Sampling.share(piles, pile -> Staircase.hasACurrentStepIn(evidence, pile)) > 0.5
                                ? "The keys there have a time behind their prefix, so their load moves to new rows whenever that changes."
                                : "The cause is unknown: it follows no clock, counter or single row.",
                        SpellWords.slowdown(evidence, slow)),
                regions,
                null,
                List.of());
        RowType type = evidence.table().at(first.from());
        KeySet keys = type.keys().within(KeySet.of(finding.extent().keys()));
        return new Diagnosis(finding, keys, search -> {
            List<Fix> fixes = search.spreadIfPossible(evidence.sample(type, keys), salts(evidence, type, spots));
            return !fixes.isEmpty() ? fixes : List.of(lookCloser());
        });
    }

    /** Neighbouring entities are hot with all their row types, which must stay together. */
    private static Candidate saltOfEntities(Evidence evidence, RowType type, int buckets) {
        KeyPlan plan = KeyPlan.forItsEntities(evidence.index(), type);
        int id = plan.places().leadingConstants();
        return new Candidate(
                "Salt the leading id into " + buckets + " buckets",
                Prose.of(
                        "A hash of the id scatters neighbouring ids, and keeps all the rows of each together. A read or"
                                + " a scan of one id stays one request."),
                plan.spell(plan.fields(0, id), plan.salt(id, id + 1, buckets), plan.from(id)),
                Candidate.Approach.SALTS,
                buckets);
    }

    private static FixSearch.Options salts(Evidence evidence, RowType type, List<Spot> spots) {
        KeyPlan plan = new KeyPlan(evidence.index(), evidence.table(), type);
        int head = plan.places().headOfRowType();
        IntFunction<Candidate> ofRows = buckets -> new Candidate(
                "Salt into " + buckets + " buckets",
                Prose.of("A hash scatters neighbouring rows, whatever brings them together. A point read stays"
                        + " one request; a scan must ask every bucket."),
                plan.spell(plan.fields(0, head), plan.salt(head, buckets), plan.from(head)),
                Candidate.Approach.SALTS,
                buckets);
        return new FixSearch.Options(
                List.of(),
                type.isBehindAnId()
                        ? List.of(buckets -> saltOfEntities(evidence, type, buckets), ofRows)
                        : List.of(ofRows),
                spots.stream().mapToDouble(Spot::share).average().orElse(SHARE_IF_UNKNOWN));
    }
}
