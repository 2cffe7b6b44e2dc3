package dev.keyheat.advice;

import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two things happen in one calm table, at any keys and times. Each must get its finding and its times, and nothing else one. */
class PairedShapesTest {
    private static final int ACCESSES = 40_000;
    private static final int ROWS = 8_000;
    private static final long MILLIS = 1_200_000;

    enum Sort {
        SWEEP(Kind.SWEEP),
        HOT_ROW(Kind.HOT_ROW),
        HOT_RANGE(Kind.HOT_RANGE),
        SLOW_RANGE(Kind.SLOW_RANGE),
        FAILING_RANGE(Kind.FAILING_RANGE),
        QUIET_RANGE(Kind.QUIET_RANGE),
        BURST(Kind.BURST),
        RHYTHM(Kind.PERIODIC),
        TAIL(Kind.TIMESTAMP_FIRST),
        LARGE_ROWS(Kind.LARGE_ROW),
        SLOW_TABLE(Kind.SLOW_RANGE),
        FAILING_TABLE(Kind.FAILING_RANGE);

        final Kind kind;

        Sort(Kind kind) {
            this.kind = kind;
        }
    }

    private record Plant(Sort sort, int from, int to, long start, long end) {
        static Plant of(Sort sort, SplittableRandom random) {
            int rows = sort == Sort.LARGE_ROWS ? 60 : random.nextInt(ROWS / 20, ROWS / 8);
            int from = random.nextInt(ROWS - rows);
            long length = Math.round(
                    MILLIS * (sort == Sort.BURST ? random.nextDouble(0.03, 0.1) : random.nextDouble(0.15, 0.45)));
            long start = random.nextLong(MILLIS / 8, MILLIS - length);
            return new Plant(sort, from, from + rows, start, start + length);
        }

        boolean covers(int row, long time) {
            return time >= start
                    && time < end
                    && (sort == Sort.SLOW_TABLE || sort == Sort.FAILING_TABLE || (row >= from && row < to));
        }

        /** How far a finding's start or end is from its own. A rhythm fills the log. */
        long errorOf(Finding finding) {
            TimeRange time = finding.extent().time();
            return sort == Sort.RHYTHM
                    ? 0
                    : Math.max(
                            Math.abs(time.start() - TestLog.START - start), Math.abs(time.end() - TestLog.START - end));
        }
    }

    /** Writes a log. A row of -1 is a new one of the tail. */
    private record Writer(List<Plant> plants, List<String> keys, SplittableRandom random, Consumer<Access> sink) {
        void writeAll() {
            repeat(ACCESSES, () -> add(random.nextLong(MILLIS), random.nextInt(ROWS)));
            for (Plant plant : plants) {
                int usual = (int) (ACCESSES * (plant.end - plant.start) / MILLIS);
                LongSupplier during = () -> random.nextLong(plant.start, plant.end);
                switch (plant.sort) {
                    case SWEEP ->
                        IntStream.range(0, 2 * ROWS)
                                .forEach(at -> add(plant.start + (plant.end - plant.start) * at / (2 * ROWS), at / 2));
                    case HOT_ROW -> repeat(usual * 3 / 2, () -> add(during.getAsLong(), plant.from));
                    case HOT_RANGE ->
                        repeat(usual, () -> add(during.getAsLong(), random.nextInt(plant.from, plant.to)));
                    case BURST -> repeat(8 * usual, () -> add(during.getAsLong(), random.nextInt(ROWS)));
                    case RHYTHM ->
                        repeat(
                                ACCESSES * 3 / 5,
                                () -> add(
                                        random.nextInt(10) * MILLIS / 10 + random.nextLong(30_000, 55_000),
                                        random.nextInt(ROWS)));
                    case TAIL -> repeat(usual * 3 / 2, () -> add(during.getAsLong(), -1));
                    default -> {}
                }
            }
        }

        private static void repeat(int times, Runnable step) {
            IntStream.range(0, times).forEach(unused -> step.run());
        }

