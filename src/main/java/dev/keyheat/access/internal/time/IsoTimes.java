package dev.keyheat.access.internal.time;

import dev.keyheat.access.internal.ByteWords;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Arrays;

/**
 * The quick way to read a time such as {@code 2025-01-15T10:00:01.250Z}: no objects, and the date and the minute only when they change.
 */
public final class IsoTimes {
    /** What {@link #parse} gives for anything else, which {@link TimeSpelling} may yet read. */
    public static final long OTHER = Long.MIN_VALUE;

    private static final int MINUTE_END = 16;
    private static final int SECONDS_END = 19;
    private static final int MILLIS_END = 23;
    private static final int MOST_DECIMALS = 9;

    /** The bytes of {@code :00.000}, the first lowest. */
    private static final long MILLIS_SPELLING = 0x3030302E30303AL;

    private static final long MILLIS_BYTES = -1L >>> Byte.SIZE;

    /** Sets a byte's top bit if it lies further from that spelling than {@code :59.999} does. */
    private static final long MILLIS_LIMITS = 0x7676767F767A7FL;

    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final int NO_PAIR = 100;
    private static final byte[] UTC = {' ', 'U', 'T', 'C'};

    private final ZoneRules zone;
    private long dateStart = -1;
    private long dateEnd = -1;
    private long daySeconds = OTHER;
    private long minuteStart = -1;
    private long minuteEnd = -1;
    private long minuteSeconds = OTHER;
    private long offsetMinute = OTHER;
    private int offsetSeconds;

    public IsoTimes(ZoneId zone) {
        this.zone = zone.getRules();
    }

    public long parse(byte[] bytes, int from, int to) {
        if (to - from < SECONDS_END) {
            return OTHER;
        }
        if (ByteWords.getLong(bytes, from) != minuteStart || ByteWords.getLong(bytes, from + Long.BYTES) != minuteEnd) {
            readMinute(bytes, from);
        }
        if (minuteSeconds == OTHER) {
            return OTHER;
        }
        // The usual spelling has its seconds and milliseconds in one word.
        long digits = to - from > MILLIS_END
                ? (ByteWords.getLong(bytes, from + MINUTE_END) ^ MILLIS_SPELLING) & MILLIS_BYTES
                : -1;
        if ((((digits + MILLIS_LIMITS) | digits) & HIGH_BITS) != 0) {
            return parseByDigit(bytes, from, to);
        }
        int at = from + MILLIS_END;
        while (at < to && at <= from + SECONDS_END + MOST_DECIMALS && isDigit(bytes[at])) {
            at++;
        }
        long pairs = digits * 10 + (digits >>> 8);
        return inUtc(bytes, at, to, minuteSeconds + (pairs >>> 8 & 0xFF), 10 * (pairs >>> 32 & 0xFF) + (digits >>> 48));
    }

    private long parseByDigit(byte[] bytes, int from, int to) {
        int second = pair(bytes, from + MINUTE_END + 1);
        if (bytes[from + MINUTE_END] != ':' || second > 59) {
            return OTHER;
        }
        int at = from + SECONDS_END;
        int millis = 0;
        if (at < to && (bytes[at] == '.' || bytes[at] == ',')) {
            int start = ++at;
            for (int scale = 100; at < to && isDigit(bytes[at]); at++, scale /= 10) {
                millis += scale * (bytes[at] - '0');
            }
            if (at == start || at - start > MOST_DECIMALS) {
                return OTHER;
            }
        }
        return inUtc(bytes, at, to, minuteSeconds + second, millis);
    }

    /** Takes a local time, and what is left of its spelling. */
    private long inUtc(byte[] bytes, int at, int to, long seconds, long millis) {
        long offset = at == to - 1 && bytes[at] == 'Z' ? 0 : offset(bytes, at, to, seconds);
        return offset == OTHER ? OTHER : (seconds - offset) * 1_000 + millis;
    }

    private long offset(byte[] bytes, int at, int to, long local) {
        int length = to - at;
        if (length == 0) {
            if (Math.floorDiv(local, 60) != offsetMinute) {
                offsetMinute = Math.floorDiv(local, 60);
                offsetSeconds = zone.getOffset(LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC))
                        .getTotalSeconds();
            }
            return offsetSeconds;
        }
        if (length == 4 && Arrays.equals(bytes, at, to, UTC, 0, UTC.length)) {
            return 0;
        }
        boolean signed = bytes[at] == '+' || bytes[at] == '-';
        if (!signed || !(length == 3 || length == 5 || (length == 6 && bytes[at + 3] == ':'))) {
            return OTHER;
        }
        int hours = pair(bytes, at + 1);
        int minutes = length == 3 ? 0 : pair(bytes, to - 2);
        return hours > 17 || minutes > 59 ? OTHER : (bytes[at] == '-' ? -60L : 60L) * (60 * hours + minutes);
    }

    private void readMinute(byte[] bytes, int from) {
        minuteStart = ByteWords.getLong(bytes, from);
        minuteEnd = ByteWords.getLong(bytes, from + Long.BYTES);
        if (minuteStart != dateStart || ByteWords.getLong(bytes, from + 2) != dateEnd) {
            readDate(bytes, from);
        }
        int hour = pair(bytes, from + 11);
        int minute = pair(bytes, from + 14);
        boolean marked = (bytes[from + 10] == 'T' || bytes[from + 10] == ' ') && bytes[from + 13] == ':';
        boolean valid = marked && daySeconds != OTHER && hour <= 23 && minute <= 59;
        minuteSeconds = valid ? daySeconds + hour * 3_600L + minute * 60L : OTHER;
    }

    private static boolean isDigit(byte value) {
        return value >= '0' && value <= '9';
    }

    private void readDate(byte[] bytes, int from) {
        dateStart = ByteWords.getLong(bytes, from);
        dateEnd = ByteWords.getLong(bytes, from + 2);
        int century = pair(bytes, from);
        int yearOfCentury = pair(bytes, from + 2);
        int year = 100 * century + yearOfCentury;
        int month = pair(bytes, from + 5);
        int day = pair(bytes, from + 8);
        byte mark = bytes[from + 4];
        boolean valid = (mark == '-' || mark == '/')
                && bytes[from + 7] == mark
                && century < NO_PAIR
                && yearOfCentury < NO_PAIR
                && Dates.exists(year, month, day);
        daySeconds = valid ? Dates.startOf(year, month, day) / 1_000 : OTHER;
    }

    /** Two digits, or {@link #NO_PAIR} for anything else. */
    private static int pair(byte[] bytes, int at) {
        int tens = bytes[at] - '0';
        int ones = bytes[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? NO_PAIR : 10 * tens + ones;
    }
}
