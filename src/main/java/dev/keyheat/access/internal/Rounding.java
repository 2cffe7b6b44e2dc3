package dev.keyheat.access.internal;

import java.math.BigDecimal;
import java.math.MathContext;

/** Rounds a figure that is only an estimate, so that it claims no more than is known. */
public final class Rounding {
    private static final MathContext TWO_DIGITS = new MathContext(2);

    /** A day, an hour and a minute. */
    private static final long[] CLOCK_UNITS = {86_400_000, 3_600_000, 60_000};

    /** A cycle that is measured on a log is known no better than to this part of its unit, or so. */
    private static final double NEAR = 0.02;

    private Rounding() {}

    /** The milliseconds of a cycle as whole days, hours or minutes, if they are nearly that. Timers and people go by the clock. */
    public static long toTheClock(double millis) {
        for (long unit : CLOCK_UNITS) {
            long round = unit * Math.round(millis / (double) unit);
            if (round > 0 && Math.abs(millis - (double) round) <= NEAR * Math.min(millis, 2.0 * (double) unit)) {
                return round;
            }
        }
        return Math.round(millis);
    }

    public static long toTwoDigits(double number) {
        return BigDecimal.valueOf(number).round(TWO_DIGITS).longValue();
    }
}
