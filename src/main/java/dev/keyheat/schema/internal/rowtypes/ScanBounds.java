package dev.keyheat.schema.internal.rowtypes;

import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.Span;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Gives a row type to the keys at which scans start, and which are no rows themselves. */
final class ScanBounds {
    /** Fewer starts of scans may just be where a job cuts the table into pieces. */
    private static final int FEWEST_BOUNDS_OF_A_TYPE = 20;

    private ScanBounds() {}

    /** An index that the log never writes has no logged row, but its scans keep to a word of their own. */
    static boolean areOfARowType(AccessIndex index, KeyGroup part, RowKey stem, List<KeyGroup> others) {
        Function<KeyGroup, String> word =
                group -> Span.characters(group.constant()).replaceAll("\\P{Alpha}", "");
        KeyRange keys = part.keys().extent();
        RowKey end = part.constant().prefixEnd();
        return part.constant().length() > stem.length()
                && keys.size() >= FEWEST_BOUNDS_OF_A_TYPE
                && others.stream().map(word).noneMatch(word.apply(part)::equals)
                && Sampling.share(
                                Sampling.scatter(keys.from(), keys.size(), FEWEST_BOUNDS_OF_A_TYPE)
                                        .boxed()
                                        .toList(),
                                rank -> {
                                    Scan scan = index.scan(index.firstRecord(rank));
                                    RowKey endKey = scan == null ? null : scan.endKey();
                                    return endKey == null || end == null || endKey.compareTo(end) <= 0;
                                })
                        > 0.5;
    }

    /** The bound of a scan is no row, and so of no shape. It goes with the keys that come next, which the scan reads. */
    static List<AlikeGroups> addedTo(List<AlikeGroups> shapes, KeySet all) {
        List<KeyGroup> groups =
                shapes.stream().flatMap(alike -> alike.groups().stream()).toList();
        Map<KeyGroup, List<KeyRange>> byNext =
                all.without(KeySet.union(groups.stream().map(KeyGroup::keys).toList())).ranges().stream()
                        .collect(Collectors.groupingBy(bounds -> groups.stream()
                                .filter(group -> group.keys().contains(bounds.to()))
                                .findFirst()
                                .orElse(groups.get(0))));
        for (AlikeGroups alike : shapes) {
            alike.groups()
                    .addAll(alike.groups().stream()
                            .map(group -> group.with(new KeySet(byNext.getOrDefault(group, List.of()))))
                            .toList());
        }
        return shapes;
    }
}
