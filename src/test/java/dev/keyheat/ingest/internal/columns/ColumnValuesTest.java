package dev.keyheat.ingest.internal.columns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.keyheat.access.internal.StoreChoice;
import dev.keyheat.ingest.AmbiguousLogException;
import dev.keyheat.ingest.Logs;
import dev.keyheat.ingest.ReadOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is read from a column's values, and from the producer that its names show. */
class ColumnValuesTest {
    private static Logs.Result column(String header, String values) {
        return Logs.read("ts," + header + "\n1736946000," + values.replace(" ", "\n1736946000,") + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        request_count | 1 2 3                   | false
        requests      | 88001 88003 88002 88004 | false
        hits          | 5000 5040 5075          | false
        count         | 1 2 3 4 5 6 7 8 9 10    | false
        count         | 88001 88002 88003       | false
            count         | 1 2 4                   | true
        requests      | 5 7 12 40               | true
        hits          | 5075 5000 5040          | true
        """)
    void aSerialNumberIsNoWeight(String name, String values, boolean weight) {
        Logs.Result log = column("key," + name, "k," + values.replace(" ", " k,"));

        assertThat(log.accesses().stream().anyMatch(access -> access.contains("|x")))
                .isEqualTo(weight);
        assertThat(log.warnings().contains("counts up")).isEqualTo(!weight);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        \\x00\\xF0a \\x41b plain   | \\x00\\xF0a Ab plain
        caf\\xc3\\xa9 a\\x5Cb      | café a\\x5Cb
        b'\\x00\\n' b'it\\'s'      | \\x00\\x0A it's
        \\x00ff41 \\x6162          | \\x00\\xFFA ab
        C:\\xab\\logs C:\\xampp    | C:\\x5Cxab\\x5Clogs C:\\x5Cxampp
        """)
    void keysThatArePrintedBytesAreDecoded(String printed, String keys) {
        assertThat(column("key", printed).keys()).containsExactly(keys.split(" ", -1));
    }

    @Test
    void aPlainLimitBoundsAScanAndStaysAColumnWhateverItHolds() {
        String text = "ts,key,op,limit,Row Count,range_end\n" + "1,a,get,7,,\n1,a,get,n/a,,\n1,a,get,8,,\n".repeat(100)
                + "2,b,scan,10,4,c\n3,d,scan,all,,\n";

        Logs.Result log = Logs.read(text);

        assertThat(log.skips()).isEmpty();
        assertThat(log.accesses().get(0)).contains("|limit=7").doesNotContain("|to ");
        assertThat(log.accesses().get(300)).contains("|to c limit 10 got 4 ", "|limit=10", "|Row Count=4");
        assertThat(log.accesses().get(301)).contains("|to null limit -1 got -1 ", "|limit=all");
    }

    @ParameterizedTest
    @ValueSource(strings = {"10", "10.0", "1e1", "1.0E+01"})
    void aPlainLimitMayBeSpeltAsAnyWholeNumber(String limit) {
        assertThat(Logs.read("ts,key,op,limit\n1,b,scan," + limit + "\n")
                        .accesses()
                        .get(0))
                .contains(" limit 10 ");
    }

    @Test
    void aPlainLimitIsNoScansWhereItHoldsWordsOrAnotherColumnIsSurer() {
        assertThat(Logs.read("ts,key,op,limit,scan_limit\n1,b,scan,10,20\n")
                        .accesses()
                        .get(0))
                .contains(" limit 20 ", "|limit=10");
        assertThat(Logs.read("ts,key,op,limit\n1,b,scan,gold\n").accesses().get(0))
                .endsWith("|scan|limit=gold");
        assertThat(Logs.read("ts,key,op,col:limit\n1,b,scan,10\n").accesses().get(0))
                .endsWith("|scan|limit=10");
    }

    @Test
    void printedKeysMayComeLateAndCanBeKeptAsText() {
        String text = "ts,key,op,end_key\n" + "1,a,get,\n".repeat(300) + "2,\\x00a,scan,\\x00b\n";

        assertThat(Logs.read(text).accesses()).last().asString().contains("|\\x00a|scan|to \\x00b ");
        assertThat(Logs.read(text).warnings()).contains("1 key with \\xHH");
        assertThat(Logs.read(text, ReadOption.KEY_ENCODING, "text").keys()).endsWith("\\x5Cx00a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'ts':1736946000.0,'logger':'http.log.access','request':{'method':'POST','uri':'/a?q=1'},'bytes_read':3,'duration':0.25,'size':9,'status':503}",
                "{'DownstreamContentSize':9,'DownstreamStatus':503,'Duration':250000000,'OriginStatus':200,'RequestCount':88,'RequestMethod':'POST','RequestPath':'/a?q','StartUTC':'2025-01-15T13:00:00Z','time':'2025-01-15T13:00:01Z'}",
                "{'start_time':'2025-01-15T13:00:00Z','method':'POST','path':'/a?q','response_code':503,'response_flags':'UF','bytes_sent':9,'duration':250}",
                "{'time_local':'15/Jan/2025:13:00:00 +0000','request':'POST /a?q HTTP/1.1','status':'503','body_bytes_sent':'9','request_time':'0.250'}",
                "{'msec':'1736946000.000','request_method':'POST','request_uri':'/a?q','status':503,'bytes_sent':9,'request_time':0.250}",
                "{'timestamp':'2025-01-15T13:00:00Z','httpRequest':{'requestMethod':'POST','requestUrl':'https://shop.example/a?q','status':503,'responseSize':'9','latency':'0.250s'}}",
                "{'@timestamp':'2025-01-15T13:00:00Z','url':{'path':'/a'},'event':{'duration':250000000},'http':{'request':{'method':'POST'},'response':{'status_code':503,'body':{'bytes':9}}}}",
                "time,elb_status_code,target_processing_time,sent_bytes,request_verb,request_url\n2025-01-15T13:00:00Z,503,0.25,9,POST,http://shop.example:80/a",
                "{'time':'2025-01-15T13:00:00Z','method':'POST','uri':'/a','status':503,'bytes':9,'request_time':0.250}",
                "time,line,bytes,latency_ms,status,client\n2025-01-15T13:00:00Z,POST /a?q HTTP/1.1,9,250,503,ann"
            })
    void aWebServersColumnsNeedNoOptions(String record) {
        Logs.Result log = Logs.read(record.replace('\'', '"') + "\n");

        assertThat(log.accesses()).singleElement().asString().startsWith("2025-01-15T13:00:00Z|/a|write|9B|250000us|");
        assertThat(log.info().storeChoice()).isEqualTo(StoreChoice.ofWebLog());
        assertThat(log.info().warnings()).isEmpty();
    }

    @Test
    void aFewSmallCountsThatRiseAreWeightsWithAWarning() {
        Logs.Result log = column("key,count", "k,1 k,2 k,3");

        assertThat(log.accesses()).last().asString().endsWith("|x3");
        assertThat(log.warnings()).contains("counts up", "--count-column none");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "::1, -, 01/15/25, 13:00:00, W3SVC2, 45, 200, POST, /a, -,",
                "1736946000.000\t::1\t200\tPOST\thttps\tshop.example\t/a?q",
                "ts=1736946000 level=info msg=\"POST /a 200 in 3ms\""
            })
    void thePathOfARequestIsFoundAmongOtherValues(String line) {
        assertThat(Logs.read(line + "\n").accesses())
                .singleElement()
                .asString()
                .startsWith("2025-01-15T13:00:00Z|/a|write");
    }

