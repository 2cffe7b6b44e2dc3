package dev.keyheat.advice.internal.times;

import dev.keyheat.access.TimeRange;

/**
 * A time in which the whole load is far above its usual rate.
 *
 * @param stall the milliseconds just before it that have as good as no load
 */
record Rise(TimeRange time, double usualRate, double rate, long stall) {}
