package dev.keyheat.advice;

import static dev.keyheat.advice.Logs.read;
import static dev.keyheat.advice.Logs.with;
import static dev.keyheat.advice.Logs.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Progress;
import dev.keyheat.contrast.internal.Area;
import dev.keyheat.index.AccessIndex;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random episodes and jobs in a calm table. {@code -Dtables=N} tries more; the build's few must all be right. */
class GeneratedCoursesTest {
    private static final int ACCESSES = 40_000;
    private static final int ROWS = 8_000;
    private static final long MILLIS = 1_200_000;

    /** A job that walks some rows, from one part of the keys to another, between two parts of the log. */
    private record Job(double from, double to, double start, double end) {}

    @ParameterizedTest
    @ValueSource(ints = {9_030, 9_063})
    void jobsThatRunSideBySideMakeNoHotRange(int seed) {
        assertThat(faultOfJobs(new SplittableRandom(seed))).isEmpty();
    }

    @Test
    void everyEpisodeOfARangeIsTimed() {
        Seeds.tryTables("have each episode timed", GeneratedCoursesTest::faultOfEpisodes);
    }

    @Test
    void jobsAreSweepsHoweverTheyCross() {
        Seeds.tryTables("with jobs are healthy, with only a sweep", GeneratedCoursesTest::faultOfJobs);
    }

    /** Two to five episodes, with pauses of 3% of the log or more. Each edge must be right to 1% of it. */
    private static Optional<String> faultOfEpisodes(SplittableRandom random) {
        List<String> keys = Seeds.keys(ROWS, random);
        Kind kind = List.of(Kind.HOT_RANGE, Kind.SLOW_RANGE, Kind.FAILING_RANGE, Kind.QUIET_RANGE)
                .get(random.nextInt(4));
        int rows = random.nextInt(ROWS / 20, ROWS / 8);
        int from = random.nextInt(ROWS - rows);
        int count = random.nextInt(2, 6);
        long[] edges = new long[2 * count];
        double at = random.nextDouble(0.05, 0.15);
        for (int edge = 0; edge < edges.length; edge++) {
            edges[edge] = Math.round(at * MILLIS);
            at += edge % 2 == 0 ? random.nextDouble(0.06, 0.45 / count) : random.nextDouble(0.03, 0.4 / count);
        }
        Advice advice = Logs.diagnose(ACCESSES, i -> {
            long time = i * MILLIS / ACCESSES;
            boolean during = LongStream.of(edges).filter(edge -> edge <= time).count() % 2 == 1;
            int row = during && kind == Kind.HOT_RANGE && random.nextBoolean()
                    ? from + random.nextInt(rows)
                    : during && kind == Kind.QUIET_RANGE
                            ? (from + rows + random.nextInt(ROWS - rows)) % ROWS
                            : random.nextInt(ROWS);
            boolean hit = during && row >= from && row < from + rows;
            boolean fails = hit && kind == Kind.FAILING_RANGE && random.nextBoolean();
            return with(read(time, keys.get(row)), "status", fails ? "503" : "200")
                    .status("status", fails)
                    .latencyMicros(random.nextLong(2_000, 4_000) * (hit && kind == Kind.SLOW_RANGE ? 15 : 1));
        });
        List<Finding> found = advice.findings();
        long[] seen = found.stream()
                .filter(finding -> finding.kind() == kind)
                .flatMap(finding -> Area.of(finding.regions()).times().stream())
                .flatMapToLong(time -> LongStream.of(time.start(), time.end()))
                .map(time -> time - TestLog.START)
                .toArray();
        boolean right = found.size() == 1
                && seen.length == edges.length
                && IntStream.range(0, seen.length).allMatch(edge -> Math.abs(seen[edge] - edges[edge]) <= MILLIS / 100);
        return right
                ? Optional.empty()
                : Optional.of(kind + " at " + Arrays.toString(edges) + ": " + DiagnosisTest.describe(advice) + " at "
                        + Arrays.toString(seen));
    }

    /** Two or three jobs, each over half of the keys or more, in either direction and at its own pace. */
    private static Optional<String> faultOfJobs(SplittableRandom random) {
        List<String> keys = Seeds.keys(ROWS, random);
        List<Job> jobs = Stream.generate(() -> {
                    double low = random.nextDouble(0.25);
                    double high = random.nextDouble(0.75, 1);
                    double start = random.nextDouble(0.5);
                    double end = start + random.nextDouble(0.2, 0.5);
                    return random.nextBoolean() ? new Job(low, high, start, end) : new Job(high, low, start, end);
                })
                .limit(random.nextInt(2, 4))
                .toList();
        try (AccessIndex index = TestLog.index(sink -> {
            IntStream.range(0, ACCESSES)
                    .forEach(i -> sink.accept(read(i * MILLIS / ACCESSES, keys.get(random.nextInt(ROWS)))));
            for (Job job : jobs) {
                int rows = (int) (Math.abs(job.to - job.from) * ROWS);
                for (int row = 0; row < rows; row++) {
                    double done = (double) row / rows;
                    long time = Math.round((job.start + done * (job.end - job.start)) * MILLIS);
                    String key = keys.get((int) ((job.from + done * (job.to - job.from)) * ROWS));
                    sink.accept(read(time, key));
                    sink.accept(write(time + 1, key));
                }
            }
        })) {
            return Optional.of(DiagnosisTest.describe(Advisor.diagnose(index, 10, Progress.NONE)))
                    .filter(found -> !found.equals("healthy sweep"))
                    .map(found -> jobs + ": " + found);
        }
    }
}
