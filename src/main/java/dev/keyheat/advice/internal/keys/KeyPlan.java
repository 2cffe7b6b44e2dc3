package dev.keyheat.advice.internal.keys;

import dev.keyheat.access.RowKey;
import dev.keyheat.advice.internal.keys.Piece.Added;
import dev.keyheat.advice.internal.keys.Piece.Fields;
import dev.keyheat.advice.internal.keys.Piece.Salt;
import dev.keyheat.advice.internal.sample.Segments;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.Encoding;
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
import java.util.stream.Stream;

/**
 * Spells a new key for one row type from pieces of its old one, as a template that leaves other row types alone. Where
 * the pieces are whole segments it numbers them, as in <code>{2}#{1}</code>, and otherwise it names the key's fields.
 */
public final class KeyPlan {
    private static final int VALUES_OF_A_BYTE = 256;
    private static final String SHARD_LABEL = "shard";

    private final AccessIndex index;
    private final RowType type;
    private final KeySchema schema;
    private final Places places;
    private final Function<Rule, Rules> scoping;

    /** For all the keys of a row type. */
    public KeyPlan(AccessIndex index, TableSchema table, RowType type) {
        this(index, type, type.schema(), table.hasSeveral(), rule -> table.scoped(type, rule));
    }

    /** For the keys of a row type that the function gives a rule to, which have the given schema. */
    private KeyPlan(
            AccessIndex index, RowType type, KeySchema schema, boolean amongOthers, Function<Rule, Rules> scoping) {
        this.index = index;
        this.type = type;
        this.schema = schema;
        this.scoping = scoping;
        places = new Places(type, schema, amongOthers);
    }

    /** For some rows alone, whatever their row types. */
    public static KeyPlan forRows(AccessIndex index, RowType type, List<RowKey> rows) {
        return new KeyPlan(
                index, type, type.schema(), true, rule -> new Rules(List.of(rule.withScope(Scope.rows(rows)))));
    }

    /** For a row type behind an id, and all others behind the same. */
    public static KeyPlan forItsEntities(AccessIndex index, RowType type) {
        Scope all = Scope.prefixes(List.of(type.prefix()));
        KeySchema schema = type.schema().openFrom(type.fieldsOfTheName() - 1);
        return new KeyPlan(index, type, schema, true, rule -> new Rules(List.of(rule.withScope(all))));
    }

    /** For the keys of a row type that have some prefixes, and the given schema. */
    public static KeyPlan forPrefixes(
            AccessIndex index, TableSchema table, RowType type, KeySchema schema, List<RowKey> prefixes) {
        boolean all = prefixes.stream()
                .anyMatch(prefix -> prefix.length() <= type.prefix().length());
        return new KeyPlan(
                index,
                type,
                schema,
                table.hasSeveral(),
                rule -> all ? table.scoped(type, rule) : table.scoped(type, Scope.prefixes(prefixes), rule));
    }

    public Places places() {
        return places;
    }

    /** A label goes with its value, so a piece that would start or end between the two does so ahead of the label. */
    public Piece fields(int from, int to) {
        return new Fields(places.aheadOfLabel(from), places.aheadOfLabel(Math.max(from, to)), null);
    }

    /** The fields from one to the key's end. */
    public Piece from(int first) {
        return fields(first, schema.fields().size());
    }

    /** Of the fields from one to the key's end. */
    public Piece salt(int from, int buckets) {
        return salt(from, schema.fields().size(), buckets);
    }

    public Piece salt(int from, int to, int buckets) {
        return new Salt(from, to, buckets);
    }

    public Piece reversed(KeyField field) {
        return new Fields(field.index(), field.index() + 1, new Filter.Reverse());
    }

    public Piece column(String name) {
        return new Added(name, Part.Field.of(new Source.Column(name)));
    }

    public Piece randomSalt(int buckets) {
        return new Added(SHARD_LABEL, new Part.RandomSalt(buckets));
    }

    /** The key with a filter on one field. An id that several row types share changes in all of them. */
    public KeyTemplate filtering(KeyField field, Filter filter) {
        if (type.isOfTheId(field)) {
            return forItsEntities(index, type).withFilter(field, filter);
        }
        KeyTemplate whole = withFilter(field, filter);
        int next = field.index() + 1;
        // A pattern that spelt out the rest of the key would miss each key whose rest has another shape.
        return whole.rules().list().get(0).fields() != null
                        && next + 1 < schema.fields().size()
                        && !schema.isBinary()
                ? new KeyPlan(index, type, schema.openFrom(next), false, scoping).withFilter(field, filter)
                : whole;
    }

