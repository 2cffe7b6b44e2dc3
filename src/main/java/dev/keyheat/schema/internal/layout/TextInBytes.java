package dev.keyheat.schema.internal.layout;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.template.internal.KeyPattern;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds the text among binary values, so that no word is cut up as if it were numbers. */
public final class TextInBytes {
    /** The widest comes first, since its last bytes would pass for a narrower one. */
    private static final List<Integer> LENGTH_BYTES = List.of(Integer.BYTES, Short.BYTES, Byte.BYTES);

    /** One printable byte is common in a number. */
    private static final int SHORTEST = 2;

    private static final int FURTHEST_START = 64;

    /** Marks and codes behind a short word are a few values. The lower bytes of a number are more. */
    private static final int FEW_ENDINGS = 16;

    private static final Pattern PADDED = Pattern.compile("[^\\x00-\\x1F]+\\x00*");

    /** Text that some values start with, and whatever follows it. */
    record Found(Piece text, Values rest) {}

    private TextInBytes() {}

    /** The text that the values start with, if it stands behind its length or is padded with zeros. */
    static Optional<Found> framed(Values values) {
        return LENGTH_BYTES.stream()
                .flatMap(bytes -> behindItsLength(values, bytes).stream())
                .findFirst()
                .or(() -> padded(values));
    }

    /** The first place, past the start of the values, at which framed text or text of any length starts. */
    static OptionalInt laterStart(Values values) {
        boolean open = values.width() == KeyPattern.OPEN;
        return IntStream.range(1, Math.min(FURTHEST_START, values.shortest()))
                .filter(place -> framed(values.slice(place, null)).isPresent()
                        || (open
                                && startsText(values, place)
                                && !isPrintable(values, place - 1, 1)
                                && !isInsideANumber(values, place)))
                .findFirst();
    }

    /** A name may have an accent in its first letters, and then only the whole of it shows that it is text. */
    private static boolean startsText(Values values, int place) {
        return isPrintable(values, place, SHORTEST)
                || (isPrintable(values, place, 1)
                        && values.shortest() >= place + Long.BYTES
                        && values.slice(place, null).nearlyAll(Values::isText));
    }

    /** The upper bytes of a counter stay the same for long, and may be printable. Zeros stand ahead of them, and any bytes behind. */
    private static boolean isInsideANumber(Values values, int place) {
        return values.slice(place - 1, place).nearlyAll("\0"::equals)
                && !isPrintable(values, place, Integer.BYTES)
                && values.slice(place, null).present().stream()
                                .map(rest -> rest.substring(0, Math.min(rest.length(), Integer.BYTES + 1)))
                                .filter(start -> !Values.isText(start.replaceFirst("(?s)\0.*", "")))
                                .distinct()
                                .count()
                        > FEW_ENDINGS;
    }

    /** Whether each value is text and then zeros, of which some have more than others. */
    public static boolean arePadded(Values values) {
        return values.width() > 0
                && values.nearlyAll(PADDED)
                && words(values).width() == KeyPattern.OPEN
                && words(values).shortest() >= SHORTEST;
    }

    private static Optional<Found> behindItsLength(Values values, int lengthBytes) {
        KeyPattern.Step step = new KeyPattern(List.of(KeyPattern.Slot.behindItsLength("text", lengthBytes)))
                .steps()
                .get(0);
        ToIntFunction<String> end = value -> step.end(value.getBytes(ISO_8859_1), 0, value.length());
        Predicate<String> fits = value ->
                end.applyAsInt(value) <= value.length() && isWord(value.substring(lengthBytes, end.applyAsInt(value)));
        if (!values.nearlyAll(fits)) {
            return Optional.empty();
        }
        Values whole = values.map(value -> fits.test(value) ? value.substring(0, end.applyAsInt(value)) : null);
        Values rest = values.map(value -> fits.test(value) ? value.substring(end.applyAsInt(value)) : null);
        Values text = whole.slice(lengthBytes, null);
        // A byte that never changes may be a code, so the text must end just where it says.
        if (text.present().stream().allMatch(word -> word.length() < SHORTEST)
                || (text.width() != KeyPattern.OPEN && isPrintable(rest, 0, 1))) {
            return Optional.empty();
        }
        List<Piece> inside = new Cutter(Marks.ANY).cut(text);
        Encoding plain = inside.size() == 1 ? inside.get(0).encoding() : Encoding.TEXT;
        return Optional.of(new Found(Piece.whole("", whole, new Encoding.WithLength(lengthBytes, plain)), rest));
    }

    /** A small number starts with zeros too, so the padding ends at a round width unless text or nothing follows it. */
    private static Optional<Found> padded(Values values) {
        if (values.width() == KeyPattern.OPEN || !isPrintable(values, 0, SHORTEST)) {
            return Optional.empty();
        }
        int longest =
                words(values).present().stream().mapToInt(String::length).max().orElse(0);
        int end = longest;
        while (end < values.width() && values.slice(end, end + 1).nearlyAll("\0"::equals)) {
            end++;
        }
        int round = end - end % Integer.BYTES;
        int width = end == values.width() || isPrintable(values, end, SHORTEST) || round < longest ? end : round;
        return Optional.of(values.slice(0, width))
                .filter(TextInBytes::arePadded)
                .map(text -> new Found(Piece.whole("", text, new Encoding.Padded('\0')), values.slice(width, null)));
    }

    /** Each value up to its first zero. */
    private static Values words(Values values) {
        return values.map(value -> value.indexOf(0) < 0 ? value : value.substring(0, value.indexOf(0)));
    }

    private static boolean isWord(String text) {
        return text.chars().allMatch(character -> character >= ' ') && Values.isText(text);
    }

    private static boolean isPrintable(Values values, int from, int count) {
        return values.nearlyAll(value -> value.length() >= from + count
                && value.substring(from, from + count)
                        .chars()
                        .allMatch(character -> character >= ' ' && character < 0x7F));
    }
}
