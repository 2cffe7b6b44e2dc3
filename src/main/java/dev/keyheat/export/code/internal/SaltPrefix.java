package dev.keyheat.export.code.internal;

import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.Filter;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.Rule;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Works out what stands before a rule's salt, where that is the same for every key of the rule's scope. */
record SaltPrefix(Rule rule, Delimiter delimiter) {
    /** The bytes of the parts before a place; empty if they can differ from key to key. */
    Optional<RowKey> before(int salt) {
        List<Optional<RowKey>> all = rule.scope().claims().stream()
                .map(Claim::stem)
                .map(known -> of(rule.parts().subList(0, salt), known))
                .distinct()
                .toList();
        return all.size() == 1 ? all.get(0) : Optional.empty();
    }

    private Optional<RowKey> of(List<Part> parts, RowKey known) {
        ByteArrayOutputStream prefix = new ByteArrayOutputStream();
        for (Part part : parts) {
            Optional<RowKey> value =
                    part instanceof Part.Text text ? Optional.of(text.bytes()) : of((Part.Field) part, known);
            if (value.isEmpty()) {
                return value;
            }
            prefix.writeBytes(value.get().toBytes());
        }
        return Optional.of(RowKey.of(prefix.toByteArray()));
    }

    private Optional<RowKey> of(Part.Field field, RowKey known) {
        Rule alone = rule.withParts(List.of(field));
        if (!alone.sources().stream()
                .allMatch(source -> source instanceof Source.Key || source instanceof Source.Segments)) {
            return Optional.empty();
        } else if (rule.scope().exact()) {
            return built(alone.forEveryKey(), known);
        } else if (field.sources().equals(List.of(new Source.Key()))) {
            boolean bounded = !field.filters().isEmpty()
                    && field.filters().get(0) instanceof Filter.Slice slice
                    && slice.last() <= known.length();
            return bounded ? built(KeyTemplate.of(List.of(field)), known) : Optional.empty();
        } else if (field.sources().size() == 1 && rule.fieldOf(field.sources().get(0)) >= 0) {
            Part filters = new Part.Field(List.of(new Source.Key()), field.filters());
            return namedField(rule.fieldOf(field.sources().get(0)), known)
                    .flatMap(value -> built(KeyTemplate.of(List.of(filters)), value));
        }
        // A prefix's last segment can run on in a key.
        int whole = delimiter.split(known).size() - 1;
        return field.sources().stream()
                        .allMatch(source -> source instanceof Source.Segments some && some.last() <= whole)
                ? built(KeyTemplate.of(List.of(field)), known)
                : Optional.empty();
    }

    /** The field at a place of the pattern, if it and all before it end within a prefix. */
    private Optional<RowKey> namedField(int place, RowKey known) {
        KeyPattern pattern = Objects.requireNonNull(rule.fields());
        int start = 0;
        int end = 0;
        for (KeyPattern.Step step : pattern.steps().subList(0, place + 1)) {
            start = end;
            if (step.width() != KeyPattern.OPEN || step.lengthBytes() > 0) {
                end = step.end(known.toBytes(), start, known.length());
            } else if (step.stop().length() > 0) {
                end = latin(known).indexOf(latin(step.stop()), start + step.back()) - step.back();
            } else {
                return Optional.empty();
            }
            if (end < start || end > known.length()) {
                return Optional.empty();
            }
        }
        return Optional.of(known.slice(start, end));
    }

    private Optional<RowKey> built(KeyTemplate template, RowKey key) {
        KeyBuilder builder = template.builder(delimiter);
        return builder.build(new Access().start(0, Operation.WRITE).key(key), 0, 0)
                ? Optional.of(builder.key())
                : Optional.empty();
    }

    private static String latin(RowKey bytes) {
        return new String(bytes.toBytes(), StandardCharsets.ISO_8859_1);
    }
}
