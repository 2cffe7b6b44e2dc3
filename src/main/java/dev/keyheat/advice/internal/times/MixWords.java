package dev.keyheat.advice.internal.times;

import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.shapes.Block;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Says how the writes or the reads of some keys change, and what that may mean. */
final class MixWords {
    /** With less than this part of their usual rate, only strays are left. */
    private static final double STOPPED = 0.02;

    private MixWords() {}

    /** For changes at the same times, in either direction. The first is told in full. */
    static Prose of(List<MixChange> changes) {
        MixChange first = changes.get(0);
        Map<Boolean, List<Block>> alike = changes.stream()
                .skip(1)
                .collect(Collectors.partitioningBy(
                        other -> (other.rises() == first.rises()) == (first.correlation(other.times()) > 0),
                        Collectors.mapping(MixChange::block, Collectors.toList())));
        Prose summary = Prose.of("{}. {}", course(first), otherSide(first));
        for (boolean same : List.of(true, false)) {
            List<Block> blocks = alike.getOrDefault(same, List.of());
            summary = blocks.isEmpty()
                    ? summary
                    : summary.then(
                            same ? "The same happens on {}." : "On {} it is the other way round.",
                            RangeWords.rows(first.evidence(), blocks));
        }
        return summary.then(
                alike.getOrDefault(false, List.of()).isEmpty() ? meaning(first) : LullWords.FROM_THE_CLIENTS);
    }

    /** For changes of one side in several places. The first is the example. */
    static Prose ofMany(List<MixChange> changes) {
        MixChange first = changes.get(0);
        boolean inOrder =
                Lull.comeInKeyOrder(changes.stream().map(MixChange::block).toList());
        return Prose.of(
                "{} {}, for example. {}",
                inOrder
                        ? "A change in the " + side(first) + " moves across the keys in order."
                        : "The " + side(first) + " change in " + changes.size() + " places.",
                course(first),
                LullWords.FROM_THE_CLIENTS);
    }

    private static Prose course(MixChange change) {
        Evidence evidence = change.evidence();
        Prose subject = RangeWords.isWholeTable(evidence, change.block().keys())
                ? Prose.of(
                        change.block().keys().size() == evidence.index().keys()
                                ? "The table's {}"
                                : "On nearly all rows, the {}",
                        side(change))
                : Prose.of(
                        change.writes() ? "Writes to {}" : "Reads of {}",
                        RangeWords.rows(evidence, change.block().keys()));
        if (change.isByDegrees()) {
            double[] rates = change.course();
            double last = rates[rates.length - 1];
            return Prose.of(
                    "{} {} by degrees, from {} to {}",
                    subject,
                    last > rates[0] ? "rise" : "fall",
                    rate(rates[0], last),
                    rate(last, rates[0]));
        }
        TimeRange first = change.times().get(0);
        boolean forGood = first.end() == evidence.index().bulk().time().end();
        double inside = change.rate(change.times());
        double usual = change.rate(change.otherTimes());
        Prose when = change.times().size() > 1
                ? Prose.of("{}", repeats(change))
                : forGood
                        ? Prose.of("from {} on", evidence.moment(first.start()))
                        : Prose.of("from {} to {}", evidence.moment(first.start()), evidence.moment(first.end()));
        return Prose.of(
                "{} {} {}, against {} {}",
                subject,
                inside < STOPPED * usual
                        ? (inside > 0 ? "all but stop" : "stop")
                        : (change.rises() ? "rise to " : "fall to ") + rate(inside, usual),
                when,
                rate(usual, inside),
                forGood ? "before" : "at other times");
    }

    private static Prose repeats(MixChange change) {
        Evidence evidence = change.evidence();
        return Prose.of(
                "{}{}, first at {}",
                change.times().size() == 2 ? "twice" : "in " + change.times().size() + " spells",
                Lifetime.cycle(change.times()).stream()
                        .mapToObj(cycle -> ", about " + evidence.length(cycle) + " apart")
                        .findFirst()
                        .orElse(""),
                evidence.moment(change.times().get(0).start()));
    }

    /** In the unit that suits both it and another. */
    private static String rate(double rate, double other) {
        if (rate < STOPPED * other) {
            return rate > 0 ? "next to none" : "none";
        }
        return Figures.rate(rate, other < STOPPED * rate ? rate : Math.min(rate, other));
    }

    private static String otherSide(MixChange change) {
        MixChange other = change.otherSide();
        double factor = other.factor();
        String side = change.writes() ? "reads" : "writes";
        if (Math.max(factor, 1 / factor) >= MixChanges.LEAST_FACTOR) {
            double inside = other.rate(other.times());
            double usual = other.rate(other.otherTimes());
            return "The " + side + (other.rises() ? " rise from " : " fall from ") + rate(usual, inside) + " to "
                    + rate(inside, usual) + " meanwhile.";
        }
        return "The " + side + " go on" + (change.isHidden() ? ", and hide it in the picture of operations." : ".");
    }

    private static String meaning(MixChange change) {
        if (change.rises() || change.times().size() >= Lifetime.TIMES_OF_A_HABIT) {
            return LullWords.FROM_THE_CLIENTS;
        }
        MixChange reads = change.otherSide();
        if (change.writes() && reads.rises() && reads.rate(reads.otherTimes()) < STOPPED * reads.rate(reads.times())) {
            return "That is as when rows are loaded first, and then come into use.";
        }
        return change.writes()
                ? "Answers may be stale. Unless it was planned, look at the writers and their way to the table."
                : "A cache may have taken them, or a reader may have stopped.";
    }

    private static String side(MixChange change) {
        return change.writes() ? "writes" : "reads";
    }
}
