package dev.keyheat.advice;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.TailFinder.Front;
import dev.keyheat.advice.TailFinder.Track;
import dev.keyheat.advice.Walk.Stretch;
import dev.keyheat.cluster.Period;
import dev.keyheat.cluster.Replay;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How the load that piles up in a replay moves. Each spot is one row, part of a tail, part of a sweep, or a riddle. */
final class Movement {
    /** How many times its usual part of the load a key range must take for something to be passing through. */
    private static final double UNUSUAL = 2.5;

    private static final double FAINT = 0.15;
    private static final int LEAST_FAINT_SPOTS = 8;

    private final AccessIndex index;
    private final Probe probe;
    private final List<Spot> rows = new ArrayList<>();
    private final List<Tail> tails = new ArrayList<>();
    private final List<Spot> sweeping = new ArrayList<>();
    private final List<Spot> unexplained = new ArrayList<>();

    Movement(AccessIndex index, Replay replay, Sample sample, Progress progress) {
        this.index = index;
        probe = Probe.of(index, replay, progress);
        Ground ground = new Ground(index);
        List<Front> fronts = new ArrayList<>();
        List<Spot> onOldGround = new ArrayList<>();
        for (Spot spot : probe.spots()) {
            progress.check();
            RowKey key = index.key(spot.centre());
            if (ground.isOneRow(spot)) {
                OptionalInt relay = ground.relay(spot.centre());
                if (relay.isPresent()) {
                    fronts.add(new Front(spot, key, key.sharedLength(index.key(relay.getAsInt()))));
                } else {
                    rows.add(spot);
                }
            } else if (ground.isNew(spot)) {
                fronts.add(new Front(spot, key, ground.partingByte(spot)));
            } else {
                onOldGround.add(spot);
            }
        }
        readTails(fronts, onOldGround);
        readOldGround(onOldGround, sample);
    }

    List<Spot> all() {
        return probe.spots();
    }

    List<Spot> rows() {
        return rows;
    }

    List<Tail> tails() {
        return tails;
    }

    /** In time order. */
    List<Spot> sweeping() {
        return sweeping;
    }

    List<Spot> unexplained() {
        return unexplained;
    }

    int ticksLookedAt() {
        return probe.ticks();
    }

    /** Of the slow periods that were looked at, those that no sweep explains. */
    List<Period> slowWithoutSweep() {
        List<Period> swept = Spot.guiltyOf(sweeping);
        List<Period> others = Spot.guiltyOf(
                Stream.of(rows.stream(), unexplained.stream(), tails.stream().flatMap(tail -> tail.spots().stream()))
                        .flatMap(spots -> spots)
                        .toList());
        return probe.periods().stream()
                .filter(period -> period.isSlow() && (others.contains(period) || !swept.contains(period)))
                .toList();
    }

    private void readTails(List<Front> fronts, List<Spot> onOldGround) {
        TailReader reader = new TailReader(index);
        List<Spot> revisits = List.copyOf(onOldGround);
        for (Track track : new TailFinder(index).tracks(fronts)) {
            Optional<Tail> tail =
                    reader.read(track).filter(found -> !reader.walksOldRows(found) && !isFirstLap(found, revisits));
            tail.ifPresentOrElse(tails::add, () -> onOldGround.addAll(track.spots()));
        }
        // Late writers and readers of the newest rows trail a tail, and are part of it.
        for (Tail tail : tails) {
            Set<Integer> ticks = tail.spots().stream().map(Spot::tick).collect(Collectors.toSet());
            KeyRange keys = tail.keys();
            onOldGround.removeIf(spot -> ticks.contains(spot.tick()) && keys.overlaps(spot.keys()));
        }
        onOldGround.sort(Comparator.comparingInt(Spot::tick).thenComparingInt(Spot::tablet));
    }

    /** A fleet's first round is new ground too. It gives itself away when writers come back over the same keys. */
    private boolean isFirstLap(Tail tail, List<Spot> revisits) {
        int last = tail.spots().get(tail.spots().size() - 1).tick();
        KeyRange keys = tail.keys();
        long later = revisits.stream()
                .filter(spot -> spot.tick() > last && keys.overlaps(spot.keys()))
                .filter(spot ->
                        Sample.share(spot.hits(), hit -> index.operation(hit.record()) == Operation.WRITE) > 0.5)
                .count();
        return tail.drive() != Tail.Drive.TIME && 2 * later >= tail.spots().size();
    }

    private void readOldGround(List<Spot> spots, Sample sample) {
        Optional<Tail> clockFace =
                ClockFace.find(index, spots, sample, probe.periods().size());
        if (clockFace.isPresent()) {
            tails.removeIf(tail -> tail.stem().equals(clockFace.get().stem()));
            tails.add(clockFace.get());
            return;
        }
        // After a burst, tablets are cut too wide elsewhere, and are crowded by no more than their usual load.
        Map<Boolean, List<Spot>> byDensity = spots.stream()
                .collect(Collectors.partitioningBy(
                        spot -> spot.share() * index.records() >= UNUSUAL * Sample.records(index, spot.keys())));
        unexplained.addAll(byDensity.getOrDefault(false, List.of()));
        readWalks(byDensity.getOrDefault(true, List.of()));
    }

    private void readWalks(List<Spot> spots) {
        List<Stretch> stretches = Walk.stretches(spots);
        List<Stretch> walking = stretches.stream()
                .filter(stretch -> Walk.walks(index, stretch, stretches))
                .toList();
        List<Spot> guilty = spots.stream().filter(Spot::guilty).toList();
        boolean allWalk = (walking.size() >= 2 && walking.size() >= 0.75 * stretches.size())
                || (Spot.guiltyOf(guilty).size() >= 5 && Walk.direction(index, guilty) != 0);
        boolean someWalk = walking.size() >= 3 && walking.size() >= 0.2 * stretches.size();
        for (Stretch stretch : stretches) {
            (allWalk || (someWalk && walking.contains(stretch)) ? sweeping : unexplained).addAll(stretch.spots());
        }
        // Some client is always paging through something. A faint sweep counts only if it keeps its course.
        if (!sweeping.isEmpty()
                && Spot.shareOf(sweeping) < FAINT
                && (sweeping.size() < LEAST_FAINT_SPOTS || Walk.course(sweeping) == 0)) {
            unexplained.addAll(sweeping);
            sweeping.clear();
        }
    }
}
