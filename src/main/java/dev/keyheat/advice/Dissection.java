package dev.keyheat.advice;

import dev.keyheat.access.RowKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** Takes one key apart into an {@link Anatomy}. Whatever is not marked is labelled from a sample of keys like it. */
final class Dissection {
    private record Mark(Span span, String label, boolean guilty) {}

    private final Sample sample;
    private final RowKey key;
    private final List<Span> segments;
    private final List<Mark> marks = new ArrayList<>();

    Dissection(Sample sample, RowKey key) {
        this.sample = sample;
        this.key = key;
        segments = Span.segments(key, sample.index().delimiter());
    }

    /** Marks must not overlap. */
    Dissection mark(Span span, String label, boolean guilty) {
        if (span.length() > 0) {
            marks.add(new Mark(span, label, guilty));
        }
        return this;
    }

    /** Marks a segment, counted from 1, as the guilty one. */
    Dissection blame(int position, String label) {
        return mark(segments.get(position - 1), label, true);
    }

    Anatomy anatomy() {
        TreeSet<Integer> cuts = new TreeSet<>(List.of(0, key.length()));
        segments.forEach(segment -> cuts.addAll(List.of(segment.start(), segment.end())));
        marks.sort(Comparator.comparingInt(mark -> mark.span.start()));
        for (Mark mark : marks) {
            cuts.subSet(mark.span.start(), mark.span.end()).clear();
            cuts.addAll(List.of(mark.span.start(), mark.span.end()));
        }
        List<Integer> bounds = List.copyOf(cuts);
        List<Anatomy.Part> parts = new ArrayList<>();
        for (int i = 1; i < bounds.size(); i++) {
            Span span = new Span(bounds.get(i - 1), bounds.get(i));
            parts.add(marks.stream()
                    .filter(mark -> mark.span.contains(span.start()))
                    .map(mark -> new Anatomy.Part(span.of(key), mark.label, mark.guilty))
                    .findFirst()
                    .orElseGet(() -> new Anatomy.Part(span.of(key), label(span), false)));
        }
        return new Anatomy(parts);
    }

    private String label(Span span) {
        int at = Span.segmentAt(segments, span.start());
        if (!segments.get(at).contains(span.start())) {
            return "";
        } else if (!segments.get(at).equals(span) || at >= sample.segments().size()) {
            Span inside = new Span(
                    span.start() - segments.get(at).start(),
                    span.end() - segments.get(at).start());
            boolean constant = Sample.share(
                            sample.draws(),
                            draw -> at < draw.segments().size()
                                    && inside.of(draw.segments().get(at)).equals(span.of(key)))
                    > 0.99;
            return constant ? "constant" : "varies";
        }
        Field field = sample.segments().get(at);
        if (field.isConstant()) {
            return "constant";
        }
        return field.look() == Field.Look.TIME ? "time" : field.cardinality();
    }
}
