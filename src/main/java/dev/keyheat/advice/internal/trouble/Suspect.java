package dev.keyheat.advice.internal.trouble;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.Store;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Measurement;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.Coverage;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.sample.ColumnRole;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.Region;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Something else in the log that goes with slow or failing requests, and may be their cause.
 *
 * @param remark a sentence for the finding
 * @param fix what to do about it
 */
record Suspect(Prose remark, Fix fix) {

    /** So many ranges that take turns, or begin together, are no coincidence. */
    private static final int FEWEST_TURNS = 3;

    /** Each takes a pass over its keys. */
    private static final int TURNS_LOOKED_AT = 12;

    /** Trouble that goes on for this part of its time after a job has ended is not that job's load. */
    private static final double OUTLASTS = 0.25;

    /** Sizes must grow by this factor to explain a latency that warns, and fewer bytes than these move at once. */
    private static final double GROWN = SlowRanges.LEAST_FACTOR;

    private static final double BYTES_THAT_TAKE_TIME = 32_000;

    static Optional<Suspect> of(Evidence evidence, List<Block> blocks, List<Diagnosis> earlier) {
        Area area = Area.of(RangeWords.regions(blocks));
        Optional<Suspect> servers = serversInTurn(evidence, area);
        if (servers.isPresent()) {
            return servers;
        } else if (OtherTraffic.isEverywhere(evidence, blocks)) {
            return OtherTraffic.beside(evidence, blocks.get(0), area, earlier).or(() -> schedule(evidence, area));
        }
        boolean inTurn = blocks.size() >= FEWEST_TURNS && RangeWords.takeTurns(evidence, blocks);
        return inTurn
                ? Optional.of(sweepAcross(evidence, blocks, earlier)
                        .orElseGet(() -> nodesInTurn(Prose.of("So the rows are hardly the cause."))))
                : neighbour(evidence, area, earlier)
                        .or(() -> sweepOver(evidence, blocks, earlier))
                        .or(() -> rollout(blocks))
                        .or(() -> oneNode(evidence, blocks))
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

    /** For slow requests alone: a row that is bright with writes, which take their turns there. */
    static Optional<Suspect> contention(Evidence evidence, List<Block> blocks) {
        Tally inside = evidence.measure(Area.of(RangeWords.regions(blocks))).inside();
        boolean bright = blocks.stream()
                .allMatch(slow -> slow.keys().size() == 1
                        && evidence.shapes().busy().stream()
                                .anyMatch(line -> line.keys().equals(slow.keys())));
        return Optional.of(
                        new Suspect(
                                Prose.of("They are mostly writes, and those of one row wait for each other."),
                                Candidate.inWords(
                                        "Batch the writes, or shard the row",
                                        "Gather the changes in each writer, and write them now and then. If the row is a sum or a list, each write can also go to one of several shards, which a reader combines.")))
                .filter(suspect -> bright && 2 * inside.writes() > inside.accesses());
    }

    /** For slow requests alone: the same rows move far more bytes than at other times. */
    static Optional<Suspect> growth(Evidence evidence, Area area) {
        Measurement measured = evidence.measure(area);
        double now = measured.inside().meanBytes().orElse(0);
        double usual = measured.usual().meanBytes().orElse(Double.POSITIVE_INFINITY);
        if (!measured.overTime() || now < Math.max(BYTES_THAT_TAKE_TIME, GROWN * usual)) {
            return Optional.empty();
        }
        return Optional.of(new Suspect(
                Prose.of(
                        "An access there then moves {} on average, against {} at other times.",
                        Figures.bytes(now),
                        Figures.bytes(usual)),
                Candidate.inWords(
                        "Find out why they move more",
                        "{}Look for a release that stores or asks for more, or that has stopped compressing, and consider rolling it back.",
                        Callers.behind(evidence, area)
                                .map(one -> Prose.of(
                                        "Most of these requests have {} {}. ",
                                        Printable.line(one.column()),
                                        one.value()))
                                .orElse(Prose.of("")))));
    }

    /** As {@link RangeWords#findingsOf}, but ranges that are in trouble on the same server, or for the same while, share a finding. */
    static List<List<Block>> findingsOf(Evidence evidence, List<Block> blocks) {
        if (fitOneNode(evidence, blocks)) {
            return List.of(blocks);
        }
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

    private static Optional<Suspect> sweepAcross(Evidence evidence, List<Block> blocks, List<Diagnosis> earlier) {
        return earlier.stream()
                .map(Diagnosis::finding)
                .filter(other ->
                        other.kind() == Kind.SWEEP && Sampling.share(RangeWords.regions(blocks), other::overlaps) > 0.5)
                .findFirst()
                .map(sweep -> job(evidence, "Each is where a sweep is at that time."));
    }

    /** A job that crosses a range makes it slow as a whole, for as long as it runs. */
    private static Optional<Suspect> sweepOver(Evidence evidence, List<Block> blocks, List<Diagnosis> earlier) {
        Block block = blocks.get(0);
        return earlier.stream()
                .map(Diagnosis::finding)
                .filter(other -> other.kind() == Kind.SWEEP && blocks.size() == 1)
                .map(Finding::extent)
                .filter(swept -> block.coincidesInTime(swept.time())
                        && !Lifetime.of(evidence.index(), block.area()).isSteady()
                        && 2 * Math.min(swept.keys().size(), block.keys().size())
                                > swept.keys().span(block.keys()).size())
                .findFirst()
                .map(swept -> job(evidence, "A sweep crosses the same rows at that time."));
    }

    static Suspect job(Evidence evidence, String remark) {
        return new Suspect(
                Prose.of("{}", remark),
                Candidate.inWords(
                        "Throttle the job, or run it apart",
                        "The job's requests come on top of the usual load. Let it take longer at a lower rate, or {}.",
                        evidence.index().info().placedAs() == Store.BIGTABLE
                                ? "give it an app profile with low priority or with a cluster of its own"
                                : "run it when few others do"));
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
    private static Optional<Suspect> oneNode(Evidence evidence, List<Block> blocks) {
        return Optional.of(
                        new Suspect(
                                Prose.of(
                                        "They lie apart and begin together, as the {}s of one node would.",
                                        evidence.index().info().placedAs().unit()),
                                Candidate.inWords(
                                        "Check the node that serves them",
                                        "Find out whether one node has all these ranges. It may be ailing, or busy with a table that this log does not show.")))
                .filter(suspect -> fitOneNode(evidence, blocks));
    }

    /** Whether several ranges begin together, with no caller in common. */
    private static boolean fitOneNode(Evidence evidence, List<Block> blocks) {
        Area area = Area.of(RangeWords.regions(blocks));
        return blocks.size() >= FEWEST_TURNS
                && blocks.stream()
                        .allMatch(block -> block.keys().size() > 1
                                && block.coincidesInTime(blocks.get(0).time()))
                && !Lifetime.of(evidence.index(), area).isThroughout()
                && !Callers.standOut(evidence, area);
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

    /** A server's ranges lie all over the table, so only the log's column shows that each time is another's. */
    private static Optional<Suspect> serversInTurn(Evidence evidence, Area area) {
        if (area.times().size() < FEWEST_TURNS
                || evidence.index().columnNames().stream().noneMatch(ColumnRole::namesAServer)) {
            return Optional.empty();
        }
        List<TimeRange> times = Sampling.spread(area.times(), TURNS_LOOKED_AT);
        List<Standout> servers = times.stream()
                .map(time -> Area.of(area.regions().stream()
                        .filter(region -> region.time().overlaps(time))
                        .toList()))
                .flatMap(turn -> Callers.serverBehind(evidence, turn).stream())
                .filter(server -> server.shareInside() > 0.5)
                .toList();
        List<RowKey> names = servers.stream().map(Standout::value).distinct().toList();
        return names.size() >= FEWEST_TURNS && 2 * servers.size() > times.size()
                ? Optional.of(nodesInTurn(Prose.of(
                        "Each time it is on one {}: {}.",
                        Printable.line(servers.get(0).column()),
                        Prose.list(names, FEWEST_TURNS))))
                : Optional.empty();
    }

    private static Suspect nodesInTurn(Prose remark) {
        return new Suspect(
                remark,
                Candidate.inWords(
                        "See what visits one node after another",
                        "Look for a rolling restart or upgrade, or for compactions or backups that take the ranges in turn."));
    }
}