        private void add(long time, int row) {
            Predicate<Sort> is =
                    sort -> plants.stream().anyMatch(plant -> plant.sort == sort && plant.covers(row, time));
            boolean fails = (is.test(Sort.FAILING_RANGE) || is.test(Sort.FAILING_TABLE)) && random.nextInt(5) < 2;
            if (!is.test(Sort.QUIET_RANGE)) {
                sink.accept(with(
                                row < 0 ? write(time, "~log/" + (TestLog.START + time)) : read(time, keys.get(row)),
                                "status",
                                fails ? "503" : "200")
                        .status("status", fails)
                        .bytes(is.test(Sort.LARGE_ROWS) ? 400_000 : random.nextInt(300, 900))
                        .latencyMicros(random.nextLong(2_000, 4_000)
                                * (is.test(Sort.SLOW_RANGE) || is.test(Sort.SLOW_TABLE) ? 12 : 1)));
            }
        }
    }

    /** Times are in hundredths of the log. */
    @ParameterizedTest
    @CsvSource({
        "TAIL, 40, 80, QUIET_RANGE, 20, 50",
        "TAIL, 35, 80, FAILING_TABLE, 45, 62",
        "HOT_ROW, 20, 60, BURST, 35, 42",
        "RHYTHM, 0, 0, BURST, 70, 78",
        "SLOW_TABLE, 12, 47, QUIET_RANGE, 53, 89",
        "SWEEP, 13, 28, QUIET_RANGE, 60, 95",
        "LARGE_ROWS, 30, 60, SWEEP, 50, 80"
    })
    void neitherHidesTheOther(Sort one, int start, int end, Sort other, int otherStart, int otherEnd) {
        List<Plant> plants = List.of(
                new Plant(one, 1_000, one == Sort.LARGE_ROWS ? 1_060 : 1_800, start * MILLIS / 100, end * MILLIS / 100),
                new Plant(other, 5_000, 5_800, otherStart * MILLIS / 100, otherEnd * MILLIS / 100));

        assertThat(faultOf(plants, new SplittableRandom(1))).isEmpty();
    }

    @Test
    void aHotRangeDoesNotComeBackAtTheEdgeOfABurst() {
        List<Plant> plants = List.of(
                new Plant(Sort.HOT_RANGE, 5_929, 6_848, 732_000, 1_121_000),
                new Plant(Sort.BURST, 0, 0, 168_000, 257_250));

        assertThat(faultOf(plants, new SplittableRandom(1))).isEmpty();
    }

    @Test
    void anyTwoAreFound() {
        Seeds.tryTables(
                "have just their two findings",
                random -> faultOf(
                        random.ints(0, Sort.values().length).distinct().limit(2).boxed().toList().stream()
                                .map(at -> Plant.of(Sort.values()[at], random))
                                .toList(),
                        random));
    }

    /** Each start and end must be right to 3% of the log. */
    private static Optional<String> faultOf(List<Plant> plants, SplittableRandom random) {
        List<String> keys = Seeds.keys(ROWS, random);
        try (AccessIndex index = TestLog.index(sink -> new Writer(plants, keys, random, sink::accept).writeAll())) {
            Advice advice = Advisor.diagnose(index, 10, Progress.NONE);
            boolean right = advice.findings().size() == plants.size()
                    && plants.stream()
                            .allMatch(plant -> advice.findings().stream()
                                    .anyMatch(finding -> finding.kind() == plant.sort.kind
                                            && plant.errorOf(finding) <= MILLIS * 3 / 100));
            return right
                    ? Optional.empty()
                    : Optional.of(plants + ": "
                            + advice.findings().stream()
                                    .map(finding -> finding.kind().label() + " "
                                            + (finding.extent().time().start() - TestLog.START) + "-"
                                            + (finding.extent().time().end() - TestLog.START))
                                    .toList());
        }
    }
}
