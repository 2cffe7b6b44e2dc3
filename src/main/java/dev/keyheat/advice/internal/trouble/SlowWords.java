package dev.keyheat.advice.internal.trouble;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Trend;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.ranges.Stampede;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.advice.internal.shapes.Shapes;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Contrast;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What to say of the slow requests that {@link SlowRanges} has found, and what to do about them. */
final class SlowWords {
    private SlowWords() {}

    static Diagnosis note(Evidence evidence, List<Block> blocks) {
        Prose summary = Prose.of(
                "{} take longer than usual, which shows in the picture of latency.{}",
                OtherTraffic.isEverywhere(evidence, blocks)
                        ? "For a part of the log, requests all over the table"
                        : Prose.of("Requests for {}", RangeWords.rows(evidence, blocks)),
                RangeWords.returns(evidence, blocks));
        return Diagnosis.of(
                new Finding(Kind.SLOW_RANGE, Severity.NOTE, summary, RangeWords.regions(blocks), null, List.of()));
    }

    static Diagnosis noteOn(Operation slow, Evidence evidence, List<Block> blocks) {
        List<Region> regions = RangeWords.regions(blocks);
        Prose summary = Prose.of(
                "A {} takes longer than other requests wherever it is, so the picture of latency shows {}, with {} of the load.{}",
                slow.label(),
                RangeWords.rows(evidence, blocks),
                Figures.percent(evidence.measure(Area.of(regions)).share()),
                blocks.size() == 1 ? RangeWords.returns(evidence, blocks) : "");
        return Diagnosis.of(new Finding(Kind.SLOW_RANGE, Severity.NOTE, summary, regions, null, List.of()));
    }

    static Diagnosis warning(Evidence evidence, List<Block> blocks, List<Diagnosis> earlier) {
        List<Region> regions = RangeWords.regions(blocks);
        Area area = Area.of(regions);
        boolean everywhere = OtherTraffic.isEverywhere(evidence, blocks);
        Optional<Stampede> stampede = everywhere ? Stampede.in(evidence, regions) : Optional.empty();
        double slow = Shapes.slowLatency(evidence.index());
        Optional<Suspect> rowType = everywhere && stampede.isEmpty() && !evidence.scansStandOut(area)
                ? OtherTraffic.rowType(
                        evidence, area, record -> evidence.index().latencyMicros(record) > slow)
                : Optional.empty();
        Optional<Suspect> suspect = stampede.isPresent() || rowType.isPresent()
                ? rowType
                : Suspect.deletions(evidence, blocks.get(0), earlier)
                        .or(() -> OtherTraffic.jobWithin(evidence, area, earlier))
                        .or(() -> Suspect.contention(evidence, blocks))
                        .or(() -> Suspect.of(evidence, blocks, earlier))
                        .or(() -> Suspect.growth(evidence, area));
        Optional<Affected> affected = Affected.slow(evidence, area);
        Prose summary = everywhere
                ? Prose.of(
                        "{}{}",
                        stampede.map(found -> Prose.of(
                                        "Requests all over the table are slow at once. {}",
                                        found.describe("Meanwhile")))
                                .or(() ->
                                        rowType.map(found -> Prose.of("Requests all over the table are slow at once.")))
                                .orElse(Prose.of(
                                        "The whole table is slow at once{}.",
                                        OtherTraffic.clearingTheKeys(evidence, area, earlier))),
                        RangeWords.returns(evidence, blocks))
                : Prose.of(
                        "Requests for {} are far slower than the rest. They are {}.{}",
                        RangeWords.rows(evidence, blocks),
                        RangeWords.share(evidence, area),
                        RangeWords.returns(evidence, blocks));
        Finding finding = new Finding(
                Kind.SLOW_RANGE,
                Severity.WARNING,
                Suspect.remark(Affected.remark(summary, affected), suspect),
                regions,
                null,
                List.of());
        Optional<Fix> ofTheCause = stampede.map(Stampede::fix).or(() -> suspect.map(Suspect::fix));
        return Diagnosis.of(
                finding,
                search -> ofTheCause
                        .map(List::of)
                        .orElseGet(() -> Stream.concat(
                                        affected.map(Affected::fix).stream(),
                                        fixes(evidence, area, everywhere, affected.isEmpty()).stream())
                                .toList()));
    }

    /** @param allAlike whether the slow requests are like the others there, so that the area's main caller is theirs too */
    static List<Fix> fixes(Evidence evidence, Area area, boolean everywhere, boolean allAlike) {
        Optional<Fix> ofAServer = Callers.server(evidence, area);
        if (ofAServer.isPresent()) {
            return allAlike ? List.of(ofAServer.get()) : List.of();
        }
        List<Fix> fixes = new ArrayList<>();
        Callers.ofTheTrouble(evidence, area, allAlike, "See what those requests ask for, and how far they travel.")
                .ifPresent(fixes::add);
        if (Trend.of(evidence, area, Tally::meanLatency).isPresent()) {
            fixes.add(
                    Candidate.inWords(
                            "Find what builds up",
                            "It gets slower by degrees, so no one event is the cause. Look for rows that gain versions or deleted cells, a backlog of compactions, or a queue or a leak in the clients."));
        } else if (everywhere) {
            fixes.add(
                    Candidate.inWords(
                            "See what changed at that time",
                            "Look at the cluster's size and load, at releases and backups, and at the clients' own pauses and network."));
        }
        if (everywhere) {
            return fixes;
        }
        if (evidence.standsOut(area).stream().noneMatch(one -> one.is(Operation.WRITE))
                && evidence.standsOut(area).stream()
                        .anyMatch(one -> one.role() == Standout.Role.AMOUNT
                                && one.column().equals(Contrast.BYTES))) {
            fixes.add(
                    Candidate.inWords(
                            "Read less of each row",
                            "These requests also move far more bytes than others. Ask only for the columns and versions that are needed."));
        }
        fixes.add(Candidate.inWords(
                "Look at what these rows hold",
                "A read is slow where it must step over much that it does not return: old versions, deleted cells, or columns that a"
                        + " filter drops. Keep fewer versions, and move what is seldom read to other rows."));
        // What rows hold does not change for a while and then change back.
        Lifetime life = Lifetime.of(evidence.index(), area);
        fixes.add(
                life.fromTheStart() || life.ongoing() ? fixes.size() : fixes.size() - 1,
                Candidate.inWords(
                        "Check the node that serves them",
                        "If the rows are ordinary, their node may be ailing, or busy with a table that this log does not show."));
        return fixes;
    }
}
