package dev.keyheat.advice;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.RowKey;
import dev.keyheat.cluster.Period;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Tails of one make: the same field moves in each, behind prefixes of the same depth.
 *
 * @param tails heaviest first
 * @param prefixes how many prefixes of that make the log has, busy or not
 */
record TailGroup(List<Tail> tails, long prefixes, Kind kind) {
    private static final int LEAST_PREFIXES_TO_STAND_OUT = 6;
    private static final double STANDS_OUT = 2.5;
    private static final int STEPS = 96;

    /** So many of any random keys have the shape of a word and a number. */
    private static final double ALIKE_BY_CHANCE = 0.03;

    private record Make(int segment, boolean counter) {}

    static List<TailGroup> of(List<Tail> tails, Sample sample) {
        Delimiter delimiter = sample.index().delimiter();
        Map<Make, List<Tail>> byMake = tails.stream()
                .sorted(Comparator.comparingDouble(
                        tail -> -tail.share() * tail.spots().size()))
                .collect(Collectors.groupingBy(
                        tail -> new Make(segment(tail, delimiter), tail.drive() == Tail.Drive.COUNTER),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return byMake.values().stream().map(alike -> name(alike, sample)).toList();
    }

    Tail leader() {
        return tails.get(0);
    }

    List<Spot> spots() {
        return tails.stream().flatMap(tail -> tail.spots().stream()).toList();
    }

    List<Period> guiltyOf() {
        return Spot.guiltyOf(spots());
    }

    /** Their part of the load while they last. */
    double share() {
        return Spot.shareOf(spots());
    }

    List<RowKey> stems() {
        return tails.stream().map(Tail::stem).distinct().toList();
    }

    /** The keys behind their prefixes, or along their paths where they have none; no two ranges overlap. */
    List<KeyRange> keys(AccessIndex index) {
        List<KeyRange> joined = new ArrayList<>();
        tails.stream()
                .map(tail -> tail.stem().length() == 0
                        ? tail.regions(index, STEPS).stream().map(Region::keys).reduce(tail.keys(), KeyRange::span)
                        : index.keysWithPrefix(tail.stem()))
                .sorted(Comparator.comparingInt(KeyRange::from))
                .forEachOrdered(keys -> {
                    int last = joined.size() - 1;
                    joined.add(
                            last >= 0 && joined.get(last).overlaps(keys)
                                    ? joined.remove(last).span(keys)
                                    : keys);
                });
        return joined;
    }

    List<Region> regions(AccessIndex index) {
        int steps = Math.max(8, STEPS / tails.size());
        return tails.stream()
                .flatMap(tail -> tail.regions(index, steps).stream())
                .toList();
    }

    private static TailGroup name(List<Tail> tails, Sample sample) {
        Tail leader = tails.get(0);
        int atOnce = atOnce(tails);
        long prefixes = Math.max(atOnce, countPrefixes(leader, sample));
        List<Tail> heavy = tails.stream()
                .filter(tail -> tail.share() * prefixes >= STANDS_OUT)
                .filter(tail -> !Spot.guiltyOf(tail.spots()).isEmpty())
                .toList();
        if (prefixes >= LEAST_PREFIXES_TO_STAND_OUT && !heavy.isEmpty()) {
            return new TailGroup(heavy, prefixes, Kind.HOT_PREFIX);
        } else if (atOnce > 1) {
            return new TailGroup(tails, prefixes, Kind.LOW_CARDINALITY_PREFIX);
        }
        return new TailGroup(
                tails, prefixes, leader.drive() == Tail.Drive.COUNTER ? Kind.SEQUENTIAL_ID : Kind.TIMESTAMP_FIRST);
    }

    /** How many of the tails run in the same tick, as a rule. */
    private static int atOnce(List<Tail> tails) {
        List<Long> counts = tails.stream()
                .flatMap(tail -> tail.spots().stream().map(Spot::tick).distinct())
                .collect(Collectors.groupingBy(tick -> tick, Collectors.counting()))
                .values()
                .stream()
                .sorted()
                .toList();
        return counts.get(counts.size() / 2).intValue();
    }

    /** Prefixes that differ only in a date follow one another and never share the load, so they count as one. */
    private static long countPrefixes(Tail leader, Sample sample) {
        if (leader.stem().length() == 0) {
            return 1;
        }
        Delimiter delimiter = sample.index().delimiter();
        List<RowKey> model = delimiter.split(leader.example());
        int moving = segment(leader, delimiter);
        int inside = leader.moving().start()
                - Span.segments(leader.example(), delimiter).get(moving).start();
        Predicate<Draw> alike = draw -> draw.segments().size() == model.size()
                && isAlike(draw.segments().get(moving), model.get(moving));
        List<Draw> others = sample.draws().stream()
                .filter(draw -> !draw.key().startsWith(leader.stem()))
                .toList();
        if (Sample.share(others, alike) < ALIKE_BY_CHANCE) {
            return 1;
        }
        return sample.draws().stream()
                .filter(alike)
                .map(Draw::segments)
                .map(segments -> {
                    List<RowKey> prefix = new ArrayList<>();
                    for (int i = 0; i < moving; i++) {
                        boolean date =
                                ClockReader.dateAround(segments.get(i), 0).length() > 0;
                        prefix.add(date ? RowKey.EMPTY : segments.get(i));
                    }
                    RowKey own = segments.get(moving);
                    int shorter = model.get(moving).length() - own.length();
                    prefix.add(new Span(0, inside == 0 ? 0 : Math.max(0, inside - shorter)).of(own));
                    return prefix;
                })
                .distinct()
                .count();
    }

    private static boolean isAlike(RowKey one, RowKey other) {
        return one.length() == other.length()
                || Span.characters(one)
                        .replaceAll("\\d+", "0")
                        .replaceAll("\\p{Alpha}+", "a")
                        .equals(Span.characters(other).replaceAll("\\d+", "0").replaceAll("\\p{Alpha}+", "a"));
    }

    private static int segment(Tail tail, Delimiter delimiter) {
        return Span.segmentAt(
                Span.segments(tail.example(), delimiter), tail.moving().start());
    }
}
