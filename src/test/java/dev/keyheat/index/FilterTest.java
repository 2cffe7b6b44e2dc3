package dev.keyheat.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Clock;
import dev.keyheat.access.Figures;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.access.TimeRange;
import dev.keyheat.access.TimeText;
import dev.keyheat.access.internal.filter.ConditionParser;
import dev.keyheat.access.internal.filter.Portion;
import dev.keyheat.heatmap.Grid;
import dev.keyheat.heatmap.GridSpec;
import dev.keyheat.heatmap.Metric;
import dev.keyheat.index.internal.KeyScope;
import dev.keyheat.index.internal.SameKeys;
import dev.keyheat.index.internal.storage.MemoryBudget;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class FilterTest {
    private record Line(
            long time, String key, Operation operation, long count, long latency, String app, String code) {}

    private static final List<Line> LINES = lines(4_000);
    private static final AccessIndex INDEX = index(LINES);

    static Stream<Arguments> conditions() {
        return Stream.of(
                keeps("app=shop", line -> line.app.equals("shop")),
                keeps("app!=shop", line -> !line.app.equals("shop")),
                keeps("APP=ios*,mail", line -> line.app.startsWith("ios") || line.app.equals("mail")),
                keeps("app=*o*7*", line -> line.app.equals("ios-7.2")),
                keeps("app=", line -> line.app.isEmpty()),
                keeps("app=*", line -> !line.app.isEmpty()),
                keeps("app>=mail", line -> line.app.compareTo("mail") >= 0),
                keeps("status>=500", line -> line.code.matches("5.*|1000")),
                keeps("code=500", line -> line.code.startsWith("500")),
                keeps("code=\"500\"", line -> line.code.equals("500")),
                keeps("code<300", line -> line.code.equals("200")),
                keeps("failed=true", line -> line.code.startsWith("5")),
                keeps(
                        "operation=WRITE,scan",
                        line -> line.operation == Operation.WRITE || line.operation == Operation.SCAN),
                keeps("op!=read app=shop", line -> line.operation != Operation.READ && line.app.equals("shop")),
                keeps("latency_ms>9", line -> line.latency > 9_000),
                keeps("latency<=0.002s", line -> line.latency >= 0 && line.latency <= 2_000),
                keeps("duration_us!=3000", line -> line.latency != 3_000),
                keeps("count>1", line -> line.count > 1),
                keeps("key=k#1*", line -> line.key.startsWith("k#1")),
                keeps("time>=10:00:20 time<2025-01-15T10:00:30Z", line -> line.time >= 20_000 && line.time < 30_000));
    }

    @Test
    void aGrpcCodeIsMetByItsNumberAndByItsNameUnlessQuoted() {
        AccessIndex index = TestLog.index(sink -> {
            for (String code : List.of("OK", "14", "UNAVAILABLE", "4")) {
                Access access = TestLog.access(0, Operation.READ, code).status("code", !code.equals("OK"));
                access.columns().add("code", code);
                access.columns().add("shard", code);
                sink.accept(access);
            }
        });

        assertThat(Stream.of("status=14", "status=UNAVAILABLE", "status!=0", "status=\"14\"", "shard=14"))
                .map(condition -> where(index, condition).records())
                .containsExactly(2, 2, 3, 1, 1);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("conditions")
    void aFilteredIndexIsThatOfTheLinesWhichMatch(String where, Predicate<Line> matches) {
        AccessIndex expected = index(LINES.stream().filter(matches).toList());

        AccessIndex filtered = where(INDEX, where);

        assertThat(contents(filtered)).isEqualTo(contents(expected));
        assertThat(filtered.info().portion().kept()).isEqualTo(expected.accesses());
        assertThat(filtered.info().portion().all()).isEqualTo(INDEX.accesses());
    }

    @Test
    void valuesThatDifferInAnyOneByteAreToldApart() {
        List<Line> alike = new ArrayList<>();
        for (int length = 1; length <= 20; length++) {
            for (int odd = 0; odd < length; odd++) {
                for (String middle : List.of("a", "b")) {
                    String app = "a".repeat(odd) + middle + "a".repeat(length - odd - 1);
                    alike.add(new Line(alike.size(), "k#1", Operation.READ, 1, 1_000, app, "200"));
                }
            }
        }

        assertThat(contents(where(index(alike), "app=*b*")))
                .isEqualTo(contents(index(
                        alike.stream().filter(line -> line.app.contains("b")).toList())));
    }

    @Test
    void filtersStackAndOutliveWhatTheyCameFromEvenOnDiskAndInSlices(@TempDir Path folder) {
        List<Line> many = lines(520_000);
        AccessIndex filtered;
        try (Log log = Log.read(
                        source(many),
                        LogFilter.ALL,
                        Progress.NONE,
                        new MemoryBudget(16 << 20, 2, folder, Runnable::run));
                AccessIndex all = log.busiest(Progress.NONE);
                AccessIndex some = where(all, "app=shop");
                AccessIndex keys = some.within(new KeyScope(RowKey.of("k#2"), null, "k#2"), Progress.NONE)) {
            assertThat(some.records())
                    .isEqualTo(many.stream()
                            .filter(line -> line.app.equals("shop"))
                            .count());
            filtered = where(keys, "latency_ms=3");
        }

        assertThat(contents(filtered))
                .isEqualTo(contents(index(many.stream()
                        .filter(line -> line.app.equals("shop") && line.key.startsWith("k#2") && line.latency == 3_000)
                        .toList())));
        assertThat(filtered.info().portion().describeEach(KeyStyle.TEXT, TimeText.utc(Clock.WALL)))
                .containsExactly("app=shop", "keys under k#2", "latency_ms=3");
        filtered.close();
    }

    @ParameterizedTest
    @EnumSource(
            value = Metric.class,
            names = {"OPERATIONS", "DISTINCT_ROWS", "ROWS_SCANNED", "FAILURES"})
    void aFilteredGridKeepsTheBandsAndCountsOnlyWhatIsKept(Metric metric) {
        GridSpec spec = GridSpec.of(INDEX).withMetric(metric).withBuckets(40, GridSpec.AUTOMATIC, 10_000);
        AccessIndex filtered = where(INDEX, "key!=k#1*,k#2* app=shop");
        Grid whole = Grid.toDraw(INDEX, spec, Progress.NONE);

        Grid grid = Grid.toDraw(filtered.frame(), filtered, spec, Progress.NONE);

        for (int band = 0; band < whole.bands().count(); band++) {
            assertThat(grid.bands().get(band)).isEqualTo(whole.bands().get(band));
            KeyRange kept = SameKeys.in(filtered, INDEX, grid.bands().get(band));
            Region region = new Region(kept, whole.windows().time());
            double expected = kept.isEmpty()
                    ? 0
                    : Grid.of(
                                    filtered,
                                    spec.withViewport(region).withBuckets(1, GridSpec.AUTOMATIC, 10_000),
                                    Progress.NONE)
                            .value(0, 1);
            assertThat(grid.value(band, 1)).as("band %d", band).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            colour=red     | no column called 'colour'. Its columns: app, code, operation, failed, latency_ms, count, key, time.
            bytes>5        | no column called 'bytes'
            operation=GET  | operation takes = or != and read, write, delete or scan.
            latency_ms>abc | latency_ms is a number
            time>noon      | Write it like 2025-01-15 10:00:00
            app=shp        | No access of test.csv meets app=shp. Common values of app:
            """)
    void aConditionThatCannotHoldIsRefusedInWords(String where, String message) {
        assertThatThrownBy(() -> where(INDEX, where))
                .isInstanceOf(KeyheatException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aLogReadInPartSaysHowMuchOfItsTableThatIs() {
        TimeRange time = new TimeRange(TestLog.START + 10_000, Long.MAX_VALUE);
        long kept = LINES.stream()
                .filter(line -> line.key.startsWith("k#3") && line.time >= 10_000)
                .mapToLong(Line::count)
                .sum();

        LogInfo info = Log.read(source(LINES), new LogFilter(RowKey.of("k#3"), time, 1), Progress.NONE)
                .busiest(Progress.NONE)
                .info();

        assertThat(Portion.statement(info, KeyStyle.TEXT, ZoneOffset.UTC).orElseThrow())
                .startsWith("Only keys under k#3; from 2025-01-15 10:00:10: " + Figures.whole(kept) + " of "
                        + Figures.whole(INDEX.accesses()) + " accesses (");
    }

    private static Arguments keeps(String where, Predicate<Line> matches) {
        return Arguments.of(where, matches);
    }

    private static AccessIndex where(AccessIndex index, String conditions) {
        return index.where(ConditionParser.parse(conditions), ZoneOffset.UTC, Progress.NONE);
    }

    private static List<Object> contents(AccessIndex index) {
        List<Object> contents = new ArrayList<>(List.of(
                index.keys(),
                index.accesses(),
                index.accesses(Operation.WRITE),
                index.time(),
                index.clockStep(),
                index.hasFailures()));
        AccessIndex.Reader reader = index.reader();
        for (int record = 0; record < index.records(); record++) {
            int rank = index.rankAt(record);
            Access access = reader.read(rank, record);
            contents.add(Arrays.asList(
                    rank,
                    index.rankOf(access.key()),
                    access.key(),
                    access.time(),
                    access.operation(),
                    access.count(),
                    access.latencyMicros(),
                    access.failed(),
                    access.scan(),
                    access.columns().text("app"),
                    access.columns().text("code"),
                    index.crossedKeys(rank, record)));
        }
        return contents;
    }

    private static List<Line> lines(int count) {
        Random random = new Random(count);
        List<String> apps = List.of("shop", "mail", "ios-7.2", "ios-8", "");
        List<String> codes = List.of("200", "404", "500", "500.0", "503", "1000", "n/a");
        return Stream.generate(() -> new Line(
                        random.nextInt(60_000),
                        "k#" + random.nextInt(count / 4),
                        List.of(Operation.values()).get(random.nextInt(50) == 0 ? 3 : random.nextInt(3)),
                        1 + random.nextInt(10) / 8,
                        random.nextInt(8) == 0 ? Access.UNKNOWN : 1_000L * random.nextInt(14),
                        apps.get(random.nextInt(apps.size())),
                        codes.get(random.nextInt(codes.size()))))
                .limit(count)
                .toList();
    }

    private static AccessIndex index(List<Line> lines) {
        return AccessIndex.of(source(lines), Progress.NONE);
    }

    private static AccessSource source(List<Line> lines) {
        return (sinks, progress) -> {
            AccessSink sink = sinks.get();
            for (Line line : lines) {
                Access access = TestLog.access(line.time, line.operation, line.key)
                        .count(line.count)
                        .latencyMicros(line.latency)
                        .status("code", line.code.startsWith("5"));
                access.columns().add("app", line.app);
                access.columns().add("code", line.code);
                sink.accept(
                        line.operation == Operation.SCAN
                                ? access.scan(new Scan(null, 30, Access.UNKNOWN, ""))
                                : access);
            }
            return LogInfo.of("test.csv", "csv");
        };
    }
}
