package dev.keyheat.rekey.internal.design;

import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.model.Encoding;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.Filter;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.Part;
import dev.keyheat.template.internal.Rule;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/** What the parts of a rule come to for one access, as people read them. */
public record PartValues(KeySchema schema, Delimiter delimiter, Access access) {

    /** The bytes of one part of a rule that needs no schema beside it; none if the access lacks a field. */
    public Optional<RowKey> bytes(Rule rule, Part part) {
        if (part instanceof Part.Text text) {
            return Optional.of(text.bytes());
        }
        KeyBuilder builder = rule.withParts(List.of(part)).forEveryKey().builder(delimiter);
        return builder.build(access, access.time(), 0) ? Optional.of(builder.key()) : Optional.empty();
    }

    /** A part's value. One that is a field of the old key, or a binary salt, is decoded. */
    public Optional<String> show(Rule rule, Part part, KeyStyle style, ZoneId zone) {
        return bytes(rule, part).map(value -> {
            if (part.saltBuckets() > 0 && style == KeyStyle.TEXT && isBinaryNumber(part)) {
                return new Encoding.BigEndian(false).show(value, zone);
            }
            int field = part instanceof Part.Field ? schema.values(access.key()).indexOf(value) : -1;
            return field < 0 ? style.show(value) : schema.fields().get(field).show(value, style, zone);
        });
    }

    /** A new key, in the manner of {@link KeySchema#show}. It is left as it is unless the rule makes it from this access. */
    public String showKey(Rule rule, RowKey newKey, KeyStyle style, ZoneId zone) {
        StringBuilder bytes = new StringBuilder();
        StringBuilder shown = new StringBuilder();
        boolean afterField = false;
        for (Part part : rule.parts()) {
            boolean field = !(part instanceof Part.Text);
            bytes.append(bytes(rule, part).map(Span::characters).orElse(""));
            shown.append(field && afterField ? " · " : "")
                    .append(show(rule, part, style, zone).orElse(""));
            afterField = field;
        }
        boolean decoded = style == KeyStyle.TEXT && Span.bytes(bytes.toString()).equals(newKey);
        return decoded ? shown.toString() : style.name(newKey);
    }

    private static boolean isBinaryNumber(Part part) {
        return part instanceof Part.Field field && field.filters().stream().anyMatch(Filter.ToBytes.class::isInstance);
    }
}
