package dev.keyheat.cluster;

import static dev.keyheat.TestLog.access;
import static dev.keyheat.access.Operation.READ;
import static dev.keyheat.access.Operation.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.internal.Store;
import dev.keyheat.index.AccessIndex;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Each store's way to split keys, and its limits. */
class StoresTest {
    private final Random random = new Random(1);

    private static AccessIndex log(IntFunction<Access> access) {
        return TestLog.index(sink -> IntStream.range(0, 24_000).mapToObj(access).forEach(sink::accept));
    }

    private static Replay on(Store store, AccessIndex index) {
        return Replay.of(index.withStore(store), 10, Progress.NONE);
    }

    private static long slowPeriods(Store store, AccessIndex index) {
        return on(store, index).periods().stream().filter(Period::isSlow).count();
    }

    private String anyKey(int among) {
        return "k" + (100_000 + random.nextInt(among));
    }

    @Test
    void aHotRangeThatStaysPutIsSplitAtOnceSlowlyOrNever() {
        // A period is five minutes, and the range turns hot in the ninth.
        AccessIndex index = log(i -> access(i * 300L, READ, anyKey(i >= 8_000 && i % 2 == 0 ? 40 : 20_000)));

        assertThat(slowPeriods(Store.BIGTABLE, index)).isLessThanOrEqualTo(1);
        assertThat(slowPeriods(Store.S3, index)).isBetween(6L, 8L);
        assertThat(slowPeriods(Store.HBASE, index)).isEqualTo(16);
        assertThat(slowPeriods(Store.REDIS, index)).isZero();
    }

    @ParameterizedTest
    @EnumSource(Store.class)
    void aTailIsSlowWhereKeysKeepTheirOrderAndRandomKeysAreSlowNowhere(Store store) {
        assertThat(slowPeriods(store, log(i -> access(i, WRITE, "k" + (100_000 + i)))))
                .isEqualTo(store.placement() == Placement.RANGE ? 23 : 0);
        assertThat(slowPeriods(store, log(i -> access(i, WRITE, anyKey(800_000)))))
                .isZero();
    }

    @Test
    void onHbaseTheNodeWithAHotRowKeepsItsShareOfTheRest() {
        AccessIndex index = log(i -> access(i, READ, i % 5 < 2 ? "hot" : anyKey(20_000)));

        assertThat(on(Store.BIGTABLE, index).effectiveNodes().orElseThrow()).isCloseTo(1 / 0.4, within(0.05));
        assertThat(on(Store.HBASE, index).effectiveNodes().orElseThrow()).isCloseTo(1 / (0.4 + 0.6 / 10), within(0.05));
    }

    @Test
    void tenBusySlotsNeverShareANode() {
        Replay replay = on(Store.REDIS, log(i -> access(i, READ, "{t" + i % 10 + "}" + anyKey(1_000))));

        assertThat(replay.effectiveNodes().orElseThrow()).isEqualTo(10);
    }

    @Test
    void s3IsFullWhenOnePrefixIsWhateverTheSizes() {
        AccessIndex index = log(i -> access(i / 8, WRITE, (i % 8 < 7 ? "up/" : "docs/") + anyKey(800_000))
                .bytes(i * 1_000L));

        Peak peak = on(Store.S3, index).peak(Capacity.S3_PREFIX).orElseThrow();

        assertThat(peak.rate()).isEqualTo(7_000);
        assertThat(peak.headroom()).isEqualTo(0.5);
        assertThat(peak.describeLoad()).contains("200% of what S3 serves for one partitioned prefix");
    }

    @Test
    void s3GetsNoHeadroomWhileItRefusesRequests() {
        AccessIndex index = log(i -> access(i, READ, "img/" + anyKey(9_000)).status("status", i % 10 < 3));

        Peak peak = on(Store.S3, index).peak(Capacity.S3_PREFIX).orElseThrow();

        assertThat(peak.hasHeadroomFigure()).isFalse();
        assertThat(peak.describeHeadroom()).startsWith("Yet 30% of the requests fail already");
    }

    @Test
    void anUnknownCapacityGivesARateAndNoHeadroom() {
        Peak peak = on(Store.HBASE, log(i -> access(i, READ, "a")))
                .peak(Capacity.UNKNOWN)
                .orElseThrow();

        assertThat(peak.describeLoad()).isEqualTo("The busiest node peaks at 1k/s.");
        assertThat(peak.describeHeadroom()).startsWith("Set a node's capacity");
    }

    @ParameterizedTest
    @CsvSource({
        "1.305, by 30%",
        "2.47, 2.4 times",
        "14, about 14 times",
        "287, about 280 times",
        "4850000, more than a thousand times"
    })
    void growthIsSaidAsPeopleSayIt(double headroom, String said) {
        assertThat(new Peak(new TimeRange(0, 1), 0, 1, 1 / headroom, Capacity.SSD).describeGrowth())
                .isEqualTo(said);
    }
}
