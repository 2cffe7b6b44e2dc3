package dev.keyheat.advice.internal.movement;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.advice.internal.sample.Batching;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Sorts the spots of a replay by how their load moves: it stays on one row, is a tail, is a sweep, or is none of them. */
public final class Movement {

    /** So many slow periods show how slow chance makes one. */
    private static final int PERIODS_TO_SHOW_CHANCE = 3;

    /** By chance, the slowest of some twenty periods has at least this part of the nodes of the next slowest. */
    private static final double AS_SLOW = 0.7;

    private final AccessIndex index;
    private final TableSchema table;
    private final int nodes;
    private final KeyHistory history;
    private final SpotSearch search;
    private final List<Spot> rows = new ArrayList<>();
    private final List<Tail> tails = new ArrayList<>();
    private final List<Spot> sweeping = new ArrayList<>();
    private final List<Spot> batched = new ArrayList<>();
    private final List<Spot> unexplained = new ArrayList<>();

    public Movement(AccessIndex index, TableSchema table, Replay replay, List<Diagonal> diagonals, Progress progress) {
        this.index = index;
        this.table = table;
        nodes = replay.nodes();
        history = new KeyHistory(index);
        search = SpotSearch.of(index, table, replay, progress);
        List<TailFinder.Front> fronts = new ArrayList<>();
        List<Spot> onUsedKeys = new ArrayList<>();
        for (Spot spot : withoutBatches(withoutTailsInTurn(search.spots()))) {
            progress.check();
            RowKey key = index.key(spot.centre());
            RowType type = table.at(spot.centre());
            if (history.isOneRow(spot)) {
                OptionalInt neighbour = history.neighbourInTurn(spot.centre());
                if (neighbour.isPresent() && type.keys().contains(neighbour.getAsInt())) {
                    fronts.add(
                            new TailFinder.Front(spot, type, key, key.sharedLength(index.key(neighbour.getAsInt()))));
                } else {
                    rows.add(spot);
                }

            } else {
                Optional.of(spot)
                        .filter(history::isNew)
                        .or(() -> spot.withoutScans(index).filter(history::isNew))
                        .ifPresentOrElse(
                                front -> fronts.add(new TailFinder.Front(
                                        front, type, history.rowAt(front.centre(), type), history.firstNewByte(front))),
                                () -> onUsedKeys.add(spot));
            }
        }
        findTails(fronts, onUsedKeys);
        findCyclicTimes(onUsedKeys);
        tails.replaceAll(tail -> withUnsplitSteps(tail, onUsedKeys));
        Sweeps sweeps = Sweeps.among(index, onUsedKeys, !diagonals.isEmpty());
        sweeping.addAll(sweeps.sweeping());
        unexplained.addAll(sweeps.unexplained());
        adoptSweeps(diagonals);
    }

    public List<Spot> all() {
        return search.spots();
    }

    /** The spots that are one row each. */
    public List<Spot> rows() {
        return rows;
    }

    public List<Tail> tails() {
        return tails;
    }

    /** In time order. */
    public List<Spot> sweeping() {
        return sweeping;
    }

    /** The slow periods in which batches of a row type crowd a node, and that nothing else explains. */
    public List<Period> slowedByBatches(RowType type) {
        List<Period> others = Stream.concat(slowForTheKey().stream(), Spot.slowedPeriods(sweeping).stream())
                .toList();
        return crowdedByBatches(type)
                .filter(period -> period.isSlow() && !others.contains(period))
                .distinct()
                .toList();
    }

    /** A store that places keys by hash has no spots, and spreads all batches but those of one row. */
    private Stream<Period> crowdedByBatches(RowType type) {
        boolean unspread = 2 * type.accesses() > index.accesses()
                && Batching.at(index, type.keys().extent().from()).isMostlyOnSingleRows();
        return Stream.concat(
                spotsOf(type, batched).stream().map(Spot::period),
                search.periods().stream()
                        .filter(period -> unspread && period.tablets().isEmpty()));
    }

    public List<Spot> unexplained() {
        return unexplained;
    }

    public int periodsLookedAt() {
        return search.periods().size();
    }

    public int ticksLookedAt() {
        return search.ticks();
    }

