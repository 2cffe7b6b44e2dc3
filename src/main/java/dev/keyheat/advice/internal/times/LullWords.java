package dev.keyheat.advice.internal.times;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.Severity;
import dev.keyheat.advice.internal.evidence.Evidence;
import dev.keyheat.advice.internal.evidence.Failover;
import dev.keyheat.advice.internal.evidence.Lifetime;
import dev.keyheat.advice.internal.evidence.Trend;
import dev.keyheat.advice.internal.evidence.Week;
import dev.keyheat.advice.internal.fixes.Callers;
import dev.keyheat.advice.internal.fixes.Diagnosis;
import dev.keyheat.advice.internal.ranges.RangeWords;
import dev.keyheat.advice.internal.shapes.Block;
import dev.keyheat.contrast.internal.Tally;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Says which keys are quiet, when, and what that may mean. */
final class LullWords {
    /** What is quiet so many times is so by habit, and for no outage. */
    private static final int TIMES_OF_A_RHYTHM = 3;

    /** A range with this part of the load needs several nodes of most clusters. */
    private static final double MUCH_OF_THE_LOAD = 0.25;

    /** With less than this part of their later load, keys get only strays. */
    private static final double IN_USE = 0.02;

    static final String FROM_THE_CLIENTS = "That comes from the clients, and not from the key.";

    private LullWords() {}

    static Prose of(Lull lull, List<Diagnosis> earlier) {
        Evidence evidence = lull.evidence();
        Prose rows = RangeWords.rows(evidence, lull.blocks());
        String usual = evidence.index().info().clock().hasRates()
                ? Figures.rate(lull.usualRate())
                : Figures.percent(evidence.measure(lull.inUse()).share()) + " of all accesses";
        Prose load = RangeWords.isWholeTable(evidence, lull.blocks().get(0).keys())
                ? Prose.of("The whole load")
                : Prose.of("The load on {}", rows);
        if (lull.times().size() > 1 && lull.timesInUse().size() == 1) {
            return Prose.of(
                    "{} is {} {}, and {} at other times. {}{}",
                    load,
                    usual,
                    span(evidence, lull.timesInUse().get(0)),
                    lull.partLeft() == 0 ? "nothing" : Figures.percent(lull.partLeft()) + " of that",
                    caller(lull),
                    meaning(lull, earlier));
        }
        Optional<Trend> growth = isRise(lull)
                ? Trend.of(evidence, lull.inUse(), tally -> OptionalDouble.of(tally.accesses()))
                : Optional.empty();
        if (growth.isPresent()) {
            return Prose.of(
                    "{} starts to rise near {}, and keeps growing: the last quarter of the time since has {} times the load of the first. {}{}{}",
                    load,
                    evidence.moment(lull.times().get(0).end()),
                    Figures.ratio(growth.get().last() / growth.get().first()),
                    weight(lull),
                    caller(lull),
                    meaning(lull, earlier));
        } else if (isRise(lull)) {
            return Prose.of(
                    "{} rises at {} to {}, which is {} times what it was, and stays there. {}{}{}",
                    load,
                    evidence.moment(lull.times().get(0).end()),
                    usual,
                    Figures.ratio(1 / lull.partLeft()),
                    weight(lull),
                    caller(lull),
                    meaning(lull, earlier));
        }
        if (!weight(lull).isEmpty()) {
            return Prose.of(
                    "Load comes to {} at {}, with {}, where they had {} before. {}{}{}",
                    rows,
                    evidence.moment(lull.times().get(0).end()),
                    usual,
                    lull.partLeft() == 0 ? "none" : "next to none",
                    weight(lull),
                    caller(lull),
                    meaning(lull, earlier));
        }
        Prose summary = lull.partLeft() == 0
                ? Prose.of("There is no load on {} {}, against {} at other times.", rows, when(lull), usual)
                : Prose.of(
                        "{} is low {}: {} of the {} at other times.",
                        load,
                        when(lull),
                        Figures.percent(lull.partLeft()),
                        usual);
        return summary.then("{}{}{}", missingOperations(lull), caller(lull), meaning(lull, earlier));
    }

    static Prose ofMove(Lull from, Lull to, List<Diagnosis> earlier) {
        Evidence evidence = from.evidence();
        List<TimeRange> taken = to.lastTimeInUse();
        Prose time = from.isQuietJustIn(taken)
                ? when(from)
                : Prose.of(
                        "by degrees, {}",
                        span(
                                evidence,
                                new TimeRange(
                                        taken.get(0).start(),
                                        from.times().get(0).start())));
        return Prose.of(
                "Load leaves {} and comes to {} {}, as in a migration or a failover. {}",
                RangeWords.rows(evidence, from.blocks()),
                RangeWords.rows(evidence, to.blocks()),
                time,
                earlier.stream()
                        .filter(other ->
                                other.isTail() && to.inUse().regions().stream().anyMatch(other.finding()::overlaps))
                        .findFirst()
                        .map(tail -> "The finding \"" + tail.finding().title() + "\" says what that costs.")
                        .orElse("That is no fault of the key."));
    }

