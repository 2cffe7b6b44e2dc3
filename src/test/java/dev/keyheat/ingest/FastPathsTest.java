package dev.keyheat.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.keyheat.access.Role;
import dev.keyheat.access.internal.time.IsoTimes;
import dev.keyheat.access.internal.time.TimeSpelling;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each quick way of reading gives what a plain one does. */
class FastPathsTest {
    static String text(Random random, String alphabet, int longest) {
        return random.ints(random.nextInt(longest + 1), 0, alphabet.length())
                .mapToObj(at -> alphabet.substring(at, at + 1))
                .collect(Collectors.joining());
    }

    @Property(seed = "1", tries = 300)
    void scanningByWordsAgreesWithStrings(@ForAll long seed) {
        String text = text(new Random(seed), "\n\r\u008A\u008D\u000B\0ab", 40);
        byte[] bytes = text.getBytes(ISO_8859_1);
        assertThat(ByteScan.countLines(bytes, 0, bytes.length)).isEqualTo(text.split("\r\n|\r|\n", -1).length - 1);
        assertThat(ByteScan.indexOf(bytes, 0, bytes.length, '\n')).isEqualTo((text + "\n").indexOf('\n'));
    }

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

    @Property(seed = "4", tries = 1_000)
    void isoTimesAgreeWithJavaAndWithThePlainParser(
            @ForAll @LongRange(min = -2_000_000_000_000L, max = 9_000_000_000_000L) long millis, @ForAll long seed) {
        Random random = new Random(seed);
        ZoneId zone = ZoneId.of("America/New_York");
        String pattern = List.of(
                        "uuuu-MM-dd'T'HH:mm:ss.SSSXXX", "uuuu-MM-dd HH:mm:ss.SSSSSSxx", "uuuu/MM/dd HH:mm:ss.SSSX")
                .get(random.nextInt(3));
        ZoneOffset offset = ZoneOffset.ofTotalSeconds(900 * (random.nextInt(97) - 48));
        byte[] bytes = DateTimeFormatter.ofPattern(pattern, Locale.ROOT)
                .format(Instant.ofEpochMilli(millis).atOffset(offset))
                .getBytes(UTF_8);
        IsoTimes iso = new IsoTimes(zone);
        assertThat(iso.parse(bytes, 0, bytes.length)).isEqualTo(millis);

        bytes[random.nextInt(bytes.length)] = (byte) "0123459:-+.Z x".charAt(random.nextInt(14));
        int length = bytes.length - random.nextInt(8);
        long quick = iso.parse(bytes, 0, length);
        if (quick != IsoTimes.OTHER) {
            assertThat(quick)
                    .isEqualTo(TimeSpelling.parse(ByteScan.text(bytes, 0, length), null, zone)
                            .millis());
        }
    }

    @Property(seed = "5", tries = 500)
    void plainNumbersAreReadExactly(
            @ForAll @LongRange(max = 999_999_999) long whole, @ForAll @LongRange(max = 999) long thousandths) {
        byte[] bytes = String.format(Locale.ROOT, "%d.%03d", whole, thousandths).getBytes(UTF_8);
        assertThat(new Quantities(Role.LATENCY, 1_000, '.').parse(bytes, 0, bytes.length))
                .isEqualTo(1_000 * whole + thousandths);
        assertThat(new TimeParser(TimeStyle.EPOCH_SECONDS, note -> {}).parse(bytes, 0, bytes.length))
                .isEqualTo(1_000 * whole + thousandths);
    }

    @Property(seed = "6", tries = 1_000)
    void flatJsonAgreesWithJackson(@ForAll long seed) {
        Random random = new Random(seed);
        Fields fields = new Fields();
        JsonColumns columns = new JsonColumns(List.of(), path -> {}, () -> {});
        FlatJson flat = new FlatJson(columns, fields);
        StringBuilder json =
                new StringBuilder("{\"ts\":-10.50, \"key\" : \"zoë}\",\"a\":null,\"ok\":true,\"n\":0,\"s\":\"\"}");
        for (int damage = 0; damage < 4; damage++) {
            byte[] bytes = json.toString().getBytes(UTF_8);
            boolean read = flat.read(bytes, 0, bytes.length);
            assertThat(read || damage > 0).isTrue();
            if (read) {
                List<String> quick = spell(fields);
                new NestedJson(columns, fields).read(bytes, 0, bytes.length);
                assertThat(quick).as(json.toString()).isEqualTo(spell(fields));
            }
            int at = random.nextInt(json.length());
            json.replace(at, at + random.nextInt(2), text(random, "\"\\{}[],:0-.en s", 1));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "jsonl", "json"})
    void manyChunksOnManyThreadsGiveEveryAccessAndExactLineNumbers(String format) {
        Random random = new Random(7);
        StringBuilder text =
                new StringBuilder(format.equals("csv") ? "ts,key\r\n" : format.equals("json") ? "[\r\n" : "\r\n");
        List<String> keys = new ArrayList<>();
        List<String> skips = new ArrayList<>();
        int line = 2;
        for (int record = 0; record < 20_000; record++) {
            boolean bad = record > 0 && random.nextInt(500) == 0;
            String time = bad ? "never" : "1736946000";
            String key = "k".repeat(random.nextInt(80)) + record;
            text.append(
                    switch (format) {
                        case "csv" -> time + ",\"" + key + "\n,\"\r\n";
                        case "json" -> " {\"ts\":\"" + time + "\",\n  \"key\":\"" + key + "\\n,\"},\r\n";
                        default -> "{\"ts\":\"" + time + "\",\"key\":\"" + key + "\\n,\"}\r\n\n";
                    });
            (bad ? skips : keys).add(bad ? line + ": 'never' is not a time" : key + "\\x0A,");
            line += 2;
        }
        byte[] zipped = Logs.gzip(text.toString());
        Logs.Result log = Logs.read(zipped, ReadOptions.DEFAULTS);
        assertThat(log.info().format()).isEqualTo(format);
        assertThat(log.keys().stream().sorted().toList())
                .isEqualTo(keys.stream().sorted().toList());
        assertThat(log.skips()).isEqualTo(skips);
        assertThatThrownBy(() -> Logs.read(zipped, ReadOptions.DEFAULTS.withStrict(true)))
                .hasMessageContaining("line " + skips.get(0));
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

    private static List<String> spell(Fields fields) {
        return IntStream.range(0, fields.size())
                .mapToObj(slot -> fields.column(slot) + "=" + fields.text(slot))
                .toList();
    }

    private static List<List<String>> split(CsvDialect dialect, byte[] bytes, int from, int to) {
        Fields fields = new Fields();
        CsvSplitter splitter = new CsvSplitter(dialect, fields);
        List<List<String>> rows = new ArrayList<>();
        for (int at = ByteScan.recordStart(bytes, from, to); at < to; at = ByteScan.recordStart(bytes, at, to)) {
            at = splitter.split(bytes, at, to);
            rows.add(fields.texts());
        }
        return rows;
    }
}
