package dev.keyheat.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.internal.rows.ColumnNames;
import dev.keyheat.index.internal.storage.MemoryBudget;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AccessIndexTest {
    private static final Path TEMPORARY = Path.of(System.getProperty("java.io.tmpdir"));

    /** From a heap that spills everything and merges two runs at a time, to one that holds a log in one run. */
    private static final long[] HEAPS = {100_000, 2_000_000, 12_000_000, 1L << 30};

    @Property(seed = "7", tries = 150, shrinking = ShrinkingMode.OFF)
    void answersAsASortedListDoes(
            @ForAll long seed, @ForAll Logged.Shape shape, @ForAll @IntRange(min = 1, max = 3_000) int size) {
        List<Logged> log = Logged.random(seed, shape, size);
        try (AccessIndex index = index(log, HEAPS[Math.floorMod(seed, HEAPS.length)], 2)) {
            assertMatches(index, log);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"FEW_BYTES", "ENTITY_AND_TIME", "ALL_EQUAL"})
    void aLogThatThreadsMergeInPartsIsAsExact(Logged.Shape shape) {
        List<Logged> log = Logged.random(3, shape, 70_000);
        try (AccessIndex index = index(log, shape == Logged.Shape.ALL_EQUAL ? 1L << 30 : 4_000_000, 2)) {
            assertMatches(index, log);
        }
    }

    @Property(seed = "11", tries = 40, shrinking = ShrinkingMode.OFF)
    void neitherTheOrderOfLinesNorThreadsNorMemoryChangeAnything(@ForAll long seed, @ForAll Logged.Shape shape) {
        List<Logged> log = Logged.random(seed, shape, 1_000);
        List<Logged> shuffled = new ArrayList<>(log);
        Collections.shuffle(shuffled, new Random(seed));
        try (AccessIndex one = index(log, 1L << 30, 1);
                AccessIndex other = index(shuffled, 500_000, 3)) {
            assertThat(Logged.in(other)).isEqualTo(Logged.in(one));
            assertThat(other.columnNames()).isEqualTo(one.columnNames());
        }
    }

    @Test
    void furtherColumnsKeepTheLogsOrderWhenTheFirstLinesLackSome() {
        AccessIndex index = TestLog.index(sink -> {
            Access access = TestLog.access(0, Operation.READ, "a");
            access.columns().add("make", "kia");
            sink.accept(access);
            access = TestLog.access(1, Operation.READ, "b");
            access.columns().add("zone", "eu");
            access.columns().add("make", "vw");
            sink.accept(access);
        });
        assertThat(index.columnNames()).containsExactly("zone", "make");
    }

    @Test
    void columnsWithoutEndAreCutOffWithAWarning() {
        AccessIndex index = TestLog.index(sink -> {
            for (int i = 0; i < ColumnNames.MOST + 5; i++) {
                Access access = TestLog.access(i, Operation.READ, "a");
                access.columns().add("field" + i, "x");
                sink.accept(access);
            }
        });
        assertThat(index.columnNames()).hasSize(ColumnNames.MOST);
        assertThat(index.reader().read(0, 4_000).columns().text("field4000")).isEqualTo("x");
        assertThat(index.info().warnings()).singleElement().asString().contains("more than 4,096 further columns");
    }

    @Test
    void wildTimestampsLieOutsideTheBulk() {
        AccessIndex index = overTenMinutesAnd(-TestLog.START, 86_400_000L * 365 * 70);
        assertThat(index.time().start()).isZero();
        assertThat(index.bulk().time()).isEqualTo(new TimeRange(TestLog.START, TestLog.START + 599_001));
        assertThat(index.info().warnings())
                .singleElement()
                .asString()
                .startsWith(
                        "2 timestamps lie far from the rest of the log, which runs from 2025-01-15 10:00:00 to 10:09:59");
    }

    @Test
    void aTailThatThinsOutIsPartOfTheBulk() {
        AccessIndex index = overTenMinutesAnd(3_600_000, 20_000_000, 100_000_000);
        assertThat(index.bulk()).isEqualTo(index.whole());
        assertThat(index.info().warnings()).isEmpty();
    }

    private static AccessIndex overTenMinutesAnd(long... others) {
        return TestLog.index(sink -> {
            for (int second = 0; second < 600; second++) {
                sink.accept(TestLog.access(1_000L * second, Operation.READ, "key" + second % 7));
            }
            for (long millis : others) {
                sink.accept(TestLog.access(millis, Operation.READ, "key0"));
            }
        });
    }

    private static AccessIndex index(List<Logged> log, long heap, int threads) {
        MemoryBudget budget = new MemoryBudget(heap, threads, TEMPORARY);
        try (Log read = Log.read(Logged.source(log, threads), LogFilter.ALL, Progress.NONE, budget)) {
            return read.busiest(Progress.NONE);
        }
    }

    private static void assertMatches(AccessIndex index, List<Logged> log) {
        List<Logged> records = Logged.in(index);
        assertThat(records)
                .isSortedAccordingTo(Comparator.comparing(Logged::key).thenComparingLong(Logged::time));
        assertThat(counted(records).equals(counted(log))).as("the same records").isTrue();

        List<RowKey> keys =
                List.copyOf(new TreeSet<>(log.stream().map(Logged::key).toList()));
        assertThat(index.keys()).isEqualTo(keys.size());
        Random random = new Random(log.size());
        for (int i = 0; i < 200; i++) {
            int record = random.nextInt(records.size());
            Logged expected = records.get(record);
            int rank = placeOf(expected.key(), keys);
            assertThat(index.rankAt(record)).isEqualTo(rank);
            assertThat(index.key(rank)).isEqualTo(expected.key());
            assertThat(index.rankOf(expected.key().successor())).isEqualTo(rank + 1);
            RowKey prefix =
                    expected.key().slice(0, random.nextInt(expected.key().length() + 1));
            assertThat(index.rankOf(prefix)).isEqualTo(placeOf(prefix, keys));
            assertThat(index.keysWithPrefix(prefix, i % 2 == 0 ? rank : random.nextInt(keys.size())))
                    .isEqualTo(index.keysWithPrefix(prefix));
            assertThat(index.scan(record)).isEqualTo(expected.scan());
            assertThat(index.crossedKeys(rank, record)).isEqualTo(crossed(expected.scan(), rank, keys));
        }
        assertTotalsMatch(index, log);

        List<Logged> byTime = new ArrayList<>();
        index.inTimeOrder(access -> byTime.add(Logged.of(access)), Progress.NONE);
        records.sort(Comparator.comparingLong(Logged::time));
        assertThat(byTime.equals(records)).as("in time order").isTrue();
    }

    private static void assertTotalsMatch(AccessIndex index, List<Logged> log) {
        for (Operation operation : Operation.values()) {
            assertThat(index.accesses(operation))
                    .isEqualTo(log.stream()
                            .filter(one -> one.operation() == operation)
                            .mapToLong(Logged::count)
                            .sum());
        }
        var times = log.stream().mapToLong(Logged::time).summaryStatistics();
        assertThat(index.time()).isEqualTo(new TimeRange(times.getMin(), times.getMax() + 1));
        BigInteger step = log.stream()
                .map(one -> BigInteger.valueOf(one.time() - times.getMin()))
                .reduce(BigInteger.ZERO, BigInteger::gcd);
        assertThat(index.clockStep()).isEqualTo(Math.max(1, step.longValue()));
        assertThat(index.longestKey())
                .isEqualTo(
                        log.stream().mapToInt(one -> one.key().length()).max().orElseThrow());
        assertThat(index.hasBytes()).isEqualTo(log.stream().anyMatch(one -> one.bytes() >= 0));
        assertThat(index.hasLatency()).isEqualTo(log.stream().anyMatch(one -> one.latency() >= 0));
    }

    private static KeyRange crossed(Scan scan, int rank, List<RowKey> keys) {
        int end = scan == null ? 0 : scan.endKey() == null ? keys.size() : placeOf(scan.endKey(), keys);
        if (scan != null && scan.limit() > 0 && scan.filter().isEmpty()) {
            end = Math.min(end, rank + (int) scan.limit());
        }
        return new KeyRange(rank, Math.max(rank + 1, end));
    }

    private static int placeOf(RowKey key, List<RowKey> keys) {
        int found = Collections.binarySearch(keys, key);
        return found >= 0 ? found : -found - 1;
    }

    private static Map<Logged, Long> counted(List<Logged> log) {
        return log.stream().collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    }
}
