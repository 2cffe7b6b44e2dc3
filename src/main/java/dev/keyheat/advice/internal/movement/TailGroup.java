package dev.keyheat.advice.internal.movement;

import static java.util.stream.Collectors.groupingBy;

import dev.keyheat.access.Figures;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.Kind;
import dev.keyheat.advice.internal.sample.Sample;
import dev.keyheat.cluster.Period;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The tails of one row type in which the same field moves.
 *
 * @param tails heaviest first
 * @param prefixes how many different prefixes the row type has ahead of that field, busy or not
 * @param countedAll false if there may be more of those
 */
public record TailGroup(List<Tail> tails, long prefixes, boolean countedAll, Kind kind) {
    /** With fewer prefixes than this, the trouble is their number, however the load is shared. */
    private static final int LEAST_PREFIXES_TO_STAND_OUT = 6;

    /** So many prefixes are not too few, even where the busy ones only idle some nodes and slow no period. */
    private static final int MANY_PREFIXES = 50;

    /** How many times an even share a prefix must take to be the hot one. */
    private static final double STANDS_OUT = 2.5;

    /** The steps of the staircase that marks a diagonal, shared among the tails by their loads, and the fewest that one gets. */
    private static final int STEPS = 96;

    private static final int LEAST_STEPS = 8;

    /**
     * A key with a row for each second has the time of an event, and lacks an id. A row that is used for this many
     * milliseconds is meant to gather what happens in its minute or its day.
     */
    private static final long LIFE_OF_A_LASTING_ROW = 4_000;

    /** A row for each second is measured as living at least this long. */
    private static final long LIFE_OF_A_SECONDS_ROW = 600;

    /** Where one row has most of a tail's load, it may have this many beside it, however small the cluster is. */
    private static final int FEW_ROWS = 16;

    private record Make(Scope rowType, int field, boolean counter) {}

