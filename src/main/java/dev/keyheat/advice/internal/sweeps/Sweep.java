package dev.keyheat.advice.internal.sweeps;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.access.internal.Store;
import dev.keyheat.access.internal.status.StatusCodes;
import dev.keyheat.advice.Finding;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.advice.internal.detectors.Detector;
import dev.keyheat.advice.internal.detectors.TailLimit;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.SpellWords;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.movement.KeyHistory;
import dev.keyheat.advice.internal.movement.Spot;
import dev.keyheat.advice.internal.movement.Walk;
import dev.keyheat.advice.internal.movement.Walk.Stretch;
import dev.keyheat.cluster.Period;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import dev.keyheat.index.internal.KeyRanges;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A job or a fleet walks existing keys in order. It draws a diagonal as a tail does, but no key would change it. */
public final class Sweep implements Detector {
    /** The spots of one job have at least this part of each other's load. */
    private static final double FAINTEST_RUN = 0.33;

    /** A brief run may have only one in a hundred of its keys' records. */
    private static final int RECORDS_LOOKED_AT = 2_000;

    /** A job that reads each row and writes it back has half of each, less the usual load beside it. */
    private static final double OF_BOTH = 0.35;

    @Override
    public List<Diagnosis> detect(Evidence evidence, List<Diagnosis> earlier) {
        Predicate<Region> isNamed = region -> earlier.stream()
                .anyMatch(other -> (other.blamed().contains(region.keys().from())
                                && other.finding().overlaps(region))
                        || isItsQuery(evidence.index(), other.finding(), region));
        List<Spot> spots = withoutStrays(evidence.movement().sweeping()).stream()
                .filter(spot -> !isNamed.test(spot.region()))
                // Each step of a staircase has more than its usual load while it is current, and some adjoin by chance.
                .filter(spot -> spot.slows()
                        || evidence.timeSteps(evidence.table().at(spot.centre()))
                                .isEmpty())
                .toList();
        List<Diagonal> drawn = evidence.shapes().diagonals().stream()
                .filter(diagonal -> Sampling.share(diagonal.steps(), isNamed) <= 0.5)
                .filter(diagonal -> spots.stream().anyMatch(spot -> isOn(List.of(diagonal), spot))
                        || (!diagonal.isOfNewKeys(evidence.table())
                                && earlier.stream()
                                        .noneMatch(other -> other.blamed()
                                                .contains(
                                                        diagonal.middle().keys().from()))))
                .toList();
        Map<Operation, List<Diagonal>> jobs = byOperation(evidence, drawn, spots);
        return jobs.size() < 2
                ? note(evidence, spots, drawn, steepRuns(evidence, spots, drawn, isNamed)).stream()
                        .toList()
                : jobs.values().stream()
                        .flatMap(job ->
                                note(
                                        evidence,
                                        spots.stream()
                                                .filter(spot -> isOn(job, spot))
                                                .toList(),
                                        job,
                                        List.of())
                                        .stream())
                        .toList();
    }

    /** A query that takes a scan for each entity sends them in key order. */
    private static boolean isItsQuery(AccessIndex index, Finding other, Region region) {
        return other.kind() == Kind.FAN_OUT
                && other.overlaps(region)
                && Sampling.share(
                                KeyRanges.someRecords(index, region.keys(), RECORDS_LOOKED_AT)
                                        .filter(record -> region.time().contains(index.time(record)))
                                        .boxed()
                                        .toList(),
                                record -> index.operation(record) == Operation.SCAN)
                        > 0.5;
    }

    /** The runs that are too steep for the search for diagonals, which may have found others of the same job. */
    private static List<Diagonal> steepRuns(
            Evidence evidence, List<Spot> spots, List<Diagonal> drawn, Predicate<Region> isNamed) {
        List<Diagonal> seen = drawn.isEmpty() && !spots.isEmpty() ? SteepRuns.behind(evidence, spots) : List.of();
        List<Diagonal> runs = new ArrayList<>(seen);
        for (List<Diagonal> further : List.of(SteepRuns.inTheLoad(evidence), SteepRuns.inBlocks(evidence))) {
            List<TimeRange> known = Stream.concat(evidence.shapes().diagonals().stream(), runs.stream())
                    .map(run -> run.extent().time())
                    .toList();
            further.stream()
                    .filter(run -> known.stream().noneMatch(run.extent().time()::overlaps)
                            && run.steps().stream().noneMatch(isNamed))
                    .forEach(runs::add);
        }
        return runs;
    }

