package dev.keyheat.rekey.internal.design;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.Rule;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Describes the keys that a rule makes in the way that a row type is described, as {@code metrics#<host>#<time>}. That
 * says more to a reader than <code>{1}#{3}#{2}</code>, but it is no template.
 */
public final class NewKeyShape {
    private final Target target;
    private final KeyStyle style;
    private final KeyPattern pattern;

    private NewKeyShape(Target target, KeyStyle style) {
        this.target = target;
        this.style = style == KeyStyle.REDACTED ? style : KeyStyle.TEXT;
        pattern = style == KeyStyle.REDACTED
                ? target.schema().anonymous()
                : target.schema().pattern();
    }

    public static String of(Target target, Rule rule, KeyStyle style) {
        NewKeyShape shape = new NewKeyShape(target, style);
        return Target.renamed(rule, shape.pattern).parts().stream()
                .map(shape::describe)
                .collect(Collectors.joining());
    }

    private String describe(Part part) {
        if (part instanceof Part.Text text) {
            return style.show(text.bytes());
        } else if (!(part instanceof Part.Field field) || part.saltBuckets() > 0) {
            return (part instanceof Part.RandomSalt ? "<random of " : "<salt of ") + part.saltBuckets() + ">";
        } else {
            String value = field.sources().stream().map(this::describe).collect(Collectors.joining(","));
            String filters =
                    field.filters().stream().map(filter -> "|" + filter).collect(Collectors.joining());
            String bare = value.matches("<[^<>]*>") ? value.substring(1, value.length() - 1) : value;
            return filters.isEmpty() ? value : "<" + bare + filters + ">";
        }
    }

    /** Rows that are singled out need not fit their row type's schema. */
    private String describe(Source source) {
        boolean ofKey = source instanceof Source.Segments || source instanceof Source.Key;
        List<KeyField> fields = ofKey && !target.scope().exact() ? target.fieldsOf(source) : List.of();
        if (fields.isEmpty()) {
            String name = source instanceof Source.Column column ? column.name() : source.toString();
            return (source instanceof Source.Segments ? "<segment " : "<") + name + ">";
        }
        KeySchema schema = target.schema();
        boolean whole = source instanceof Source.Key;
        StringBuilder text = new StringBuilder();
        for (KeyField field : fields) {
            text.append(whole || !text.isEmpty() ? style.show(schema.separatorBefore(field.index())) : "")
                    .append(
                            pattern.elements().get(field.element()) instanceof KeyPattern.Slot slot
                                    ? "<" + slot.name() + ">"
                                    : style.show(field.example()));
        }
        return text + (whole ? style.show(schema.separatorBefore(fields.size())) : "");
    }
}
