package dev.keyheat.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** The command lines that are timed. Java gets no flags but those named here. */
final class Programs {
    private static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();
    private static final String JAR = "target/keyheat.jar";
    private static final String PROBES = "target/probes.jar";

    /** DuckDB's version of {@code grid}: 1,000 bands of equally many distinct keys, by 400 windows. */
    private static final String DUCKDB_GRID = """
            CREATE TEMP TABLE accesses AS
                SELECT row_key, epoch_ms("timestamp"::TIMESTAMP) AS millis, operation, bytes, latency_ms FROM {log};
            CREATE TEMP TABLE placed AS
                SELECT millis, bytes, latency_ms, dense_rank() OVER (ORDER BY row_key) AS place FROM accesses;
            SELECT sum(operations), count(*), max(operations), sum(moved), max(slowest) FROM (
                SELECT count(*) AS operations, sum(bytes) AS moved, max(latency_ms) AS slowest
                FROM placed, (SELECT max(place) AS places, min(millis) AS opens, max(millis) + 1 AS closes FROM placed)
                GROUP BY (place - 1) * 1000 // places, (millis - opens) * 400 // (closes - opens));
            """;

    private Programs() {}

    static Timing.Subject keyheat(String command, Path log, String... javaFlags) {
        List<String> words = new ArrayList<>(List.of(JAVA));
        words.addAll(List.of(javaFlags));
        words.addAll(List.of("-jar", JAR, command, "--json", log.toString()));
        return new Timing.Subject(new ProcessBuilder(words), List.of(log));
    }

    /** It prints the number of accesses first. */
    static Timing.Subject duckDb(String program, Path log) {
        String reader = log.toString().endsWith(".csv") ? "read_csv" : "read_ndjson";
        String query =
                DUCKDB_GRID.replace("{log}", reader + "('" + log.toString().replace("'", "''") + "')");
        return new Timing.Subject(new ProcessBuilder(program, "-csv", "-noheader", "-c", query), List.of(log));
    }

    static String duckDbVersion(String program) throws IOException, InterruptedException {
        try {
            Timing answer = Timing.of(new Timing.Subject(new ProcessBuilder(program, "--version"), List.of()));
            return answer.output().split(" ", 2)[0];
        } catch (IOException missing) {
            throw new IOException(
                    "DuckDB's command line does not run. Install it, or name it with -Dduckdb=PATH.", missing);
        }
    }

    /** Java archives classes only from jars. */
    static void packProbes() {
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", PROBES, "-C", "target/bench-classes", ".");
    }

    /** A class of this package that opens a window. It gets a settings folder of its own. */
    static Timing.Subject probe(
            Class<?> probe, Path settings, String argument, List<Path> inputs, String... javaFlags) {
        List<String> words = new ArrayList<>(List.of(JAVA, "-Duser.home=" + settings));
        words.addAll(List.of(javaFlags));
        words.addAll(List.of("-cp", JAR + File.pathSeparator + PROBES, probe.getName(), argument));
        ProcessBuilder command = new ProcessBuilder(words);
        command.environment().put("XDG_CONFIG_HOME", settings.toString());
        command.environment().put("APPDATA", settings.toString());
        return new Timing.Subject(command, inputs);
    }
}
