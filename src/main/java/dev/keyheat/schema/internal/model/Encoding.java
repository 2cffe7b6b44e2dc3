package dev.keyheat.schema.internal.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.keyheat.access.Clock;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.time.Dates;
import dev.keyheat.access.internal.time.TimeScanner;
import java.math.BigInteger;
import java.time.Year;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How a field's bytes stand for its value. */
public sealed interface Encoding {
    @SuppressWarnings(
            "ClassInitializationDeadlock") // Nothing but this line makes a Text, so no thread can start with it.
    Encoding TEXT = new Text();

    /** The value as people read it. A value that does not decode is shown as its bytes. */
    default String show(RowKey value, ZoneId zone) {
        return value.toString();
    }

    /** A value as a column or a filter would hold it: an integer in decimal, and text with no length or padding. */
    default RowKey bare(RowKey value) {
        return decodes() && !isTime() ? RowKey.of(show(value, ZoneOffset.UTC)) : value;
    }

    /** The time that a value tells, in milliseconds since 1970. */
    default OptionalLong millis(RowKey value) {
        return OptionalLong.empty();
    }

    /** Whether {@link #show} gives other text than the bytes themselves. */
    default boolean decodes() {
        return false;
    }

    default boolean isBinary() {
        return false;
    }

    /** Whether its values are text, with a length or with padding. */
    default boolean isFramed() {
        return this instanceof WithLength || this instanceof Padded;
    }

    /** Whether its values are text, with bytes that are none to say where it ends. */
    default boolean isTextInBytes() {
        return false;
    }

    /** Whether its values are times that can be read. */
    default boolean isTime() {
        return this instanceof Epoch || isDate();
    }

    /** Whether its values are dates as a calendar has them, and no count of some unit. */
    default boolean isDate() {
        return this instanceof WrittenDate || this instanceof CompactDate;
    }

    /** A few words for people, such as {@code big-endian integer}. */
    String describe();

    /** Bytes that are their own value. */
    record Text() implements Encoding {
        @Override
        public String describe() {
            return "text";
        }
    }

    /** A date or a time of day, written out. One that names no zone counts as UTC. */
    record WrittenDate() implements Encoding {
        /** What a date that stops at its year or month lacks. */
        private static final String FIRST_DAY = "00000101";

        /** It tells no day, though the digits of {@code 20:10:05} would pass for a month. */
        private static final Pattern TIME_ALONE = Pattern.compile("\\d\\d:");

        @Override
        public OptionalLong millis(RowKey value) {
            TimeScanner scanner = new TimeScanner();
            long time = scanner.readDate(value.toBytes(), 0, value.length());
            if (time == TimeScanner.NOT_A_TIME) {
                OptionalLong loose = LooseDates.millis(Span.characters(value));
                if (loose.isPresent()) {
                    return loose;
                }
                Optional<String> byDay = LooseDates.digitsByDayOfTheYear(Span.characters(value));
                if (byDay.isPresent()) {
                    return CompactDate.byDayOfYear(byDay.get(), "yyyy".length());
                } else if (TIME_ALONE.matcher(Span.characters(value)).lookingAt()) {
                    return OptionalLong.empty();
                }
                // Any marks and labels may stand between the numbers, as in year=2025/month=01.
                StringBuilder digits = new StringBuilder();
                Span.characters(value).chars().filter(c -> c >= '0' && c <= '9').forEach(digits::appendCodePoint);
                digits.append(FIRST_DAY, Math.min(digits.length(), FIRST_DAY.length()), FIRST_DAY.length());
                time = scanner.readDate(digits.toString().getBytes(ISO_8859_1), 0, digits.length());
            }
            return time == TimeScanner.NOT_A_TIME ? OptionalLong.empty() : OptionalLong.of(time);
        }

        @Override
        public String describe() {
            return "written date";
        }
    }

    /**
     * A date in digits alone that does not start with its whole year and its month. Only its nearness to the access tells it from a number.
     *
     * @param pattern a letter for each digit, such as {@code yyMMddHHmmss}
     */
    record CompactDate(String pattern) implements Encoding {
        private static final String DAY_OF_YEAR = "DDD";

        @Override
        public OptionalLong millis(RowKey value) {
            String text = Span.characters(value);
            if (text.length() != pattern.length()) {
                return OptionalLong.empty();
            }
            int dayOfYear = pattern.indexOf(DAY_OF_YEAR);
            if (dayOfYear >= 0) {
                return byDayOfYear(text, dayOfYear);
            }
            StringBuilder yearFirst = new StringBuilder(pattern.contains("yyyy") ? "" : "20");
            for (char letter : "yMdHmsS".toCharArray()) {
                IntStream.range(0, pattern.length())
                        .filter(at -> pattern.charAt(at) == letter)
                        .forEach(at -> yearFirst.append(text.charAt(at)));
            }
            return new WrittenDate().millis(Span.bytes(yearFirst.toString()));
        }

