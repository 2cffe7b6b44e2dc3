package dev.keyheat.heatmap;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.heatmap.Surface.Anchor;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.LongStream;

/** Ticks at round times along the bottom of a heatmap. */
final class TimeAxis {
    private static final DateTimeFormatter YEAR = DateTimeFormatter.ofPattern("uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("HH:mm", Locale.ENGLISH);

    /** A step of this length or more stands for calendar months, whose own lengths vary. */
    private static final long SHORTEST_MONTH = 28 * RoundLengths.DAY;

    /** Over a longer time than this, a day and a month alone could be of either of two years. */
    private static final long LONGEST_WITHOUT_YEAR = 300 * RoundLengths.DAY;

    /** 5 January 1970. */
    private static final long FIRST_MONDAY = 4 * RoundLengths.DAY;

    /** Ticks are at least this far apart, and at least a label and a half. */
    private static final double LEAST_EMS_APART = 5;

    private static final double LEAST_LABELS_APART = 1.5;

    private final TimeRange time;
    private final TimeText times;
    private final long step;

    private TimeAxis(TimeRange time, TimeText times, long step) {
        this.time = time;
        this.times = times;
        this.step = step;
    }

    /** An axis that is too narrow for any label stays empty. */
    static void paint(Surface surface, Box box, Grid grid, Look look) {
        fitting(surface, box, grid.windows().time(), look.times(grid), look)
                .ifPresent(axis -> axis.paintTicks(surface, box, grid.windows(), look));
    }

    /** The axis with the shortest round step whose labels stay well apart. */
    private static Optional<TimeAxis> fitting(Surface surface, Box box, TimeRange time, TimeText times, Look look) {
        for (long step : RoundLengths.on(times.clock())) {
            TimeAxis axis = new TimeAxis(time, times, step);
            double apart = box.width() * step / time.length();
            if (apart > look.em(LEAST_EMS_APART)) {
                double widest = axis.ticks()
                        .mapToDouble(tick -> surface.width(axis.label(tick), look.regular()))
                        .max()
                        .orElse(0);
                if (apart > LEAST_LABELS_APART * widest + look.em(1)) {
                    return widest <= box.width() ? Optional.of(axis) : Optional.empty();
                }
            }
        }
        return Optional.empty();
    }

    private void paintTicks(Surface surface, Box box, Windows windows, Look look) {
        double free = Double.NEGATIVE_INFINITY;
        for (long tick : ticks().toArray()) {
            double x = box.x() + windows.position(tick) * box.width();
            Box mark = new Box(x, box.y(), look.hairline(), look.em(0.35));
            surface.fill(mark.keptIn(box), look.palette().muted());
            String text = label(tick);
            double width = surface.width(text, look.regular());
            Box place = new Box(x - width / 2, box.y(), width, box.height()).keptIn(box);
            if (place.x() >= free) {
                surface.text(
                        text,
                        place.x(),
                        box.y() + look.em(1.15),
                        Anchor.START,
                        look.regular(),
                        look.palette().muted());
                free = place.right() + look.em(0.7);
            }
        }
    }

    private LongStream ticks() {
        LongStream around = times.clock() == Clock.WALL && step >= SHORTEST_MONTH ? monthStarts() : evenSteps();
        return around.takeWhile(tick -> tick <= time.end()).filter(tick -> tick >= time.start());
    }

    /** From the last one that is not after the start, without end. */
    private LongStream evenSteps() {
        long origin = RoundLengths.origin(times, time.start());
        long weekStart = times.clock() == Clock.WALL && step >= RoundLengths.WEEK ? FIRST_MONDAY : 0;
        long first = time.start() - Math.floorMod(time.start() - origin - weekStart, step);
        // Past a change to or from summer time, ticks still fall on the zone's round hours.
        return LongStream.iterate(first, tick -> tick + step)
                .map(tick -> step > RoundLengths.HOUR ? tick - origin + RoundLengths.origin(times, tick) : tick);
    }

    /** As {@link #evenSteps}. Months are counted from the year 0, so that quarters and decades start where they should. */
    private LongStream monthStarts() {
        long months = Math.round(12.0 * step / RoundLengths.YEAR);
        ZonedDateTime start = local(time.start());
        long current = 12L * start.getYear() + start.getMonthValue() - 1;
        return LongStream.iterate(current - Math.floorMod(current, months), month -> month + months)
                .map(month -> LocalDate.of(0, 1, 1)
                        .plusMonths(month)
                        .atStartOfDay(times.zone())
                        .toInstant()
                        .toEpochMilli());
    }

    private String label(long tick) {
        if (times.clock() == Clock.RELATIVE && step >= RoundLengths.DAY) {
            boolean years = step >= RoundLengths.YEAR;
            long count = tick / (years ? RoundLengths.YEAR : RoundLengths.DAY);
            return (count < 0 ? "" : "+") + Figures.whole(count) + (years ? " y" : " d");
        } else if (times.clock() == Clock.RELATIVE
                && step >= RoundLengths.MINUTE
                && Math.max(-time.start(), time.end()) > RoundLengths.DAY) {
            // Beside a count of days, hours and minutes cannot be taken for minutes and seconds.
            return times.timeOfDay(tick).replaceFirst("( 00:00)?:00$", "");
        } else if (times.clock() != Clock.WALL || step < RoundLengths.MINUTE) {
            return times.timeOfDay(tick);
        }
        ZonedDateTime local = local(tick);
        if (step >= SHORTEST_MONTH) {
            return (step >= RoundLengths.YEAR ? YEAR : MONTH).format(local);
        } else if (step < RoundLengths.DAY && local.toLocalTime().toSecondOfDay() > 0) {
            return MINUTE.format(local);
        }
        return (time.length() > LONGEST_WITHOUT_YEAR ? DATE : DAY).format(local);
    }

    private ZonedDateTime local(long tick) {
        return Instant.ofEpochMilli(tick).atZone(times.zone());
    }
}
