package dev.keyheat.export.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import dev.keyheat.template.Part;
import dev.keyheat.template.Source;
import dev.keyheat.template.internal.FilterKind;
import dev.keyheat.template.internal.Rules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratedCodeTest {
    /**
     * A salted rule in which the id of a key such as {@code order#042} follows the salt.
     *
     * @param prefix what the caller must pass, or empty if the code is to know it
     */
    private record Salted(String template, String function, String prefix, int buckets) {}

    private static final List<Salted> SALTED = List.of(
            new Salted("{2|salt:16}#{2}", "scanRanges", "", 16),
            new Salted("{1}#{2|salt:3}#{2}", "scanRanges", "order#", 3),
            new Salted("{2|salt:256|to_bytes:1}{2}", "scanRanges", "", 256),
            new Salted("{when:order#} {1|reverse}#{random:12}#{2}", "orderScanRanges", "", 12),
            new Salted("{when:order} {1}#{2|salt:4}#{2}", "orderScanRanges", "order#", 4),
            new Salted("{when:cart#,order#} {1}#{2|salt:4}#{2}", "cartOrderScanRanges", "order#", 4),
            new Salted("{when:order#} {key|slice:1..6}{2|salt:300|to_bytes:2}{2}", "orderScanRanges", "", 300),
            new Salted("{when:order#} {fields:<type>#<id>} {type}/{id|salt:5}/{id}", "orderScanRanges", "", 5),
            new Salted("{when:ord} {fields:<type:5>#<id>} {type}{id|salt:5}{id}", "ordScanRanges", "order", 5));

    private static final int RANDOM_TEMPLATES = 16;

    private static final List<String> TEMPLATES = List.of(
            "{key|salt:16}#{key}",
            "{1}#{2,3|salt:3}#{2..}",
            "{random:3}_{key}",
            "{2}#{1}",
            "{2..3}",
            "{vehicle_id}#{class|reverse}#{9 lives}{bytes}{vehicleId}#{2}",
            "{key}#{time}#{time|format:yy'%d\"'MM é dd}#{time|epoch:s}#{time|reverse_time}",
            "{1|reverse}.{key|reverse_domain}.{key|pad:5}",
            "{key|hash}#{key|pad:4|descending}",
            "{1|epoch:ms}",
            "{1|format:yyyyMMddHH|reverse_time}",
            "{id}#{time|epoch:s|to_bytes:4|flip_sign}{random:3}",
            "{when:a} {key}",
            "coding=none{key} ",
            "{when:1} {key|to_bytes:8} {when:2} {key|to_bytes:1} {when:} {key|flip_sign|from_bytes}",
            "{fields:<a><b:1>#<c:1><#d>} {d}{c}{b}{a}",
            "{fields:<a:len2><b>} {b}#{a}",
            "{key|slice:3..}{key|slice:1..2}",
            "*/ \"\"\" ${parts}\\u000a\n\\xFF\\x00é{key}");

    private static final Delimiter DELIMITER = Delimiter.of("#");

    private final List<String> sources = new ArrayList<>();
    private final List<Call> calls = new ArrayList<>();
    private final List<Consumer<List<RowKey>>> checks = new ArrayList<>();

    /** Keys of several kinds, and times with a character changed at random. */
    private static List<RowKey> keys(int changedTimes) {
        List<String> times = List.of(
                "2025-01-15-10:00:01",
                "20240229T235959.12345Z",
                "2025/01/15 10:00:01,5-05:30",
                "1736935201234",
                "20250115");
        List<String> keys = new ArrayList<>(times);
        keys.addAll(List.of(
                "a",
                "#a#b",
                "a##",
                "a#b#c#d",
                "www.example.com#7",
                "añ😀b#x",
                "\\x00\\xC3\\x80#\\xFF",
                "\\xED\\xA0\\x80"));
        Random random = new Random(1);
        for (int made = 0; made < changedTimes; made++) {
            StringBuilder time = new StringBuilder(times.get(made % times.size()));
            int at = random.nextInt(time.length());
            time.replace(at, at + random.nextInt(4), "0369-:.TZ+#".substring(made % 11, made % 11 + random.nextInt(2)));
            keys.add(time.toString());
        }
        return Stream.concat(
                        keys.stream().map(RowKey::ofEscaped),
                        Stream.generate(new RandomTemplates(1)::key).limit(200))
                .toList();
    }

    /** One test for each language, since starting its tools costs more than all the calls. */
    @ParameterizedTest
    @EnumSource
    void theCodeBuildsReadsAndScansTheKeysOfTheReplay(Language language, @TempDir Path folder) throws Exception {
        Toolchain.require(language);
        for (String template : TEMPLATES) {
            boolean parsesTimes = template.startsWith("{1|epoch") || template.startsWith("{1|format");
            expectKeys(language, KeyTemplate.parse(template), DELIMITER, keys(parsesTimes ? 1_000 : 30));
        }
        for (int seed = 0; seed < RANDOM_TEMPLATES; seed++) {
            RandomTemplates random = new RandomTemplates(seed);
            expectKeys(
                    language,
                    KeyTemplate.parse(random.template()),
                    Delimiter.of(List.of("#", "#", "#", "::", "\\x00", "").get(seed % 6)),
                    Stream.generate(random::key).limit(500).toList());
        }
        SALTED.forEach(salted -> expectRanges(language, salted));

        List<List<RowKey>> results = new Toolchain(folder).run(language, sources, calls);

        assertThat(results).hasSameSizeAs(calls);
        IntStream.range(0, calls.size()).forEach(at -> checks.get(at).accept(results.get(at)));
    }

    private void expectKeys(Language language, KeyTemplate template, Delimiter delimiter, List<RowKey> keys) {
        sources.add(GeneratedCode.of(template, delimiter, language));
        Rules rules = template.rules();
        KeyBuilder builder = template.builder(delimiter);
        boolean salted = template.parts().stream().anyMatch(Part.RandomSalt.class::isInstance);
        boolean takesKey = !rules.isPlain()
                || template.sources().stream()
                        .anyMatch(source -> source instanceof Source.Key || source instanceof Source.Segments);
        Random random = new Random(2);
        for (RowKey key : keys) {
            long time = random.nextInt(20) == 0 ? random.nextLong() : random.nextLong(5_000_000_000_000L);
            Access access = TestLog.access(0, Operation.WRITE, "").key(key);
            List<Object> arguments = new ArrayList<>(takesKey ? List.of(key) : List.of());
            for (String column : template.columns()) {
                String value = random.nextInt(20) == 0 ? "" : random.nextBoolean() ? column + "é" : "1736935201";
                access.columns().add(column, value);
                arguments.add(value);
            }
            arguments.addAll(template.usesTime() ? List.of(time) : List.of());
            int bucket = random.nextInt(rules.isPlain() ? template.randomBuckets() : Integer.MAX_VALUE);
            List<RowKey> unchanged = takesKey ? List.of(key) : List.of();
            if (salted) {
                List<RowKey> written = IntStream.range(0, template.randomBuckets())
                        .mapToObj(each -> builder.build(access, time, each) ? builder.key() : key)
                        .distinct()
                        .toList();
                if (builder.build(access, time, 0)) {
                    expect("readKeys", arguments, template, written);
                }
                arguments.add(bucket);
            }
            expect(
                    "rowKey",
                    arguments,
                    template,
                    builder.build(access, time, bucket) ? List.of(builder.key()) : unchanged);
        }
    }

    private void expect(String function, List<Object> arguments, KeyTemplate template, List<RowKey> expected) {
        Call call = new Call(sources.size() - 1, function, List.copyOf(arguments));
        calls.add(call);
        checks.add(result -> assertThat(result).as("%s of %s", call, template).isEqualTo(expected));
    }

    private void expectRanges(Language language, Salted salted) {
        KeyTemplate template = KeyTemplate.parse(salted.template);
        sources.add(GeneratedCode.of(template, DELIMITER, language));
        KeyBuilder builder = template.builder(DELIMITER);
        List<RowKey> rows = IntStream.range(0, 1_000)
                .mapToObj(id -> {
                    assertThat(builder.build(TestLog.access(0, Operation.WRITE, "order#%03d".formatted(id)), 0, id))
                            .isTrue();
                    return builder.key();
                })
                .toList();
        for (List<Integer> ids : List.of(List.of(100, 300), List.of(0, 42), List.of(900, 1_000), List.of(0, 1_000))) {
            List<Object> arguments =
                    new ArrayList<>(salted.prefix.isEmpty() ? List.of() : List.of(RowKey.of(salted.prefix)));
            ids.forEach(id -> arguments.add(RowKey.of(id % 1_000 == 0 ? "" : "%03d".formatted(id))));
            calls.add(new Call(sources.size() - 1, salted.function, arguments));
            checks.add(bounds -> {
                assertThat(bounds).as(salted.template).hasSize(2 * salted.buckets);
                assertThat(scan(rows, bounds))
                        .as("%s for %s", salted.template, ids)
                        .isEqualTo(rows.subList(ids.get(0), ids.get(1)).stream()
                                .sorted()
                                .toList());
            });
        }
    }

    /** The rows that each range holds, given as a start and an end in turn. */
    private static List<RowKey> scan(List<RowKey> rows, List<RowKey> bounds) {
        List<RowKey> found = new ArrayList<>();
        for (int at = 0; at < bounds.size(); at += 2) {
            RowKey start = bounds.get(at);
            RowKey end = bounds.get(at + 1);
            rows.stream()
                    .filter(row -> row.compareTo(start) >= 0 && (end.length() == 0 || row.compareTo(end) < 0))
                    .sorted()
                    .forEach(found::add);
        }
        return found;
    }

    @Test
    void theRandomTemplatesUseEveryFilter() {
        assertThat(IntStream.range(0, RANDOM_TEMPLATES)
                        .mapToObj(seed -> KeyTemplate.parse(new RandomTemplates(seed).template()))
                        .flatMap(template -> template.parts().stream())
                        .flatMap(part -> part instanceof Part.Field field ? field.filters().stream() : Stream.empty())
                        .map(FilterKind::of))
                .contains(FilterKind.values());
    }

    @Test
    void functionsAreNamedAfterTheirScopesAndVariablesAfterTheirFields() {
        KeyTemplate template =
                KeyTemplate.parse("{2}#{1} {when:order#} {fields:order#<order_id>#<class>} {class}{order_id}"
                        + " {when:row#} {key}{random:2} {when:\\x01} {key|reverse}");

        assertThat(GeneratedCode.of(template, DELIMITER, Language.JAVA))
                .contains(" otherKey(", " orderKey(", " row2Key(", " row2ReadKeys(", " row2ScanRanges(", " rule4Key(")
                .contains("byte[] orderId = ", "byte[] classValue = ");
    }

    @ParameterizedTest
    @EnumSource
    void onlyWhatTheTemplateNeedsIsWritten(Language language) {
        String swap = GeneratedCode.of(KeyTemplate.parse("{2}salt({1}"), DELIMITER, language);
        assertThat(swap)
                .contains("segments(")
                .doesNotContainIgnoringCase("crc32")
                .doesNotContain("${");
        assertThat(GeneratedCode.of(KeyTemplate.parse("{id|salt:4}{id}"), DELIMITER, language))
                .containsIgnoringCase("crc32")
                .doesNotContain("segments(");
    }
}
