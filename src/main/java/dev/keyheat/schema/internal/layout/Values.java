package dev.keyheat.schema.internal.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.template.internal.KeyPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One stretch of each of some keys, with a character for each byte. */
public final class Values {
    /** A few odd keys must not hide the structure that all the others have. */
    static final double NEARLY_ALL = 0.97;

    private final List<@Nullable String> texts;
    private final List<String> present;
    private final long @Nullable [] times;

    /** Worked out when first asked for, since every way of cutting the values asks again. */
    private @Nullable Integer width;

    private @Nullable Boolean binary;

    /**
     * Holds the stretches in the order of their keys.
     *
     * @param texts null for a key that turned out not to fit the layout
     * @param times when the log first has each key; null if the log has no dates
     */
    public Values(List<? extends @Nullable String> texts, long @Nullable [] times) {
        this.texts = new ArrayList<>(texts);
        this.times = times;
        present = this.texts.stream().filter(Objects::nonNull).toList();
    }

    int size() {
        return texts.size();
    }

    @Nullable
    String at(int key) {
        return texts.get(key);
    }

    boolean hasDates() {
        return times != null;
    }

    /** When the log first has a key; 0 if it has no dates. */
    long time(int key) {
        return times == null ? 0 : times[key];
    }

    /** Those of the keys that still fit. */
    public List<String> present() {
        return present;
    }

    /** Each value changed by a function, which gives null for one that does not fit. */
    public Values map(Function<String, @Nullable String> change) {
        List<@Nullable String> changed = new ArrayList<>(texts.size());
        texts.forEach(text -> changed.add(text == null ? null : change.apply(text)));
        return new Values(changed, times);
    }

    /** The bytes between two places. A negative place counts back from the end, and a null one is the end. */
    Values slice(int from, @Nullable Integer to) {
        return map(text -> {
            int start = from < 0 ? text.length() + from : from;
            int end = to == null ? text.length() : to < 0 ? text.length() + to : to;
            return start >= 0 && start <= end && end <= text.length() ? text.substring(start, end) : null;
        });
    }

    /** What comes ahead of a pattern's first match. */
    Values upTo(Pattern pattern) {
        return aroundMatch(pattern, (text, match) -> text.substring(0, match.start()));
    }

    Values matching(Pattern pattern) {
        return aroundMatch(pattern, (text, match) -> match.group());
    }

    Values behind(Pattern pattern) {
        return aroundMatch(pattern, (text, match) -> text.substring(match.end()));
    }

    private Values aroundMatch(Pattern pattern, BiFunction<String, MatchResult, String> part) {
        return map(text -> pattern.matcher(text)
                .results()
                .findFirst()
                .map(match -> part.apply(text, match))
                .orElse(null));
    }

    /** Each value, a separator, and the same key's next value. */
    Values followedBy(String separator, Values next) {
        List<@Nullable String> joined = new ArrayList<>(texts.size());
        for (int key = 0; key < texts.size(); key++) {
            joined.add(at(key) == null || next.at(key) == null ? null : at(key) + separator + next.at(key));
        }
        return new Values(joined, times);
    }

    boolean nearlyAll(Predicate<String> test) {
        int misses = (int) ((1 - NEARLY_ALL) * present.size());
        for (String text : present) {
            if (!test.test(text) && --misses < 0) {
                return false;
            }
        }
        return !present.isEmpty();
    }

    boolean nearlyAll(Pattern pattern) {
        return nearlyAll(text -> pattern.matcher(text).matches());
    }

    /** The length that nearly all have, or {@link KeyPattern#OPEN}. */
    int width() {
        if (width == null) {
            int usual = (int) Sampling.median(present.stream().mapToDouble(String::length));
            width = nearlyAll(text -> text.length() == usual) ? usual : KeyPattern.OPEN;
        }
        return width;
    }

    /** The length that nearly all reach. */
    int shortest() {
        return (int) Sampling.quantile(present.stream().mapToDouble(String::length), 1 - NEARLY_ALL);
    }

    boolean isEmpty() {
        return present.stream().allMatch(String::isEmpty);
    }

    boolean isConstant() {
        return present.stream().allMatch(text -> text.equals(present.get(0)));
    }

    /** Whether so many are no text that they cannot be a few damaged keys. Random bytes are often printable. */
    public boolean isBinary() {
        if (binary == null) {
            binary = 4 * present.stream().filter(text -> !isText(text)).count() > present.size();
        }
        return binary;
    }

    /** How often a mark, which is not empty, stands in some text. */
    public static int count(String text, String mark) {
        return (text.length() - text.replace(mark, "").length()) / mark.length();
    }

    /** Valid UTF-8 with no control byte, other than those that serve as delimiters. */
    public static boolean isText(String value) {
        boolean ascii = true;
        for (int at = 0; at < value.length(); at++) {
            char next = value.charAt(at);
            boolean inside = at > 0 && at < value.length() - 1;
            boolean delimits = inside
                    && (next == '\t' || next == 0x1F || next <= 1)
                    && (value.charAt(at - 1) >= ' ' || (next == 1 && value.charAt(at - 1) == 0));
            if (next < ' ' && !delimits) {
                return false;
            }
            ascii &= next < 0x7F;
        }
        return ascii || new String(value.getBytes(ISO_8859_1), UTF_8).chars().noneMatch(c -> c == 0xFFFD || c == 0x7F);
    }
}