    @Test
    void aWebServersNamesCountOnlyIfTheirValuesAgree() {
        assertThat(Logs.read("request_time,remote_addr,request,user_key\n1736946000,::1,r7,ann\n")
                        .accesses())
                .containsExactly("2025-01-15T13:00:00Z|ann|read|remote_addr=::1|request=r7");
    }

    @Test
    void aColumnThatTheUserNamesIsKeptWhole() {
        assertThat(Logs.read(
                                "time_local,request_uri\n15/Jan/2025:13:00:00 +0000,/a?q\n",
                                ReadOption.KEY_COLUMN,
                                "request_uri")
                        .keys())
                .containsExactly("/a?q");
    }

    @Test
    void aQuestionShowsTheFirstValuesOfEachColumn() {
        String text = "1736946000,van,Oslo\n1736946001,van,\"R\u001Bio\"\n1736946002," + "b".repeat(40) + ",Oslo\n";

        AmbiguousLogException question = catchThrowableOfType(AmbiguousLogException.class, () -> Logs.read(text));

        assertThat(question)
                .hasMessageEndingWith("--key-column: 2, 3.\n  2  van, " + "b".repeat(32) + "...\n  3  Oslo, R\\x1Bio");
        assertThat(question.firstValues("3")).isEqualTo("Oslo, R\\x1Bio");
    }
}
