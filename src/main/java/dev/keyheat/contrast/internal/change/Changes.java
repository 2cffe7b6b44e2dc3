package dev.keyheat.contrast.internal.change;

import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.RowType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What changed from one stretch to another. They are compared by rate and by row type, with the fields that move on set
 * aside, so two ordinary days have no change however their lengths and their newest keys differ.
 * @param list largest first
 * @param conclusive whether both sides have enough records for an empty list to mean that nothing changed
 */
public record Changes(Stretch before, Stretch after, SteadyKeys steadyKeys, List<Change> list, boolean conclusive) {
    /** More than a person reads. */
    private static final int MOST = 20;

    /** Row types that hold this part of the traffic and changed alike are one change of the whole table. */
    private static final double NEARLY_ALL = 0.9;

    private static final double ALIKE = 1.5;

    /** With fewer independent records than this on a side, chance explains even a table that is twice as busy. */
    private static final double FEWEST_RECORDS = 100;

    private record Candidate(Comparer comparer, Comparer.Found found, Change.Reach reach, boolean ofTable) {}

    /** Throws a {@link KeyheatException} if only one of them has times. */
    public static Changes between(Stretch before, Stretch after, Progress progress) {
        AccessIndex early = before.index();
        AccessIndex late = after.index();
        if (early.info().clock().hasRates() != late.info().clock().hasRates()) {
            throw new KeyheatException(
                    (early.info().clock().hasRates() ? late : early).info().name()
                            + " has no times, so its rates cannot be compared with the other log's. Name its time column with --time-column.");
        }
        progress.report("Comparing", 0, -1);
        Changes byType = between(before, after, new SteadyKeys(early, late, false, progress), progress);
        return byType.steadyKeys.types().stream().anyMatch(RowType::isBehindAnId)
                ? byType.withRangesOf(between(before, after, new SteadyKeys(early, late, true, progress), progress))
                : byType;
    }

    /** A tenant that changes in all its row types is one change, and so is a row type that changes for all tenants. */
    private Changes withRangesOf(Changes byEntity) {
        List<Change> ranges = byEntity.list.stream().filter(Changes::isARange).toList();
        Stream<Change> others =
                list.stream().filter(own -> !isARange(own) || ranges.stream().noneMatch(range -> meet(range, own)));
        return new Changes(
                before,
                after,
                steadyKeys,
                Stream.concat(ranges.stream(), others)
                        .sorted(Comparator.comparingDouble(change -> -change.size()))
                        .limit(MOST)
                        .toList(),
                conclusive);
    }

    private static boolean isARange(Change change) {
        return change.reach() == Change.Reach.RANGE;
    }

    /** A rate counts as one measure, whether it is of all accesses or of one sort. */
    private static boolean meet(Change one, Change other) {
        Predicate<Change> ofRate = change ->
                change.measure() == Change.Measure.RATE || change.measure().isOfOneSide();
        return (one.measure() == other.measure() || (ofRate.test(one) && ofRate.test(other)))
                && one.keys().first().compareTo(other.keys().last()) <= 0
                && other.keys().first().compareTo(one.keys().last()) <= 0;
    }

    private static Changes between(Stretch before, Stretch after, SteadyKeys steady, Progress progress) {
        AccessIndex early = before.index();
        AccessIndex late = after.index();
        Bins bins = new Bins(before, after, steady, progress);
        List<Comparer> comparers =
                new ArrayList<>(Stream.of(Change.Measure.RATE, Change.Measure.READS, Change.Measure.WRITES)
                        .map(measure -> new RateComparer(bins, measure))
                        .toList());
        Stream.of(Amount.values())
                .filter(amount -> amount.isIn(early) && amount.isIn(late))
                .forEach(amount -> comparers.add(new MeanComparer(bins, amount.measure)));
        if (early.hasStatus() && late.hasStatus()) {
            comparers.add(new MeanComparer(bins, Change.Measure.FAILURES));
        }
        ChangeDetails details = new ChangeDetails(bins, steady);
        List<Candidate> all = comparers.stream()
                .flatMap(comparer -> find(comparer, bins, progress).stream())
                .toList();
        List<Change> list = all.stream()
                .filter(one -> !one.comparer.measure().isOfOneSide() || isNews(one, all, bins))
                .sorted(Comparator.comparingDouble(one -> -details.size(one.comparer, one.found)))
                .limit(MOST)
                .map(one -> details.of(one.comparer, one.found, one.reach, one.ofTable))
                .toList();
        boolean conclusive = Stream.of(bins.before, bins.after)
                .allMatch(side -> (double) side.stretch.index().accesses() / bins.weight() >= FEWEST_RECORDS);
        return new Changes(before, after, steady, list, conclusive);
    }

