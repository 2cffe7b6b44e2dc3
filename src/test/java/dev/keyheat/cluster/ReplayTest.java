package dev.keyheat.cluster;

import static dev.keyheat.TestLog.access;
import static dev.keyheat.access.Operation.READ;
import static dev.keyheat.access.Operation.SCAN;
import static dev.keyheat.access.Operation.WRITE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Clock;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.SkippedLines;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import java.util.zip.CRC32;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayTest {
    private final Random random = new Random(1);

    /** One write a millisecond. */
    private static AccessIndex writes(int count, IntFunction<String> key) {
        return log(count, i -> access(i, WRITE, key.apply(i)));
    }

    private static AccessIndex log(int count, IntFunction<Access> access) {
        return TestLog.index(sink -> {
            for (int i = 0; i < count; i++) {
                sink.accept(access.apply(i));
            }
        });
    }

    private static String fixed(long number) {
        return Long.toString(1_000_000_000 + number);
    }

    private static Replay replay(AccessIndex index) {
        return Replay.of(index, 10, Progress.NONE);
    }

    private static double nodes(AccessIndex index) {
        return replay(index).effectiveNodes().orElseThrow();
    }

    @Property(seed = "20250115", tries = 40)
    void equalsThePlainModel(@ForAll long seed, @ForAll @IntRange(min = 1, max = 4) int nodes) {
        Random dice = new Random(seed);
        int count = 100 + dice.nextInt(8_000);
        int gap = List.of(3, 20, 900).get(dice.nextInt(3));
        int tails = 1 + dice.nextInt(5);
        double moving = dice.nextDouble();
        boolean scans = dice.nextBoolean();
        boolean sizes = dice.nextBoolean();
        AccessIndex index = log(count, i -> {
            long time = dice.nextInt(500) == 0 ? dice.nextLong() >> 20 : (long) i * gap;
            if (scans && dice.nextInt(20) == 0) {
                // Spans of a power of two keep every share exact, so that ties fall alike in both models.
                return access(time, SCAN, "0" + fixed(dice.nextInt(50)))
                        .scan(new Scan(null, 1L << dice.nextInt(8), dice.nextInt(200), ""));
            } else if (sizes && dice.nextInt(30) == 0) {
                return access(time, READ, "a" + fixed(dice.nextInt(4) == 0 ? dice.nextInt(700) : 7))
                        .bytes(1L << dice.nextInt(12, 28));
            }
            String key = dice.nextDouble() < moving ? (1 + dice.nextInt(tails)) + fixed(i) : "a" + fixed(i % 700);
            return access(time, WRITE, key).count(1 + dice.nextInt(3));
        });

        List<Double> expected = new PlainModel(index, nodes).effectiveNodes();

        List<Period> periods = Replay.of(index, nodes, Progress.NONE).periods();
        assertThat(periods).hasSameSizeAs(expected);
        for (int p = 0; p < periods.size(); p++) {
            assertThat(periods.get(p).effectiveNodes()).isCloseTo(expected.get(p), within(1e-9));
        }
    }

    @Test
    void aMovingTailKeepsOneNodeBusy() {
        assertThat(nodes(writes(24_000, i -> fixed(i / 1_000) + "#" + i % 1_000)))
                .isEqualTo(1);
        assertThat(nodes(writes(24_000, i -> fixed(99_999 - i)))).isEqualTo(1);
    }

    @Test
    void threeTailsKeepThreeNodesBusy() {
        assertThat(nodes(writes(24_000, i -> i % 3 + "#" + fixed(i)))).isCloseTo(3, within(0.01));
    }

    @Test
    void anIdentifierFirstFillsTheCluster() {
        assertThat(nodes(writes(24_000, i -> fixed(i % 1_000) + "#" + fixed(i / 1_000))))
                .isCloseTo(10, within(0.05));
    }

    @Test
    void chanceKeepsRandomKeysUnderTheFullCluster() {
        assertThat(nodes(writes(120_000, i -> fixed(random.nextInt(1_000_000)))))
                .isCloseTo(8.7, within(0.2));
    }

    @ParameterizedTest
    @CsvSource({"4, 4.0", "10, 8.8", "16, 7.9", "40, 8.8"})
    void moreSaltIsNotAlwaysBetter(int buckets, double expected) {
        AccessIndex salted = writes(96_000, i -> {
            CRC32 crc = new CRC32();
            crc.update(fixed(i).getBytes(UTF_8));
            return (100 + crc.getValue() % buckets) + fixed(i);
        });
        assertThat(nodes(salted)).isCloseTo(expected, within(0.45));
    }

    @Test
    void aFleetReportingInIdOrderIsSavedByTheSecondTry() {
        AccessIndex fleet = log(60_000, i -> access(i / 2, WRITE, fixed(i % 10_000) + "#" + fixed(i / 10_000)));
        assertThat(nodes(fleet)).isCloseTo(8, within(0.1));
    }

    @Test
    void aLeadingHourIsSlowAsEachHourStarts() {
        AccessIndex day = log(
                72_000,
                i -> access(i * 300L, WRITE, fixed(i / 12_000) + "#" + fixed(random.nextInt(500)) + "#" + fixed(i)));
        Replay replay = replay(day);
        assertThat(replay.periods().stream().filter(Period::isSlow))
                .hasSize(5)
                .allMatch(period -> period.time().start() % 3_600_000 == 0);
        assertThat(replay.effectiveNodes().orElseThrow()).isBetween(5.4, 6.3);
    }

    @Test
    void oneRowIsNeverSplit() {
        AccessIndex index = log(24_000, i -> access(i, READ, i % 5 < 2 ? fixed(500) : fixed(random.nextInt(9_000))));
        Replay replay = replay(index);
        assertThat(replay.effectiveNodes().orElseThrow()).isCloseTo(2.5, within(0.05));
        assertThat(replay.hotRows())
                .hasSize(24)
                .allMatch(row -> index.key(row.rank()).equals(RowKey.of(fixed(500))) && row.share() >= 0.4);
    }

    @Test
    void scansOfTheWholeTableLoadEveryNodeAndMakeNoRowHot() {
        Scan all = new Scan(null, Access.UNKNOWN, Access.UNKNOWN, "");
        Replay replay = replay(log(
                12_000,
                i -> i % 10 == 0
                        ? access(i, WRITE, fixed(random.nextInt(5_000)))
                        : access(i, SCAN, "0").scan(all)));
        assertThat(replay.hotRows()).isEmpty();
        assertThat(replay.effectiveNodes().orElseThrow()).isGreaterThan(9.5);
    }

    @Test
    void placementByHashIgnoresKeyOrder() {
        AccessIndex index = AccessIndex.of(
                (sinks, progress) -> {
                    var sink = sinks.get();
                    for (int i = 0; i < 12_000; i++) {
                        sink.accept(access(i, WRITE, fixed(i)));
                    }
                    return new LogInfo("cache", "redis", Clock.WALL, Placement.HASH, 1, SkippedLines.NONE, List.of());
                },
                Progress.NONE);
        assertThat(nodes(index)).isGreaterThan(9);
        assertThat(replay(index).periods().get(0).tablets()).isEmpty();
    }

    @Test
    void aSmallLogHasNoFigureButStillHasHotRows() {
        Replay replay = replay(writes(300, i -> i % 2 == 0 ? "hot" : fixed(i)));
        assertThat(replay.effectiveNodes()).isEmpty();
        assertThat(replay.peak(Capacity.SSD)).isEmpty();
        assertThat(replay.hotRows()).singleElement().matches(row -> row.accesses() == 150 && row.share() == 0.5);
    }

    @Test
    void tabletsCoverEveryKeyAndAddUpToTheirPeriod() {
        AccessIndex index = writes(6_000, i -> fixed(random.nextInt(3_000)));
        Period period = replay(index).periodAt(TestLog.START + 2_500).orElseThrow();
        List<Tablet> tablets = period.tablets();
        assertThat(tablets).hasSize(160);
        assertThat(tablets.stream().mapToInt(t -> t.keys().size()).sum()).isEqualTo(index.keys());
        assertThat(tablets.stream().mapToDouble(Tablet::load).sum()).isEqualTo(1_000);
        assertThat(tablets.stream()
                        .filter(t -> t.node() == 3)
                        .mapToDouble(Tablet::load)
                        .sum())
                .isEqualTo(period.load(3));
    }

    @Test
    void thePeakWeighsReadsAndWritesAgainstTheirOwnCapacities() {
        Replay replay = replay(log(5_000, i -> access(i, i % 4 == 0 ? READ : WRITE, fixed(i))));
        Peak peak = replay.peak(Capacity.HDD).orElseThrow();
        assertThat(peak.rate()).isEqualTo(1_000);
        assertThat(peak.utilisation()).isCloseTo(250 / 500.0 + 750 / 10_000.0, within(1e-9));
        assertThat(replay.peak(Capacity.custom(4_000)).orElseThrow().headroom()).isCloseTo(4, within(1e-9));
    }

    @Test
    void canBeCancelled() {
        AccessIndex index = writes(3_000, ReplayTest::fixed);
        assertThatThrownBy(() -> Replay.of(index, 10, () -> true)).isInstanceOf(CancellationException.class);
    }
}
