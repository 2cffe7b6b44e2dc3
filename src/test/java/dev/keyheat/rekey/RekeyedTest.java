package dev.keyheat.rekey;

import static dev.keyheat.TestLog.access;
import static dev.keyheat.access.Access.UNKNOWN;
import static dev.keyheat.access.Operation.DELETE;
import static dev.keyheat.access.Operation.READ;
import static dev.keyheat.access.Operation.SCAN;
import static dev.keyheat.access.Operation.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.index.KeyRange;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RekeyedTest {
    private static Rekeyed rekey(String template, Access... accesses) {
        return rekey(template, List.of(accesses));
    }

    private static Rekeyed rekey(String template, List<Access> accesses) {
        AccessIndex old = TestLog.index(sink -> accesses.forEach(sink::accept)).withDelimiter(Delimiter.of("#"));
        return Rekeyed.of(old, KeyTemplate.parse(template), Progress.NONE);
    }

    private static List<String> lines(Rekeyed rekeyed) {
        List<String> lines = new ArrayList<>();
        rekeyed.index()
                .inTimeOrder(
                        access -> lines.add(access.operation().label() + " " + access.key()
                                + (access.scan() == null
                                        ? ""
                                        : " to " + access.scan().endKey())),
                        Progress.NONE);
        return lines;
    }

    private static Access with(Access access, String column, String value) {
        access.columns().add(column, value);
        return access;
    }

    private static Access scan(long millis, String start, String end, String filter) {
        return access(millis, SCAN, start).scan(new Scan(RowKey.of(end), UNKNOWN, UNKNOWN, filter));
    }

    @Test
    void keysThatLackAFieldStayAndAreCounted() {
        Rekeyed rekeyed = rekey("{2}#{1}", access(0, WRITE, "a#b"), access(1, READ, "lone"), access(2, READ, "lone"));
        assertThat(lines(rekeyed)).containsExactly("write b#a", "read lone", "read lone");
        assertThat(rekeyed.unchangedKeys()).isEqualTo(1);
        assertThat(rekeyed.index().info().warnings()).singleElement().asString().startsWith("1 of 2 keys lacked");
    }

    @Test
    void anUnknownColumnIsPointedAt() {
        assertThatThrownBy(() -> rekey("{1}#{vehicel}", with(access(0, WRITE, "a"), "vehicle", "v")))
                .hasMessageContaining("one of: vehicle")
                .hasMessageEndingWith("\n       ^^^^^^^");
    }

    @Test
    void readsAndDeletesGoToTheLatestWrite() {
        Rekeyed rekeyed = rekey(
                "{key}#{time|format:ss}",
                access(0, WRITE, "b"),
                access(1_000, READ, "a"),
                access(2_000, WRITE, "a"),
                access(3_000, READ, "a"),
                access(4_000, WRITE, "a"),
                access(5_000, DELETE, "a"));
        assertThat(lines(rekeyed))
                .containsExactly("write b#00", "read a#00", "write a#02", "read a#02", "write a#04", "delete a#04");
        assertThat(rekeyed.splitKeys()).isEqualTo(1);
    }

    @Test
    void aReadFindsItsOwnEntityInASharedRowAndBorrowsAColumnThatItLacks() {
        assertThat(lines(rekey(
                        "{car}#{time|format:ss}",
                        with(access(1_000, WRITE, "sedan"), "car", "x"),
                        with(access(2_000, WRITE, "sedan"), "car", "y"),
                        with(access(3_000, READ, "sedan"), "car", "x"),
                        access(4_000, READ, "sedan"))))
                .containsExactly("write x#01", "write y#02", "read x#01", "read y#02");
    }

    @Test
    void inALogWithNoWritesEachAccessKeepsItsOwnTime() {
        assertThat(lines(rekey("{time|format:ss}#{key}", access(1_000, READ, "a"), access(2_000, READ, "a"))))
                .containsExactly("read 01#a", "read 02#a");
    }

    @Test
    void countsRowsLostToMerging() {
        Rekeyed rekeyed = rekey(
                "{1}",
                access(0, WRITE, "a#1"), access(0, WRITE, "a#2"), access(0, WRITE, "a#3"), access(0, READ, "b#1"));
        assertThat(rekeyed.mergedKeys()).isEqualTo(2);
        assertThat(rekeyed.splitKeys()).isZero();
    }

    @Test
    void aRandomSaltSpreadsWritesAndMakesAReadAskEveryBucket() {
        List<Access> log = new ArrayList<>(
                List.of(access(0, READ, "k"), access(0, WRITE, "heavy").count(402)));
        IntStream.range(0, 4_000).forEach(id -> log.add(access(1 + id / 100, WRITE, "u" + id)));
        Rekeyed rekeyed = rekey("{random:4}_{key}", log);
        AccessIndex index = rekeyed.index();
        assertThat(lines(rekeyed)).contains("read 0_k", "read 1_k", "read 2_k", "read 3_k", "write 3_heavy");
        assertThat(rekeyed.splitKeys()).isEqualTo(1);
        assertThat(index.accesses(WRITE)).isEqualTo(4_402);
        for (int bucket = 0; bucket < 4; bucket++) {
            assertThat(index.keysWithPrefix(RowKey.of(bucket + "_u")).size()).isBetween(900, 1_100);
        }
        assertThat(lines(rekey("{random:4}_{key}", log))).isEqualTo(lines(rekeyed));
    }

    @Test
    void aScanBecomesARequestForEachRun() {
        Rekeyed rekeyed = rekey(
                "{2}#{1}",
                access(0, WRITE, "t1#a"),
                access(1, WRITE, "t1#b"),
                access(2, WRITE, "t2#a"),
                access(3, WRITE, "t2#b"),
                scan(4, "t1#", "t1$", ""));
        assertThat(lines(rekeyed)).endsWith("scan a#t1 to a#t1\\x00", "scan b#t1 to b#t1\\x00");
        assertThat(rekeyed.index().keys()).isEqualTo(4);
        assertThat(rekeyed.unchangedKeys()).isZero();
    }

    @Test
    void sizesAndLatenciesSurviveAndAScansAreSharedAmongItsRuns() {
        AccessIndex index = rekey(
                        "{2}#{1}",
                        access(0, WRITE, "1#a").latencyMicros(700).bytes(9),
                        access(1, WRITE, "2#a"),
                        access(2, WRITE, "1#b"),
                        scan(3, "1#", "1$", "").bytes(101))
                .index();
        assertThat(IntStream.range(0, index.records()).mapToLong(index::latencyMicros))
                .containsExactly(700L, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);
        assertThat(IntStream.range(0, index.records()).mapToLong(index::bytes))
                .containsExactly(9L, 51L, UNKNOWN, UNKNOWN, 50L);
    }

    @Test
    void aScanOfTooManyRunsReadsTheirWholeSpan() {
        List<Access> log = new ArrayList<>(List.of(scan(1, "1#", "1$", "")));
        IntStream.range(0, 10_000).forEach(id -> log.add(access(0, WRITE, "%d#%04d".formatted(id % 2, id / 2))));
        assertThat(lines(rekey("{2}#{1}", log))).hasSize(10_001).endsWith("scan 0000#1 to 4999#1\\x00");
    }

    @Test
    void aLogOfNothingButScansKeepsThem() {
        assertThat(lines(rekey("x{key}", scan(0, "a", "b", "")))).containsExactly("scan xa to xa\\x00");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ; ", textBlock = """
            {key}#{at} ; scan a#2025-01-15T10:00:01Z to a#2025-01-15T10:00:01Z\\x00
            {key}#{time|format:ss} ; scan a#01 to a#01\\x00
            x{key} ; scan xa to xb\\x00
            """)
    void promotingAFilteredColumnNarrowsTheScan(String template, String expected) {
        Rekeyed rekeyed = rekey(
                template,
                with(access(0, WRITE, "a"), "at", "2025-01-15T10:00:00Z"),
                with(access(1_000, WRITE, "a"), "at", "2025-01-15T10:00:01Z"),
                with(access(2_000, WRITE, "b"), "at", "2025-01-15T10:00:02Z"),
                scan(3_000, "a", "z", "at>=2025-01-15T10:00:01Z AND at<2025-01-15T10:00:02Z"));
        assertThat(lines(rekeyed)).hasSize(4).endsWith(expected);
    }

    @Property(seed = "11", tries = 60)
    void theRunsOfAScanAreExactlyItsRows(@ForAll long seed) {
        Random random = new Random(seed);
        String template = List.of("{2}#{1}", "{key|salt:3}#{key}", "{key|reverse}", "{2}", "{key}#{time}")
                .get(random.nextInt(5));
        List<Access> log = new ArrayList<>();
        IntStream.range(0, 300)
                .forEach(at -> log.add(access(at, WRITE, random.nextInt(10) + "#" + random.nextInt(30))));
        int low = random.nextInt(9);
        String start = low + "#";
        String end = (low + 1 + random.nextInt(9 - low)) + "#";
        log.add(scan(999, start, end, ""));
        AccessIndex old = TestLog.index(sink -> log.forEach(sink::accept)).withDelimiter(Delimiter.of("#"));
        Rekeyed rekeyed = Rekeyed.of(old, KeyTemplate.parse(template), Progress.NONE);

        Set<Integer> wanted = new TreeSet<>();
        AccessIndex index = rekeyed.index();
        KeyBuilder builder = rekeyed.template().builder(old.delimiter());
        for (Access access : log) {
            String key = access.key().toString();
            if (access.operation() == WRITE && key.compareTo(start) >= 0 && key.compareTo(end) < 0) {
                assertThat(builder.build(access, access.time(), 0)).isTrue();
                wanted.add(index.rankOf(builder.key()));
            }
        }
        List<KeyRange> runs = IntStream.range(0, index.records())
                .filter(record -> index.operation(record) == SCAN)
                .mapToObj(record -> index.crossedKeys(index.rankAt(record), record))
                .toList();
        assertThat(runs.stream()
                        .flatMap(run -> IntStream.range(run.from(), run.to()).boxed()))
                .containsExactlyElementsOf(wanted);
        assertThat(runs.size())
                .isEqualTo(wanted.stream()
                        .filter(rank -> !wanted.contains(rank - 1))
                        .count());
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ; ", textBlock = """
            {2}#{1} ; #
            {2}/{1} ; /
            {random:4}_{key} ; #
            {1|salt:4}_{1} ; _
            {key}::{time} ; ::
            {key|reverse} ; #
            """)
    void theNewKeysSplitWhereTheTemplateSeparatesThem(String template, String delimiter) {
        assertThat(rekey(template, access(0, WRITE, "a#b")).index().delimiter()).hasToString(delimiter);
    }

    @Test
    void aWildTimestampDoesNotDateTheRowsWrittenBeforeTheLog() {
        List<Access> log =
                new ArrayList<>(List.of(access(-9_000_000_000_000L, WRITE, "wild"), access(5_000, READ, "old")));
        IntStream.range(0, 20).forEach(at -> log.add(access(3_000 + at, WRITE, "new")));
        Rekeyed rekeyed = rekey("{key}#{time|format:ss}", log.toArray(Access[]::new));
        assertThat(lines(rekeyed)).contains("read old#03");
        assertThat(rekeyed.index().info().warnings()).anyMatch(warning -> warning.endsWith("stayed unchanged."));
    }
}
