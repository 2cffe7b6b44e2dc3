package dev.keyheat.schema.internal.layout;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The brackets and quotes that enclose a value, as in Spanner's {@code Orders(17)}. Keys are cut at them, but one alone is no delimiter. */
final class Brackets {
    static final List<String> MARKS = List.of("(", ")", "[", "]", "{", "}", "\"", "'");

    private Brackets() {}

    /** What closes one value and opens the next, as {@code ][} or {@code ","} does, can stand between any two. */
    static Optional<String> betweenValues(List<Piece> pieces) {
        return IntStream.range(1, pieces.size())
                .filter(at -> areIn(pieces.get(at).separator())
                        && !pieces.get(at - 1).values().isConstant()
                        && pieces.stream()
                                .skip(at)
                                .anyMatch(later -> !later.values().isConstant()))
                .mapToObj(at -> pieces.get(at).separator())
                .findFirst();
    }

    static boolean areIn(String separator) {
        return MARKS.stream().anyMatch(separator::contains);
    }

    /** A bracket that ends a value has nothing behind it, and joins the separator that follows. */
    static List<Piece> closed(List<Piece> pieces) {
        List<Piece> joined = new ArrayList<>();
        for (Piece piece : pieces) {
            int last = joined.size() - 1;
            boolean closes = last >= 0
                    && joined.get(last).values().isEmpty()
                    && areIn(joined.get(last).separator());
            joined.add(closes ? piece.after(joined.remove(last).separator() + piece.separator()) : piece);
        }
        return joined;
    }
}
