package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.KeySorts;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Contrast;
import dev.keyheat.contrast.internal.Draw;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.Region;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Something else in the log that goes with slow or failing requests, and may be their cause.
 *
 * @param remark a sentence for the finding
 * @param fix what to do about it
 */
record Suspect(Prose remark, Fix fix) {

    /** The load of a log wanders by less than this factor. */
    private static final double BUSIER = 1.5;

    /** So many ranges that take turns, or begin together, are no coincidence. */
    private static final int FEWEST_TURNS = 3;

    /** Trouble that goes on for this part of its time after a job has ended is not that job's load. */
    private static final double OUTLASTS = 0.25;

    /** Two things come together if each spends this part of its time beside the other. */
    private static final double TOGETHER = 0.75;

    /** A median of fewer records than this is chance. */
    private static final int FEWEST_TO_TELL = 30;

    /** The other row types have their usual few failures meanwhile. */
    private static final double ALL_OF_ONE_TYPE = 0.9;

    /** A caller with this part of a load makes it, and the others only keep their usual rate. */
    private static final double OF_ONE_CALLER = 0.8;

    static Optional<Suspect> of(Evidence evidence, List<Block> blocks, List<Diagnosis> earlier) {
        Area area = Area.of(RangeWords.regions(blocks));
        if (RangeWords.isWholeTable(evidence, blocks.get(0).keys())) {
            return sweep(evidence, area, earlier)
                    .or(() -> scans(evidence, blocks.get(0), earlier))
                    .or(() -> hotspotWith(area, earlier).map(Suspect::hotspot))
                    .or(() -> load(evidence, area))
                    .or(() -> schedule(evidence, area));
        }
        boolean inTurn = blocks.size() >= FEWEST_TURNS && RangeWords.takeTurns(evidence, blocks);
        return inTurn
                ? Optional.of(sweepAcross(evidence, blocks, earlier).orElseGet(Suspect::nodesInTurn))
                : neighbour(evidence, area, earlier)
                        .or(() -> rollout(blocks))
                        .or(() -> oneNode(evidence, blocks, area))
                        .or(() -> schedule(evidence, area));
    }

    /** For slow requests alone: reads on keys that a job has emptied must step over what it deleted. */
    static Optional<Suspect> deletions(Evidence evidence, Block slow, List<Diagnosis> earlier) {
        return earlier.stream()
                .filter(other -> other.finding().kind() == Kind.SWEEP)
                .filter(other -> {
                    Region swept = other.finding().extent();
                    return 2 * swept.keys().size()
                                    > swept.keys().span(slow.keys()).size()
                            && swept.time().start() <= slow.time().start()
                            && slow.time().end() - swept.time().end()
                                    > OUTLASTS * (double) slow.time().length()
                            && evidence.standsOut(other.area()).stream().anyMatch(one -> one.is(Operation.DELETE));
                })
                .findFirst()
                .map(
                        purge -> new Suspect(
                                Prose.of("A job has deleted rows there, and it stays slow after that."),
                                Candidate.inWords(
                                        "Clear away what was deleted",
                                        "A delete leaves a marker, which reads must step over until a compaction removes it. Run one on these rows, or wait for the store's own.")));
    }

