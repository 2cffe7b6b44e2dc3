package dev.keyheat.index;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.ingest.FollowedLog;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.ui.SmallLogs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AppendedLinesTest {
    private static final String HEADER = "timestamp,row_key,operation,latency_ms,end_key,client,table\n";

    /** Two lots of lines, then one with no access, then several, of which one has no further column, then one. */
    private static final Set<Integer> STEPS_THAT_MERGE = Set.of(2, 3, 7, 8);

    @TempDir
    Path folder;

    /** Keys that recur and keys that are new, times that mostly rise, scans, quoted line breaks and bad lines. */
    @ParameterizedTest
    @CsvSource({"1, 40, '', 1", "2, 1000000, '', 1", "3, 300, k#1, 1", "4, 40, '', 3", "5, 300, k#1, 4"})
    void eachStepIsTheIndexOfTheWholeFile(long seed, int keys, String prefix, int tables) throws IOException {
        Random random = new Random(seed);
        LogFilter filter = new LogFilter(RowKey.of(prefix), LogFilter.ALL.time(), 1);
        Path file = Files.writeString(folder.resolve("a.csv"), HEADER + lines(random, 0, 7_000, keys, tables));
        LogFiles files = LogFiles.of(List.of(file), ReadOptions.DEFAULTS);
        try (FollowedLog followed = files.follow()) {
            followed.poll(Progress.NONE);
            Log log = Log.read(followed.all(), filter, Progress.NONE);
            List<AppendedLines> unmerged = new ArrayList<>();
            for (int step = 1; step <= 8; step++) {
                String more = switch (step) {
                    case 3 -> "no line of a log\n";
                    case 5 -> (TestLog.START + 100_001) + ",k#1,write,1,,,t0\n";
                    default ->
                        lines(
                                random,
                                7_000 + step * step * 2_000,
                                1 + random.nextInt(400),
                                keys,
                                step == 8 ? 1 : tables);
                };
                Files.writeString(file, more, StandardOpenOption.APPEND);
                followed.poll(Progress.NONE);
                AccessIndex open = log.index("t" + step % tables, Progress.NONE);
                unmerged.add(AppendedLines.read(followed.added().orElseThrow(), filter, log, open, Progress.NONE)
                        .orElseThrow());
                if (STEPS_THAT_MERGE.contains(step)) {
                    try (Log before = log;
                            open) {
                        log = AppendedLines.merge(before, open, unmerged, Progress.NONE);
                    }
                    unmerged.forEach(AppendedLines::close);
                    unmerged.clear();
                    assertSame(log, Log.read(files, filter, Progress.NONE));
                }
            }
        }
    }

    private static void assertSame(Log grown, Log whole) {
        assertThat(grown.tables()).isEqualTo(whole.tables());
        assertThat(grown.busiest(Progress.NONE).info())
                .isEqualTo(whole.busiest(Progress.NONE).info());
        for (Log.Table table : whole.tables()) {
            AccessIndex found = grown.index(table.name(), Progress.NONE);
            AccessIndex expected = whole.index(table.name(), Progress.NONE);
            assertThat(contents(found)).isEqualTo(contents(expected));
            assertThat(found.info()).isEqualTo(expected.info());
        }
    }

    @Test
    void whatCannotBeReadAloneIsNot() throws IOException {
        Path file = Files.writeString(folder.resolve("a.csv"), HEADER + lines(new Random(1), 0, 7_000, 40, 1));
        try (FollowedLog followed =
                LogFiles.of(List.of(file), ReadOptions.DEFAULTS).follow()) {
            followed.poll(Progress.NONE);
            Log log = Log.read(followed.all(), LogFilter.ALL, Progress.NONE);

            Files.writeString(file, (TestLog.START + 9) + ",k#1,read,1,,\"half of\n", StandardOpenOption.APPEND);
            followed.poll(Progress.NONE);
            assertThat(followed.added()).as("half a record").isEmpty();

            Files.writeString(file, "a record\"\n", StandardOpenOption.APPEND);
            followed.poll(Progress.NONE);
            assertThat(followed.added()).isPresent();

            Files.writeString(file, HEADER + TestLog.START + ",k#1,read,1,,web\n");
            followed.poll(Progress.NONE);
            assertThat(followed.added()).as("after a rotation").isEmpty();
            AccessSource otherTable = SmallLogs.of(
                    sink -> sink.accept(TestLog.access(0, Operation.READ, "k").table("other")));
            assertThat(read(otherTable, LogFilter.ALL, log)).isEmpty();
        }
    }

    private static Optional<AppendedLines> read(AccessSource added, LogFilter filter, Log log) {
        return AppendedLines.read(added, filter, log, log.busiest(Progress.NONE), Progress.NONE);
    }

    private static String lines(Random random, int start, int count, int keys, int tables) {
        StringBuilder lines = new StringBuilder();
        for (int line = 0; line < count; line++) {
            // Every time is odd or even by its line's lateness, and so no two of one key tie.
            long time = TestLog.START + (random.nextInt(20) == 0 ? -1 - 2L * (start + line) : 2L * (start + line));
            String key = "k#" + random.nextInt(keys + start / 100);
            boolean scans = random.nextInt(30) == 0;
            lines.append(String.join(
                            ",",
                            Long.toString(time),
                            key,
                            scans ? "scan" : "write",
                            Integer.toString(random.nextInt(1 + start / 10)),
                            scans ? "k#9" : "",
                            line % 50 == 7 ? "\"two\nlines\"" : "client-number-" + random.nextInt(9),
                            "t" + random.nextInt(tables)))
                    .append('\n');
        }
        return lines.toString();
    }

    private static List<Object> contents(AccessIndex index) {
        List<Object> contents = new ArrayList<>(List.of(
                index.keys(),
                index.accesses(),
                index.time(),
                index.clockStep(),
                Summary.of(index, index.whole(), 3, Progress.NONE)));
        AccessIndex.Reader reader = index.reader();
        for (int rank = 0; rank < index.keys(); rank++) {
            for (int record = index.firstRecord(rank); record < index.firstRecord(rank + 1); record++) {
                Access access = reader.read(rank, record);
                contents.add(Arrays.asList(
                        rank,
                        access.key(),
                        access.time(),
                        access.operation(),
                        access.latencyMicros(),
                        access.scan(),
                        access.columns().text("client"),
                        index.crossedKeys(rank, record)));
            }
        }
        return contents;
    }
}
