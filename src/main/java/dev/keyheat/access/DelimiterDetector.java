package dev.keyheat.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keyheat.access.internal.text.Signs;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Picks the delimiter of a set of keys: the most deliberate-looking punctuation that most of them hold. */
final class DelimiterDetector {
    /** Those that rarely occur inside a value come first. */
    private static final List<String> CANDIDATES = Stream.of(marks("#|\0\u001F/:;~^!,"), Signs.ALL, marks("@_.- "))
            .flatMap(List::stream)
            .toList();

    private static final int RARE_IN_VALUES = 6;

    /** Dates, times of day and UUIDs: their punctuation separates nothing. */
    private static final Pattern PUNCTUATED_VALUE = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"
            + "|\\d{4}-\\d\\d-\\d\\d([-T _]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?([+-]\\d\\d:\\d\\d)?)?"
            + "|(?<!\\d)\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(?!\\d)");

    /** In a binary number a zero byte is a digit, not a delimiter. */
    private static final Pattern BINARY = Pattern.compile("[\\x01-\\x08\\x0E-\\x1E]|^\\x00|\\x00\\x00");

    private DelimiterDetector() {}

    static Delimiter detect(List<RowKey> sample) {
        List<String> keys = sample.stream()
                .map(key -> new String(key.bytes(), ISO_8859_1))
                .map(DelimiterDetector::withPlainValues)
                .toList();
        boolean binary = 4 * keys.stream().filter(BINARY.asPredicate()).count() > keys.size();
        if (binary) {
            List<String> outsideNumbers = CANDIDATES.stream()
                    .filter(mark ->
                            mark.length() == 1 && mark.charAt(0) >= ' ' && !isInsideNumber(mark.charAt(0), keys))
                    .toList();
            return firstHeldBy(0.99, outsideNumbers, keys);
        }
        Delimiter common = firstHeldBy(0.5, CANDIDATES, keys);
        return common.isNone() ? firstHeldBy(0.15, CANDIDATES.subList(0, RARE_IN_VALUES), keys) : common;
    }

    private static List<String> marks(String characters) {
        return characters.chars().mapToObj(Character::toString).toList();
    }

    /** The pattern is slow, and most keys hold neither of its marks. */
    private static String withPlainValues(String key) {
        return key.indexOf('-') < 0 && key.indexOf(':') < 0
                ? key
                : PUNCTUATED_VALUE.matcher(key).replaceAll("0");
    }

    /**
     * Whether a mark is one of the high bytes of a binary number, which are the same in every key of a short log. A
     * true delimiter follows text, a one-byte code, or the low byte of a number, which varies.
     */
    private static boolean isInsideNumber(char mark, List<String> keys) {
        String model = keys.get(0);
        int at = model.indexOf(mark);
        if (at < 2 || model.substring(0, at).chars().allMatch(value -> value >= ' ')) {
            return false;
        }
        boolean afterWord =
                at >= 3 && model.substring(at - 3, at).chars().allMatch(value -> value >= ' ' && value <= '~');
        return !afterWord && keys.stream().allMatch(key -> key.regionMatches(at - 1, model, at - 1, 2));
    }

    private static Delimiter firstHeldBy(double share, List<String> candidates, List<String> keys) {
        for (String single : candidates) {
            List<String> holders =
                    keys.stream().filter(key -> key.contains(single)).toList();
            if (!holders.isEmpty() && holders.size() >= share * keys.size()) {
                String doubled = single.repeat(2);
                boolean alwaysDoubled = holders.stream()
                        .noneMatch(key -> key.replace(doubled, "").contains(single));
                return new Delimiter(RowKey.of((alwaysDoubled ? doubled : single).getBytes(ISO_8859_1)));
            }
        }
        return Delimiter.NONE;
    }
}