    private KeyTemplate withFilter(KeyField field, Filter filter) {
        int at = field.index();
        return spell(fields(0, at), new Fields(at, at + 1, filter), from(at + 1));
    }

    /** Pieces with no fields are left out. */
    public KeyTemplate spell(Piece... given) {
        List<Piece> pieces = Stream.of(given)
                .flatMap(this::withItsLabel)
                .filter(piece -> !(piece instanceof Fields fields && fields.from() == fields.to()))
                .toList();
        boolean numbered = pieces.stream().allMatch(this::isWholeSegments);
        List<Part> parts = new ArrayList<>();
        Joints joints = new Joints(schema, pieces);
        for (int at = 0; at < pieces.size(); at++) {
            joints.before(at).forEach(text -> addText(parts, text));
            add(parts, pieces.get(at), numbered);
        }
        joints.end().forEach(text -> addText(parts, text));
        return scoping.apply(new Rule(Scope.OTHERS, numbered ? null : schema.anonymous(), parts))
                .template();
    }

    /** A filter changes a value and not its label. */
    private Stream<Piece> withItsLabel(Piece piece) {
        return piece instanceof Fields value && value.filter() != null
                ? Stream.of(new Fields(places.aheadOfLabel(value.from()), value.from(), null), piece)
                : Stream.of(piece);
    }

    private void add(List<Part> parts, Piece piece, boolean numbered) {
        if (piece instanceof Added added) {
            parts.add(added.part());
        } else if (piece instanceof Salt salt) {
            List<Filter> filters = new ArrayList<>(List.of(new Filter.Salt(salt.buckets())));
            if (schema.isBinary()) {
                filters.add(new Filter.ToBytes(salt.buckets() <= VALUES_OF_A_BYTE ? 1 : 2));
            }
            List<Source> hashed = numbered || isOfTheWholeKey(salt)
                    ? List.of(segments(salt.from(), salt.to()))
                    : schema.fields().subList(salt.from(), salt.to()).stream()
                            .filter(field -> field.kind() != FieldKind.CONSTANT)
                            .flatMap(field -> named(field).stream())
                            .toList();
            parts.add(new Part.Field(hashed.isEmpty() ? List.of(new Source.Key()) : hashed, filters));
        } else if (piece instanceof Fields fields) {
            List<Filter> filters = fields.filter() == null ? List.of() : List.of(fields.filter());
            if (numbered || fields.isWholeKey(schema)) {
                parts.add(new Part.Field(List.of(segments(fields.from(), fields.to())), filters));
                return;
            }
            for (KeyField field : schema.fields().subList(fields.from(), fields.to())) {
                addText(parts, field.index() == fields.from() ? RowKey.EMPTY : schema.separatorBefore(field.index()));
                named(field)
                        .ifPresentOrElse(
                                source -> parts.addAll(filtered(source, field, filters)),
                                () -> addText(parts, field.example()));
            }
        }
    }

    /** A length stays ahead of its text, which is all that a filter changes. */
    private static List<Part> filtered(Source source, KeyField field, List<Filter> filters) {
        if (filters.isEmpty() || !(field.encoding() instanceof Encoding.WithLength counted)) {
            return List.of(new Part.Field(List.of(source), filters));
        }
        Part.Field whole = Part.Field.of(source);
        return List.of(
                whole.then(new Filter.Slice(1, counted.lengthBytes())),
                whole.then(new Filter.Slice(counted.lengthBytes() + 1, Filter.Slice.END))
                        .then(filters.get(0)));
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

    private boolean isWholeSegments(Piece piece) {
        int size = schema.fields().size();
        if (piece instanceof Added
                || piece.isWholeKey(schema)
                || (piece instanceof Salt salt && isOfTheWholeKey(salt))) {
            return true;
        }
        Fields fields = piece instanceof Salt salt ? new Fields(salt.from(), salt.to(), null) : (Fields) piece;
        KeyField first = schema.fields().get(fields.from());
        KeyField last = schema.fields().get(fields.to() - 1);
        return first.firstSegment() > 0
                && size > 1
                && !schema.isTail(first)
                && (last.lastSegment() > 0 || (fields.to() == size && fields.filter() == null))
                && schema.separatorBefore(size).length() == 0;
    }

    private boolean isOfTheWholeKey(Salt salt) {
        return salt.from() == 0 && salt.to() == schema.fields().size();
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
