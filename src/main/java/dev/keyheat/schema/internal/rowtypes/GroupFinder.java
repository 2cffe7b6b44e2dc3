package dev.keyheat.schema.internal.rowtypes;

import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.infer.KeySample;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.ScopedKeys;
import dev.keyheat.schema.internal.rowtypes.TypesBehindIds.Worded;
import dev.keyheat.template.internal.Claim;
import dev.keyheat.template.internal.Scope;
import java.util.ArrayList;
import java.util.List;

/**
 * Groups keys by their leading constants, and by words behind an id. Groups whose keys differ in shape or in how they move
 * are row types. Those that are alike, such as {@code sedan#} and {@code truck#}, are one row type with a category in front.
 */
final class GroupFinder {
    /** A region, a tenant and then the row type is as deep as keys go. */
    private static final int DEEPEST = 3;

    /** Words that all keys share, such as an app's name and its version, are no level. They end within this many bytes. */
    private static final int LONGEST_NAMESPACE = 64;
    /** A row type too small to be drawn among all keys is drawn among those that the larger ones leave. */
    private static final int ROUNDS = 3;

    private final AccessIndex index;
    private final Progress progress;

    GroupFinder(AccessIndex index, Progress progress) {
        this.index = index;
        this.progress = progress;
    }

    /** Some keys by shape; an empty list if they are all alike. */
    List<AlikeGroups> among(KeySet keys) {
        return split(new KeyGroup(RowKey.EMPTY, keys), 1).stream()
                .flatMap(alike -> Usage.part(index, alike).stream())
                .toList();
    }

    private List<AlikeGroups> split(KeyGroup group, int depth) {
        progress.check();
        LeadingValues leading =
                new LeadingValues(index, group.keys(), group.claim().key());
        RowKey stem = leading.stem();
        List<AlikeGroups> shapes = new ArrayList<>();
        List<Worded> worded = new TypesBehindIds(index, stem, progress).among(group.keys());
        worded.forEach(
                one -> add(new KeyGroup(one.pattern(), one.pattern().stem(), one.keys(), false), one.shape(), shapes));
        List<KeyGroup> parts = worded.isEmpty()
                ? byLeadingValue(group, leading)
                : partsOfRest(group.keys().without(TypesBehindIds.keysOf(worded)), stem);
        if (worded.isEmpty() && parts.size() < 2) {
            boolean longer = !parts.isEmpty()
                    && stem.length() < LONGEST_NAMESPACE
                    && parts.get(0).constant().length() > stem.length();
            return longer ? split(parts.get(0), depth) : List.of();
        }
        int unclaimed = parts.stream()
                .filter(part -> part.claim().key().equals(stem))
                .mapToInt(part -> part.keys().size())
                .sum();
        // What follows the first part of a name is the rest of it, and among thousands a few rows differ by chance.
        boolean names = leading.areNames();
        boolean many = (parts.size() > LeadingWords.FEW && unclaimed > parts.size()) || names;
        for (KeyGroup part : parts) {
            boolean deeper = !(names && stem.length() == 0)
                    && depth < DEEPEST
                    && parts.size() <= LeadingWords.FEW
                    && !part.constant().equals(stem);
            List<AlikeGroups> inner = deeper ? split(part, depth + 1) : List.of();
            if (inner.isEmpty()) {
                add(part, stem, many, shapes);
            }
            for (AlikeGroups alike : inner) {
                for (KeyGroup leaf : alike.groups()) {
                    if (leaf.claim().isPattern()) {
                        add(leaf, alike.shape(), shapes);
                    } else {
                        add(leaf, stem, many, shapes);
                    }
                }
            }
        }
        return shapes.size() > 1 ? shapes : List.of();
    }

    /** What the row types behind ids leave. Its leading values are those ids, unless they are few. */
    private List<KeyGroup> partsOfRest(KeySet keys, RowKey stem) {
        if (keys.isEmpty() || !KeySample.holdsRows(index, keys)) {
            return List.of();
        }
        KeyGroup rest = new KeyGroup(stem, keys);
        List<KeyGroup> parts = byLeadingValue(rest, new LeadingValues(index, keys, stem));
        return parts.size() <= LeadingWords.FEW ? parts : List.of(rest);
    }

