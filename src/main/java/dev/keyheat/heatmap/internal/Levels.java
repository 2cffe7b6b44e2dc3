package dev.keyheat.heatmap.internal;

import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.PrefixTree;
import java.util.ArrayList;
import java.util.List;

/** An index's keys as a tree, on whose boundaries bands are cut. */
public interface Levels {
    /** How many whole levels all keys of a range have in common. */
    int sharedDepth(KeyRange keys);

    /** The branch, some levels deep, that holds a key. A key with fewer levels is a branch of its own. */
    PrefixTree.Branch branchAt(int rank, int depth);

    /** A range's branches at a depth, cut to the range, or none if there are more than {@code most}. */
    default List<PrefixTree.Branch> branches(KeyRange keys, int depth, int most) {
        List<PrefixTree.Branch> branches = new ArrayList<>();
        for (int rank = keys.from(); rank < keys.to(); ) {
            if (branches.size() == most) {
                return List.of();
            }
            PrefixTree.Branch branch = branchAt(rank, depth);
            int to = Math.min(keys.to(), branch.keys().to());
            branches.add(new PrefixTree.Branch(branch.prefix(), new KeyRange(rank, to)));
            rank = to;
        }
        return branches;
    }

    /** The segments between an index's delimiters, which need no schema. */
    static Levels segmentsOf(AccessIndex index) {
        PrefixTree tree = new PrefixTree(index);
        return new Levels() {
            @Override
            public int sharedDepth(KeyRange keys) {
                return tree.sharedDepth(keys);
            }

            @Override
            public PrefixTree.Branch branchAt(int rank, int depth) {
                return tree.branchAt(rank, depth);
            }
        };
    }
}
