package dev.keyheat.ingest.internal.parquet.pages;

import dev.keyheat.access.internal.ByteWords;
import dev.keyheat.access.internal.time.Dates;

/** Spells one column's timestamps, dates or times of day as ISO 8601 does. For one thread. */
final class MomentText {
    static final int MILLIS = 3;
    static final int MICROS = 6;
    static final int NANOS = 9;

    private static final int SECONDS_A_DAY = 86_400;
    private static final long FIRST_DAY = Dates.startOf(1, 1, 1) / Dates.DAY;
    private static final long END_DAY = Dates.END / Dates.DAY;
    private static final int JULIAN_DAY_OF_1970 = 2_440_588;

    private final int decimals;
    private final long perSecond;
    private final boolean utc;

    // Neighbouring rows mostly share their second, so its text is kept.
    private final byte[] secondText = new byte["2025-01-15T13:00:00.".length()];
    private long second = Long.MIN_VALUE;

    /** A time that is not in UTC is one on a wall clock, and is spelt with no zone. */
    MomentText(int decimals, boolean utc) {
        this.decimals = decimals;
        this.utc = utc;
        perSecond = (long) Math.pow(10, decimals);
    }

    void addTimestamp(long units, TextBuffer out) {
        // Dividing by a number that is no constant is slow.
        boolean sameSecond =
                second != Long.MIN_VALUE && units >= second * perSecond && units < (second + 1) * perSecond;
        long seconds = sameSecond ? second : Math.floorDiv(units, perSecond);
        add(seconds, (int) (units - seconds * perSecond), out);
    }

    /** Spark's INT96: the nanoseconds of the day, and then the Julian day. */
    void addJulian(byte[] bytes, int from, TextBuffer out) {
        long nanos = ByteWords.getLong(bytes, from);
        long day = (long) (int) ByteWords.getLong(bytes, from + Long.BYTES) - JULIAN_DAY_OF_1970;
        add(day * SECONDS_A_DAY + Math.floorDiv(nanos, perSecond), (int) Math.floorMod(nanos, perSecond), out);
    }

    void addTimeOfDay(long units, TextBuffer out) {
        if (units < 0 || units >= SECONDS_A_DAY * perSecond) {
            out.addNumber(units);
        } else {
            addClock((int) (units / perSecond), out);
            out.addDigits((int) (units % perSecond), decimals);
        }
    }

    static void addDate(long day, TextBuffer out) {
        if (day < FIRST_DAY || day >= END_DAY) {
            out.add("day ");
            out.addNumber(day);
            return;
        }
        int date = Dates.dateOf(day);
        out.addDigits(date / 10_000, 4);
        out.add('-');
        out.addDigits(date / 100, 2);
        out.add('-');
        out.addDigits(date, 2);
    }

    private void add(long seconds, int fraction, TextBuffer out) {
        if (seconds == second) {
            out.add(secondText, 0, secondText.length);
        } else {
            long day = Math.floorDiv(seconds, SECONDS_A_DAY);
            int start = out.size();
            addDate(day, out);
            if (day < FIRST_DAY || day >= END_DAY) {
                return;
            }
            out.add('T');
            addClock((int) (seconds - day * SECONDS_A_DAY), out);
            System.arraycopy(out.bytes(), start, secondText, 0, secondText.length);
            second = seconds;
        }
        out.addDigits(fraction, decimals);
        if (utc) {
            out.add('Z');
        }
    }

    private static void addClock(int secondOfDay, TextBuffer out) {
        out.addDigits(secondOfDay / 3_600, 2);
        out.add(':');
        out.addDigits(secondOfDay / 60 % 60, 2);
        out.add(':');
        out.addDigits(secondOfDay % 60, 2);
        out.add('.');
    }
}
