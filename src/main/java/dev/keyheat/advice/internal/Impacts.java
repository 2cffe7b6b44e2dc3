package dev.keyheat.advice.internal;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.time.Moment;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Impact;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.KeySorts;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Measurement;
import dev.keyheat.advice.internal.evidence.Trend;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.Coverage;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.contrast.internal.Contrast;
import dev.keyheat.contrast.internal.Draw;
import dev.keyheat.contrast.internal.Tally;
import dev.keyheat.index.Region;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Measures each finding, and adds to its summary when it happens and what it does to latency and failures. */
final class Impacts {
    /** Mean latencies differ by less than this between any two parts of a log. */
    private static final double NOTABLY_SLOWER = 1.5;

    /** A share of failures is worth a word if it is this much, and twice the usual. */
    private static final double NOTABLY_FAILING = 0.01;

    /** A mean of fewer records than this is too rough to compare. */
    private static final int LEAST_RECORDS = 20;

    /** These do not begin or end, or else say so in words of their own. */
    private static final Set<Kind> TIMELESS = EnumSet.of(
            Kind.PERIODIC,
            Kind.UNREVERSED_DOMAIN,
            Kind.UNPADDED_NUMBER,
            Kind.OVERSIZED_KEY,
            Kind.MUTABLE_KEY,
            Kind.QUIET_RANGE,
            Kind.BATCHES,
            Kind.TREND,
            Kind.WRITE_CHANGE,
            Kind.READ_CHANGE);

    private static final Set<Kind> OF_THE_WHOLE_LOAD = EnumSet.of(Kind.BURST, Kind.TREND, Kind.PERIODIC);

    /** As much as a column's value must differ by to stand out. */
    private static final double NOTABLY_COMMONER = 0.2;

    private Impacts() {}

    static Diagnosis measure(Evidence evidence, Diagnosis diagnosis, List<Diagnosis> all) {
        Area area = diagnosis.finding().kind() == Kind.PERIODIC
                ? ordinaryPeaks(evidence, diagnosis, all)
                : diagnosis.area();
        Lifetime life = Lifetime.of(evidence.index(), diagnosis.area());
        Measurement measured = evidence.measure(area);
        Impact.Change latency = change(evidence, measured, Tally::meanLatency, Impacts::isSlower);
        Impact.Change failures = evidence.index().hasStatus()
                ? change(evidence, measured, Tally::failedShare, Impacts::isFailing)
                : null;
        Prose summary = diagnosis.finding().summary();
        if (!life.isThroughout() && !TIMELESS.contains(diagnosis.finding().kind())) {
            summary = summary.then("{}", when(evidence, life));
        }
        summary = withSortOfKey(evidence, diagnosis, summary);
        Optional<Prose> growth = growth(evidence, diagnosis);
        summary = growth.isPresent() ? summary.then("{}", growth.get()) : summary;
        boolean enough = Math.min(measured.inside().records(), measured.usual().records()) >= LEAST_RECORDS;
        Optional<Contrast> own = OwnAccesses.againstTheRest(evidence, diagnosis, area);
        if (own.isPresent() && diagnosis.finding().kind() == Kind.WIDE_SCAN) {
            summary = withLatencyOfScans(summary, own.get());
        } else if (enough
                && latency != null
                && isSlower(latency)
                && !leavesItTo(Kind.SLOW_RANGE, diagnosis, all)
                && !holdsSlowerTrouble(evidence, diagnosis, latency, all)) {
            summary = summary.then(
                    "Mean latency there is {}, against {} {}.",
                    Figures.duration(latency.inside()),
                    Figures.duration(latency.usual()),
                    baseline(latency, life));
        }
        if (enough && !leavesItTo(Kind.FAILING_RANGE, diagnosis, all) && failures != null && isFailing(failures)) {
            summary = summary.then(
                    "{} of the requests there fail, against {} {}.",
                    Figures.percent(failures.inside()),
                    failures.usual() > 0 ? Figures.percent(failures.usual()) : "none",
                    baseline(failures, life));
        }
        return diagnosis.measured(
                summary,
                new Impact(
                        diagnosis.share().orElse(measured.share()),
                        life.ongoing(),
                        latency,
                        failures,
                        own.map(OwnAccesses::callersOf).orElseGet(() -> evidence.standsOut(area))));
    }

