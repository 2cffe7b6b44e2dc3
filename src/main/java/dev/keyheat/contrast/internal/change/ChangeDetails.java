package dev.keyheat.contrast.internal.change;

import dev.keyheat.access.RowKey;
import dev.keyheat.contrast.Standout;
import dev.keyheat.contrast.internal.Contrast;
import dev.keyheat.contrast.internal.Draw;
import dev.keyheat.contrast.internal.Standouts;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.Extent;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** Turns bins that changed into a {@link Change}: their keys, their rates and what stands out in them. */
final class ChangeDetails {
    /** Where the same keys had fewer on the other side, that whole side stands in for them. */
    private static final int RECORDS_TO_COMPARE_WITH = 200;

    /** A prefix with this part of a range's records is what changed. */
    private static final double NEARLY_ALL = 0.97;

    private final Bins bins;
    private final SteadyKeys steady;

    ChangeDetails(Bins bins, SteadyKeys steady) {
        this.bins = bins;
        this.steady = steady;
    }

    /** See {@link Change#size}. */
    double size(Comparer comparer, Comparer.Found found) {
        double table = Math.max(bins.before.stretch.rate(), bins.after.stretch.rate());
        double rate = comparer.measure().isOfOneSide()
                ? found.figures().higher()
                : higherSide(found).rate(found.bins());
        return rate * comparer.affected(found.figures()) / table;
    }

    Change of(Comparer comparer, Comparer.Found found, Change.Reach reach, boolean ofTable) {
        Sums side = higherSide(found);
        AccessIndex index = side.stretch.index();
        KeyRange ranks = side.keys(found.bins());
        Extent.Keys keys = new Extent.Keys(index.key(ranks.from()), index.key(ranks.to() - 1));
        IntFunction<byte[]> keyOf = steady.reader(index);
        IntSummaryStatistics used = side.usedAmong(found.bins()).summaryStatistics();
        Extent.Keys steadyKeys = new Extent.Keys(
                shown(keyOf.apply(side.firstRank(used.getMin()))), shown(keyOf.apply(side.lastRank(used.getMax()))));
        RowType type = steady.types().get(bins.typeOf(used.getMin()));
        KeyRange exact = reach == Change.Reach.RANGE && steadyKeys.equals(keys)
                ? withoutStrays(index, ranks, type.schema())
                : ranks;
        return new Change(
                comparer.measure(),
                reach,
                steady.areByEntity() && type.isBehindAnId()
                        ? Schemas.of(index).holding(exact).orElse(null)
                        : ofTable ? null : type,
                new Extent.Keys(index.key(exact.from()), index.key(exact.to() - 1)),
                steadyKeys.equals(keys) ? null : steadyKeys,
                found.figures().before(),
                found.figures().after(),
                bins.before.rate(found.bins()),
                bins.after.rate(found.bins()),
                size(comparer, found),
                standsOut(comparer.measure(), found, side));
    }

    /** The accesses that make the change, which are the failed, slow or large ones for those measures, against the same keys on the other side. */
    private List<Standout> standsOut(Change.Measure measure, Comparer.Found found, Sums side) {
        AccessIndex index = side.stretch.index();
        double between = Math.sqrt(found.figures().before() * found.figures().after());
        IntPredicate makesIt = switch (measure) {
            case RATE -> record -> true;
            case READS -> record -> !index.operation(record).mutates();
            case WRITES -> record -> index.operation(record).mutates();
            case LATENCY, READ_SIZE, WRITE_SIZE -> {
                Amount amount = Amount.of(measure).orElseThrow();
                yield record -> amount.of(index, record) > between;
            }
            case FAILURES -> index::failed;
        };
        Sums other = side == bins.after ? bins.before : bins.after;
        AccessIndex then = other.stretch.index();
        List<Draw> same =
                other.usedAmong(found.bins()).findAny().isEmpty() ? List.of() : draws(other, found, record -> true);
        return Standouts.of(Contrast.of(
                        index,
                        draws(side, found, makesIt),
                        same.size() >= RECORDS_TO_COMPARE_WITH
                                ? same
                                : Draw.among(then, then.whole().keys(), record -> true)))
                .stream()
                .filter(one -> !measure.namesItsOperation() || one.role() != Standout.Role.OPERATION)
                .toList();
    }

    /** Records of the bins that changed, of which the side must have some. */
    private List<Draw> draws(Sums side, Comparer.Found found, IntPredicate wanted) {
        AccessIndex index = side.stretch.index();
        IntFunction<byte[]> keyOf = steady.reader(index);
        return Draw.among(index, side.keys(found.bins()), wanted.and(record -> {
            int bin = bins.binOf(keyOf.apply(index.rankAt(record)));
            return found.bins().stream().anyMatch(interval -> interval.contains(bin));
        }));
    }

    /** Chance adds a few keys of a neighbour to a range, which would name that one too. Gives the keys without those. */
    private static KeyRange withoutStrays(AccessIndex index, KeyRange ranks, KeySchema schema) {
        int middle = ranks.from() + ranks.size() / 2;
        return schema.prefixes(index.key(middle)).stream()
                .map(prefix -> KeyRanges.shared(index.keysWithPrefix(prefix, middle), ranks))
                .filter(own -> KeySet.of(own).records(index)
                        >= NEARLY_ALL * KeySet.of(ranks).records(index))
                .reduce(ranks, (wider, narrower) -> narrower);
    }

    private Sums higherSide(Comparer.Found found) {
        return found.figures().after() > found.figures().before() ? bins.after : bins.before;
    }

    private static RowKey shown(byte[] steady) {
        return RowKey.of(steady, SteadyKeys.TYPE_BYTES, steady.length - SteadyKeys.TYPE_BYTES);
    }
}
