package dev.keyheat.access.internal.time;

import java.time.Month;
import java.time.Year;

/**
 * Dates as the number {@code yyyyMMdd}, to and from days since 1970, with no object made. Inside, a year starts on 1
 * March, which puts the leap day last and gives every five months 153 days.
 */
public final class Dates {
    public static final long DAY = 86_400_000;

    /** The first millisecond of the year 10000. */
    public static final long END = 253_402_300_800_000L;

    private static final long DAYS_IN_400_YEARS = 146_097;
    private static final long DAYS_BEFORE_1970 = 719_468;

    private Dates() {}

    public static int dateOf(long epochDay) {
        long days = epochDay + DAYS_BEFORE_1970;
        int year = (int) (days * 400 / DAYS_IN_400_YEARS) + 1;
        while (daysBefore(year) > days) {
            year--;
        }
        int dayOfYear = (int) (days - daysBefore(year));
        int month = (5 * dayOfYear + 2) / 153;
        int day = dayOfYear - (153 * month + 2) / 5 + 1;
        return month < 10 ? year * 10_000 + (month + 3) * 100 + day : (year + 1) * 10_000 + (month - 9) * 100 + day;
    }

    public static boolean exists(int year, int month, int day) {
        return year >= 1
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year));
    }

    public static long startOf(int year, int month, int day) {
        long days = daysBefore(month > 2 ? year : year - 1) + (153 * ((month + 9) % 12) + 2) / 5 + day - 1;
        return (days - DAYS_BEFORE_1970) * DAY;
    }

    private static long daysBefore(int year) {
        return 365L * year + year / 4 - year / 100 + year / 400;
    }
}
