package dev.keyheat.schema.internal.rowtypes;

import static java.util.stream.Collectors.groupingBy;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.schema.internal.layout.Values;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.Claim;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What {@link InnerWords} is to text, for binary keys: proposes a byte that names the row type behind a binary id of one width. */
final class InnerCodes {
    /** A UUID is the widest id. */
    private static final int WIDEST_ID = 16;

    /** The keys of one row type are equally long, but for a few strays. */
    private static final double ONE_LENGTH = 0.95;

    private InnerCodes() {}

    /** @param keys sampled keys that all have the stem, with a character for each byte */
    static List<Claim> among(List<String> keys, String stem) {
        return IntStream.rangeClosed(1, WIDEST_ID)
                .mapToObj(width -> behind(width, keys, stem))
                .filter(patterns -> !patterns.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static List<Claim> behind(int width, List<String> keys, String stem) {
        int place = stem.length() + width;
        Map<Character, List<String>> byCode = keys.stream()
                .filter(key -> key.length() > place)
                .collect(groupingBy(key -> key.charAt(place), TreeMap::new, Collectors.toList()));
        boolean codes = byCode.size() > 1
                && byCode.size() <= LeadingWords.FEW
                && byCode.keySet().stream().noneMatch(code -> code == Claim.STAR || code == Claim.ANY_BYTE)
                && Sampling.share(
                                keys,
                                key -> Values.isText(key.substring(stem.length(), Math.min(place, key.length())) + "a"))
                        < 0.5
                && shareTheirIds(byCode.values(), place)
                && (byCode.keySet().stream().allMatch(code -> code < 0x80 && Character.isLetter(code))
                        || tellTheLength(byCode.values()));
        if (!codes) {
            return List.of();
        }
        String id = String.valueOf((char) Claim.ANY_BYTE).repeat(width);
        return byCode.keySet().stream()
                .map(code -> Claim.pattern(Span.bytes(stem + id + code)))
                .toList();
    }

    /** The upper bytes of a number have few values too, but no two of them follow the same id. */
    private static boolean shareTheirIds(Collection<List<String>> byCode, int place) {
        return byCode.stream()
                        .flatMap(keys -> keys.stream()
                                .map(key -> key.substring(0, place))
                                .distinct())
                        .collect(groupingBy(id -> id, Collectors.counting()))
                        .values()
                        .stream()
                        .filter(codes -> codes > 1)
                        .count()
                >= InnerWords.FEWEST_IDS;
    }

    /** A byte of a time or a small number says nothing of how long its key is. */
    private static boolean tellTheLength(Collection<List<String>> byCode) {
        return byCode.stream()
                        .allMatch(keys -> Sampling.share(keys, key -> key.length() == usualLength(keys)) >= ONE_LENGTH)
                && byCode.stream().map(InnerCodes::usualLength).distinct().count() > 1;
    }

    private static int usualLength(List<String> keys) {
        return keys.get(keys.size() / 2).length();
    }
}
