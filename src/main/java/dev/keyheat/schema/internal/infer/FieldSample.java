package dev.keyheat.schema.internal.infer;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.Span;
import dev.keyheat.template.internal.KeyPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One field of some sampled keys.
 *
 * @param element the field's place in the pattern
 * @param keys those that fit the pattern, in order
 * @param spans where the field lies in each of them
 */
record FieldSample(KeySample sample, KeyPattern pattern, int element, List<SampledKey> keys, List<Span> spans) {
    /** Each of a pattern's elements, in the keys of a sample that fit it. */
    static List<FieldSample> of(KeySample sample, KeyPattern pattern) {
        List<SampledKey> fitting = new ArrayList<>();
        List<FieldSample> elements = IntStream.range(0, pattern.elements().size())
                .mapToObj(element -> new FieldSample(sample, pattern, element, fitting, new ArrayList<>()))
                .toList();
        int[] bounds = new int[elements.size() + 1];
        for (SampledKey key : sample.keys()) {
            if (pattern.match(key.key().toBytes(), 0, key.key().length(), bounds)) {
                fitting.add(key);
                elements.forEach(one -> one.spans.add(new Span(bounds[one.element], bounds[one.element + 1])));
            }
        }
        return elements;
    }

    int size() {
        return keys.size();
    }

    String value(int key) {
        return keys.get(key)
                .text()
                .substring(spans.get(key).start(), spans.get(key).end());
    }

    /** Of a value, behind any length that it starts with; -1 if it has none. */
    int firstByte(String value) {
        int at = pattern.steps().get(element).lengthBytes();
        return at < value.length() ? value.charAt(at) : -1;
    }

    List<String> values() {
        return IntStream.range(0, size()).mapToObj(this::value).toList();
    }

    boolean varies() {
        return IntStream.range(1, size()).anyMatch(key -> !value(key).equals(value(0)));
    }

    /** The index's keys that start as one of the sampled keys does, up to the start or the end of the field. */
    KeyRange sharing(int key, boolean throughField) {
        RowKey whole = keys.get(key).key();
        Span span = spans.get(key);
        // The byte behind a field of open width tells 12# from 123#.
        boolean open = pattern.elements().get(element) instanceof KeyPattern.Slot slot && slot.needsAnEnd();
        int end = throughField ? Math.min(whole.length(), span.end() + (open ? 1 : 0)) : span.start();
        return end == whole.length() && throughField
                ? KeyRange.of(keys.get(key).rank())
                : sample.index().keysWithPrefix(whole.slice(0, end));
    }

    /** The field's value in any key, or null if the key does not fit. */
    @Nullable
    String valueIn(RowKey key) {
        int[] bounds = new int[pattern.elements().size() + 1];
        return pattern.match(key.toBytes(), 0, key.length(), bounds)
                ? Span.characters(key.slice(bounds[element], bounds[element + 1]))
                : null;
    }

    /** Up to so many of the sampled keys, as places in {@link #keys}. */
    IntStream some(int most) {
        return Sampling.scatter(0, size(), most);
    }
}
