package dev.keyheat.contrast.internal;

import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One record that was drawn at random, decoded. */
public record Draw(
        long time,
        double weight,
        String key,
        Operation operation,
        long latency,
        long bytes,
        boolean failed,
        ColumnValues columns) {
    /** Enough to measure a share to within some two percent. */
    private static final int WANTED = 2_000;

    /** Where so many tries give too few, the area is a sliver of its keys' records, and those few must do. */
    private static final int MOST_TRIES = 400_000;

    /** In milliseconds; not a number if none has one. */
    public static double meanLatency(Stream<Draw> draws) {
        return draws.filter(draw -> draw.latency >= 0)
                .mapToDouble(draw -> draw.latency / 1_000.0)
                .average()
                .orElse(Double.NaN);
    }

    /** Records of an area. */
    static List<Draw> inside(AccessIndex index, Area area) {
        List<Area.Strip> strips = area.strips();
        return among(
                index,
                strips.stream().map(Area.Strip::keys).toList(),
                (range, record) -> strips.get(range).holds(index.time(record)));
    }

    /** Records of the rest of the log. */
    static List<Draw> outside(AccessIndex index, Area area) {
        if (area.regions().stream()
                .anyMatch(region -> region.span(index.whole()).equals(region))) {
            return List.of();
        }
        return among(index, index.whole().keys(), record -> !area.holds(index, record));
    }

    /** Of those, the ones at its times or no further from one than that is long. */
    static List<Draw> around(AccessIndex index, Area area) {
        KeyRange keys = index.whole().keys();
        Area near = Area.of(area.times().stream()
                .map(time -> new Region(keys, new TimeRange(time.start() - time.length(), time.end() + time.length())))
                .toList());
        return among(index, keys, record -> near.holds(index, record) && !area.holds(index, record));
    }

    /** Those records of some keys that pass a test. */
    public static List<Draw> among(AccessIndex index, KeyRange keys, IntPredicate wanted) {
        return among(index, List.of(keys), (range, record) -> wanted.test(record));
    }

    @FunctionalInterface
    private interface Wanted {
        boolean test(int range, int record);
    }

    private static List<Draw> among(AccessIndex index, List<KeyRange> ranges, Wanted wanted) {
        int[] before = new int[ranges.size() + 1];
        for (int at = 0; at < ranges.size(); at++) {
            before[at + 1] = before[at]
                    + index.firstRecord(ranges.get(at).to())
                    - index.firstRecord(ranges.get(at).from());
        }
        int all = before[ranges.size()];
        SplittableRandom random = new SplittableRandom(all);
        boolean takesAll = all <= WANTED;
        int[] records = IntStream.range(0, takesAll ? all : (int) Math.min(MOST_TRIES, 4L * all))
                .map(tried -> takesAll ? tried : random.nextInt(all))
                .map(place -> {
                    int found = Arrays.binarySearch(before, place);
                    int range = found >= 0 ? found : -found - 2;
                    int record = index.firstRecord(ranges.get(range).from()) + place - before[range];
                    return wanted.test(range, record) ? record : -1;
                })
                .filter(record -> record >= 0)
                .distinct()
                .limit(WANTED)
                .toArray();
        Arrays.sort(records);
        AccessIndex.Reader reader = index.reader();
        ColumnValues.Copier copier = new ColumnValues.Copier();
        return Arrays.stream(records)
                .mapToObj(record -> of(reader.read(index.rankAt(record), record), copier))
                .toList();
    }

    private static Draw of(Access access, ColumnValues.Copier copier) {
        return new Draw(
                access.time(),
                (double) access.count(),
                lowerCase(access.key()),
                access.operation(),
                access.latencyMicros(),
                access.bytes(),
                access.failed(),
                copier.copy(access.columns()));
    }

    /** For looking for a column's value in a key. */
    static String lowerCase(RowKey bytes) {
        return new String(bytes.toBytes(), StandardCharsets.ISO_8859_1).toLowerCase(Locale.ROOT);
    }
}