    /** A group for each constant that may start a row type. Any keys with none come first, under the stem. */
    private List<KeyGroup> byLeadingValue(KeyGroup group, LeadingValues leading) {
        List<RowKey> prefixes = new ArrayList<>();
        RowKey stem = leading.stem();
        KeySet rest = group.keys();
        for (int round = 0; round < ROUNDS && !rest.isEmpty(); round++) {
            List<RowKey> found = round == 0 ? leading.prefixes() : leadsOfRest(rest, stem);
            if (found.isEmpty() || prefixes.size() > 2 * LeadingWords.FEW) {
                break;
            }
            prefixes.addAll(found);
            rest = rest.without(KeySet.withPrefixes(index, found));
        }
        List<RowKey> times = rest.isEmpty() ? List.of() : LeadingTimes.prefixes(index, rest, stem);
        prefixes.addAll(times);
        rest = rest.without(KeySet.withPrefixes(index, times));
        List<KeySet> keys = ScopedKeys.of(
                index, prefixes.stream().map(Claim::prefix).map(Scope::of).toList());
        List<KeyGroup> parts = new ArrayList<>(List.of(new KeyGroup(stem, rest)));
        for (int at = 0; at < prefixes.size(); at++) {
            RowKey prefix = prefixes.get(at);
            parts.add(new KeyGroup(
                    Claim.prefix(prefix),
                    times.contains(prefix) ? stem : prefix,
                    group.keys().within(keys.get(at)),
                    false));
        }
        parts.removeIf(part -> part.keys().isEmpty());
        if (KeySample.holdsRows(index, group.keys())) {
            List<KeyGroup> withRows = parts.stream()
                    .filter(part -> KeySample.holdsRows(index, part.keys()))
                    .toList();
            boolean few = parts.size() <= LeadingWords.FEW;
            parts.removeIf(part ->
                    !withRows.contains(part) && !(few && ScanBounds.areOfARowType(index, part, stem, withRows)));
        }
        return parts;
    }

    /** The keys that are left may all start with one value, which is then their stem and no proposal. */
    private List<RowKey> leadsOfRest(KeySet rest, RowKey stem) {
        LeadingValues leading = new LeadingValues(index, rest, stem);
        return leading.stem().length() > stem.length() ? List.of(leading.stem()) : leading.prefixes();
    }

    /** @param stem what stands ahead of the values that tell the group from the others */
    private void add(KeyGroup group, RowKey stem, boolean oneOfMany, List<AlikeGroups> shapes) {
        progress.check();
        add(
                new KeyGroup(group.claim(), group.constant(), group.keys(), oneOfMany || group.oneOfMany()),
                KeyShape.of(
                        KeySample.ofKeys(index, group.keys(), KeyShape.KEYS_LOOKED_AT),
                        group.constant(),
                        stem.length()),
                shapes);
    }

    private void add(KeyGroup group, KeyShape shape, List<AlikeGroups> shapes) {
        boolean holdsRows = KeySample.holdsRows(index, group.keys());
        for (AlikeGroups alike : shapes) {
            KeyGroup first = alike.groups().get(0);
            if (alike.shape().isLike(shape, !(group.oneOfMany() && first.oneOfMany()))
                    && outline(first.claim()).equals(outline(group.claim()))
                    && alike.holdRows() == holdsRows) {
                alike.groups().add(group);
                return;
            }
        }
        shapes.add(new AlikeGroups(shape, holdsRows, new ArrayList<>(List.of(group))));
    }

    /** A pattern's stem, stars and marks. A shape starts at the word, so one schema fits two patterns only if these agree too. */
    private static String outline(Claim claim) {
        return claim.isPattern() ? claim.stem() + claim.toString().replaceAll("[\\w-]", "") : "";
    }
}
