package dev.keyheat.access.internal.time;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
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

    private static final int SECONDS_END = 19;
    private static final int NO_PAIR = 100;
    private static final byte[] UTC = {' ', 'U', 'T', 'C'};
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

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
        if (word(bytes, from) != minuteStart || word(bytes, from + Long.BYTES) != minuteEnd) {
            readMinute(bytes, from);
        }
        int second = pair(bytes, from + 17);
        if (minuteSeconds == OTHER || bytes[from + 16] != ':' || second > 59) {
            return OTHER;
        }
        long local = minuteSeconds + second;
        int at = from + SECONDS_END;
        int millis = 0;
        if (at < to && (bytes[at] == '.' || bytes[at] == ',')) {
            int start = ++at;
            if (to - at > 2 && pair(bytes, at) < NO_PAIR && isDigit(bytes[at + 2])) {
                millis = 10 * pair(bytes, at) + (bytes[at + 2] - '0');
                at += 3;
            }
            for (; at < to && isDigit(bytes[at]); at++) {
                millis += (at == start ? 100 : at == start + 1 ? 10 : 0) * (bytes[at] - '0');
            }
            if (at == start || at - start > 9) {
                return OTHER;
            }
        }
        long offset = at == to - 1 && bytes[at] == 'Z' ? 0 : offset(bytes, at, to, local);
        return offset == OTHER ? OTHER : (local - offset) * 1_000 + millis;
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
        minuteStart = word(bytes, from);
        minuteEnd = word(bytes, from + Long.BYTES);
        if (minuteStart != dateStart || word(bytes, from + 2) != dateEnd) {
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
        dateStart = word(bytes, from);
        dateEnd = word(bytes, from + 2);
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

    private static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    /** Two digits, or {@link #NO_PAIR} for anything else. */
    private static int pair(byte[] bytes, int at) {
        int tens = bytes[at] - '0';
        int ones = bytes[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? NO_PAIR : 10 * tens + ones;
    }
}
