package dev.keyheat.ingest.internal.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.ingest.Logs;
import dev.keyheat.ingest.internal.bytes.RecordBatch;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lines that are read in batches give what they give one by one. */
class PlainLinesTest {
    /** The columns and formats are told from so many lines, so those are all ordinary. */
    private static final int FIRST_LINES = 210;

    private static final int LINES = 600;

    private record Column(String name, IntFunction<String> usual, List<String> odd) {}

    private static final List<Column> COLUMNS = List.of(
            new Column(
                    "timestamp",
                    line -> Instant.ofEpochMilli(1_736_946_000_001L + 250L * line)
                            .toString(),
                    List.of("", "soon", "timestamp", "2025-01-15 13:00:00 CST", "15 Jan 2025 13:00:01")),
            new Column(
                    "row_key",
                    line -> "van#" + line % 7,
                    List.of("", "a\\x00", "a\\b", "é", "\uFEFFk", "k".repeat(65_536))),
            new Column(
                    "operation", line -> line % 3 == 0 ? "write" : "read", List.of("", "-", "scan", "DELETE", "dance")),
            new Column("count", line -> "" + (1 + line * 7 % 5), List.of("", "0", "1.5", "x")),
            new Column("bytes", line -> "" + line * 13 % 900, List.of("", "-1", "2 kB", "many")),
            new Column("latency_ms", line -> line % 9 + ".25", List.of("", "null", "1e3", "-5")),
            new Column("table", line -> "t" + line % 2, List.of("")),
            new Column("status", line -> line % 5 == 0 ? "503" : "200", List.of("", "who knows")),
            new Column("client", line -> "app" + line % 3, List.of("", "a\0b", "a b")));

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void aBatchEndsAtALineThatIsNotPlainAndTheNextStartsAfterIt(String end) {
        String text = String.join(end, "a,1", "bb,", "\"c\",3", "d,4", "too,many,fields", "e,5", "", "");
        byte[] bytes = (text + " ".repeat(Long.BYTES)).getBytes(UTF_8);
        PlainLines lines = new PlainLines((byte) ',', 2);
        lines.open(bytes, 0, bytes.length);

        assertThat(values(lines.from(bytes, 0))).containsExactly("a", "1", "bb", "");
        assertThat(lines.end()).isEqualTo(text.indexOf('"'));
        assertThat(values(lines.from(bytes, lines.end()))).isEmpty();
        assertThat(values(lines.from(bytes, text.indexOf('d')))).containsExactly("d", "4");
        assertThat(values(lines.from(bytes, text.indexOf("e,5")))).containsExactly("e", "5");
    }

    /** A quoted field makes every line go one by one. */
    @Property(seed = "9", tries = 25, shrinking = ShrinkingMode.OFF)
    void aLogReadsAsItDoesWithQuotes(@ForAll long seed) {
        Logs.Result plain = Logs.read(log(seed, ""));
        Logs.Result quoted = Logs.read(log(seed, "\""));

        assertThat(plain.accesses()).hasSizeGreaterThan(FIRST_LINES);
        assertThat(plain.accesses().stream().sorted().toList())
                .isEqualTo(quoted.accesses().stream().sorted().toList());
        assertThat(plain.skips()).isEqualTo(quoted.skips());
        assertThat(plain.warnings()).isEqualTo(quoted.warnings());
    }

    private static String log(long seed, String quote) {
        Random random = new Random(seed);
        List<Column> columns = new ArrayList<>(COLUMNS);
        columns.subList(2, columns.size()).removeIf(column -> random.nextInt(3) == 0);
        Collections.shuffle(columns, random);
        String separator = pick(List.of(",", "\t", ";", "|"), random);
        String end = pick(List.of("\n", "\r\n"), random);
        StringBuilder text =
                new StringBuilder(columns.stream().map(Column::name).collect(Collectors.joining(separator, "", end)));
        for (int line = 0; line < LINES; line++) {
            List<String> cells = new ArrayList<>();
            for (Column column : columns) {
                cells.add(
                        isOdd(line, random)
                                ? pick(column.odd(), random)
                                : column.usual().apply(line));
            }
            cells.set(1, quote + cells.get(1) + quote);
            text.append(String.join(separator, cells.subList(0, cells.size() - (isOdd(line, random) ? 1 : 0))))
                    .append(
                            isOdd(line, random)
                                    ? pick(
                                            List.of("\n", "\r", "\r\n", "\n\n", separator + "more\n", "\n# note\n"),
                                            random)
                                    : end);
        }
        return text.toString();
    }

    private static boolean isOdd(int line, Random random) {
        return line >= FIRST_LINES && random.nextInt(25) == 0;
    }

    private static String pick(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static List<String> values(RecordBatch batch) {
        List<String> values = new ArrayList<>();
        for (int record = 0; record < batch.records(); record++) {
            for (int column = 0; column < batch.columns(); column++) {
                int from = batch.from(record, column);
                values.add(new String(batch.bytes(), from, batch.to(record, column) - from, UTF_8));
            }
        }
        return values;
    }
}
