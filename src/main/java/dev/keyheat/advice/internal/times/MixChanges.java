package dev.keyheat.advice.internal.times;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Tally;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes stop while reads go on, or the rarer of the two multiplies. That is plain in its own picture, and faint in the one
 * of operations. It is always a note, and speaks only of a change that no other finding tells of.
 */
public final class MixChanges implements Detector {
    /** A side must change by this factor, both in its rate and against the other side. */
    static final double LEAST_FACTOR = 2;

    /** Against the times just beside it, less is enough, since its edges may be soft. */
    private static final double AT_THE_EDGES = 1.5;

    /** A side with less of the log than this is strays, whose picture is a few specks. */
    private static final double LEAST_SHARE = 0.005;

    /** A block must gain or lose this part of all its side's accesses, or it is a speck in that picture. */
    private static final double LEAST_PART_OF_THE_SIDE = 0.02;

    /** Two sets of times with this correlation, or its negative, have the same edges in the picture. */
    private static final double SAME_EDGES = 0.5;

    /** With this one, they are the same to within the search's own error. */
    private static final double ONE_CAUSE = 0.85;

    /** A sweep with this part of what a change adds or takes away makes it, by coming or by ending. */
    private static final double OF_A_SWEEP = 0.5;

    /** More changes of one side than this share a note. */
    private static final int MOST_NOTES = 2;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        if (!evidence.index().info().clock().hasRates()) {
            return List.of();
        }
        List<MixChange> changes = new ArrayList<>();
        for (Block block : evidence.shapes().mixed()) {
            Stream.of(true, false)
                    .map(writes -> MixChange.of(evidence, block, writes))
                    .filter(MixChanges::shows)
                    .findFirst()
                    .filter(change -> changes.stream().noneMatch(other -> areOne(other, change)))
                    .ifPresent(changes::add);
        }
        changes.removeIf(
                change -> isSwept(change, earlier) || earlier.stream().anyMatch(other -> tellsOf(other, change)));
        return Stream.of(Kind.WRITE_CHANGE, Kind.READ_CHANGE)
                .flatMap(kind -> notes(
                        changes.stream().filter(change -> change.kind() == kind).toList()))
                .toList();
    }

    /** Changes at the same times have one cause, and share a note. */
    private static Stream<Diagnosis> notes(List<MixChange> changes) {
        List<List<MixChange>> groups = new ArrayList<>();
        for (MixChange change : changes) {
            groups.stream()
                    .filter(group -> Math.abs(group.get(0).correlation(change.times())) >= ONE_CAUSE)
                    .findFirst()
                    .ifPresentOrElse(group -> group.add(change), () -> groups.add(new ArrayList<>(List.of(change))));
        }
        return groups.size() > MOST_NOTES
                ? Stream.of(note(MixWords.ofMany(changes), changes))
                : groups.stream().map(group -> note(MixWords.of(group), group));
    }

    private static Diagnosis note(Prose summary, List<MixChange> changes) {
        List<Block> blocks = changes.stream().map(MixChange::block).toList();
        return Diagnosis.of(new Finding(
                changes.get(0).kind(), Severity.NOTE, summary, RangeWords.regions(blocks), null, List.of()));
    }

    /** Where a side is most of the load at all times, the picture of operations shows what it does. */
    private static boolean shows(MixChange change) {
        if (change.otherTimes().isEmpty()) {
            return false;
        }
        Tally whole = change.evidence().whole();
        double ofTheSide = change.side(whole);
        double against = change.factor() / change.otherSide().factor();
        return (change.rises()
                        ? Math.min(change.factor(), against) >= LEAST_FACTOR
                        : Math.max(change.factor(), against) <= 1 / LEAST_FACTOR)
                && Math.min(change.share(change.times()), change.share(change.otherTimes())) < 0.5
                && ofTheSide >= LEAST_SHARE * whole.accesses()
                && change.amount() >= LEAST_PART_OF_THE_SIDE * ofTheSide
                && (change.standsOutBy(AT_THE_EDGES) || change.isByDegrees());
    }

    /** The search of each side may find the same block, and a change that fades may be found again in its first part. */
    private static boolean areOne(MixChange one, MixChange other) {
        boolean within = one.kind() == other.kind()
                && one.rises() == other.rises()
                && 2 * TimeRanges.length(TimeRanges.shared(one.times(), other.times()))
                        > TimeRanges.length(other.times());
        return one.block().keys().overlaps(other.block().keys()) && (within || haveTheSameEdges(one, other.times()));
    }

    private static boolean isSwept(MixChange change, List<Diagnosis> earlier) {
        return earlier.stream()
                        .filter(other -> other.finding().kind() == Kind.SWEEP
                                && other.finding()
                                        .extent()
                                        .keys()
                                        .overlaps(change.block().keys()))
                        .mapToDouble(other -> change.side(
                                change.evidence().measure(other.area()).inside()))
                        .sum()
                >= OF_A_SWEEP * change.amount();
    }

    private static boolean tellsOf(Diagnosis other, MixChange change) {
        List<TimeRange> times = Area.of(other.area().regions().stream()
                        .filter(region -> region.keys().overlaps(change.block().keys()))
                        .toList())
                .times();
        return switch (other.finding().kind()) {
            case SLOW_RANGE, FAILING_RANGE, LARGE_ROW -> false;
            case WIDE_SCAN, FAN_OUT, OVER_SALTED -> !times.isEmpty() && !change.writes();
            case HOT_RANGE ->
                (change.carriesTheLoad() && haveTheSameEdges(change, times)) || isMostOf(change, other, times);
            default -> change.carriesTheLoad() && haveTheSameEdges(change, times);
        };
    }

    /** Whether a rise is made of a range that comes and goes. Its spells may have been found as one long time. */
    private static boolean isMostOf(MixChange change, Diagnosis other, List<TimeRange> times) {
        return change.rises()
                && times.size() > 1
                && 2 * change.side(change.evidence().measure(other.area()).inside())
                        > change.side(
                                change.evidence().measure(change.block().area()).inside())
                && 2 * TimeRanges.length(times) < TimeRanges.length(change.times());
    }

    private static boolean haveTheSameEdges(MixChange change, List<TimeRange> times) {
        return Math.abs(change.correlation(times)) >= SAME_EDGES;
    }
}
