package dev.keyheat.advice.internal.queries;

import static dev.keyheat.advice.internal.queries.WideScan.scan;

import dev.keyheat.access.Access;
import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.access.internal.Rounding;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.ScanColumnHints;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Trend;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.trial.ScanLoad;
import dev.keyheat.advice.internal.trial.ScanLoad.Crossing;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Contrast;
import dev.keyheat.contrast.internal.Draw;
import dev.keyheat.contrast.internal.Standouts;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.Epoch;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToLongFunction;

/** Scans read a whole history with no limit, and so return more as that grows, or far more than a page. Only the rows returned can show it: the logged ones grow in any log. */
final class UnlimitedScans {
    /** Fewer rows than this are one page, however they grew. */
    private static final int LEAST_ROWS = 100;

    /** Histories differ so widely in length that the mean of fewer scans is chance. */
    private static final int FEWEST_IN_A_QUARTER = 30;

    /** Fewer sampled scans than this may be somebody looking into the table. */
    private static final int FEWEST_OF_A_QUERY = 8;

    /** Some callers want a few pages at once. */
    private static final int TIMES_A_PAGE = 10;

    private static final int FAR_FEWER = 10;

    private UnlimitedScans() {}

    static Optional<Diagnosis> of(Evidence evidence, RowType type) {
        AccessIndex index = evidence.index();
        List<Crossing> all = evidence.scans(type).sample();
        List<Crossing> unlimited = all.stream()
                .filter(crossing -> scan(index, crossing).limit() == Access.UNKNOWN
                        && scan(index, crossing).rowsReturned() != Access.UNKNOWN)
                .toList();
        return besidePages(evidence, type, all, unlimited)
                .or(() -> growing(evidence, type, unlimited))
                .or(() -> swollen(evidence, type, unlimited));
    }

    /** The same query has a limit in some callers, and none in others. */
    private static Optional<Diagnosis> besidePages(
            Evidence evidence, RowType type, List<Crossing> all, List<Crossing> unlimited) {
        AccessIndex index = evidence.index();
        List<Crossing> paged = all.stream()
                .filter(crossing -> scan(index, crossing).limit() != Access.UNKNOWN)
                .toList();
        double page = Sampling.median(paged.stream()
                .mapToDouble(crossing -> (double) scan(index, crossing).limit()));
        double rows = Sampling.median(unlimited.stream()
                .mapToDouble(crossing -> (double) scan(index, crossing).rowsReturned()));
        if (paged.size() < FEWEST_IN_A_QUARTER
                || unlimited.size() < FEWEST_OF_A_QUERY
                || rows < Math.max(LEAST_ROWS, TIMES_A_PAGE * page)) {
            return Optional.empty();
        }
        Prose summary = Prose.of(
                "{} have no limit and return about {} rows each, where the other scans of such rows stop at {}.{}",
                count(evidence, type, unlimited),
                Figures.whole(Rounding.toTwoDigits(rows)),
                Figures.whole(Math.round(page)),
                callerOfTheUnlimited(index, type));
        Region region = new Region(keysOf(unlimited), WideScan.life(index, unlimited));
        return Optional.of(Diagnosis.of(
                new Finding(Kind.WIDE_SCAN, Severity.WARNING, summary, List.of(region), null, List.of()),
                search -> type.schema().firstMoving().map(UnlimitedScans::fixes).orElse(List.of(limit()))));
    }

    /** A sentence, with a space before it; nothing if no column sets them apart from the scans with a limit. */
    private static Prose callerOfTheUnlimited(AccessIndex index, RowType type) {
        Function<Boolean, List<Draw>> scans =
                limited -> Draw.among(index, type.keys().extent(), record -> {
                    Scan scan = index.operation(record) == Operation.SCAN ? index.scan(record) : null;
                    return scan != null && (scan.limit() != Access.UNKNOWN) == limited;
                });
        return Standouts.of(Contrast.of(index, scans.apply(false), scans.apply(true))).stream()
                .filter(one -> one.role() == Standout.Role.WHO
                        && one.shareInside() > 0.5
                        && !ScanColumnHints.include(one.column()))
                .findFirst()
                .map(one -> Prose.of(" Most of them have {} {}.", Printable.line(one.column()), one.value()))
                .orElse(Prose.of(""));
    }

