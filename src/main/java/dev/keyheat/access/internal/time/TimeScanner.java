package dev.keyheat.access.internal.time;

/**
 * Reads and finds the times that keys hold, which are written in digits. It allocates nothing, and is for one thread.
 *
 * <p>{@link #read} defines what a key template takes for a time. Generated code reads exactly the same with a regular
 * expression, so the two must change together.
 */
public final class TimeScanner {
    public static final long NOT_A_TIME = -1;

    private static final String DATE_MARKS = "-/._";
    private static final int ANY = 9_999;
    private static final int SECONDS_DIGITS = 10;
    private static final int MILLIS_DIGITS = 13;
    private static final int NANOS_DIGITS = 19;
    private static final int MOST_FRACTION_DIGITS = 9;

    /** Outside these years, four digits in a key are more likely part of an id than a year. */
    private static final int FIRST_LIKELY_YEAR = 1900;

    private static final int LAST_LIKELY_YEAR = 2099;

    /** Broadcast and transport timetables count the hours after midnight on from 24. */
    private static final int LAST_HOUR = 29;

    private byte[] bytes = {};
    private int at;
    private int end;

    /**
     * Reads a whole range as a time: 10, 13, 16 or 19 digits for seconds, milliseconds, microseconds or nanoseconds
     * since 1970, and otherwise a date from the year down, with or without punctuation. With no offset it is UTC.
     *
     * @return milliseconds since 1970, or {@link #NOT_A_TIME}
     */
    public long read(byte[] buffer, int from, int to) {
        start(buffer, from, to);
        int length = to - from;
        if (length >= SECONDS_DIGITS && length <= NANOS_DIGITS && length % 3 == 1 && digitsAhead() == length) {
            return length == SECONDS_DIGITS ? number(SECONDS_DIGITS) * 1_000 : number(MILLIS_DIGITS);
        }
        return readDate(buffer, from, to);
    }

    /** As {@link #read}, but only a date: {@code 2025011513} is an hour of 15 January, not a count of seconds. */
    public long readDate(byte[] buffer, int from, int to) {
        start(buffer, from, to);
        int year = field("", 4, 0, ANY);
        int month = field(DATE_MARKS, 2, 0, ANY);
        int day = field(DATE_MARKS, 2, 0, ANY);
        if (!Dates.exists(year, month, day)) {
            return NOT_A_TIME;
        }
        int hour = field("-T _", 2, 0, 23);
        int minute = hour < 0 ? -1 : field("-:", 2, 0, 59);
        int second = minute < 0 ? -1 : field("-:", 2, 0, 59);
        long time = Dates.startOf(year, month, day)
                + Math.max(0, hour) * 3_600_000L
                + Math.max(0, minute) * 60_000L
                + (second < 0 ? 0 : second * 1_000L + fraction() - offset());
        skip("Z");
        return at == end && time >= 0 ? time : NOT_A_TIME;
    }

    /**
     * Where the written date or time that starts at {@code from} ends, or {@code from} if none starts there. It finds
     * {@code 2025-01-15}, {@code 20250115} and {@code 15/01/2025}, each with any time of day that follows, and {@code
     * 2025-01} and {@code 10:00:01} alone. That is more than {@link #read} can put a value to. A count since 1970 is
     * not found, as only its value tells it from another number.
     */
    public int endOfDate(byte[] buffer, int from, int to) {
        start(buffer, from, to);
        if (skipYearFirstDate() || (rewind(from) && skipYearLastDate())) {
            skipTimeAfterDate();
            return at;
        }
        return (rewind(from) && skipYearAndMonth()) || (rewind(from) && skipTimeAlone()) ? at : from;
    }

    private void start(byte[] buffer, int from, int to) {
        bytes = buffer;
        at = from;
        end = to;
    }

    /** Always true, so that it can stand between the alternatives of a condition. */
    private boolean rewind(int place) {
        at = place;
        return true;
    }

    private boolean skipYearFirstDate() {
        if (!skipYear()) {
            return false;
        }
        boolean marked = skip(DATE_MARKS);
        byte mark = bytes[at - 1];
        return field("", 2, 1, 12) >= 0 && (!marked || (at < end && bytes[at++] == mark)) && field("", 2, 1, 31) >= 0;
    }

    private boolean skipYearLastDate() {
        return field("", 2, 0, ANY) >= 0 && skip("-/.") && field("", 2, 0, ANY) >= 0 && skip("-/.") && skipYear();
    }

    private boolean skipYearAndMonth() {
        return skipYear() && skip("-") && field("", 2, 1, 12) >= 0 && digitsAhead() == 0;
    }

    private boolean skipYear() {
        return field("", 4, FIRST_LIKELY_YEAR, LAST_LIKELY_YEAR) >= 0;
    }

    private void skipTimeAfterDate() {
        if (field("-T _/:.", 2, 0, LAST_HOUR) < 0) {
            return;
        }
        boolean hasMinutes = field("-:/._", 2, 0, 59) >= 0;
        if (hasMinutes && field("-:/._", 2, 0, 59) >= 0) {
            skipFraction(".,");
        }
        int before = at;
        if (!skip("Z") && !(skip("+-") && field("", 2, 0, ANY) >= 0 && skip(":") && field("", 2, 0, ANY) >= 0)) {
            at = before;
        }
    }

    private boolean skipTimeAlone() {
        if (field("", 2, 0, LAST_HOUR) < 0 || !skip(":") || field("", 2, 0, 59) < 0) {
            return false;
        }
        if (at < end && bytes[at] == ':' && field(":", 2, 0, 59) >= 0) {
            skipFraction(".");
        }
        return true;
    }

    private void skipFraction(String marks) {
        int before = at;
        int digits = skip(marks) ? Math.min(digitsAhead(), MOST_FRACTION_DIGITS) : 0;
        at = digits == 0 ? before : at + digits;
    }

    /** So many digits after an optional mark. If they are missing or out of range, -1, and nothing is consumed. */
    private int field(String marks, int digits, int least, int most) {
        int before = at;
        skip(marks);
        int value = digitsAhead() >= digits ? (int) number(digits) : -1;
        if (value >= least && value <= most) {
            return value;
        }
        at = before;
        return -1;
    }

    private long fraction() {
        int before = at;
        skip(".,");
        int digits = digitsAhead();
        int after = digits == 0 ? before : at + digits;
        long millis = number(Math.min(3, digits)) * (digits == 1 ? 100 : digits == 2 ? 10 : 1);
        at = after;
        return millis;
    }

    private long offset() {
        int before = at;
        int hours = skip("+-") ? field("", 2, 0, ANY) : -1;
        int minutes = hours < 0 ? -1 : field(":", 2, 0, ANY);
        if (minutes < 0) {
            at = before;
            return 0;
        }
        return (bytes[before] == '-' ? -60_000L : 60_000L) * (hours * 60L + minutes);
    }

    private boolean skip(String anyOf) {
        boolean found = at < end && anyOf.indexOf(bytes[at]) >= 0;
        at += found ? 1 : 0;
        return found;
    }

    private int digitsAhead() {
        int next = at;
        while (next < end && bytes[next] >= '0' && bytes[next] <= '9') {
            next++;
        }
        return next - at;
    }

    private long number(int digits) {
        long value = 0;
        for (int i = 0; i < digits; i++) {
            value = value * 10 + bytes[at++] - '0';
        }
        return value;
    }
}
