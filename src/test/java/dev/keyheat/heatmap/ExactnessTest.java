package dev.keyheat.heatmap;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.export.GridText;
import dev.keyheat.heatmap.KeyLabels.Label;
import dev.keyheat.heatmap.RandomLog.Line;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Breakdown;
import dev.keyheat.index.Breakdown.PrefixLoad;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import dev.keyheat.index.Summary;
import dev.keyheat.index.Summary.KeyLoad;
import java.io.ByteArrayOutputStream;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Grids and selections against a naive count. */
class ExactnessTest {
    @Property(seed = "1", tries = 120)
    void everyCellEqualsANaiveCount(@ForAll long seed, @ForAll Metric metric) {
        Random random = new Random(seed);
        RandomLog log = RandomLog.of(random);
        AccessIndex index = log.index();
        Grid grid = Grid.of(index, spec(log, index, random).withMetric(metric).fitting(30, 24), Progress.NONE);
        for (int band = 0; band < grid.bands().count(); band++) {
            for (int window = 0; window < grid.windows().count(); window++) {
                double expected = naive(metric, log, grid.cell(band, window));
                if (Double.isNaN(expected)) {
                    assertThat(grid.value(band, window)).isNaN();
                } else {
                    assertThat(grid.value(band, window)).isCloseTo(expected, within(1e-9));
                }
            }
        }
    }

    @Property(seed = "5", tries = 30)
    void anotherMetricIsCountedOnceAndAsItWouldBeAfresh(@ForAll long seed, @ForAll Metric metric) {
        AccessIndex index = RandomLog.of(new Random(seed)).index();
        Grid operations = Grid.of(index, GridSpec.of(index), Progress.NONE);
        Grid reads = operations.withMetric(Metric.READS, Progress.NONE);

        Grid other = reads.withMetric(metric, Progress.NONE);

        assertThat(csv(other)).isEqualTo(cells(index, metric));
        assertThat(reads.withMetric(metric, Progress.NONE)).isSameAs(other);
    }

    @Property(seed = "2", tries = 300)
    void cellsCoverTheViewportOnceAndAddUp(@ForAll long seed) {
        Random random = new Random(seed);
        RandomLog log = RandomLog.of(random);
        AccessIndex index = log.index();
        GridSpec spec = spec(log, index, random);
        Grid grid =
                random.nextBoolean() ? Grid.of(index, spec, Progress.NONE) : Grid.toDraw(index, spec, Progress.NONE);
        assertThat(grid.bands().keys()).isEqualTo(spec.viewport().keys());
        assertThat(grid.region().span(spec.viewport())).isEqualTo(grid.region());
        assertThat(grid.bands().count()).isLessThanOrEqualTo(spec.bands() == GridSpec.AUTOMATIC ? 1_000 : spec.bands());
        assertThat(grid.windows().length()).isGreaterThanOrEqualTo(index.clockStep());
        assertThat(grid.accesses()).isEqualTo(sum(log.in(grid.region()), line -> true, line -> 1));
        for (int band = 0; band < grid.bands().count(); band++) {
            assertThat(grid.bands().get(band).size()).isPositive();
        }
        assertCovers(
                new KeyLabels(grid, Look.of(Palette.LIGHT).words(grid), 0.03).roots(),
                grid.bands().keys());
    }

    @Property(seed = "3", tries = 40)
    void shufflingALogChangesNothing(@ForAll long seed, @ForAll Metric metric) {
        RandomLog log = RandomLog.of(new Random(seed));
        byte[] inOrder = cells(log.index(), metric);
        Collections.shuffle(log.lines(), new Random(seed));
        assertThat(cells(log.index(), metric)).isEqualTo(inOrder);
    }

