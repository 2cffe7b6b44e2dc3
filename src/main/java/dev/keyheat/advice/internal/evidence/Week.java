package dev.keyheat.advice.internal.evidence;

import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Sampling;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Some days of the week on which the load is always lower than on the others, or always higher.
 *
 * @param days all the whole days of the log, in order
 * @param factors the load of each unusual day of the week, in the hours that have most as a rule, as a multiple of an ordinary day's
 */
public record Week(List<Day> days, Map<DayOfWeek, Double> factors) {
    private static final long HOUR = Duration.ofHours(1).toMillis();
    public static final long DAY = Duration.ofDays(1).toMillis();
    private static final int DAYS = DayOfWeek.values().length;

    /** A burst or an outage pulls the measure of a cycle aside by up to this part, and hardly any load truly has one of 23 or 25 hours. */
    private static final double NEARLY_A_DAY = 0.05;

    /** A log of whole days starts a little after the first one does, and ends a little before the last. */
    private static final long CUT_SHORT = HOUR / 2;

    /** A weekend must be outnumbered by the days that it is compared with. */
    private static final int FEWEST_DAYS = 5;

    /** A day is cut into so many parts, so that a job or an outage in one of them does not set its level. */
    private static final int PARTS = 6;

    /** Stripes show in the picture from this factor on. */
    private static final double UNUSUAL = 1.3;

    /** Later hours alone can change a day's level by less than this factor, so up to it the day's total must differ too. */
    private static final double PLAINLY_UNUSUAL = 1.7;

    /** A smaller difference, in standard deviations, may be chance. */
    private static final double DEVIATIONS = 6;

    /** A holiday may break the pattern, so only this part of the weeks must keep to it. */
    private static final double MOST_WEEKS = 0.75;

    /** Days other than a weekend are unusual by habit, and not by chance, if they are so in this many weeks. */
    private static final int WEEKS_OF_A_HABIT = 3;

