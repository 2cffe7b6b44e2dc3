package dev.keyheat.schema.internal.model;

import dev.keyheat.access.Clock;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.time.Dates;
import java.math.BigInteger;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/**
 * A count of some unit since 1970, at the start of the value. An id such as a ULID has more behind it.
 *
 * @param width how many digits the count has
 * @param origin what was added to the count, or with {@code reversed}, what the count was taken from
 */
public record Epoch(Digits digits, int width, TimeUnit unit, BigInteger origin, boolean reversed) implements Encoding {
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