        /** The whole year stands ahead of the day, and the time of day behind it. */
        private static OptionalLong byDayOfYear(String text, int at) {
            int end = at + DAY_OF_YEAR.length();
            int day = Digits.DECIMAL.writes(text) ? Integer.parseInt(text, at, end, 10) : 0;
            return day < 1 || day > Year.of(Integer.parseInt(text, 0, at, 10)).length()
                    ? OptionalLong.empty()
                    : new WrittenDate()
                            .millis(Span.bytes(text.substring(0, at) + "0101" + text.substring(end))).stream()
                                    .map(newYear -> newYear + (day - 1L) * Dates.DAY)
                                    .findFirst();
        }

        @Override
        public String describe() {
            return "date as " + pattern;
        }
    }

    /** Bytes that are a number with its highest byte first. More than eight are shown in hex.
     *
     * @param signFlipped whether it is signed, with its highest bit turned over so that it sorts
     */
    record BigEndian(boolean signFlipped) implements Encoding {
        @Override
        public String show(RowKey value, ZoneId zone) {
            if (value.length() == 0 || value.length() > Long.BYTES) {
                return KeyStyle.HEX.show(value);
            }
            byte[] bytes = value.toBytes();
            bytes[0] ^= signFlipped ? Byte.MIN_VALUE : (byte) 0;
            return (signFlipped ? new BigInteger(bytes) : new BigInteger(1, bytes)).toString();
        }

        @Override
        public boolean decodes() {
            return true;
        }

        @Override
        public boolean isBinary() {
            return true;
        }

        @Override
        public String describe() {
            return signFlipped ? "sign-flipped integer" : "big-endian integer";
        }
    }

    /**
     * A signed number in Bigtable's ordered code, of 1 to 10 bytes. It starts with a one bit for each of its bytes, and a
     * negative number has all its bits inverted.
     *
     * @param unit what it counts since 1970, if it is a time
     */
    record OrderedCode(@Nullable TimeUnit unit) implements Encoding {
        /** Each byte gives one bit to the length. */
        private static final int VALUE_BITS_A_BYTE = 7;

        @Override
        public String show(RowKey value, ZoneId zone) {
            OptionalLong time = millis(value);
            OptionalLong number = number(value);
            if (time.isPresent()) {
                return new TimeText(Clock.WALL, zone).moment(time.getAsLong());
            }
            return number.isPresent() && unit == null ? Long.toString(number.getAsLong()) : value.toString();
        }

        @Override
        public OptionalLong millis(RowKey value) {
            long millis = unit == null ? -1 : unit.toMillis(number(value).orElse(Long.MIN_VALUE));
            return millis >= 0 && millis < Dates.END ? OptionalLong.of(millis) : OptionalLong.empty();
        }

        @Override
        public boolean decodes() {
            return true;
        }

        @Override
        public boolean isBinary() {
            return true;
        }

        @Override
        public boolean isTime() {
            return unit != null;
        }

        @Override
        public String describe() {
            return (unit == null ? "integer" : unit.name().toLowerCase(Locale.ROOT)) + " in ordered code";
        }

        private static OptionalLong number(RowKey value) {
            if (value.length() == 0) {
                return OptionalLong.empty();
            }
            // Read as two's complement, the bits that give the length are the sign bits, and are opposite to the sign.
            BigInteger written = new BigInteger(value.toBytes());
            int bits = VALUE_BITS_A_BYTE * value.length();
            BigInteger offset = BigInteger.ONE.shiftLeft(bits);
            BigInteger number = written.signum() < 0 ? written.add(offset) : written.subtract(offset);
            return number.signum() < 0 == written.signum() >= 0 && number.bitLength() < Math.min(bits, Long.SIZE)
                    ? OptionalLong.of(number.longValue())
                    : OptionalLong.empty();
        }
    }

    /**
     * Text behind a big-endian number that says how many bytes it has, as Java's {@code writeUTF} stores it.
     *
     * @param plain how the text stands for its value
     */
    record WithLength(int lengthBytes, Encoding plain) implements Encoding {
        public RowKey text(RowKey value) {
            return value.slice(Math.min(lengthBytes, value.length()), value.length());
        }

        @Override
        public String show(RowKey value, ZoneId zone) {
            return plain.show(text(value), zone);
        }

