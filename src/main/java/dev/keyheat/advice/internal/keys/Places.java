package dev.keyheat.advice.internal.keys;

import dev.keyheat.advice.internal.keys.Piece.Fields;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Punctuation;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Where a row type's key may be parted, so that a new key keeps each label with its value and cuts no name in two. A place is the index of a field. */
public final class Places {
    private static final String FOLDER_MARK = "/";

    /** The labels of a date whose numbers have no padding, and so are a field each. */
    private static final Pattern PART_OF_A_DATE = Pattern.compile("(?i)(\\w*_)?(year|month|day|date|dt|hour)");

    private static final Set<FieldKind> NAMING = Set.of(FieldKind.CONSTANT, FieldKind.CATEGORY, FieldKind.ID);

    private static final Pattern SHORT_NUMBER = Pattern.compile("\\p{XDigit}{1,3}");
    private static final Pattern SHORT_LABEL = Pattern.compile("\\p{Alnum}{1,2}");

    private final RowType type;
    private final KeySchema schema;
    private final Punctuation marks;

    /** Whether the table has other row types, from which the start of the key must still tell this one. */
    private final boolean amongOthers;

    Places(RowType type, KeySchema schema, boolean amongOthers) {
        this.type = type;
        this.schema = schema;
        this.amongOthers = amongOthers;
        marks = new Punctuation(schema);
    }

    /** How many fields stand at the head of every key, and stay there: those that never vary. */
    public int leadingConstants() {
        int count = 0;
        while (count < schema.fields().size() - 1 && schema.fields().get(count).kind() == FieldKind.CONSTANT) {
            count++;
        }
        return aheadOfLabel(count);
    }

    /** As {@link #leadingConstants}, and a leading category, or an id and a word, if that is what tells the row type from the others. */
    public int headOfRowType() {
        boolean byCategory = amongOthers && type.scope().claims().size() > 1;
        int head = type.isBehindAnId() ? type.fieldsOfTheName() : leadingConstants() + (byCategory ? 1 : 0);
        return Math.min(schema.fields().size() - 1, head);
    }

    /**
     * Where something goes to be ahead of a field: at the field, or at its name in {@code name=value}. Behind a date it
     * would start out on one tablet each day, so it goes ahead of that too, unless an id or a salt lies between the two.
     */
    public int aheadOf(KeyField field) {
        int place = field.index();
        for (int at = place - 1; at >= 0 && !spreads(schema.fields().get(at)); at--) {
            place = schema.fields().get(at).encoding().isTime() ? at : place;
        }
        place -= isLabelled(place) || hasALetterAhead(place) ? 1 : 0;
        while (isLabelled(place - 1)
                && PART_OF_A_DATE
                        .matcher(Span.characters(schema.fields().get(place - 2).example()))
                        .matches()) {
            place -= 2;
        }
        return aheadOfTheName(place);
    }

    /** In a path, what is added is a folder. So it goes ahead of the words that start a name, unless they tell row types apart. */
    public int aheadOfTheName(int place) {
        if (!Span.characters(schema.delimiter()).equals(FOLDER_MARK)) {
            return place;
        }
        int start = place;
        while (start > 0 && !Span.characters(schema.separatorBefore(start)).contains(FOLDER_MARK)) {
            if (schema.fields().get(--start).kind() != FieldKind.CONSTANT) {
                return place;
            }
        }
        int offset = schema.span(schema.fields().get(start), schema.example()).start();
        return amongOthers && offset < type.nameLength(schema.example()) ? place : start;
    }

    /** Whether a time has a label with no mark behind it, as in {@code t1736935200_d17}, and that label tells no row types apart. */
    private boolean hasALetterAhead(int place) {
        return place > (amongOthers ? 1 : 0)
                && schema.fields().get(place).encoding().isTime()
                && schema.separatorBefore(place).length() == 0
                && schema.delimiter().length() > 0
                && schema.fields().get(place - 1).kind() == FieldKind.CONSTANT
                && SHORT_LABEL
                        .matcher(Span.characters(schema.fields().get(place - 1).example()))
                        .matches();
    }

    /**
     * Where a field starts that is to move or to go. A constant just ahead of it is its name, as in {@code user#17},
     * unless it is the row type's.
     *
     * @param after a field that its name must lie behind
     */
    public int startOf(KeyField field, int after) {
        int before = field.index() - 1;
        return before > after
                        && (!type.isBehindAnId() || before != type.fieldsOfTheName() - 1)
                        && schema.fields().get(before).kind() == FieldKind.CONSTANT
                        && !endsTheFieldBefore(before)
                ? before
                : field.index();
    }

    /**
     * What moves with a field: its whole segment, where that only names something, as {@code BTC/USD} does; and the
     * namespace ahead of it.
     *
     * @param after a field that stays, and that all of this must lie behind
     */
    public Fields movingWith(KeyField field, int after) {
        int from = field.index();
        while (from > after && !marks.isDelimited(from)) {
            from--;
        }
        int to = IntStream.range(field.index() + 1, schema.fields().size())
                .filter(at ->
                        marks.isDelimited(at) || schema.isTail(schema.fields().get(at)))
                .findFirst()
                .orElse(Math.max(field.index() + 1, marks.startOfEnding()));
        boolean names =
                from > after && schema.fields().subList(from, to).stream().allMatch(one -> NAMING.contains(one.kind()));
        int start = names ? from : field.index();
        while (startOf(schema.fields().get(start), after) < start
                || (start - 1 > after && qualifies(start - 1, field))) {
            start--;
        }
        return new Fields(start, names ? to : field.index() + 1, null);
    }

    /** A short number names nothing without the category ahead of it, as the last of an address does not. */
    private boolean qualifies(int earlier, KeyField id) {
        return schema.fields().get(earlier).kind() == FieldKind.CATEGORY
                && !id.hasOwnName()
                && SHORT_NUMBER.matcher(Span.characters(id.example())).matches();
    }

    /** Whether a constant has the delimiter behind it and not ahead of it, as a unit or a file's ending does. */
    private boolean endsTheFieldBefore(int constant) {
        return schema.separatorBefore(constant + 1).equals(schema.delimiter())
                && !schema.separatorBefore(constant).equals(schema.delimiter());
    }

    int aheadOfLabel(int field) {
        return isLabelled(field) ? field - 1 : field;
    }

    /** A first word that tells the row type from others stays in front, though it is a label. */
    private boolean isLabelled(int field) {
        return field > (amongOthers ? 1 : 0) && marks.isLabelled(field);
    }

    private static boolean spreads(KeyField field) {
        return field.kind() != FieldKind.CONSTANT
                && field.kind() != FieldKind.CATEGORY
                && !field.encoding().isTime();
    }
}
