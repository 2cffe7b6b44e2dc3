package dev.keyheat.rekey.internal.design;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.NamedFields;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Scope;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * The keys that one rule is designed for: a row type, or some rows or prefixes that a template singles out.
 *
 * @param type the row type whose fields those keys have
 * @param wholeType whether they are all of that row type's keys
 * @param columns the log's further columns
 */
public record Target(Scope scope, RowType type, boolean wholeType, List<String> columns) {
    private static final int MOST_KEYS_NAMED = 2;

    public KeySchema schema() {
        return type.schema();
    }

    /** {@code order#<counter>}, or {@code Row config}. */
    public String describe(KeyStyle style) {
        if (wholeType) {
            return type.describe(style);
        } else if (scope.equals(Scope.OTHERS)) {
            return "All other keys";
        }
        List<RowKey> keys = scope.keys();
        return (scope.exact() ? keys.size() == 1 ? "Row " : "Rows " : "Keys under ")
                + keys.stream().limit(MOST_KEYS_NAMED).map(style::name).collect(Collectors.joining(", "))
                + (keys.size() > MOST_KEYS_NAMED ? " and " + (keys.size() - MOST_KEYS_NAMED) + " more" : "");
    }

    /** One of its keys, or the start of one. */
    public RowKey example() {
        return wholeType || scope.equals(Scope.OTHERS) || scope.hasPatterns()
                ? schema().example()
                : scope.keys().get(0);
    }

    /** The rule that gives each key back as it is, with a part for each field that varies or is a segment. */
    public Rule asLogged() {
        KeySchema schema = schema();
        if (!type.declared() && schema.pattern().elements().size() == 1) {
            return Rule.keeping(Scope.OTHERS);
        }
        boolean numbered = !type.declared() && isInSegments();
        StringBuilder text = new StringBuilder();
        for (KeyField field : schema.fields()) {
            text.append(new Part.Text(schema.separatorBefore(field.index())));
            if (numbered) {
                int last = field.lastSegment() == 0 ? Source.Segments.END : field.lastSegment();
                text.append(Part.Field.of(new Source.Segments(field.firstSegment(), last)));
            } else {
                boolean named = schema.pattern().indexOf(field.name()) >= 0;
                text.append(named ? "{" + field.name() + "}" : new Part.Text(field.example()));
            }
        }
        text.append(new Part.Text(schema.separatorBefore(schema.fields().size())));
        List<Part> parts = KeyTemplate.parse(text.toString()).parts();
        boolean constant = parts.stream().allMatch(Part.Text.class::isInstance);
        return constant ? Rule.keeping(Scope.OTHERS) : new Rule(Scope.OTHERS, null, parts);
    }

    /** A rule as a user types it for these keys: with no scope, and no pattern if the schema gives the same. */
    public String spell(Rule rule) {
        Rule own = renamed(rule.withScope(Scope.OTHERS), schema().pattern());
        String text = own.forEveryKey().toString();
        if (own.fields() == null) {
            return text;
        }
        String bare = text.substring(text.indexOf("} ") + 2);
        return withFields(KeyTemplate.parse(bare).rules().list().get(0)).equals(own) ? bare : text;
    }

    /**
     * The inverse of {@link #spell}: a rule that needs no schema beside it. As in a fix, no field goes by a name that
     * comes from the keys, which redaction could not hide.
     */
    public Rule resolve(Rule typed) {
        if (typed.equals(asLogged())) {
            return Rule.keeping(scope);
        }
        return (typed.fields() == null ? renamed(withFields(typed), schema().anonymous()) : typed).withScope(scope);
    }

    /** The fields of the key that a source of a typed rule stands for; none for a column or the time. */
    public List<KeyField> fieldsOf(Source source) {
        return schema().fields().stream().filter(field -> holds(source, field)).toList();
    }

    /** A typed rule, with the row type's pattern if it calls a field by name. */
    public Rule withFields(Rule typed) {
        return typed.fields() == null
                ? NamedFields.withFields(typed, type, columns).orElse(typed)
                : typed;
    }

    private boolean holds(Source source, KeyField field) {
        if (source instanceof Source.Segments some) {
            return firstSegment(field) >= some.first() && lastSegment(field) <= some.last();
        }
        String name = source instanceof Source.Column column ? column.name() : source.toString();
        return source instanceof Source.Key
                || (field.name().equals(name) && schema().pattern().indexOf(name) >= 0);
    }

    /** A field may start inside a segment, as the value of {@code name=value} does. */
    private int firstSegment(KeyField field) {
        return schema().fields().stream()
                .limit(field.index() + 1L)
                .mapToInt(KeyField::firstSegment)
                .max()
                .orElse(0);
    }

    private int lastSegment(KeyField field) {
        return schema().fields().stream()
                .skip(field.index())
                .mapToInt(KeyField::lastSegment)
                .filter(segment -> segment > 0)
                .findFirst()
                .orElse(Source.Segments.END);
    }

    /** The last field may take in any number of segments. */
    private boolean isInSegments() {
        List<KeyField> fields = schema().fields();
        return !schema().isBinary()
                && schema().separatorBefore(fields.size()).length() == 0
                && fields.stream()
                        .allMatch(field -> field.firstSegment() > 0
                                && !schema().isTail(field)
                                && (field.lastSegment() > 0 || field.index() == fields.size() - 1));
    }

    /** The same rule under a pattern that differs from its own only in names. Under any other it stays as it is. */
    static Rule renamed(Rule rule, KeyPattern to) {
        KeyPattern from = rule.fields();
        if (from == null || !withoutNames(from).equals(withoutNames(to))) {
            return rule;
        }
        List<Source> before = slots(from);
        List<Source> after = slots(to);
        if (rule.sources().stream().anyMatch(after::contains)) {
            // A field would come to hide a column that the rule uses.
            return rule;
        }
        UnaryOperator<Source> rename = source -> before.contains(source) ? after.get(before.indexOf(source)) : source;
        List<Part> parts = rule.parts().stream()
                .map(part -> part instanceof Part.Field field
                        ? new Part.Field(field.sources().stream().map(rename).toList(), field.filters())
                        : part)
                .toList();
        return new Rule(rule.scope(), to, parts);
    }

    private static String withoutNames(KeyPattern pattern) {
        return new KeyPattern(pattern.elements().stream()
                        .map(element -> element instanceof KeyPattern.Slot slot ? slot.named("") : element)
                        .toList())
                .toString();
    }

    /** The sources by which a rule calls a pattern's fields. */
    public static List<Source> slots(KeyPattern pattern) {
        return pattern.elements().stream()
                .filter(KeyPattern.Slot.class::isInstance)
                .<Source>map(slot -> new Source.Column(((KeyPattern.Slot) slot).name()))
                .toList();
    }
}
