package dev.keyheat.ui.designer;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.template.Filter;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A template as a row of pieces that can be added, moved and removed. A piece is any part but text; the text between
 * pieces stays where it is.
 *
 * @param separator what goes beside a new piece
 */
record Draft(List<Part> parts, Part.Text separator) {
    private static final int KEYS_SAMPLED = 200;
    private static final int MOST_SEGMENTS_OFFERED = 8;

    static Draft of(List<Part> parts, Delimiter delimiter) {
        return new Draft(List.copyOf(parts), new Part.Text(delimiter.isNone() ? RowKey.of("#") : delimiter.text()));
    }

    /** The logged key, in as many pieces as nearly all keys have. */
    static Draft asLogged(AccessIndex index) {
        Delimiter delimiter = index.delimiter();
        int sampled = Math.min(KEYS_SAMPLED, index.keys());
        List<RowKey> keys = IntStream.range(0, sampled)
                .mapToObj(at -> index.key((int) ((long) at * index.keys() / sampled)))
                .toList();
        int[] counts = keys.stream()
                .mapToInt(key -> delimiter.split(key).size())
                .sorted()
                .toArray();
        int common = Math.min(MOST_SEGMENTS_OFFERED, counts[sampled / 20]);
        long leading =
                keys.stream().filter(key -> key.startsWith(delimiter.text())).count();
        if (common == 1 || (leading > 0 && leading < sampled)) {
            return of(List.of(Part.Field.of(new Source.Key())), delimiter);
        }
        List<Part> parts = new ArrayList<>();
        for (int segment = 1; segment <= common; segment++) {
            if (segment > 1 || leading > 0) {
                parts.add(new Part.Text(delimiter.text()));
            }
            boolean open = segment == common && counts[sampled - 1] > common;
            parts.add(Part.Field.of(new Source.Segments(segment, open ? Source.Segments.END : segment)));
        }
        return of(parts, delimiter);
    }

    List<Part> pieces() {
        return parts.stream().filter(part -> !(part instanceof Part.Text)).toList();
    }

    String text() {
        return KeyTemplate.of(parts).toString();
    }

    Draft inserted(int place, Part piece) {
        List<Part> edited = new ArrayList<>(parts);
        int count = pieces().size();
        if (count == 0) {
            edited.add(piece);
        } else if (place < count) {
            edited.addAll(positionOf(place), List.of(piece, separator));
        } else {
            edited.addAll(positionOf(count - 1) + 1, List.of(separator, piece));
        }
        return new Draft(edited, separator);
    }

    /** The last piece stays: a key needs one. */
    Draft removed(int place) {
        int count = pieces().size();
        if (count == 1) {
            return this;
        }
        List<Part> edited = new ArrayList<>(parts);
        if (place < count - 1) {
            edited.subList(positionOf(place), positionOf(place + 1)).clear();
        } else {
            edited.subList(positionOf(place - 1) + 1, positionOf(place) + 1).clear();
        }
        return new Draft(edited, separator);
    }

    Draft moved(int from, int to) {
        List<Part> order = new ArrayList<>(pieces());
        order.add(Math.max(0, Math.min(order.size() - 1, to)), order.remove(from));
        Draft draft = this;
        for (int place = 0; place < order.size(); place++) {
            draft = draft.replaced(place, order.get(place));
        }
        return draft;
    }

    Draft replaced(int place, Part piece) {
        List<Part> edited = new ArrayList<>(parts);
        edited.set(positionOf(place), piece);
        return new Draft(edited, separator);
    }

    /** A salt that a reader can work out: the hash of all else that the key is made from. */
    Part hashedSalt(int buckets) {
        List<Source> sources = KeyTemplate.of(
                        parts.stream().filter(part -> part.saltBuckets() == 0).toList())
                .sources();
        return new Part.Field(
                sources.isEmpty() ? List.of(new Source.Key()) : sources, List.of(new Filter.Salt(buckets)));
    }

    private int positionOf(int place) {
        return IntStream.range(0, parts.size())
                .filter(at -> !(parts.get(at) instanceof Part.Text))
                .toArray()[place];
    }
}
