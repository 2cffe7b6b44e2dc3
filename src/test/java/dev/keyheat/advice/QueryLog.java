package dev.keyheat.advice;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.SplitMix;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.schema.internal.model.Span;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A seeded log of writes and of queries that take many requests, in a random spelling. */
final class QueryLog {
    static final int MILLIS = 40_000;
    static final int ACCOUNTS = 3_000;

    private static final int WRITES = 12_000;

    private final Random random;
    private final boolean binary;
    private final String delimiter;
    private final String lead;
    private final long clockStep;
    private final int spread;
    private final List<Access> accesses = new ArrayList<>();

    /** Four neighbouring seeds cover text and binary keys, both clocks, and a row type alone and among others. */
    QueryLog(int seed) {
        random = new Random(SplitMix.mix(seed));
        binary = seed % 4 == 1;
        delimiter = binary ? "" : List.of("#", ":", "/", "|").get(random.nextInt(4));
        lead = seed % 4 >= 2 ? "event" + delimiter : "";
        clockStep = seed % 4 == 3 || seed % 8 == 5 ? 1_000 : 1;
        spread = 1 + random.nextInt(400);
        for (int i = 0; !lead.isEmpty() && i < WRITES; i++) {
            add(
                    random.nextInt(MILLIS),
                    Operation.READ,
                    "user" + delimiter + Long.toHexString(SplitMix.mix(random.nextInt(5_000)) | Long.MIN_VALUE),
                    null);
        }
    }

    Random random() {
        return random;
    }

    AccessIndex index() {
        return TestLog.index(sink -> accesses.forEach(sink::accept));
    }

    /** Rows of an entity and a time. */
    QueryLog readings(int entities) {
        return writes(time -> lead + entity(random.nextInt(entities)) + delimiter + time(time));
    }

    /** Rows of a salt, an account and an id. */
    QueryLog saltedAccounts(int buckets) {
        return writes(time -> lead
                + bucket(random.nextInt(buckets), buckets)
                + entity(random.nextInt(ACCOUNTS))
                + delimiter
                + unique(random.nextLong()));
    }

    /** Rows of a salt, a time and an id. */
    QueryLog saltedTimes(int buckets) {
        return writes(time ->
                lead + bucket(random.nextInt(buckets), buckets) + time(time) + delimiter + unique(random.nextLong()));
    }

    /** Rows of a random salt and an id, some of which are then looked for in every bucket. */
    QueryLog randomlySaltedRows(int buckets, int queries) {
        int[] written = {0};
        return writes(time -> {
            String id = unique(random.nextLong());
            for (int bucket = 0; written[0] % (WRITES / queries) == 0 && bucket < buckets; bucket++) {
                add(time + 1 + random.nextInt(spread), Operation.READ, lead + bucket(bucket, buckets) + id, null);
            }
            written[0]++;
            return lead + bucket(random.nextInt(buckets), buckets) + id;
        });
    }

    /** One query of the last five seconds of some entities. Each scan reads the clock for itself if so asked. */
    void scanEntities(long time, IntStream entities, boolean ownClock) {
        entities.forEach(entity -> {
            long sent = time + random.nextInt(spread);
            scanEntity(sent, entity, ownClock ? sent : time);
        });
    }

    void scanEntity(long time, int entity, long until) {
        String prefix = lead + entity(entity) + delimiter;
        add(time, Operation.SCAN, prefix + time(until - 5_000), Span.bytes(prefix + time(until)));
    }

    void scanAllOf(long time, int entity) {
        scanPrefix(time, lead + entity(entity) + delimiter);
    }

    void scanAccount(long time, int buckets) {
        String account = entity(random.nextInt(ACCOUNTS)) + delimiter;
        for (int bucket = 0; bucket < buckets; bucket++) {
            scanPrefix(time + random.nextInt(spread), lead + bucket(bucket, buckets) + account);
        }
    }

    void scanAccountInOneBucket(long time, int buckets) {
        int account = random.nextInt(ACCOUNTS);
        scanPrefix(time, lead + bucket(account % buckets, buckets) + entity(account) + delimiter);
    }

    void scanTimes(long time, int buckets) {
        for (int bucket = 0; bucket < buckets; bucket++) {
            String prefix = lead + bucket(bucket, buckets);
            add(
                    time + random.nextInt(spread),
                    Operation.SCAN,
                    prefix + time(time - 1_000),
                    Span.bytes(prefix + time(time)));
        }
    }

    private void scanPrefix(long time, String prefix) {
        add(time, Operation.SCAN, prefix, Span.bytes(prefix).prefixEnd());
    }

    private QueryLog writes(LongFunction<String> key) {
        for (int i = 0; i < WRITES; i++) {
            long time = (long) i * MILLIS / WRITES;
            add(time, Operation.WRITE, key.apply(time), null);
        }
        return this;
    }

    private void add(long time, Operation operation, String key, @Nullable RowKey end) {
        accesses.add(new Access()
                .start(TestLog.START + time / clockStep * clockStep, operation)
                .key(Span.bytes(key))
                .scan(operation == Operation.SCAN ? new Scan(end, Access.UNKNOWN, Access.UNKNOWN, "") : null));
    }

    private String bucket(int bucket, int buckets) {
        return binary
                ? bytes(bucket, buckets > 256 ? 2 : 1)
                : Logs.padded(bucket, Integer.toString(buckets - 1).length()) + delimiter;
    }

    private String entity(int number) {
        return binary ? bytes(SplitMix.mix(number + 1L), 4) : "dev" + Logs.padded(number, 5);
    }

    private String time(long millis) {
        return binary ? bytes(TestLog.START + millis, 8) : Long.toString(TestLog.START + millis);
    }

    private String unique(long bits) {
        return binary ? bytes(bits, 8) : Long.toHexString(bits | Long.MIN_VALUE);
    }

    private static String bytes(long number, int width) {
        return Span.characters(
                RowKey.of(ByteBuffer.allocate(Long.BYTES).putLong(number).array(), Long.BYTES - width, width));
    }
}
