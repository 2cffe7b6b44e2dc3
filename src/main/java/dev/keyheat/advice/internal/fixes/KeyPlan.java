package dev.keyheat.advice.internal.fixes;

import dev.keyheat.access.RowKey;
import dev.keyheat.advice.internal.sample.Segments;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.schema.internal.model.TableSchema;
import dev.keyheat.template.Filter;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Rules;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spells a new key for one row type from pieces of its old one, as a template that leaves other row types alone. Where
 * the pieces are whole segments it numbers them, as in <code>{2}#{1}</code>, and otherwise it names the key's fields.
 */
public final class KeyPlan {
    /** One piece of a new key. */
    public sealed interface Piece {}

    /** Neighbouring fields of the old key, from one up to but not including another, with a filter if they are one. */
    private record Fields(int from, int to, @Nullable Filter filter) implements Piece {}

    /** A hash of the old key's fields from one on. */
    private record Salt(int from, int buckets) implements Piece {}

    /** Something that the old key does not hold. */
    private record Added(Part part) implements Piece {}

    private static final RowKey TEXT_GLUE = RowKey.of("#");
    private static final RowKey BINARY_GLUE = RowKey.of(new byte[] {0});

    /** It parts a key that is a mail address, and a second one would spoil that. */
    private static final RowKey MAIL_MARK = RowKey.of("@");

    private static final int VALUES_OF_A_BYTE = 256;

    /** The labels of a date whose numbers have no padding, and so are a field each. */
    private static final Pattern PART_OF_A_DATE = Pattern.compile("(?i)(\\w*_)?(year|month|day|date|dt|hour)");

    private static final Pattern SHORT_LABEL = Pattern.compile("\\p{Alnum}{1,2}");

    private final AccessIndex index;
    private final RowType type;
    private final KeySchema schema;
    private final Function<Rule, Rules> scoping;

    /** For all the keys of a row type. */
    public KeyPlan(AccessIndex index, TableSchema table, RowType type) {
        this(index, type, type.schema(), rule -> table.scoped(type, rule));
    }

    /** For the keys of a row type that the function gives a rule to, which have the given schema. */
    private KeyPlan(AccessIndex index, RowType type, KeySchema schema, Function<Rule, Rules> scoping) {
        this.index = index;
        this.type = type;
        this.schema = schema;
        this.scoping = scoping;
    }

    /** For some rows alone, whatever their row types. */
    public static KeyPlan forRows(AccessIndex index, RowType type, List<RowKey> rows) {
        return new KeyPlan(index, type, type.schema(), rule -> new Rules(List.of(rule.withScope(Scope.rows(rows)))));
    }

    /** For the keys of a row type that have some prefixes, and the given schema. */
    public static KeyPlan forPrefixes(
            AccessIndex index, TableSchema table, RowType type, KeySchema schema, List<RowKey> prefixes) {
        boolean all = prefixes.stream()
                .anyMatch(prefix -> prefix.length() <= type.prefix().length());
        return new KeyPlan(
                index, type, schema, rule -> all ? table.scoped(type, rule) : table.scoped(type, prefixes, rule));
    }

    public Piece fields(int from, int to) {
        return new Fields(from, Math.max(from, to), null);
    }

    /** The fields from one to the key's end. */
    public Piece from(int first) {
        return fields(first, schema.fields().size());
    }

    public Piece salt(int from, int buckets) {
        return new Salt(from, buckets);
    }

    public Piece reversed(KeyField field) {
        return new Fields(field.index(), field.index() + 1, new Filter.Reverse());
    }

    public Piece column(String name) {
        return new Added(Part.Field.of(new Source.Column(name)));
    }

    public Piece randomSalt(int buckets) {
        return new Added(new Part.RandomSalt(buckets));
    }

    /** How many fields stand at the head of every key, and stay there: those that never vary. */
    public int leadingConstants() {
        int count = 0;
        while (count < schema.fields().size() - 1 && schema.fields().get(count).kind() == FieldKind.CONSTANT) {
            count++;
        }
        // The name in name=value goes with its value, unless it is what tells the row type from the others.
        return count > 1 && schema.separatorBefore(count).equals(RowKey.of("=")) ? count - 1 : count;
    }

    /** As {@link #leadingConstants}, and a leading category too if that is what tells the row type from the others. */
    public int headOfRowType(TableSchema table) {
        boolean byCategory = table.hasSeveral() && type.prefixes().size() > 1;
        return Math.min(schema.fields().size() - 1, leadingConstants() + (byCategory ? 1 : 0));
    }