    /** Beside a job that slows the cluster, a faint spot at another time is chance, and no further run. */
    private static List<Spot> withoutStrays(List<Spot> spots) {
        List<Spot> slowing = spots.stream().filter(Spot::slows).toList();
        if (2 * slowing.size() <= spots.size()) {
            return spots;
        }
        double usual = Sampling.median(slowing.stream().mapToDouble(Spot::share));
        return spots.stream()
                .filter(spot -> spot.slows() || spot.share() >= FAINTEST_RUN * usual)
                .toList();
    }

    /** Diagonals of different operations at different times are different jobs, such as a purge and a restore. Otherwise none. */
    private static Map<Operation, List<Diagonal>> byOperation(
            Evidence evidence, List<Diagonal> diagonals, List<Spot> spots) {
        Map<Operation, List<Diagonal>> jobs = new EnumMap<>(Operation.class);
        for (Diagonal diagonal : diagonals) {
            List<Spot> own =
                    spots.stream().filter(spot -> isOn(List.of(diagonal), spot)).toList();
            if (own.isEmpty()) {
                return Map.of();
            }
            jobs.computeIfAbsent(operationOf(evidence, own), unused -> new ArrayList<>())
                    .add(diagonal);
        }
        boolean atOnce = RunWords.overlap(jobs.values().stream()
                .map(job ->
                        job.stream().map(Diagonal::extent).reduce(Region::span).orElseThrow())
                .toList());
        return atOnce ? Map.of() : jobs;
    }

    private static boolean isOn(List<Diagonal> diagonals, Spot spot) {
        return diagonals.stream().flatMap(diagonal -> diagonal.steps().stream()).anyMatch(spot.region()::overlaps);
    }

    private static Operation operationOf(Evidence evidence, List<Spot> spots) {
        return Sampling.commonest(operationsOf(evidence, spots)).orElseThrow();
    }

    private static Stream<Operation> operationsOf(Evidence evidence, List<Spot> spots) {
        return spots.stream()
                .flatMap(spot -> spot.hits().stream())
                .map(hit -> evidence.index().operation(hit.record()));
    }

    /** @param drawn the diagonals that the picture shows of it. Like the steep runs, they may be none */
    private static Optional<Diagnosis> note(
            Evidence evidence, List<Spot> spots, List<Diagonal> drawn, List<Diagonal> steep) {
        List<Diagonal> diagonals = Stream.concat(drawn.stream(), steep.stream()).toList();
        List<Region> steps = diagonals.stream()
                .flatMap(diagonal -> diagonal.steps().stream())
                .toList();
        double shareOfSteps =
                diagonals.isEmpty() ? 0 : evidence.measure(Area.of(steps)).share();
        boolean isTooQuickToShow = !steep.isEmpty() && 2 * shareOfSteps > 1;
        // A broad front crowds only the tablets at its edge, whose load says little of its own.
        if (spots.isEmpty()
                || (!drawn.isEmpty()
                        && Spot.slowedPeriods(spots).isEmpty()
                        && 2 * Spot.shareOf(spots) < shareOfSteps)) {
            return steps.isEmpty()
                    ? Optional.empty()
                    : Optional.of(faint(evidence, diagonals, steps, isTooQuickToShow));
        }
        List<Operation> operations = operationsOf(evidence, spots).toList();
        Operation operation = Sampling.commonest(operations.stream()).orElseThrow();
        boolean isACopy = RunWords.ofACopy(evidence, diagonals).isPresent();
        boolean rewrites = Stream.of(Operation.READ, Operation.WRITE)
                .allMatch(one -> Sampling.share(operations, one::equals) >= OF_BOTH);
        Prose summary = Prose.of(
                "Something {} its way through {} in order, with {} while it runs. That draws {}, but"
                        + " the cause is the order of the work, not the key.{}",
                isACopy ? "works" : rewrites ? "reads and writes" : operation.label() + "s",
                findsNothing(evidence, spots)
                        ? "keys that are not found, as a crawler that guesses ids does. It takes them"
                        : isACopy || operation == Operation.WRITE ? "the keys" : "existing keys",
                TailLimit.load(steep.isEmpty() ? Spot.shareOf(spots) : shareOfSteps),
                RunWords.shape(evidence, diagonals),
                diagonals.isEmpty() ? RunWords.ofUntraced(spots) : RunWords.of(evidence, diagonals));

        if (operation == Operation.DELETE && areMissedAfterwards(evidence, steps)) {
            summary = summary.then(
                    "Most requests for these rows then find nothing, so they were still in use. If that was not meant, stop the job and restore them.");
        } else if (operation == Operation.DELETE) {
            summary = summary.then(
                    "If it removes old rows, a time to live would need no requests.{}",
                    evidence.index().info().store() == Store.BIGTABLE
                            ? " If all rows of a prefix are to go, one DropRowRange call does it."
                            : "");
        }
        List<Period> slow = Spot.slowedPeriods(spots);
        String ranges = RunWords.workers(diagonals).size() > 1 && !isACopy ? "more" : "many";
        if (findsNothing(evidence, spots) && operation == Operation.READ) {
            summary = summary.then(
                    "{}Limit or block its caller.",
                    slow.isEmpty() ? "" : Prose.of("{} ", SpellWords.slowdown(evidence, slow)));
        } else if (!slow.isEmpty()) {
            summary = summary.then(
                    "{} If that matters, throttle the work, or run it on {} ranges at once.",
                    SpellWords.slowdown(evidence, slow),
                    ranges);
        } else if (isTooQuickToShow) {
            summary = summary.then("{}", unseenHarm(evidence, ranges));
        }
        // The picture has the whole path, where the replay's spots are only the ticks that were looked at.
        List<Region> regions = Stream.concat(
                        steps.stream(),
                        path(
                                        steps.isEmpty()
                                                ? spots
                                                : spots.stream()
                                                        .filter(spot -> spot.slows() && steep.isEmpty())
                                                        .toList())
                                .stream()
                                .filter(stretch -> steps.stream().noneMatch(stretch::overlaps)))
                .toList();
        return Optional.of(Diagnosis.of(new Finding(Kind.SWEEP, Severity.NOTE, summary, regions, null, List.of())));
    }

