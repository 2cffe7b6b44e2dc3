package dev.keyheat.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.keyheat.access.AccessSource;
import dev.keyheat.access.Progress;
import dev.keyheat.advice.Advice;
import dev.keyheat.advice.Advisor;
import dev.keyheat.advice.Verdict;
import dev.keyheat.cluster.Replay;
import dev.keyheat.export.AccessCsv;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.simulate.Scenario;
import dev.keyheat.simulate.Scenarios;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the query of docs/performance.md on real Spark. */
class SparkSampleTest {
    private static final int ACCESSES = 3_000_000;

    private static SparkSession spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void startSpark(@TempDir Path warehouse) {
        spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.log.level", "ERROR")
                .config("spark.sql.warehouse.dir", warehouse.toString())
                // The query must give UTC whatever the cluster's zone is.
                .config("spark.sql.session.timeZone", "Asia/Tokyo")
                .getOrCreate();
    }

    @AfterAll
    static void stopSpark() {
        spark.stop();
    }

    @ParameterizedTest
    @CsvSource({
        "fleet-timestamp-first, HOTSPOT",
        "fleet-vehicle-first, HEALTHY",
        "sequential-ids, HOTSPOT",
        "hot-row, HOTSPOT"
    })
    void aSampleGetsTheWholeLogsVerdict(String name, Verdict verdict) throws IOException {
        Scenario scenario = Scenarios.named(name);
        Path log = folder.resolve("whole.csv");
        try (OutputStream out = Files.newOutputStream(log)) {
            AccessSource longer = scenario.withDuration((long) (1_000.0 * ACCESSES / scenario.rate()));
            AccessCsv.write(longer, out, Progress.NONE);
        }
        spark.read()
                .option("header", true)
                .csv(log.toString())
                .selectExpr("CAST(timestamp AS TIMESTAMP) AS event_time", "row_key", "operation")
                .createOrReplaceTempView("access_log");

        try (AccessIndex whole = open(log);
                AccessIndex sample = sample()) {
            assertThat(sample.accesses())
                    .isEqualTo(100L * sample.records())
                    .isCloseTo(whole.accesses(), withinPercentage(3));
            assertThat(whole.time().span(sample.time())).isEqualTo(whole.time());
            Advice expected = Advisor.diagnose(whole, Replay.DEFAULT_NODES, Progress.NONE);
            Advice found = Advisor.diagnose(sample, Replay.DEFAULT_NODES, Progress.NONE);
            assertThat(found.verdict()).isEqualTo(expected.verdict()).isEqualTo(verdict);
            assertThat(found.findings().stream().findFirst().map(finding -> finding.kind()))
                    .isEqualTo(expected.findings().stream().findFirst().map(finding -> finding.kind()));
        }
    }

    @Test
    void awkwardKeysComeThroughUnchanged() throws IOException {
        spark.sql("""
                CREATE OR REPLACE TEMP VIEW access_log AS
                SELECT timestamp_millis(1736935200000 + id) AS event_time, ' a,"é"\\n ' AS row_key, 'read' AS operation
                FROM range(5000)""");
        try (AccessIndex sample = sample()) {
            assertThat(sample.keys()).isEqualTo(1);
            assertThat(sample.key(0)).hasToString(" a,\"é\"\\x0A ");
        }
    }

    private AccessIndex sample() throws IOException {
        String page = Files.readString(Path.of("docs/performance.md"));
        int start = page.indexOf("```sql") + "```sql".length();
        Path parts = folder.resolve("keyheat-sample");
        spark.sql(page.substring(start, page.indexOf("```", start))
                .replace("keyheat-sample", parts.toUri().toString()));
        AccessIndex sample = open(parts);
        assertThat(sample.info().skipped().count()).isZero();
        return sample;
    }

    private static AccessIndex open(Path log) {
        return AccessIndex.of(LogFiles.of(List.of(log), ReadOptions.DEFAULTS), Progress.NONE);
    }
}
