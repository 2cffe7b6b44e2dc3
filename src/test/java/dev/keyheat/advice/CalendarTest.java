package dev.keyheat.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.keyheat.TestLog;
import dev.keyheat.access.TimeRange;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.LongToDoubleFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs of weeks or months, whose load goes by the hour and by the day of the week. */
class CalendarTest {
    private static final long HOUR = 3_600_000;
    private static final long DAY = 24 * HOUR;
    private static final int ACCESSES = 20_000;

    @Test
    void aDayIsCalledADayAndQuietWeekendsAreNamedInTheSameNote() {
        List<Finding> findings = findings(14, time -> daylight(time) * (isWeekend(time) ? 0.25 : 1));

        assertThat(findings).extracting(Finding::kind).containsExactly(Kind.PERIODIC);
        assertThat(findings.get(0).summary().toString())
                .containsPattern(
                        "between about [\\d.]+/h and [\\d.]+/h, every day\\. One peak lasts from about \\S+ 0[67]:\\S+ UTC to \\S+ 1[89]:\\S+ UTC\\. At weekends the peaks are about 2[2-8]% of those on other days\\.");
    }

    @Test
    void aSaturdayThatFallsJustShortOfItsSundayIsOfTheWeekendToo() {
        List<Finding> findings = findings(
                28, time -> daylight(time) * (isWeekend(time) ? (dayOf(time) == DayOfWeek.SATURDAY ? 0.76 : 0.68) : 1));

        assertThat(findings.get(0).summary().toString()).contains("At weekends the peaks are about 7");
    }

    @Test
    void aWeekFromMondayToSundayHasItsWeekend() {
        long monday = 5 * DAY - 10 * HOUR;
        long[] times = times(7, time -> daylight(monday + time) * (isWeekend(monday + time) ? 0.25 : 1));
        SplittableRandom random = new SplittableRandom(1);

        assertThat(Logs.diagnose(ACCESSES, at -> Logs.read(monday + times[at], row(random)))
                        .findings())
                .extracting(finding -> finding.summary().toString())
                .singleElement(STRING)
                .contains("At the weekend the peaks are about 2");
    }

    @Test
    void aSaturdayThatHasMoreThanASundayIsNoBurst() {
        assertThat(findings(
                        21,
                        time -> daylight(time)
                                * (isWeekend(time) ? (dayOf(time) == DayOfWeek.SATURDAY ? 0.6 : 0.2) : 1)))
                .singleElement()
                .extracting(finding -> finding.summary().toString(), STRING)
                .containsPattern("At weekends the peaks are about (1\\d|2\\d)% to (5\\d|6\\d)% of those");
    }

    @Test
    void aNightlyJobHasItsOwnRateAndTheDayBesideItIsNoLull() {
        assertThat(findings(4, time -> daylight(time) + (hourOf(time) >= 2 && hourOf(time) < 2.5 ? 30 : 0)))
                .singleElement()
                .extracting(finding -> finding.summary().toString(), STRING)
                .containsPattern(
                        "every day\\. One peak lasts from about \\S+ 02:00:00 UTC to \\S+ 02:30:00 UTC\\. Peaks of only about (29|30|31|32) min.* are usually a timer")
                .contains("Apart from the peaks, the load swings between");
    }

    @Test
    void aBurstBeforeDawnDoesNotTakeInTheEveningBefore() {
        TimeRange burst = new TimeRange(5 * DAY + 15 * HOUR, 5 * DAY + 20 * HOUR);

        assertThat(findings(21, time -> daylight(time) + (burst.contains(time) ? 3 : 0)))
                .filteredOn(finding -> finding.kind() == Kind.BURST)
                .singleElement()
                .matches(finding -> isAt(burst, finding.extent().time()));
    }

    @Test
    void aWeekShowsWithNoRhythmOfTheDay() {
        assertThat(findings(35, time -> dayOf(time) == DayOfWeek.TUESDAY ? 2 : 1))
                .singleElement()
                .extracting(finding -> finding.summary().toString(), STRING)
                .containsPattern("^On Tuesdays, in UTC, the load is about (1\\.9|2|2\\.1) times that on other days\\.");
    }