        @Override
        public OptionalLong millis(RowKey value) {
            return plain.millis(text(value));
        }

        @Override
        public boolean decodes() {
            return true;
        }

        @Override
        public boolean isTime() {
            return plain.isTime();
        }

        @Override
        public boolean isTextInBytes() {
            return true;
        }

        @Override
        public String describe() {
            return plain.describe() + " behind its length";
        }
    }

    /** Text that zero bytes or spaces fill up to a fixed width. */
    record Padded(char fill) implements Encoding {
        @Override
        public String show(RowKey value, ZoneId zone) {
            return Span.bytes(Span.characters(value).replaceFirst(fill + "+$", ""))
                    .toString();
        }

        @Override
        public boolean decodes() {
            return true;
        }

        @Override
        public boolean isTextInBytes() {
            return fill == 0;
        }

        @Override
        public String describe() {
            return "text padded with " + (fill == 0 ? "zeros" : "spaces");
        }
    }

    /** Another encoding with each zero byte written as 00 FF, as in a key whose fields are joined in ordered code. */
    record Escaped(Encoding plain) implements Encoding {
        public static RowKey unescape(RowKey value) {
            return Span.bytes(Span.characters(value).replace("\0\u00FF", "\0"));
        }

        @Override
        public String show(RowKey value, ZoneId zone) {
            return plain.show(unescape(value), zone);
        }

        @Override
        public OptionalLong millis(RowKey value) {
            return plain.millis(unescape(value));
        }

        @Override
        public boolean decodes() {
            return plain.decodes();
        }

        @Override
        public boolean isBinary() {
            return plain.isBinary();
        }

        @Override
        public boolean isTime() {
            return plain.isTime();
        }

        @Override
        public String describe() {
            return plain.describe() + ", zero bytes escaped";
        }
    }

    /**
     * A count of some unit since 1970, at the start of the value. An id such as a ULID has more behind it.
     *
     * @param width how many digits the count has
     * @param origin what was added to the count, or with {@code reversed}, what the count was taken from
     */
    record Epoch(Digits digits, int width, TimeUnit unit, BigInteger origin, boolean reversed) implements Encoding {
        private static final BigInteger NANOS_A_MILLI = BigInteger.valueOf(1_000_000);

        /** From the year 1 to 1970. */
        private static final long MICROS_BEFORE_1970 = 62_135_596_800_000_000L;

        /** The end of the year 9999, which is .NET's {@code DateTime.MaxValue}. */
        private static final long LAST_TICK = 3_155_378_975_999_999_999L;

        private static final int TICKS_A_MICRO = 10;

        /**
         * The ways to write .NET's ticks in so many digits: forward, and taken from the last tick or the largest long.
         * All but their last digit are microseconds.
         */
        public static List<Epoch> ticks(int width) {
            return List.of(
                    ticks(width, MICROS_BEFORE_1970, false),
                    ticks(width, LAST_TICK / TICKS_A_MICRO - MICROS_BEFORE_1970, true),
                    ticks(width, Long.MAX_VALUE / TICKS_A_MICRO - MICROS_BEFORE_1970, true));
        }

        private static Epoch ticks(int width, long origin, boolean reversed) {
            return new Epoch(Digits.DECIMAL, width - 1, TimeUnit.MICROSECONDS, BigInteger.valueOf(origin), reversed);
        }

        @Override
        public OptionalLong millis(RowKey value) {
            BigInteger written = digits.read(Span.characters(value), width);
            if (written == null) {
                return OptionalLong.empty();
            }
            BigInteger millis = (reversed ? origin.subtract(written) : written.subtract(origin))
                    .multiply(BigInteger.valueOf(unit.toNanos(1)))
                    .divide(NANOS_A_MILLI);
            return millis.signum() >= 0 && millis.compareTo(BigInteger.valueOf(Dates.END)) < 0
                    ? OptionalLong.of(millis.longValue())
                    : OptionalLong.empty();
        }

        @Override
        public String show(RowKey value, ZoneId zone) {
            OptionalLong time = millis(value);
            return time.isPresent() ? new TimeText(Clock.WALL, zone).moment(time.getAsLong()) : value.toString();
        }

        @Override
        public boolean decodes() {
            return true;
        }

        @Override
        public boolean isBinary() {
            return digits == Digits.BYTES;
        }

        @Override
        public String describe() {
            if (ticks(width + 1).contains(this)) {
                return (reversed ? "reversed " : "") + ".NET ticks";
            }
            return (reversed ? "reversed " : origin.signum() > 0 ? "sign-flipped " : "")
                    + unit.name().toLowerCase(Locale.ROOT) + " in " + digits.title();
        }
    }
}
