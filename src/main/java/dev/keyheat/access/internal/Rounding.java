package dev.keyheat.access.internal;

import java.math.BigDecimal;
import java.math.MathContext;

/** Rounds a figure that is only an estimate, so that it claims no more than is known. */
public final class Rounding {
    private static final MathContext TWO_DIGITS = new MathContext(2);

    private Rounding() {}

    public static long toTwoDigits(double number) {
        return BigDecimal.valueOf(number).round(TWO_DIGITS).longValue();
    }
}
