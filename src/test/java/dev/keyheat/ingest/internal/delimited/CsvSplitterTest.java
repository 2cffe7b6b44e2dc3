package dev.keyheat.ingest.internal.delimited;

import static dev.keyheat.ingest.Logs.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.keyheat.ingest.internal.bytes.Fields;
import dev.keyheat.ingest.internal.bytes.Lines;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The quick splitter gives what a plain one does, wherever the file is cut. */
class CsvSplitterTest {
    @Property(seed = "2", tries = 500)
    void splittingAndCuttingUndoWhatFastCsvWrites(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        StringWriter text = new StringWriter();
        List<List<String>> expected = new ArrayList<>();
        try (CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(List.of(LineDelimiter.values()).get(random.nextInt(3)))
                .build(text)) {
            String alphabet = random.nextBoolean() ? "abc ë\t\\" : "ab,\"\"\n\r\\ ë";
            IntStream.range(0, 6)
                    .forEach(row -> expected.add(List.of(
                            text(random, alphabet, 12), text(random, alphabet, 3), text(random, alphabet, 20))));
            expected.forEach(csv::writeRecord);
        }

        byte[] bytes = text.toString().getBytes(UTF_8);
        CsvDialect dialect = new CsvDialect((byte) ',', false);
        int cut = dialect.cut(bytes, random.nextInt(bytes.length));
        List<List<String>> rows = new ArrayList<>(split(dialect, bytes, 0, cut));
        rows.addAll(split(dialect, bytes, cut, bytes.length));
        assertThat(rows)
                .as(text.toString().replace("\n", "N").replace("\r", "R"))
                .isEqualTo(expected);
    }

    /** Quotes where none is needed and mixed line ends too, which no one writer gives. */
    @Property(seed = "8", tries = 1_000)
    void anyWellFormedCsvIsSplitAsAPlainReaderSplitsIt(@ForAll long seed) {
        Random random = new Random(seed);
        char separator = ",;|".charAt(random.nextInt(3));
        StringBuilder text = new StringBuilder();
        for (int cell = 1; cell <= 18; cell++) {
            text.append(
                    random.nextInt(4) == 0
                            ? '"' + text(random, "ab,;|\"\n\r\\ ë", 12).replace("\"", "\"\"") + '"'
                            : text(random, "abc\t\\ ë", 20));
            text.append(cell % 3 == 0 ? List.of("\n", "\r\n", "\r").get(random.nextInt(3)) : separator);
        }
        byte[] bytes = text.toString().getBytes(UTF_8);
        assertThat(split(new CsvDialect((byte) separator, false), bytes, 0, bytes.length))
                .isEqualTo(plainlySplit(text.toString(), separator));
    }

    @Property(seed = "3", tries = 2_000)
    void whereACsvIsCutChangesNothingEvenIfItsQuotesAreWrong(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] bytes = (text(random, "aa,,\"\"\n\n\r\\ ", 60) + "\n").getBytes(UTF_8);
        CsvDialect dialect = new CsvDialect((byte) ',', random.nextBoolean());
        int cut = dialect.cut(bytes, random.nextInt(bytes.length));
        List<List<String>> rows = new ArrayList<>(split(dialect, bytes, 0, cut));
        rows.addAll(split(dialect, bytes, cut, bytes.length));
        assertThat(rows).as(new String(bytes, UTF_8)).isEqualTo(split(dialect, bytes, 0, bytes.length));
    }

    /**
     * RFC 4180, a character at a time. The reader of FastCSV 4.1.0 cannot serve: after a quoted field with a lone CR it
     * takes the row's LF for the rest of a CRLF, drops the field, and joins two rows.
     */
    private static List<List<String>> plainlySplit(String text, char separator) {
        List<List<String>> rows = new ArrayList<>();
        List<String> row = new ArrayList<>();
        StringBuilder cell = new StringBuilder();
        boolean quoted = false;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (quoted && text.startsWith("\"\"", at)) {
                cell.append(text.charAt(++at));
            } else if (next == '"') {
                quoted = !quoted;
            } else if (quoted || (next != separator && next != '\r' && next != '\n')) {
                cell.append(next);
            } else if (!text.startsWith("\r\n", at)) {
                row.add(cell.toString());
                cell.setLength(0);
                if (next != separator) {
                    rows.add(List.copyOf(row));
                    row.clear();
                }
            }
        }
        return rows;
    }

    private static List<List<String>> split(CsvDialect dialect, byte[] bytes, int from, int to) {
        Fields fields = new Fields();
        CsvSplitter splitter = new CsvSplitter(dialect, fields);
        List<List<String>> rows = new ArrayList<>();
        for (int at = Lines.recordStart(bytes, from, to); at < to; at = Lines.recordStart(bytes, at, to)) {
            at = splitter.split(bytes, at, to);
            rows.add(fields.texts());
        }
        return rows;
    }
}