    /** For ranges with the same cycle, which are quiet at different points of it. The first is the example. */
    static Prose ofShifts(List<Lull> lulls, long cycle) {
        Lull first = lulls.get(0);
        Evidence evidence = first.evidence();
        return Prose.of(
                "The load on {} rises and falls {}, but at different times for each{}. The first is quiet {}, for example. {}",
                RangeWords.rows(
                        evidence,
                        // Where two neighbours are dim at once, the edge between them is rough.
                        lulls.stream()
                                .flatMap(lull -> lull.blocks().stream())
                                .map(block -> new Block(
                                        RangeWords.snapped(evidence, block.keys()), block.times(), block.ratio()))
                                .toList()),
                first.times().size() < TIMES_OF_A_RHYTHM
                        ? "over the day"
                        : "every "
                                + TimeText.utc(evidence.index().info().clock()).each(cycle),
                cycle == Week.DAY ? ", as in different time zones" : "",
                span(evidence, Collections.max(first.times(), Comparator.comparingLong(TimeRange::length))),
                FROM_THE_CLIENTS);
    }

    /** For ranges that are quiet at different times. The first is the example. */
    static Prose ofMany(Evidence evidence, List<Block> blocks, boolean inKeyOrder) {
        List<Lull> each =
                blocks.stream().map(block -> new Lull(evidence, List.of(block))).toList();
        String pattern;
        if (isHandover(each)) {
            pattern =
                    "Keys fall out of use in key order while others come into use, as when tenants are moved one after another.";
        } else if (!inKeyOrder) {
            pattern = "Many ranges are each quiet for a part of the log.";
        } else if (each.stream().allMatch(Lull::isFromTheStart)) {
            pattern = "Keys come into use in key order, as when new tenants get the next id, and are dark until then.";
        } else if (each.stream().allMatch(Lull::isToTheEnd)) {
            pattern = "Keys fall out of use in key order, as when they are moved elsewhere, and are dark from then on.";
        } else {
            pattern = "One range after another goes quiet, in key order, as in a rolling restart.";
        }
        return Prose.of(
                "{} There is little or no load on {} {}, for example. {}",
                pattern,
                RangeWords.rows(evidence, blocks.get(0).keys()),
                when(each.get(0)),
                FROM_THE_CLIENTS);
    }

    /** Whether they are two dark triangles, of keys that stop one after another and of keys that start so. */
    private static boolean isHandover(List<Lull> lulls) {
        return lulls.stream().allMatch(lull -> lull.isFromTheStart() != lull.isToTheEnd())
                && Stream.<Predicate<Lull>>of(Lull::isFromTheStart, Lull::isToTheEnd)
                        .map(side -> lulls.stream()
                                .filter(side)
                                .map(lull -> lull.blocks().get(0))
                                .toList())
                        .allMatch(side -> side.size() > 1 && Lull.comeInKeyOrder(side));
    }

    /** Whether {@link #of} speaks of load that rises or arrives. */
    static boolean tellOfMoreLoad(Lull lull) {
        return isRise(lull) || !weight(lull).isEmpty();
    }

    /** Keys that are in use from the start, and then get far more, are dark only beside what comes after. */
    private static boolean isRise(Lull lull) {
        return lull.isFromTheStart() && lull.times().size() == 1 && lull.partLeft() >= IN_USE;
    }

    /** A sentence, with a space after it, where keys that come into use then take much of the load. That is the larger news. */
    private static String weight(Lull lull) {
        double share = lull.evidence().measure(lull.inUse()).share();
        return lull.isFromTheStart()
                        && lull.times().size() == 1
                        && share >= MUCH_OF_THE_LOAD
                        && !RangeWords.isWholeTable(
                                lull.evidence(), lull.blocks().get(0).keys())
                ? "From then on they take " + Figures.percent(share) + " of the load. "
                : "";
    }

    /** A sentence, with a space after it, where just the reads or just the writes are missing. */
    private static String missingOperations(Lull lull) {
        if (lull.keeps(Tally::writes)) {
            return "The writes go on, and only reads are missing, as when a cache takes them. ";
        }
        return lull.keeps(tally -> tally.accesses() - tally.writes())
                ? "The reads go on, and only writes are missing, so their answers may be stale. "
                : "";
    }

