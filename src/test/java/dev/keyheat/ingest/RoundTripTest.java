package dev.keyheat.ingest;

import static dev.keyheat.ingest.Logs.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Clock;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Placement;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.SkippedLines;
import dev.keyheat.export.AccessCsv;
import dev.keyheat.index.AccessIndex;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** What Keyheat writes as CSV reads back with nothing lost. */
class RoundTripTest {
    private static final String AWKWARD = "ab1=+-@,;\" \\x\n\t#ë|{";
    private static final List<String> NAMES = List.of(
            "city",
            "size",
            "count",
            "row_key",
            "Timestamp",
            "key",
            "type",
            "=sum",
            "x_escaped",
            "col:y",
            " a, b ",
            "7",
            "keyheat_clock");

    @Property(seed = "1", tries = 200)
    void anyLogReadsBackTheSame(@ForAll long seed) {
        LogInfo info = new LogInfo(
                "log",
                "csv",
                List.of(Clock.values()).get(Math.floorMod(seed, 3)),
                List.of(Placement.values()).get(Math.floorMod(seed, 2)),
                1 + Math.floorMod(seed, 5),
                SkippedLines.NONE,
                List.of());
        AccessSource source = (sinks, progress) -> {
            Random random = new Random(seed);
            AccessSink sink = sinks.get();
            IntStream.rangeClosed(0, random.nextInt(5)).forEach(record -> sink.accept(access(random)));
            return info;
        };
        ByteArrayOutputStream csv = new ByteArrayOutputStream();
        try (AccessIndex index = AccessIndex.of(source, Progress.NONE)) {
            AccessCsv.write(index, csv, Progress.NONE);
        }

        Logs.Result back = Logs.read(csv.toByteArray(), ReadOptions.DEFAULTS.withStrict(true));
        assertThat(back.accesses())
                .as(csv.toString(UTF_8))
                .containsExactlyInAnyOrderElementsOf(Logs.read(source).accesses());
        assertThat(back.times()).map(Instant::parse).isSorted();
        assertThat(back.info())
                .extracting(LogInfo::clock, LogInfo::placement, LogInfo::sampleEvery)
                .containsExactly(info.clock(), info.placement(), info.sampleEvery());
        CsvReader.builder()
                .ofCsvRecord(csv.toString(UTF_8))
                .forEach(row -> assertThat(row.getFields()).noneMatch(cell -> cell.matches("[=+@].*|-.*[^\\d].*")));
    }

    @Test
    void aLogThatNamesNoOperationsStillNamesNone() {
        String log = "timestamp,row_key\n2025-01-15T10:00:00Z,a#1\n2025-01-15T10:00:01Z,b#2\n";
        try (AccessIndex index = AccessIndex.of(files(log), Progress.NONE)) {
            assertThat(index.info().sampled(2).withWarning("Other.").namesOperations())
                    .isFalse();
            String csv = csv(index);
            assertThat(csv.lines())
                    .containsExactly(
                            "timestamp,row_key,operation",
                            "2025-01-15T10:00:00.000Z,a#1,",
                            "2025-01-15T10:00:01.000Z,b#2,");
            assertThat(Logs.read(files(csv)).info().namesOperations()).isFalse();
        }
    }

    @Test
    void oneNamedOperationIsEnoughToNameThem() {
        assertThat(Logs.read(files("timestamp,row_key,operation\n1736935200,a,\n1736935201,b,read\n"))
                        .info()
                        .namesOperations())
                .isTrue();
    }

    @Test
    void aScanOfUnknownExtentDoesNotBecomeOpenEnded() {
        LogFiles log = files("timestamp,row_key,operation,scan_limit\n1736935200,a,scan,5\n1736935201,b,scan,\n");
        try (AccessIndex index = AccessIndex.of(log, Progress.NONE)) {
            assertThat(Logs.read(files(csv(index))).accesses())
                    .isEqualTo(Logs.read(log).accesses());
        }
    }

    private static LogFiles files(String text) {
        return LogFiles.ofStream("log", () -> new ByteArrayInputStream(text.getBytes(UTF_8)), ReadOptions.DEFAULTS);
    }

    private static String csv(AccessIndex index) {
        ByteArrayOutputStream csv = new ByteArrayOutputStream();
        AccessCsv.write(index, csv, Progress.NONE);
        return csv.toString(UTF_8);
    }

    private static Access access(Random random) {
        byte[] key = new byte[random.nextInt(6)];
        random.nextBytes(key);
        Access access = new Access()
                .start(
                        random.nextLong(-1_000_000, 2_000_000_000_000L),
                        List.of(Operation.values()).get(random.nextInt(4)))
                .key(random.nextBoolean() ? RowKey.of(key) : RowKey.of(text(random, AWKWARD, 5)))
                .count(random.nextBoolean() ? 1 : 1 + random.nextInt(5_000))
                .bytes(random.nextInt(3) - 1)
                .latencyMicros(random.nextBoolean() ? Access.UNKNOWN : random.nextInt(2_000_000))
                .table("=t");
        if (access.operation() == Operation.SCAN) {
            RowKey end = random.nextBoolean() ? null : RowKey.of(key).successor();
            access.scan(new Scan(end, random.nextInt(4) - 1, random.nextInt(4) - 1, text(random, AWKWARD, 5)));
        }
        NAMES.stream()
                .filter(name -> random.nextInt(6) == 0)
                .forEach(name -> access.columns().add(name, text(random, AWKWARD, 4)));
        return access;
    }
}
