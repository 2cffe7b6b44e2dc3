package dev.keyheat.template;

/**
 * Reads a time out of a key's segment or a column. It takes 10, 13, 16 or 19 digits for seconds, milliseconds,
 * microseconds or nanoseconds since 1970, and otherwise a date from the year down, with or without punctuation. Generated
 * code reads the same grammar with a regular expression; this class does it by hand so as to allocate nothing.
 */
final class TimeReader {
    static final long NOT_A_TIME = -1;

    private byte[] bytes = {};
    private int at;
    private int end;

    /** Milliseconds since 1970, or {@link #NOT_A_TIME}. */
    long read(byte[] buffer, int start, int limit) {
        bytes = buffer;
        at = start;
        end = limit;
        int length = end - start;
        if (length >= 10 && length <= 19 && length % 3 == 1 && digitsAhead() == length) {
            return length == 10 ? number(10) * 1_000 : number(13);
        }
        int year = field("", 4);
        int month = field("-/._", 2);
        int day = field("-/._", 2);
        if (!Dates.exists(year, month, day)) {
            return NOT_A_TIME;
        }
        int hour = field("-T _", 2);
        int minute = hour < 0 ? -1 : field("-:", 2);
        int second = minute < 0 ? -1 : field("-:", 2);
        long time = Dates.startOf(year, month, day)
                + Math.max(0, hour) * 3_600_000L
                + Math.max(0, minute) * 60_000L
                + (second < 0 ? 0 : second * 1_000L + fraction() - offset());
        skip("Z");
        return at == end && hour < 24 && minute < 60 && second < 60 && time >= 0 ? time : NOT_A_TIME;
    }

    /** So many digits after an optional separator; if they are not there, -1 and nothing is consumed. */
    private int field(String separators, int digits) {
        int before = at;
        skip(separators);
        if (digitsAhead() >= digits) {
            return (int) number(digits);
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
        int hours = skip("+-") ? field("", 2) : -1;
        int minutes = hours < 0 ? -1 : field(":", 2);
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
        while (next < end && KeyBuffer.isDigit(bytes[next])) {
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