    /** Whether reads or writes changed unlike the other of the two, on keys whose whole rate is not listed as going that way. */
    private static boolean isNews(Candidate side, List<Candidate> all, Bins bins) {
        List<Interval> keys = side.found.bins();
        Comparer.Pair own = side.found.figures();
        double otherBefore = bins.before.rate(keys) - own.before();
        double otherAfter = bins.after.rate(keys) - own.after();
        boolean unlike = own.rose()
                ? own.after() * otherBefore > ALIKE * own.before() * otherAfter
                : own.before() * otherAfter > ALIKE * own.after() * otherBefore;
        List<Interval> listed = all.stream()
                .filter(one -> one.comparer.measure() == Change.Measure.RATE
                        && one.found.figures().rose() == own.rose())
                .flatMap(one -> Interval.shared(keys, one.found.bins()).stream())
                .toList();
        Sums higher = own.rose() ? bins.after : bins.before;
        return unlike && 2 * higher.rate(listed) < higher.rate(keys);
    }

    private static List<Candidate> find(Comparer comparer, Bins bins, Progress progress) {
        List<Interval> types = bins.ofTypes();
        boolean alone = types.size() == 1;
        List<Candidate> ranges = new ArrayList<>();
        List<Candidate> wholes = new ArrayList<>();
        List<Interval> rest = new ArrayList<>();
        for (Interval type : types) {
            progress.check();
            List<Comparer.Found> own = comparer.ranges(type).stream()
                    .filter(found -> !found.bins().equals(List.of(type)))
                    .toList();
            own.forEach(found -> ranges.add(new Candidate(comparer, found, Change.Reach.RANGE, false)));
            List<Interval> others = type.without(
                    own.stream().flatMap(found -> found.bins().stream()).toList());
            rest.addAll(others);
            comparer.whole(others)
                    .ifPresent(found -> wholes.add(new Candidate(
                            comparer, found, own.isEmpty() ? Change.Reach.ALL : Change.Reach.THE_REST, alone)));
        }
        Optional<Comparer.Found> table = comparer.whole(rest).filter(all -> !alone && changedAlike(wholes, all, bins));
        List<Candidate> broad = table.map(all -> List.of(new Candidate(
                        comparer, all, ranges.isEmpty() ? Change.Reach.ALL : Change.Reach.THE_REST, true)))
                .orElse(wholes);
        return Stream.concat(ranges.stream(), broad.stream()).toList();
    }

    private static boolean changedAlike(List<Candidate> types, Comparer.Found table, Bins bins) {
        Comparer.Pair all = table.figures();
        List<Interval> changed =
                types.stream().flatMap(one -> one.found.bins().stream()).toList();
        // The factors are compared by multiplying out, since a figure may be nothing.
        Predicate<Comparer.Pair> likeAll = own -> (own.after() > own.before()) == (all.after() > all.before())
                && own.lower() * all.higher() <= ALIKE * all.lower() * own.higher()
                && all.lower() * own.higher() <= ALIKE * own.lower() * all.higher();
        return types.size() > 1
                && types.stream().map(one -> one.found.figures()).allMatch(likeAll)
                && Stream.of(bins.before, bins.after)
                        .allMatch(side -> side.rate(changed) >= NEARLY_ALL * side.rate(table.bins()));
    }
}
