package dev.keyheat.schema.internal.layout;

import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.TypeTags;
import java.util.ArrayList;
import java.util.List;

/** Turns the constant bytes of a binary key into separators, where they only part or announce its values. */
final class MarkBytes {
    private MarkBytes() {}

    static List<Piece> asSeparators(List<Piece> pieces) {
        List<Piece> kept = new ArrayList<>();
        String marks = "";
        for (int at = 0; at < pieces.size(); at++) {
            Piece piece = pieces.get(at).after(marks + pieces.get(at).separator());
            String bytes =
                    at + 1 < pieces.size() && pieces.get(at + 1).separator().isEmpty() ? constantBytes(piece) : "";
            int first = bytes.isEmpty() ? 0 : firstMark(pieces, at, bytes);
            marks = bytes.substring(first);
            if (marks.isEmpty()) {
                kept.add(piece);
            } else if (first == 0) {
                marks = piece.separator() + marks;
            } else {
                kept.add(Piece.whole(piece.separator(), piece.values().slice(0, first), piece.encoding()));
            }
        }
        return kept;
    }

    /** Where the marks start among a constant's bytes; at their end if there are none. */
    private static int firstMark(List<Piece> pieces, int at, String bytes) {
        int last = bytes.length() - 1;
        Piece next = pieces.get(at + 1);
        String behind = at + 2 < pieces.size() ? pieces.get(at + 2).separator() : "";
        if (next.values().nearlyAll(value -> TypeTags.tags(bytes.charAt(last), value, next.encoding(), behind))) {
            // The zero that ends the text before may stand ahead of the tag.
            return at > 0 && bytes.substring(0, last).equals("\0") ? 0 : last;
        }
        return at > 0 && last == 0 && (Marks.STRONG.contains(bytes) || leadsTheValueBefore(pieces, at, bytes))
                ? 0
                : bytes.length();
    }

    /** A byte that stands ahead of two values in a row, as TiDB's flag does, can stand between any two. */
    private static boolean leadsTheValueBefore(List<Piece> pieces, int at, String mark) {
        return at > 1
                && !pieces.get(at - 1).values().isConstant()
                && constantBytes(pieces.get(at - 2)).endsWith(mark);
    }

    /** Empty for a piece that varies, or that is no number. */
    private static String constantBytes(Piece piece) {
        boolean constant = piece.encoding() instanceof Encoding.BigEndian
                && !piece.values().isEmpty()
                && piece.values().isConstant();
        return constant ? piece.values().present().get(0) : "";
    }
}