    @Test
    void aJobOnEachSundayIsABurstThatComesBack() {
        List<Finding> findings = findings(
                63,
                time -> daylight(time) * (isWeekend(time) ? 0.5 : 1)
                        + (dayOf(time) == DayOfWeek.SUNDAY && hourOf(time) < 3 ? 8 : 0));

        assertThat(findings).extracting(Finding::kind).containsExactlyInAnyOrder(Kind.PERIODIC, Kind.BURST);
        assertThat(findings)
                .filteredOn(finding -> finding.kind() == Kind.BURST)
                .singleElement()
                .extracting(finding -> finding.summary().toString(), STRING)
                .contains("the highest of 9 such rises, about 7 d apart");
    }

    @Test
    void inALogTooShortToShowItsWeekAQuietSaturdayIsNoOutage() {
        assertThat(findings(4, time -> daylight(time) * (isWeekend(time) ? 0.2 : 1)))
                .filteredOn(finding -> finding.kind() != Kind.PERIODIC)
                .singleElement()
                .extracting(finding -> finding.summary().toString(), STRING)
                .contains("weekend");
    }

    @Test
    void growthShowsBeneathTheWeeks() {
        assertThat(findings(
                        42, time -> daylight(time) * (isWeekend(time) ? 0.4 : 1) * (1 + (double) time / (14 * DAY))))
                .extracting(Finding::kind)
                .containsExactlyInAnyOrder(Kind.PERIODIC, Kind.TREND);
    }

    @Test
    void keysWithASteadyRateDoNotComeAndGoWithTheNights() {
        long[] people = times(14, CalendarTest::daylight);
        SplittableRandom random = new SplittableRandom(1);

        assertThat(Logs.diagnose(
                                3 * ACCESSES / 2,
                                at -> at < ACCESSES
                                        ? Logs.read(people[at], row(random))
                                        : Logs.write(
                                                random.nextLong(14 * DAY),
                                                "meter/" + Logs.padded(random.nextInt(2_000), 4)))
                        .findings())
                .extracting(Finding::kind)
                .containsExactly(Kind.PERIODIC);
    }

    @Test
    void aLeadingDateChangesEveryDayThoughTheNightsAreQuiet() {
        long[] times = times(7, time -> daylight(time) * (isWeekend(time) ? 0.3 : 1));
        SplittableRandom random = new SplittableRandom(1);

        assertThat(Logs.diagnose(
                                2 * ACCESSES,
                                at -> Logs.write(
                                        times[at / 2],
                                        Logs.second(times[at / 2]).substring(0, 10) + "#" + row(random)))
                        .findings()
                        .get(0)
                        .summary()
                        .toString())
                .startsWith("Keys start with a time that changes every day.");
    }

    @Test
    void aNightlyJobThatIsOverWithinATickSaysHowOftenItRuns() {
        long[] people = times(5, CalendarTest::daylight);
        SplittableRandom random = new SplittableRandom(1);
        int rows = 4_000;

        assertThat(Logs.diagnose(
                                2 * ACCESSES,
                                at -> at < ACCESSES
                                        ? Logs.read(people[at], "acct/" + Logs.padded(random.nextInt(rows), 4))
                                        : Logs.read(
                                                (at - ACCESSES) / rows * DAY + 16 * HOUR + at % rows * 500L,
                                                "acct/" + Logs.padded(at % rows, 4)))
                        .findings())
                .filteredOn(finding -> finding.kind() == Kind.SWEEP)
                .singleElement()
                .extracting(finding -> finding.summary().toString(), STRING)
                .containsPattern("It runs (at least )?5 times");
    }

    /** In any zone, with quiet weekends or none; and on one working day an outage, a burst at any hour, or neither. */
    @Test
    void whatDepartsFromTheWeekIsTheOnlyOtherFinding() {
        Seeds.tryTables("have the right rhythm, and nothing else but their outage or burst", CalendarTest::fault);
    }

