package dev.keyheat.schema.internal.layout;

import dev.keyheat.schema.internal.model.Encoding;
import java.util.ArrayList;
import java.util.List;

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
}
