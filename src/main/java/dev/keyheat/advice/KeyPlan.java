package dev.keyheat.advice;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Spells templates for keys of one shape, in the shortest way that keeps every segment. */
final class KeyPlan {
    private final int segments;
    private final boolean sameCount;
    private final String glue;
    private final String lead;

    KeyPlan(Sample sample, RowKey example) {
        Delimiter delimiter = sample.index().delimiter();
        List<Span> spans = Span.segments(example, delimiter);
        segments = spans.size();
        sameCount = sample.draws().stream().allMatch(draw -> draw.segments().size() <= segments);
        glue = delimiter.isNone() ? "#" : new Part.Text(delimiter.text()).toString();
        lead = spans.get(0).start() > 0 ? glue : "";
    }

    int segments() {
        return segments;
    }

    /** The field of some segments, counted from 1; empty if there are none. The last takes any further ones along. */
    String field(int first, int last, String... filters) {
        if (first > last) {
            return "";
        }
        boolean open = last >= segments && (!sameCount || first < last);
        Source source = first == 1 && last >= segments && lead.isEmpty()
                ? new Source.Key()
                : new Source.Segments(first, open ? Source.Segments.END : last);
        return field(source, filters);
    }

    String before(int position) {
        return field(1, position - 1);
    }

    String from(int position, String... filters) {
        return field(position, segments, filters);
    }

    static String field(Source source, String... filters) {
        return "{" + source + Arrays.stream(filters).map(filter -> "|" + filter).collect(Collectors.joining()) + "}";
    }

    /** The fields that are not empty, with the delimiter between them. */
    KeyTemplate join(String... fields) {
        return KeyTemplate.parse(
                lead + Arrays.stream(fields).filter(field -> !field.isEmpty()).collect(Collectors.joining(glue)));
    }

    /** The whole key behind a salt of itself. */
    KeyTemplate salted(int buckets) {
        Source key = new Source.Key();
        return join(field(key, "salt:" + buckets), field(key));
    }

    /** The key with a filter on one segment. */
    KeyTemplate filtering(int position, String filter) {
        return join(
                before(position),
                segments == 1 ? from(1, filter) : field(Source.Segments.of(position), filter),
                from(position + 1));
    }
}
