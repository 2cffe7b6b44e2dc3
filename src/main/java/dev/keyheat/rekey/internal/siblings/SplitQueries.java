package dev.keyheat.rekey.internal.siblings;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.internal.PerIndex;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.RowType;
import java.util.Arrays;
import java.util.List;

/**
 * The queries of one row type that each take a request for every value of one field, or for many of them.
 *
 * @param operation a scan, or a read of a row that could be in any bucket
 * @param salted whether the field is a salt, as opposed to an entity or a category
 * @param values how many values of the field a query could have asked for
 * @param queries each one's records, earliest first; never none
 * @param searchedShare the part of the row type's requests that was searched: all, unless they are too many for the heap
 */
public record SplitQueries(
        RowType type,
        KeyField field,
        Operation operation,
        boolean salted,
        int values,
        List<int[]> queries,
        double searchedShare) {
    private static final PerIndex<List<SplitQueries>> KNOWN = new PerIndex<>();

    /** Worked out once for each index. No record is in two queries. */
    public static List<SplitQueries> of(AccessIndex index, Progress progress) {
        return KNOWN.get(index, known -> true, progress, () -> new QuerySearch(index, progress).run());
    }

    /** Spares an index the search, where it holds a random part of another's records and so no whole query. */
    public static void assumeNone(AccessIndex sample) {
        KNOWN.get(sample, List::isEmpty, Progress.NONE, List::of);
    }

    /** The first field behind the one that splits them which has a value to choose. */
    public KeyField next() {
        return QuerySearch.next(type.schema(), field).orElseThrow();
    }

    /** The requests of all the queries, weighted by their counts. */
    public long requests(AccessIndex index) {
        return queries.stream()
                .flatMapToInt(Arrays::stream)
                .mapToLong(index::count)
                .sum();
    }

    /** How many queries they are, where each is weighted by the count of its first request. */
    public long count(AccessIndex index) {
        return queries.stream().mapToLong(query -> index.count(query[0])).sum();
    }

    /** Whether a query's bounds say anything of {@link #next}, or only name the values that it is split by. */
    public boolean boundNext(AccessIndex index) {
        RowKey start = index.key(index.rankAt(queries.get(queries.size() / 2)[0]));
        return new Bounds(type.schema()).of(start)[next().element()] < start.length();
    }
}