    /** Of the slow periods that were looked at, those that neither a sweep nor batches explain. */
    public List<Period> slowForTheKey() {
        List<Period> excused = Stream.concat(
                        sweeping.stream().map(Spot::period),
                        table.rowTypes().stream().flatMap(this::crowdedByBatches))
                .toList();
        List<Period> others = Spot.slowedPeriods(Stream.of(
                        rows.stream(),
                        unexplained.stream().filter(spot -> !isAftermath(spot)),
                        tails.stream().flatMap(tail -> tail.spots().stream()))
                .flatMap(spots -> spots)
                .toList());
        List<Period> slow = search.periods().stream()
                .filter(period -> period.isSlow() && (others.contains(period) || !excused.contains(period)))
                .toList();
        return slow.size() == 1 && (isLikeChance(slow.get(0)) || endsASweep(slow.get(0))) ? List.of() : slow;
    }

    /** As a sweep ends, the usual load comes back to tablets that were cut for the sweep. That slows one more period. */
    private boolean endsASweep(Period period) {
        return Stream.concat(rows.stream(), tails.stream().flatMap(tail -> tail.spots().stream()))
                        .noneMatch(spot -> spot.slows() && spot.period().equals(period))
                && Spot.slowedPeriods(sweeping).stream()
                        .anyMatch(swept -> swept.equals(period)
                                || swept.time().end() == period.time().start());
    }

    /** While a sweep has nearly all the load, the other tablets are merged, and their usual load then crowds each a little. */
    private boolean isAftermath(Spot spot) {
        return spot.share() * Replay.slowBelow(nodes) < 1
                && !spot.isUnusual(index)
                && sweeping.stream().anyMatch(own -> own.period().equals(spot.period()));
    }

    /** Where batches slow several periods, one more that is no worse is theirs too, though a spot of it was not traced to them. */
    private boolean isLikeChance(Period period) {
        List<Period> byChance = Spot.slowedPeriods(batched).stream()
                .filter(other -> !other.equals(period))
                .toList();
        return byChance.size() >= PERIODS_TO_SHOW_CHANCE
                && batched.stream().anyMatch(spot -> spot.period().equals(period))
                && byChance.stream().anyMatch(other -> period.effectiveNodes() >= AS_SLOW * other.effectiveNodes());
    }

    /** The spots that are left are to blame only for what they would do without the batches beside them. */
    private List<Spot> withoutBatches(List<Spot> all) {
        Map<Boolean, List<Spot>> byChance =
                all.stream().collect(Collectors.partitioningBy(new ChanceSpots(index, table, nodes)::includes));
        batched.addAll(byChance.getOrDefault(true, List.of()));
        Set<Integer> ticks = batched.stream().map(Spot::tick).collect(Collectors.toSet());
        List<Spot> left = byChance.getOrDefault(false, List.of());
        return left.stream()
                .map(spot -> ticks.contains(spot.tick())
                        ? spot.judgedAmong(
                                left.stream()
                                        .filter(other -> other.tick() == spot.tick())
                                        .toList(),
                                nodes)
                        : spot)
                .toList();
    }

    /** Buckets or series that take turns would pass for many brief tails and a sweep, so they are looked for first. */
    private List<Spot> withoutTailsInTurn(List<Spot> all) {
        List<Spot> left = new ArrayList<>(all);
        for (RowType type : table.rowTypes()) {
            SaltInTurn.find(index, type, spotsOf(type, left), search.periods().size())
                    .or(() -> BriefSeries.find(index, type, spotsOf(type, left)))
                    .ifPresent(tail -> {
                        tails.add(tail);
                        TimeRange time = tail.time(index);
                        left.removeIf(spot -> type.keys().contains(spot.centre()) && time.overlaps(spot.time()));
                    });
        }
        return left;
    }

    private static List<Spot> spotsOf(RowType type, List<Spot> spots) {
        return spots.stream()
                .filter(spot -> type.keys().contains(spot.centre()))
                .toList();
    }

    /** Fronts that turn out to be no tail join the spots on keys in use. */
    private void findTails(List<TailFinder.Front> fronts, List<Spot> onUsedKeys) {
        TailClassifier classifier = new TailClassifier(index);
        List<Spot> revisits = List.copyOf(onUsedKeys);
        for (TailFinder.Track track : TailFinder.tracks(index, fronts)) {
            classifier
                    .classify(track)
                    .filter(found -> !classifier.walksOldRows(found) && !isFirstRound(found, revisits))
                    .ifPresentOrElse(tails::add, () -> onUsedKeys.addAll(track.spots()));
        }
        // Late writers and readers of the newest rows trail a tail, and are part of it.
        for (Tail tail : tails) {
            Set<Integer> ticks = tail.spots().stream().map(Spot::tick).collect(Collectors.toSet());
            KeyRange keys = tail.keys();
            onUsedKeys.removeIf(spot -> ticks.contains(spot.tick()) && keys.overlaps(spot.keys()));
        }
        onUsedKeys.sort(Comparator.comparingInt(Spot::tick).thenComparingInt(Spot::tablet));
    }

