package dev.keyheat.schema.internal.infer;

import dev.keyheat.access.Clock;
import dev.keyheat.access.internal.Sampling;
import java.time.Duration;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells {@code HHmmss} with no date beside it from a counter: it keeps the time of its access, in some zone. */
final class TimesOfDay {
    private static final Pattern DIGITS = Pattern.compile("([01]\\d|2[0-3])([0-5]\\d)([0-5]\\d)?(?:\\d{3})?");
    private static final int KEYS_LOOKED_AT = 60;
    private static final long DAY = Duration.ofDays(1).toSeconds();

    /** A row is written within so many seconds of the minute that it names. */
    private static final double NEAR = 120;

    /** Late writes and updates of old rows are the rest. */
    private static final double AGREEING = 0.85;

    /** Over fewer seconds than this, a counter that goes up about once a second keeps the time as well. */
    private static final double SHORTEST_SPAN = 10 * NEAR;

    private TimesOfDay() {}

    static boolean areIn(FieldSample field) {
        int[] keys = field.some(KEYS_LOOKED_AT).toArray();
        double[] seconds = new double[keys.length];
        double[] lags = new double[keys.length];
        for (int at = 0; at < keys.length; at++) {
            Matcher time = DIGITS.matcher(field.value(keys[at]));
            if (!time.matches()) {
                return false;
            }
            seconds[at] = 60 * (60 * Integer.parseInt(time.group(1)) + Integer.parseInt(time.group(2)))
                    + (time.group(3) == null ? 0 : Integer.parseInt(time.group(3)));
            lags[at] = Math.floorMod(field.keys().get(keys[at]).born() / 1_000 - (long) seconds[at], DAY);
        }
        double usual = Sampling.median(Arrays.stream(lags));
        long near = Arrays.stream(lags)
                .filter(lag -> Math.abs(Math.IEEEremainder(lag - usual, (double) DAY)) <= NEAR)
                .count();
        return field.sample().index().info().clock() == Clock.WALL
                && near >= AGREEING * keys.length
                && Arrays.stream(seconds).max().orElse(0)
                                - Arrays.stream(seconds).min().orElse(0)
                        >= SHORTEST_SPAN;
    }
}
