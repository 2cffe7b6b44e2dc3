package dev.keyheat.advice;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Progress;
import dev.keyheat.export.AccessCsv;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.ingest.LogFiles;
import dev.keyheat.ingest.ReadOptions;
import dev.keyheat.simulate.Scenarios;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each built-in scenario, saved under a name that gives nothing away. The notation is {@link DiagnosisTest}'s. */
class ScenarioFindingsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(textBlock = """
            fleet-timestamp-first,          hotspot timestamp-first!
            fleet-reversed-timestamp-first, hotspot timestamp-first!
            fleet-type-first,               hotspot low-cardinality-prefix!
            fleet-vehicle-first,            healthy
            fleet-reversed-timestamp-last,  healthy
            sequential-ids,                 hotspot sequential-id!
            sequential-ids-salted,          healthy ceiling
            sequential-ids-random-salt,     healthy ceiling
            sequential-ids-reversed,        healthy
            domains-plain,                  healthy unreversed-domain?
            domains-reversed,               healthy
            balance-in-key,                 healthy mutable-key?
            balance-in-column,              healthy
            sensors-unpromoted,             healthy wide-scan?
            sensors-promoted,               healthy
            stock-tickers,                  healthy
            hot-row,                        hotspot hot-row!
            hot-tenant,                     hotspot hot-prefix!
            shop-row-types,                 hotspot timestamp-first! sequential-id! hot-range
            meters-binary,                  hotspot low-cardinality-prefix!
            nightly-sweep,                  healthy sweep
            periodic-load,                  healthy periodic
            sudden-burst,                   healthy burst
            """)
    void getsItsFinding(String scenario, String expected) throws IOException {
        Path file = folder.resolve("log.csv");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            AccessCsv.write(Scenarios.named(scenario), out, Progress.NONE);
        }

        try (AccessIndex index = AccessIndex.of(LogFiles.of(List.of(file), ReadOptions.DEFAULTS), Progress.NONE)) {
            assertThat(DiagnosisTest.describe(Advisor.diagnose(index, 10, Progress.NONE)))
                    .isEqualTo(expected);
        }
    }
}