    /**
     * Where something goes to be ahead of a field: at the field, or at its name in {@code name=value}. Behind a date it
     * would start out on one tablet each day, so it goes ahead of that too, unless an id or a salt lies between the two.
     */
    public int placeAheadOf(KeyField field, TableSchema table) {
        IntPredicate labelled = at ->
                at > (table.hasSeveral() ? 1 : 0) && schema.separatorBefore(at).equals(RowKey.of("="));
        int place = field.index();
        for (int at = place - 1; at >= 0 && !spreads(schema.fields().get(at)); at--) {
            place = schema.fields().get(at).encoding().isTime() ? at : place;
        }
        place -= labelled.test(place) || hasALetterAhead(place, table) ? 1 : 0;
        while (labelled.test(place - 1)
                && PART_OF_A_DATE
                        .matcher(Span.characters(schema.fields().get(place - 2).example()))
                        .matches()) {
            place -= 2;
        }
        return place;
    }

    /** Whether a time has a label with no mark behind it, as in {@code t1736935200_d17}, and that label tells no row types apart. */
    private boolean hasALetterAhead(int place, TableSchema table) {
        return place > (table.hasSeveral() ? 1 : 0)
                && schema.fields().get(place).encoding().isTime()
                && schema.separatorBefore(place).length() == 0
                && schema.delimiter().length() > 0
                && schema.fields().get(place - 1).kind() == FieldKind.CONSTANT
                && SHORT_LABEL
                        .matcher(Span.characters(schema.fields().get(place - 1).example()))
                        .matches();
    }

    /** The key with a filter on one field. */
    public KeyTemplate filtering(KeyField field, Filter filter) {
        int at = field.index();
        return spell(fields(0, at), new Fields(at, at + 1, filter), from(at + 1));
    }

    /** Pieces with no fields are left out. */
    public KeyTemplate spell(Piece... given) {
        List<Piece> pieces = Stream.of(given)
                .filter(piece -> !(piece instanceof Fields fields && fields.from == fields.to))
                .toList();
        boolean numbered = pieces.stream().allMatch(this::isWholeSegments);
        List<Part> parts = new ArrayList<>();
        for (int at = 0; at < pieces.size(); at++) {
            addText(parts, textBefore(pieces, at));
            add(parts, pieces.get(at), numbered);
        }
        if (pieces.stream().noneMatch(this::isWholeKey)) {
            addText(parts, schema.separatorBefore(schema.fields().size()));
        }
        return scoping.apply(new Rule(Scope.OTHERS, numbered ? null : schema.anonymous(), parts))
                .template();
    }

    private void add(List<Part> parts, Piece piece, boolean numbered) {
        if (piece instanceof Added added) {
            parts.add(added.part);
        } else if (piece instanceof Salt salt) {
            List<Filter> filters = new ArrayList<>(List.of(new Filter.Salt(salt.buckets)));
            if (schema.isBinary()) {
                filters.add(new Filter.ToBytes(salt.buckets <= VALUES_OF_A_BYTE ? 1 : 2));
            }
            List<Source> hashed = numbered || salt.from == 0
                    ? List.of(segments(salt.from, schema.fields().size()))
                    : schema.fields().stream()
                            .skip(salt.from)
                            .filter(field -> field.kind() != FieldKind.CONSTANT)
                            .flatMap(field -> named(field).stream())
                            .toList();
            parts.add(new Part.Field(hashed.isEmpty() ? List.of(new Source.Key()) : hashed, filters));
        } else if (piece instanceof Fields fields) {
            List<Filter> filters = fields.filter == null ? List.of() : List.of(fields.filter);
            if (numbered || isWholeKey(fields)) {
                parts.add(new Part.Field(List.of(segments(fields.from, fields.to)), filters));
                return;
            }
            for (KeyField field : schema.fields().subList(fields.from, fields.to)) {
                addText(parts, field.index() == fields.from ? RowKey.EMPTY : schema.separatorBefore(field.index()));
                named(field)
                        .ifPresentOrElse(
                                source -> parts.add(new Part.Field(List.of(source), filters)),
                                () -> addText(parts, field.example()));
            }
        }
    }

    /** None for a constant that the pattern spells out. */
    private Optional<Source> named(KeyField field) {
        return schema.anonymous().elements().get(field.element()) instanceof KeyPattern.Slot slot
                ? Optional.of(new Source.Column(slot.name()))
                : Optional.empty();
    }

    private Source segments(int from, int to) {
        if (from == 0 && to == schema.fields().size()) {
            return new Source.Key();
        }
        int first = schema.fields().get(from).firstSegment();
        int last = schema.fields().get(to - 1).lastSegment();
        // A closed range of segments would lose those of any key that has more than the schema knows of.
        boolean open = to == schema.fields().size() && (first != last || Segments.most(index, type) > last);
        return new Source.Segments(first, open ? Source.Segments.END : last);
    }

    private boolean isWholeKey(Piece piece) {
        return piece instanceof Fields fields
                && fields.from == 0
                && fields.to == schema.fields().size()
                && (fields.filter == null || schema.pattern().elements().size() == 1);
    }

