package dev.keyheat.schema.internal.model;

import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import java.time.ZoneId;

/**
 * One part of a row type's key.
 *
 * @param index its place among the key's fields, from 0
 * @param element its place among the elements of the key's pattern
 * @param name what templates call it; no two fields of a key share one
 * @param oneWidth whether all its sampled values are equally long
 * @param example its bytes in the row type's example key
 * @param firstSegment the segment of the log's delimiter at whose start it starts, from 1; 0 if it starts elsewhere
 * @param lastSegment the same for its end
 */
public record KeyField(
        int index,
        int element,
        String name,
        NameSource nameSource,
        FieldKind kind,
        Encoding encoding,
        Cardinality cardinality,
        boolean oneWidth,
        RowKey example,
        int firstSegment,
        int lastSegment) {

    /** Where a field got its name. */
    public enum NameSource {
        /** Nothing names it, so it is called after its kind. */
        KIND,
        /** The key itself, as in {@code tenant=acme}. Such a name is key text, which redaction must hide. */
        KEY,
        /** A column of the log that holds the same values. */
        COLUMN,
        USER
    }

    /** Whether it has more than one value in the log. A date that the log is too short to see change has one. */
    public boolean varies() {
        return kind != FieldKind.CONSTANT && cardinality.values() > 1;
    }

    /** Whether it is a salt, or a few small numbers that the log is too short to use evenly. */
    public boolean mayBeSalt() {
        return kind == FieldKind.SALT
                || (kind == FieldKind.CATEGORY && Span.characters(example).matches("0*\\d{1,3}"));
    }

    /** Whether it is exactly one segment under the log's delimiter. */
    public boolean isSegment() {
        return firstSegment > 0 && firstSegment == lastSegment;
    }

    /** Whether its name means something to the user, and may be shown even where keys are redacted. */
    public boolean hasOwnName() {
        return nameSource == NameSource.COLUMN || nameSource == NameSource.USER;
    }

    /** What a sentence calls it: {@code vehicle_id}, {@code segment 2}, {@code <id2>} as the schema shows it, or {@code field 2}. It holds no key text. */
    public String title() {
        if (hasOwnName()) {
            return name;
        } else if (isSegment() || (nameSource == NameSource.KEY && lastSegment > (index == 1 ? 0 : 1))) {
            // The value in name=value ends its segment, and moves with its name.
            return "segment " + lastSegment;
        }
        return nameSource == NameSource.KIND ? "<" + name + ">" : "field " + (index + 1);
    }

    /** The {@link #title} at the start of a sentence. A name of the user's stays as it is. */
    public String heading() {
        return hasOwnName() ? name : Character.toUpperCase(title().charAt(0)) + title().substring(1);
    }

    /** A value of it, decoded where the style shows content. */
    public String show(RowKey value, KeyStyle style, ZoneId zone) {
        if (style == KeyStyle.REDACTED && encoding.isBinary()) {
            return "?".repeat(value.length());
        }
        return style == KeyStyle.TEXT ? encoding.show(value, zone) : style.show(value);
    }
}
