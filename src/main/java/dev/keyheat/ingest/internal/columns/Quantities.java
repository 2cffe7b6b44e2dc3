package dev.keyheat.ingest.internal.columns;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.keyheat.access.Access;
import dev.keyheat.access.Role;
import dev.keyheat.access.internal.time.TimeUnits;
import dev.keyheat.ingest.internal.bytes.BadLine;
import dev.keyheat.ingest.internal.bytes.ByteScan;
import dev.keyheat.ingest.internal.bytes.Limits;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads one column's counts, sizes or latencies, as people and spreadsheets write them.
 *
 * @param scale how many of the result's unit make one of the column's: 1,000 for milliseconds read as microseconds
 * @param decimalMark what the mark in 1,234 or 1.234 must be to be a decimal one; no other spelling is in doubt
 */
record Quantities(Role role, double scale, char decimalMark) {
    static final long NEEDS_TEXT = Long.MIN_VALUE;

    /** Up to this, a number and its text differ by less than a hundredth once they are scaled. */
    private static final double LARGEST_WITHOUT_TEXT = 1e11;

    /** Further than this from a whole number, that difference could decide how it is rounded. */
    private static final double SURELY_NEAREST = 0.49;

    /** With no more before the mark, the 16 characters that are read quickly keep nine decimals of a latency. */
    private static final int MOST_WHOLE_DIGITS = 6;

    private static final Pattern ABSENT = Pattern.compile(
            "|-+|-1(\\.0+)?|\\?|n/?a|nan|null|nil|none|unknown|undefined|\\\\n|[-+]?inf(inity)?|#[a-z].*");
    /** Those of the above that fill whole columns, packed so that they are found at once. */
    private static final long[] OFTEN_ABSENT = Stream.of(
                    "", "-", "-1", "null", "NULL", "NaN", "NA", "n/a", "N/A", "\\N")
            .mapToLong(word -> ByteScan.pack(word.getBytes(US_ASCII), 0, word.length()))
            .sorted()
            .toArray();

    private static final Pattern NUMBER = Pattern.compile("\\+?([\\d.,][\\d.,' _’]{0,40}?)(e[-+]?\\d\\d?)? ?(\\p{L}*)");
    private static final Pattern GROUPED = Pattern.compile("\\d*|\\d{1,3}(([.,' _’])\\d{2,3})*[.,' _’]\\d{3}");
    private static final Pattern IN_DOUBT = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern SIZE_UNIT = Pattern.compile("([kmgt]?)(i?)b(ytes?)?");
    private static final double[] TENTHS =
            IntStream.range(0, 16).mapToDouble(power -> Math.pow(10, -power)).toArray();

    private static final double[] TENS = IntStream.range(0, TENTHS.length)
            .mapToDouble(power -> Math.pow(10, power))
            .toArray();

    /** Works out a column's decimal mark from its first values, adding a warning if they leave it in doubt. */
    static Quantities detect(Role role, double scale, List<String> cells, boolean semicolons, List<String> warnings) {
        List<String> numbers = cells.stream()
                .map(cell -> NUMBER.matcher(tidy(cell)))
                .filter(Matcher::matches)
                .map(number -> number.group(1))
                .toList();
        for (String number : numbers) {
            int mark = decimalPlace(number, ' ');
            if (mark < number.length()) {
                return new Quantities(role, scale, number.charAt(mark));
            }
        }
        Optional<String> doubt =
                numbers.stream().filter(IN_DOUBT.asMatchPredicate()).findFirst();
        if (doubt.isEmpty()) {
            return new Quantities(role, scale, semicolons ? ',' : '.');
        }
        char mark = doubt.get().charAt(doubt.get().length() - 4);
        if (role != Role.LATENCY) {
            boolean zeros = mark == '.' && !semicolons && numbers.stream().allMatch(number -> number.endsWith(".000"));
            return new Quantities(role, scale, zeros ? '.' : ' ');
        }
        Quantities assumed = new Quantities(role, scale, mark == ',' && semicolons ? ',' : '.');
        if (semicolons || mark == ',') {
            warnings.add("In latencies such as " + doubt.get() + ", the mark was taken to "
                    + (mark == assumed.decimalMark ? "start the decimals." : "group thousands."));
        }
        return assumed;
    }

    /** Whether a cell is a number, with or without a unit, or says that there is none. */
    static boolean isQuantity(String cell) {
        return NUMBER.matcher(tidy(cell)).matches()
                || ABSENT.matcher(tidy(cell)).matches();
    }

    /** The quantity, or {@link Access#UNKNOWN} if the cell says that there is none. Throws {@link BadLine}. */
    long parse(byte[] bytes, int from, int to) {
        // Most numbers fit in a word, and are read with no branch that depends on their length.
        if (from == to || to - from > Long.BYTES || from > bytes.length - Long.BYTES) {
            return parseByDigit(bytes, from, to);
        }
        long values = ByteScan.digitValues(bytes, from, to - from);
        long others = ByteScan.nonDigits(values);
        if (others == 0) {
            return scaled(ByteScan.numberOf(values), 0, bytes, from, to);
        }
        int decimals = Long.numberOfLeadingZeros(others) / Byte.SIZE;
        int point = to - 1 - decimals;
        if (Long.bitCount(others) > 1 || bytes[point] != decimalMark || point == from || role == Role.COUNT) {
            return parseByDigit(bytes, from, to);
        }
        long whole = values & ((others >>> (Byte.SIZE - 1)) - 1);
        long fraction = values & -(others << 1);
        return scaled(ByteScan.numberOf(whole << Byte.SIZE | fraction), decimals, bytes, from, to);
    }