    /** A day goes by the calendar in UTC, so far from Greenwich a weekend starts a day earlier or later. */
    private static final List<Set<DayOfWeek>> WEEKENDS = List.of(
            EnumSet.of(DayOfWeek.FRIDAY, DayOfWeek.SATURDAY),
            EnumSet.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY),
            EnumSet.of(DayOfWeek.SUNDAY, DayOfWeek.MONDAY));

    /** The 24 hours from one lull of the clients to the next, and their accesses. */
    public record Day(TimeRange time, double load) {
        public DayOfWeek name() {
            return Instant.ofEpochMilli(time.start() + time.length() / 2)
                    .atOffset(ZoneOffset.UTC)
                    .getDayOfWeek();
        }
    }

    /** @param dispersion the variance of a day's load over its mean */
    static Optional<Week> of(TimeRange log, RunningLoad load, double dispersion) {
        if (log.length() < (FEWEST_DAYS + 1) * DAY) {
            return Optional.empty();
        }
        List<Day> days = days(log, load);
        double[] levels = levels(days, load);
        double[] loads = days.stream().mapToDouble(Day::load).toArray();
        Map<DayOfWeek, Double> factors = new EnumMap<>(DayOfWeek.class);
        for (DayOfWeek name : DayOfWeek.values()) {
            int[] alike = IntStream.range(0, days.size())
                    .filter(at -> days.get(at).name() == name)
                    .toArray();
            factorOf(alike, levels, dispersion).stream()
                    .filter(factor -> Math.max(factor, 1 / factor) >= PLAINLY_UNUSUAL
                            || factorOf(alike, loads, dispersion).isPresent())
                    .forEach(factor -> factors.put(name, factor));
        }
        completeTheWeekend(factors, days, levels);
        // A holiday or an outage may have made another day look unusual, so the weekend is also tried alone.
        return Stream.concat(Stream.of(factors.keySet()), WEEKENDS.stream().filter(factors.keySet()::containsAll))
                .map(names -> {
                    Map<DayOfWeek, Double> kept = new EnumMap<>(factors);
                    kept.keySet().retainAll(names);
                    return new Week(days, kept);
                })
                .filter(Week::isAHabit)
                .findFirst();
    }

    /** Where a weekend only just shows, one of its days may fall short by chance. */
    private static void completeTheWeekend(Map<DayOfWeek, Double> factors, List<Day> days, double[] levels) {
        for (DayOfWeek name : List.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY)) {
            Double known = factors.get(name == DayOfWeek.SUNDAY ? DayOfWeek.SATURDAY : DayOfWeek.SUNDAY);
            double own = Sampling.median(ratios(
                    IntStream.range(0, days.size()).filter(at -> days.get(at).name() == name), levels));
            if (known != null && factors.size() == 1 && Math.max(own / known, known / own) <= Math.sqrt(UNUSUAL)) {
                factors.put(name, own);
            }
        }
    }

    public static boolean isAboutADay(double millis) {
        return Math.abs(millis - DAY) <= NEARLY_A_DAY * DAY;
    }

    /** Whether a time is half a day to three days long, with its middle on a Saturday or a Sunday. */
    public static boolean fitsAWeekend(TimeRange time) {
        return time.length() >= DAY / 2
                && time.length() <= 3 * DAY
                && new Day(time, 0).name().compareTo(DayOfWeek.SATURDAY) >= 0;
    }

    public boolean isOfWeekends() {
        return WEEKENDS.contains(factors.keySet());
    }

    /** Whether the unusual days are the quiet ones. */
    public boolean dips() {
        return factors.values().stream().allMatch(factor -> factor < 1);
    }

    public boolean isUnusual(Day day) {
        return factors.containsKey(day.name());
    }

    /** The factor of the day that holds a time, or 1. It is also known in the broken days at the log's ends. */
    public double factorAt(long time) {
        long start = time - Math.floorMod(time - days.get(0).time().start(), DAY);
        return factors.getOrDefault(new Day(new TimeRange(start, start + DAY), 0).name(), 1.0);
    }

    /** Whether two factors are those of like days. A Saturday often has far more than a Sunday. */
    public static boolean areAlike(double factor, double other) {
        return Math.max(factor, other) <= UNUSUAL * Math.min(factor, other);
    }

    /** The days with more load than the others. They may reach a little beyond the log. */
    public List<TimeRange> busyTimes() {
        return days.stream()
                .filter(day -> isUnusual(day) != dips())
                .map(Day::time)
                .toList();
    }

    /** What some days have as a multiple of the days around them, if that is far from 1 in most weeks. */
    private static OptionalDouble factorOf(int[] some, double[] levels, double dispersion) {
        double[] ratios = ratios(Arrays.stream(some), levels).toArray();
        double usual =
                Arrays.stream(some).mapToDouble(at -> levelAround(levels, at)).sum();
        double factor = Sampling.median(Arrays.stream(ratios));
        long unusual = Arrays.stream(ratios)
                .filter(ratio -> factor < 1 ? ratio * UNUSUAL <= 1 : ratio >= UNUSUAL)
                .count();
        return unusual >= MOST_WEEKS * ratios.length
                        && Math.abs(factor - 1) * usual > DEVIATIONS * Math.sqrt(dispersion * usual)
                ? OptionalDouble.of(factor)
                : OptionalDouble.empty();
    }

    /** Each of some days as a multiple of the days around it, unless those have no load. */
    private static DoubleStream ratios(IntStream some, double[] levels) {
        return some.filter(at -> levelAround(levels, at) > 0).mapToDouble(at -> levels[at] / levelAround(levels, at));
    }

    /** One quiet weekend is enough, since the calendar explains it. One busy weekend may be a sale, or a storm. */
    private boolean isAHabit() {
        if (factors.isEmpty() || !(dips() || factors.values().stream().allMatch(factor -> factor > 1))) {
            return false;
        }
        int weeks = isOfWeekends() ? (dips() ? 1 : 2) : WEEKS_OF_A_HABIT;
        return factors.keySet().stream()
                .allMatch(
                        name -> days.stream().filter(day -> day.name() == name).count() >= weeks);
    }

    /** The clients' zone is unknown, so their days are taken to start at the hour that sets them most apart from each other. */
    private static List<Day> days(TimeRange log, RunningLoad load) {
        long firstHour = log.start() - CUT_SHORT + Math.floorMod(CUT_SHORT - log.start(), HOUR);
        return LongStream.range(0, DAY / HOUR)
                .mapToObj(hour -> LongStream.iterate(
                                firstHour + hour * HOUR,
                                start -> start + DAY <= log.end() + CUT_SHORT,
                                start -> start + DAY)
                        .mapToObj(start -> new TimeRange(start, start + DAY))
                        .map(time -> new Day(time, load.during(time)))
                        .toList())
                .max(Comparator.comparingDouble(Week::sharpness))
                .orElseThrow();
    }

    /** How large the greatest steps from day to day are. Days that are cut in the wrong place share a step between them. */
    private static double sharpness(List<Day> days) {
        return IntStream.range(1, days.size())
                .mapToDouble(
                        at -> Math.pow(days.get(at).load() - days.get(at - 1).load(), 2))
                .sum();
    }

    /** The load that each day would have, if it were all like most of it. */
    private static double[] levels(List<Day> days, RunningLoad load) {
        double[][] parts = days.stream()
                .map(day -> LongStream.range(0, PARTS)
                        .map(part -> day.time().start() + part * DAY / PARTS)
                        .mapToDouble(start -> load.during(new TimeRange(start, start + DAY / PARTS)))
                        .toArray())
                .toArray(double[][]::new);
        double[] usual = IntStream.range(0, PARTS)
                .mapToDouble(part -> Sampling.median(Arrays.stream(parts).mapToDouble(day -> day[part])))
                .toArray();
        return Arrays.stream(parts).mapToDouble(day -> level(day, usual)).toArray();
    }

    /** By the median ratio of its parts to the usual ones, in which each counts as much as it usually has. */
    private static double level(double[] day, double[] usual) {
        double total = Arrays.stream(usual).sum();
        double passed = 0;
        for (int part : IntStream.range(0, PARTS)
                .filter(part -> usual[part] > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(part -> day[part] / usual[part]))
                .toList()) {
            passed += usual[part];
            if (2 * passed >= total) {
                return total * day[part] / usual[part];
            }
        }
        return 0;
    }

    /** Of an ordinary day in the week around one, so that growth is not taken for a pattern. */
    private static double levelAround(double[] levels, int at) {
        int from = Math.max(0, Math.min(levels.length - DAYS, at - DAYS / 2));
        return Sampling.median(Arrays.stream(levels, from, Math.min(levels.length, from + DAYS)));
    }
}
