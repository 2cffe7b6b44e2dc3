package dev.keyheat.schema.internal.layout;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.schema.internal.model.Digits;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.KeyPattern;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Cuts values that have no delimiter, by what stands at each place in them. */
final class FixedColumns {
    /** Fewer printable bytes in a row are common inside a binary number. */
    private static final int SHORTEST_TEXT = 4;

    /** A first byte with more values than this is the top of a number or a hash, and no salt or type code. */
    private static final int MOST_LEADING_VALUES = 64;

    /** A number's last byte takes the most values. One with this many times fewer than the byte before it is none. */
    private static final int DROP_BEHIND_A_NUMBER = 4;

    /** One space may part two words. */
    private static final String PADDING = "  ";

    /** The longest values fill their field. */
    private static final double SHARE_PADDED = 0.25;

    /** So many pairs of keys that share an id show where it ends. */
    private static final int FEWEST_PAIRS = 5;

    private static final int MOST_PLACES = 128;
    private static final List<Integer> NUMBER_WIDTHS = List.of(8, 4, 3, 2);
    private static final Set<Integer> WIDTHS_BEHIND_A_CODE = Set.of(4, 8, 12, 16);

    /** What the top byte of a small number is: plain, negative, sign-flipped or reversed. */
    private static final String TOP_BYTES = "\0\u00FF\u0080\u007F";

    private static final Pattern WORD_AND_NUMBER = Pattern.compile("\\p{Alpha}+\\d{4,}");

    private final Values values;

    /** The bytes that occur at each place that nearly all values reach. */
    private final List<BitSet> places = new ArrayList<>();

    FixedColumns(Values values) {
        this.values = values;
        for (int place = 0; place < Math.min(MOST_PLACES, values.shortest()); place++) {
            BitSet seen = new BitSet();
            for (String text : values.present()) {
                if (place < text.length()) {
                    seen.set(text.charAt(place));
                }
            }
            places.add(seen);
        }
    }

    /** The end of the first field that spaces fill up to a fixed width, as they do a CHAR column. */
    static OptionalInt endOfPadding(Values values) {
        return IntStream.rangeClosed(PADDING.length() + 1, Math.min(MOST_PLACES, values.width()))
                .filter(end ->
                        Sampling.share(values.present(), text -> text.startsWith(PADDING, end - PADDING.length()))
                                >= SHARE_PADDED)
                .filter(end -> values.nearlyAll(text -> !text.startsWith(" ", end)))
                .findFirst();
    }

    /** Text of a fixed width is cut where letters and digits meet, and where a second padded number starts. */
    List<Piece> cutText() {
        if (values.width() == KeyPattern.OPEN) {
            return cutWordFromNumber();
        }
        boolean hex = values.nearlyAll(Digits.HEX::writes);
        List<Piece> pieces = new ArrayList<>();
        int start = 0;
        for (int place = 1; place < places.size(); place++) {
            if (varies(start, place) && (startsPaddedNumber(place) || (!hex && changesClass(start, place)))) {
                pieces.add(Piece.text("", values.slice(start, place)));
                start = place;
            }
        }
        pieces.add(Piece.text("", values.slice(start, null)));
        return pieces;
    }

    /** Binary values are cut into numbers and stretches of text. The text is left for the caller to cut further. */
    List<Piece> cutBinary() {
        List<Piece> pieces = new ArrayList<>();
        int start = 0;
        for (int place = 0; place < places.size(); ) {
            int end = runEnd(place, this::isPrintable);
            boolean runsOn = end == places.size()
                    && end > place
                    && !values.slice(place, null).isBinary();
            if (end - place >= SHORTEST_TEXT || (runsOn && values.width() == KeyPattern.OPEN)) {
                addNumbers(start, place, pieces);
                pieces.add(Piece.text("", values.slice(place, runsOn ? null : end)));
                if (runsOn) {
                    return pieces;
                }
                start = end;
            }
            place = Math.max(end, place + 1);
        }
        addNumbers(start, places.size(), pieces);
        Values rest = values.slice(places.size(), null);
        if (!rest.isEmpty() || pieces.isEmpty()) {
            pieces.add(Piece.whole("", rest, Encoding.TEXT));
        }
        return pieces;
    }

    /** A number is some constant high bytes and some varying low ones, so the next starts at the next constant. */
    private void addNumbers(int from, int to, List<Piece> pieces) {
        for (int start = from; start < to; ) {
            int varying = Math.min(to, runEnd(start, this::isConstant));
            int end = Math.min(to, runEnd(varying, place -> !isConstant(place)));
            if (varying > start && !varies(end, to) && end - start < Long.BYTES && to - start <= Long.BYTES) {
                end = to;
            }
            end = numberEnd(start, end);
            end = idEnd(start, end);
            int number = numberStart(start, varying, end);
            if (number > start) {
                end = number;
            } else if (varying == start && isCode(start, end)) {
                end = start + 1;
            } else if (varying > start && end - start > Long.BYTES) {
                end = start + (varying - start >= Integer.BYTES ? Long.BYTES : Integer.BYTES);
            }
            BitSet top = places.get(start);
            boolean flipped = end - start >= Integer.BYTES
                    && top.get(0x80)
                    && top.stream().allMatch(value -> value == 0x80 || value == 0x7F);
            pieces.add(Piece.whole("", values.slice(start, end), new Encoding.BigEndian(flipped)));
            start = end;
        }
    }

