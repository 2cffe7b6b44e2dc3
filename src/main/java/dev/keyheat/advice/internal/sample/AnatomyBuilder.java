package dev.keyheat.advice.internal.sample;

import dev.keyheat.access.Figures;
import dev.keyheat.access.RowKey;
import dev.keyheat.advice.Anatomy;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/** Takes one key apart into an {@link Anatomy}. Whatever is not marked is labelled from the key's schema. */
public final class AnatomyBuilder {
    private record Mark(Span span, String label, boolean guilty) {}

    private final KeySchema schema;
    private final RowKey key;
    private final List<Span> fields;
    private final List<Mark> marks = new ArrayList<>();

    public AnatomyBuilder(KeySchema schema, RowKey key) {
        this.schema = schema.fitting(key);
        this.key = key;
        fields = this.schema.spans(key);
    }

    /** Marks must not overlap. */
    public AnatomyBuilder mark(Span span, String label, boolean guilty) {
        if (span.length() > 0) {
            marks.add(new Mark(span, label, guilty));
        }
        return this;
    }

    /** Marks a field as the one that causes the finding. The key must fit its schema. */
    public AnatomyBuilder blame(KeyField field, String label) {
        return mark(fields.get(field.index()), label, true);
    }

    public Anatomy anatomy() {
        TreeSet<Integer> cuts = new TreeSet<>(List.of(0, key.length()));
        fields.forEach(field -> cuts.addAll(List.of(field.start(), field.end())));
        for (Mark mark : marks) {
            cuts.subSet(mark.span.start(), mark.span.end()).clear();
            cuts.addAll(List.of(mark.span.start(), mark.span.end()));
        }
        List<Integer> bounds = List.copyOf(cuts);
        List<Anatomy.Part> parts = new ArrayList<>();
        for (int i = 1; i < bounds.size(); i++) {
            Span span = new Span(bounds.get(i - 1), bounds.get(i));
            parts.add(marks.stream()
                    .filter(mark -> mark.span.contains(span.start()))
                    .map(mark -> new Anatomy.Part(span.of(key), named(span, mark.label), mark.guilty))
                    .findFirst()
                    .orElseGet(() -> new Anatomy.Part(span.of(key), label(span), false)));
        }
        return new Anatomy(parts);
    }

    /** Empty for a separator. */
    private String label(Span span) {
        KeyField field = schema.fieldAt(key, span.start());
        if (!fields.get(field.index()).contains(span.start())) {
            return "";
        } else if (!fields.get(field.index()).equals(span)) {
            return span.start() == fields.get(field.index()).start() ? "prefix" : "varies";
        }
        return named(
                span,
                switch (field.kind()) {
                    case CONSTANT, TIME, COUNTER, UNIQUE -> field.kind().label();
                    case SALT -> "salt of " + Figures.whole(field.cardinality().values());
                    case CATEGORY, ID, TEXT -> field.cardinality().describe();
                });
    }

    /** A field that the user has named goes by that name too. */
    private String named(Span span, String label) {
        KeyField field = schema.fieldAt(key, span.start());
        boolean whole = fields.get(field.index()).equals(span);
        return whole
                        && field.nameSource() == KeyField.NameSource.USER
                        && !field.name().equals(label)
                ? field.name() + ": " + label
                : label;
    }
}
