package dev.keyheat.heatmap;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.TimeRange;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Region;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A seeded log of awkward keys, held as plain objects that tests can count in the slow, obvious way. */
record RandomLog(List<Line> lines, List<RowKey> keys) {
    record Line(long time, RowKey key, Operation operation, long count, long bytes, long micros, RowKey scanEnd) {
        boolean failed() {
            return bytes % 3 == 0;
        }
    }

    private static final String[] PIECES = {"a", "b", "ab", "#", "#", "/", "7", "42", "é", "車", "\\x00", "\\xFF", "!"};

    static RandomLog of(Random random) {
        int longestKey = 1 + random.nextInt(6);
        long step = new long[] {1, 7, 1_000, 60_000}[random.nextInt(4)];
        int heaviest = random.nextBoolean() ? 1 : 9;
        List<Line> lines = new ArrayList<>();
        for (int left = 1 + random.nextInt(random.nextBoolean() ? 20 : 1_500); left > 0; left--) {
            lines.add(new Line(
                    TestLog.START + step * random.nextInt(300),
                    random.nextInt(5) == 0 ? RowKey.of("ab#7") : key(random, longestKey),
                    List.of(Operation.values()).get(random.nextInt(4)),
                    1 + random.nextInt(heaviest),
                    random.nextInt(4) == 0 ? Access.UNKNOWN : random.nextInt(500),
                    random.nextInt(4) == 0 ? Access.UNKNOWN : random.nextInt(2_000),
                    key(random, 2)));
        }
        return new RandomLog(
                lines, lines.stream().map(Line::key).distinct().sorted().toList());
    }

    AccessIndex index() {
        return TestLog.index(sink -> lines.forEach(line -> sink.accept(new Access()
                .start(line.time, line.operation)
                .key(line.key)
                .count(line.count)
                .bytes(line.bytes)
                .latencyMicros(line.micros)
                .status("status", line.failed())
                .scan(
                        line.operation == Operation.SCAN
                                ? new Scan(line.scanEnd, Access.UNKNOWN, Access.UNKNOWN, "")
                                : null))));
    }

    /** All of the log, or as often a random part of it. */
    Region region(AccessIndex index, Random random) {
        if (random.nextBoolean()) {
            return index.whole();
        }
        int from = random.nextInt(keys.size());
        long start = index.time().start() + random.nextLong(index.time().length());
        return new Region(
                new KeyRange(from, from + 1 + random.nextInt(keys.size() - from)),
                new TimeRange(start, start + 1 + random.nextLong(index.time().end() - start)));
    }

    List<Line> in(Region region) {
        RowKey first = keys.get(region.keys().from());
        RowKey last = keys.get(region.keys().to() - 1);
        return lines.stream()
                .filter(line -> region.time().contains(line.time)
                        && line.key.compareTo(first) >= 0
                        && line.key.compareTo(last) <= 0)
                .toList();
    }

    private static RowKey key(Random random, int longest) {
        StringBuilder text = new StringBuilder();
        for (int pieces = random.nextInt(longest + 1); pieces > 0; pieces--) {
            text.append(PIECES[random.nextInt(PIECES.length)]);
        }
        return RowKey.ofEscaped(text.toString());
    }
}
