package dev.keyheat.ingest.internal.reading;

import static dev.keyheat.ingest.Logs.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.access.Clock;
import dev.keyheat.access.Placement;
import dev.keyheat.ingest.Fixtures;
import dev.keyheat.ingest.Logs;
import dev.keyheat.ingest.ReadOption;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
    private static Logs.Result readAs(String format, String text) {
        Logs.Result log = read(text);
        assertThat(log.info().format()).isEqualTo(format);
        assertThat(log.skips()).isEmpty();
        assertThat(read(text, ReadOption.FORMAT, format).accesses()).isEqualTo(log.accesses());
        assertThat(read("\uFEFF" + text.replace("\n", "\r\n")).accesses()).isEqualTo(log.accesses());
        return log;
    }

    @Test
    void webServerKeysArePathsWithoutTheirQueries() {
        Logs.Result log = readAs("apache", Fixtures.APACHE);
        assertThat(log.accesses())
                .containsExactly(
                        "2025-01-15T13:00:00Z|/a/b|read|12B|status=200",
                                "2025-01-15T13:00:01Z|/café\"|write|status=201",
                        "2025-01-15T13:00:02Z|/x/y|delete|0B|status=204",
                                "2025-01-15T13:00:04Z|/old one|read|5B|status=200");
        assertThat(log.warnings()).contains("Left out 1 line");
    }

    @Test
    void s3KeysAreDecodedAsTheirOperationEncodesThem() {
        Logs.Result log = readAs("s3", Fixtures.S3);
        assertThat(log.accesses())
                .containsExactly(
                        "2025-01-15T13:00:00Z|a/b c|read|512B|53000us|@pics|status=206",
                                "2025-01-15T13:00:01Z|100%zz|write|77B|4000us|@pics|status=200",
                        "2025-01-15T13:00:02Z|x y%41|delete|@pics|status=204",
                                "2025-01-15T13:00:04Z|src|read|@docs|status=200");
        assertThat(log.warnings()).contains("1 operation on a bucket");
    }

    @Test
    void redisCountsEachKeyAndAScriptsInnerCommands() {
        Logs.Result log = readAs("redis", Fixtures.REDIS);
        assertThat(log.accesses())
                .containsExactly(
                        "2025-01-15T13:00:00.123Z|q\"\\x5C] \"\\x00\\x0A|write", "2025-01-15T13:00:02Z||write",
                        "2025-01-15T13:00:02Z|b|write", "2025-01-15T13:00:03Z|s|delete");
        assertThat(log.info().placement()).isEqualTo(Placement.HASH);
        assertThat(log.warnings()).contains("1 command with no key", "1 script call", "--table-column db");
        assertThat(read(Fixtures.REDIS, ReadOption.TABLE_COLUMN, "db").accesses())
                .endsWith("2025-01-15T13:00:03Z|s|delete|@2");
        assertThat(read(Fixtures.REDIS, ReadOption.PLACEMENT, "range").info().placement())
                .isEqualTo(Placement.RANGE);
        assertThat(read("+OK\r\n+1736946000.5 (db 1) \"GET\" \"old\"\r\n").keys())
                .containsExactly("old");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ':', textBlock = """
            HGETALL h : h|read
            MGET a b : a|read b|read
            SUNIONSTORE d a : d|write a|read
            COPY a b REPLACE : a|read b|write
            BLPOP a b 5 : a|write b|write
            ZINTER 2 a b WITHSCORES : a|read b|read
            BZMPOP 1 1 a MIN : a|write
            ZUNIONSTORE d 2 a b WEIGHTS 1 2 : d|write a|read b|read
            BITOP AND d a : d|write a|read
            MEMORY USAGE a : a|read
            XREAD COUNT 1 streams a b 0 0 : a|read b|read
            XREADGROUP GROUP streams c STREAMS a > : a|write
            SORT a LIMIT 0 1 STORE d : a|read d|write
            MIGRATE h 1 a 0 9 : a|write
            MIGRATE h 1 x 0 9 KEYS a b : a|write b|write
            JSON.SET a $ 1 : a|write
            MSETEX 2 a 1 b 2 EX 60 : a|write b|write
            DELEX a IFEQ 1 : a|delete
            XACKDEL a g IDS 1 0-1 : a|write
            VADD a VALUES 1 1 x : a|write
            VSIM a ELE x : a|read
            json.mget a b $ : a|read b|read
            TS.MADD a 1 1 b 1 1 : a|write b|write
            CMS.MERGE d 2 a b WEIGHTS 1 2 : d|write a|read b|read
            """)
    void redisKeysAreFoundWhereEachCommandHasThem(String command, String expected) {
        Logs.Result log = read("1736946000.0 [0 lua] \"" + command.replace(" ", "\" \"") + "\"\n");
        assertThat(String.join(" ", log.accesses()).replace("2025-01-15T13:00:00Z|", ""))
                .isEqualTo(expected);
    }

    @Test
    void anOperationColumnMayHoldAnyRedisCommandThatHasAKey() {
        Logs.Result log = read("time,key,command\n1736946000,a,BRPOP\n1736946001,b,zrevrange\n1736946002,c,HINCRBY\n");

        assertThat(log.accesses())
                .satisfiesExactly(
                        one -> assertThat(one).contains("write"),
                        two -> assertThat(two).contains("read"),
                        three -> assertThat(three).contains("write"));
    }

    @Test
    void theKeyOfAnUnknownRedisCommandIsNotGuessed() {
        Logs.Result log = read(Stream.of("GET a", "HOTKEYS GET", "FT.SEARCH index *", "NEWMGET 1 b", "newmget 1 c")
                .map(command -> "1736946000.0 [0 lua] \"" + command.replace(" ", "\" \"") + "\"\n")
                .collect(Collectors.joining()));

        assertThat(log.keys()).containsExactly("a");
        assertThat(log.warnings()).contains("2 commands with no key", "2 calls to NEWMGET, an unknown command");
    }

    @Test
    void ycsbGoesByLineOrder() {
        Logs.Result log = readAs("ycsb", Fixtures.YCSB);
        assertThat(log.accesses())
                .containsExactly(
                        "1970-01-01T00:00:00Z|user12|read|@usertable",
                                "1970-01-01T00:00:00.001Z|user3|scan|@usertable|to null limit 40 got -1 ",
                        "1970-01-01T00:00:00.002Z|user12|write|@usertable",
                                "1970-01-01T00:00:00.003Z|user9|delete|@other");
        assertThat(log.info().clock()).isEqualTo(Clock.LINE_ORDER);
        assertThat(log.warnings()).contains("line order");
    }

    @Test
    void hbaseCountsEachRowOfAnEditOnce() {
        Logs.Result log = readAs("hbase", Fixtures.HBASE);
        assertThat(log.accesses())
                .containsExactly(
                        "2025-01-15T13:00:00.250Z|x, column=y\\x5C\\xFF|write|@cars",
                        "2025-01-15T13:00:00Z|gone|delete|@cars");
        assertThat(log.warnings()).contains("Left out 1 cell");
    }

    @Test
    void olderHbaseVersionsAreRead() {
        String old = """
                Sequence 4 from region ab in table cars at write timestamp: Wed Jan 15 21:00:00 CST 2025
                  Action:
                    row: a b
                    column: f:q
                    timestamp: Wed Jan 15 21:00:00 CST 2025
                """;
        assertThat(read(old, ReadOption.ZONE, "Asia/Shanghai").accesses())
                .containsExactly("2025-01-15T13:00:00Z|a b|write|@cars");
        assertThat(readAs("hbase", old).warnings()).contains("CST", "--zone");
        assertThat(readAs(
                                "hbase",
                                "Sequence=1 , region=ab at write timestamp=Wed Jan 15 13:00:00 UTC 2025\nrow=k, column=f:q\n")
                        .accesses())
                .containsExactly("2025-01-15T13:00:00Z|k|write");
        assertThat(readAs("hbase", "Writer Classes: X\nrow=a\nrow=a\n").info().clock())
                .isEqualTo(Clock.LINE_ORDER);
    }

    @Test
    void hbaseJsonIsReadThoughItIsNotJson() {
        Logs.Result log = readAs("hbase-json", Fixtures.HBASE_JSON);
        assertThat(log.accesses())
                .containsExactly(
                        "2025-01-15T13:00:00.250Z|}\\x00=|write|7B|@cars",
                        "2025-01-15T13:00:00.250Z|b|delete|0B|@cars");
        assertThat(log.warnings()).contains("timestamp that is no date");
    }

    @Test
    void bigtableAuditEntriesGiveRowsAndRanges() {
        Logs.Result log = readAs("bigtable", Fixtures.BIGTABLE);
        assertThat(log.times()).containsOnly("2025-01-15T13:00:00.123Z");
        assertThat(log.accesses())
                .map(access -> access.substring(access.indexOf('|') + 1))
                .containsExactly(
                        "\\xFF|write|@t|status=OK",
                        "a|delete|@t|status=OK",
                        "b|read|@t|status=OK",
                        "c|scan|@t|to d\\x00 limit 5 got -1 |status=OK",
                        "|scan|@t|to null limit -1 got -1 |status=OK",
                        "e|read|@t|status=OK",
                        "e|write|@t|status=OK");
        assertThat(log.warnings()).contains("1 call to ExecuteQuery");
        String array = "[" + Fixtures.BIGTABLE.strip().replace("\n", ",") + "]";
        assertThat(readAs("bigtable", array).accesses()).isEqualTo(log.accesses());
        assertThat(readAs("bigtable", "{\"entries\": " + array + ", \"nextPageToken\": \"x\"}")
                        .accesses())
                .isEqualTo(log.accesses());
    }

    @Test
    void splitAuditEntriesAreJoinedInAnyOrder() {
        String first = Fixtures.audit(
                "MutateRows",
                "{'entries':[{'rowKey':'YQ=='},{'rowKey':'cm93L'}]}",
                "'split':{'uid':'u','totalSplits':2},");
        String second = Fixtures.audit(
                "MutateRows",
                "{'entries':[{},{'rowKey':'Wtl'},{'rowKey':'Yg=='}]}",
                "'split':{'uid':'u','index':1,'totalSplits':2},");
        assertThat(readAs("bigtable", second + first).keys()).containsExactly("a", "row-ke", "b");
        assertThat(read(Fixtures.BIGTABLE + first).skips())
                .containsExactly("6: the entry was split, and a part of it is missing");
    }

    @Test
    void aStreamingCallLoggedTwiceCountsOnce() {
        String request = "{'rows':{'rowKeys':['YQ==']}}";
        assertThat(read(Fixtures.audit("ReadRows", request, "'operation':{'id':'1','last':true},")
                                + Fixtures.audit("ReadRows", request, "'operation':{'id':'1','first':true},"))
                        .keys())
                .containsExactly("a");
    }

    @Test
    void tracesHaveRelativeTimesInTheirOwnUnits() {
        assertThat(readAs("twitter", Fixtures.TWITTER).accesses())
                .containsExactly("1970-01-01T00:00:00Z|ns:a|read|10B", "1970-01-01T00:00:02Z|a,b|write|25B");
        assertThat(readAs("meta", Fixtures.META).accesses())
                .containsExactly(
                        "1989-01-05T10:40:00Z|ab|read|x3|87B|key_size=48",
                        "1989-01-05T10:40:01Z|cd|write|0B|key_size=9");
        assertThat(readAs("cloudphysics", Fixtures.CLOUD_PHYSICS).accesses())
                .containsExactly(
                        "1970-01-01T00:00:05Z|0900|write|512B|version=1",
                        "1970-01-01T00:00:06Z|10|read|4096B|version=1");
        assertThat(readAs("ibm", Fixtures.IBM).accesses())
                .containsExactly(
                        "1970-01-01T00:00:01.500Z|ab|write|1056B",
                        "1970-01-01T00:00:01.600Z|ab|read|100B",
                        "1970-01-01T00:00:01.700Z|cd|delete");
        assertThat(List.of(Fixtures.TWITTER, Fixtures.META, Fixtures.CLOUD_PHYSICS, Fixtures.IBM))
                .map(text -> read(text).info())
                .map(info -> info.clock() + " " + info.placement())
                .containsExactly("RELATIVE HASH", "RELATIVE HASH", "RELATIVE RANGE", "RELATIVE HASH");
        assertThat(readAs("meta", "key,op,size,op_count,key_size\n17,GET,5,2,40\n")
                        .info()
                        .clock())
                .isEqualTo(Clock.LINE_ORDER);
    }

    @Test
    void anOptionThatAFormatIgnoresIsPointedOut() {
        assertThat(read(Fixtures.APACHE, ReadOption.KEY_COLUMN, "1").warnings())
                .contains("--key-column does not apply");
    }
}