    private static boolean areMissedAfterwards(Evidence evidence, List<Region> steps) {
        long end = evidence.index().time().end();
        return steps.stream()
                .reduce(Region::span)
                .filter(path -> path.time().end() < end)
                .map(path -> Area.of(List.of(
                        new Region(path.keys(), new TimeRange(path.time().end(), end)))))
                .filter(after -> evidence.standsOut(after).stream()
                        .anyMatch(one -> one.role() == Standout.Role.STATUS
                                && StatusCodes.isNotFound(one.value().toString())
                                && one.shareInside() > 0.5))
                .isPresent();
    }

    private static boolean findsNothing(Evidence evidence, List<Spot> spots) {
        KeyHistory history = new KeyHistory(evidence.index());
        return Sampling.share(spots, spot -> {
                    Spot.Hit hit = spot.hits().get(spot.hits().size() / 2);
                    return history.isNotFound(hit.rank(), hit.record());
                })
                > 0.5;
    }

    private static Prose unseenHarm(Evidence evidence, String ranges) {
        return Prose.of(
                "The replay's ticks are too long to show it, but at any moment that load is on one {}. If that matters, throttle the work, or run it on {} ranges at once.",
                evidence.index().info().placedAs().unit(),
                ranges);
    }

    /** One that shows in the picture, though it crowds no tablet in the replay. */
    private static Diagnosis faint(
            Evidence evidence, List<Diagonal> diagonals, List<Region> steps, boolean isTooQuickToShow) {
        Prose runs = RunWords.of(evidence, diagonals);
        Prose summary = Prose.of(
                "Something works its way through existing keys in order, with up to {} of the load while it runs. That draws {}{}",
                Figures.percent(evidence.measure(Area.of(steps)).share()),
                RunWords.shape(evidence, diagonals),
                isTooQuickToShow && evidence.orderMatters()
                        ? Prose.of(".{} {}", runs, unseenHarm(evidence, "many"))
                        : Prose.of(", and slows no node.{}", runs));
        return Diagnosis.of(new Finding(Kind.SWEEP, Severity.NOTE, summary, steps, null, List.of()));
    }

    /** Joins each stretch to the nearest one of the next tick that was looked at, unless the sweep paused or wrapped. */
    private static List<Region> path(List<Spot> spots) {
        List<Stretch> stretches = Walk.stretches(spots);
        List<Region> path = new ArrayList<>();
        for (Stretch stretch : stretches) {
            Region here = stretch.region();
            int next = stretches.stream()
                    .mapToInt(Stretch::tick)
                    .filter(tick -> tick > stretch.tick())
                    .findFirst()
                    .orElse(-1);
            long reach = 2L * (next - stretch.tick() + 1) * here.keys().size();
            long pause = 2 * stretch.spots().get(0).period().time().length();
            path.add(stretches.stream()
                    .filter(other -> other.tick() == next)
                    .map(other -> other.region().span(here))
                    .filter(both -> both.keys().size() <= reach && both.time().length() <= 2 * pause)
                    .min(Comparator.comparingInt(both -> both.keys().size()))
                    .orElse(here));
        }
        return path;
    }
}
