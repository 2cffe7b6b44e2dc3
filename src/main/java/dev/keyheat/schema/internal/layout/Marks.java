package dev.keyheat.schema.internal.layout;

import dev.keyheat.access.internal.text.Signs;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The marks that may part a key's fields, from the likeliest on, and the choice of its delimiter among them.
 *
 * @param preferred the delimiter that the row type's prefix or the log suggests; empty if none does
 * @param fixedDelimiter whether the user chose it, so that it separates whatever else the keys hold
 */
record Marks(String preferred, boolean fixedDelimiter) {
    static final Marks ANY = new Marks("", false);

    /** Those that rarely occur inside a value come first. The very first is that of Bigtable's ordered code. */
    static final List<String> STRONG = List.of(
            "\0\1", "#", "|", "\0", "\u001F", "\t", "/", ":", ";", "~", "^", "!", ",", "?", "&", "$", "\\", "`", "%23",
            "%2F", "%7C");

    /** These are common inside one value, as in {@code host-042}. They separate only where no stronger one does. */
    static final List<String> WEAK = List.of("@", "_", ".", "->", "-", " ", "++", "+", "*", ">");

    /** It follows {@code https} in a URL, and parts no other fields. */
    private static final String BEHIND_A_SCHEME = "://";

    /** Ties a name to its value. It is the delimiter only if a key has no other, and it follows no name. */
    static final String LABEL = "=";

    private static final List<String> ALL = Stream.of(STRONG, Signs.ALL, List.of(LABEL), Brackets.MARKS, WEAK)
            .flatMap(List::stream)
            .toList();

    /** The separator of the highest rank between some values; empty if they have none. */
    String mainDelimiter(List<Piece> all) {
        List<Piece> pieces =
                all.size() > 1 && Extensions.isOne(all.get(all.size() - 1)) ? all.subList(0, all.size() - 1) : all;
        int end = pieces.size();
        while (end > 0 && pieces.get(end - 1).values().isConstant()) {
            end--;
        }
        // The mark ahead of a constant ending, as in a/b#meta, says nothing of how the values are parted.
        List<Piece> values = pieces.subList(0, end);
        List<String> parting = IntStream.range(1, end)
                .filter(at -> !fixedDelimiter && partsValues(values.get(at - 1), values.get(at)))
                .mapToObj(at -> values.get(at).separator())
                .toList();
        String ofValues = strongest(values);
        if (!ofValues.isEmpty() && parting.contains(ofValues)) {
            return ofValues;
        }
        // Nor does one that stands only within a namespace, as in urn:li:member:17.
        return parting.stream()
                .filter(STRONG::contains)
                .min(Comparator.comparingInt(Marks::rankOf))
                .orElseGet(() -> strongest(pieces));
    }

    /** A weak mark may lie inside a name, but not beside a time. */
    private static boolean partsValues(Piece left, Piece right) {
        return left.encoding().isTime()
                || right.encoding().isTime()
                || (!isWeak(right.separator()) && !left.values().isConstant());
    }

    private String strongest(List<Piece> pieces) {
        List<String> used = pieces.stream()
                .skip(1)
                .map(Piece::separator)
                .filter(separator -> !separator.isEmpty() && !separator.equals(LABEL) && !Brackets.areIn(separator))
                .toList();
        boolean binary = pieces.stream().anyMatch(piece -> piece.encoding().isBinary());
        return candidates()
                .filter(mark -> !binary || !WEAK.contains(mark))
                .flatMap(mark -> used.stream()
                        .filter(separator -> separator.contains(mark) && !separator.equals(BEHIND_A_SCHEME)))
                .findFirst()
                .map(first -> fixedDelimiter || !isWeak(first)
                        ? first
                        : besideATime(pieces, first)
                                .or(() -> Brackets.betweenValues(pieces).filter(Marks::holdsAStrongMark))
                                .orElse(first))
                .or(() -> Brackets.betweenValues(pieces))
                .or(() -> Optional.of(LABEL).filter(mark -> followsAValue(mark, pieces)))
                .orElse("");
    }

    private static boolean holdsAStrongMark(String separator) {
        return STRONG.stream().anyMatch(separator::contains);
    }

    private static boolean followsAValue(String mark, List<Piece> pieces) {
        return IntStream.range(1, pieces.size())
                .anyMatch(at -> pieces.get(at).separator().equals(mark)
                        && !pieces.get(at - 1).values().isConstant()
                        && !pieces.get(at).values().isEmpty());
    }

    /**
     * Names hold weak marks and times end at them, so the one beside a time is the delimiter if it parts more values than
     * another does, or all of them. A space there always is, and so is the mark behind the row type's prefix.
     */
    private Optional<String> besideATime(List<Piece> pieces, String other) {
        long values =
                pieces.stream().filter(piece -> !piece.values().isConstant()).count();
        return IntStream.range(1, pieces.size())
                .filter(at -> pieces.get(at - 1).encoding().isTime()
                        || pieces.get(at).encoding().isTime())
                .mapToObj(at -> pieces.get(at).separator())
                .filter(Marks::isWeak)
                .filter(mark -> mark.equals(" ")
                        || mark.equals(preferred)
                        || valuesPartedBy(mark, pieces) > Math.min(values - 1, valuesPartedBy(other, pieces)))
                .findFirst();
    }

    /** How many of the stretches between a mark's places vary. */
    private static int valuesPartedBy(String mark, List<Piece> pieces) {
        int count = 0;
        boolean counted = false;
        for (Piece piece : pieces) {
            counted &= !piece.separator().equals(mark);
            if (!counted && !piece.values().isConstant()) {
                counted = true;
                count++;
            }
        }
        return count;
    }

    /** The lower, the likelier that it parts a key's main fields. */
    private static int rankOf(String separator) {
        return (int) ALL.stream().takeWhile(mark -> !separator.contains(mark)).count();
    }

    static boolean isWeak(String separator) {
        return !separator.isEmpty() && separator.chars().allMatch(mark -> WEAK.contains(Character.toString(mark)));
    }

    Stream<String> candidates() {
        return fixedDelimiter && !preferred.isEmpty()
                ? Stream.concat(Stream.of(preferred), ALL.stream())
                : ALL.stream();
    }

    /** Whether a weak mark parts fields wherever it stands, once it is the delimiter. Behind a prefix that ends in a strong one, it does not. */
    boolean letsAWeakMarkDelimit() {
        return isWeak(preferred) || preferred.isEmpty() || Brackets.MARKS.contains(preferred) || fixedDelimiter;
    }
}
