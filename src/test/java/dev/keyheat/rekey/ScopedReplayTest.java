package dev.keyheat.rekey;

import static dev.keyheat.TestLog.access;
import static dev.keyheat.access.Access.UNKNOWN;
import static dev.keyheat.access.Operation.READ;
import static dev.keyheat.access.Operation.SCAN;
import static dev.keyheat.access.Operation.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Progress;
import dev.keyheat.access.RowKey;
import dev.keyheat.access.Scan;
import dev.keyheat.index.AccessIndex;
import dev.keyheat.template.KeyTemplate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScopedReplayTest {
    /** Writes three rows for each of three ids of each of three row types, such as {@code order#1#2}. */
    private static AccessIndex log(Access... others) {
        List<Access> log = new ArrayList<>(List.of(others));
        for (String type : List.of("cart", "order", "user")) {
            for (int row = 0; row < 9; row++) {
                log.add(access(log.size(), WRITE, type + "#" + row / 3 + "#" + row % 3));
            }
        }
        return TestLog.index(sink -> log.forEach(sink::accept)).withDelimiter(Delimiter.of("#"));
    }

    private static Access scan(long millis, String start, String end) {
        return access(millis, SCAN, start).bytes(90).scan(new Scan(RowKey.ofEscaped(end), UNKNOWN, 3, ""));
    }

    private static AccessIndex rekey(AccessIndex old, String template) {
        return Rekeyed.of(old, KeyTemplate.parse(template), Progress.NONE).index();
    }

    private static List<String> linesWithout(String word, AccessIndex index) {
        List<String> lines = new ArrayList<>();
        index.inTimeOrder(
                access -> lines.add(access.time() + " " + access.operation() + " " + access.key() + " " + access.bytes()
                        + " " + access.scan()),
                Progress.NONE);
        return lines.stream().filter(line -> !line.contains(word)).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{when:order#} {1}#{3}#{2}",
                "{when:order#} {1}#{random:4}#{2..}",
                "{when:order#} {key|salt:8|to_bytes:1}{key}",
                "{key}#{time} {when:cart#,user#} {key}"
            })
    void otherRowTypesAndTheirScansStayExactlyAsTheyWere(String template) {
        AccessIndex old = log(
                scan(100, "user#1#", "user#1$"),
                scan(101, "cart#", "cart$"),
                scan(102, "user#7#", "user#7$"),
                access(103, SCAN, "user#0#1").scan(new Scan(null, 4, UNKNOWN, "")),
                access(104, READ, "user#2#2"),
                scan(105, "order#1#", "order#1$"));

        assertThat(linesWithout("order", rekey(old, template))).hasSize(23).isEqualTo(linesWithout("order", old));
    }

    @Test
    void aRandomSaltMultipliesOnlyTheReadsOfItsOwnRule() {
        AccessIndex old =
                log(access(100, READ, "cart#1#1"), access(101, READ, "order#1#1"), access(102, READ, "user#1#1"));
        AccessIndex moved =
                rekey(old, "{when:order#} {key}#{random:8} {when:cart#} {key}#{random:2} {when:user#} {key}!");

        assertThat(moved.accesses(READ)).isEqualTo(8 + 2 + 1);
        assertThat(moved.accesses(WRITE)).isEqualTo(old.accesses(WRITE));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ; ", textBlock = """
        {1}#{2|salt:8}#{2..}                            ; order#1#  ; order#1$       ; 1
        {1}#{2|salt:8|to_bytes:1}{2..}                  ; order#1#  ; order#1$       ; 1
        {1}#{2|salt:8}#{2..}                            ; order#1#0 ; order#1#2      ; 1
        {fields:order#<id>#<n>} o{id|salt:8}#{id}#{n}   ; order#1#  ; order#1$       ; 1
        {1}#{key|slice:1..7|salt:8}#{2..}               ; order#1#  ; order#1$       ; 1
        {1}#{key|salt:8}#{2..}                          ; order#1#1 ; order#1#1\\x00 ; 1
        {1}#{key|salt:8}#{2..}                          ; order#1#  ; order#1$       ; 8
        {1}#{key|salt:8|to_bytes:2}{2..}                ; order#1#  ; order#1$       ; 8
        {1}#{key|salt:8}#{2..}                          ; order#7#  ; order#7$       ; 8
        {1}#{3|salt:8}#{2..}                            ; order#2#  ; order#2$       ; 8
        {fields:order#<id>#<n>} o{n|salt:8}#{id}#{n}    ; order#2#  ; order#2$       ; 8
        {1}#{random:8}#{2..}                            ; order#1#  ; order#1$       ; 8
        """)
    void aScanAsksEveryBucketUnlessItsBoundsHoldWhatTheSaltHashes(String rule, String start, String end, int requests) {
        assertThat(rekey(log(scan(100, start, end)), "{when:order#} " + rule).accesses(SCAN))
                .isEqualTo(requests);
    }
}