    @Property(seed = "4", tries = 150)
    void aSelectionsFiguresEqualANaiveCount(@ForAll long seed) {
        Random random = new Random(seed);
        RandomLog log = RandomLog.of(random);
        AccessIndex index = log.index();
        Region region = log.region(index, random);
        List<Line> lines = log.in(region);
        Summary summary = Summary.of(index, region, 5, Progress.NONE);
        for (Operation operation : Operation.values()) {
            assertThat(summary.accesses(operation))
                    .isEqualTo(sum(lines, line -> line.operation() == operation, line -> 1));
        }
        assertThat(summary.bytesRead()).isEqualTo((long) naive(Metric.BYTES_READ, log, region));
        assertThat(summary.bytesWritten()).isEqualTo((long) naive(Metric.BYTES_WRITTEN, log, region));
        assertThat(summary.failures()).isEqualTo((long) naive(Metric.FAILURES, log, region));
        assertThat(summary.distinctKeys()).isEqualTo((int) naive(Metric.DISTINCT_ROWS, log, region));
        assertThat(summary.medianMicros()).isEqualTo(percentile(lines, 50));
        assertThat(summary.p99Micros()).isEqualTo(percentile(lines, 99));
        assertThat(summary.topKeys())
                .isEqualTo(lines.stream().collect(groupingBy(Line::key, summingLong(Line::count))).entrySet().stream()
                        .map(key -> new KeyLoad(log.keys().indexOf(key.getKey()), key.getValue()))
                        .sorted(Comparator.comparingLong(KeyLoad::accesses)
                                .reversed()
                                .thenComparing(KeyLoad::rank))
                        .limit(5)
                        .toList());

        List<PrefixLoad> prefixes = Breakdown.byPrefix(index, region, Progress.NONE);
        assertThat(prefixes.stream().mapToLong(PrefixLoad::accesses).sum()).isEqualTo(summary.accesses());
        assertThat(prefixes)
                .allSatisfy(prefix -> assertThat(prefix.accesses())
                        .isEqualTo(sum(
                                log.in(new Region(prefix.branch().keys(), region.time())), line -> true, line -> 1)));
        assertThat(Breakdown.earliest(index, region, 7, Progress.NONE))
                .map(index::time)
                .isEqualTo(lines.stream().map(Line::time).sorted().limit(7).toList());
    }

    private static GridSpec spec(RandomLog log, AccessIndex index, Random random) {
        int bands = random.nextBoolean() ? GridSpec.AUTOMATIC : 1 + random.nextInt(12);
        int depth = random.nextInt(3) > 0 ? GridSpec.AUTOMATIC : 1 + random.nextInt(3);
        return GridSpec.of(index).withViewport(log.region(index, random)).withBuckets(bands, depth, GridSpec.AUTOMATIC);
    }

    private static void assertCovers(List<Label> labels, KeyRange keys) {
        int next = keys.from();
        for (Label label : labels) {
            assertThat(label.keys().from()).isEqualTo(next);
            next = label.keys().to();
            if (!label.children().isEmpty()) {
                assertCovers(label.children(), label.keys());
            }
        }
        assertThat(next).isEqualTo(keys.to());
    }

    private static byte[] cells(AccessIndex index, Metric metric) {
        return csv(Grid.of(index, GridSpec.of(index).withMetric(metric), Progress.NONE));
    }

    private static byte[] csv(Grid grid) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        GridText.writeCsv(grid, out);
        return out.toByteArray();
    }

    private static double naive(Metric metric, RandomLog log, Region cell) {
        List<Line> lines = log.in(cell);
        Predicate<Line> writes = line -> line.operation().mutates();
        return switch (metric) {
            case OPERATIONS -> (double) sum(lines, line -> true, line -> 1);
            case READS -> (double) sum(lines, writes.negate(), line -> 1);
            case WRITES -> (double) sum(lines, writes, line -> 1);
            case BYTES_READ -> (double) sum(lines, writes.negate(), line -> Math.max(0, line.bytes()));
            case BYTES_WRITTEN -> (double) sum(lines, writes, line -> Math.max(0, line.bytes()));
            case MEAN_LATENCY -> latencies(lines).average().orElse(Double.NaN) / 1_000;
            case MAX_LATENCY -> latencies(lines).asDoubleStream().max().orElse(Double.NaN) / 1_000;
            case FAILURES -> (double) sum(lines, Line::failed, line -> 1);
            case DISTINCT_ROWS ->
                (double) lines.stream().map(Line::key).distinct().count();
            case ROWS_SCANNED ->
                (double) sum(
                        log.lines(),
                        line -> line.operation() == Operation.SCAN
                                && cell.time().contains(line.time()),
                        scan -> log
                                .keys()
                                .subList(cell.keys().from(), cell.keys().to())
                                .stream()
                                .filter(key -> key.equals(scan.key())
                                        || (key.compareTo(scan.key()) > 0 && key.compareTo(scan.scanEnd()) < 0))
                                .count());
        };
    }

    private static long sum(List<Line> lines, Predicate<Line> which, ToLongFunction<Line> each) {
        return lines.stream()
                .filter(which)
                .mapToLong(line -> line.count() * each.applyAsLong(line))
                .sum();
    }

    private static LongStream latencies(List<Line> lines) {
        return lines.stream()
                .filter(line -> line.micros() != Access.UNKNOWN)
                .flatMapToLong(line -> LongStream.generate(line::micros).limit(line.count()));
    }

    private static long percentile(List<Line> lines, int percent) {
        long[] sorted = latencies(lines).sorted().toArray();
        return sorted.length == 0 ? Access.UNKNOWN : sorted[(sorted.length * percent + 99) / 100 - 1];
    }
}
