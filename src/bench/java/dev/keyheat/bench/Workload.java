package dev.keyheat.bench;

import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.Operation;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/** The benchmark's traffic: the same accesses in every run, 2,500 a second, in time order. */
enum Workload {
    /** 50,000 vehicles report in turn, in no order of their ids, so every key is new. */
    DISTINCT("every key distinct", "vehicle_00000#0000000000000"),

    /** A million users. Nine accesses in ten follow Zipf's law, and the tenth sees to it that each user occurs. */
    HEAVY_TAIL("a million keys, heavy tail", "tenant_000#user_000000#profile"),

    /** The same vehicles with the time in front: a hotspot, so that the advisor has fixes to replay. */
    TIME_FIRST("timestamp first", "0000000000000#vehicle_00000");

    /** The two that every measure uses. */
    static final List<Workload> SHAPES = List.of(DISTINCT, HEAVY_TAIL);

    private static final long START = Instant.parse("2025-01-15T10:00:00Z").toEpochMilli();
    private static final int VEHICLES = 50_000;
    private static final int USERS = 1_000_000;

    /** Shares no factor with the number of vehicles or users, so multiplying by it shuffles them. */
    private static final long SHUFFLE = 386_117;

    private final String title;
    private final String keyShape;

    Workload(String title, String keyShape) {
        this.keyShape = keyShape;
        this.title = title;
    }

    String title() {
        return title;
    }

    void feed(long accesses, AccessSink sink) {
        SplittableRandom random = new SplittableRandom(1);
        Access access = new Access();
        byte[] key = keyShape.getBytes(StandardCharsets.US_ASCII);
        for (long number = 0; number < accesses; number++) {
            long time = START + number * 2 / 5;
            if (this == DISTINCT) {
                writeDigits(number * SHUFFLE % VEHICLES, key, 8, 13);
                writeDigits(time, key, 14, 27);
            } else if (this == TIME_FIRST) {
                writeDigits(time, key, 0, 13);
                writeDigits(number * SHUFFLE % VEHICLES, key, 22, 27);
            } else {
                long rank = number % 10 == 0 ? number / 10 : (long) Math.pow(USERS, random.nextDouble());
                long user = rank * SHUFFLE % USERS;
                writeDigits(user % 499, key, 7, 10);
                writeDigits(user, key, 16, 22);
            }
            boolean writes = random.nextInt(10) < (this == HEAVY_TAIL ? 2 : 9);
            sink.accept(access.start(time, writes ? Operation.WRITE : Operation.READ)
                    .key(key, 0, key.length)
                    .bytes(64 + random.nextInt(2_000))
                    .latencyMicros(500 + (long) (4_000 * random.nextExponential())));
        }
    }

    /** Fills a range with a number's last digits. */
    private static void writeDigits(long number, byte[] target, int from, int to) {
        long rest = number;
        for (int at = to - 1; at >= from; at--) {
            target[at] = (byte) ('0' + rest % 10);
            rest /= 10;
        }
    }
}
