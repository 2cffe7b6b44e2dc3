package dev.keyheat.schema.internal.model;

import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.Claims;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the keys of an index that scopes claim. A prefix takes two searches, and a pattern a pass over the keys behind its stem. */
public final class ScopedKeys {
    private ScopedKeys() {}

    /** The keys of each scope, in the scopes' order. No key is in two. */
    public static List<KeySet> of(AccessIndex index, List<Scope> scopes) {
        Claims claims = new Claims(scopes);
        List<List<KeyRange>> owned = IntStream.range(0, scopes.size())
                .<List<KeyRange>>mapToObj(scope -> new ArrayList<>())
                .toList();
        KeySet taken = KeySet.withPrefixes(
                index,
                claims.entries().stream()
                        .map(Claims.Entry::claim)
                        .filter(Claim::isPattern)
                        .map(Claim::stem)
                        .toList());
        taken.ranges().forEach(keys -> tryEach(index.reader(), keys, claims, owned));
        for (Claims.Entry entry : claims.entries()) {
            RowKey stem = entry.claim().stem();
            KeySet keys = KeySet.of(
                    entry.claim().exact()
                            ? new KeyRange(index.rankOf(stem), index.rankOf(stem.successor()))
                            : index.keysWithPrefix(stem));
            owned.get(entry.owner()).addAll(keys.without(taken).ranges());
            taken = KeySet.union(List.of(taken, keys));
        }
        return owned.stream().map(KeySet::new).toList();
    }

    private static void tryEach(AccessIndex.Reader reader, KeyRange keys, Claims claims, List<List<KeyRange>> owned) {
        int start = keys.from();
        int owner = Claims.NONE;
        for (int rank = keys.from(); rank <= keys.to(); rank++) {
            int next = rank == keys.to() ? Claims.NONE : claims.find(reader.key(rank));
            if (next != owner) {
                if (owner != Claims.NONE) {
                    owned.get(owner).add(new KeyRange(start, rank));
                }
                start = rank;
                owner = next;
            }
        }
    }
}
