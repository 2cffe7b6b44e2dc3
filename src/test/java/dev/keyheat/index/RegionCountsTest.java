package dev.keyheat.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Progress;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.internal.summary.RegionCounts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Regions of several batches against a plain walk over the records. */
class RegionCountsTest {

    @Property(seed = "1", tries = 40)
    void keysRangesAndFirstRecordsEqualAPlainCount(@ForAll long seed, @ForAll Logged.Shape shape) {
        Random random = new Random(seed);
        AccessIndex index = AccessIndex.of(Logged.source(Logged.random(seed, shape, 2_000), 1), Progress.NONE);
        int[] edges = IntStream.concat(IntStream.of(0, index.keys()), random.ints(6, 0, index.keys()))
                .sorted()
                .toArray();
        List<KeyRange> ranges = IntStream.range(1, edges.length)
                .filter(edge -> edge != 3)
                .mapToObj(edge -> new KeyRange(edges[edge - 1], edges[edge]))
                .toList();
        long start = index.time().start() + random.nextLong(1 + index.time().length() / 2);
        TimeRange time =
                new TimeRange(start, start + 1 + random.nextLong(index.time().length()));
        Region region = new Region(new KeyRange(edges[random.nextInt(2)], index.keys()), time);

        RegionCounts counts = RegionCounts.of(index, region, new RegionCounts.Wanted(4, ranges, 30), Progress.NONE);

        List<Integer> inside = IntStream.range(index.firstRecord(region.keys().from()), index.records())
                .filter(record -> time.contains(index.time(record)))
                .boxed()
                .toList();
        Map<Integer, Long> byKey =
                inside.stream().collect(Collectors.groupingBy(index::rankAt, Collectors.summingLong(index::count)));
        assertThat(counts.summary().distinctKeys()).isEqualTo(byKey.size());
        assertThat(counts.summary().topKeys())
                .isEqualTo(byKey.entrySet().stream()
                        .map(key -> new Summary.KeyLoad(key.getKey(), key.getValue()))
                        .sorted(Comparator.comparingLong((Summary.KeyLoad key) -> -key.accesses())
                                .thenComparingInt(Summary.KeyLoad::rank))
                        .limit(4)
                        .toList());
        assertThat(counts.ranges())
                .isEqualTo(ranges.stream()
                        .map(keys -> IntStream.range(keys.from(), keys.to())
                                .mapToLong(rank -> byKey.getOrDefault(rank, 0L))
                                .sum())
                        .toList());
        assertThat(counts.earliest())
                .isEqualTo(inside.stream()
                        .sorted(Comparator.comparingLong(index::time))
                        .limit(30)
                        .toList());
    }
}
