package dev.keyheat.rekey.internal.siblings;

import dev.keyheat.access.RowKey;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.KeyPattern;
import dev.keyheat.template.internal.KeyTooLongException;
import java.util.Arrays;
import java.util.List;

/** Takes a scan's bound apart. Unlike a row's key, it may stop after any field, or in the midst of one. */
public final class Bounds {
    private final KeySchema schema;
    private final List<KeyPattern.Element> elements;
    private final int[] ofExample;

    public Bounds(KeySchema schema) {
        this.schema = schema;
        elements = schema.pattern().elements();
        ofExample = of(schema.example());
    }

    /** Where each element of the pattern starts, and then the end. Those that the bound lacks start at its end. */
    int[] of(RowKey bound) {
        int[] starts = new int[elements.size() + 1];
        if (!schema.pattern().match(bound.toBytes(), 0, bound.length(), starts)) {
            starts[0] = 0;
            for (int at = 0; at < elements.size(); at++) {
                starts[at + 1] = Math.min(bound.length(), endOf(at, bound, starts[at]));
            }
        }
        return starts;
    }

    /** A key that starts with the bound and has every field, so that a template can be applied to it. */
    public RowKey complete(RowKey bound) {
        int[] starts = of(bound);
        int last = elements.size() - 1;
        while (last > 0 && starts[last] == bound.length()) {
            last--;
        }
        if (elements.get(last) instanceof KeyPattern.Slot slot && slot.lengthBytes() > 0) {
            return filledUp(bound, last, starts[last]);
        }
        boolean open = elements.get(last) instanceof KeyPattern.Slot slot && slot.width() == KeyPattern.OPEN;
        int from = open
                ? ofExample[last + 1]
                : Math.min(ofExample[last + 1], ofExample[last] + bound.length() - starts[last]);
        return Span.bytes(
                Span.characters(bound) + Span.characters(schema.example()).substring(from));
    }

    /** For a bound that stops in or behind a field that starts with its length. What the field lacks is filled with zeros. */
    private RowKey filledUp(RowKey bound, int element, int start) {
        byte[] padded = Arrays.copyOf(bound.toBytes(), Math.max(bound.length(), KeyTooLongException.MOST_BYTES));
        int end = Math.min(padded.length, schema.pattern().steps().get(element).end(padded, start, padded.length));
        return Span.bytes(Span.characters(RowKey.of(padded, 0, Math.max(end, bound.length())))
                + Span.characters(schema.example()).substring(ofExample[element + 1]));
    }

    /** A whole key with the least change to one field: the last bit of its last byte. */
    RowKey nudged(RowKey key, KeyField field) {
        byte[] bytes = key.toBytes();
        bytes[Math.max(0, of(key)[field.element() + 1] - 1)] ^= 1;
        return RowKey.of(bytes);
    }

    private int endOf(int element, RowKey bound, int start) {
        if (elements.get(element) instanceof KeyPattern.Literal literal) {
            return start + literal.bytes().length();
        } else if (elements.get(element) instanceof KeyPattern.Slot slot && !slot.needsAnEnd()) {
            return schema.pattern().steps().get(element).end(bound.toBytes(), start, bound.length());
        } else if (element + 1 < elements.size() && elements.get(element + 1) instanceof KeyPattern.Literal next) {
            int found = Span.characters(bound).indexOf(Span.characters(next.bytes()), start);
            return found < 0 ? bound.length() : found;
        }
        return bound.length();
    }
}
