package dev.keyheat.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.TestLog;
import dev.keyheat.access.AccessSink;
import dev.keyheat.access.AccessSource;
import dev.keyheat.access.KeyheatException;
import dev.keyheat.access.LogInfo;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.TimeRange;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LogTest {
    private static final TimeRange ALWAYS = LogFilter.ALL.time();

    /** 300 tables, so that their numbers take both bytes; table n has n + 1 accesses. */
    private static final List<Logged> TABLES = IntStream.range(0, 300)
            .boxed()
            .flatMap(table -> IntStream.rangeClosed(0, table).mapToObj(i -> Logged.plain(i, "key" + i, "t" + table)))
            .toList();

    @Test
    void tablesAreKeptApart() {
        try (Log log = Log.read(Logged.source(TABLES, 3), LogFilter.ALL, Progress.NONE)) {
            assertThat(log.tables()).hasSize(300).startsWith(new Log.Table("t299", 300), new Log.Table("t298", 299));
            for (String table : List.of("t0", "t255", "t256", "t299")) {
                assertThat(Logged.in(log.index(table, Progress.NONE)))
                        .containsExactlyInAnyOrderElementsOf(TABLES.stream()
                                .filter(one -> one.table().equals(table))
                                .toList());
            }
            assertThat(log.index("t7", Progress.NONE).info().warnings()).isEmpty();
            assertThat(log.busiest(Progress.NONE).info().warnings())
                    .singleElement()
                    .asString()
                    .startsWith(
                            "This is the busiest of 300 tables: t299 (300 accesses). Left out: t298 (299 accesses), ")
                    .endsWith(" and 289 more.");
            assertThatThrownBy(() -> log.index("orders", Progress.NONE))
                    .isInstanceOf(KeyheatException.class)
                    .hasMessageContainingAll("'orders'", "t299 (300 accesses)");
        }
    }

    @Test
    void aFilterKeepsAPrefixFromItsStartUpToItsEnd() {
        List<Logged> log = List.of(
                Logged.plain(9, "ab", ""),
                Logged.plain(10, "ab", ""),
                Logged.plain(15, "a", ""),
                Logged.plain(15, "b", ""),
                Logged.plain(19, "abc", ""),
                Logged.plain(20, "abc", ""));
        TimeRange time = new TimeRange(TestLog.START + 10, TestLog.START + 20);
        assertThat(Logged.in(index(log, new LogFilter(RowKey.of("ab"), time, 1), 1)))
                .containsExactly(log.get(1), log.get(4));
        assertThatThrownBy(() -> index(log, new LogFilter(RowKey.of("c"), time, 1), 1))
                .hasMessage(
                        "test.csv has 6 records, but none has a key that starts with 'c' and lies in the time range."
                                + " The log runs from 2025-01-15 10:00:00.009 to 10:00:00.020 (UTC).");
        assertThatThrownBy(() -> index(List.of(), LogFilter.ALL, 1)).hasMessage("test.csv holds no accesses.");
    }

    @Test
    void aSampleIsFairToEqualLinesAndToRhythmsAndTheSameOnAnyThreads() {
        List<Logged> log = IntStream.range(0, 50_000)
                .mapToObj(i -> Logged.plain(0, "key" + i % 10, ""))
                .toList();
        LogFilter filter = new LogFilter(RowKey.EMPTY, ALWAYS, 10);
        AccessIndex sample = index(log, filter, 1);
        assertThat(sample.info().sampleEvery()).isEqualTo(10);
        assertThat(sample.accesses()).isEqualTo(10L * sample.records());
        for (int rank = 0; rank < 10; rank++) {
            assertThat(sample.firstRecord(rank + 1) - sample.firstRecord(rank)).isBetween(430, 570);
        }
        assertThat(Logged.in(index(log, filter, 3))).isEqualTo(Logged.in(sample));
    }

    @Test
    void aSlowReadShowsAWeightedSampleOfWhatHasCome() {
        CompletableFuture<AccessIndex> shown = new CompletableFuture<>();
        AccessSource slow = (sinks, progress) -> {
            AccessSink sink = sinks.get();
            for (int i = 0; i < 60_000; i++) {
                sink.accept(TestLog.access(i, Operation.WRITE, "early" + i));
            }
            shown.orTimeout(30, TimeUnit.SECONDS).join();
            sink.accept(TestLog.access(60_000, Operation.WRITE, "late"));
            return LogInfo.of("slow.csv", "csv");
        };
        try (Log log = Log.read(slow, LogFilter.ALL, Progress.NONE, partial -> {
            if (partial.time().end() > TestLog.START + 59_900) {
                shown.complete(partial);
            }
        })) {
            assertThat(shown.join().accesses()).isBetween(55_000L, 65_000L);
            assertThat(log.busiest(Progress.NONE).accesses()).isEqualTo(60_001);
        }
    }

    private static AccessIndex index(List<Logged> accesses, LogFilter filter, int threads) {
        try (Log log = Log.read(Logged.source(accesses, threads), filter, Progress.NONE)) {
            return log.busiest(Progress.NONE);
        }
    }
}
