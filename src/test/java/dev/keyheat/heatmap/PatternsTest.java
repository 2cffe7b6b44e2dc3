package dev.keyheat.heatmap;

import static dev.keyheat.TestLog.access;
import static dev.keyheat.access.Operation.READ;
import static dev.keyheat.access.Operation.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.heatmap.KeyLabels.Label;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the main patterns look like under the rules for bands, windows and colour. */
class PatternsTest {
    /** The scale is purple below this position, and yellow above the next. */
    private static final double PURPLE = 0.3;

    private static final double YELLOW = 0.8;

    @ParameterizedTest(name = "{0} vehicles every {2} s for {1} s")
    @CsvSource({
        "500, 120, 1, '#'",
        "777, 90, 1, '#'",
        "50, 600, 1, '#'",
        "20, 300, 1, '#'",
        "1000, 240, 5, '#'",
        "300, 420, 7, '#'",
        "60, 400, 1, ''"
    })
    void theVehicleFirstIsCalmPurpleWithNoStripes(int vehicles, int seconds, int every, String delimiter) {
        assertCalm(gridOf(fleet(vehicles, seconds, every, (vehicle, time) -> vehicle + delimiter + time)));
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 10, 20, 30, 40})
    void aShortLogHasAWindowForEachReport(int every) {
        Grid grid = gridOf(fleet(2_000, 10 * every, every, (vehicle, time) -> vehicle + "#" + time));

        assertThat(grid.windows().length()).isEqualTo(1_000L * every);
        assertCalm(grid);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void neitherAFixedDelayNorAFleetThatIsOutOfStepMakesWindowsLong(boolean delay) {
        int gap = 300_000;
        Random random = new Random(5);
        try (AccessIndex index = TestLog.index(sink -> {
            for (int entity = 0; entity < 5_000; entity++) {
                long first = random.nextLong(delay ? 7L * gap : gap);
                for (int visit = 0; visit < (delay ? 2 : 8); visit++) {
                    sink.accept(access(first + (long) visit * gap, WRITE, "entity#" + entity));
                }
            }
        })) {
            assertThat(Grid.of(index, GridSpec.of(index), Progress.NONE)
                            .windows()
                            .length())
                    .isLessThanOrEqualTo(gap / 2);
        }
    }

    @Test
    void aFewGroupsAheadOfTheVehicleMakeNoStripesAtTheirBorders() {
        assertCalm(gridOf(fleet(
                1_000, 40, 1, (vehicle, time) -> Math.floorMod(vehicle.hashCode(), 7) + "#" + vehicle + "#" + time)));
    }

    @Test
    void aBucketThatStopsEarlyGoesDarkAndLightsUpNoNeighbour() {
        Grid grid = gridOf(TestLog.index(sink -> IntStream.range(0, 20_000)
                .filter(at -> at % 20 != 7 || at < 8_000)
                .forEach(at ->
                        sink.accept(access(10L * at, WRITE, (10 + at % 20) + "#" + (TestLog.START + 10L * at))))));

        assertThat(grid.bands().count()).isEqualTo(20);
        assertThat(grid.accesses(7, 1)).isEqualTo(grid.accesses(8, 1));
        assertThat(grid.accesses(7, grid.windows().count() - 2)).isZero();
    }

    private static void assertCalm(Grid grid) {
        ColourScale scale = ColourScale.of(List.of(grid), 0);
        double usual = scale.position(grid.value(0, 1));
        assertThat(usual).isBetween(0.1, PURPLE);
        for (int band = 0; band < grid.bands().count(); band++) {
            // The log starts and ends part of the way through the outer windows.
            for (int window = 1; window < grid.windows().count() - 1; window++) {
                assertThat(scale.position(grid.value(band, window))).isBetween(usual - 0.04, usual + 0.04);
            }
        }
    }

    @Test
    void theTimestampFirstIsOneYellowDiagonal() {
        Grid grid = gridOf(fleet(500, 120, 1, (vehicle, time) -> time + "#" + vehicle));
        ColourScale scale = ColourScale.of(List.of(grid), 0);
        for (int band = 0; band < grid.bands().count(); band++) {
            for (int window = 0; window < grid.windows().count(); window++) {
                double offDiagonal = Math.abs((band + 0.5) / grid.bands().count()
                        - (window + 0.5) / grid.windows().count());
                if (offDiagonal * grid.windows().count() < 0.5) {
                    assertThat(scale.position(grid.value(band, window))).isGreaterThan(YELLOW);
                } else {
                    assertThat(grid.value(band, window)).isZero();
                }
            }
        }
    }

    @Test
    void aHotRowHasABandToItselfAndNeverVanishes() {
        Random random = new Random(1);
        AccessIndex index = TestLog.index(sink -> IntStream.range(0, 30_000)
                .forEach(i -> sink.accept(
                        access(i * 10L, READ, "user#" + (i % 3 == 0 ? 5_432 : 1_000 + random.nextInt(9_000))))));
        Grid grid = Grid.of(index, GridSpec.of(index).withBuckets(1_000, 0, 0), Progress.NONE);
        int rank = index.rankOf(RowKey.of("user#5432"));
        assertThat(grid.bands().get(grid.bands().bandOf(rank))).isEqualTo(KeyRange.of(rank));
        for (int height = 3; height < 60; height++) {
            int[] pixels = new int[5 * height];
            Heatmap.of(grid, 0, Look.of(Palette.LIGHT)).cells().paint(pixels, 0, 5, 5, height);
            assertThat(Arrays.stream(pixels).filter(pixel -> (pixel >> 8 & 0xFF) > 0xE0))
                    .hasSize(5);
        }
    }

    @Test
    void groupingGivesABandToEachPrefix() {
        AccessIndex index = keys("/a", "/a/1", "/a/2/x", "/a/2/y", "/b.css", "/c/1", "/c/2");
        assertThat(firstKeys(index, 1)).containsExactly("/a", "/b.css", "/c/1");
        assertThat(firstKeys(index, 2)).containsExactly("/a", "/a/1", "/a/2/x", "/b.css", "/c/1", "/c/2");
        assertThat(firstKeys(keys("user10", "user11", "user20", "user3"), 1))
                .containsExactly("user10", "user20", "user3");
    }

    @Test
    void theTreeNamesTallPrefixesWholeAndGathersSmallOnes() {
        Grid types = gridOf(fleet(3, 100, 1, (vehicle, time) -> vehicle + "#" + time));
        assertThat(labels(types)).containsExactly("vehicle_00000#", "vehicle_00001#", "vehicle_00002#");
        Grid vehicles = gridOf(fleet(300, 60, 1, (vehicle, time) -> vehicle + "#" + time));
        assertThat(labels(vehicles)).hasSize(15).startsWith("vehicle_00000", "vehicle_00020", "vehicle_00040");
    }

    @Test
    void aYearsWindowsAreWeeksWhereTwoDaysWouldBeTooMany() {
        AccessIndex index = TestLog.index(sink ->
                IntStream.range(0, 5_000).forEach(i -> sink.accept(access(i * 6_307_201L, READ, "k" + i))));

        assertThat(Grid.of(
                                index,
                                GridSpec.of(index)
                                        .withBuckets(4, 0, GridSpec.AUTOMATIC)
                                        .fitting(500, 300),
                                Progress.NONE)
                        .windows()
                        .length())
                .isEqualTo(7 * 86_400_000L);
    }

    @Test
    void windowsAreNoFinerThanTheClockAndDaysStartInTheZone() {
        AccessIndex index = TestLog.index(sink ->
                IntStream.range(0, 5_000).forEach(i -> sink.accept(access(i / 50 * 3_600_000L, READ, "k" + i))));
        assertThat(Grid.of(index, GridSpec.of(index).withBuckets(0, 0, 1_000), Progress.NONE)
                        .windows()
                        .length())
                .isEqualTo(3_600_000);
        GridSpec days = GridSpec.of(index).withBuckets(0, 0, 86_400_000).withZone(ZoneId.of("Asia/Kolkata"));
        assertThat(Instant.ofEpochMilli(
                        Grid.of(index, days, Progress.NONE).windows().start()))
                .hasToString("2025-01-14T18:30:00Z");
    }

    /** Vehicles report in id order, spread over each interval. */
    private static AccessIndex fleet(int vehicles, int seconds, int every, BinaryOperator<String> key) {
        return TestLog.index(sink -> {
            for (int round = 0; round < seconds / every; round++) {
                for (int vehicle = 0; vehicle < vehicles; vehicle++) {
                    long millis = (round * (long) vehicles + vehicle) * every * 1_000 / vehicles;
                    String name = (key.apply("", "").isEmpty() ? "vehicle" : "vehicle_")
                            + Integer.toString(100_000 + vehicle).substring(1);
                    sink.accept(access(
                            millis, WRITE, key.apply(name, Long.toString((TestLog.START + millis) / 1_000))));
                }
            }
        });
    }

    private static AccessIndex keys(String... keys) {
        return TestLog.index(sink -> Arrays.stream(keys).forEach(key -> sink.accept(access(0, READ, key))));
    }

    private static Grid gridOf(AccessIndex index) {
        return Grid.of(index, GridSpec.of(index), Progress.NONE);
    }

    private static List<String> labels(Grid grid) {
        return new KeyLabels(grid, Look.of(Palette.LIGHT).words(grid), 0.04)
                .roots().stream().map(Label::text).toList();
    }

    private static List<String> firstKeys(AccessIndex index, int depth) {
        Bands bands = Grid.of(index, GridSpec.of(index).withBuckets(0, depth, 0), Progress.NONE)
                .bands();
        return IntStream.range(0, bands.count())
                .mapToObj(band -> index.key(bands.get(band).from()).toString())
                .toList();
    }
}
