package dev.keyheat.ingest;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;

/** The quick way to read a time such as {@code 2025-01-15T10:00:01.250Z}: no objects, and the date only when it changes. */
final class IsoTimes {
    /** What {@link #parse} gives for anything else, which {@link TimeSpelling} may yet read. */
    static final long OTHER = Long.MIN_VALUE;

    private static final int SECONDS_END = 19;

    private final ZoneRules zone;
    private long dateStart = -1;
    private long dateEnd = -1;
    private long daySeconds = OTHER;
    private long offsetMinute = OTHER;
    private int offsetSeconds;

    IsoTimes(ZoneId zone) {
        this.zone = zone.getRules();
    }

    long parse(byte[] bytes, int from, int to) {
        if (to - from < SECONDS_END
                || (bytes[from + 10] != 'T' && bytes[from + 10] != ' ')
                || bytes[from + 13] != ':'
                || bytes[from + 16] != ':') {
            return OTHER;
        }
        if (ByteScan.word(bytes, from) != dateStart || ByteScan.word(bytes, from + 2) != dateEnd) {
            readDate(bytes, from);
        }
        int hour = pair(bytes, from + 11);
        int minute = pair(bytes, from + 14);
        int second = pair(bytes, from + 17);
        if (daySeconds == OTHER || hour > 23 || minute > 59 || second > 59) {
            return OTHER;
        }
        long local = daySeconds + hour * 3_600L + minute * 60L + second;
        int at = from + SECONDS_END;
        int millis = 0;
        if (at < to && (bytes[at] == '.' || bytes[at] == ',')) {
            int start = ++at;
            for (int scale = 100; at < to && ByteScan.isDigit(bytes[at]); scale /= 10) {
                millis += scale * (bytes[at++] - '0');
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
        if (length == 4 && ByteScan.startsWith(bytes, at, to, " UTC")) {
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

    private void readDate(byte[] bytes, int from) {
        dateStart = ByteScan.word(bytes, from);
        dateEnd = ByteScan.word(bytes, from + 2);
        int year = (int) ByteScan.digits(bytes, from, from + 4);
        int month = pair(bytes, from + 5);
        int day = pair(bytes, from + 8);
        byte mark = bytes[from + 4];
        boolean valid = (mark == '-' || mark == '/')
                && bytes[from + 7] == mark
                && year >= 0
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year));
        daySeconds = valid ? LocalDate.of(year, month, day).toEpochDay() * 86_400 : OTHER;
    }

    /** Two digits, or 100 for anything else. */
    private static int pair(byte[] bytes, int at) {
        int tens = bytes[at] - '0';
        int ones = bytes[at + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? 100 : 10 * tens + ones;
    }
}
