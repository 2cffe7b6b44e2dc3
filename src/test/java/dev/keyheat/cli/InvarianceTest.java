package dev.keyheat.cli;

import static dev.keyheat.cli.Run.keyheat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.keyheat.TestLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The same traffic gets the same advice, however its log is written. {@code -Dlogs=N} tries more seeds. */
class InvarianceTest {
    private static final int LINES = 6_000;
    private static final List<String> DELIMITERS = List.of("#", "|", "/", ":", "~");
    private static final long YEAR = 365 * 86_400_000L;

    /** What the keys of a log are made of. */
    private enum Design {
        COUNTER,
        TIME_FIRST,
        DATE_FIRST,
        ENTITY_FIRST,
        TYPE_FIRST,
        HOT_ROW,
        TWO_TAILS,
        RANDOM
    }

    /** One way to write a seed's traffic down. */
    private record Spelling(long start, String delimiter, boolean shuffled) {}

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("logs", Design.values().length));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theAdviceSurvivesAnyRespelling(int seed) throws IOException {
        Random random = new Random(seed);
        Spelling plain = new Spelling(TestLog.START, "#", false);
        // Periods start on whole seconds, so another date keeps the same ones.
        long otherStart = TestLog.START + 1_000 * random.nextLong(-12 * YEAR / 1_000, 5 * YEAR / 1_000);
        String otherDelimiter = DELIMITERS.get(1 + random.nextInt(DELIMITERS.size() - 1));
        Path log = write(seed, plain);
        Path converted = folder.resolve("converted.csv");
        assertThat(keyheat("convert", log, "-o", converted).status()).isZero();

        JsonNode advice = analyze(log);
        JsonNode afterConvert = analyze(converted);

        assertThat(afterConvert.get("findings")).as("converted").isEqualTo(advice.get("findings"));
        assertThat(analyze(write(seed, new Spelling(plain.start, "#", true))).get("findings"))
                .as("shuffled")
                .isEqualTo(advice.get("findings"));
        assertThat(outline(afterConvert)).as("converted").isEqualTo(outline(advice));
        assertThat(outline(analyze(write(seed, new Spelling(otherStart, "#", false)))))
                .as("from %s", Instant.ofEpochMilli(otherStart))
                .isEqualTo(outline(advice));
        assertThat(outline(analyze(write(seed, new Spelling(plain.start, otherDelimiter, false)))))
                .as("with %s", otherDelimiter)
                .isEqualTo(outline(advice));
        Design design = Design.values()[seed % Design.values().length];
        assertThat(advice.get("verdict").asText())
                .isEqualTo(design == Design.ENTITY_FIRST || design == Design.RANDOM ? "healthy" : "hotspot");
    }

    private static JsonNode analyze(Path log) {
        return keyheat("analyze", log, "--json", "--nodes", 5).json();
    }

    /** All of the advice that quotes no key and no date. */
    private static List<String> outline(JsonNode advice) {
        List<String> outline = new ArrayList<>(List.of(
                advice.get("verdict").asText(),
                advice.at("/cluster/effectiveNodes").asText()));
        advice.get("findings")
                .forEach(finding -> outline.add(finding.get("kind").asText() + " "
                        + finding.get("severity").asText()));
        advice.get("rowTypes")
                .forEach(type ->
                        outline.add(type.get("fields").findValuesAsText("kind").toString()));
        return outline;
    }

    private Path write(int seed, Spelling spelling) throws IOException {
        Random random = new Random(seed);
        Design design = Design.values()[seed % Design.values().length];
        int millisEach = 2 + random.nextInt(20);
        boolean namesOperations = seed % 3 > 0;
        List<String> lines = new ArrayList<>();
        for (int line = 0; line < LINES; line++) {
            long time = spelling.start + (long) line * millisEach;
            String key = String.join(spelling.delimiter, fields(design, line, time, random));
            lines.add(Instant.ofEpochMilli(time) + "," + key + (namesOperations ? ",write" : ""));
        }
        if (spelling.shuffled) {
            Collections.shuffle(lines, random);
        }
        lines.add(0, "timestamp,row_key" + (namesOperations ? ",operation" : ""));
        return Files.write(Files.createTempFile(folder, "log", ".csv"), lines);
    }

    private static List<String> fields(Design design, int line, long time, Random random) {
        String device = "dev" + (1_000 + random.nextInt(400));
        String number = Integer.toString(5_000_000 + line);
        String millis = Long.toString(time);
        return switch (design) {
            case COUNTER -> List.of("ticket", number);
            case TIME_FIRST -> List.of(millis, device);
            case DATE_FIRST ->
                List.of(Instant.ofEpochSecond(time / 1_000).toString().replaceAll("\\D", ""), device);
            case ENTITY_FIRST -> List.of(device, millis);
            case TYPE_FIRST -> List.of(random.nextBoolean() ? "north" : "south", millis, device);
            case HOT_ROW -> List.of("count", random.nextBoolean() ? "all" : device);
            case TWO_TAILS -> random.nextBoolean() ? List.of("ticket", number) : List.of("ping", millis, device);
            case RANDOM -> List.of("blob", HexFormat.of().toHexDigits(random.nextLong()));
        };
    }
}
