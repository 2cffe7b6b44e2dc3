package dev.keyheat.cluster;

import static dev.keyheat.TestLog.access;
import static dev.keyheat.access.Operation.READ;
import static dev.keyheat.access.Operation.SCAN;
import static dev.keyheat.access.Operation.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Progress;
import dev.keyheat.access.Scan;
import dev.keyheat.access.internal.Store;
import dev.keyheat.cluster.internal.Work;
import dev.keyheat.index.AccessIndex;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bytes, rows crossed and tablets touched in the replay. */
class WorkTest {
    private static final int RECORDS = 48_000;

    private final Random random = new Random(1);

    private static AccessIndex log(IntFunction<Access> access) {
        return TestLog.index(
                sink -> IntStream.range(0, RECORDS).mapToObj(access).forEach(sink::accept));
    }

    private static Replay replay(AccessIndex index) {
        return Replay.of(index, 10, Progress.NONE);
    }

    private Access anyRead(int time) {
        return access(time, READ, "k" + (100_000 + random.nextInt(20_000)));
    }

    private static double workOf(Access access) {
        return Work.of(TestLog.index(sink -> sink.accept(access))).of(0, 0);
    }

    @Test
    void aNodesSecondIsSeventeenThousandSmallReadsOrItsPublishedBytes() {
        assertThat(workOf(access(0, READ, "a").bytes(1_000).count(17_000))).isEqualTo(17_000);
        assertThat(workOf(access(0, READ, "a").bytes(220_000_000))).isCloseTo(17_000, within(1.0));
        assertThat(workOf(access(0, SCAN, "a").scan(new Scan(null, Access.UNKNOWN, 220_000, ""))))
                .isCloseTo(17_000, within(1.0));
    }

    @Test
    void aScanDoesNotCrossRowsThatAreWrittenLater() {
        Scan open = new Scan(null, Access.UNKNOWN, Access.UNKNOWN, "");
        AccessIndex index =
                log(i -> i == 0 || i == RECORDS - 1 ? access(i, SCAN, "a").scan(open) : access(i, WRITE, "k" + i));

        assertThat(Work.of(index).of(0, 0)).isEqualTo(1);
        assertThat(Work.of(index).of(0, 1)).isCloseTo(RECORDS * 17_000 / 220_000.0, within(2.0));
    }

    @Test
    void aFewRowsWithNearlyAllTheBytesAreHot() {
        AccessIndex index = log(i -> i % 100 == 0
                ? access(i, READ, "big" + i % 3).bytes(40_000_000)
                : anyRead(i).bytes(500));
        Replay replay = replay(index);

        assertThat(replay.effectiveNodes().orElseThrow()).isBetween(2.5, 3.2);
        assertThat(replay.hotRows().stream().map(HotRow::rank).distinct()).containsExactly(0, 1, 2);
        assertThat(replay.hotRows()).allMatch(row -> row.accesses() <= 7 && row.share() > 0.25);
        assertThat(replay.periods()).allMatch(period -> period.load() == 2_000 && period.work() > 60_000);
    }

    @Test
    void aTailOfLargeWritesIsSlowThoughItHasFewOfTheRequests() {
        Replay replay = replay(log(
                i -> i % 25 == 0 ? access(i, WRITE, "z" + (100_000 + i)).bytes(1_000_000) : anyRead(i)));

        assertThat(replay.effectiveNodes().orElseThrow()).isLessThan(2);
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "2, 0", "3, 0", "0, 0.0002", "0, 0.005", "0, 0.02", "0, 0.05", "0, 0.2"})
    void sizesThatFallByChanceMakeNoPeriodSlow(double spread, double hugeShare) {
        AccessIndex index = log(i -> anyRead(i)
                .bytes(
                        random.nextDouble() < hugeShare
                                ? 2_000_000_000
                                : (long) Math.exp(8 + spread * random.nextGaussian())));

        for (Store store : Store.values()) {
            Replay replay = replay(index.withStore(store));
            assertThat(replay.periods()).as(store.label()).noneMatch(Period::isSlow);
            assertThat(replay.hotRows()).isEmpty();
        }
    }

    @Test
    void rowsOfOneSizeSpreadAsTheyDoWithNoSize() {
        IntFunction<Access> fleet = i -> access(i, WRITE, (10_000 + i % 5_000) + "#" + (100 + i / 5_000));

        assertThat(replay(log(i -> fleet.apply(i).bytes(1_000 + 220_000_000 / 17)))
                        .effectiveNodes()
                        .orElseThrow())
                .isCloseTo(replay(log(fleet)).effectiveNodes().orElseThrow(), within(0.05));
    }

    @Test
    void aScanIsOneAccessAndARequestAtEachTablet() {
        Period period = withScans(new Scan(null, Access.UNKNOWN, 101, ""));
        double transfer = 100_000 / Work.BYTES_A_REQUEST;

        assertThat(period.tablets().stream().mapToDouble(Tablet::load).sum()).isCloseTo(2_000, within(1e-6));
        assertThat(period.work()).isCloseTo(1_998 + 2 * (period.tablets().size() + transfer), within(0.01));
    }

    @Test
    void aScanThatReturnsFewRowsWithNoFilterStaysAtItsFirstTablet() {
        assertThat(withScans(new Scan(null, Access.UNKNOWN, 1, "")).work()).isEqualTo(2_000);
    }

    private Period withScans(Scan scan) {
        return replay(log(i -> i % 1_000 == 0 ? access(i, SCAN, "a").scan(scan) : anyRead(i)))
                .periods()
                .get(0);
    }

    @Test
    void bytesFillAnHddNodeAtTheSpeedOfItsScans() {
        Peak peak = replay(log(i -> access(i, READ, "a").bytes(181_000)))
                .peak(Capacity.HDD)
                .orElseThrow();

        assertThat(peak.rate()).isEqualTo(1_000);
        assertThat(peak.utilisation()).isCloseTo(1_000 / 500.0 + 1, within(0.001));
    }
}