    /** A fleet's first round makes new keys in order too. It differs from a tail in that writers come back over them. */
    private boolean isFirstRound(Tail tail, List<Spot> revisits) {
        int last = tail.spots().get(tail.spots().size() - 1).tick();
        KeyRange keys = tail.keys();
        long later = revisits.stream()
                .filter(spot -> spot.tick() > last && keys.overlaps(spot.keys()))
                .filter(spot ->
                        Sampling.share(spot.hits(), hit -> index.operation(hit.record()) == Operation.WRITE) > 0.5)
                .count();
        return tail.drive() != Tail.Drive.TIME && 2 * later >= tail.spots().size();
    }

    /** Takes the spots that it explains out of the list. */
    private void findCyclicTimes(List<Spot> spots) {
        for (RowType type : table.rowTypes()) {
            List<Spot> own = spotsOf(type, spots);
            if (!own.isEmpty()) {
                new CyclicTime(index, type).find(own, search.periods().size()).ifPresent(cyclic -> {
                    // In its first round, its keys were all new.
                    List<Tail> firstRound = tails.stream()
                            .filter(tail -> tail.stem().equals(cyclic.stem()))
                            .toList();
                    tails.removeAll(firstRound);
                    tails.add(cyclic.withSpots(firstRound.stream()
                            .flatMap(tail -> tail.spots().stream())
                            .toList()));
                    spots.removeIf(spot -> type.keys().contains(spot.centre()));
                });
            }
        }
    }

    /** The keys of the current date or hour are soon in use, but crowd a node for as long as the store does not split them. Takes those spots out of the list. */
    private Tail withUnsplitSteps(Tail tail, List<Spot> onUsedKeys) {
        List<Spot> near =
                spotsOf(tail.type(), onUsedKeys).stream().filter(Spot::slows).toList();
        List<Region> steps = near.isEmpty()
                ? List.of()
                : TimeSteps.ofTails(index, List.of(tail), near.get(0).period())
                        .map(TimeSteps::blocks)
                        .orElse(List.of());
        // A spot on less than a node's share of a step's keys is crowded for a reason of its own.
        List<Spot> own = near.stream()
                .filter(spot -> steps.stream()
                        .anyMatch(step -> step.keys().contains(spot.centre())
                                && step.time().overlaps(spot.time())
                                && (long) nodes * spot.keys().size()
                                        >= step.keys().size()))
                .toList();
        onUsedKeys.removeAll(own);
        return tail.withSpots(own);
    }

    /** A slow sweep moves too little within the ticks that are looked at, but its diagonal in the picture is plain. */
    private void adoptSweeps(List<Diagonal> diagonals) {
        List<Region> steps = diagonals.stream()
                .filter(diagonal -> !diagonal.isOfNewKeys(table))
                .flatMap(diagonal -> diagonal.steps().stream())
                .toList();
        List<Spot> onPath = unexplained.stream()
                .filter(spot -> steps.stream().anyMatch(spot.region()::overlaps))
                .toList();
        unexplained.removeAll(onPath);
        sweeping.addAll(onPath);
        diagonals.stream().filter(diagonal -> !diagonal.isOfNewKeys(table)).forEach(this::adoptFalseTails);
        sweeping.sort(Comparator.comparingInt(Spot::tick).thenComparingInt(Spot::tablet));
    }

    /** Here and there, and above all early in a log, a sweep crosses keys that nothing happened to touch before. A backfill makes such keys all along. */
    private void adoptFalseTails(Diagonal diagonal) {
        Predicate<Spot> isOnIt = spot -> diagonal.steps().stream().anyMatch(spot.region()::overlaps);
        List<Tail> onIt = tails.stream()
                .filter(tail -> (tail.drive() == Tail.Drive.ORDERED_ID
                                || (tail.drive() == Tail.Drive.SERIES && tail.isHistory(index)))
                        && Sampling.share(tail.spots(), isOnIt) >= 0.5)
                .toList();
        List<Spot> spots = onIt.stream().flatMap(tail -> tail.spots().stream()).toList();
        if (sweeping.stream().filter(isOnIt).count() > spots.size()) {
            tails.removeAll(onIt);
            sweeping.addAll(spots);
        }
    }
}
