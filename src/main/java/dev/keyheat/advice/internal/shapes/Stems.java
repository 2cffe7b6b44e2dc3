package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Cuts keys into ranges that can be in use all through a log. A key that holds a time or a counter is used for a moment
 * only, so no cut parts the keys that share its <em>stem</em>: what stands ahead of that field. Nor does one part the keys
 * that a diagonal has to itself.
 */
final class Stems {
    private final AccessIndex index;
    private final TableSchema table;
    private final KeySet ofDiagonals;

    Stems(AccessIndex index, TableSchema table, List<Diagonal> diagonals) {
        this.index = index;
        this.table = table;
        ofDiagonals = new KeySet(diagonals.stream()
                .filter(diagonal -> diagonal.ownsItsKeys() && !diagonal.isOfNewKeys(table))
                .map(diagonal -> diagonal.extent().keys())
                .toList());
    }

    /** The keys of a key's row type that share all ahead of its first time or counter; none if it has no such field. */
    static Optional<KeyRange> of(int rank, AccessIndex index, TableSchema table) {
        KeySchema schema = table.at(rank).schema();
        return schema.fields().stream()
                .filter(field -> field.kind().moves())
                .findFirst()
                .flatMap(moving -> {
                    RowKey key = index.key(rank);
                    return schema.spans(key).stream()
                            .skip(moving.index())
                            .findFirst()
                            .map(span -> index.keysWithPrefix(key.slice(0, span.start())));
                });
    }

    /** Cuts at some ranks, or on both sides of the keys around one that must stay together. They come in order. */
    int[] cutsAt(IntStream ranks) {
        return ranks.mapToObj(rank -> rank == index.keys() ? new KeyRange(rank, rank) : around(rank))
                .flatMapToInt(
                        keys -> keys.size() > 1 ? IntStream.of(keys.from(), keys.to()) : IntStream.of(keys.from()))
                .sorted()
                .distinct()
                .toArray();
    }

    private KeyRange around(int rank) {
        KeySet together = ofDiagonals.contains(rank)
                ? ofDiagonals
                : KeySet.of(of(rank, index, table).orElse(KeyRange.of(rank)))
                        .within(table.at(rank).keys());
        return together.ranges().stream()
                .filter(keys -> keys.contains(rank))
                .findFirst()
                .orElseThrow();
    }
}
