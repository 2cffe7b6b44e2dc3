package dev.keyheat.heatmap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AppendedCellsTest {
    private static final String HOT_KEY = "k#500";

    private final Random random = new Random(1);
    private final List<Access> earlier = accesses(2_000, 0, 60_000, 100, 900);
    private final AccessIndex index = indexOf(earlier);

    /** The later accesses have keys before, among and after the earlier ones, and some are late. */
    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ROWS_SCANNED")
    void eachCellIsThatOfAllTheAccesses(Metric metric) {
        List<Access> first = accesses(200, 55_000, 70_000, 0, 1_000);
        List<Access> second = accesses(200, 30_000, 75_000, 0, 1_000);
        List<Access> all =
                Stream.of(earlier, first, second).flatMap(List::stream).toList();
        Region part = new Region(new KeyRange(100, 400), new TimeRange(TestLog.START + 20_000, TestLog.START + 59_000));
        for (Region viewport : List.of(index.bulk(), part)) {
            Grid before = grid(GridSpec.of(index).withViewport(viewport).withMetric(metric));
            Grid after = plus(plus(before, first).orElseThrow(), second).orElseThrow();

            assertThat(after.bands()).isSameAs(before.bands());
            if (viewport.equals(part)) {
                assertThat(after.windows()).isEqualTo(before.windows());
            } else {
                assertThat(after.accesses()).isEqualTo(indexOf(all).accesses());
            }
            assertCellsHold(after, all);
        }
    }

    @Test
    void whatCannotBeAddedExactlyIsNot() {
        List<Access> later = accesses(10, 60_000, 61_000, 100, 900);
        Grid all = grid(GridSpec.of(index));
        assertThat(plus(all.withMetric(Metric.ROWS_SCANNED, Progress.NONE), later))
                .isEmpty();
        assertThat(plus(all, accesses(10, 900_000, 901_000, 100, 900)))
                .as("far later")
                .isEmpty();

        Grid keyByKey = grid(GridSpec.of(index).withViewport(new Region(new KeyRange(0, 5), index.time())));
        assertThat(plus(keyByKey, List.of(TestLog.access(0, Operation.READ, index.key(1) + "x"))))
                .as("a key between two bands of one")
                .isEmpty();

        AccessIndex withOutlier =
                indexOf(Stream.concat(earlier.stream(), accesses(1, 9_000_000, 9_000_001, 1, 2).stream())
                        .toList());
        assertThat(plus(Grid.toDraw(withOutlier, GridSpec.of(withOutlier), Progress.NONE), later))
                .as("towards an outlier")
                .isEmpty();
    }

    private void assertCellsHold(Grid grid, List<Access> all) {
        int width = grid.windows().count();
        Map<Integer, List<Access>> byCell = new HashMap<>();
        for (Access access : all) {
            if (grid.windows().time().contains(access.time())) {
                bandOf(grid, access.key())
                        .ifPresent(band -> byCell.computeIfAbsent(
                                        band * width + grid.windows().windowOf(access.time()),
                                        cell -> new ArrayList<>())
                                .add(access));
            }
        }
        List<List<Double>> expected = new ArrayList<>();
        List<List<Double>> actual = new ArrayList<>();
        for (int band = 0; band < grid.bands().count(); band++) {
            for (int window = 0; window < width; window++) {
                List<Access> own = byCell.getOrDefault(band * width + window, List.of());
                expected.add(
                        List.of(value(grid.metric(), own), value(Metric.OPERATIONS, own), value(Metric.FAILURES, own)));
                actual.add(List.of(grid.value(band, window), (double) grid.accesses(band, window), (double)
                        grid.failures(band, window)));
            }
        }
        assertThat(actual).isEqualTo(expected);
    }

    /** A new key goes with the old key before it, unless that has a band to itself. */
    private Optional<Integer> bandOf(Grid grid, RowKey key) {
        Bands bands = grid.bands();
        KeyRange shown = bands.keys();
        if (shown.size() < index.keys()
                && (key.compareTo(index.key(shown.from())) < 0 || key.compareTo(index.key(shown.to() - 1)) > 0)) {
            return Optional.empty();
        }
        int next = index.rankOf(key);
        boolean isOld = next < index.keys() && index.key(next).equals(key);
        int above = bands.bandOf(next - 1);
        return Optional.of(isOld || bands.get(above).size() == 1 ? bands.bandOf(next) : above);
    }

    private static double value(Metric metric, List<Access> accesses) {
        List<Access> timed = accesses.stream()
                .filter(access -> access.latencyMicros() != Access.UNKNOWN)
                .toList();
        if (metric == Metric.DISTINCT_ROWS) {
            return (double) accesses.stream().map(Access::key).distinct().count();
        }
        if (metric == Metric.MEAN_LATENCY) {
            return (double) timed.stream()
                            .mapToLong(access -> access.count() * access.latencyMicros())
                            .sum()
                    / (1_000 * value(Metric.OPERATIONS, timed));
        }
        if (metric == Metric.MAX_LATENCY) {
            return timed.stream()
                    .mapToDouble(access -> (double) access.latencyMicros() / 1_000)
                    .max()
                    .orElse(Double.NaN);
        }
        return (double) accesses.stream()
                .mapToLong(access -> access.count()
                        * switch (metric) {
                            case READS -> access.operation().mutates() ? 0 : 1;
                            case WRITES -> access.operation().mutates() ? 1 : 0;
                            case BYTES_READ -> access.operation().mutates() ? 0 : access.bytes();
                            case BYTES_WRITTEN -> access.operation().mutates() ? access.bytes() : 0;
                            case FAILURES -> access.failed() ? 1 : 0;
                            default -> 1;
                        })
                .sum();
    }

    /** A fifth go to one hot key. */
    private List<Access> accesses(int count, int start, int end, int firstKey, int endKey) {
        return Stream.generate(() -> TestLog.access(
                                random.nextInt(start, end),
                                random.nextBoolean() ? Operation.READ : Operation.WRITE,
                                random.nextInt(5) == 0
                                        ? HOT_KEY
                                        : "k#" + random.nextInt(firstKey, endKey)
                                                + (start > 0 && random.nextBoolean() ? "new" : ""))
                        .count(random.nextInt(1, 4))
                        .bytes(random.nextInt(1_000))
                        .latencyMicros(random.nextInt(4) == 0 ? Access.UNKNOWN : random.nextInt(50_000))
                        .status("status", start > 0 && random.nextInt(10) == 0))
                .limit(count)
                .toList();
    }

    private Grid grid(GridSpec spec) {
        return Grid.toDraw(index, spec, Progress.NONE);
    }

    private static Optional<Grid> plus(Grid grid, List<Access> accesses) {
        AccessIndex appended = indexOf(accesses);
        return grid.plus(Optional.of(appended), appended.time().end(), Progress.NONE);
    }

    private static AccessIndex indexOf(List<Access> accesses) {
        return TestLog.index(sink -> accesses.forEach(sink::accept));
    }
}