    @ParameterizedTest
    @ValueSource(ints = {9_066, 9_141})
    void aBurstOrAnOutageDoesNotChangeTheLengthOfADay(int seed) {
        assertThat(fault(new SplittableRandom(seed))).isEmpty();
    }

    private static Optional<String> fault(SplittableRandom random) {
        int days = random.nextInt(8, 25);
        long zone = random.nextInt(-8, 11) * HOUR;
        double weekend = random.nextInt(4) == 0 ? 1 : random.nextDouble(0.1, 0.55);
        Kind event = List.of(Kind.PERIODIC, Kind.BURST, Kind.QUIET_RANGE).get(random.nextInt(3));
        long start = random.longs(DAY, (days - 2) * DAY)
                .filter(time -> !isWeekend(time + zone)
                        && (event != Kind.QUIET_RANGE || Math.abs(hourOf(time + zone) - 10) < 1))
                .findFirst()
                .orElseThrow();
        TimeRange planted = new TimeRange(start, start + random.nextLong(5 * HOUR, 8 * HOUR));
        List<Finding> findings = findings(days, time -> {
            double usual = daylight(time + zone) * (isWeekend(time + zone) ? weekend : 1);
            return !planted.contains(time) || event == Kind.PERIODIC
                    ? usual
                    : event == Kind.BURST ? usual + 3 : usual / 20;
        });
        boolean right = findings.stream()
                        .map(Finding::kind)
                        .sorted()
                        .toList()
                        .equals(Stream.of(Kind.PERIODIC, event)
                                .distinct()
                                .sorted()
                                .toList())
                && findings.stream()
                        .allMatch(finding -> finding.kind() == Kind.PERIODIC
                                ? finding.summary().toString().contains("every day.")
                                        && finding.summary().toString().contains("weekend") == (weekend < 1)
                                : isAt(planted, finding.extent().time()));
        return right
                ? Optional.empty()
                : Optional.of(days + " days, weekend " + weekend + ", " + event + " at "
                        + Instant.ofEpochMilli(TestLog.START + start) + " for " + planted.length() / 60_000
                        + " min: " + findings.stream().map(Finding::summary).toList());
    }

    private static boolean isAt(TimeRange planted, TimeRange found) {
        return Math.abs(found.start() - TestLog.START - planted.start()) < HOUR
                && Math.abs(found.end() - TestLog.START - planted.end()) < HOUR;
    }

    private static double daylight(long time) {
        return 0.15 + Math.max(0, Math.sin(Math.PI * (hourOf(time) - 6) / 14));
    }

    private static double hourOf(long time) {
        return (double) ((TestLog.START + time) % DAY) / HOUR;
    }

    private static DayOfWeek dayOf(long time) {
        return Instant.ofEpochMilli(TestLog.START + time)
                .atOffset(ZoneOffset.UTC)
                .getDayOfWeek();
    }

    private static boolean isWeekend(long time) {
        return dayOf(time).compareTo(DayOfWeek.SATURDAY) >= 0;
    }

    private static List<Finding> findings(int days, LongToDoubleFunction load) {
        long[] times = times(days, load);
        SplittableRandom random = new SplittableRandom(-days);
        return Logs.diagnose(ACCESSES, at -> Logs.read(times[at], row(random))).findings();
    }

    private static String row(SplittableRandom random) {
        return "acct/" + Encodings.hex(Encodings.mix(random.nextInt(8_000)), 10);
    }

    /** From the relative load at each time into the log. The accesses come at random. */
    private static long[] times(int days, LongToDoubleFunction load) {
        SplittableRandom random = new SplittableRandom(days);
        double most = LongStream.range(0, days * DAY / HOUR)
                .mapToDouble(hour -> load.applyAsDouble(hour * HOUR))
                .max()
                .orElseThrow();
        return random.longs(0, days * DAY)
                .filter(time -> random.nextDouble(most) < load.applyAsDouble(time))
                .limit(ACCESSES)
                .sorted()
                .toArray();
    }
}
