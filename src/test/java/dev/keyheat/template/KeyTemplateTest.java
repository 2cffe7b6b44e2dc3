package dev.keyheat.template;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.management.ThreadMXBean;
import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Operation;
import java.lang.management.ManagementFactory;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class KeyTemplateTest {
    private static String apply(String template, String delimiter, String key) {
        Access access = TestLog.access(1_234, Operation.WRITE, key);
        access.columns().add("vehicle_id", "v7");
        access.columns().add("time", "noon");
        KeyBuilder builder = KeyTemplate.parse(template).builder(Delimiter.of(delimiter));
        return builder.build(access, access.time(), 3) ? builder.key().toString() : "lacking";
    }

    // The CRC-32 of 123456789 is the standard's check value, 3421780262.
    @ParameterizedTest
    @CsvSource(delimiterString = " ; ", quoteCharacter = '"', textBlock = """
            {2}#{1} ; # ; a#b ; b#a
            {2}/{1} ; / ; /img/a.png ; a.png/img
            {2..} ; :: ; a::b::c ; b::c
            {2..3} ; # ; a#b#c#d ; b#c
            { 3 , 1 } ; # ; a#b#c ; c#a
            x{2}y ; # ; a##c ; xy
            {3} ; # ; a#b ; lacking
            {2..3} ; # ; a#b ; lacking
            {2} ; # ; a# ; lacking
            {speed} ; # ; a ; lacking
            {vehicle_id}#{col:time} ; # ; a ; v7#noon
            {{{key}}}\\x00 ; # ; a ; {a}\\x00
            {time} ; # ; a ; 20250115T100001.234Z
            {time|format:yyyyMMdd'T'HHmmss'Z'} ; # ; a ; 20250115T100001Z
            {time|format:yy'|'HH:mm} ; # ; a ; 25|10:00
            {time|epoch:s}-{time|epoch:ms} ; # ; a ; 1736935201-1736935201234
            {time|reverse_time} ; # ; a ; 9223370299919574573
            {2|reverse_time} ; # ; v#2025-01-15-10:00:01 ; 9223370299919574807
            {1|epoch:ms} ; # ; 2025-01-15T11:00:01.5+01:00 ; 1736935201500
            {1|epoch:ms} ; # ; 20250115100001 ; 1736935201000
            {1|format:yyyy/MM/dd} ; # ; 1736935201234567 ; 2025/01/15
            {1|reverse_time} ; # ; 2025-02-30 ; lacking
            {1|reverse_time} ; # ; sedan ; lacking
            {key|salt:1000}#{key} ; # ; 123456789 ; 262#123456789
            {key|salt:16} ; # ; 123456789 ; 06
            {key|salt:10} ; # ; 123456789 ; 2
            {2,1|salt:1000} ; 5 ; 678951234 ; 262
            {random:16}_{key} ; # ; a ; 03_a
            {1|reverse} ; # ; añ😀b ; b😀ña
            {1|reverse} ; # ; \\x00\\xC3\\x80 ; \\x80\\xC3\\x00
            {key|reverse_domain} ; # ; www.example.com ; com.example.www
            {key|pad:4} ; # ; v2_item12345_7 ; v0002_item12345_0007
            {key|slice:3..}{key|slice:1..2} ; # ; abcde ; cdeab
            x{key|slice:3..} ; # ; ab ; lacking
            {key|slice:2..3} ; # ; ab ; lacking
            {1|pad:3|reverse} ; # ; u12 ; 210u
            """)
    void buildsKeys(String template, String delimiter, String key, String expected) {
        assertThat(apply(template, delimiter, key)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " ; ", quoteCharacter = '"', textBlock = """
            {2}#{1 ; { ; never closed
            {2#{1} ; { ; never closed
            {2}} ; } ; closes nothing
            plain ; plain ; needs a field
            {0}#{1} ; 0 ; count from 1
            {3..2} ; 3..2 ; run upward
            {key|slat:4} ; slat:4 ; no filter called slat
            {key|salt} ; salt ; as in salt:16
            {key|salt:0} ; 0 ; from 1 to 10,000
            {key|salt:99999999999} ; 99999999999 ; from 1 to 10,000
            {salt:4} ; salt:4 ; Filters follow a bar
            {1|reverse:2} ; reverse:2 ; takes nothing
            {key|slice:x} ; x ; as in slice:9..12
            {random} ; random ; as in {random:8}
            {random:2}{random:3} ; random:3 ; one random salt
            {time|format:yyyyMMddThh} ; T ; in 'quotes'
            {time|format:YYYY} ; YYYY ; has no YYYY
            {time|format:yyyy-mm-dd} ; yyyy-mm-dd ; For the month, write MM
            {time|format:yyyyMMddHHMM} ; yyyyMMddHHMM ; For the minute, write mm
            {time|format:yyyy'T} ; 'T ; never closed
            {time|epoch} ; epoch ; epoch:s or epoch:ms
            """)
    void pointsAtMistakes(String template, String culprit, String problem) {
        TemplateException mistake = catchThrowableOfType(TemplateException.class, () -> KeyTemplate.parse(template));
        assertThat(template.substring(mistake.start(), mistake.end())).isEqualTo(culprit);
        assertThat(mistake.problem()).contains(problem);
    }

    @Test
    void underlinesTheMistakeInItsMessage() {
        assertThatThrownBy(() -> KeyTemplate.parse("{1}#{2|pad:x}"))
                .hasMessageEndingWith("\n  {1}#{2|pad:x}\n             ^");
    }

    @Test
    void buildingAKeyAllocatesNothing() {
        KeyBuilder builder = KeyTemplate.parse(
                        "{1,2|salt:16}#{1|pad:6|reverse}#{2|reverse_time}#{time}#{random:4}#{key|slice:2..|reverse_domain}")
                .builder(Delimiter.of("#"));
        Access access = TestLog.access(0, Operation.WRITE, "user7#2025-01-15-10:00:01");
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        assertThat(builder.build(access, access.time(), 0)).isTrue();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int key = 0; key < 20_000; key++) {
            builder.build(access, access.time() + key, 1);
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(20_000);
    }

    @Property(seed = "3", tries = 300)
    void spellsTimesAsTheJdkDoesAndReadsThemBack(@ForAll @LongRange(max = 9_000_000_000_000L) long time) {
        String pattern = "yyyy-MM-dd HH:mm:ss.SSS";
        String text =
                DateTimeFormatter.ofPattern(pattern).withZone(ZoneOffset.UTC).format(Instant.ofEpochMilli(time));
        assertThat(apply("{key|format:" + pattern + "}", "", "%013d".formatted(time)))
                .isEqualTo(text);
        assertThat(apply("{key|reverse_time}", "", text)).isEqualTo(Long.toString(Long.MAX_VALUE - time));
    }

    @Property(seed = "5", tries = 2000)
    void anyTextIsRefusedWithAPlaceOrSurvivesBeingSpeltAgain(@ForAll("templateLike") String text) {
        KeyTemplate template;
        try {
            template = KeyTemplate.parse(text);
        } catch (TemplateException mistake) {
            assertThat(mistake.start()).isBetween(0, mistake.end());
            assertThat(mistake.end()).isLessThanOrEqualTo(text.length());
            return;
        }
        assertThat(KeyTemplate.parse(KeyTemplate.of(template.parts()).toString()))
                .isEqualTo(template);
    }

    @Property(seed = "7", tries = 300)
    void anyColumnCanBeNamed(@ForAll("templateLike") String name) {
        Part field = Part.Field.of(new Source.Column(name));
        assertThat(KeyTemplate.parse(field.toString()).parts()).isEqualTo(List.of(field));
    }

    @Provide
    Arbitrary<String> templateLike() {
        return Arbitraries.of(
                        "{",
                        "{",
                        "}",
                        "}",
                        "{1}",
                        "{key|",
                        "{time|format:",
                        "|",
                        ",",
                        ":",
                        "..",
                        "2",
                        "'",
                        " ",
                        "key",
                        "salt:4",
                        "reverse",
                        "random:3",
                        "col:",
                        "HH",
                        "\\x7B",
                        "é",
                        "😀")
                .list()
                .ofMinSize(1)
                .ofMaxSize(6)
                .map(words -> String.join("", words));
    }
}