    /** What {@link #parse} gives for a number's text, or {@link #NEEDS_TEXT} if that is not sure. */
    long of(double number) {
        double value = number * scale;
        double nearest = Math.rint(value);
        boolean sure = number >= 0
                && value <= LARGEST_WITHOUT_TEXT
                && Math.abs(value - nearest) < SURELY_NEAREST
                && ((decimalMark == '.' && role != Role.COUNT) || number == Math.rint(number));
        return sure ? (long) nearest : number == Access.UNKNOWN ? Access.UNKNOWN : NEEDS_TEXT;
    }

    private long parseByDigit(byte[] bytes, int from, int to) {
        long digits = 0;
        int point = to;
        int at = from;
        for (int end = Math.min(to, from + TENTHS.length); at < end; at++) {
            if (ByteScan.isDigit(bytes[at])) {
                digits = 10 * digits + (bytes[at] - '0');
            } else if (bytes[at] == decimalMark && point == to && at > from && role != Role.COUNT) {
                point = at;
            } else {
                break;
            }
        }
        if (at < to || from == to) {
            boolean absent = to - from < Long.BYTES
                    && Arrays.binarySearch(OFTEN_ABSENT, ByteScan.pack(bytes, from, to - from)) >= 0;
            return absent ? Access.UNKNOWN : parseLong(bytes, from, to);
        }
        return scaled(digits, Math.max(0, to - point - 1), bytes, from, to);
    }

    private long scaled(long digits, int decimals, byte[] bytes, int from, int to) {
        if (scale == TENS[decimals] && digits <= Limits.COUNT) {
            return digits;
        }
        double value = (double) digits * scale * TENTHS[decimals];
        return value > (double) Limits.COUNT ? parse(ByteScan.text(bytes, from, to)) : (long) (value + 0.5);
    }

    /** A double printed in full has more decimals than matter, and need not go the slow way for that. */
    private long parseLong(byte[] bytes, int from, int to) {
        int point = ByteScan.skipDigits(bytes, from, to);
        boolean fullDouble = to - from > TENTHS.length
                && point - from <= MOST_WHOLE_DIGITS
                && bytes[point] == decimalMark
                && ByteScan.skipDigits(bytes, point + 1, to) == to;
        return fullDouble && role == Role.LATENCY
                ? parse(bytes, from, from + TENTHS.length)
                : parse(ByteScan.text(bytes, from, to));
    }

    private long parse(String cell) {
        String text = tidy(cell);
        if (ABSENT.matcher(text).matches()) {
            return Access.UNKNOWN;
        }
        Matcher number = NUMBER.matcher(text);
        if (!number.matches()) {
            throw bad(cell, text.startsWith("-") ? "is negative" : "is not a number");
        }
        String digits = number.group(1);
        int mark = decimalPlace(digits, number.group(2) == null ? decimalMark : '.');
        String whole = digits.substring(0, mark);
        String fraction = digits.substring(Math.min(mark + 1, digits.length()));
        if (!GROUPED.matcher(whole).matches() || !fraction.matches(whole.isEmpty() ? "\\d+" : "\\d*")) {
            throw bad(cell, "is not a number");
        }
        String exponent = Objects.requireNonNullElse(number.group(2), "");
        double value = Double.parseDouble(whole.replaceAll("\\D", "") + "." + fraction + exponent)
                * scale(number.group(3), cell);
        if (value > (double) (role == Role.COUNT ? Limits.COUNT : Limits.QUANTITY)) {
            throw bad(cell, "is too large");
        }
        if (role == Role.COUNT && value != Math.rint(value)) {
            throw bad(cell, "is not a whole number");
        }
        return Math.round(value);
    }

    private double scale(String unit, String cell) {
        Matcher size = SIZE_UNIT.matcher(unit);
        if (unit.isEmpty()) {
            return scale;
        } else if (role == Role.BYTES && size.matches()) {
            int power = size.group(1).isEmpty() ? 0 : 1 + "kmgt".indexOf(size.group(1));
            return Math.pow(size.group(2).isEmpty() ? 1_000 : 1_024, power);
        }
        return TimeUnits.named(unit)
                .filter(named -> role == Role.LATENCY)
                .map(Quantities::micros)
                .orElseThrow(() -> bad(cell, "is not a number"));
    }

    static double micros(TimeUnit unit) {
        return (double) unit.toNanos(1) / 1_000;
    }

    /** Where a number's decimal mark is, or its length if it has none. */
    private static int decimalPlace(String number, char markIfInDoubt) {
        int last = Math.max(number.lastIndexOf('.'), number.lastIndexOf(','));
        boolean decimal = last >= 0
                && number.indexOf(number.charAt(last)) == last
                && (number.charAt(last) == markIfInDoubt
                        || !IN_DOUBT.matcher(number).matches());
        return decimal ? last : number.length();
    }

    private static String tidy(String cell) {
        return Normalizer.normalize(cell, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
    }

    private BadLine bad(String cell, String why) {
        return new BadLine(role.header() + " " + BadLine.quote(cell) + " " + why);
    }
}
