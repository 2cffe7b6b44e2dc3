package dev.keyheat.advice.internal.shapes;

import dev.keyheat.access.internal.Sampling;
import dev.keyheat.advice.internal.chains.Diagonal;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.KeySet;
import dev.keyheat.schema.internal.model.RowType;
import dev.keyheat.schema.internal.model.TableSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Cuts keys into ranges that can be in use all through a log. A key that holds a time or a counter is used for a moment
 * only, so no cut parts the keys that share its <em>stem</em>: what stands ahead of that field. Nor does one part the keys
 * that a diagonal has to itself.
 */
public final class Stems {
    /** A row that is used over this part of the log, as a rule, is no passing one. */
    private static final double LONG_LIFE = 0.25;

    private static final int KEYS_LOOKED_AT = 100;

    /** The bound of a scan may lack fields, and goes with the next row. So many of them at most are passed over. */
    private static final int MOST_BOUNDS_IN_A_ROW = 32;

    private final AccessIndex index;
    private final TableSchema table;
    private final KeySet ofDiagonals;

    private final KeySet lasting;

    Stems(AccessIndex index, TableSchema table, List<Diagonal> diagonals) {
        this.index = index;
        this.table = table;
        lasting = KeySet.union(table.rowTypes().stream()
                .filter(type -> hasLastingRows(type, index))
                .map(RowType::keys)
                .toList());
        ofDiagonals = new KeySet(diagonals.stream()
                .filter(diagonal -> diagonal.ownsItsKeys() && !diagonal.isOfNewKeys(table))
                .map(diagonal -> diagonal.extent().keys())
                .toList());
    }

    /** The keys of a key's row type that share all ahead of its first time or counter; none if it has no such field. */
    static Optional<KeyRange> of(int rank, AccessIndex index, TableSchema table) {
        KeySchema schema = table.at(rank).schema();
        return schema.firstMoving()
                .flatMap(moving -> IntStream.range(rank, Math.min(index.keys(), rank + MOST_BOUNDS_IN_A_ROW))
                        .mapToObj(index::key)
                        .flatMap(key -> schema.spans(key).stream()
                                .skip(moving.index())
                                .limit(1)
                                .map(span -> key.slice(0, span.start())))
                        .findFirst()
                        .map(index::keysWithPrefix)
                        .filter(stem -> stem.contains(rank)));
    }

    /** About how many stems some keys have. A key that lasts is one by itself. */
    public static double count(KeySet keys, AccessIndex index, TableSchema table) {
        Map<RowType, Boolean> lasts = new HashMap<>();
        return keys.size()
                * keys.someKeys(KEYS_LOOKED_AT)
                        .mapToDouble(rank -> lasts.computeIfAbsent(table.at(rank), type -> hasLastingRows(type, index))
                                ? 1
                                : 1.0
                                        / of(rank, index, table)
                                                .map(KeyRange::size)
                                                .orElse(1))
                        .average()
                        .orElse(0);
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

    /** Whether its rows pass, and follow a counter with no padding, which comes back among its own keys at each power of ten. */
    static boolean comesBack(RowType type, AccessIndex index) {
        return type.schema()
                        .firstMoving()
                        .filter(field -> field.kind() == FieldKind.COUNTER && !field.oneWidth())
                        .isPresent()
                && !hasLastingRows(type, index);
    }

    /** Whether its keys hold no time, and its rows stay in use, as those of users who got the next id do. */
    private static boolean hasLastingRows(RowType type, AccessIndex index) {
        if (type.schema().fields().stream().anyMatch(field -> field.kind() == FieldKind.TIME)) {
            return false;
        }
        double life = Sampling.median(type.keys().someKeys(KEYS_LOOKED_AT).mapToDouble(rank ->
                (double) (index.time(index.firstRecord(rank + 1) - 1) - index.time(index.firstRecord(rank)))));
        return life >= LONG_LIFE * (double) index.bulk().time().length();
    }

    private KeyRange around(int rank) {
        KeySet together = ofDiagonals.contains(rank)
                ? ofDiagonals
                : KeySet.of(of(rank, index, table)
                                .filter(stem -> !lasting.contains(rank))
                                .orElse(KeyRange.of(rank)))
                        .within(table.at(rank).keys());
        return together.rangeAt(rank).orElseThrow();
    }
}
