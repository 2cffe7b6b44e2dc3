package dev.keyheat.access;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.List;
import java.util.regex.Pattern;

/** Picks the delimiter of a set of keys: the most deliberate-looking punctuation that most of them hold. */
final class DelimiterDetector {
    /** Those that rarely occur inside a value come first. */
    private static final String CANDIDATES = "#|\0\u001F/:;~^!,@_.- ";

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
                .map(key -> PUNCTUATED_VALUE.matcher(key).replaceAll("0"))
                .toList();
        boolean binary = 4 * keys.stream().filter(BINARY.asPredicate()).count() > keys.size();
        if (binary) {
            return firstHeldBy(0.99, CANDIDATES.replaceAll("\\p{Cntrl}", ""), keys);
        }
        Delimiter common = firstHeldBy(0.5, CANDIDATES, keys);
        return common.isNone() ? firstHeldBy(0.15, CANDIDATES.substring(0, RARE_IN_VALUES), keys) : common;
    }

    private static Delimiter firstHeldBy(double share, String candidates, List<String> keys) {
        for (int i = 0; i < candidates.length(); i++) {
            String single = candidates.substring(i, i + 1);
            List<String> holders =
                    keys.stream().filter(key -> key.contains(single)).toList();
            if (!holders.isEmpty() && holders.size() >= share * keys.size()) {
                String doubled = single.repeat(2);
                boolean alwaysDoubled = holders.stream()
                        .noneMatch(key -> key.replace(doubled, "").contains(single));
                return new Delimiter(RowKey.of(alwaysDoubled ? doubled : single));
            }
        }
        return Delimiter.NONE;
    }
}
