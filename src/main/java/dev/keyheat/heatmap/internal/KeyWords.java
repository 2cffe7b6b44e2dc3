package dev.keyheat.heatmap.internal;

import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Printable;
import dev.keyheat.heatmap.internal.SplitKey.Part;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.PrefixTree;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.Span;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** An index's keys in words: decoded where the style shows their text, and otherwise in that style. */
public record KeyWords(FieldTree tree, KeyStyle style, ZoneId zone) {
    /** A field of some keys, with its value in the first of them and in the last. */
    public record FieldValues(String name, String first, String last) {
        public boolean isOneValue() {
            return first.equals(last);
        }
    }

    /** Stands between decoded fields that have no separator of their own. */
    private static final String DOT = " · ";

    private static final String QUOTES = "\"'";
    private static final int MOST_ROW_TYPES_NAMED = 3;

    /** A whole key as a user would type it to find it, unless it is binary, and cannot be read without decoding. */
    public String name(int rank) {
        return tree.schema().at(rank).schema().isBinary()
                ? key(rank)
                : style.name(tree.index().key(rank));
    }

    /** A whole key, with each field decoded. */
    public String key(int rank) {
        return tree.schema().at(rank).schema().show(tree.index().key(rank), style, zone);
    }

    /** A branch's prefix, with each whole field in it decoded. */
    public String prefix(PrefixTree.Branch branch) {
        int rank = branch.keys().from();
        return branch.keys().size() == 1
                ? key(rank)
                : slice(rank, 0, branch.prefix().length());
    }

    /** Some bytes of a key, with each whole field among them decoded. */
    public String slice(int rank, int from, int to) {
        SplitKey key = tree.split(rank);
        return slice(key, from, to, part -> value(key, part));
    }

    /** Some bytes of a key, with the given text for each whole field among them. */
    public String slice(SplitKey key, int from, int to, Function<Part, String> values) {
        StringBuilder text = new StringBuilder();
        int at = from;
        boolean decodedLast = false;
        for (Part part : key.parts()) {
            Span value = part.value();
            if (value.start() >= from && value.end() <= to && value.length() > 0) {
                boolean decoded =
                        style == KeyStyle.TEXT && part.field().encoding().decodes();
                boolean touches = at == value.start() && at > from;
                text.append(touches && (decoded || decodedLast) ? DOT : raw(key, at, value.start()))
                        .append(values.apply(part));
                at = value.end();
                decodedLast = decoded;
            }
        }
        return text.append(raw(key, at, Math.max(at, to))).toString();
    }

    /** As {@link #slice}, but a quoted value stands alone. The caption has the marks and names around it. */
    public String label(SplitKey key, int from, int to, Function<Part, String> values) {
        List<Span> own = key.parts().stream()
                .filter(part -> part.field().varies()
                        && part.value().start() >= from
                        && part.value().end() <= to)
                .map(Part::value)
                .toList();
        if (!own.isEmpty()
                && to < key.key().length()
                && Span.characters(key.key()).startsWith("=", to - 1)) {
            // The name in name=value belongs to the next field.
            return slice(key, from, own.get(own.size() - 1).end(), values);
        }
        return own.size() == 1 && !hasAWordBefore(key, from, own.get(0)) && isQuoted(key.key(), own.get(0))
                ? slice(key, own.get(0).start(), own.get(0).end(), values)
                : slice(key, from, to, values);
    }

    /** Such a word may be what tells one row type from another. */
    private static boolean hasAWordBefore(SplitKey key, int from, Span value) {
        return key.parts().stream()
                .anyMatch(part -> part.value().start() >= from && part.value().end() <= value.start());
    }

    private static boolean isQuoted(RowKey key, Span value) {
        String text = Span.characters(key);
        return value.start() > 0
                && value.end() < text.length()
                && QUOTES.indexOf(text.charAt(value.end())) >= 0
                && text.charAt(value.start() - 1) == text.charAt(value.end());
    }

    public String value(SplitKey key, Part part) {
        return part.field().show(key.valueOf(part), style, zone);
    }

    /** The time that a part tells, unless the style hides it. */
    public Optional<KeyTime> time(SplitKey key, Part part) {
        return style == KeyStyle.TEXT ? KeyTime.of(part.field().encoding(), key.valueOf(part), zone) : Optional.empty();
    }

    /** What some keys can be analysed as: each prefix that holds them, narrowest first, but none of the whole index. */
    public List<KeyScope> prefixes(KeyRange keys) {
        List<KeyScope> scopes = new ArrayList<>();
        SplitKey first = tree.split(keys.from());
        KeyRange wider = tree.index().whole().keys();
        for (PrefixTree.Branch branch : tree.ancestors(keys)) {
            // Of prefixes that hold the same keys, the shortest is kept: it is the one that a row type goes by.
            if (!branch.keys().equals(wider)) {
                String name = slice(first, 0, branch.prefix().length(), part -> namedIfNumber(first, part));
                scopes.add(0, new KeyScope(branch.prefix(), null, name));
            }
            wider = branch.keys();
        }
        return scopes;
    }

