package dev.keyheat.advice.internal.trial;

import dev.keyheat.access.Access;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.rekey.Rekeyed;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Rules;
import java.util.stream.IntStream;

/** Finds where single writes of a log went under a new key. For one thread. */
final class NewRows {
    private final AccessIndex.Reader reader;
    private final AccessIndex old;
    private final AccessIndex moved;
    private final KeyBuilder builder;
    private final Rules rules;

    NewRows(AccessIndex old, Rekeyed rekeyed) {
        this.old = old;
        reader = old.reader(rekeyed.template().columns());
        moved = rekeyed.index();
        builder = rekeyed.template().builder(old.delimiter());
        rules = rekeyed.template().rules();
    }

    RowKey key(int rank, int record) {
        return ranks(rank, record).mapToObj(moved::key).findFirst().orElseGet(() -> key(rank, record, 0));
    }

    /** The length of the new key of a row, which takes no search. */
    int keyLength(int rank) {
        return key(rank, Math.max(old.firstRecord(rank), RowRuns.firstPoint(old, rank)), 0)
                .length();
    }

    /** The rows that a reader must fetch for it: under a random salt, those of every bucket that has its key. */
    IntStream ranks(int rank, int record) {
        int buckets = rules.changing(reader.key(rank)).map(Rule::randomBuckets).orElse(1);
        return IntStream.range(0, buckets)
                .mapToObj(bucket -> key(rank, record, bucket))
                .mapToInt(key -> {
                    int found = moved.rankOf(key);
                    return found < moved.keys() && moved.key(found).equals(key) ? found : -1;
                })
                .filter(found -> found >= 0);
    }

    private RowKey key(int rank, int record, int bucket) {
        Access access = reader.read(rank, record);
        return builder.build(access, access.time(), bucket) ? builder.key() : access.key();
    }
}
