package dev.keyheat.rekey.internal.siblings;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.SplitMix;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.Digits;
import dev.keyheat.schema.internal.model.FieldKind;
import dev.keyheat.schema.internal.model.KeyField;
import dev.keyheat.schema.internal.model.KeySchema;
import dev.keyheat.schema.internal.model.Span;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The scans or the point reads of one row type, each taken as a value of one field and what else it asks for. Requests
 * are numbered in key order. Their bounds are kept only as hashes, so that millions fit.
 */
final class Requests {
    /** No salt has more buckets. */
    static final int MOST_BUCKETS = 4_096;

    /** Numbers are dense if so many of those up to the greatest occur. */
    private static final double DENSE = 0.9;

    /** What may stand before a bucket's number. Under any other word, numbers name entities. */
    private static final Pattern BUCKET_WORD = Pattern.compile("(?i)^(shard|bucket|salt|part(ition)?)[-_=]?");

    private static final long HASH_PRIME = 0x100000001B3L;

    private final AccessIndex index;
    private final KeySchema schema;
    private final KeyField field;
    private final Bounds bounds;
    private final int firstMoving;

    private final int[] records;
    private final int[] values;
    private final int[] exactly;
    private final int[] loosely;
    private int size;

    /** By value: the hash of what stands before it in the key. */
    private final long[] heads;

    private final Map<Long, Integer> valuesUnder = new HashMap<>();
    private final Set<RowKey> spellings = new HashSet<>();
    private int valueCount;
    private RowKey lastPrefix = RowKey.EMPTY;

    /** Takes records in key order, and leaves out those that do not name one value of the field. */
    Requests(AccessIndex index, KeySchema schema, KeyField field, int[] candidates, Progress progress) {
        this.index = index;
        this.schema = schema;
        this.field = field;
        bounds = new Bounds(schema);
        firstMoving = schema.fields().stream()
                .filter(later -> later.index() > field.index() && later.kind().moves())
                .mapToInt(KeyField::element)
                .findFirst()
                .orElse(-1);
        records = new int[candidates.length];
        values = new int[candidates.length];
        exactly = new int[candidates.length];
        loosely = new int[candidates.length];
        heads = new long[candidates.length];
        AccessIndex.Reader reader = index.reader();
        int rank = candidates.length == 0 ? 0 : index.rankAt(candidates[0]);
        for (int record : candidates) {
            progress.check();
            while (record >= index.firstRecord(rank + 1)) {
                rank++;
            }
            Access access = reader.read(rank, record);
            if (access.operation() != Operation.SCAN || access.scan() != null) {
                add(rank, record, access.key(), access.scan());
            }
        }
    }

    int size() {
        return size;
    }

    int record(int request) {
        return records[request];
    }

    int numberOf(int record) {
        return Arrays.binarySearch(records, 0, size, record);
    }

    /** A number for the request's value of the field, under {@link #valueCount}. */
    int value(int request) {
        return values[request];
    }

    /** Whether the schema knows the field for a salt. */
    boolean areOfASalt() {
        return field.kind() == FieldKind.SALT;
    }

    int valueCount() {
        return valueCount;
    }

    /** How many values are ever asked for behind the same start of the key as this request's. */
    int valuesBeside(int request) {
        return valuesUnder.getOrDefault(heads[values[request]], 1);
    }

    /** By request: a hash of its bounds without the field. */
    int[] exactly() {
        return exactly;
    }

    /** The same without any time or counter, since a client may read its clock anew for each request. Null if no different. */
    int @Nullable [] loosely() {
        return firstMoving < 0 ? null : loosely;
    }

    /** Whether the field's values are nearly all the numbers up to some small one, as buckets are, in any usual digits. */
    boolean hasDenseValues() {
        if (spellings.size() > MOST_BUCKETS) {
            return false;
        }
        List<String> texts = spellings.stream()
                .map(value -> BUCKET_WORD.matcher(Span.characters(value)).replaceFirst(""))
                .toList();
        Digits digits = field.encoding().isBinary() ? Digits.BYTES : Digits.of(texts);
        BigInteger limit = BigInteger.valueOf((long) (texts.size() / DENSE));
        List<BigInteger> numbers = texts.stream()
                .map(text -> digits.read(text, text.length()))
                .filter(Objects::nonNull)
                .toList();
        // Ahead of a time, numbers from 1 are far more often devices than buckets.
        boolean aheadOfTime = QuerySearch.next(schema, field).orElseThrow().kind() == FieldKind.TIME;
        return numbers.size() == texts.size()
                && numbers.stream().allMatch(number -> number.compareTo(limit) <= 0)
                && (!aheadOfTime || numbers.contains(BigInteger.ZERO));
    }

    private void add(int rank, int record, RowKey start, @Nullable Scan scan) {
        int[] starts = bounds.of(start);
        int from = starts[field.element()];
        int to = starts[field.element() + 1];
        RowKey prefix = start.slice(0, to);
        RowKey end = scan == null ? null : scan.endKey();
        boolean endsWithin = end != null && end.startsWith(prefix);
        if (from == to || (scan != null && !endsWithin && !staysUnder(prefix, scan, rank, record))) {
            return;
        }
        if (!prefix.equals(lastPrefix)) {
            lastPrefix = prefix;
            heads[valueCount] = head(start, starts);
            valuesUnder.merge(heads[valueCount++], 1, Integer::sum);
            if (spellings.size() <= MOST_BUCKETS) {
                spellings.add(start.slice(from, to));
            }
        }
        long asked = heads[valueCount - 1]
                + (scan == null
                        ? 0
                        : SplitMix.mix(scan.limit() + HASH_PRIME * scan.filter().hashCode()));
        long whole = hash(asked, start, to, start.length());
        records[size] = record;
        values[size] = valueCount - 1;
        exactly[size] = (int) SplitMix.mix(end != null && endsWithin ? hash(whole, end, to, end.length()) : whole);
        loosely[size++] =
                (int) SplitMix.mix(hash(asked, start, to, firstMoving < 0 ? start.length() : starts[firstMoving]));
    }

    /** A scan with only a limit may run on into the next value's rows, but it was not meant for them. */
    private boolean staysUnder(RowKey prefix, Scan scan, int rank, int record) {
        RowKey end = scan.endKey();
        return end == null
                ? scan.limit() > 0
                : end.equals(prefix.prefixEnd())
                        || index.key(index.crossedKeys(rank, record).to() - 1).startsWith(prefix);
    }

    /** A salt ahead of the field follows from the field, so siblings differ in it too. */
    private long head(RowKey start, int[] starts) {
        long hash = 0;
        for (KeyField earlier : schema.fields().subList(0, field.index())) {
            if (earlier.kind() != FieldKind.SALT) {
                hash = hash(hash, start, starts[earlier.element()], starts[earlier.element() + 1]);
            }
        }
        return hash;
    }

    private static long hash(long seed, RowKey key, int from, int to) {
        long hash = SplitMix.mix(seed + SplitMix.STEP);
        for (int at = from; at < to; at++) {
            hash = (hash ^ key.byteAt(at)) * HASH_PRIME;
        }
        return hash;
    }
}
