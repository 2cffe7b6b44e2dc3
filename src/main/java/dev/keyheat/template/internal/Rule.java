package dev.keyheat.template.internal;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How the keys of one scope are rebuilt.
 *
 * @param fields how to take an old key apart, or null if the parts use no named field. A part refers to a named field
 *     as it does to a column, and the field wins where both have the name
 */
public record Rule(Scope scope, @Nullable KeyPattern fields, List<Part> parts) {
    private static final List<Part> WHOLE_KEY = List.of(Part.Field.of(new Source.Key()));

    public Rule {
        parts = List.copyOf(parts);
    }

    /** A rule that leaves some keys as they are, which shields them from a rule with a wider scope. */
    public static Rule keeping(Scope scope) {
        return new Rule(scope, null, WHOLE_KEY);
    }

    public boolean keepsKeys() {
        return parts.equals(WHOLE_KEY);
    }

    public Rule withScope(Scope other) {
        return new Rule(other, fields, parts);
    }

    public Rule withParts(List<Part> others) {
        return new Rule(scope, fields, others);
    }

    /** What its parts take from an access, each once. A named field is a piece of the key, so it counts as the key. */
    public List<Source> sources() {
        return parts.stream()
                .filter(Part.Field.class::isInstance)
                .flatMap(part -> ((Part.Field) part).sources().stream())
                .map(source -> fieldOf(source) < 0 ? source : new Source.Key())
                .distinct()
                .toList();
    }

    /** The place among the elements of {@link #fields} of the field that a source names; -1 if it names none. */
    public int fieldOf(Source source) {
        return fields != null && source instanceof Source.Column column ? fields.indexOf(column.name()) : -1;
    }

    /** The buckets of its random salt; 1 if it has none. */
    public int randomBuckets() {
        return parts.stream()
                .filter(Part.RandomSalt.class::isInstance)
                .mapToInt(Part::saltBuckets)
                .findFirst()
                .orElse(1);
    }

    /** The place among the parts of its first salt, hashed or random. */
    public OptionalInt firstSalt() {
        return IntStream.range(0, parts.size())
                .filter(at -> parts.get(at).saltBuckets() > 0)
                .findFirst();
    }

    /** This rule alone, as a template for every key. */
    public KeyTemplate forEveryKey() {
        return new Rules(List.of(withScope(Scope.OTHERS))).template();
    }

    /** A field that is called {@code time} needs no {@code col:}, since the rule's own names come first. */
    private String spell(Part part) {
        boolean namesTime = fields != null && fields.indexOf("time") >= 0;
        return namesTime ? part.toString().replaceAll("(?<=[{,])col:time(?=[,|}])", "time") : part.toString();
    }

    /** Its spelling after the scope. Spaces at either end are escaped, since those around a scope are ignored. */
    String spell(KeyStyle style) {
        String body = parts.stream()
                .map(part -> part instanceof Part.Text text
                        ? style.show(text.bytes()).replace("{", "{{").replace("}", "}}")
                        : spell(part))
                .collect(joining())
                .replaceAll("^ | $", "\\\\x20");
        return fields == null ? body : "{fields:" + fields.spell(style) + "} " + body;
    }
}
