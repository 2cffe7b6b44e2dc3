package dev.keyheat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/** A sound CSV log made from a seed: from 1 ms to 100 years long, with one key or thousands, and any weights. */
public final class GeneratedLog {
    public static final long DAY = 86_400_000;
    public static final long CENTURY = 36_525 * DAY;

    /** Among them are summer time that skips midnight, a quarter-hour offset and a day that never was. */
    public static final List<String> ZONES =
            List.of("UTC", "Europe/London", "America/Sao_Paulo", "Asia/Kathmandu", "Pacific/Apia");

    /** The limits of the reader. */
    private static final long MOST_COUNT = 1_000_000_000_000L;

    private static final long MOST_QUANTITY = 1_000_000_000_000_000L;

    private static final int MOST_RECORDS = 4_000;
    private static final List<String> OPERATIONS = List.of("write", "read", "delete", "scan");
    private static final List<String> STARTS = List.of(
            "2025-01-15T10:00:00Z",
            "2025-03-30T00:59:59.999Z",
            "1970-01-01T00:00:00Z",
            "1969-12-31T23:59:59Z",
            "1899-12-31T12:00:00Z",
            "2038-01-19T03:14:07Z",
            "0001-01-01T00:00:00Z",
            "9890-06-01T00:00:00Z");

    private enum Keys {
        ENTITY,
        ONE_HOT,
        TIME_FIRST,
        DATE_FIRST,
        ENTITY_FIRST,
        COUNTER,
        BINARY,
        DOMAIN
    }

    private enum Pace {
        STEADY,
        RANDOM,
        TWO_ENDS,
        ONE_STRAY
    }

    private final Random random;
    private final long span;
    private final long start;
    private final int records;
    private final int entities;
    private final long heaviest;
    private final long largest;
    private final int operations;
    private final Keys keys;
    private final Pace pace;
    private final String clock;

    public GeneratedLog(int seed) {
        // Random's first numbers are nearly the same for neighbouring seeds.
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        span = oneIn(3) ? random.nextLong(25 * DAY, CENTURY + 1) : upTo(CENTURY);
        clock = oneIn(5) ? oneOf(List.of("relative", "line_order")) : "";
        start = clock.isEmpty() ? Instant.parse(oneOf(STARTS)).toEpochMilli() : 0;
        records = (int) (oneIn(2) ? random.nextInt(MOST_RECORDS / 2, MOST_RECORDS) : upTo(MOST_RECORDS));
        entities = (int) upTo(records);
        heaviest = oneIn(2) ? 1 : upTo(MOST_COUNT);
        largest = oneIn(2) ? 0 : upTo(MOST_QUANTITY);
        operations = 1 + random.nextInt(OPERATIONS.size());
        keys = oneOf(List.of(Keys.values()));
        pace = oneOf(List.of(Pace.values()));
    }

    /** The seeds to try: as many as a test can afford, or {@code -Dlogs}, from {@code -Dlogs.from} on. */
    public static IntStream seeds(int usually) {
        int first = Integer.getInteger("logs.from", 0);
        return IntStream.range(first, first + Integer.getInteger("logs", usually));
    }

    /** From 1 to the most, with each order of magnitude as likely as another, and each end likelier still. */
    public long upTo(long most) {
        return oneIn(10) ? 1 : oneIn(10) ? most : Math.round(Math.pow((double) most, random.nextDouble()));
    }

    public boolean oneIn(int cases) {
        return random.nextInt(cases) == 0;
    }

    public <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    public Path writeTo(Path folder) {
        List<String> lines = new ArrayList<>();
        lines.add("timestamp,row_key_escaped,operation,count,bytes,latency_ms,end_key_escaped"
                + (clock.isEmpty() ? "" : ",keyheat_clock"));
        for (int record = 0; record < records; record++) {
            long time = start + elapsed(record);
            String operation = OPERATIONS.get(random.nextInt(operations));
            lines.add(String.join(
                            ",",
                            Instant.ofEpochMilli(time).toString(),
                            key(record, time),
                            operation,
                            Long.toString(upTo(heaviest)),
                            largest == 0 ? "" : Long.toString(upTo(largest)),
                            largest == 0 ? "" : Long.toString(upTo(largest) / 1_000),
                            operation.equals("scan") && oneIn(2) ? key(records, start + span) : "")
                    + (clock.isEmpty() ? "" : "," + clock));
        }
        try {
            return Files.write(folder.resolve("generated.csv"), lines);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public int records() {
        return records;
    }

    private long elapsed(int record) {
        long nearby = random.nextLong(Math.min(span, 60_000));
        return switch (pace) {
            case STEADY -> (span - 1) * record / Math.max(1, records - 1);
            case RANDOM -> random.nextLong(span);
            case TWO_ENDS -> record < records / 2 ? nearby : span - 1 - nearby;
            case ONE_STRAY -> record == 0 ? span - 1 : nearby;
        };
    }

    private String key(int record, long time) {
        int entity = random.nextInt(entities);
        return switch (keys) {
            case ENTITY -> "user#" + entity;
            case ONE_HOT -> "item#" + (oneIn(2) ? 0 : entity);
            case TIME_FIRST -> time + "#" + entity;
            case DATE_FIRST -> Instant.ofEpochMilli(time) + "/" + entity;
            case ENTITY_FIRST -> "sensor" + entity + "#" + time / 1_000;
            case COUNTER -> String.format(Locale.ROOT, "order#%08d", record);
            case BINARY -> String.format(Locale.ROOT, "%016X%04X", time, entity).replaceAll("..", "\\\\x$0");
            case DOMAIN -> "www" + entity % 3 + ".site" + entity + ".com/" + record % 7;
        };
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%d records, %s over %d ms from %s %s, %s keys of %d entities, counts to %d, sizes to %d",
                records,
                pace,
                span,
                Instant.ofEpochMilli(start),
                clock,
                keys,
                entities,
                heaviest,
                largest);
    }
}
