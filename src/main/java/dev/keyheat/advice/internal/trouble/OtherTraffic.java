package dev.keyheat.advice.internal.trouble;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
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
import dev.keyheat.advice.internal.ranges.Coverage;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Contrast;
import dev.keyheat.contrast.internal.Draw;
import dev.keyheat.contrast.internal.Tally;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;

/** The suspects that are a part of the log's own traffic: a job, a hotspot, one caller or one row type. */
final class OtherTraffic {
    /** The load of a log wanders by less than this factor. */
    private static final double BUSIER = 1.5;

    /** Two things come together if each spends this part of its time beside the other. */
    private static final double TOGETHER = 0.75;

    /** A median of fewer records than this is chance. */
    private static final int FEWEST_TO_TELL = 30;

    /** The other row types have their usual few failures meanwhile. */
    private static final double ALL_OF_ONE_TYPE = 0.9;

    /** A caller with this part of a load makes it, and the others only keep their usual rate. */
    private static final double OF_ONE_CALLER = 0.8;

    /** Beside this part of the load, too little is left to show that other keys fare better. */
    private static final double ALL_OF_THE_LOAD = 0.995;

    private OtherTraffic() {}

    /** Where keys follow the clock, those in use at some time are only a part of the table, and have all its load. */
    static boolean isEverywhere(Evidence evidence, List<Block> blocks) {
        return RangeWords.isWholeTable(evidence, blocks.get(0).keys())
                || evidence.measure(blocks.get(0).area()).share() > ALL_OF_THE_LOAD;
    }

    /** For trouble all over the table. */
    static Optional<Suspect> beside(Evidence evidence, Block block, Area area, List<Diagnosis> earlier) {
        return sweep(evidence, area, earlier)
                .or(() -> scans(evidence, block, earlier))
                .or(() -> hotspotWith(area, earlier).map(OtherTraffic::hotspot))
                .or(() -> load(evidence, area));
    }

    /** For slow requests alone: scans or a sweep that come and go, and beside which the other requests are far slower than at other times. */
    static Optional<Suspect> jobWithin(Evidence evidence, Area area, List<Diagnosis> earlier) {
        if (Lifetime.of(evidence.index(), area).isSteady()) {
            return Optional.empty();
        }
        boolean swept = earlier.stream().anyMatch(other -> Coverage.isSweptIn(area.times(), other.finding()));
        // A job is told from the other requests by its caller or, in a log that names none, by its operation.
        return evidence.standsOut(area).stream()
                .filter(one -> swept
                        ? one.role() == Standout.Role.WHO || one.role() == Standout.Role.OPERATION
                        : one.is(Operation.SCAN))
                .flatMap(own -> slowingTheOthers(evidence, area, own).stream())
                .findFirst();
    }

    private static Optional<Suspect> slowingTheOthers(Evidence evidence, Area area, Standout own) {
        Contrast contrast = Contrast.of(evidence.index(), area);
        double beside = latencyBeside(own, contrast.inside());
        double usual = latencyBeside(own, contrast.outside());
        return usual > 0 && beside >= SlowRanges.LEAST_FACTOR * usual
                ? Optional.of(Suspect.job(
                        evidence,
                        (own.is(Operation.SCAN) ? "Scans run" : "A job sweeps the table")
                                + " meanwhile, and the other requests then take " + Figures.ratio(beside / usual)
                                + " times as long."))
                : Optional.empty();
    }

    /** The median; 0 if the other requests are too few to tell. */
    private static double latencyBeside(Standout own, List<Draw> draws) {
        double[] others = draws.stream()
                .filter(draw -> !own.is(draw.operation())
                        && !own.value().equals(draw.columns().get(own.column())))
                .filter(draw -> draw.latency() >= 0)
                .mapToDouble(Draw::latency)
                .toArray();
        return others.length < FEWEST_TO_TELL ? 0 : Sampling.median(Arrays.stream(others));
    }

    /** The end of a sentence on trouble all over the table; nothing if a hotspot may be its cause, or has most of its requests. */
    static String clearingTheKeys(Evidence evidence, Area area, List<Diagnosis> earlier) {
        boolean onAHotspot = earlier.stream()
                .anyMatch(other -> other.finding().severity() == Severity.HOTSPOT
                        && Coverage.holdsMost(evidence.index(), other.area(), area));
        return onAHotspot || hotspotWith(area, earlier).isPresent() ? "" : ", so no key is the cause";
    }

    /** A hotspot that comes and goes with an area. */
    private static Optional<Finding> hotspotWith(Area area, List<Diagnosis> earlier) {
        return earlier.stream()
                .filter(other -> other.finding().severity() == Severity.HOTSPOT)
                .filter(other -> comeTogether(other.area().times(), area.times()))
                .map(Diagnosis::finding)
                .findFirst();
    }

    private static boolean comeTogether(List<TimeRange> some, List<TimeRange> others) {
        return TimeRanges.length(TimeRanges.shared(some, others))
                >= TOGETHER * Math.max(TimeRanges.length(some), TimeRanges.length(others));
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

    private static Optional<Suspect> sweep(Evidence evidence, Area area, List<Diagnosis> earlier) {
        return earlier.stream()
                .filter(other -> Coverage.isSweptIn(area.times(), other.finding()))
                .findFirst()
                .map(sweep -> Suspect.job(evidence, "A job sweeps the table meanwhile."));
    }

    private static Optional<Suspect> scans(Evidence evidence, Block block, List<Diagnosis> earlier) {
        return earlier.stream()
                .filter(other -> other.finding().kind() == Kind.WIDE_SCAN)
                .filter(other -> Lifetime.of(evidence.index(), other.area()).isThroughout()
                        ? other.area().times().size() > 1
                                && comeTogether(other.area().times(), block.times())
                        : block.coincidesInTime(other.finding().extent().time()))
                .findFirst()
                .map(other -> Suspect.job(
                        evidence,
                        "The scans of the finding \"" + other.finding().title() + "\" run meanwhile."));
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
                                .map(caller -> slowerCaller(caller, area.times().size() > 1))
                                .orElseGet(OtherTraffic::moreNodes)))
                : Optional.empty();
    }

    private static Fix slowerCaller(Standout caller, boolean recurs) {
        return Candidate.inWords(
                "Spread out or throttle the " + Printable.line(caller.column()) + " that stands out",
                "The added load has {} {}. Let it take longer at a lower rate, with a random delay for each of its clients.{}",
                Printable.line(caller.column()),
                caller.value(),
                recurs ? " More nodes would be idle between its runs." : "");
    }

    static Fix moreNodes() {
        return Candidate.inWords(
                "Add nodes, or shed load",
                "It comes with more load, so the cluster may be too small for that. Check how busy its nodes were, and scale ahead of the peak or hold back what can wait.");
    }
}
