package dev.keyheat.advice.internal.queries;

import dev.keyheat.access.Access;
import dev.keyheat.access.Figures;
import dev.keyheat.access.Scan;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Trend;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.trial.ScanLoad.Crossing;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.Epoch;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Scans read a whole history with no limit, and so return more as that grows. Only the rows returned can show it: the logged ones grow in any log. */
final class GrowingScans {
    /** Fewer rows than this are one page, however they grew. */
    private static final int LEAST_ROWS = 100;

    /** Histories differ so widely in length that the mean of fewer scans is chance. */
    private static final int FEWEST_IN_A_QUARTER = 30;

    private GrowingScans() {}

    static Optional<Diagnosis> of(Evidence evidence, RowType type) {
        AccessIndex index = evidence.index();
        List<Crossing> all = evidence.scans(type).sample();
        List<Crossing> unlimited = all.stream()
                .filter(crossing -> scan(index, crossing).limit() == Access.UNKNOWN
                        && scan(index, crossing).rowsReturned() != Access.UNKNOWN)
                .toList();
        Optional<KeyField> order = type.schema().firstMoving();
        return Trend.of(quarter -> meanRows(index, unlimited, quarter))
                .filter(trend -> trend.last() >= LEAST_ROWS && order.isPresent())
                .map(trend -> Prose.of(
                        "{} have no limit, and return more rows as the histories that they read grow: {} on average in the log's first quarter, and {} in its last.",
                        Figures.counted(
                                Math.round((double) evidence.scans(type).count() * unlimited.size() / all.size()),
                                "scan"),
                        Figures.whole(Math.round(trend.first())),
                        Figures.whole(Math.round(trend.last()))))
                .map(summary -> Diagnosis.of(
                        new Finding(
                                Kind.WIDE_SCAN, Severity.WARNING, summary, regions(index, unlimited), null, List.of()),
                        search -> fixes(order.orElseThrow())));
    }

    private static List<Region> regions(AccessIndex index, List<Crossing> scans) {
        return List.of(new Region(
                scans.stream().map(Crossing::keys).reduce(KeyRange::span).orElseThrow(), index.time()));
    }

    private static double meanRows(AccessIndex index, List<Crossing> scans, int quarter) {
        long[] rows = scans.stream()
                .filter(crossing -> Trend.part(index.bulk().time(), quarter).contains(index.time(crossing.record())))
                .mapToLong(crossing -> scan(index, crossing).rowsReturned())
                .toArray();
        return rows.length < FEWEST_IN_A_QUARTER
                ? 0
                : (double) Arrays.stream(rows).sum() / rows.length;
    }

    private static List<Fix> fixes(KeyField order) {
        return List.of(
                Candidate.inWords(
                        "Read the newest rows, a page at a time",
                        "The key can stay. {} with a limit, and start the next page behind the last key of this one. A caller that has the older rows need only ask for those since.",
                        order.encoding() instanceof Epoch epoch && epoch.reversed() ? "Scan" : "Scan in reverse"),
                Candidate.inWords(
                        "Let old rows expire",
                        "If nobody needs them after some time, have the store drop them by age. That bounds every scan."));
    }

    private static Scan scan(AccessIndex index, Crossing crossing) {
        return Objects.requireNonNull(index.scan(crossing.record()));
    }
}
