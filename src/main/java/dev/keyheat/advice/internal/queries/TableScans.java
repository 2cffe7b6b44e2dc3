package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.advice.internal.trial.ScanLoad;
import dev.keyheat.advice.internal.trial.ScanLoad.Crossing;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.RowType;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Scans across most of a row type that are most of the cluster's work. They are spread evenly and may want every row, so
 * they make no hotspot and waste nothing, and each is only a speck in the picture of operations.
 */
public final class TableScans implements Detector {
    /** Fewer are a job that ran once, and get a note. */
    static final int LEAST_FOR_A_WARNING = 3;

    /** With less of the work than this, scans are not what the cluster is sized for. */
    static final double MOST_OF_THE_WORK = 0.5;

    /** A row type with this part of the keys that some scans cross is what they read. */
    private static final double OF_ONE_TYPE = 0.9;

    /** These findings are about scans where they overlap their starts, and have said what there is to say. */
    private static final Set<Kind> OF_SCANS = EnumSet.of(Kind.WIDE_SCAN, Kind.FAN_OUT, Kind.OVER_SALTED);

    /** So are these, if it is scans that make their keys bright. */
    private static final Set<Kind> OF_BRIGHT_KEYS = EnumSet.of(Kind.HOT_RANGE, Kind.HOT_ROW);

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        if (!Work.of(evidence.index()).countsRows()) {
            return List.of();
        }
        return evidence.table().rowTypes().stream()
                .flatMap(type -> detect(evidence, type).stream())
                .filter(found -> !isNamed(evidence, found, earlier))
                .toList();
    }

    static boolean isNamed(Evidence evidence, Diagnosis found, List<Diagnosis> earlier) {
        return earlier.stream()
                .filter(other -> other.finding().severity() != Severity.NOTE
                        && other.finding().overlaps(found.finding().extent()))
                .anyMatch(other -> OF_SCANS.contains(other.finding().kind())
                        || (OF_BRIGHT_KEYS.contains(other.finding().kind()) && evidence.scansStandOut(other.area())));
    }

    private static Optional<Diagnosis> detect(Evidence evidence, RowType type) {
        AccessIndex index = evidence.index();
        ScanLoad load = evidence.scans(type);
        List<Crossing> wide = load.sample().stream()
                .filter(scan -> 2 * Math.min(scan.keys().size(), LongScans.rowsOf(index, scan))
                        >= type.keys().size())
                .toList();
        if (wide.isEmpty()) {
            return Optional.empty();
        }
        LongScans scans = LongScans.of(evidence, wide);
        double count = (double) load.count() * wide.size() / load.sample().size();
        // The mean is that of a sample, so the product can pass the whole.
        double share = Math.min(1, count * scans.work() / evidence.replay().totalWork());
        if (!scans.areLong() || share < MOST_OF_THE_WORK) {
            return Optional.empty();
        }
        boolean one = Math.round(count) == 1;
        Prose summary = Prose.of(
                "{} {} most of {}: at least {} rows{}. That is {} of the requests, and {} of the cluster's work. A scan is"
                        + " drawn where it starts, so it takes the map of rows scanned to see {}.",
                Figures.counted(Math.round(count), "scan"),
                one ? "crosses" : "cross",
                isOneAmongOthers(evidence, type, wide) ? Prose.of("the keys behind {}", type.name()) : "the table",
                Figures.whole(Math.round(scans.rows())),
                one ? "" : " each, on average",
                Figures.percent(count / (double) index.accesses()),
                Figures.percent(share),
                one ? "it" : "them");
        boolean recurs = count >= LEAST_FOR_A_WARNING;
        Finding finding = new Finding(
                Kind.WIDE_SCAN,
                recurs ? Severity.WARNING : Severity.NOTE,
                summary,
                List.of(starts(index, wide)),
                null,
                List.of());
        return Optional.of(Diagnosis.of(finding, search -> recurs ? scans.fixes() : List.of())
                .withShare(count / (double) index.accesses()));
    }

    /** Whether some scans keep to a row type that has a name. Those of a type behind an id cross the other types too. */
    static boolean isOneAmongOthers(Evidence evidence, RowType type, List<Crossing> scans) {
        KeyRange crossed = UnlimitedScans.keysOf(scans);
        return evidence.table().hasSeveral()
                && type.name().length() > 0
                && !(Block.isWholeTable(crossed, evidence.index())
                        && type.keys().size() < OF_ONE_TYPE * crossed.size());
    }

    private static Region starts(AccessIndex index, List<Crossing> scans) {
        Region span = scans.stream()
                .map(scan -> new Region(
                        KeyRange.of(scan.keys().from()),
                        new TimeRange(index.time(scan.record()), index.time(scan.record()) + 1)))
                .reduce(Region::span)
                .orElseThrow();
        // Scans that come again and again have not ended where the log ends before the next is due.
        long due = scans.size() < LEAST_FOR_A_WARNING ? 0 : 2 * span.time().length() / (scans.size() - 1);
        return new Region(
                span.keys(),
                Lifetime.between(index, span.time().start(), span.time().end() - 1, due));
    }
}
