package dev.keyheat.rekey.internal.siblings;

import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.Schemas;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.RowType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Tries each row type's first few fields in turn as the one that splits its queries. */
final class QuerySearch {
    /** A field further back has too few rows under each of its values for a query to be split by it. */
    private static final int FIELDS_TRIED = 3;

    /** A request takes some 60 bytes while it is searched, and the search may have a quarter of the heap. */
    private static final int HEAP_BYTES_A_REQUEST = 240;

    /** Few logs have point reads that ask every bucket, or a hidden salt. So many requests will show whether to look on. */
    private static final int REQUESTS_PROBED = 50_000;

    private static final int TIMES_SAMPLED = 1_000;

    private static final Set<FieldKind> IDS = Set.of(FieldKind.ID, FieldKind.UNIQUE, FieldKind.COUNTER, FieldKind.TEXT);

    private final AccessIndex index;
    private final Progress progress;
    private final BitSet taken = new BitSet();

    QuerySearch(AccessIndex index, Progress progress) {
        this.index = index;
        this.progress = progress;
    }

    static Optional<KeyField> next(KeySchema schema, KeyField field) {
        return schema.fields().stream()
                .filter(later -> later.index() > field.index() && later.kind() != FieldKind.CONSTANT)
                .findFirst();
    }

    List<SplitQueries> run() {
        // A sample keeps a few requests of each query, and weighs each as many.
        if (index.info().isSample() || index.accesses(Operation.SCAN) + index.accesses(Operation.READ) == 0) {
            return List.of();
        }
        List<SplitQueries> found = new ArrayList<>();
        for (RowType type : Schemas.of(index, progress).rowTypes()) {
            List<KeyField> fields = type.schema().fields().stream()
                    .filter(field -> field.varies()
                            && !field.kind().moves()
                            && next(type.schema(), field).isPresent())
                    .limit(FIELDS_TRIED)
                    .toList();
            for (KeyField field : fields) {
                found.addAll(search(type, field, false));
            }
            for (RowType reading : HiddenSalt.readings(type)) {
                found.addAll(search(reading, reading.schema().firstVarying(), true));
            }
        }
        return List.copyOf(found);
    }

    private List<SplitQueries> search(RowType type, KeyField field, boolean onlyAsSalt) {
        List<SplitQueries> found = new ArrayList<>();
        for (Operation operation :
                mayBeSalt(type.schema(), field) ? List.of(Operation.SCAN, Operation.READ) : List.of(Operation.SCAN)) {
            int[] all = records(type, operation);
            boolean unlikely = onlyAsSalt || operation == Operation.READ;
            if (unlikely
                    && all.length > REQUESTS_PROBED
                    && find(type, field, operation, middleOf(all, REQUESTS_PROBED), 1)
                            .isEmpty()) {
                continue;
            }
            int[] searched = middleOf(all, Runtime.getRuntime().maxMemory() / HEAP_BYTES_A_REQUEST);
            find(type, field, operation, searched, (double) searched.length / all.length)
                    .filter(split -> split.salted() || !unlikely)
                    .ifPresent(found::add);
        }
        found.forEach(
                split -> split.queries().stream().flatMapToInt(Arrays::stream).forEach(taken::set));
        return found;
    }

    private Optional<SplitQueries> find(
            RowType type, KeyField field, Operation operation, int[] records, double share) {
        if (records.length < Bursts.FEWEST_BUCKETS) {
            return Optional.empty();
        }
        Requests requests = new Requests(index, type.schema(), field, records, progress);
        boolean salt = field.kind() == FieldKind.SALT || (mayBeSalt(type.schema(), field) && requests.hasDenseValues());
        List<int[]> queries =
                salt || operation == Operation.SCAN ? Bursts.queries(index, requests, salt, progress) : List.of();
        if (queries.isEmpty()) {
            return Optional.empty();
        }
        int values = requests.valuesBeside(requests.numberOf(queries.get(queries.size() / 2)[0]));
        SplitQueries split = new SplitQueries(type, field, operation, salt, values, queries, share);
        // Numbered entities look like a salt too. The difference is that a salted query names what it wants behind
        // them.
        boolean entities = salt && field.kind() != FieldKind.SALT && !split.boundNext(index);
        return Optional.of(entities ? new SplitQueries(type, field, operation, false, values, queries, share) : split);
    }

    /** A salt that the schema does not know for one still has few values, and an id behind it that tells the rows apart. */
    private static boolean mayBeSalt(KeySchema schema, KeyField field) {
        return field.kind() == FieldKind.SALT
                || (field.cardinality().values() <= Requests.MOST_BUCKETS
                        && schema.fields().stream()
                                .skip(field.index() + 1L)
                                .anyMatch(later -> IDS.contains(later.kind())));
    }

    /** A row type's records of one operation that are in no query yet, in key order. */
    private int[] records(RowType type, Operation operation) {
        if (index.accesses(operation) == 0) {
            return new int[0];
        }
        progress.check();
        return type.keys().ranges().stream()
                .flatMapToInt(keys -> IntStream.range(index.firstRecord(keys.from()), index.firstRecord(keys.to())))
                .filter(record -> index.operation(record) == operation && !taken.get(record))
                .toArray();
    }

    /** About so many records from the middle of their time. Any other sample would tear queries apart. */
    private int[] middleOf(int[] records, long most) {
        if (records.length <= most) {
            return records;
        }
        long[] times = Sampling.scatter(0, records.length, TIMES_SAMPLED)
                .mapToLong(at -> index.time(records[at]))
                .sorted()
                .toArray();
        int half = (int) Math.max(1, times.length * most / records.length / 2);
        TimeRange middle = new TimeRange(times[times.length / 2 - half], times[times.length / 2 + half - 1] + 1);
        return Arrays.stream(records)
                .filter(record -> middle.contains(index.time(record)))
                .toArray();
    }
}
