package dev.keyheat.rekey;

import static dev.keyheat.TestLog.access;
import static dev.keyheat.access.Access.UNKNOWN;
import static dev.keyheat.access.Operation.READ;
import static dev.keyheat.access.Operation.SCAN;
import static dev.keyheat.access.Operation.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.index.Scratch;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilteredRowsTest {
    private static final int ROWS = 3_000;
    private static final int WRITES = 4_000;
    private static final int MOST_RUNS = 20;

    private record Write(int row, int zone, int day) {
        Access logged() {
            Access access = access(0, WRITE, key(row));
            access.columns().add("zone", String.valueOf(zone));
            access.columns().add("day", String.valueOf(day));
            return access;
        }
    }

    private static String key(int row) {
        return "row" + (10_000 + row);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"{zone}#{key}", "{key}#{zone}", "{zone}#{day}#{key}", "{key|salt:4}#{zone}#{key}", "{zone}"})
    void findsTheRowsThatTestingEveryWriteFinds(String text) {
        Random random = new Random(text.length());
        List<Write> writes = Stream.generate(
                        () -> new Write(random.nextInt(ROWS), random.nextInt(5), random.nextInt(4)))
                .limit(WRITES)
                .toList();
        KeyTemplate template = KeyTemplate.parse(text);
        // A reader can leave out other days only if the key holds the day. Otherwise the filter is still needed.
        boolean hasDay = text.contains("{day}");
        try (AccessIndex old = TestLog.index(sink -> {
                    writes.forEach(write -> sink.accept(write.logged()));
                    // A read has no columns, so it shares a row with a write and passes no filter.
                    random.ints(500, 0, ROWS).forEach(row -> sink.accept(access(1, READ, key(row))));
                });
                AccessIndex moved = moved(old, template);
                Scratch scratch = old.scratch()) {
            FilteredRows filtered = new FilteredRows(new Origins(old, moved), template, scratch, Progress.NONE);
            KeyBuilder builder = template.builder(old.delimiter());
            int[] newRanks = writes.stream()
                    .mapToInt(write -> builder.build(write.logged(), 0, 0) ? moved.rankOf(builder.key()) : -1)
                    .toArray();
            for (int tried = 0; tried < 100; tried++) {
                int from = random.nextInt(ROWS / 2);
                int to = from + 1 + random.nextInt(random.nextBoolean() ? 200 : ROWS);
                int zone = random.nextInt(6);
                int zones = 1 + random.nextInt(3);
                int day = random.nextInt(8);
                boolean anyDay = day > 3;
                String filter = "zone>=" + zone + " AND zone<" + (zone + zones) + (anyDay ? "" : " AND day=" + day);
                BitSet wanted = new BitSet();
                for (int at = 0; at < WRITES; at++) {
                    Write write = writes.get(at);
                    if (write.row >= from
                            && write.row < to
                            && write.zone >= zone
                            && write.zone < zone + zones
                            && (anyDay || !hasDay || write.day == day)) {
                        wanted.set(newRanks[at]);
                    }
                }
                KeyRange crossed = new KeyRange(old.rankOf(RowKey.of(key(from))), old.rankOf(RowKey.of(key(to))));
                assertThat(filtered.wantedBy(filter).find(crossed, MOST_RUNS))
                        .as(filter)
                        .isEqualTo(new FilteredRows.Found(
                                found(wanted).runs(), found(wanted).exact() && (anyDay || hasDay)));
            }
        }
    }

    @Test
    void keepingOnlyTheKeysColumnsChangesNoRequest() {
        Random random = new Random(1);
        AccessIndex old = TestLog.index(sink -> {
            for (int at = 0; at < 500; at++) {
                sink.accept(new Write(random.nextInt(300), random.nextInt(5), random.nextInt(4)).logged());
                sink.accept(access(at, READ, key(random.nextInt(300))));
                sink.accept(access(at, SCAN, key(random.nextInt(100)))
                        .scan(new Scan(RowKey.of(key(200)), UNKNOWN, UNKNOWN, "zone=1 AND day=" + at % 4)));
            }
        });
        KeyTemplate template = KeyTemplate.parse("{key|salt:3}#{zone}#{key}");
        try (Rekeyed whole = Rekeyed.of(old, template, Progress.NONE);
                Rekeyed lean = Rekeyed.withKeyColumnsOnly(old, template, Progress.NONE)) {
            assertThat(whole.index().columnNames()).containsExactly("zone", "day");
            assertThat(lean.index().columnNames()).containsExactly("zone");
            assertThat(requests(lean.index())).isEqualTo(requests(whole.index()));
        }
    }

    @Test
    void threadsThatShareTheScansMoveEachOnce() {
        int scans = 12_000;
        AccessIndex old = TestLog.index(sink -> {
            IntStream.range(0, 500).forEach(row -> sink.accept(new Write(row, row % 5, 0).logged()));
            IntStream.range(0, scans)
                    .forEach(at -> sink.accept(access(at, SCAN, key(at % 7 * 5))
                            .scan(new Scan(RowKey.of(key(400)), UNKNOWN, UNKNOWN, "zone=" + at % 5))));
        });
        try (Rekeyed rekeyed = Rekeyed.of(old, KeyTemplate.parse("{zone}#{key}"), Progress.NONE)) {
            List<String> found = new ArrayList<>();
            rekeyed.index()
                    .inTimeOrder(
                            one -> {
                                if (one.operation() == SCAN) {
                                    found.add(one.key() + " to " + one.scan().endKey());
                                }
                            },
                            Progress.NONE);
            assertThat(found)
                    .isEqualTo(IntStream.range(0, scans)
                            .mapToObj(at -> at % 5 + "#" + key(at % 7 * 5 + at % 5) + " to "
                                    + RowKey.of(at % 5 + "#" + key(395 + at % 5))
                                            .successor())
                            .toList());
        }
    }

    private static List<String> requests(AccessIndex index) {
        List<String> requests = new ArrayList<>();
        index.inTimeOrder(
                one -> requests.add(one.time() + " " + one.operation() + " " + one.key() + " " + one.scan()),
                Progress.NONE);
        return requests.stream().sorted().toList();
    }

    private static AccessIndex moved(AccessIndex old, KeyTemplate template) {
        return AccessIndex.of(
                (sinks, progress) -> {
                    new MovedRows(old, template, old::reader, new BitSet(), true, progress).feed(sinks);
                    return old.info();
                },
                Progress.NONE);
    }

    private static FilteredRows.Found found(BitSet rows) {
        List<KeyRange> runs = rows.stream()
                .filter(row -> row == 0 || !rows.get(row - 1))
                .mapToObj(row -> new KeyRange(row, rows.nextClearBit(row)))
                .toList();
        return runs.size() <= MOST_RUNS
                ? new FilteredRows.Found(runs, true)
                : new FilteredRows.Found(List.of(new KeyRange(rows.nextSetBit(0), rows.length())), false);
    }
}
