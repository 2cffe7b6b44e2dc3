package dev.keyheat.heatmap;

import dev.keyheat.access.Clock;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.heatmap.Surface.Anchor;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** Ticks at round times along the bottom of a heatmap. */
final class TimeAxis {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM", Locale.ENGLISH);
    private static final DateTimeFormatter MINUTE = DateTimeFormatter.ofPattern("HH:mm", Locale.ENGLISH);

    private TimeAxis() {}

    static void paint(Surface surface, Box box, Grid grid, Look look) {
        TimeText times = look.times(grid);
        TimeRange time = grid.windows().time();
        long step = step(surface, box, time, times, look);
        double free = Double.NEGATIVE_INFINITY;
        long origin = RoundLengths.origin(times, time.start());
        for (long nominal = Windows.covering(time, step, origin).start(); nominal <= time.end(); nominal += step) {
            // Past a change to or from summer time, ticks still fall on the zone's round hours.
            long tick = step > RoundLengths.HOUR ? nominal - origin + RoundLengths.origin(times, nominal) : nominal;
            if (tick < time.start() || tick > time.end()) {
                continue;
            }
            double x = box.x() + grid.windows().position(tick) * box.width();
            Box mark = new Box(x, box.y(), look.hairline(), look.em(0.35));
            surface.fill(mark.keptIn(box), look.palette().muted());
            String text = label(tick, step, time, times);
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

    /** The shortest round step whose labels stay well apart. */
    private static long step(Surface surface, Box box, TimeRange time, TimeText times, Look look) {
        for (long step : RoundLengths.on(times.clock())) {
            double apart = box.width() * step / time.length();
            long example = Windows.covering(time, step, 0).time().end() - step;
            if (apart > look.em(5)
                    && apart > 1.5 * surface.width(label(example, step, time, times), look.regular()) + look.em(1)) {
                return step;
            }
        }
        return time.length();
    }

    private static String label(long tick, long step, TimeRange time, TimeText times) {
        if (times.clock() != Clock.WALL || step < RoundLengths.MINUTE) {
            return times.timeOfDay(tick);
        }
        ZonedDateTime local = Instant.ofEpochMilli(tick).atZone(times.zone());
        if (time.length() > 300 * RoundLengths.DAY) {
            return local.toLocalDate().toString();
        }
        return local.toLocalTime().equals(LocalTime.MIDNIGHT) ? DAY.format(local) : MINUTE.format(local);
    }
}
