package dev.keyheat.schema.internal.model;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.internal.Bisection;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.internal.KeyRanges;
import dev.keyheat.template.internal.Claim;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * A table's keys as a picture shows them: cut wherever the row type changes, but for row types behind an id. Those take
 * turns with each entity, far too often to be seen, and so make one section together.
 */
public final class Sections {
    /** One entity's rows of one type are a block of their own in the picture from this part of the keys on. */
    private static final double VISIBLE_SHARE = 0.01;

    /** @param sort the same for pieces that belong together */
    private record Piece(KeyRange keys, int sort) {}

    private final List<Piece> sections = new ArrayList<>();

    /** The same, with the visible runs of row types behind an id set apart. */
    private final List<Piece> parts = new ArrayList<>();

    Sections(List<RowType> types) {
        int keys = types.stream().mapToInt(type -> type.keys().size()).sum();
        List<RowKey> stems = types.stream()
                .flatMap(type -> type.scope().claims().stream())
                .filter(Claim::isPattern)
                .map(Claim::stem)
                .toList();
        List<KeySet> mingled = new ArrayList<>();
        for (int at = 0; at < types.size(); at++) {
            RowType type = types.get(at);
            boolean mingles = type.scope().claims().stream().map(Claim::stem).anyMatch(stems::contains)
                    || (!stems.isEmpty() && type.keys().ranges().size() * VISIBLE_SHARE > 1);
            if (mingles) {
                mingled.add(type.keys());
            }
            for (KeyRange run : type.keys().ranges()) {
                if (!mingles) {
                    sections.add(new Piece(run, at));
                }
                if (!mingles || run.size() >= VISIBLE_SHARE * keys) {
                    parts.add(new Piece(run, at));
                }
            }
        }
        KeySet together = KeySet.union(mingled);
        KeySet apart = new KeySet(parts.stream().map(Piece::keys).toList());
        together.ranges().forEach(run -> sections.add(new Piece(run, types.size())));
        together.without(apart).ranges().forEach(run -> parts.add(new Piece(run, types.size())));
        Stream.of(sections, parts).forEach(all -> all.sort(Comparator.comparingInt(piece -> piece.keys.from())));
    }

    /** A range cut wherever the section changes. */
    public List<KeyRange> of(KeyRange keys) {
        return cut(sections, keys);
    }

    /** As {@link #of}, and around each run of one row type that is large enough to see, such as a big tenant's orders. */
    public List<KeyRange> partsOf(KeyRange keys) {
        return cut(parts, keys);
    }

    /** The sections in which a row type has keys. */
    public List<KeyRange> holding(RowType type) {
        return sections.stream().map(Piece::keys).filter(type.keys()::overlaps).toList();
    }

    /** A number that is the same for keys of one row type, and for all that take turns behind ids. */
    public int sectionAt(int rank) {
        return sortAt(sections, rank);
    }

    /** As {@link #sectionAt}, but a run that is large enough to see goes by its own row type. */
    public int sortAt(int rank) {
        return sortAt(parts, rank);
    }

    private static int sortAt(List<Piece> pieces, int rank) {
        return pieces.get(Bisection.first(
                        0, pieces.size(), at -> pieces.get(at).keys.to() > rank))
                .sort;
    }

    private static List<KeyRange> cut(List<Piece> pieces, KeyRange keys) {
        return pieces.stream()
                .map(Piece::keys)
                .filter(keys::overlaps)
                .map(run -> KeyRanges.shared(run, keys))
                .toList();
    }
}