    /** Exactly some keys, unless they are all that the index has. */
    public Optional<KeyScope> range(KeyRange keys) {
        AccessIndex index = tree.index();
        String name = key(keys.from()) + (keys.size() > 1 ? " to " + key(keys.to() - 1) : "");
        return Optional.of(new KeyScope(index.key(keys.from()), index.key(keys.to() - 1), name))
                .filter(scope -> keys.size() < index.keys());
    }

    /** The narrowest prefix that holds some keys, or with no such prefix, the keys themselves. */
    public Optional<KeyScope> nearestScope(KeyRange keys) {
        return prefixes(keys).stream().findFirst().or(() -> range(keys));
    }

    /** The row types among some keys, such as {@code order#<counter>}. */
    public List<String> rowTypes(KeyRange keys) {
        return tree.schema().rowTypes().stream()
                .filter(type -> type.keys().overlaps(keys))
                .sorted(Comparator.comparingInt(type -> type.keys().firstIn(keys)))
                .map(type -> pattern(type.schema(), 0))
                .toList();
    }

    /** The row type of some keys, or the first few if they are of several. */
    public String rowType(KeyRange keys) {
        List<String> types = rowTypes(keys);
        int named = Math.min(types.size(), MOST_ROW_TYPES_NAMED);
        return String.join(", ", types.subList(0, named))
                + (named < types.size() ? " and " + (types.size() - named) + " more" : "");
    }

    /** What some keys look like: the fields that they share as values, and the rest by name. */
    public String shape(KeyRange keys) {
        Optional<RowType> type = tree.schema().holding(keys);
        int shared = tree.sharedPrefix(keys).length();
        String stem = slice(keys.from(), 0, shared);
        if (type.isEmpty()) {
            return (stem.isEmpty() ? "" : stem + "…, ")
                    + Figures.counted(rowTypes(keys).size(), "row type");
        } else if (keys.size() == 1) {
            return key(keys.from());
        }
        KeySchema schema = type.get().schema();
        SplitKey middle = tree.split(keys.from() + keys.size() / 2);
        Part next = middle.partAt(shared);
        if (!schema.fields().contains(next.field())) {
            return stem.isEmpty() ? "" : stem + "…";
        }
        int from = next.field().index();
        boolean touches = schema.isBinary() && schema.separatorBefore(from).length() == 0;
        return shared == 0 ? pattern(schema, 0) : stem + (touches ? DOT : "") + pattern(schema, from);
    }

    /** The fields of a range's first and last key, but for literal text. None unless both fit one row type. */
    public List<FieldValues> fields(KeyRange keys) {
        Optional<KeySchema> schema = tree.schema().holding(keys).map(RowType::schema);
        if (schema.isEmpty()) {
            return List.of();
        }
        List<RowKey> first = schema.get().values(tree.index().key(keys.from()));
        List<RowKey> last = schema.get().values(tree.index().key(keys.to() - 1));
        if (first.isEmpty() || last.isEmpty()) {
            return List.of();
        }
        return schema.get().fields().stream()
                .filter(field -> !schema.get().isLiteral(field))
                .filter(field -> first.get(field.index()).length()
                                + last.get(field.index()).length()
                        > 0)
                .map(field -> new FieldValues(
                        name(field), inFull(field, first.get(field.index())), inFull(field, last.get(field.index()))))
                .toList();
    }

    /** A bare {@code 1} would not be taken for a prefix, where {@code salt 1} is. */
    private String namedIfNumber(SplitKey key, Part part) {
        return (part.field().encoding() instanceof Encoding.BigEndian ? name(part.field()) + " " : "")
                + value(key, part);
    }

    /** A written date is decoded too, since one such as {@code year=2025/month=01/day=15} is hard to read. */
    private String inFull(KeyField field, RowKey value) {
        return KeyTime.of(field.encoding(), value, zone)
                .filter(time -> style == KeyStyle.TEXT && !field.encoding().decodes())
                .map(time -> time.show(Optional.empty()))
                .orElseGet(() -> field.show(value, style, zone));
    }

    /** A key's fields by name, from one of them on. Unlike a schema's own text, it gives no widths. */
    private String pattern(KeySchema schema, int from) {
        StringBuilder text = new StringBuilder();
        for (KeyField field : schema.fields().subList(from, schema.fields().size())) {
            if (field.index() > from || from == 0) {
                text.append(style.show(schema.separatorBefore(field.index())));
            }
            if (field.index() > from) {
                text.append(style.show(schema.leadOf(field)));
            }
            text.append(schema.isLiteral(field) ? style.show(field.example()) : "<" + name(field) + ">");
        }
        return text.append(style.show(schema.separatorBefore(schema.fields().size())))
                .toString();
    }

    private String name(KeyField field) {
        boolean quotesKey = style == KeyStyle.REDACTED && field.nameSource() == KeyField.NameSource.KEY;
        return quotesKey ? field.kind().label() : Printable.line(field.name());
    }

    /** Redaction keeps punctuation in text, but in a piece of a binary key that could be part of a number. */
    private String raw(SplitKey key, int from, int to) {
        boolean inNumber = style == KeyStyle.REDACTED
                && key.parts().stream()
                        .anyMatch(part -> part.field().encoding().isBinary()
                                && part.value().start() < to
                                && part.value().end() > from);
        return inNumber ? "?".repeat(to - from) : style.show(key.key().slice(from, to));
    }
}
