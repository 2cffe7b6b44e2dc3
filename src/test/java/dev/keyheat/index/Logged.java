package dev.keyheat.index;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Workers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** An access as a plain value, for slow and obvious references. */
record Logged(
        RowKey key,
        long time,
        Operation operation,
        long count,
        long bytes,
        long latency,
        String table,
        Scan scan,
        Map<String, String> columns) {

    private static final int PART = 97;

    /** The kinds of keys that a sort can get wrong. */
    enum Shape {
        FEW_BYTES,
        ANY_BYTES,
        ENTITY_AND_TIME,
        ASCENDING,
        DESCENDING,
        ALL_EQUAL,
        NESTED,
        LONG_PREFIX;

        IntFunction<RowKey> keys(Random random) {
            String prefix = "p".repeat(random.nextBoolean() ? 250 : 20_450);
            return i -> RowKey.of((switch (this) {
                        case FEW_BYTES -> text(random, random.nextInt(7), "\0\1\2\177\200\377");
                        case ANY_BYTES -> new String(bytes(random), ISO_8859_1);
                        case ENTITY_AND_TIME -> "vehicle_" + random.nextInt(40) + "#2025-01-15T10:" + i;
                        case ASCENDING -> "user" + (1_000_000 + i);
                        case DESCENDING -> "user" + (2_000_000 - i);
                        case ALL_EQUAL -> "config";
                        case NESTED -> "a".repeat(random.nextInt(300));
                        case LONG_PREFIX -> (i < 200 ? prefix : "p") + text(random, random.nextInt(40), "pppq");
                    })
                    .getBytes(ISO_8859_1));
        }

        private static byte[] bytes(Random random) {
            byte[] bytes = new byte[random.nextInt(20)];
            random.nextBytes(bytes);
            return bytes;
        }
    }

    static Logged of(Access access) {
        Map<String, String> columns = new LinkedHashMap<>();
        for (int column = 0; column < access.columns().size(); column++) {
            String name = access.columns().name(column);
            columns.put(name, access.columns().text(name));
        }
        return new Logged(
                access.key(),
                access.time(),
                access.operation(),
                access.count(),
                access.bytes(),
                access.latencyMicros(),
                access.table(),
                access.scan(),
                columns);
    }

    static Logged plain(long millis, String key, String table) {
        return of(TestLog.access(millis, Operation.READ, key).table(table));
    }

    /** A log in which each optional field is absent, rare or common, and narrow or wide. */
    static List<Logged> random(long seed, Shape shape, int size) {
        Random random = new Random(seed);
        IntFunction<RowKey> keys = shape.keys(random);
        long start = random.nextBoolean() ? TestLog.START : -500;
        int moments = 1 + random.nextInt(random.nextBoolean() ? 3 : 100_000);
        int step = random.nextBoolean() ? 1 : 1_000;
        int[] bits = random.ints(3, -20, 48).toArray();
        boolean hasExtras = random.nextBoolean();
        List<Logged> log = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            Operation operation = List.of(Operation.values()).get(random.nextInt(4));
            Map<String, String> columns = new LinkedHashMap<>();
            for (String name : List.of("zone", "agent", "état")) {
                if (hasExtras && random.nextInt(3) > 0) {
                    columns.put(name, text(random, random.nextInt(50) == 0 ? 250 + random.nextInt(10) : 1, "xy"));
                }
            }
            Scan scan = hasExtras && operation == Operation.SCAN && random.nextBoolean()
                    ? new Scan(
                            random.nextBoolean() ? keys.apply(random.nextInt(size)) : null,
                            random.nextInt(30) - 1,
                            random.nextInt(30) - 1,
                            random.nextBoolean() ? "" : "zone=é")
                    : null;
            log.add(new Logged(
                    keys.apply(i),
                    start + (long) step * random.nextInt(moments),
                    operation,
                    1 + number(random, bits[0]),
                    number(random, bits[1]) - 1,
                    number(random, bits[2]) - 1,
                    "",
                    scan,
                    columns));
        }
        return log;
    }

    /** Feeds a log in numbered parts, which the threads take in turn. */
    static AccessSource source(List<Logged> log, int threads) {
        return (sinks, progress) -> {
            Workers.run(threads, threads, thread -> {
                AccessSink sink = sinks.get();
                Access access = new Access();
                IntStream.range(0, log.size())
                        .filter(i -> i / PART % threads == thread)
                        .forEach(i -> sink.accept(log.get(i).fill(access.part(i / PART))));
            });
            return LogInfo.of("test.csv", "csv");
        };
    }

    /** An index's records in its own order. */
    static List<Logged> in(AccessIndex index) {
        AccessIndex.Reader reader = index.reader();
        List<Logged> records = new ArrayList<>();
        for (int rank = 0; rank < index.keys(); rank++) {
            for (int record = index.firstRecord(rank); record < index.firstRecord(rank + 1); record++) {
                records.add(of(reader.read(rank, record)));
            }
        }
        return records;
    }

    private Access fill(Access access) {
        access.start(time, operation).key(key).count(count).bytes(bytes).latencyMicros(latency);
        columns.forEach(access.columns()::add);
        return access.table(table).scan(scan);
    }

    private static long number(Random random, int bits) {
        return bits <= 0 ? 0 : random.nextLong() >>> (Long.SIZE - 1 - random.nextInt(bits));
    }

    private static String text(Random random, int length, String letters) {
        StringBuilder text = new StringBuilder();
        random.ints(length, 0, letters.length()).forEach(letter -> text.append(letters.charAt(letter)));
        return text.toString();
    }
}
