package dev.keyheat.advice;

import dev.keyheat.TestLog;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.LongFunction;

/** Ways in which keys spell times and counters. Bytes are written as {@code \xHH}. */
final class Encodings {
    private static final String CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    private static final String BASE_62 = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

    /** By name, from milliseconds into the log to text. */
    static final Map<String, LongFunction<String>> TIMES = new LinkedHashMap<>();

    /** Ids that are ordered by time and need nothing more to be unique. */
    static final Map<String, LongFunction<String>> TIMED_IDS = new LinkedHashMap<>();

    /** From 0, 1, 2... to text. */
    static final Map<String, LongFunction<String>> COUNTERS = new LinkedHashMap<>();

    static {
        TIMES.put("date and time", Logs::second);
        TIMES.put("compact date", formatted("yyyyMMddHHmmss"));
        TIMES.put("ISO with milliseconds", formatted("yyyy-MM-dd'T'HH:mm:ss.SSS'Z'"));
        TIMES.put("time of day", formatted("HH:mm:ss"));
        TIMES.put("epoch seconds", t -> Long.toString(now(t) / 1_000));
        TIMES.put("epoch milliseconds", t -> Long.toString(now(t)));
        TIMES.put("epoch nanoseconds", t -> now(t) + "000000");
        TIMES.put("Long.MAX_VALUE minus time", t -> Long.toString(Long.MAX_VALUE - now(t)));
        TIMES.put("nines minus time", t -> Long.toString(9_999_999_999_999L - now(t)));
        TIMES.put("hex time", t -> Long.toHexString(now(t)));
        TIMES.put("base 36 time", t -> Long.toString(now(t), 36));
        TIMES.put("binary time", t -> bytes(now(t), 8));
        TIMES.put("reversed binary time", t -> bytes(Long.MAX_VALUE - now(t), 8));
        TIMES.put("binary seconds", t -> bytes(now(t) / 1_000, 4));

        TIMED_IDS.put("ULID", t -> digits(now(t), CROCKFORD, 10) + digits(mix(t) >>> 1, CROCKFORD, 12));
        TIMED_IDS.put(
                "UUID version 7",
                t -> (hex(now(t), 12) + "7" + hex(mix(t), 16) + hex(mix(~t), 3))
                        .replaceFirst("(.{8})(.{4})(.{4})(.{4})", "$1-$2-$3-$4-"));
        TIMED_IDS.put("snowflake", t -> Long.toString(((now(t) - 1_288_834_974_657L) << 22) | (mix(t) & 0x1F000)));
        TIMED_IDS.put("object id", t -> hex(now(t) / 1_000, 8) + hex(mix(t), 16));
        TIMED_IDS.put(
                "KSUID", t -> digits(now(t) / 1_000 - 1_400_000_000, BASE_62, 6) + digits(mix(t) >>> 1, BASE_62, 10));

        COUNTERS.put("padded", n -> Logs.padded(n, 8));
        COUNTERS.put("behind a word", n -> "order" + Logs.padded(n + 5_000_000, 9));
        COUNTERS.put("counting down", n -> Long.toString(99_999_999 - n));
        COUNTERS.put("with gaps", n -> Long.toString(1_000_000_000 + 10 * n + (mix(n) & 7)));
        COUNTERS.put("hex counter", n -> hex(n + 0xA000, 10));
        COUNTERS.put("base 36 counter", n -> Long.toString(n + 50_000_000, 36));
        COUNTERS.put("binary counter", n -> bytes(n + 70_000, 8));
        COUNTERS.put("with a random end", n -> Logs.padded(n, 7) + "x" + hex(mix(n), 8));
    }

    private Encodings() {}

    static LongFunction<String> formatted(String pattern) {
        DateTimeFormatter format =
                DateTimeFormatter.ofPattern(pattern, Locale.ROOT).withZone(ZoneOffset.UTC);
        return millis -> format.format(Instant.ofEpochMilli(now(millis)));
    }

    /** Bits that look random, the same for the same number. */
    static long mix(long number) {
        return new SplittableRandom(number).nextLong();
    }

    /** A number from 0 up to a bound that looks random. */
    static int any(long number, int bound) {
        return Math.floorMod(mix(number), bound);
    }

    static String hex(long number, int digits) {
        return HexFormat.of().toHexDigits(number, digits);
    }

    static String bytes(long number, int count) {
        return hex(number, 2 * count).replaceAll("..", "\\\\x$0");
    }

    private static long now(long millis) {
        return TestLog.START + millis;
    }

    private static String digits(long number, String alphabet, int width) {
        StringBuilder text = new StringBuilder();
        for (long rest = number; text.length() < width; rest /= alphabet.length()) {
            text.append(alphabet.charAt((int) (rest % alphabet.length())));
        }
        return text.reverse().toString();
    }
}
