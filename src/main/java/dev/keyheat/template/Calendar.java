package dev.keyheat.template;

import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/** Dates as the number {@code yyyyMMdd}, to and from days since 1970. */
final class Calendar {
    static final long DAY = 86_400_000;

    /** The first millisecond of the year 10000. */
    static final long END = 253_402_300_800_000L;

    private Calendar() {}

    static int dateOf(long epochDay) {
        LocalDate date = LocalDate.ofEpochDay(epochDay);
        return date.getYear() * 10_000 + date.getMonthValue() * 100 + date.getDayOfMonth();
    }

    static boolean exists(int year, int month, int day) {
        return year >= 1
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= Month.of(month).length(Year.isLeap(year));
    }

    static long startOf(int year, int month, int day) {
        return LocalDate.of(year, month, day).toEpochDay() * DAY;
    }
}