    /** A sentence, with a space after it, on the caller that is missing; nothing if no column says. */
    private static Prose caller(Lull lull) {
        return Callers.behind(lull.evidence(), lull.inUse())
                .filter(one -> lull.evidence().standsOut(lull.quiet()).stream()
                        .noneMatch(still -> still.condition().equals(one.condition())))
                .map(one -> Prose.of(
                        "Most of the missing requests have {} {}. ", Printable.line(one.column()), one.value()))
                .orElse(Prose.of(""));
    }

    private static Prose meaning(Lull lull, List<Diagnosis> earlier) {
        Evidence evidence = lull.evidence();
        boolean isNamed = troubleDuring(lull, earlier).findAny().isPresent();
        return Optional.of(lull)
                .filter(once ->
                        !isNamed && once.times().size() == 1 && once.blocks().size() == 1 && !once.fitsANight())
                .flatMap(once -> Failover.standbyOf(
                        evidence, once.blocks().get(0).keys(), once.times().get(0)))
                .map(standby -> Prose.of(
                        "Meanwhile {} gain about as much, as in {}a failover. That is no fault of the key.",
                        RangeWords.rows(evidence, standby),
                        lull.isToTheEnd() ? "a migration or " : ""))
                .orElseGet(() -> Prose.of("{}", likelyCause(lull, earlier)));
    }

    /** The findings that call for action, and cover the same time. */
    private static Stream<Diagnosis> troubleDuring(Lull lull, List<Diagnosis> earlier) {
        return earlier.stream()
                .filter(other -> other.finding().severity() != Severity.NOTE
                        && lull.blocks()
                                .get(0)
                                .coincidesInTime(other.finding().extent().time()));
    }

    private static String likelyCause(Lull lull, List<Diagnosis> earlier) {
        if (lull.times().size() >= TIMES_OF_A_RHYTHM) {
            return FROM_THE_CLIENTS;
        }
        Optional<Diagnosis> standby = earlier.stream()
                .filter(other -> other.finding().kind() == Kind.HOT_RANGE
                        && lull.blocks()
                                .get(0)
                                .coincidesInTime(other.finding().extent().time())
                        && Failover.sourceOf(lull.evidence(), other.area())
                                .filter(lull.blocks().get(0).keys()::equals)
                                .isPresent())
                .findFirst();
        Optional<Diagnosis> meanwhile = troubleDuring(lull, earlier)
                .filter(other ->
                        !Lifetime.of(lull.evidence().index(), other.area()).isThroughout())
                .findFirst();
        Optional<Diagnosis> heir =
                standby.or(() -> meanwhile.filter(other -> other.isTail() && lull.losesAsMuchAs(other.area())));
        if (heir.isPresent()) {
            return "While they are quiet, the load is on the keys of the finding \""
                    + heir.get().finding().title() + "\".";
        } else if (lull.isFromTheStart()) {
            return FROM_THE_CLIENTS + (lull.isAroundADay() ? " It fits day and night." : "");
        } else if (lull.evidence().index().info().clock() == Clock.WALL
                && lull.times().stream().allMatch(Week::fitsAWeekend)
                // People stop reading at the weekend, but their devices do not stop writing while they read on.
                && missingOperations(lull).isEmpty()) {
            return "That may be the weekend, and is no fault of the key.";
        } else if (meanwhile.isEmpty() && lull.fitsANight()) {
            return "That may be night where its clients are, and is no fault of the key.";
        }
        return meanwhile
                .map(other -> "The finding \"" + other.finding().title()
                        + "\" covers the same time, and may be what holds these requests back.")
                .orElse(
                        "That is no fault of the key. Unless it was planned, look at the clients and their way to the table.");
    }

    private static Prose when(Lull lull) {
        Evidence evidence = lull.evidence();
        List<TimeRange> times = lull.times();
        TimeRange longest = Collections.max(times, Comparator.comparingLong(TimeRange::length));
        if (times.size() == 1 && lull.isFromTheStart()) {
            return Prose.of("until {}", evidence.moment(longest.end()));
        } else if (times.size() == 1) {
            return lull.isToTheEnd()
                    ? Prose.of("from {} on", evidence.moment(longest.start()))
                    : span(evidence, longest);
        } else if (lull.timesInUse().size() == 1) {
            return Prose.of("except {}", span(evidence, lull.timesInUse().get(0)));
        }
        return Prose.of("{}{}, longest {}", Lifetime.howOften(times.size()), rhythm(lull), span(evidence, longest));
    }

    /** How far apart it comes, with a comma in front, if it does so evenly. */
    private static String rhythm(Lull lull) {
        return lull.cycle().stream()
                .mapToObj(cycle -> ", about " + lull.evidence().length(cycle) + " apart")
                .findFirst()
                .orElse("");
    }

    private static Prose span(Evidence evidence, TimeRange time) {
        return Prose.of("from {} to {}", evidence.moment(time.start()), evidence.moment(time.end()));
    }
}
