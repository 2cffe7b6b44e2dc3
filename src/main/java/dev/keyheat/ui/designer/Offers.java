package dev.keyheat.ui.designer;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.rekey.internal.design.Target;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.template.Filter;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.Rule;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What can be added to a draft or changed in it, in the encoding of its row type's key, and what each piece is called. */
record Offers(Target target, Draft draft) {
    private static final RowKey TEXT_SEPARATOR = RowKey.of("#");
    private static final int MOST_COLUMNS_OFFERED = 12;
    private static final int VALUES_OF_A_BYTE = 256;

    /** Wide enough for any 32-bit number. */
    private static final int PADDED_WIDTH = 10;

    /** A filter, or a few, that a piece could be put through. */
    record Change(String title, Part.Field part) {}

    /** For a rule as it is typed. */
    static Offers of(Target target, Rule typed) {
        return new Offers(target, Draft.of(typed, separatorOf(target.schema())));
    }

    /** The key's fields that the draft leaves out, the log's further columns, and the time of the access. */
    List<Draft.Piece> spare() {
        KeyPattern own = draft.fields();
        Stream<Draft.Piece> ofKey = own == null
                ? of(target, target.asLogged()).draft.pieces().stream()
                : Target.slots(own).stream().map(source -> new Draft.Piece(Part.Field.of(source)));
        Stream<Draft.Piece> added = Stream.concat(
                        target.columns().stream()
                                .limit(MOST_COLUMNS_OFFERED)
                                .map(name -> Part.Field.of(new Source.Column(name))),
                        Stream.of(accessTime()))
                .filter(part -> fieldsOf(part).isEmpty())
                .map(Draft.Piece::new);
        return Stream.concat(ofKey, added)
                .filter(piece -> !isUsed(piece.part()))
                .toList();
    }

    boolean hasSalt() {
        return draft.pieces().stream().anyMatch(piece -> piece.part().saltBuckets() > 0);
    }

    /** Behind the constants that the key starts with, so that the row type keeps its prefix. */
    int front() {
        return (int) draft.pieces().stream()
                .takeWhile(piece -> isConstant(piece.part()))
                .count();
    }

    /** A salt that a reader can work out: the hash of all else that varies in the key. */
    Part hashedSalt(int buckets) {
        List<Source> sources = draft.sources().stream()
                .filter(source -> !isConstant(Part.Field.of(source)))
                .toList();
        Part.Field salt = new Part.Field(
                sources.isEmpty() ? List.of(new Source.Key()) : sources, List.of(new Filter.Salt(buckets)));
        return target.schema().isBinary() ? salt.then(new Filter.ToBytes(buckets <= VALUES_OF_A_BYTE ? 1 : 2)) : salt;
    }

    static Part withBuckets(Part salt, int buckets) {
        return salt instanceof Part.Field field
                ? new Part.Field(
                        field.sources(),
                        field.filters().stream()
                                .map(filter -> filter instanceof Filter.Salt ? new Filter.Salt(buckets) : filter)
                                .toList())
                : new Part.RandomSalt(buckets);
    }

    /** Not all of them suit every value. */
    List<Change> changes(Part.Field part) {
        if (fieldsOf(part).stream().anyMatch(field -> field.encoding().isBinary())) {
            return List.of(
                    new Change("Reverse the bytes", part.then(new Filter.Reverse())),
                    new Change(
                            "Reverse the time",
                            part.then(new Filter.FromBytes())
                                    .then(new Filter.ReverseTime())
                                    .then(new Filter.ToBytes(Long.BYTES))),
                    new Change("Flip the sign bit", part.then(new Filter.FlipSign())));
        }
        return List.of(
                new Change("Reverse the characters", part.then(new Filter.Reverse())),
                new Change("Reverse the domain", part.then(new Filter.ReverseDomain())),
                new Change("Reverse the time", part.then(new Filter.ReverseTime())),
                new Change("Pad the digits", part.then(new Filter.Pad(PADDED_WIDTH))));
    }

    String nameOf(Part part) {
        if (part.saltBuckets() > 0) {
            return (part instanceof Part.RandomSalt ? "random salt, " : "salt, ")
                    + Figures.counted(part.saltBuckets(), "bucket");
        }
        Part.Field field = (Part.Field) part;
        return Stream.concat(
                        field.sources().stream().map(this::nameOf),
                        field.filters().stream()
                                .filter(filter ->
                                        !(filter instanceof Filter.FromBytes || filter instanceof Filter.ToBytes))
                                .map(filter -> filter.toString().split(":", -1)[0]))
                .collect(Collectors.joining(", "));
    }

    private String nameOf(Source source) {
        List<KeyField> fields = target.fieldsOf(source);
        if (source instanceof Source.Column column) {
            // Beside a new salt, the key's own must not read as another of the same.
            boolean salt = fields.stream().anyMatch(field -> field.name().equals(FieldKind.SALT.label()));
            return salt ? "logged salt" : column.name();
        } else if (fields.isEmpty()) {
            return source instanceof Source.Segments ? "segment " + source : "access time";
        }
        List<String> names = fields.stream()
                .filter(field -> field.kind() != FieldKind.CONSTANT)
                .map(KeyField::name)
                .toList();
        if (source instanceof Source.Key && fields.size() > 1) {
            return "whole key";
        }
        return names.isEmpty() ? FieldKind.CONSTANT.label() : String.join(" + ", names);
    }

    private Part.Field accessTime() {
        Part.Field time = Part.Field.of(new Source.Time());
        return target.schema().isBinary()
                ? time.then(new Filter.Epoch(true)).then(new Filter.ToBytes(Long.BYTES))
                : time;
    }

    private boolean isUsed(Part part) {
        List<Source> used = draft.sources();
        List<KeyField> fields = fieldsOf(part);
        return used.containsAll(((Part.Field) part).sources())
                || (!fields.isEmpty()
                        && fieldsOf(new Part.Field(used, List.of())).containsAll(fields));
    }

    private boolean isConstant(Part part) {
        List<KeyField> fields = fieldsOf(part);
        return !fields.isEmpty() && fields.stream().allMatch(field -> field.kind() == FieldKind.CONSTANT);
    }

    private List<KeyField> fieldsOf(Part part) {
        return part instanceof Part.Field field
                ? field.sources().stream()
                        .flatMap(source -> target.fieldsOf(source).stream())
                        .toList()
                : List.of();
    }

    /** The fields of a binary key stand side by side. */
    private static RowKey separatorOf(KeySchema schema) {
        return schema.delimiter().length() > 0 || schema.isBinary() ? schema.delimiter() : TEXT_SEPARATOR;
    }
}
