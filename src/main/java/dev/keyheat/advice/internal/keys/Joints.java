package dev.keyheat.advice.internal.keys;

import dev.keyheat.access.RowKey;
import dev.keyheat.advice.internal.keys.Piece.Added;
import dev.keyheat.advice.internal.keys.Piece.Fields;
import dev.keyheat.advice.internal.keys.Piece.Salt;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Punctuation;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.KeyPattern;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The text around and between the pieces of a new key, so that it is written as the old key was. */
final class Joints {
    private static final RowKey TEXT_GLUE = RowKey.of("#");
    private static final RowKey BINARY_GLUE = RowKey.of(new byte[] {0});

    /** It parts a key that is a mail address, and a second one would spoil that. */
    private static final RowKey MAIL_MARK = RowKey.of("@");

    private static final Pattern PLAIN_DELIMITER = Pattern.compile("[#|/:;]");
    private static final String SALT_LABEL = "salt";

    private final KeySchema schema;
    private final Punctuation marks;
    private final List<Piece> pieces;

    Joints(KeySchema schema, List<Piece> pieces) {
        this.schema = schema;
        this.pieces = pieces;
        marks = new Punctuation(schema);
    }

    /** All the text ahead of a piece, and behind the one before it. */
    List<RowKey> before(int at) {
        return List.of(at == 0 ? RowKey.EMPTY : closing(at - 1), gapBefore(at), opening(at));
    }

    /** All the text behind the last piece. */
    List<RowKey> end() {
        return List.of(
                closing(pieces.size() - 1),
                keepsTheKeyWhole()
                        ? RowKey.EMPTY
                        : marks.gapBefore(schema.fields().size()));
    }

    private boolean keepsTheKeyWhole() {
        return pieces.stream().anyMatch(piece -> piece.isWholeKey(schema));
    }

    /** Something new is written as the field behind it is: with a name, and in quotes or brackets. */
    private RowKey opening(int at) {
        if (pieces.get(at) instanceof Fields fields) {
            return fields.isWholeKey(schema) ? RowKey.EMPTY : marks.opening(fields.from());
        }
        String name = pieces.get(at) instanceof Added added ? added.name() : SALT_LABEL;
        return modelFor(at).map(model -> marks.openingLike(model, name)).orElse(RowKey.EMPTY);
    }

    private RowKey closing(int at) {
        if (!(pieces.get(at) instanceof Fields fields)) {
            return modelFor(at).map(marks::closingLike).orElse(RowKey.EMPTY);
        } else if (fields.isWholeKey(schema)) {
            return RowKey.EMPTY;
        }
        return at == pieces.size() - 1 ? marks.closingAtTheEnd(fields.to() - 1) : marks.closing(fields.to() - 1);
    }

    /** The field behind something new. None for a salt ahead of the whole key, nor outside the key's brackets. */
    private Optional<Integer> modelFor(int at) {
        boolean outside =
                isEnclosed() || (pieces.get(at) instanceof Salt salt && salt.from() == 0 && keepsTheKeyWhole());
        return !outside && at + 1 < pieces.size() && pieces.get(at + 1) instanceof Fields next
                ? Optional.of(next.from())
                : Optional.empty();
    }

    private RowKey gapBefore(int at) {
        if (isLedByItsDelimiter()) {
            return pieces.get(at).isWholeKey(schema) ? RowKey.EMPTY : schema.separatorBefore(0);
        } else if (at > 0
                && pieces.get(at - 1).isWholeKey(schema)
                && isDelimiter(schema.fields().size())) {
            return RowKey.EMPTY;
        } else if (isEnclosed()) {
            return at == 0 ? RowKey.EMPTY : TEXT_GLUE;
        } else if (at == 0) {
            // What all keys start with stays in front, unless the whole key brings it along.
            return keepsTheKeyWhole() ? RowKey.EMPTY : marks.gapBefore(0);
        }
        return between(pieces.get(at - 1), pieces.get(at), at == 1);
    }

    /** Whether something goes ahead of a whole key that has a delimiter ahead of each segment, as a path may. */
    private boolean isLedByItsDelimiter() {
        return isDelimiter(0) && pieces.get(pieces.size() - 1).isWholeKey(schema);
    }

    /** Whether the marks at one end of the key are its delimiter, or would do for one where it has none. */
    private boolean isDelimiter(int end) {
        RowKey outer = schema.separatorBefore(end);
        return marks.glue().length() > 0
                ? outer.equals(marks.glue())
                : PLAIN_DELIMITER.matcher(Span.characters(outer)).matches();
    }

    /** Whether the old key stays whole with marks at both its ends, as in {@code [a][b]}. What is added stands outside them. */
    private boolean isEnclosed() {
        return keepsTheKeyWhole()
                && schema.separatorBefore(0).length() > 0
                && schema.separatorBefore(schema.fields().size()).length() > 0;
    }

    private RowKey between(Piece left, Piece right, boolean afterFirst) {
        if (right instanceof Fields next && schema.isTail(schema.fields().get(next.from()))) {
            return RowKey.EMPTY;
        } else if (right instanceof Fields next && isEnding(next)) {
            return marks.gapBefore(next.from());
        } else if (left instanceof Fields fields
                && fields.to() < schema.fields().size()) {
            // What stood behind the head stays there, so that the row type keeps its prefix.
            boolean head = afterFirst
                    && fields.from() == 0
                    && !schema.isTail(schema.fields().get(fields.to()));
            boolean neighbours = right instanceof Fields next && next.from() == fields.to();
            RowKey old = marks.gapBefore(fields.to());
            if (neighbours || (head && (old.length() > 0 || hasFixedEnd(fields)))) {
                return old;
            }
        }
        return glueBetween(left, right);
    }

    /** For pieces that were no neighbours. Nothing is needed where a reader can tell them apart as in the old key. */
    private RowKey glueBetween(Piece left, Piece right) {
        RowKey glue = marks.glue();
        boolean ended = left instanceof Fields fields && hasFixedEnd(fields);
        boolean bracketed = !(left instanceof Fields)
                && right instanceof Fields next
                && marks.closingLike(next.from()).length() > 0;
        if ((bracketed && glue.length() == 0)
                || (schema.isBinary() && !delimitsValues() && (left instanceof Salt || ended))) {
            return RowKey.EMPTY;
        } else if (glue.length() > 0 && !glue.equals(MAIL_MARK)) {
            return glue;
        }
        return ended && right instanceof Fields ? RowKey.EMPTY : schema.isBinary() ? BINARY_GLUE : TEXT_GLUE;
    }

    private boolean isEnding(Fields fields) {
        return fields.from() >= Math.max(1, marks.startOfEnding())
                && fields.to() == schema.fields().size()
                && marks.gapBefore(fields.from()).length() > 0;
    }

    /** Whether the delimiter stands between values, and not only behind a leading word. */
    private boolean delimitsValues() {
        return IntStream.range(1, schema.fields().size())
                .anyMatch(at -> schema.fields().get(at - 1).kind() != FieldKind.CONSTANT
                        && marks.gapBefore(at).length() > 0
                        && marks.gapBefore(at).equals(marks.glue()));
    }

    /** Whether a reader can tell where a piece ends with nothing behind it. */
    private boolean hasFixedEnd(Fields fields) {
        KeyField last = schema.fields().get(fields.to() - 1);
        return !(schema.pattern().elements().get(last.element()) instanceof KeyPattern.Slot slot)
                || !slot.needsAnEnd()
                || last.oneWidth()
                || marks.closing(last.index()).length() > 0;
    }
}