    /** A change in the whole load may be that of one word behind every id. */
    private static Prose withSortOfKey(Evidence evidence, Diagnosis diagnosis, Prose summary) {
        IntPredicate inside = record -> diagnosis.area().holds(evidence.index(), record);
        return Optional.of(diagnosis)
                .filter(own -> OF_THE_WHOLE_LOAD.contains(own.finding().kind()))
                .flatMap(own -> KeySorts.standingOut(evidence, inside, inside.negate()))
                .filter(sort -> sort.shareInside() - sort.shareOutside() >= NOTABLY_COMMONER)
                .map(sort -> summary.then(
                        "Keys like {} have {} of {}, against {} of the rest of the log.",
                        sort.pattern(),
                        Standout.percent(sort.shareInside()),
                        diagnosis.finding().kind() == Kind.PERIODIC ? "the peaks" : "it",
                        Standout.percent(sort.shareOutside())))
                .orElse(summary);
    }

    /** A job or an outage that falls into one peak says nothing of the rhythm. */
    private static Area ordinaryPeaks(Evidence evidence, Diagnosis rhythm, List<Diagnosis> all) {
        List<TimeRange> events = all.stream()
                .map(Diagnosis::area)
                .filter(area -> !Lifetime.of(evidence.index(), area).isThroughout())
                .flatMap(area -> area.times().stream())
                .toList();
        List<Region> ordinary = rhythm.area().regions().stream()
                .filter(peak -> events.stream().noneMatch(peak.time()::overlaps))
                .toList();
        return ordinary.isEmpty() ? rhythm.area() : Area.of(ordinary);
    }

    private static Prose withLatencyOfScans(Prose summary, Contrast scans) {
        double own = Draw.meanLatency(scans.inside().stream());
        double others = Draw.meanLatency(scans.outside().stream());
        return others > 0 && own >= NOTABLY_SLOWER * others
                ? summary.then(
                        "The scans there take about {} on average, against {} for other requests.",
                        Figures.duration(own),
                        Figures.duration(others))
                : summary;
    }

    /** A note does not repeat the figures of a finding that is about them in the same place, or that calls for action on the very same accesses. */
    private static boolean leavesItTo(Kind kind, Diagnosis diagnosis, List<Diagnosis> all) {
        Finding own = diagnosis.finding();
        return own.severity() == Severity.NOTE
                && own.kind() != kind
                && all.stream()
                        .anyMatch(other -> other.finding().kind() == kind
                                ? other.finding().overlaps(own.landmark())
                                : other.finding().severity() != Severity.NOTE
                                        && other.area().equals(diagnosis.area()));
    }

    /** A note's mean latency says little of its own where a part of its accesses, with a finding of their own, is far slower. */
    private static boolean holdsSlowerTrouble(
            Evidence evidence, Diagnosis note, Impact.Change latency, List<Diagnosis> all) {
        return note.finding().severity() == Severity.NOTE
                && note.finding().kind() != Kind.SLOW_RANGE
                && all.stream()
                        .filter(other -> other.finding().severity() != Severity.NOTE
                                && Coverage.holdsMost(evidence.index(), note.area(), other.area()))
                        .anyMatch(other -> other.finding().kind() == Kind.WIDE_SCAN
                                || evidence.measure(other.area())
                                                .inside()
                                                .meanLatency()
                                                .orElse(0)
                                        >= NOTABLY_SLOWER * latency.inside());
    }

