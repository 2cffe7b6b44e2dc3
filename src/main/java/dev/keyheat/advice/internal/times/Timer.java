package dev.keyheat.advice.internal.times;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.LoadCurve;
import dev.keyheat.advice.internal.evidence.Rhythm;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.Coverage;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Brief, high peaks that come too often to show in the whole of a long log, as those of a job every five minutes do. The
 * picture and the replay average them away, so the cluster meets far more than either says.
 */
public final class Timer implements Detector {
    /** The log is cut into so many parts, of which a few far apart are looked at closely. */
    private static final int PARTS = 16;

    private static final List<Integer> LOOKED_AT = List.of(2, 7, 12);

    /** High peaks stand out among few records, and need short steps. */
    private static final int RECORDS_A_STEP = 2;

    /** Lower peaks than this many times the load between them are no surprise to a cluster. */
    private static final double LEAST_SWING = 3;

    /** Two cycles that differ by less than this factor are one, measured twice. */
    private static final double SAME_CYCLE = 1.1;

    /** A rhythm of the whole log that is not this many times as slow is the same one, blurred. */
    private static final int FAR_SLOWER = 8;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        if (Periodic.hasANamedQuery(earlier)) {
            return List.of();
        }
        TimeRange log = evidence.index().bulk().time();
        List<Rhythm> found = LOOKED_AT.stream()
                .map(part -> new TimeRange(
                        log.start() + log.length() / PARTS * part, log.start() + log.length() / PARTS * (part + 1)))
                .filter(time -> time.length() > 0)
                .flatMap(time -> Rhythm.of(evidence.curve(time, RECORDS_A_STEP), Optional.empty()).stream())
                .filter(rhythm -> rhythm.busy() >= LEAST_SWING * rhythm.quiet())
                .sorted(Comparator.comparingLong(Rhythm::length))
                .toList();
        if (found.size() < LOOKED_AT.size()
                || (double) found.get(found.size() - 1).length()
                        > SAME_CYCLE * (double) found.get(0).length()
                || evidence.rhythm()
                        .filter(whole ->
                                whole.length() < FAR_SLOWER * found.get(0).length())
                        .isPresent()) {
            return List.of();
        }
        Rhythm rhythm = found.get(found.size() / 2);
        KeyRange keys = keysOf(evidence, rhythm);
        List<Region> regions = List.of(new Region(keys, log));
        if (Coverage.areNamedScans(evidence, Area.of(regions), earlier)) {
            return List.of();
        }
        LoadCurve curve = rhythm.curve();
        Prose summary = Prose.of(
                "Every {}, the load jumps from about {} to {}, for about {}.{} That is too quick to show in the whole picture: zoom in to see it. {}",
                TimeText.utc(evidence.index().info().clock()).each(rhythm.length()),
                Figures.rate(curve.rate(rhythm.quiet())),
                Figures.rate(curve.rate(rhythm.peak()), curve.rate(rhythm.quiet())),
                evidence.length(rhythm.peakLength()),
                RangeWords.unlessAll(evidence, "The peaks are mostly on", keys),
                Periodic.SPREAD_THE_WORK);
        return List.of(Diagnosis.of(new Finding(Kind.PERIODIC, Severity.NOTE, summary, regions, null, List.of())));
    }

    /** The bright range that has most of what the peaks add, or else all keys. */
    private static KeyRange keysOf(Evidence evidence, Rhythm rhythm) {
        double added = rhythm.curve().rate(rhythm.busy() - rhythm.quiet());
        List<TimeRange> peaks = Sampling.spread(rhythm.rises(), PARTS);
        return evidence.shapes().busy().stream()
                .map(Block::keys)
                .sorted(Comparator.comparingInt(KeyRange::size))
                .filter(keys -> 2 * evidence.rate(Diagnosis.areaOf(KeySet.of(keys), peaks)) > added)
                .findFirst()
                .orElse(evidence.index().whole().keys());
    }
}
