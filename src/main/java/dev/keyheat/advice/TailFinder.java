package dev.keyheat.advice;

import static java.util.stream.Collectors.groupingBy;

import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Sorts the spots on new ground into tracks, one for each prefix behind which keys keep coming. */
final class TailFinder {
    /**
     * A spot on new ground.
     *
     * @param key the key at its centre
     * @param parting the byte at which that key parts from older ones
     */
    record Front(Spot spot, RowKey key, int parting) {}

    /** The fronts behind one prefix, in time order. */
    record Track(RowKey stem, List<Front> fronts) {
        List<Spot> spots() {
            return fronts.stream().map(Front::spot).toList();
        }
    }

    private static final int YEAR_DIGITS = 4;

    private final AccessIndex index;

    TailFinder(AccessIndex index) {
        this.index = index;
    }

    List<Track> tracks(List<Front> fronts) {
        Map<RowKey, List<Front>> byOwnStem = group(fronts, this::wholeSegments);
        List<Track> tracks = new ArrayList<>();
        group(fronts, front -> adoptedStem(front, byOwnStem)).forEach((stem, members) -> {
            int apart = bytesThatTellApart(members);
            group(members, front -> apart <= stem.length() ? stem : throughWord(front, apart))
                    .forEach((inner, track) -> tracks.add(new Track(inner, track)));
        });
        return tracks;
    }

    /** The segments ahead of the one that moves. A date is one field, even if the delimiter cuts it up. */
    private RowKey wholeSegments(Front front) {
        List<Span> segments = Span.segments(front.key, index.delimiter());
        Span date = ClockReader.dateAround(front.key, front.parting);
        boolean cutUp = segments.get(Span.segmentAt(segments, date.start())).end() <= date.start() + YEAR_DIGITS;
        int position = cutUp ? date.start() : front.parting;
        int segment = Span.segmentAt(segments, position);
        return front.key.slice(0, segment == 0 ? 0 : segments.get(segment).start());
    }

    /** When a tail starts, its prefix is new as well and looks like the moving part. Its later spots know better. */
    private RowKey adoptedStem(Front front, Map<RowKey, List<Front>> byOwnStem) {
        RowKey own = wholeSegments(front);
        long periods = periods(byOwnStem.getOrDefault(own, List.of()));
        return byOwnStem.entrySet().stream()
                .filter(other -> other.getKey().length() > own.length() && front.key.startsWith(other.getKey()))
                .filter(other -> periods(other.getValue()) > periods)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(own);
    }

    /** Where several tails run at once inside one segment, the bytes that it takes to tell them apart; else 0. */
    private static int bytesThatTellApart(List<Front> fronts) {
        int[] byTick = group(fronts, front -> front.spot.tick()).values().stream()
                .mapToInt(together -> {
                    int apart = 0;
                    for (int i = 1; i < together.size(); i++) {
                        Front one = together.get(i - 1);
                        Front other = together.get(i);
                        int shared = one.key.sharedLength(other.key);
                        apart = shared < Math.min(one.parting, other.parting) ? Math.max(apart, shared + 1) : apart;
                    }
                    return apart;
                })
                .sorted()
                .toArray();
        return byTick[byTick.length / 2];
    }

    /** A key's first bytes, and the rest of the word if they end in a word that comes before the moving part. */
    private static RowKey throughWord(Front front, int bytes) {
        RowKey key = front.key;
        int cut = Math.min(bytes, key.length());
        int end = cut;
        while (end < front.parting && isLetter(key, end - 1) && isLetter(key, end)) {
            end++;
        }
        return key.slice(0, end < front.parting || !isLetter(key, end) ? end : cut);
    }

    private static boolean isLetter(RowKey key, int position) {
        return position >= 0
                && position < key.length()
                && key.byteAt(position) < 0x80
                && Character.isLetter(key.byteAt(position));
    }

    private static long periods(Collection<Front> fronts) {
        return fronts.stream().map(front -> front.spot.period()).distinct().count();
    }

    private static <K> Map<K, List<Front>> group(List<Front> fronts, Function<Front, K> by) {
        return fronts.stream()
                .sorted(Comparator.comparingInt(front -> front.spot.tick()))
                .collect(groupingBy(by, LinkedHashMap::new, Collectors.toList()));
    }
}
