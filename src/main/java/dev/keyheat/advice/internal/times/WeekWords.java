package dev.keyheat.advice.internal.times;

import dev.keyheat.access.Figures;
import dev.keyheat.advice.Prose;
import dev.keyheat.advice.internal.evidence.Week;
import java.time.format.TextStyle;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;

/** Says on which days of the week the load is lower or higher. */
final class WeekWords {
    private WeekWords() {}

    /** @param daily whether the load is known to have a peak on each day */
    static String of(Week week, boolean daily) {
        if (week.days().stream().filter(week::isUnusual).allMatch(day -> day.load() == 0)) {
            return days(week) + " there is no load.";
        }
        DoubleSummaryStatistics factors = week.factors().values().stream()
                .mapToDouble(Double::doubleValue)
                .summaryStatistics();
        DoubleFunction<String> amount =
                factor -> week.dips() ? Math.max(1, Math.round(100 * factor)) + "%" : Figures.ratio(factor);
        String part = (Week.areAlike(factors.getMin(), factors.getMax())
                        ? amount.apply(factors.getAverage())
                        : amount.apply(factors.getMin()) + " to " + amount.apply(factors.getMax()))
                + (week.dips() ? " of" : " times");
        return days(week) + (daily ? " the peaks are about " + part + " those" : " the load is about " + part + " that")
                + " on other days.";
    }

    private static String days(Week week) {
        if (week.isOfWeekends()) {
            return week.days().stream().filter(week::isUnusual).count()
                            > week.factors().size()
                    ? "At weekends"
                    : "At the weekend";
        }
        List<String> names = week.factors().keySet().stream()
                .map(day -> day.getDisplayName(TextStyle.FULL, Locale.ENGLISH) + "s")
                .toList();
        return "On " + Prose.list(names, names.size()) + ", in UTC,";
    }
}
