package dev.keyheat.heatmap;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.Region;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Cells from the summary against the same cells counted record by record. */
class CountTableTest {

    @Property(seed = "1", tries = 200)
    void itGivesTheCellsThatTheRecordsGive(@ForAll long seed, @ForAll boolean failures) {
        Random random = new Random(seed);
        RandomLog log = RandomLog.of(random);
        AccessIndex index = log.index();
        Region region = log.region(index, random);
        long step = 1 + index.time().length() / (1 + random.nextInt(300));
        // Sometimes the slots leave out some of the log, as they do its outlying times.
        Windows slots = Windows.covering(random.nextBoolean() ? index.time() : region.time(), step, 0);
        Windows windows = Windows.covering(region.time(), step * (1 + random.nextInt(7)), step * random.nextInt(5));
        Assume.that(CountTable.makeUp(slots, windows, index));
        Bands bands = new Bands(IntStream.concat(
                        IntStream.of(region.keys().from(), region.keys().to()),
                        random.ints(
                                random.nextInt(12),
                                region.keys().from(),
                                region.keys().to()))
                .sorted()
                .toArray());
        Metric metric = failures ? Metric.FAILURES : Metric.OPERATIONS;

        Cells summed = new CountTable(index, 1 + random.nextInt(20), slots, Progress.NONE)
                .count(index, metric, bands, windows, Progress.NONE);

        Cells counted = new CellCounter(index, bands, windows).count(metric, Progress.NONE);
        assertThat(summed.values()).isEqualTo(counted.values());
        assertThat(summed.accesses()).isEqualTo(counted.accesses());
        assertThat(summed.failures()).isEqualTo(counted.failures());
    }

    @Test
    void aLargeLogIsSummarisedWhenItIsCountedAgainInWindowsOfWholeSlots() {
        AccessIndex index = TestLog.index(sink -> {
            Access access = new Access();
            for (int i = 0; i < 600_000; i++) {
                sink.accept(access.start(i, Operation.READ).key(new byte[] {(byte) i, (byte) (i / 7)}, 0, 2));
            }
        });
        Bands bands = new Bands(0, 17, index.keys() / 3, index.keys());
        Windows seconds = Windows.covering(index.time(), 5_000, 0);

        assertThat(CountTable.toCount(index, bands, seconds, Progress.NONE)).isEmpty();
        assertThat(CountTable.toCount(index, bands, seconds, Progress.NONE)).isPresent();
        assertThat(Cells.of(index, Metric.OPERATIONS, bands, seconds, Progress.NONE)
                        .values())
                .isEqualTo(new CellCounter(index, bands, seconds)
                        .count(Metric.OPERATIONS, Progress.NONE)
                        .values());
        assertThat(CountTable.toCount(index, bands, Windows.covering(index.time(), 5_050, 0), Progress.NONE))
                .isEmpty();
        assertThat(CountTable.toCount(index, bands, Windows.covering(index.time(), 5_000, 50), Progress.NONE))
                .isEmpty();
    }
}
