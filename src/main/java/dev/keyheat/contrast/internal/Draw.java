package dev.keyheat.contrast.internal;

import dev.keyheat.access.Access;
import dev.keyheat.access.FurtherColumns;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.SplittableRandom;
import java.util.TreeSet;

/** One record that was drawn at random, decoded. */
record Draw(
        long time,
        double weight,
        String key,
        Operation operation,
        long latency,
        long bytes,
        Map<String, RowKey> columns) {
    /** Enough to measure a share to within some two percent. */
    private static final int WANTED = 2_000;

    /** Where so many tries give too few, the area is a sliver of its keys' records, and those few must do. */
    private static final int MOST_TRIES = 400_000;

    /** Records of an area. */
    static List<Draw> inside(AccessIndex index, Area area) {
        return among(index, area.strips().stream().map(Area.Strip::keys).toList(), area, true);
    }

    /** Records of the rest of the log. */
    static List<Draw> outside(AccessIndex index, Area area) {
        return among(index, List.of(index.whole().keys()), area, false);
    }

    private static List<Draw> among(AccessIndex index, List<KeyRange> ranges, Area area, boolean inside) {
        int[] before = new int[ranges.size() + 1];
        for (int at = 0; at < ranges.size(); at++) {
            before[at + 1] = before[at]
                    + index.firstRecord(ranges.get(at).to())
                    - index.firstRecord(ranges.get(at).from());
        }
        int all = before[ranges.size()];
        SplittableRandom random = new SplittableRandom(all);
        SortedSet<Integer> records = new TreeSet<>();
        boolean takesAll = all <= WANTED;
        for (int tried = 0;
                tried < (takesAll ? all : Math.min(MOST_TRIES, 4L * all)) && records.size() < WANTED;
                tried++) {
            int place = takesAll ? tried : random.nextInt(all);
            int found = Arrays.binarySearch(before, place);
            int range = found >= 0 ? found : -found - 2;
            int record = index.firstRecord(ranges.get(range).from()) + place - before[range];
            boolean held = inside
                    ? area.strips().get(range).holds(index.time(record))
                    : area.contains(index.rankAt(record), index.time(record));
            if (held == inside) {
                records.add(record);
            }
        }
        AccessIndex.Reader reader = index.reader();
        return records.stream()
                .map(record -> of(reader.read(index.rankAt(record), record)))
                .toList();
    }

    private static Draw of(Access access) {
        FurtherColumns further = access.columns();
        Map<String, RowKey> columns = new HashMap<>();
        for (int at = 0; at < further.size(); at++) {
            columns.put(further.name(at), RowKey.of(further.buffer(at), further.offset(at), further.length(at)));
        }
        return new Draw(
                access.time(),
                (double) access.count(),
                lowerCase(access.key()),
                access.operation(),
                access.latencyMicros(),
                access.bytes(),
                columns);
    }

    /** For looking for a column's value in a key. */
    static String lowerCase(RowKey bytes) {
        return new String(bytes.toBytes(), StandardCharsets.ISO_8859_1).toLowerCase(Locale.ROOT);
    }
}