    private static String count(Evidence evidence, RowType type, List<Crossing> some) {
        ScanLoad all = evidence.scans(type);
        return Figures.counted(
                Math.round((double) all.count() * some.size() / all.sample().size()), "scan");
    }

    private static Optional<Diagnosis> growing(Evidence evidence, RowType type, List<Crossing> unlimited) {
        AccessIndex index = evidence.index();
        Optional<KeyField> order = type.schema().firstMoving();
        return Trend.of(quarter -> meanRows(index, unlimited, quarter))
                .filter(trend -> trend.last() >= LEAST_ROWS && order.isPresent())
                .map(trend -> Prose.of(
                        "{} have no limit, and return more rows as the histories that they read grow: {} on average in the log's first quarter, and {} in its last.",
                        count(evidence, type, unlimited),
                        Figures.whole(Math.round(trend.first())),
                        Figures.whole(Math.round(trend.last()))))
                .map(summary -> Diagnosis.of(
                        new Finding(
                                Kind.WIDE_SCAN,
                                Severity.WARNING,
                                summary,
                                List.of(new Region(keysOf(unlimited), index.time())),
                                null,
                                List.of()),
                        search -> fixes(order.orElseThrow())));
    }

    /** Whatever the rows' order, the same scans come to return many times as many: a limit is lost, or nothing takes rows away. */
    private static Optional<Diagnosis> swollen(Evidence evidence, RowType type, List<Crossing> unlimited) {
        AccessIndex index = evidence.index();
        double first = meanRows(index, unlimited, 0);
        double last = meanRows(index, unlimited, Trend.PARTS - 1);
        if (first <= 0 || last < Math.max(LEAST_ROWS, TIMES_A_PAGE * first)) {
            return Optional.empty();
        }
        List<Crossing> large = unlimited.stream()
                .filter(crossing -> (double) scan(index, crossing).rowsReturned() > Math.sqrt(first * last))
                .toList();
        boolean undeleted = deletesHaveStopped(evidence, type);
        Prose summary = Prose.of(
                "Scans with no limit, such as one from {}, return {} rows on average in the log's first quarter, and {} in its last.{}",
                index.key(large.get(large.size() / 2).keys().from()),
                Figures.whole(Math.round(first)),
                Figures.whole(Math.round(last)),
                undeleted ? " The deletes of these rows stop meanwhile, so the rows pile up." : "");
        Fix cause = undeleted
                ? Candidate.inWords(
                        "Find out why the deletes stopped",
                        "A job or a consumer that took these rows away may have died. Once it runs again, let it clear the backlog at a limited rate.")
                : Candidate.inWords(
                        "Find out what changed in these scans",
                        "Look for a release that dropped a limit or widened a range then, and consider rolling it back.");
        Region region = new Region(keysOf(large), WideScan.life(index, large));
        return Optional.of(Diagnosis.of(
                new Finding(Kind.WIDE_SCAN, Severity.WARNING, summary, List.of(region), null, List.of()),
                search -> List.of(cause, limit())));
    }

    private static Fix limit() {
        return Candidate.inWords(
                "Give the scans a limit",
                "The key can stay. Read a page at a time, and start each page after the last key of the one before.");
    }

    private static boolean deletesHaveStopped(Evidence evidence, RowType type) {
        IntToLongFunction deletes = quarter -> evidence.sample(type).draws().stream()
                .filter(draw -> draw.operation() == Operation.DELETE
                        && Trend.part(evidence.index().bulk().time(), quarter).contains(draw.time()))
                .count();
        return deletes.applyAsLong(0) >= FEWEST_IN_A_QUARTER
                && deletes.applyAsLong(0) > FAR_FEWER * deletes.applyAsLong(Trend.PARTS - 1);
    }

    static KeyRange keysOf(List<Crossing> scans) {
        return scans.stream().map(Crossing::keys).reduce(KeyRange::span).orElseThrow();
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
}
