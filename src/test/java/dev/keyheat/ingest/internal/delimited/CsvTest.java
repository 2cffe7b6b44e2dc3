package dev.keyheat.ingest.internal.delimited;

import static dev.keyheat.ingest.Fixtures.CSV;
import static dev.keyheat.ingest.Logs.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.keyheat.access.Clock;
import dev.keyheat.access.LogInfo;
import dev.keyheat.ingest.AmbiguousLogException;
import dev.keyheat.ingest.Fixtures;
import dev.keyheat.ingest.Logs;
import dev.keyheat.ingest.ReadOption;
import dev.keyheat.ingest.ReadOptions;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    private static final String HEADER = CSV.substring(0, CSV.indexOf('\n') + 1);
    private static final String ROWS = CSV.substring(HEADER.length());

    static Stream<String> everydayFiles() {
        return Stream.of(
                CSV,
                CSV.strip(),
                CSV.replace("\n", "\r"),
                CSV.replace("\n", "\r\n") + "\u001A",
                CSV.replace("\n", "\n\n  \n,,,,\n"),
                CSV.replace(',', '\t'),
                CSV.replace(',', '|'),
                CSV.replace(',', '\1'),
                (HEADER + "---+---\n" + ROWS + "(2 rows)\n").replace(",", " | "),
                HEADER + "--,--,--,--,--\n" + ROWS + "\n(2 rows affected)\n",
                "#fields\t" + CSV.replace(',', '\t'),
                "#Version: 1.0\n#Fields: " + HEADER.replace(',', ' ') + ROWS.replace(',', '\t'),
                CSV.replace(",", ", "),
                CSV.replace("\n", ",\n"),
                CSV.replace(',', ';')
                        .replace("1.5", "1,5")
                        .replace("0.25", "0,25")
                        .replace("1200", "1.200"),
                CSV.replace("1200", "\"1,200\"").replace("1.5", "1.5 ms").replace("0.25", "250µs"),
                CSV.replace("1200", "1.2E+03").replace(",20,", ",20.0,").replace("write", " Write. "),
                CSV.replaceAll("([^,\n]+)", "\"$1\""),
                "sep=;\n" + CSV.replace(',', ';'),
                "Access export\nMade on,2025-01-16,,,\n\n" + CSV,
                "# by a script\n" + CSV + "# end\n",
                "\"Event Time\",\"Row Key\",OP,Size (bytes),durationMs\n" + ROWS,
                HEADER + ROWS.replaceFirst("\n", "\n\uFEFF" + HEADER),
                "\0".repeat(600_000) + CSV.replaceFirst("(?m)^2025", "\0\0\0002025") + "\0\0");
    }

    @ParameterizedTest
    @MethodSource("everydayFiles")
    void anEverydayFileReadsLikeACleanOne(String text) {
        assertThat(read(text, ReadOptions.DEFAULTS.withStrict(true)).accesses()).isEqualTo(Fixtures.TWO_ACCESSES);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkTellsTheEncoding(String encoding) {
        assertThat(read(("\uFEFF" + CSV).getBytes(Charset.forName(encoding)), ReadOptions.DEFAULTS)
                        .accesses())
                .isEqualTo(Fixtures.TWO_ACCESSES);
    }

    @Test
    void otherEncodingsAreKeptByteForByteUnlessNamed() {
        assertThat(read(CSV.getBytes(UTF_16LE), ReadOptions.DEFAULTS).accesses())
                .isEqualTo(Fixtures.TWO_ACCESSES);
        Logs.Result latin = read(CSV.getBytes(ISO_8859_1), ReadOptions.DEFAULTS);
        assertThat(latin.keys()).containsExactly("van#007", "zo\\xEB 7");
        assertThat(latin.warnings()).contains("--encoding");
        assertThat(read(CSV.getBytes(ISO_8859_1), ReadOptions.DEFAULTS.with(ReadOption.ENCODING, "windows-1252"))
                        .accesses())
                .isEqualTo(Fixtures.TWO_ACCESSES);
    }

    @Test
    void keysAreKeptByteForByte() {
        assertThat(
                        read("t,key\n1, a \n2,007\n3,1e3\n4,\"x,\"\"y\"\"\nz\"\n5,5\" disk\n6,\"spark \\\"a\\\"\"\n7,null\n8,a\\x41\n")
                                .keys())
                .containsExactly(" a ", "007", "1e3", "x,\"y\"\\x0Az", "5\" disk", "spark \"a\"", "null", "a\\x5Cx41");
    }

    @Test
    void keysCanBeEncoded() {
        assertThat(read("t,key\n1,AP8=\n2,?\n", ReadOption.KEY_ENCODING, "base64")
                        .keys())
                .containsExactly("\\x00\\xFF");
        assertThat(read("t,key\n1,0x00fF\n", ReadOption.KEY_ENCODING, "hex").keys())
                .containsExactly("\\x00\\xFF");
        assertThat(read("t,key\n1,\\x41\n", ReadOption.KEY_ENCODING, "escaped").keys())
                .containsExactly("A");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1200.0        | 0.30000000000000004 | 1200B 300us
            4 KiB         | 2 s                 | 4096B 2000000us
            1.234.567     | 1.234,5             | 1234567B 1234500us
            5000000000000 | 1e-3                | 5000000000000B 1us
            NULL          | 7                   | 7000us
            7             | NaN                 | 7B
            """)
    void numbersAreReadAsPeopleWriteThem(String size, String latency, String expected) {
        assertThat(read("ts\tkey\tbytes\tlatency_ms\n1736946000\ta\t" + size + "\t" + latency + "\n")
                        .accesses())
                .containsExactly("2025-01-15T13:00:00Z|a|read|" + expected.replace(' ', '|'));
    }

    @Test
    void badLinesAreSkippedWithTheirNumberAndCause() {
        String time = "2025-01-15T13:00:02Z";
        String text = CSV + "soon,a,read,1,1\n" + time + ",,read,1,1\n" + time + ",\"a,read,1,1\n" + time
                + ",a,frob,1,1\n" + time + ",a,read,-7,1\n" + time + ",kept,read,n/a\n" + time + ",cut,read,1";
        Logs.Result log = read(text);
        assertThat(log.keys()).containsExactly("van#007", "zoë 7", "kept");
        assertThat(log.skips())
                .containsExactly(
                        "4: 'soon' is not a time",
                        "5: the key is missing",
                        "6: a quote is opened and never closed",
                        "7: 'frob' is not a known operation",
                        "8: bytes '-7' is negative",
                        "10: the last line is cut short: it has 4 fields, not 5");
        assertThatThrownBy(() -> read(text, ReadOptions.DEFAULTS.withStrict(true)))
                .hasMessageStartingWith("test.log, line 4: 'soon' is not a time.");
    }

    @Test
    void columnsAreToldByContentWhereThereIsNoHeader() {
        Logs.Result log = read("17369x,a,GET,4\n1736946000000,a,GET,4\n1736946001000,b,PUT,5\n");
        assertThat(log.accesses())
                .containsExactly("2025-01-15T13:00:00Z|a|read|column4=4", "2025-01-15T13:00:01Z|b|write|column4=5");
        assertThat(log.info().skipped().count()).isEqualTo(1);
        assertThat(read("1736946000 a GET\n1736946001   b PUT\n").keys()).containsExactly("a", "b");
        assertThat(read("Zeit;Schlüssel\n2025-01-15 13:00;a\n").accesses())
                .containsExactly("2025-01-15T13:00:00Z|a|read");
    }

    @Test
    void aHeaderlessFileInKeyheatsOrderNeedsNoOptions() {
        assertThat(read("0,100,write,12\n2,99,read,13\n").accesses())
                .containsExactly(
                        "1970-01-01T00:00:00Z|100|write|column4=12", "1970-01-01T00:00:02Z|99|read|column4=13");
    }

    @Test
    void damageThatWouldStillParseIsCaught() {
        assertThat(read("key,ts,op\na,1,get\nb,2,put\nTotal,3,\n").skips()).containsExactly("4: it is a row of totals");
        assertThatThrownBy(() -> read("ts,key,user\n1736946000,a,u\nts,user,key\n1736946000,u,b\n"))
                .hasMessageStartingWith("test.log, line 3: a second header has other columns");
        assertThat(read("key,ts\na,1736946000\nb,1736946001\nc,17369").skips())
                .containsExactly("4: the last line is cut short in its time");
        assertThat(read("ts\tkey\top\n1\t\"a\tget\n2\tb\"\tget\n").keys()).containsExactly("\"a", "b\"");
    }

    @Test
    void aScansColumnIsAFurtherOneForOtherAccesses() {
        assertThat(read("ts,key,op,filter\n1736946000,a,get,x\n1736946000,a,scan,y\n")
                        .accesses())
                .containsExactly(
                        "2025-01-15T13:00:00Z|a|read|filter=x",
                        "2025-01-15T13:00:00Z|a|scan|to null limit -1 got -1 y");
    }

    @Test
    void aSynonymMustHoldWhatItsRoleDoes() {
        Logs.Result log = read("date,time,key,type,size,weight\n2025-01-15,1:00 PM,a,sedan,large,1.5\n");
        assertThat(log.accesses()).containsExactly("2025-01-15T13:00:00Z|a|read|size=large|type=sedan|weight=1.5");
        assertThat(log.info().warnings()).containsExactly(LogInfo.NO_OPERATIONS);
    }

    @Test
    void anUnclearKeyIsAskedAbout() {
        String text = "lon,ship_id,seen_at\n32.1,7,20/03/2021 00:22\n";
        AmbiguousLogException question = catchThrowableOfType(AmbiguousLogException.class, () -> read(text));
        assertThat(question.option()).isEqualTo(ReadOption.KEY_COLUMN);
        assertThat(question.choices()).containsExactly("ship_id", "lon");
        assertThat(question).hasMessageContaining("--key-column");
        for (String answer : List.of("ship_id", "Ship ID", "2")) {
            assertThat(read(text, ReadOption.KEY_COLUMN, answer).accesses())
                    .containsExactly("2021-03-20T00:22:00Z|7|read|lon=32.1");
        }
        assertThatThrownBy(() -> read(text, ReadOption.KEY_COLUMN, "boat"))
                .hasMessageContaining("There is no column 'boat'");
    }

    @Test
    void withNoTimeTheUserMayChooseLineOrder() {
        assertThatThrownBy(() -> read("key,op\na,get\n")).hasMessageContaining("--time-column: none");
        Logs.Result log = read("key,op\na,get\nkey,op\nb,put\n", ReadOption.TIME_COLUMN, "none");
        assertThat(log.accesses()).containsExactly("1970-01-01T00:00:00Z|a|read", "1970-01-01T00:00:00.001Z|b|write");
        assertThat(log.info().clock()).isEqualTo(Clock.LINE_ORDER);
    }

    @Test
    void whatIsAssumedOrLeftOutIsSaid() {
        Logs.Result log = read("ts,key,weight,latency\n1736946000,a,3,2,extra\n1736946000,b,0,2\n");
        assertThat(log.accesses()).containsExactly("2025-01-15T13:00:00Z|a|read|x3|2000us");
        assertThat(log.warnings())
                .contains("--count-column none", "--latency-unit", "more fields than columns in 1 row", "count of 0");
        assertThat(read("ts;key;latency_s\n1736946000;a;1,250\n").warnings()).contains("1,250", "decimals");
    }

    @Test
    void aHeaderInACommentNamesTheRightColumns() {
        assertThat(read("# ts key user\n1736946000 a x\n1736946000 b y\n").keys())
                .containsExactly("a", "b");
        assertThat(read("#,ts,key\n1,1736946000,a\n2,1736946000,b\n").keys()).containsExactly("a", "b");
        assertThat(read("#Fields: date time cs-method cs-uri-stem sc-bytes\n"
                                + "2025-01-15 13:00:00 PUT /a 7\n".repeat(2))
                        .accesses())
                .containsOnly("2025-01-15T13:00:00Z|/a|write|7B");
    }

    @Test
    void aLastLineCutAnywhereInItsTimeIsSkipped() {
        String line = "a,2025-01-15 14:00:00+01:00";
        for (int length = 1; length <= line.length(); length++) {
            Logs.Result log = read("key,ts\n" + (line + "\n").repeat(3) + line.substring(0, length));
            assertThat(log.times()).containsOnly("2025-01-15T13:00:00Z").hasSize(length == line.length() ? 4 : 3);
        }
        assertThat(read("key,ts\na,2025-01-15T13:00:00.5Z\nb,2025-01-15T13:00:01Z")
                        .keys())
                .containsExactly("a", "b");
    }

    @ParameterizedTest
    @CsvSource({
        "store.get,read",
        "post.get,read",
        "list.delete,delete",
        "view.update,write",
        "getUser.v2,read",
        "REST.GET.UPLOAD,read",
        "GET /post,read",
        "c,write"
    })
    void anOperationGoesByItsVerb(String name, String operation) {
        assertThat(read("ts,key,op\n1736946000,a," + name + "\n").accesses())
                .containsExactly("2025-01-15T13:00:00Z|a|" + operation);
    }

    @Test
    void lettersAreOperationsOnlyIfNearlyAllFit() {
        assertThat(read("ts,key,grade\n1,k,A\n2,k,B\n3,k,C\n4,k,D\n").accesses())
                .hasSize(4)
                .allMatch(access -> access.contains("|read|grade="));
        assertThat(read("ts,key,change\n1,k,C\n2,k,D\n").accesses())
                .containsExactly("1970-01-01T00:00:01Z|k|write", "1970-01-01T00:00:02Z|k|delete");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ts key op | 2025-01-15 13:00:00   a  put   | 2025-01-15T13:00:00Z
            ts,key,op | 7,2025-01-15 13:00:00,a,put    | 2025-01-15T13:00:00Z
            key,ts,op | 7,a,1736946000,put             | 2025-01-15T13:00:00Z
            ts,key,op | 2025-01-15 13:00:00,250,a,put  | 2025-01-15T13:00:00Z
            ts,key,op | 2025-01-15 13:00:00,a,put,more | 2025-01-15T13:00:00Z
            ''        | 2025-01-15 13:00:00,250 put a  | 2025-01-15T13:00:00.250Z
            """)
    void aFieldThatTheHeaderLacksShiftsNoOther(String header, String row, String time) {
        Logs.Result log = read(header + "\n" + (row + "\n").repeat(9));
        assertThat(log.accesses()).hasSize(9).allMatch(access -> access.startsWith(time + "|a|write"));
        assertThat(log.warnings().contains("Left out the milliseconds")).isEqualTo(row.contains(",250,"));
    }

    @Test
    void aNameThatMayMeanSomethingElseIsNotTrustedInSilence() {
        assertThatThrownBy(() -> read("logged,key,time\n2025-01-15 13:00,a,0.12\n2025-01-15 13:01,a,0.03\n"))
                .hasMessageContaining("--time-column: logged, time");
        assertThat(read("born,key,time\n2025-01-15 13:00,a,0.03\n2025-01-15 13:01,a,0.12\n")
                        .info()
                        .clock())
                .isEqualTo(Clock.RELATIVE);
        assertThat(read("row,ts,user\n1,1736946000,a\n2,1736946000,a\n").warnings())
                .contains("'row' was taken as the key");
        assertThat(read("row,ts,user\nx,1736946000,a\n").warnings()).doesNotContain("--key-column");
    }
}
