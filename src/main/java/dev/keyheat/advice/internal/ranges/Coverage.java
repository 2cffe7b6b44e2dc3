package dev.keyheat.advice.internal.ranges;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.time.TimeRanges;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells whether an earlier finding already names a shape, so that one thing in the picture gets one number. */
public final class Coverage {
    private static final int RECORDS_TRIED = 400;

    /** A finding that marks more of the picture than this is about the whole table, and names no one shape in it. */
    private static final double MOST_OF_THE_PICTURE = 0.5;

    /** A finding with more than this many times a shape's accesses is about something else, which the shape lies in. */
    private static final double MUCH_LARGER = 2;

    private static final Set<Kind> ABOUT_SCANS = EnumSet.of(Kind.WIDE_SCAN, Kind.FAN_OUT, Kind.OVER_SALTED);

    /** Chance may put the edge of a shape this many keys too far out. */
    private static final int KEYS_OF_AN_EDGE = 50;

    private Coverage() {}

    /** Whether some finding accounts for most of the accesses of an area. */
    static boolean isNamed(Evidence evidence, Area area, List<Diagnosis> earlier) {
        Area named = Area.of(earlier.stream()
                .filter(other -> !other.blamed().isEmpty() || isLocal(evidence, other.finding()))
                .flatMap(other -> other.area().regions().stream())
                .toList());
        return holdsMost(evidence.index(), named, area) || areNamedScans(evidence, area, earlier);
    }

    /** Whether some finding that calls for action is about much the same accesses, and so tells of their trouble too. */
    public static boolean isSameAsAnother(Evidence evidence, Area area, List<Diagnosis> earlier) {
        return areNamedScans(evidence, area, earlier)
                || holders(evidence, area, earlier).anyMatch(other -> !liesWellWithin(evidence, other, area));
    }

    /** The part of a block that lies on no hot or large row, whose own finding tells of its latency and failures. */
    public static Area besideNamedRows(Evidence evidence, Block block, List<Diagnosis> earlier) {
        // Rows under a date are in use for a part of the log, and may be slow for all of that.
        boolean lifelong = 2 * evidence.measure(block.area()).inside().accesses()
                > (double) KeySet.of(block.keys()).accesses(evidence.index());
        KeySet named = KeySet.union(earlier.stream()
                .filter(other -> (other.finding().kind() == Kind.LARGE_ROW
                                || other.finding().kind() == Kind.HOT_ROW)
                        && other.finding().severity() != Severity.NOTE)
                .filter(other -> lifelong
                        || block.coincidesInTime(other.finding().extent().time()))
                .map(Diagnosis::blamed)
                .toList());
        return Area.of(block.regions().stream()
                .flatMap(region -> KeySet.of(region.keys()).without(named).ranges().stream()
                        .map(keys -> new Region(keys, region.time())))
                .toList());
    }

    /** A finding that calls for action, and has most of an area's accesses on few of its keys. */
    public static Optional<Diagnosis> holderOfMost(Evidence evidence, Area area, List<Diagnosis> earlier) {
        return holders(evidence, area, earlier)
                .filter(other -> liesWellWithin(evidence, other, area))
                .findFirst();
    }

    private static Stream<Diagnosis> holders(Evidence evidence, Area area, List<Diagnosis> earlier) {
        double own = evidence.measure(area).inside().accesses();
        return earlier.stream()
                .filter(other -> other.finding().severity() != Severity.NOTE
                        && !other.blamed().isEmpty())
                .filter(other -> holdsMost(evidence.index(), other.area(), area)
                        && evidence.measure(other.area()).inside().accesses() <= MUCH_LARGER * own);
    }

    private static boolean liesWellWithin(Evidence evidence, Diagnosis other, Area area) {
        KeySet keys = new KeySet(area.regions().stream().map(Region::keys).toList());
        return keys.size() > MUCH_LARGER * other.blamed().size() + KEYS_OF_AN_EDGE
                || (RangeWords.isWholeTable(evidence, keys.extent())
                        && !RangeWords.isWholeTable(evidence, other.blamed().extent()));
    }

    /** Scans that have a finding also draw lines and stripes where they start, and are large and slow. */
    public static boolean areNamedScans(Evidence evidence, Area area, List<Diagnosis> earlier) {
        return liesAmongNamedScans(area, earlier) && evidence.scansStandOut(area);
    }

    public static boolean liesAmongNamedScans(Area area, List<Diagnosis> earlier) {
        return earlier.stream()
                .map(Diagnosis::finding)
                .anyMatch(other -> ABOUT_SCANS.contains(other.kind())
                        && area.regions().stream().anyMatch(other::overlaps));
    }

    /** Whether a finding is a sweep that runs in most of some times, and hardly outside them. */
    public static boolean isSweptIn(List<TimeRange> times, Finding finding) {
        if (finding.kind() != Kind.SWEEP) {
            return false;
        }
        List<TimeRange> runs = Area.of(finding.regions()).times();
        return Sampling.share(times, time -> runs.stream().anyMatch(time::overlaps)) > 0.5
                && TimeRanges.length(runs) <= MUCH_LARGER * TimeRanges.length(TimeRanges.shared(runs, times));
    }

    private static boolean isLocal(Evidence evidence, Finding finding) {
        boolean stripes = finding.kind() == Kind.PERIODIC
                && RangeWords.isWholeTable(evidence, finding.extent().keys());
        return !stripes
                && finding.regions().stream().mapToDouble(Coverage::size).sum()
                        < MOST_OF_THE_PICTURE * size(evidence.index().bulk());
    }

    private static double size(Region region) {
        return (double) region.keys().size() * (double) region.time().length();
    }

    /** Whether the middle of most of an area's regions lies in another area. */
    public static boolean coversMost(Area holder, Area area) {
        return Sampling.share(
                        area.regions(),
                        region -> holder.contains(
                                region.keys().from() + region.keys().size() / 2,
                                region.time().start() + region.time().length() / 2))
                > 0.5;
    }

    /** Whether most of an area's accesses lie in another area. */
    public static boolean holdsMost(AccessIndex index, Area holder, Area area) {
        double all = 0;
        double held = 0;
        for (Area.Strip strip : area.strips()) {
            int first = index.firstRecord(strip.keys().from());
            int records = index.firstRecord(strip.keys().to()) - first;
            int[] tried = Sampling.scatter(first, records, RECORDS_TRIED).toArray();
            for (int record : tried) {
                double weight =
                        strip.holds(index.time(record)) ? (double) index.count(record) * records / tried.length : 0;
                all += weight;
                held += weight > 0 && holder.holds(index, record) ? weight : 0;
            }
        }
        return all > 0
                ? 2 * held > all
                : area.strips().stream()
                        .anyMatch(strip -> holder.contains(
                                strip.keys().from(), strip.times().get(0).start()));
    }
}
