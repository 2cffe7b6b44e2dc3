package dev.keyheat.schema.internal.layout;

import dev.keyheat.schema.internal.model.Encoding;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A field of a layout that is being worked out.
 *
 * @param separator the bytes before it
 * @param whole whether it is known to be one field, which must not be cut or joined to another
 */
record Piece(String separator, Values values, Encoding encoding, boolean whole) {
    static Piece text(String separator, Values values) {
        return new Piece(separator, values, Encoding.TEXT, false);
    }

    static Piece whole(String separator, Values values, Encoding encoding) {
        return new Piece(separator, values, encoding, true);
    }

    Piece after(String other) {
        return new Piece(other, values, encoding, whole);
    }

    /** The values of neighbouring pieces, with the separators between them. */
    static Values joined(List<Piece> pieces) {
        Values all = pieces.get(0).values;
        for (Piece next : pieces.subList(1, pieces.size())) {
            all = all.followedBy(next.separator, next.values);
        }
        return all;
    }

    /** Some pieces with a separator put ahead of the first. */
    static List<Piece> behind(String separator, List<Piece> pieces) {
        List<Piece> moved = new ArrayList<>(pieces);
        moved.set(0, pieces.get(0).after(separator + pieces.get(0).separator));
        return moved;
    }

    /** A time, and whatever a function cuts on either side of it. */
    static List<Piece> around(Values values, TimeFinder.Found time, Function<Values, List<Piece>> cut) {
        Values from = values.slice(time.start(), null);
        return around(
                values.slice(0, time.start()),
                whole("", from.slice(0, time.width()), time.encoding()),
                from.slice(time.width(), null),
                cut);
    }

    static List<Piece> around(Values before, Piece middle, Values after, Function<Values, List<Piece>> cut) {
        List<Piece> pieces = new ArrayList<>(before.isEmpty() ? List.of() : cut.apply(before));
        // A delimiter that ends what comes before stands ahead of the middle.
        boolean ended =
                !pieces.isEmpty() && pieces.get(pieces.size() - 1).values().isEmpty();
        String separator = ended ? pieces.remove(pieces.size() - 1).separator() : "";
        pieces.add(middle.after(separator));
        return followed(pieces, after, cut);
    }

    /** Some pieces, and those that a function cuts from the rest, if there is any. */
    static List<Piece> followed(List<Piece> pieces, Values rest, Function<Values, List<Piece>> cut) {
        return rest.isEmpty()
                ? pieces
                : Stream.concat(pieces.stream(), cut.apply(rest).stream()).toList();
    }
}
