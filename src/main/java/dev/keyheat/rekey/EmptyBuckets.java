package dev.keyheat.rekey;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.keyheat.access.Access;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.rekey.internal.HashedValues;
import dev.keyheat.template.Filter;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.internal.Rule;
import dev.keyheat.template.internal.Rules;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the buckets of a salt in which a scan has no row. A client cannot know that beforehand, so it asks them all
 * the same, and those requests are part of what a salt costs. For one thread.
 */
final class EmptyBuckets {
    /**
     * The first salt of one rule.
     *
     * @param hashed what tells the bucket; null if it is random
     * @param head builds the key up to and including the salt, with the salt in digits
     * @param spellings each bucket as the key has it
     */
    private record Salt(int buckets, @Nullable HashedValues hashed, KeyBuilder head, List<byte[]> spellings) {
        /** @param bytes the salt's width if it is binary, or else 0 */
        Salt(int buckets, @Nullable HashedValues hashed, KeyBuilder head, int bytes) {
            this(
                    buckets,
                    hashed,
                    head,
                    IntStream.range(0, buckets)
                            .mapToObj(bucket -> spell(bucket, buckets, bytes))
                            .toList());
        }

        private static byte[] spell(int bucket, int buckets, int bytes) {
            return bytes == 0
                    ? String.format(Locale.ROOT, "%0" + Filter.Salt.width(buckets) + "d", bucket)
                            .getBytes(UTF_8)
                    : Arrays.copyOfRange(
                            ByteBuffer.allocate(Long.BYTES).putLong(bucket).array(), Long.BYTES - bytes, Long.BYTES);
        }
    }

    private final AccessIndex old;
    private final AccessIndex.Reader reader;
    private final Rules rules;
    private final KeyBuilder builder;
    private final Map<Rule, Salt> salts = new HashMap<>();

    EmptyBuckets(AccessIndex old, KeyTemplate template) {
        this.old = old;
        reader = old.reader(template.columns());
        rules = template.rules();
        builder = template.builder(old.delimiter());
        rules.list().forEach(rule -> rule.firstSalt().ifPresent(at -> salts.put(rule, salt(rule, at))));
    }

    /**
     * A key in each bucket that a scan must ask and that none of its requests reaches.
     *
     * @param crossed the old keys that the scan crosses, its start first
     * @param record that of a row which the scan wants, since the buckets may lie behind a value that its filter asks for
     * @param requests the first and the last new key of each request that finds rows, in key order
     */
    List<RowKey> of(Scan scan, KeyRange crossed, int record, List<List<RowKey>> requests, int most) {
        return salts.isEmpty()
                ? List.of()
                : of(fixedPrefix(scan, crossed), reader.read(old.rankAt(record), record), requests, most);
    }

    /** The start of a row's new key, up to and including its salt; empty if it has none. */
    RowKey head(Access row) {
        Salt salt = rules.changing(row.key()).map(salts::get).orElse(null);
        return salt == null || !builder.build(row, row.time(), 0)
                ? RowKey.EMPTY
                : builder.key().slice(0, headLength(salt, row));
    }

    private static int headLength(Salt salt, Access row) {
        return salt.head.build(row, row.time(), 0)
                ? salt.head.key().length() - Filter.Salt.width(salt.buckets) + salt.spellings.get(0).length
                : 0;
    }

    /** As above, given what all keys in the scan's range start with, and one such row. */
    List<RowKey> of(RowKey fixed, Access row, List<List<RowKey>> requests, int most) {
        Salt salt = rules.changing(row.key()).map(salts::get).orElse(null);
        if (salt == null
                || salt.buckets > most
                || (salt.hashed != null && salt.hashed.lieWithin(fixed, row))
                || !salt.head.build(row, row.time(), 0)
                || !builder.build(row, row.time(), 0)) {
            return List.of();
        }
        RowKey moved = builder.key();
        int at = salt.head.key().length() - Filter.Salt.width(salt.buckets);
        List<RowKey> empty = new ArrayList<>();
        byte[] key = moved.toBytes();
        int passed = 0;
        for (byte[] spelt : salt.spellings) {
            System.arraycopy(spelt, 0, key, at, spelt.length);
            RowKey head = RowKey.of(key, 0, at + spelt.length);
            while (passed < requests.size() && requests.get(passed).get(1).compareTo(head) < 0) {
                passed++;
            }
            if (passed == requests.size() || !startsBy(requests.get(passed), head)) {
                empty.add(RowKey.of(key));
            }
        }
        return empty;
    }

    /** What all keys in a scan's range start with. If it holds one key, that key and one byte more, for its end. */
    RowKey fixedPrefix(Scan scan, KeyRange crossed) {
        RowKey start = reader.key(crossed.from());
        RowKey end = scan.endKey() == null ? reader.key(crossed.to() - 1) : scan.endKey();
        if (end.equals(start.successor()) || end.equals(start)) {
            return start.successor();
        }
        return end.equals(start.prefixEnd()) ? start : start.slice(0, start.sharedLength(end));
    }

    /** Whether a request starts before a bucket or in it. */
    private static boolean startsBy(List<RowKey> request, RowKey head) {
        RowKey first = request.get(0);
        return first.compareTo(head) < 0 || first.startsWith(head);
    }

    private Salt salt(Rule rule, int at) {
        Part salt = rule.parts().get(at);
        List<Part> head = new ArrayList<>(rule.parts().subList(0, at));
        head.add(new Part.RandomSalt(salt.saltBuckets()));
        if (!(salt instanceof Part.Field field)) {
            return new Salt(salt.saltBuckets(), null, builder(rule, head), 0);
        }
        return new Salt(
                salt.saltBuckets(),
                new HashedValues(rule, field, old.delimiter()),
                builder(rule, head),
                field.filters().get(field.filters().size() - 1) instanceof Filter.ToBytes binary ? binary.width() : 0);
    }

    private KeyBuilder builder(Rule rule, List<Part> parts) {
        return rule.withParts(parts).forEveryKey().builder(old.delimiter());
    }
}
