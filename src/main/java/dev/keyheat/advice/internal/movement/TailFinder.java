package dev.keyheat.advice.internal.movement;

import static java.util.stream.Collectors.groupingBy;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Sorts the spots on new keys into tracks, one for each prefix behind which keys keep coming. */
final class TailFinder {
    /**
     * A spot on new keys.
     *
     * @param key the key at its centre
     * @param firstNewByte the first byte in which that key differs from older ones
     */
    record Front(Spot spot, RowType type, RowKey key, int firstNewByte) {
        /** The field that holds a byte of its key. A constant cannot move, so the next field stands in for one. */
        KeyField fieldAt(int position) {
            KeySchema schema = type.schema().fitting(key);
            int at = schema.fieldAt(key, position).index();
            while (at + 1 < schema.fields().size() && schema.fields().get(at).kind() == FieldKind.CONSTANT) {
                at++;
            }
            return schema.fields().get(at);
        }

        Span spanOf(KeyField field) {
            return type.schema().fitting(key).span(field, key);
        }

        /** The fields ahead of the one that is new. */
        RowKey stem() {
            KeyField field = fieldAt(firstNewByte);
            return key.slice(0, field.index() == 0 ? 0 : spanOf(field).start());
        }
    }

    /** The fronts behind one prefix, all of one row type, in time order. */
    record Track(RowKey stem, List<Front> fronts) {
        List<Spot> spots() {
            return fronts.stream().map(Front::spot).toList();
        }
    }

    private static final Pattern REST_OF_A_NAME = Pattern.compile("\\p{Alnum}+[-_.]");

    private TailFinder() {}

    static List<Track> tracks(AccessIndex index, List<Front> all) {
        List<Track> tracks = new ArrayList<>();
        for (List<Front> fronts : group(all, front -> front.type.scope()).values()) {
            Map<RowKey, List<Front>> byOwnStem = group(fronts, Front::stem);
            group(fronts, front -> adoptedStem(front, byOwnStem)).forEach((stem, members) -> {
                // Writers whose clocks differ are all at the end of one time field, and are one tail.
                int apart = members.get(0).fieldAt(stem.length()).encoding().isTime()
                        ? 0
                        : bytesThatTellApart(index, members);
                group(members, front -> apart <= stem.length() ? stem : throughWord(front, apart))
                        .forEach((inner, track) -> tracks.add(new Track(inner, track)));
            });
        }
        return tracks;
    }

    /** When a tail starts, its prefix is new as well and looks like the moving part. Its later spots know better. */
    private static RowKey adoptedStem(Front front, Map<RowKey, List<Front>> byOwnStem) {
        RowKey own = front.stem();
        long periods = periods(byOwnStem.getOrDefault(own, List.of()));
        return byOwnStem.entrySet().stream()
                .filter(other -> other.getKey().length() > own.length() && front.key.startsWith(other.getKey()))
                .filter(other -> periods(other.getValue()) > periods)
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(own);
    }

    /** Where several tails run at once inside one field, as blocks of ids do, the bytes that tell them apart; else 0. */
    private static int bytesThatTellApart(AccessIndex index, List<Front> fronts) {
        return (int) Sampling.median(group(fronts, front -> front.spot.tick()).values().stream()
                .mapToDouble(together -> {
                    int apart = 0;
                    for (int i = 1; i < together.size(); i++) {
                        Front one = together.get(i - 1);
                        Front other = together.get(i);
                        int shared = one.key.sharedLength(other.key);
                        apart = shared < Math.min(one.firstNewByte, other.firstNewByte)
                                        && one.spot.coreTime(index).overlaps(other.spot.coreTime(index))
                                ? Math.max(apart, shared + 1)
                                : apart;
                    }
                    return apart;
                }));
    }

    /** A key's first bytes, and the rest of the word or the name if they end in one that comes before the moving part. */
    private static RowKey throughWord(Front front, int bytes) {
        RowKey key = front.key;
        int cut = Math.min(bytes, key.length());
        Matcher name = REST_OF_A_NAME
                .matcher(Span.characters(key))
                .region(Math.max(0, cut - 1), Math.max(cut, Math.min(key.length(), front.firstNewByte)));
        if (name.lookingAt()) {
            return key.slice(0, name.end());
        }
        int end = cut;
        while (end < front.firstNewByte && isLetter(key, end - 1) && isLetter(key, end)) {
            end++;
        }
        return key.slice(0, end < front.firstNewByte || !isLetter(key, end) ? end : cut);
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
