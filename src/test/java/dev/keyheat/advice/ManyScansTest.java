package dev.keyheat.advice;

import static dev.keyheat.TestLog.access;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Operation;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManyScansTest {
    private static final int NODES = 50;

    @Test
    void aSaltIsNotReplayedBesideAGoodFixWhereItsScansWouldMakeTheLogLarge() {
        assertThat(templatesWith(10))
                .hasSize(2)
                .startsWith("{2}#{1}")
                .last()
                .asString()
                .contains("salt");
        assertThat(templatesWith(20_000)).containsExactly("{2}#{1}");
    }

    @Test
    void aLineOfScansAndATailThatTheyOutweighAreEachNamed() {
        List<Finding> findings = findingsOfATail(at -> access(at, Operation.SCAN, String.valueOf(TestLog.START))
                .scan(new Scan(null, Access.UNKNOWN, Access.UNKNOWN, "")));

        assertThat(findings).extracting(Finding::kind).containsExactly(Kind.HOT_RANGE, Kind.CEILING);
        assertThat(findings.get(0).summary().toString()).contains("33.3% of the load", "scans start there");
        assertThat(findings.get(1).summary().toString())
                .containsPattern("66\\.\\d% of the load")
                .contains("Scans or large rows are so much more work that they hide it");
    }

    @Test
    void scansThatStartAtABareTimeDoNotHideTheRestOfTheKey() {
        Finding tail = findingsOfATail(at -> access(at, Operation.SCAN, String.valueOf(TestLog.START + at - 300))
                        .scan(new Scan(
                                RowKey.of(String.valueOf(TestLog.START + at)), Access.UNKNOWN, Access.UNKNOWN, "")))
                .get(0);

        assertThat(tail.kind()).isEqualTo(Kind.TIMESTAMP_FIRST);
        assertThat(tail.anatomy().toString()).contains("device_");
        assertThat(tail.fixes()).extracting(Fix::title).isNotEmpty().doesNotContain("Add an identifier to the key");
    }

    /** Keys start with the time, and every third access is a scan. */
    private static List<Finding> findingsOfATail(IntFunction<Access> scanAt) {
        Random random = new Random(1);
        try (AccessIndex index = Logs.of(
                12_000,
                at -> at % 3 == 0
                        ? scanAt.apply(at)
                        : Logs.write(at, TestLog.START + at + "#device_" + (1_000 + random.nextInt(2_000))))) {
            return Advisor.advise(index, 10, Progress.NONE).findings();
        }
    }

    @Test
    void aLineWhereLongScansStartIsPutDownToThem() {
        Finding line = lineOfScans(new Scan(null, Access.UNKNOWN, 13_942, ""));

        // One request, and 13,941 kB more at 12.94 kB a request.
        assertThat(line.summary().toString()).contains("at least 13,942 rows", "the work of 1,078 reads");
        assertThat(line.fixes())
                .extracting(Fix::title)
                .contains("Read fewer rows", "Run them apart")
                .doesNotContain("Size the cluster for it");
    }

    @Test
    void aLineOfShortScansIsAnOrdinaryHotRange() {
        Finding line = lineOfScans(new Scan(null, 5, 5, ""));

        assertThat(line.summary().toString()).contains("holds no node back").doesNotContain("scans start there");
        assertThat(line.fixes()).extracting(Fix::title).doesNotContain("Read fewer rows");
    }

    @Test
    void scansOfTheWholeTableAreNamedOnceTheyAreMostOfTheWork() {
        List<Finding> findings = findingsOfExports(6, 258_824);

        // Each is one request and 258,823 kB more, or 20,001 requests; the 40,000 reads are the rest.
        assertThat(findings)
                .extracting(Finding::kind, Finding::severity)
                .containsExactly(tuple(Kind.WIDE_SCAN, Severity.WARNING));
        assertThat(findings.get(0).summary().toString())
                .contains("6 scans cross most of the table: at least 258,824 rows")
                .containsPattern("7[45](\\.\\d)?% of the cluster's work")
                .doesNotContain("began", "ends");
        assertThat(findings.get(0).standsOut().toString()).contains("exporter");
        assertThat(findings.get(0).fixes()).extracting(Fix::title).containsExactly("Read fewer rows", "Run them apart");
        assertThat(findingsOfExports(6, 25_000)).isEmpty();
    }

    @Test
    void oneScanOfTheWholeTableIsANote() {
        assertThat(findingsOfExports(1, 2_000_000)).singleElement().satisfies(finding -> {
            assertThat(finding.severity()).isEqualTo(Severity.NOTE);
            assertThat(finding.summary().toString()).startsWith("1 scan crosses most of the table");
        });
    }

    private static List<Finding> findingsOfExports(int scans, int rows) {
        Random random = new Random(1);
        try (AccessIndex index = Logs.of(
                40_000 + scans,
                at -> at < 40_000
                        ? Logs.with(Logs.read(at, Logs.vehicle(random.nextInt(5_000))), "client", "web")
                        : Logs.with(access(1_000 + (at - 40_000) * 7_000L, Operation.SCAN, ""), "client", "exporter")
                                .scan(new Scan(null, Access.UNKNOWN, rows, "")))) {
            return Advisor.advise(index, 10, Progress.NONE).findings();
        }
    }

    /** A quarter of the accesses scan from one of the first 200 of 20,000 keys. */
    private static Finding lineOfScans(Scan scan) {
        Random random = new Random(1);
        try (AccessIndex index = Logs.of(
                60_000,
                at -> at % 4 == 0
                        ? access(at, Operation.SCAN, Logs.vehicle(random.nextInt(200)))
                                .scan(scan)
                        : Logs.write(at, Logs.vehicle(random.nextInt(20_000))))) {
            return Advisor.advise(index, 10, Progress.NONE).findings().stream()
                    .filter(finding -> finding.kind() == Kind.HOT_RANGE)
                    .findFirst()
                    .orElseThrow();
        }
    }

    private static List<String> templatesWith(int scans) {
        Random random = new Random(1);
        try (AccessIndex index = TestLog.index(sink -> {
            for (int at = 0; at < 30_000; at++) {
                sink.accept(
                        access(at, Operation.WRITE, TestLog.START + at + "#device_" + (1_000 + random.nextInt(2_000)))
                                .count(100_000));
            }
            random.ints(scans, 20_000, 30_000)
                    .forEach(at -> sink.accept(access(at, Operation.SCAN, String.valueOf(TestLog.START))
                            .scan(new Scan(null, Access.UNKNOWN, Access.UNKNOWN, ""))));
        })) {
            return Advisor.advise(index, NODES, Progress.NONE).findings().get(0).fixes().stream()
                    .flatMap(fix -> Stream.ofNullable(fix.trial()))
                    .map(trial -> trial.template().toString())
                    .toList();
        }
    }
}
