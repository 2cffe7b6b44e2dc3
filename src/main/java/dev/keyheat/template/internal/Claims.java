package dev.keyheat.template.internal;

import dev.keyheat.access.RowKey;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Decides which of some scopes a key belongs to: the one that names it whole, or else the one that takes the most of it.
 * Templates and row types share this, so a fix changes exactly the keys of its row type.
 */
public final class Claims {
    /** What {@link #find} gives for a key in no scope. */
    public static final int NONE = -1;

    /** A claim, and the place of its scope. */
    public record Entry(Claim claim, int owner) {}

    private final List<Entry> entries;

    public Claims(List<Scope> scopes) {
        List<Entry> all = IntStream.range(0, scopes.size())
                .boxed()
                .flatMap(at -> scopes.get(at).claims().stream().map(claim -> new Entry(claim, at)))
                .toList();
        List<Claim> patterns =
                all.stream().map(Entry::claim).filter(Claim::isPattern).toList();
        Comparator<Claim> order = Comparator.comparing((Claim claim) -> !claim.exact())
                .thenComparingInt(claim -> -longestHolding(claim, patterns))
                .thenComparing(Claim::isPattern)
                .thenComparingInt(claim -> -claim.key().length());
        entries = all.stream().sorted(Comparator.comparing(Entry::claim, order)).toList();
    }

    /** A prefix goes just ahead of the longest pattern that ends within it, and behind those that reach past it. */
    private static int longestHolding(Claim claim, List<Claim> patterns) {
        return patterns.stream()
                .filter(pattern -> pattern.holds(claim))
                .mapToInt(pattern -> pattern.key().length())
                .max()
                .orElse(0);
    }

    /** In the order in which a key is tried against them: the first that fits decides. */
    public List<Entry> entries() {
        return entries;
    }

    /** The place of a key's scope, or {@link #NONE}. */
    public int find(byte[] buffer, int offset, int length) {
        for (int at = 0; at < entries.size(); at++) {
            Entry entry = entries.get(at);
            if (entry.claim.end(buffer, offset, length) != Claim.MISFIT) {
                return entry.owner;
            }
        }
        return NONE;
    }

    public int find(RowKey key) {
        return find(key.toBytes(), 0, key.length());
    }

    /** The place of the scope that a claim's keys are in, but for any that narrower claims take; or {@link #NONE}. */
    public int find(Claim claim) {
        return entries.stream()
                .filter(entry -> entry.claim.holds(claim))
                .mapToInt(Entry::owner)
                .findFirst()
                .orElse(NONE);
    }

    /** The claims of other scopes that may take keys away from one. */
    public List<Claim> takingFrom(int owner) {
        return IntStream.range(0, entries.size())
                .filter(at -> entries.get(at).owner != owner)
                .filter(at -> entries.subList(at, entries.size()).stream()
                        .anyMatch(later -> later.owner == owner && later.claim.mayMeet(entries.get(at).claim)))
                .mapToObj(at -> entries.get(at).claim)
                .toList();
    }
}
