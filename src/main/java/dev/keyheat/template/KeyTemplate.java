package dev.keyheat.template;

import static java.util.stream.Collectors.joining;

import dev.keyheat.access.Delimiter;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A recipe for a row key, such as <code>{2}#{1}</code>. Two are equal if their parts are. */
public final class KeyTemplate {
    private final String text;
    private final List<Part> parts;
    private final int randomBuckets;

    private KeyTemplate(String text, List<Part> parts) {
        this.text = text;
        this.parts = List.copyOf(parts);
        randomBuckets = parts.stream()
                .filter(Part.RandomSalt.class::isInstance)
                .mapToInt(Part::saltBuckets)
                .findFirst()
                .orElse(1);
    }

    /** Throws a {@link TemplateException} that points at the first mistake. */
    public static KeyTemplate parse(String text) {
        return new KeyTemplate(text, new TemplateParser(text, source -> Optional.empty()).parse());
    }

    public static KeyTemplate of(List<? extends Part> parts) {
        return new KeyTemplate(parts.stream().map(Part::toString).collect(joining()), List.copyOf(parts));
    }

    public List<Part> parts() {
        return parts;
    }

    /** The sources of all fields, each once, in order. */
    public List<Source> sources() {
        return parts.stream()
                .filter(Part.Field.class::isInstance)
                .flatMap(part -> ((Part.Field) part).sources().stream())
                .distinct()
                .toList();
    }

    /** The names of the columns that it promotes. */
    public List<String> columns() {
        return sources().stream()
                .filter(Source.Column.class::isInstance)
                .map(source -> ((Source.Column) source).name())
                .toList();
    }

    public boolean usesTime() {
        return sources().contains(new Source.Time());
    }

    /** The buckets of its random salt, all of which a read must ask; 1 if it has none. */
    public int randomBuckets() {
        return randomBuckets;
    }

    /** Throws a {@link TemplateException} that points at the first source to which the function has an objection. */
    public void check(Function<Source, Optional<String>> objection) {
        new TemplateParser(text, objection).parse();
    }

    /** A builder for keys whose segments the delimiter separates. */
    public KeyBuilder builder(Delimiter delimiter) {
        return new KeyBuilder(parts, delimiter);
    }

    /** The template as it was typed. */
    @Override
    public String toString() {
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof KeyTemplate template && parts.equals(template.parts);
    }

    @Override
    public int hashCode() {
        return parts.hashCode();
    }
}
