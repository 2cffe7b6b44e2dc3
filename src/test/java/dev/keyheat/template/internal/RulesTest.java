package dev.keyheat.template.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.KeyStyle;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.Filter;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.TemplateException;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest {
    private static String apply(String template, String key) {
        KeyBuilder builder = KeyTemplate.parse(template).builder(Delimiter.of("#"));
        Access access = TestLog.access(0, Operation.WRITE, key);
        access.columns().add("host", "column");
        return builder.build(access, access.time(), 1) ? builder.key().toString() : "lacks a field";
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
        {when:order#} {1}#{2|reverse}                       => order#123 => order#321
        {when:order#} {1}#{2|reverse}                       => user#123  => user#123
        {when:a#, b#} {2}#{1} {when:b#x} {key}!             => b#1       => 1#b
        {when:a#, b#} {2}#{1} {when:b#x} {key}!             => b#xy      => b#xy!
        {2}#{1} {when:user#} {key}                          => 17#a      => a#17
        {2}#{1} {when:user#} {key}                          => user#a    => user#a
        {when:u} {key|reverse} {row:u1} {key}#{random:4}    => u1        => u1#1
        {when:u} {key|reverse} {row:u1} {key}#{random:4}    => u12       => 21u
        {when:a\\x2Cb} \\x20{key}                           => a,b       => ' a,b'
        {fields:m:<time>.<host>} m:{host}.{time}            => m:17.a.b  => m:a.b.17
        {fields:m:<time>.<host>} m:{host}.{time}            => m:17      => lacks a field
        {fields:m:<t>} {host}/{t}                           => m:17      => column/17
        {fields:<type><t:3><id:2>} {id}{type}{t}            => van123ab  => abvan123
        {fields:<type><t:3>#<id>} {id}{t}{type}             => van123#x  => x123van
        {fields:<name>.json} {name}                         => a.json.json => a.json
        {fields:o#<id><#rest>} o#{id|reverse}{rest}         => o#12      => o#21
        {fields:o#<id><#rest>} o#{id|reverse}{rest}         => o#12#a#b  => o#21#a#b
        {fields:<a:2><#rest>} {rest}{a}                     => ab#c      => #cab
        {fields:<a:2><#rest>} {rest}{a}                     => abc       => lacks a field
        {fields:<a:2><b:2>} {b}{a}                          => abcde     => lacks a field
        {fields:<a:len1><b:len2>} {b}{a}                    => \\x02ab\\x00\\x01c => \\x00\\x01c\\x02ab
        {fields:<a:len1><b>} {b}{a}                         => \\x00ab    => ab\\x00
        {fields:<a:len1><b>} {b}{a}                         => \\x03ab    => lacks a field
        {fields:<a:len4>} {a}                               => \\xFF\\xFF\\xFF\\xFF => lacks a field
        {fields:<a:len2>} {a}                               => \\x00      => lacks a field
        {key|salt:300|to_bytes:2}{key}                      => a         => \\x00\\xCFa
        {key|from_bytes}                                    => \\x01\\x00 => 256
        {key|from_bytes} => \\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFF => 18446744073709551615
        {key|to_bytes:8} => 18446744073709551615 => \\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFF\\xFF
        {key|to_bytes:8}                                    => 18446744073709551616 => lacks a field
        {key|to_bytes:1}                                    => 256       => lacks a field
        {key|to_bytes:1}                                    => 1a        => lacks a field
        {key|hash}                                          => abc       => ba7816bf8f01cfea
        {key|pad:4|descending}                              => a120      => a9879
        {key|flip_sign|from_bytes}                          => \\x80\\x07 => 7
        {time|epoch:s|to_bytes:4}                           => a         => g\\x87\\x87\\x20
        """)
    void buildsAKey(String template, String key, String expected) {
        assertThat(apply(template, key).replaceAll(" $", "\\\\x20")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", textBlock = """
        {when:a} {key} {when:b,a} {1} => An earlier rule is for the same keys
        {when:a} x {when:b} {1}       => Each rule needs a field
        {1}{fields:<a>}               => comes once in a rule
        {fields:<a><b>} {a}           => Nothing says where this field starts
        {fields:<a><b:len1>} {a}      => Nothing says where this field starts
        {fields:<a:2:len1>} {a}       => A field has one width
        {fields:<a>#<a>} {a}          => Two fields are called a
        {fields:<key>} {key}          => key means something else
        {fields:<a b>} {key}          => A field is a name in angle brackets
        {fields:a>} {key}             => This > closes nothing
        {fields:<a:0>} {a}            => A field has one width
        {fields:} {key}               => fields needs a pattern
        {key|salt:257|to_bytes:1}     => One byte holds 256 buckets
        {fields:<#a>#<b>} {a}         => comes last
        """)
    void refusesAMistake(String template, String problem) {
        assertThatThrownBy(() -> KeyTemplate.parse(template))
                .isInstanceOf(TemplateException.class)
                .hasMessageContaining(problem);
    }

    @Test
    void refusesAHugeTemplateInAShortMessage() {
        for (String huge : List.of("{1}".repeat(501), "{1}".repeat(10_000), "{1" + "|reverse".repeat(500) + "}")) {
            assertThatThrownBy(() -> KeyTemplate.parse(huge))
                    .hasMessageStartingWith("A template can have")
                    .satisfies(failure -> assertThat(failure.getMessage()).hasSizeLessThan(300));
        }
        assertThat(KeyTemplate.parse("{1}".repeat(500)).parts()).hasSize(500);
    }

    @Test
    void refusesToBuildAKeyThatCouldNotBeReadBack() {
        String longest = "x".repeat(KeyTooLongException.MOST_BYTES);

        assertThat(apply("{key}", longest)).isEqualTo(longest);
        assertThatThrownBy(() -> apply("{key}y", longest)).isInstanceOf(KeyTooLongException.class);
    }

    @Test
    void everyFilterHasAKindOfItsOwn() {
        assertThat(Stream.of(Filter.class, Filter.OfTime.class)
                        .flatMap(type -> Stream.of(type.getPermittedSubclasses()))
                        .filter(Class::isRecord)
                        .map(FilterKind::ofType))
                .containsExactlyInAnyOrder(FilterKind.values());
    }

    @Test
    void joiningKeepsTheFirstChangeOfEachScope() {
        List<Rules> all = Stream.of("{2}#{1} {when:a,b} {key}", "{when:a} {key|reverse}", "{when:a} {1}")
                .map(text -> KeyTemplate.parse(text).rules())
                .toList();

        assertThat(Rules.joined(all).template()).hasToString("{when:} {2}#{1} {when:a} {key|reverse} {when:b} {key}");
    }

    @Test
    void redactionReachesTheKeysThatRulesQuote() {
        KeyTemplate template = KeyTemplate.parse("{when:acme7#} {fields:acme7#<id>} acme7#{id|reverse}");

        assertThat(Rules.show(template, KeyStyle.REDACTED))
                .isEqualTo("{when:xxxx9#} {fields:xxxx9#<id>} xxxx9#{id|reverse}");
    }

    @Property(seed = "5", tries = 300)
    void rulesOfAnyBytesSurviveBeingSpelt(@ForAll long seed) {
        Random random = new Random(seed);
        String marks = " {}<>,;|:\\_#ax\0\u00ff";
        Supplier<RowKey> text = () -> RowKey.of(random.ints(1 + random.nextInt(4), 0, marks.length())
                .mapToObj(at -> marks.substring(at, at + 1))
                .collect(joining())
                .getBytes(ISO_8859_1));
        KeyPattern fields = new KeyPattern(List.of(
                new KeyPattern.Literal(text.get()),
                new KeyPattern.Slot("time", KeyPattern.OPEN),
                new KeyPattern.Slot("rest", KeyPattern.OPEN, RowKey.of(marks.substring(seed % 2 == 0 ? 9 : 5, 12)))));
        List<Part> parts =
                List.of(new Part.Text(text.get()), Part.Field.of(new Source.Column("time")), new Part.Text(text.get()));
        Rules rules = new Rules(List.of(
                new Rule(Scope.prefixes(List.of(text.get(), text.get())), fields, parts),
                new Rule(Scope.rows(List.of(text.get())), fields, parts)));

        assertThat(rules.template().rules().list()).isEqualTo(rules.list());
    }
}
