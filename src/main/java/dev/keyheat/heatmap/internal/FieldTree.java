package dev.keyheat.heatmap.internal;

import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.heatmap.internal.SplitKey.Part;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.PrefixTree.Branch;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.List;

/** An index's keys as a tree of row types and then fields. Nothing is built: a branch is found by binary search. */
public record FieldTree(AccessIndex index, TableSchema schema) implements Levels {
    /** Infers the index's schema if that has not been done, which is too slow for a window's own thread. */
    public static FieldTree of(AccessIndex index, Progress progress) {
        return new FieldTree(index, Schemas.of(index, progress));
    }

    public SplitKey split(int rank) {
        return SplitKey.of(index.key(rank), schema.at(rank).schema(), index.delimiter());
    }

    /** Whether some keys hold binary numbers, in which any byte may look like a delimiter. */
    public boolean isBinary() {
        return schema.rowTypes().stream().anyMatch(type -> type.schema().isBinary());
    }

    /** A range cut wherever the row type changes, but not between those that take turns behind each id. */
    public List<KeyRange> rowTypeRuns(KeyRange keys) {
        return schema.sections().of(keys);
    }

    /** How many leading bytes all keys of a range have in common. */
    public int sharedLength(KeyRange keys) {
        return index.key(keys.from()).sharedLength(index.key(keys.to() - 1));
    }

    /** The whole fields that all keys of a range start with; of a single key, the key. */
    public RowKey sharedPrefix(KeyRange keys) {
        SplitKey first = split(keys.from());
        if (keys.size() == 1) {
            return first.key();
        }
        List<Part> shared = first.prefixesWithin(sharedLength(keys));
        return shared.isEmpty() ? RowKey.EMPTY : first.through(shared.get(shared.size() - 1));
    }

    /** The branches that hold all of a range, widest first. */
    public List<Branch> ancestors(KeyRange keys) {
        SplitKey first = split(keys.from());
        return first.prefixesWithin(sharedLength(keys)).stream()
                .map(part -> branch(keys.from(), first, part))
                .toList();
    }

    /** A range's row types, or within one, the values of its first field that varies. None if there are too many. */
    public List<Branch> children(KeyRange keys, int most) {
        List<KeyRange> runs = rowTypeRuns(keys);
        boolean named = runs.size() > 1
                && runs.stream().allMatch(run -> sharedPrefix(run).length() > 0);
        return named
                ? runs.stream().map(run -> new Branch(sharedPrefix(run), run)).toList()
                : branches(keys, sharedDepth(keys) + 1, most);
    }

    @Override
    public int sharedDepth(KeyRange keys) {
        return split(keys.from()).prefixesWithin(sharedLength(keys)).size();
    }

    @Override
    public Branch branchAt(int rank, int depth) {
        SplitKey key = split(rank);
        return depth > key.parts().size()
                ? new Branch(key.key(), KeyRange.of(rank))
                : branch(rank, key, key.parts().get(depth - 1));
    }

    /** The keys that agree with one of them up to the end of one of its parts. */
    public Branch branch(int rank, SplitKey key, Part part) {
        RowKey prefix = key.through(part);
        return new Branch(prefix, key.isPrefix(part) ? index.keysWithPrefix(prefix, rank) : KeyRange.of(rank));
    }
}
