package dev.keyheat.advice;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;

/** A calm table drawn from a seed, with up to three shapes planted in it at random. */
final class PlantedLog {
    enum Sort {
        /** A range gets many times its load for a while. */
        BUSY,
        /** One row does. */
        BUSY_ROW,
        SLOW,
        FAILING,
        LARGE,
        /** A job reads a range in order. */
        SWEEP,
        /** A further row type whose keys count up. */
        TAIL;

        boolean isNamedBy(Kind kind) {
            return switch (this) {
                case BUSY -> kind == Kind.HOT_RANGE;
                case BUSY_ROW -> kind == Kind.HOT_ROW || kind == Kind.CEILING;
                case SLOW -> kind == Kind.SLOW_RANGE;
                case FAILING -> kind == Kind.FAILING_RANGE;
                case LARGE -> kind == Kind.LARGE_ROW;
                case SWEEP -> kind == Kind.SWEEP;
                case TAIL -> kind == Kind.CEILING || kind == Kind.SEQUENTIAL_ID;
            };
        }
    }

    /** Rows are numbered in key order. Times are milliseconds into the log. */
    record Plant(Sort sort, int fromRow, int toRow, long start, long end, double share, String client) {
        boolean holds(int row, long time) {
            return row >= fromRow && row < toRow && time >= start && time < end;
        }
    }

    static final int CALM_ACCESSES = 40_000;
    static final String TAIL_PREFIX = "~jobs#";
    private static final List<String> CLIENTS = List.of("web", "ios", "android", "batch", "search");

    final List<Plant> plants = new ArrayList<>();
    final long length;
    private final int seed;
    private final int rows;
    private final int spelling;
    private final double latencySpread;
    private final double failing;
    private final boolean hasGap;
    private final boolean drifts;

    PlantedLog(int seed) {
        this.seed = seed;
        Random random = new Random(Encodings.mix(seed));
        length = List.of(60_000L, 600_000L, 6 * 3_600_000L, 9 * 86_400_000L).get(random.nextInt(4));
        rows = List.of(3_000, 20_000, 60_000).get(random.nextInt(3));
        spelling = random.nextInt(4);
        latencySpread = random.nextDouble(0.2, 0.9);
        failing = List.of(0.0, 0.002, 0.01).get(random.nextInt(3));
        hasGap = random.nextInt(4) == 0;
        drifts = random.nextBoolean();
        List<Sort> sorts = new ArrayList<>(List.of(Sort.values()));
        Collections.shuffle(sorts, random);
        int count = random.nextInt(4);
        for (int third = 0; third < count; third++) {
            plants.add(plant(sorts.get(third), third, random));
        }
    }

    /** Each has its own third of the keys. */
    private Plant plant(Sort sort, int third, Random random) {
        int size = switch (sort) {
            case BUSY_ROW -> 1;
            case BUSY -> (int) (rows * random.nextDouble(0.002, 0.02));
            case SLOW, FAILING, LARGE -> (int) (rows * random.nextDouble(0.03, 0.1));
            case SWEEP, TAIL -> rows / 4;
        };
        int from = third * rows / 3 + random.nextInt(rows / 3 - size);
        // The gap lies in the first fifth, so no edge falls into it.
        long start = random.nextInt(4) == 0 && sort != Sort.SWEEP ? 0 : (long) (length * random.nextDouble(0.25, 0.6));
        long end = random.nextBoolean()
                ? length
                : Math.max(start, length / 4) + (long) (length * random.nextDouble(0.2, 0.35));
        double share = switch (sort) {
            case BUSY -> random.nextDouble(0.12, 0.8);
            case BUSY_ROW -> random.nextDouble(0.02, 0.1);
            case SWEEP -> random.nextDouble(0.15, 0.3);
            case TAIL -> random.nextDouble(0.05, 0.12);
            case SLOW, FAILING, LARGE -> 0;
        };
        return new Plant(sort, from, from + size, start, end, share, "app-" + third);
    }

    AccessIndex index() {
        Random random = new Random(seed);
        return AccessIndex.of(
                (sinks, progress) -> {
                    AccessSink sink = sinks.get();
                    for (int i = 0; i < CALM_ACCESSES; i++) {
                        long time = length * i / CALM_ACCESSES;
                        boolean inGap = hasGap && time > length / 12 && time < length / 5;
                        if (!inGap && !(drifts && random.nextDouble() < 0.4 * time / length)) {
                            int row = random.nextInt(rows);
                            sink.accept(
                                    access(time, row, key(row), CLIENTS.get(random.nextInt(CLIENTS.size())), random));
                            plants.stream()
                                    .filter(plant ->
                                            plant.holds(plant.fromRow, time) && random.nextDouble() < plant.share)
                                    .forEach(plant -> sink.accept(extra(plant, time, random)));
                        }
                    }
                    return LogInfo.of("planted.csv", "csv");
                },
                Progress.NONE);
    }

    private Access extra(Plant plant, long time, Random random) {
        int size = plant.toRow - plant.fromRow;
        if (plant.sort == Sort.TAIL) {
            return access(time, -1, TAIL_PREFIX + Logs.padded(time * CALM_ACCESSES / length, 9), plant.client, random);
        }
        int row = plant.fromRow
                + (plant.sort == Sort.SWEEP
                        ? (int) (size * (time - plant.start) / (plant.end - plant.start))
                        : random.nextInt(size));
        return access(time, row, key(row), plant.client, random);
    }

    private Access access(long time, int row, String key, String client, Random random) {
        Predicate<Sort> is = sort -> plants.stream().anyMatch(plant -> plant.sort == sort && plant.holds(row, time));
        Access access = TestLog.access(time, row < 0 ? Operation.WRITE : Operation.READ, key)
                .latencyMicros((long)
                        ((is.test(Sort.SLOW) ? 60_000 : 4_000) * Math.exp(latencySpread * random.nextGaussian())))
                .bytes((long) ((is.test(Sort.LARGE) ? 30_000 : 500) * Math.exp(0.7 * random.nextGaussian())));
        boolean fails = random.nextDouble() < (is.test(Sort.FAILING) ? 0.4 : failing);
        access.columns().add("client", client);
        access.columns().add("status", fails ? "503" : random.nextInt(20) == 0 ? "404" : "200");
        return access.status("status", fails);
    }

    String key(int row) {
        return switch (spelling) {
            case 0 -> "user#" + Logs.padded(row, 6);
            case 1 -> Encodings.hex(row * 50_021L + Encodings.any(row, 50_000), 8) + "/profile";
            case 2 -> Encodings.bytes(1_000 + 3L * row, 4);
            default -> "t" + Logs.padded(row / 100, 3) + ":doc:" + Logs.padded(row % 100, 2);
        };
    }

    @Override
    public String toString() {
        return "seed " + seed + ", " + rows + " rows such as " + key(1_234) + ", " + length + " ms"
                + (hasGap ? " with a gap" : "");
    }
}