    /** As {@link RangeWords#findingsOf}, but ranges that are in trouble on the same server share a finding. */
    static List<List<Block>> findingsOf(Evidence evidence, List<Block> blocks) {
        Map<Optional<RowKey>, List<Block>> byServer = blocks.stream()
                .collect(Collectors.groupingBy(
                        block -> Callers.serverBehind(evidence, block.area()).map(Standout::value),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return byServer.size() > RangeWords.MOST_FINDINGS
                ? RangeWords.findingsOf(evidence, blocks)
                : byServer.entrySet().stream()
                        .flatMap(own -> own.getKey().isPresent()
                                ? Stream.of(own.getValue())
                                : RangeWords.findingsOf(evidence, own.getValue()).stream())
                        .toList();
    }

    /** For slow requests alone: scans that come and go, and beside which the other requests are far slower than at other times. */
    static Optional<Suspect> scansWithin(Evidence evidence, Area area) {
        if (!evidence.scansStandOut(area) || Lifetime.of(evidence.index(), area).isSteady()) {
            return Optional.empty();
        }
        Contrast contrast = Contrast.of(evidence.index(), area);
        double beside = latencyBesideScans(contrast.inside());
        double usual = latencyBesideScans(contrast.outside());
        return usual > 0 && beside >= SlowRanges.LEAST_FACTOR * usual
                ? Optional.of(job(
                        evidence,
                        "Scans run meanwhile, and the other requests then take " + Figures.ratio(beside / usual)
                                + " times as long."))
                : Optional.empty();
    }

    /** The median; 0 if the other requests are too few to tell. */
    private static double latencyBesideScans(List<Draw> draws) {
        double[] others = draws.stream()
                .filter(draw -> draw.operation() != Operation.SCAN && draw.latency() >= 0)
                .mapToDouble(Draw::latency)
                .toArray();
        return others.length < FEWEST_TO_TELL ? 0 : Sampling.median(Arrays.stream(others));
    }

    /** The end of a sentence on trouble all over the table; nothing if a hotspot may be its cause. */
    static String clearingTheKeys(Area area, List<Diagnosis> earlier) {
        return hotspotWith(area, earlier).isPresent() ? "" : ", so no key is the cause";
    }

    /** A hotspot that comes and goes with an area. */
    private static Optional<Finding> hotspotWith(Area area, List<Diagnosis> earlier) {
        return earlier.stream()
                .filter(other -> other.finding().severity() == Severity.HOTSPOT)
                .filter(other -> {
                    List<TimeRange> own = other.area().times();
                    return TimeRanges.length(TimeRanges.shared(own, area.times()))
                            >= TOGETHER * Math.max(TimeRanges.length(own), TimeRanges.length(area.times()));
                })
                .map(Diagnosis::finding)
                .findFirst();
    }

    private static Suspect hotspot(Finding hotspot) {
        return new Suspect(
                Prose.of("That comes and goes with the finding \"{}\".", hotspot.title()),
                Candidate.inWords(
                        "End the hotspot first",
                        "Requests for other keys may wait for the same clients, connections or quota as those of the finding \"{}\". More nodes would stay idle beside it.",
                        hotspot.title()));
    }

    /** The rows of one word behind an id lie all over the table, so their trouble looks like that of every key. */
    static Optional<Suspect> rowType(Evidence evidence, Area area, IntPredicate troubled) {
        IntPredicate inside = record -> area.holds(evidence.index(), record);
        return KeySorts.standingOut(evidence, inside.and(troubled), inside.and(troubled.negate()))
                .filter(sort -> sort.shareInside() >= ALL_OF_ONE_TYPE && sort.shareOutside() <= 0.5)
                .map(sort -> new Suspect(
                        Prose.of("Nearly all of them are for the row type {}, behind any id.", sort.pattern()),
                        Candidate.inWords(
                                "Look at what only that row type depends on",
                                "The same entities' other rows fare well, and they share their nodes with these. Look at the code that uses {}, at its column families, and at the size of its rows.",
                                sort.pattern())));
    }

    private static Optional<Suspect> rollout(List<Block> blocks) {
        List<Region> steps = blocks.get(0).steps();
        boolean spreads = blocks.size() == 1
                && !steps.isEmpty()
                && steps.get(0).keys().size()
                        < steps.get(steps.size() - 1).keys().size();
        return Optional.of(
                        new Suspect(
                                Prose.of("That points to a change that reaches the keys in turn, and not to one node."),
                                Candidate.inWords(
                                        "Pause what is being rolled out",
                                        "Look for a release, a flag, a migration or a backfill that began then and goes by key. Hold it, and compare the rows that it has reached with the rest.")))
                .filter(suspect -> spreads);
    }

    /** A finding's summary, and then the remark if there is a suspect. */
    static Prose remark(Prose summary, Optional<Suspect> suspect) {
        return suspect.map(found -> summary.then("{}", found.remark)).orElse(summary);
    }

    private static Optional<Suspect> sweep(Evidence evidence, Area area, List<Diagnosis> earlier) {
        return earlier.stream()
                .filter(other -> Coverage.isSweptIn(area.times(), other.finding()))
                .findFirst()
                .map(sweep -> job(evidence, "A job sweeps the table meanwhile."));
    }

    private static Optional<Suspect> scans(Evidence evidence, Block block, List<Diagnosis> earlier) {
        return earlier.stream()
                .filter(other -> other.finding().kind() == Kind.WIDE_SCAN
                        && block.coincidesInTime(other.finding().extent().time())
                        && !Lifetime.of(evidence.index(), other.area()).isThroughout())
                .findFirst()
                .map(other -> job(
                        evidence,
                        "The scans of the finding \"" + other.finding().title() + "\" run meanwhile."));
    }

    private static Optional<Suspect> sweepAcross(Evidence evidence, List<Block> blocks, List<Diagnosis> earlier) {
        return earlier.stream()
                .map(Diagnosis::finding)
                .filter(other ->
                        other.kind() == Kind.SWEEP && Sampling.share(RangeWords.regions(blocks), other::overlaps) > 0.5)
                .findFirst()
                .map(sweep -> job(evidence, "Each is where a sweep is at that time."));
    }

    private static Suspect job(Evidence evidence, String remark) {
        return new Suspect(
                Prose.of("{}", remark),
                Candidate.inWords(
                        "Throttle the job, or run it apart",
                        "The job's requests come on top of the usual load. Let it take longer at a lower rate, or {}.",
                        evidence.index().info().placedAs() == Store.BIGTABLE
                                ? "give it an app profile with low priority or with a cluster of its own"
                                : "run it when few others do"));
    }

    /** Where most requests fail, a higher load is rather their retries. S3 has no nodes to add. */
    private static Optional<Suspect> load(Evidence evidence, Area area) {
        Tally inside = evidence.measure(area).inside();
        double millis = TimeRanges.length(area.times());
        double otherMillis = (double) evidence.index().bulk().time().length() - millis;
        double otherAccesses = evidence.whole().without(inside).accesses();
        double factor =
                inside.accesses() * (1 - inside.failedShare().orElse(0)) / millis / (otherAccesses / otherMillis);
        return otherAccesses > 0 && factor >= BUSIER && evidence.index().info().store() != Store.S3
                ? Optional.of(new Suspect(
                        Prose.of("The table then serves {} times its load at other times.", Figures.ratio(factor)),
                        Callers.behind(evidence, area)
                                .filter(one -> one.shareInside() >= OF_ONE_CALLER)
                                .map(Suspect::slowerCaller)
                                .orElseGet(Suspect::moreNodes)))
                : Optional.empty();
    }

    private static Fix slowerCaller(Standout caller) {
        return Candidate.inWords(
                "Spread out or throttle the " + Printable.line(caller.column()) + " that stands out",
                "The added load has {} {}. Let it take longer at a lower rate, with a random delay for each of its clients. More nodes would be idle between its runs.",
                Printable.line(caller.column()),
                caller.value());
    }

    static Fix moreNodes() {
        return Candidate.inWords(
                "Add nodes, or shed load",
                "It comes with more load, so the cluster may be too small for that. Check how busy its nodes were, and scale ahead of the peak or hold back what can wait.");
    }

    private static Optional<Suspect> schedule(Evidence evidence, Area area) {
        return Lifetime.cycle(area.times()).stream()
                .mapToObj(evidence::length)
                .map(cycle -> new Suspect(
                        Prose.of("Those times are about {} apart.", cycle),
                        Candidate.inWords(
                                "Find what runs on that schedule",
                                "Trouble that comes every {} is driven by a timer. Look for a scheduled job, a backup, a compaction, or connections and tokens that expire.",
                                cycle)))
                .findFirst();
    }

    /** A node serves tablets from all over the table. */
    private static Optional<Suspect> oneNode(Evidence evidence, List<Block> blocks, Area area) {
        boolean together = blocks.size() >= FEWEST_TURNS
                && blocks.stream()
                        .allMatch(block -> block.keys().size() > 1
                                && block.coincidesInTime(blocks.get(0).time()))
                && !Lifetime.of(evidence.index(), area).isThroughout();
        return Optional.of(
                        new Suspect(
                                Prose.of(
                                        "They lie apart and begin together, as the {}s of one node would.",
                                        evidence.index().info().placedAs().unit()),
                                Candidate.inWords(
                                        "Check the node that serves them",
                                        "Find out whether one node has all these ranges. It may be ailing, or busy with a table that this log does not show.")))
                .filter(suspect -> together && !Callers.standOut(evidence, area));
    }

    private static Optional<Suspect> neighbour(Evidence evidence, Area area, List<Diagnosis> earlier) {
        return Coverage.holderOfMost(evidence, area, earlier)
                .map(other -> other.finding().title())
                .map(title -> new Suspect(
                        Prose.of("They lie around the keys of the finding \"{}\".", title),
                        Candidate.inWords(
                                "Relieve their busy neighbour",
                                "Neighbouring keys share a node, so they wait behind the requests of the finding \"{}\". Its fixes should end this too.",
                                title)));
    }

    private static Suspect nodesInTurn() {
        return new Suspect(
                Prose.of("So the rows are hardly the cause."),
                Candidate.inWords(
                        "See what visits one node after another",
                        "Look for a rolling restart or upgrade, or for compactions or backups that take the ranges in turn."));
    }
}