    public static List<TailGroup> of(List<Tail> tails, Function<RowType, Sample> samples) {
        Map<Make, List<Tail>> byMake = withoutLowerParts(tails).stream()
                .sorted(Comparator.comparingDouble(tail -> -weight(tail)))
                .collect(groupingBy(
                        tail -> new Make(tail.type().scope(), movingField(tail), tail.drive() == Tail.Drive.COUNTER),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return byMake.values().stream()
                .flatMap(alike -> {
                    Sample sample = samples.apply(alike.get(0).type());
                    return classify(alike, sample).byLifetime(sample.index());
                })
                .toList();
    }

    /** A prefix that floods for a while has another cause, and another cure, than those that are always hot. */
    private Stream<TailGroup> byLifetime(AccessIndex index) {
        List<TailGroup> parts = tails.stream()
                .collect(Collectors.partitioningBy(tail -> kind == Kind.HOT_PREFIX && tail.isBrief(index)))
                .values()
                .stream()
                .map(some -> new TailGroup(some, prefixes, countedAll, kind))
                .toList();
        return parts.stream().allMatch(part -> part.slowedPeriods().size() > 1) ? parts.stream() : Stream.of(this);
    }

    /**
     * A position in two fields, such as a segment and an offset, seems to move in the one or in the other, by whether
     * the first changed just then. It is one tail, and the first field's, if that slows the cluster more than once.
     */
    private static List<Tail> withoutLowerParts(List<Tail> tails) {
        List<Tail> joined = new ArrayList<>();
        for (Tail tail : tails.stream()
                .sorted(Comparator.comparingInt(each -> each.stem().length()))
                .toList()) {
            IntStream.range(0, joined.size())
                    .filter(at -> isUpperPartOf(joined.get(at), tail))
                    .findFirst()
                    .ifPresentOrElse(
                            at -> joined.set(at, joined.get(at).withSpots(tail.spots())), () -> joined.add(tail));
        }
        return joined;
    }

    private static boolean isUpperPartOf(Tail upper, Tail lower) {
        return upper.type().equals(lower.type())
                && upper.field().kind().moves()
                && upper.field().index() < lower.field().index()
                && lower.stem().startsWith(upper.stem())
                && Spot.slowedPeriods(upper.spots()).size() > 1;
    }

    private static double weight(Tail tail) {
        return tail.share() * tail.spots().size();
    }

    /** A prefix that soon gives way to the next looks like what moves, though the time behind it does so too. */
    private static int movingField(Tail tail) {
        return tail.schema()
                .movingBehind(tail.field())
                .filter(next -> tail.drive() == Tail.Drive.SHARED_VALUE)
                .orElse(tail.field())
                .index();
    }

    /** {@code 40 prefixes} or {@code at least 10,000 prefixes}, with the given noun. */
    public String countPrefixes(String noun) {
        return (countedAll ? "" : "at least ") + Figures.counted(prefixes, noun);
    }

    public Tail leader() {
        return tails.get(0);
    }

    public RowType type() {
        return leader().type();
    }

    public List<Period> slowedPeriods() {
        return Spot.slowedPeriods(spots());
    }

    /** Their part of the load while they last. */
    public double share() {
        return Spot.shareOf(spots());
    }

    /** How many tablets they crowd in one tick, as a rule. A queue has one for each delay that its items are given. */
    public int tabletsAtOnce() {
        return perTick(spots().stream().map(Spot::tick));
    }

    /** The same without the tails that are far lighter than the leader. */
    public TailGroup busiest() {
        return new TailGroup(
                tails.stream()
                        .filter(tail -> STANDS_OUT * weight(tail) >= weight(leader()))
                        .toList(),
                prefixes,
                countedAll,
                kind);
    }

    public List<RowKey> stems() {
        return tails.stream().map(Tail::stem).distinct().toList();
    }

    /** As {@link #stems}, with one for all those that differ only in a date. It stops short of a date that ends it. */
    public List<RowKey> stemsOfAnyDate() {
        Map<List<RowKey>, RowKey> stems = new LinkedHashMap<>();
        for (Tail tail : tails) {
            Prefixes prefixes = new Prefixes(tail);
            stems.putIfAbsent(prefixes.ofExample(), prefixes.undatedStem());
        }
        return stems.values().stream().distinct().toList();
    }

    /**
     * A typical row of a tail that stays for a while on no more rows than there are nodes, and then moves on to the next
     * few, as a counter for each hour does. None for any other tail.
     */
    public OptionalInt lastingRow(AccessIndex index, int nodes) {
        return rowUsedFor(LIFE_OF_A_LASTING_ROW, index, nodes);
    }

    /** Whether it is on a few rows at a time for at least about a second each, so that no salt or hash would spread it. */
    public boolean dwellsOnRows(AccessIndex index, int nodes) {
        return rowUsedFor(LIFE_OF_A_SECONDS_ROW, index, nodes).isPresent();
    }

    private OptionalInt rowUsedFor(long millis, AccessIndex index, int nodes) {
        KeyHistory history = new KeyHistory(index);
        List<Integer> rows = leader().spots().stream()
                .filter(spot -> spot.keys().size() <= (history.isOneRow(spot) ? Math.max(nodes, FEW_ROWS) : nodes))
                .map(Spot::centre)
                .filter(rank ->
                        index.operation(index.firstRecord(rank)) != Operation.SCAN && history.life(rank) >= millis)
                .sorted(Comparator.comparingInt(rank -> history.records(KeyRange.of(rank))))
                .toList();
        return 2 * rows.size() > leader().spots().size()
                ? OptionalInt.of(rows.get(rows.size() / 2))
                : OptionalInt.empty();
    }

    /** The keys behind their prefixes, or along their paths where they have none of their own. */
    public KeySet keys(AccessIndex index) {
        return KeySet.union(tails.stream()
                .map(tail -> tail.ownsItsStem()
                        ? tail.behindStem(index)
                        : type().keys()
                                .within(KeySet.of(tail.regions(index, STEPS).stream()
                                        .map(Region::keys)
                                        .reduce(tail.keys(), KeyRange::span))))
                .toList());
    }

    public List<Region> regions(AccessIndex index) {
        double all = tails.stream().mapToDouble(TailGroup::weight).sum();
        return tails.stream()
                .flatMap(tail ->
                        tail
                                .regions(index, Math.max(LEAST_STEPS, (int) Math.round(STEPS * weight(tail) / all)))
                                .stream())
                .toList();
    }

    private List<Spot> spots() {
        return tails.stream().flatMap(tail -> tail.spots().stream()).toList();
    }

    private static TailGroup classify(List<Tail> tails, Sample sample) {
        Tail leader = tails.get(0);
        if (leader.drive() == Tail.Drive.SERIES) {
            return new TailGroup(
                    tails, perTick(leader.spots().stream().map(Spot::tick)), true, Kind.LOW_CARDINALITY_PREFIX);
        }
        int atOnce = atOnce(tails);
        Prefixes counter = new Prefixes(leader);
        long inUse = Math.max(atOnce, counter.inUse(sample));
        Prefixes.Count all =
                inUse < LEAST_PREFIXES_TO_STAND_OUT ? new Prefixes.Count(inUse, true) : counter.all(sample.index());
        BiFunction<List<Tail>, Kind, TailGroup> group =
                (some, kind) -> new TailGroup(some, Math.max(inUse, all.prefixes()), all.whole(), kind);
        // A prefix stands out against the others of its row type, whatever part of the table that is.
        double typeShare = Math.max(
                (double) leader.type().accesses() / sample.index().accesses(),
                group.apply(tails, Kind.HOT_PREFIX).share());
        boolean noneSlows =
                tails.stream().flatMap(tail -> tail.spots().stream()).noneMatch(Spot::slows);
        List<Tail> heavy = tails.stream()
                .filter(tail -> tail.share() * inUse >= STANDS_OUT * typeShare)
                .filter(tail -> (inUse >= MANY_PREFIXES && noneSlows)
                        || !Spot.slowedPeriods(tail.spots()).isEmpty())
                .toList();
        // Prefixes that are each hot in their turn, as weekdays are, have none that stands out.
        boolean inTurn = atOnce == 1 && 2L * heavy.size() > inUse;
        if (inUse >= LEAST_PREFIXES_TO_STAND_OUT && !heavy.isEmpty() && !inTurn) {
            return group.apply(heavy, Kind.HOT_PREFIX);
        } else if (atOnce > 1) {
            return group.apply(tails, Kind.LOW_CARDINALITY_PREFIX);
        }
        return group.apply(tails, leader.followsCounter() ? Kind.SEQUENTIAL_ID : Kind.TIMESTAMP_FIRST);
    }

    /** How many of the tails run in the same tick, as a rule. */
    private static int atOnce(List<Tail> tails) {
        return perTick(tails.stream()
                .flatMap(tail -> tail.spots().stream().map(Spot::tick).distinct()));
    }

    /** How often a tick is listed, by median. */
    private static int perTick(Stream<Integer> ticks) {
        return (int) Sampling.median(ticks.collect(groupingBy(tick -> tick, Collectors.counting())).values().stream()
                .mapToDouble(Long::doubleValue));
    }
}