    /** What a finding is about may not have come at once, and may be far worse by now than its mean says. */
    private static Optional<Prose> growth(Evidence evidence, Diagnosis diagnosis) {
        Area area = diagnosis.area();
        return switch (diagnosis.finding().kind()) {
            case SLOW_RANGE ->
                Trend.of(evidence, area, Tally::meanLatency).map(trend -> describe(trend, Figures::duration, ""));
            case FAILING_RANGE ->
                Trend.of(evidence, area, Tally::failedShare)
                        .map(trend -> describe(trend, Figures::percent, " of the requests"));
            case LARGE_ROW ->
                Trend.of(evidence, area, Tally::meanBytes).map(trend -> describe(trend, Figures::bytes, " an access"));
            case HOT_ROW, HOT_RANGE ->
                Trend.of(evidence, area, tally -> OptionalDouble.of(tally.accesses()))
                        .map(trend -> Prose.of(
                                "It keeps growing: its last quarter has {} times the load of its first.",
                                Figures.ratio(trend.last() / trend.first())))
                        .or(() -> fading(evidence, diagnosis));
            default -> Optional.empty();
        };
    }

    /** The mean share of a spike that fades is far under that of its start. */
    private static Optional<Prose> fading(Evidence evidence, Diagnosis diagnosis) {
        Region extent = diagnosis.finding().extent();
        return Optional.of(extent)
                .filter(own -> own.keys().size() == 1
                        && !Lifetime.of(evidence.index(), diagnosis.area()).fromTheStart())
                .flatMap(own ->
                        Trend.falling(own, quarter -> evidence.measure(quarter).share()))
                .map(trend -> Prose.of(
                        "It fades, from {} of the load in its first quarter to {} in its last.",
                        Figures.percent(trend.first()),
                        Figures.percent(trend.last())));
    }

    private static Prose describe(Trend trend, DoubleFunction<String> figure, String ofWhat) {
        return Prose.of(
                "It keeps getting worse, from {}{} in its first quarter to {} in its last.",
                figure.apply(trend.first()),
                ofWhat,
                figure.apply(trend.last()));
    }

    private static Prose when(Evidence evidence, Lifetime life) {
        Moment start = evidence.moment(life.time().start());
        Moment end = evidence.moment(life.time().end());
        if (life.ongoing()) {
            return Prose.of("It began at {}, and is still going at the end of the log.", start);
        } else if (life.fromTheStart()) {
            return Prose.of(
                    life.times() > 1
                            ? "It does not come again after {}."
                            : "It is there from the start of the log, and ends at {}.",
                    end);
        }
        if (life.times() > 1) {
            long since = evidence.index().bulk().time().end() - life.time().end();
            // The log may end before its next turn is due.
            return Prose.of(
                    "It comes between {} and {}{}.",
                    start,
                    end,
                    since * (life.times() - 1) > life.time().length() ? ", and not after that" : "");
        }
        return start.equals(end)
                ? Prose.of("It happens at {}.", start)
                : Prose.of("It began at {} and ended at {}.", start, end);
    }

    private static String baseline(Impact.Change change, Lifetime life) {
        return !change.overTime() ? "elsewhere" : life.ongoing() && life.times() == 1 ? "before" : "at other times";
    }

    private static boolean isSlower(Impact.Change latency) {
        return latency.inside() >= NOTABLY_SLOWER * latency.usual();
    }

    private static boolean isFailing(Impact.Change failures) {
        return failures.inside() >= Math.max(NOTABLY_FAILING, 2 * failures.usual());
    }

    /** Against the same keys at other times; but against the rest of the log where only that shows it, as for keys that are never well. */
    private static Impact.@Nullable Change change(
            Evidence evidence,
            Measurement measured,
            Function<Tally, OptionalDouble> figure,
            Predicate<Impact.Change> notable) {
        OptionalDouble inside = figure.apply(measured.inside());
        OptionalDouble usual = figure.apply(measured.usual());
        if (inside.isEmpty() || usual.isEmpty()) {
            return null;
        }
        Impact.Change own = new Impact.Change(inside.getAsDouble(), usual.getAsDouble(), measured.overTime());
        Impact.Change beside = new Impact.Change(
                own.inside(),
                figure.apply(evidence.whole().without(measured.inside())).orElse(own.usual()),
                false);
        return !notable.test(own) && notable.test(beside) ? beside : own;
    }
}