    private RowKey textBefore(List<Piece> pieces, int at) {
        if (isEnclosed(pieces)) {
            return at == 0 ? RowKey.EMPTY : TEXT_GLUE;
        }
        return at == 0 ? lead(pieces.get(0)) : between(pieces.get(at - 1), pieces.get(at), at == 1);
    }

    /** Whether the old key stays whole with marks at both its ends, as in {@code [a][b]}. What is added stands outside them. */
    private boolean isEnclosed(List<Piece> pieces) {
        return pieces.stream().anyMatch(this::isWholeKey)
                && schema.separatorBefore(0).length() > 0
                && schema.separatorBefore(schema.fields().size()).length() > 0;
    }

    private boolean isWholeSegments(Piece piece) {
        int size = schema.fields().size();
        if (piece instanceof Added || isWholeKey(piece) || (piece instanceof Salt salt && salt.from == 0)) {
            return true;
        }
        Fields fields = piece instanceof Salt salt ? new Fields(salt.from, size, null) : (Fields) piece;
        KeyField first = schema.fields().get(fields.from);
        KeyField last = schema.fields().get(fields.to - 1);
        return first.firstSegment() > 0
                && size > 1
                && !schema.isTail(first)
                && (last.lastSegment() > 0 || (fields.to == size && fields.filter == null))
                && schema.separatorBefore(size).length() == 0;
    }

    /** A separator that all keys start with stays in front, unless the whole key comes first and brings it along. */
    private RowKey lead(Piece first) {
        return isWholeKey(first) ? RowKey.EMPTY : schema.separatorBefore(0);
    }

    private RowKey between(Piece left, Piece right, boolean afterFirst) {
        if (right instanceof Fields next && schema.isTail(schema.fields().get(next.from))) {
            return RowKey.EMPTY;
        } else if (right instanceof Fields next && isEnding(next)) {
            return schema.separatorBefore(next.from);
        } else if (left instanceof Fields fields && fields.to < schema.fields().size()) {
            // What stood behind the head stays there, so that the row type keeps its prefix.
            boolean head = afterFirst
                    && fields.from == 0
                    && !schema.isTail(schema.fields().get(fields.to));
            if (head || (right instanceof Fields next && next.from == fields.to)) {
                RowKey old = schema.separatorBefore(fields.to);
                if (old.length() > 0
                        || hasFixedEnd(fields)
                        || (right instanceof Fields next && next.from == fields.to)) {
                    return old;
                }
            }
        }
        if (schema.isBinary()
                && !delimitsValues()
                && (left instanceof Salt || (left instanceof Fields fields && hasFixedEnd(fields)))) {
            return RowKey.EMPTY;
        } else if (schema.delimiter().length() > 0 && !schema.delimiter().equals(MAIL_MARK)) {
            return schema.delimiter();
        }
        boolean fixed = left instanceof Fields fields && hasFixedEnd(fields) && right instanceof Fields;
        return fixed ? RowKey.EMPTY : schema.isBinary() ? BINARY_GLUE : TEXT_GLUE;
    }

    /** Whether a piece is the constant end of every key, with a mark of its own ahead of it, as {@code .json} is. */
    private boolean isEnding(Fields fields) {
        return fields.from > 0
                && fields.to == schema.fields().size()
                && schema.separatorBefore(fields.from).length() > 0
                && schema.fields().stream().skip(fields.from).allMatch(field -> field.kind() == FieldKind.CONSTANT);
    }

    /** Whether the delimiter stands between values, and not only behind a leading word. */
    private boolean delimitsValues() {
        return IntStream.range(1, schema.fields().size())
                .anyMatch(at -> schema.fields().get(at - 1).kind() != FieldKind.CONSTANT
                        && schema.separatorBefore(at).length() > 0
                        && schema.separatorBefore(at).equals(schema.delimiter()));
    }

    /** Whether a reader can tell where a piece ends with nothing behind it. */
    private boolean hasFixedEnd(Fields fields) {
        KeyField last = schema.fields().get(fields.to - 1);
        return !(schema.pattern().elements().get(last.element()) instanceof KeyPattern.Slot slot)
                || slot.width() != KeyPattern.OPEN
                || last.oneWidth();
    }

    private static boolean spreads(KeyField field) {
        return field.kind() != FieldKind.CONSTANT
                && field.kind() != FieldKind.CATEGORY
                && !field.encoding().isTime();
    }

    /** Joins text to any that came just before, as the parser would. */
    private static void addText(List<Part> parts, RowKey text) {
        int last = parts.size() - 1;
        if (last >= 0 && parts.get(last) instanceof Part.Text before) {
            parts.set(last, new Part.Text(Span.bytes(Span.characters(before.bytes()) + Span.characters(text))));
        } else if (text.length() > 0) {
            parts.add(new Part.Text(text));
        }
    }
}
