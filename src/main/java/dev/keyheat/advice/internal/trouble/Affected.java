package dev.keyheat.advice.internal.trouble;

import dev.keyheat.access.Operation;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Fix;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Candidate;
import dev.keyheat.advice.internal.shapes.Shapes;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Contrast;
import dev.keyheat.contrast.internal.Draw;
import dev.keyheat.contrast.internal.Standouts;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * What sets the slow or failing requests of an area apart from the other requests there, as when only writes are slow. The
 * area's own standouts cannot show that, since it has the same callers as the rest of the log.
 *
 * @param what {@code slow} or {@code failing}
 */
record Affected(String what, Standout by) {
    /** A value sets them apart if this part of them have it, and no more than that part of the others. */
    private static final double NEARLY_ALL = 0.8;

    private static final double FEW = 0.5;
    /** Such a column tells how a request ended, and not who made it. */
    private static final Pattern OF_THE_OUTCOME = Pattern.compile(
            "(?i).*(err|exception|message|msg|reason|status|result|outcome|fail|success|level|severity|retr|attempt|timeout|slow|latency|duration).*");

    static Optional<Affected> slow(Evidence evidence, Area area) {
        AccessIndex index = evidence.index();
        double least = Shapes.slowLatency(index);
        IntPredicate isSlow = record -> index.latencyMicros(record) > least;
        return of("slow", evidence, area, draws(index, area, isSlow), draws(index, area, isSlow.negate()));
    }

    /** None where the requests that succeed are slow too. Those that fail have then only the shorter deadline, or more to do. */
    static Optional<Affected> failing(Evidence evidence, Area area) {
        AccessIndex index = evidence.index();
        List<Draw> succeeded = draws(index, area, record -> !index.failed(record));
        double quick =
                Sampling.quantile(succeeded.stream().mapToDouble(draw -> (double) draw.latency()), 1 - NEARLY_ALL);
        return index.hasLatency() && quick > Shapes.slowLatency(index)
                ? Optional.empty()
                : of("failing", evidence, area, draws(index, area, index::failed), succeeded);
    }

    /** Whether an area is slow only for its scans: its other requests take about as long as they do elsewhere. */
    static boolean areScans(Evidence evidence, Area area) {
        Contrast contrast = Contrast.of(evidence.index(), area);
        Predicate<Draw> isOther = draw -> draw.operation() != Operation.SCAN;
        double beside = Draw.meanLatency(contrast.inside().stream().filter(isOther));
        return beside
                        < SlowRanges.VISIBLE_FACTOR
                                * Draw.meanLatency(contrast.outside().stream().filter(isOther))
                && evidence.measure(area).inside().meanLatency().orElse(0) >= SlowRanges.VISIBLE_FACTOR * beside
                && !draws(evidence.index(), area, record -> evidence.index().operation(record) == Operation.SCAN)
                        .isEmpty();
    }

    private static List<Draw> draws(AccessIndex index, Area area, IntPredicate wanted) {
        KeyRange keys = area.keyExtent().orElseThrow();
        return Draw.among(index, keys, record -> wanted.test(record) && area.holds(index, record));
    }

    private static Optional<Affected> of(
            String what, Evidence evidence, Area area, List<Draw> troubled, List<Draw> others) {
        return Standouts.of(Contrast.of(evidence.index(), troubled, others)).stream()
                .filter(one -> one.role() == Standout.Role.OPERATION
                        || (one.role() == Standout.Role.WHO
                                && !OF_THE_OUTCOME.matcher(one.column()).matches()))
                .filter(one -> one.shareInside() >= NEARLY_ALL && one.shareOutside() <= FEW)
                .filter(one -> evidence.standsOut(area).stream()
                        .noneMatch(known ->
                                known.condition().equals(one.condition()) && known.shareInside() >= NEARLY_ALL))
                .max(Comparator.comparingDouble(one -> one.shareInside() - one.shareOutside()))
                .map(one -> new Affected(what, one));
    }

    /** A finding's summary, and then a sentence on who is affected, if some are and others not. */
    static Prose remark(Prose summary, Optional<Affected> affected) {
        return affected.map(found -> summary.then("{}", found.describe())).orElse(summary);
    }

    private Prose describe() {
        return Prose.of(
                "Of the {} requests there, {} {}, against {} of the others.",
                what,
                Standout.percent(by.shareInside()),
                by.role() == Standout.Role.OPERATION
                        ? Prose.of("are {}s", by.value().toString())
                        : Prose.of("have {} {}", Printable.line(by.column()), by.value()),
                Standout.percent(by.shareOutside()));
    }

    Fix fix() {
        if (by.role() == Standout.Role.WHO) {
            return Callers.server(by)
                    .orElseGet(() -> Candidate.inWords(
                            "Start with the " + Printable.line(by.column()) + " that is affected",
                            "Other requests for the same keys fare better than those with {} {}. Look at its release, its network, its deadlines and its quota.",
                            Printable.line(by.column()),
                            by.value()));
        }
        return Candidate.inWords(
                "Look at what only " + by.value() + "s depend on",
                "Other requests for the same keys fare better. {}",
                by.is(Operation.WRITE) || by.is(Operation.DELETE)
                        ? "A change may have a quota of its own, and waits for the commit log, for replicas and locks, and for flushes that are behind."
                        : "A read depends on warm caches, and on how many files, versions and deleted cells it must step over.");
    }
}
