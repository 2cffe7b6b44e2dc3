package dev.keyheat.index;

import dev.keyheat.access.Delimiter;
import dev.keyheat.access.RowKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An index's keys seen as a tree of prefixes. Nothing is built: a branch is found by binary search when asked for.
 * Levels are segments, or, for keys without a delimiter, the characters after those that all keys share.
 */
public final class PrefixTree {
    /** A prefix and the keys under it. */
    public record Branch(RowKey prefix, KeyRange keys) {}

    // In UTF-8, a character of two to four bytes starts with a byte in this range.
    private static final int FIRST_LEAD_BYTE = 0xC2;
    private static final int LAST_LEAD_BYTE = 0xF4;
    private static final int LONGEST_CHARACTER = 4;

    private final AccessIndex index;
    private final Delimiter delimiter;
    private final int sharedByAll;

    public PrefixTree(AccessIndex index) {
        this.index = index;
        delimiter = index.delimiter();
        sharedByAll = shared(index.whole().keys()).length();
    }

    /** The whole characters that all keys of a range start with; of a single key, the key. */
    public RowKey shared(KeyRange keys) {
        RowKey first = index.key(keys.from());
        int length = first.sharedLength(index.key(keys.to() - 1));
        int whole = length;
        while (whole > 0 && whole < first.length() && continuesCharacter(first, whole)) {
            whole--;
        }
        boolean splitsCharacter =
                whole < length && first.byteAt(whole) >= FIRST_LEAD_BYTE && length - whole < LONGEST_CHARACTER;
        return first.slice(0, splitsCharacter ? whole : length);
    }

    /** How many whole levels all keys of a range have in common. */
    public int sharedDepth(KeyRange keys) {
        RowKey shared = shared(keys);
        if (delimiter.isNone()) {
            int depth = 0;
            for (int at = sharedByAll; at < shared.length(); at = characterEnd(shared, at)) {
                depth++;
            }
            return depth;
        }
        return delimiter.split(shared).size() - 1;
    }

    /** The branch, some levels deep, that holds a key. A key with fewer levels is a branch of its own. */
    public Branch branchAt(int rank, int depth) {
        RowKey key = index.key(rank);
        if (delimiter.isNone()) {
            int end = sharedByAll;
            for (int level = 0; level < depth; level++) {
                if (end == key.length()) {
                    return new Branch(key, KeyRange.of(rank));
                }
                end = characterEnd(key, end);
            }
            return branchOf(key.slice(0, end), rank);
        }
        int segments = delimiter.split(key).size();
        if (segments < depth) {
            return new Branch(key, KeyRange.of(rank));
        }
        Branch branch = withBareKey(segments == depth ? followedByDelimiter(key) : delimiter.prefix(key, depth), rank);
        boolean alone = !branch.keys().contains(rank) || branch.keys().size() == 1;
        return alone && segments == depth ? new Branch(key, KeyRange.of(rank)) : branch;
    }

    /** The branches one level below what a range's keys share, or none if there are more than {@code most}. */
    public List<Branch> children(KeyRange keys, int most) {
        int depth = sharedDepth(keys) + 1;
        List<Branch> children = branches(keys, depth, most);
        return children.size() == 1 && keys.size() > 1 ? branches(keys, depth + 1, most) : children;
    }

    /** A range's branches at a depth, cut to the range, or none if there are more than {@code most}. */
    public List<Branch> branches(KeyRange keys, int depth, int most) {
        List<Branch> branches = new ArrayList<>();
        for (int rank = keys.from(); rank < keys.to(); ) {
            if (branches.size() == most) {
                return List.of();
            }
            rank = add(branches, branchAt(rank, depth), rank, keys);
        }
        return branches;
    }

    /** A range split by the first character in which its keys differ. */
    public List<Branch> byNextCharacter(KeyRange keys) {
        int shared = shared(keys).length();
        List<Branch> branches = new ArrayList<>();
        for (int rank = keys.from(); rank < keys.to(); ) {
            RowKey key = index.key(rank);
            Branch branch = key.length() == shared
                    ? new Branch(key, KeyRange.of(rank))
                    : branchOf(key.slice(0, characterEnd(key, shared)), rank);
            rank = add(branches, branch, rank, keys);
        }
        return branches;
    }

    private static int add(List<Branch> branches, Branch branch, int from, KeyRange within) {
        int to = Math.min(within.to(), branch.keys().to());
        branches.add(new Branch(branch.prefix(), new KeyRange(from, to)));
        return to;
    }

    private Branch branchOf(RowKey prefix, int near) {
        return new Branch(prefix, index.keysWithPrefix(prefix, near));
    }

    /** The key {@code /blog} belongs with {@code /blog/...} when nothing sorts between them. */
    private Branch withBareKey(RowKey prefix, int near) {
        KeyRange keys = index.keysWithPrefix(prefix, near);
        RowKey bare = prefix.slice(0, prefix.length() - delimiter.length());
        boolean adjoins = keys.from() > 0 && index.key(keys.from() - 1).equals(bare);
        return new Branch(prefix, adjoins ? new KeyRange(keys.from() - 1, keys.to()) : keys);
    }

    private RowKey followedByDelimiter(RowKey key) {
        byte[] joined = Arrays.copyOf(key.toBytes(), key.length() + delimiter.length());
        System.arraycopy(delimiter.text().toBytes(), 0, joined, key.length(), delimiter.length());
        return RowKey.of(joined);
    }

    /** Where the UTF-8 character that starts at a position ends. A byte that starts none counts as a character. */
    private static int characterEnd(RowKey key, int start) {
        int first = key.byteAt(start);
        int end = start
                + (first < FIRST_LEAD_BYTE || first > LAST_LEAD_BYTE ? 1 : Integer.numberOfLeadingZeros(~first << 24));
        for (int at = start + 1; at < end; at++) {
            if (at >= key.length() || !continuesCharacter(key, at)) {
                return start + 1;
            }
        }
        return end;
    }

    private static boolean continuesCharacter(RowKey key, int position) {
        return (key.byteAt(position) & 0xC0) == 0x80;
    }
}
