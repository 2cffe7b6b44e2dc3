package dev.keyheat.advice.internal.trouble;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.chance.Chance;
import dev.keyheat.advice.internal.chance.Run;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Measurement;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.Coverage;
import dev.keyheat.advice.internal.ranges.LargeRows;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.sample.SampledRecord;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Draw;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A range, or the whole table, fails or is throttled far more than is usual. */
public final class FailingRanges implements Detector {
    /** Retries hide a smaller share of failures. */
    private static final double LEAST_FAILING = 0.01;

    /** Failures that no range or time has to itself light up the whole picture from this share on. */
    private static final double FAILING_EVERYWHERE = 0.05;

    private static final int LEAST_FAILURES = 20;

    /** Under a salt, one query that fails is a failed scan in every bucket. It takes so many to make a shape. */
    private static final int FEWEST_QUERIES = 5;

    /** A load wanders by less than this factor. */
    private static final double RETRIED = 1.4;

    /** Keys that fail at this part of the table's rate are dark in the picture of failures. */
    private static final double SPARED = 0.1;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        List<Block> failing = evidence.shapes().failing();
        if (failing.isEmpty()) {
            return evidence.index().hasStatus()
                    ? everywhere(evidence, earlier).stream().toList()
                    : List.of();
        }
        return Suspect.findingsOf(
                        evidence,
                        failing.stream()
                                .filter(block -> matters(evidence, block, earlier))
                                .filter(block -> !Coverage.isSameAsAnother(evidence, block.area(), earlier))
                                .toList())
                .stream()
                .map(blocks -> diagnose(evidence, blocks, earlier))
                .toList();
    }

    /** Whether enough of a block's requests fail, and not just the parts of one or two. */
    static boolean matters(Evidence evidence, Block block, List<Diagnosis> earlier) {
        AccessIndex index = evidence.index();
        Area area = Coverage.besideNamedRows(evidence, block, earlier);
        return evidence.measure(area).inside().failedShare().orElse(0) >= LEAST_FAILING
                && Draw.among(index, block.keys(), record -> index.failed(record) && area.holds(index, record)).stream()
                                .map(draw -> draw.operation() == Operation.SCAN
                                        ? List.of(draw.time(), draw.latency())
                                        : draw)
                                .distinct()
                                .count()
                        >= FEWEST_QUERIES;
    }

    private static Optional<Diagnosis> everywhere(Evidence evidence, List<Diagnosis> earlier) {
        double share = evidence.whole().failedShare().orElse(0);
        if (share < FAILING_EVERYWHERE || share * evidence.index().records() < LEAST_FAILURES) {
            return Optional.empty();
        }
        Region whole = evidence.index().whole();
        Optional<KeyRange> spared = spared(evidence, share);
        if (spared.isEmpty()) {
            Optional<Suspect> rowType =
                    OtherTraffic.rowType(evidence, Area.of(List.of(whole)), evidence.index()::failed);
            Prose summary = Prose.of(
                    "{} of all accesses fail, {}.",
                    Figures.percent(share),
                    rowType.isPresent()
                            ? "all through the log"
                            : "about evenly over keys and time, so no one range is the cause");
            return Optional.of(rowType.map(type -> ofOneType(summary, List.of(whole), type))
                    .orElseGet(() -> diagnose(evidence, summary, List.of(whole), true, Optional.empty())));
        }
        Area failing =
                Diagnosis.areaOf(KeySet.of(whole.keys()).without(KeySet.of(spared.get())), List.of(whole.time()));
        Prose summary = Prose.of(
                "Requests fail on most of the table, but hardly on {}.", RangeWords.rows(evidence, spared.get()));
        return Coverage.isSameAsAnother(evidence, failing, earlier)
                ? Optional.empty()
                : Optional.of(diagnose(evidence, summary, failing.regions(), false, Optional.empty()));
    }

    /** Where most keys fail, the search for blocks takes that for the usual. These are the keys that do not, if any. */
    private static Optional<KeyRange> spared(Evidence evidence, double failing) {
        AccessIndex index = evidence.index();
        List<SampledRecord> draws = evidence.draws();
        Run calm = Run.likeliest(
                draws.stream()
                        .mapToDouble(draw -> index.failed(draw.record()) ? 1 : 0)
                        .toArray(),
                draws.stream().mapToDouble(draw -> failing).toArray(),
                SPARED);
        return Optional.of(calm)
                .filter(run -> run.support(SPARED) >= Chance.SURPRISE_OF_A_SHAPE)
                .map(run -> RangeWords.snapped(
                        evidence,
                        new KeyRange(
                                draws.get(run.from()).rank(),
                                draws.get(run.to() - 1).rank() + 1)))
                .filter(keys -> !RangeWords.isWholeTable(evidence, keys));
    }

    private static Diagnosis diagnose(Evidence evidence, List<Block> blocks, List<Diagnosis> earlier) {
        List<Region> regions = RangeWords.regions(blocks);
        Area area = Area.of(regions);
        boolean everywhere = OtherTraffic.isEverywhere(evidence, blocks);
        Optional<Suspect> rowType =
                everywhere ? OtherTraffic.rowType(evidence, area, evidence.index()::failed) : Optional.empty();
        if (rowType.isPresent()) {
            return ofOneType(
                    Prose.of("Requests fail all over the table at once.{}", RangeWords.returns(evidence, blocks)),
                    regions,
                    rowType.get());
        }
        Prose summary = everywhere
                ? Prose.of(
                        "Requests fail across the whole table at once{}.{}",
                        OtherTraffic.clearingTheKeys(evidence, area, earlier),
                        RangeWords.returns(evidence, blocks))
                : Prose.of(
                        "Requests for {} fail far more often than the rest. They are {}.{}",
                        RangeWords.rows(evidence, blocks),
                        RangeWords.share(evidence, area),
                        RangeWords.returns(evidence, blocks));
        Optional<Suspect> suspect = Suspect.of(evidence, blocks, earlier);
        return diagnose(
                evidence,
                suspect.isEmpty() ? withRetries(summary, evidence, area) : summary,
                regions,
                everywhere,
                suspect);
    }

    /** Adds a sentence where the load rises while requests fail, but what succeeds does not. */
    private static Prose withRetries(Prose summary, Evidence evidence, Area area) {
        Measurement measured = evidence.measure(area);
        double factor = measured.rise();
        return measured.overTime()
                        && factor >= RETRIED
                        && factor * (1 - measured.inside().failedShare().orElse(0)) < RETRIED
                ? summary.then(
                        "The load there is then {} times the usual, as when failed requests are sent again.",
                        Figures.ratio(factor))
                : summary;
    }

    private static Diagnosis diagnose(
            Evidence evidence, Prose summary, List<Region> regions, boolean everywhere, Optional<Suspect> suspect) {
        Area area = Area.of(regions);
        Optional<Affected> affected = Affected.failing(evidence, area);
        return Diagnosis.of(
                finding(Suspect.remark(Affected.remark(summary, affected), suspect), regions),
                search -> Stream.of(
                                suspect.map(Suspect::fix).stream(),
                                affected.map(Affected::fix).stream(),
                                fixes(evidence, area, everywhere, affected.isEmpty() && suspect.isEmpty()).stream())
                        .flatMap(fixes -> fixes)
                        .toList());
    }

    /** Its operation and its caller only follow from the row type, and no limit of the table spares the other types. */
    private static Diagnosis ofOneType(Prose summary, List<Region> regions, Suspect rowType) {
        return Diagnosis.of(
                finding(Suspect.remark(summary, Optional.of(rowType)), regions),
                search -> List.of(rowType.fix(), backOff()));
    }

    private static Finding finding(Prose summary, List<Region> regions) {
        return new Finding(Kind.FAILING_RANGE, Severity.WARNING, summary, regions, null, List.of());
    }

    private static Fix backOff() {
        return Candidate.inWords(
                "Retry with backoff",
                "Wait longer before each retry, by a random amount, and give up after a few. Retries that come at once add to the"
                        + " load that made them fail.");
    }

    private static boolean isSlowForAWhile(Evidence evidence, Area area) {
        Lifetime life = Lifetime.of(evidence.index(), area);
        Measurement measured = evidence.measure(area);
        return !life.fromTheStart()
                && !life.ongoing()
                && !LargeRows.areObjects(evidence)
                && measured.inside().meanLatency().orElse(0)
                        >= SlowRanges.LEAST_FACTOR
                                * measured.usual().meanLatency().orElse(Double.MAX_VALUE);
    }

    /** @param allAlike whether the failing requests are like the others there, so that the area's main caller is theirs too */
    private static List<Fix> fixes(Evidence evidence, Area area, boolean everywhere, boolean allAlike) {
        List<Fix> fixes = new ArrayList<>();
        Callers.server(evidence, area)
                .filter(fix -> allAlike)
                .or(() -> Callers.ofTheTrouble(
                        evidence,
                        area,
                        allAlike,
                        "See what those requests ask for, and whether they have a limit or a deadline of their own."))
                .ifPresent(fixes::add);
        if (fixes.isEmpty() && allAlike && !everywhere && isSlowForAWhile(evidence, area)) {
            fixes.add(
                    Candidate.inWords(
                            "Check the node that serves them",
                            "Neighbouring rows share a node. Where they fail and are slow for a while, and then recover, it may have been ailing, or busy with a table that this log does not show."));
        }
        Fix ofTheKeys = Candidate.inWords(
                "Find what these keys share",
                "If they are throttled, they are under one limit, such as one partition's or one tenant's quota: raise their rate"
                        + " slowly, or spread them over more prefixes. If they time out, check their size and their node.");
        Fix ofTheTable = Candidate.inWords(
                "Check the limits of the whole table",
                "Throttling and timeouts on every key point to too few nodes, to a quota, or to an outage.");
        if (Callers.server(evidence, area).isPresent()) {
            fixes.add(backOff());
        } else if (!everywhere) {
            fixes.addAll(List.of(backOff(), ofTheKeys));
        } else {
            // Backoff ends no outage. It comes first only where retries have raised the load.
            fixes.addAll(
                    evidence.measure(area).rise() < RETRIED
                            ? List.of(ofTheTable, backOff())
                            : List.of(backOff(), ofTheTable));
        }
        return fixes;
    }
}