    /** Where a number of a usual width ends within some varying bytes, if a code follows it at once. */
    private int numberEnd(int start, int end) {
        return IntStream.range(start, end)
                .filter(place ->
                        WIDTHS_BEHIND_A_CODE.contains(place - start) && !WIDTHS_BEHIND_A_CODE.contains(end - start))
                .filter(place -> DROP_BEHIND_A_NUMBER * places.get(place).cardinality()
                        <= places.get(place - 1).cardinality())
                .findFirst()
                .orElse(end);
    }

    /**
     * Where an id ends within some varying bytes, if random ones follow it. Two values then agree in just the bytes of the id or in
     * hardly any, where the values of one number agree in any count of bytes.
     */
    private int idEnd(int start, int end) {
        if (end - start < 2 * Integer.BYTES) {
            return end;
        }
        List<RowKey> sorted = values.slice(start, end).present().stream()
                .map(Span::bytes)
                .sorted()
                .toList();
        int[] pairs = new int[end - start + 1];
        IntStream.range(1, sorted.size()).forEach(at -> pairs[sorted.get(at).sharedLength(sorted.get(at - 1))]++);
        return IntStream.rangeClosed(Integer.BYTES, end - start - Integer.BYTES)
                .filter(shared ->
                        pairs[shared] >= FEWEST_PAIRS && DROP_BEHIND_A_NUMBER * pairs[shared + 1] <= pairs[shared])
                // Keys that agree in all but its last byte agree in that too, though it has many values.
                .filter(shared -> FEWEST_PAIRS * (pairs[shared - 1] + 1)
                        <= places.get(start + shared - 1).cardinality())
                .map(shared -> start + shared)
                .findFirst()
                .orElse(end);
    }

    /** Of some constant bytes ahead of varying ones, where those start that are the number's own high bytes. */
    private int numberStart(int start, int varying, int end) {
        if (varying == end || end - start == Long.BYTES || end - start == Integer.BYTES) {
            return start;
        }
        return NUMBER_WIDTHS.stream()
                .map(width -> end - width)
                .filter(top -> top >= start && top < varying && isTopByte(top))
                .findFirst()
                .orElse(isTopByte(start) ? start : varying);
    }

    private boolean isTopByte(int place) {
        return TOP_BYTES.indexOf(places.get(place).nextSetBit(0)) >= 0;
    }

    /** Whether a first byte with few values is followed by a whole number's worth of bytes. */
    private boolean isCode(int start, int end) {
        return places.get(start).cardinality() <= MOST_LEADING_VALUES
                && 2 * places.get(start).cardinality() < values.present().size()
                && WIDTHS_BEHIND_A_CODE.contains(end - start - 1);
    }

    private boolean startsPaddedNumber(int place) {
        int varying = runEnd(place, this::isConstant);
        return !isConstant(place - 1)
                && varying < places.size()
                && IntStream.rangeClosed(place - 1, varying).allMatch(this::isDigit)
                && (varying - place >= 2
                        || (varying > place && places.get(place).get('0')));
    }

    private boolean changesClass(int start, int place) {
        boolean numberThenWord = place - start >= 2 && isDigit(place - 2) && isDigit(place - 1) && isLetter(place);
        boolean wordThenNumber = runEnd(start, this::isLetter) == place && runEnd(place, this::isDigit) >= place + 3;
        return numberThenWord || wordThenNumber;
    }

    /** Words of several lengths, each with a number of one width behind it. */
    private List<Piece> cutWordFromNumber() {
        int digits = values.nearlyAll(WORD_AND_NUMBER)
                ? values.map(text -> text.replaceFirst("\\p{Alpha}+", "")).width()
                : KeyPattern.OPEN;
        return digits == KeyPattern.OPEN
                ? List.of(Piece.text("", values))
                : List.of(Piece.text("", values.slice(0, -digits)), Piece.text("", values.slice(-digits, null)));
    }

    private int runEnd(int from, IntPredicate holds) {
        int end = from;
        while (end < places.size() && holds.test(end)) {
            end++;
        }
        return end;
    }

    private boolean varies(int from, int to) {
        return runEnd(from, this::isConstant) < to;
    }

    private boolean isConstant(int place) {
        return places.get(place).cardinality() == 1;
    }

    private boolean isPrintable(int place) {
        return places.get(place).nextSetBit(0) >= ' ' && places.get(place).length() <= 0x7F;
    }

    private boolean isDigit(int place) {
        return places.get(place).nextSetBit(0) >= '0' && places.get(place).length() <= '9' + 1;
    }

    private boolean isLetter(int place) {
        return places.get(place).stream().allMatch(value -> value < 0x80 && Character.isLetter(value));
    }
}
