package dev.keyheat.export.code;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.TestLog;
import dev.keyheat.access.Access;
import dev.keyheat.access.Delimiter;
import dev.keyheat.access.Operation;
import dev.keyheat.access.RowKey;
import dev.keyheat.template.KeyBuilder;
import dev.keyheat.template.KeyTemplate;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.FieldSource;

class GeneratedCodeTest {
    static final List<String> TEMPLATES = List.of(
            "{key|salt:16}#{key}",
            "{1}#{2,3|salt:3}#{2..}",
            "{random:3}_{key}",
            "{2}#{1}",
            "{2..3}",
            "{vehicle_id}#{class|reverse}#{9 lives}{bytes}{vehicleId}#{2}",
            "{key}#{time}#{time|format:yy'%d\"'MM é dd}#{time|epoch:s}#{time|reverse_time}",
            "{1|reverse}.{key|reverse_domain}.{key|pad:5}",
            "{1|epoch:ms}",
            "{1|format:yyyyMMddHH|reverse_time}",
            "{key|slice:3..}{key|slice:1..2}",
            "*/ \"\"\" ${parts}\\u000a\n\\xFF\\x00é{key}");

    static final Delimiter DELIMITER = Delimiter.of("#");

    @TempDir
    static Path folder;

    private static URLClassLoader compiled;

    /** Keys of several kinds, and times with a character changed at random. */
    static List<RowKey> keys() {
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
        for (int made = 0; made < 1_000; made++) {
            StringBuilder time = new StringBuilder(times.get(made % times.size()));
            int at = random.nextInt(time.length());
            time.replace(at, at + random.nextInt(4), "0369-:.TZ+#".substring(made % 11, made % 11 + random.nextInt(2)));
            keys.add(time.toString());
        }
        return keys.stream().map(RowKey::ofEscaped).toList();
    }

    @BeforeAll
    static void compile() throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-Werror", "-encoding", "US-ASCII", "-cp", folder.toString()));
        for (int at = 0; at < TEMPLATES.size(); at++) {
            String code = GeneratedCode.of(KeyTemplate.parse(TEMPLATES.get(at)), DELIMITER, Language.JAVA);
            Path file = Files.createDirectory(folder.resolve("t" + at)).resolve("RowKeys.java");
            arguments.add(Files.writeString(file, "package t" + at + ";" + code).toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        compiled = new URLClassLoader(new URL[] {folder.toUri().toURL()});
    }

    @AfterAll
    static void close() throws IOException {
        compiled.close();
    }

    private static Method method(String template, String name) throws ClassNotFoundException {
        return Arrays.stream(compiled.loadClass("t" + TEMPLATES.indexOf(template) + ".RowKeys")
                        .getMethods())
                .filter(method -> method.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static List<String> ranges(String template, String... bounds) throws ReflectiveOperationException {
        Object[] arguments =
                Stream.of(bounds).map(bound -> RowKey.of(bound).toBytes()).toArray();
        return ((List<?>) method(template, "scanRanges").invoke(null, arguments))
                .stream()
                        .map(range -> RowKey.of(((byte[][]) range)[0]) + " to " + RowKey.of(((byte[][]) range)[1]))
                        .toList();
    }

    @ParameterizedTest
    @FieldSource("TEMPLATES")
    void theJavaGivesTheSameBytesAsTheReplay(String text) throws ReflectiveOperationException {
        KeyTemplate template = KeyTemplate.parse(text);
        KeyBuilder builder = template.builder(DELIMITER);
        Method rowKey = method(text, "rowKey");
        for (RowKey key : keys()) {
            Access access = TestLog.access(key.hashCode(), Operation.WRITE, "").key(key);
            List<Object> arguments = new ArrayList<>();
            arguments.add(key.toBytes());
            for (String column : template.columns()) {
                access.columns().add(column, column + "é");
                arguments.add(column + "é");
            }
            arguments.addAll(template.usesTime() ? List.of(access.time()) : List.of());
            arguments.addAll(template.randomBuckets() > 1 ? List.of(2) : List.of());
            assertThat(RowKey.of((byte[]) rowKey.invoke(null, arguments.toArray())))
                    .as("from %s", key)
                    .isEqualTo(builder.build(access, access.time(), 2) ? builder.key() : key);
        }
    }

    @Test
    void aSaltGivesARangeForEachBucket() throws ReflectiveOperationException {
        assertThat(ranges(TEMPLATES.get(0), "a", "c"))
                .isEqualTo(IntStream.range(0, 16)
                        .mapToObj(salt -> "%1$02d#a to %1$02d#c".formatted(salt))
                        .toList());
        assertThat(ranges(TEMPLATES.get(1), "acme#", "", ""))
                .containsExactly("acme#0# to acme#0$", "acme#1# to acme#1$", "acme#2# to acme#2$");
    }

    @Test
    void aRandomSaltGivesTheKeysThatAReadMustAskFor() throws ReflectiveOperationException {
        List<?> keys = (List<?>) method(TEMPLATES.get(2), "readKeys").invoke(null, (Object) new byte[] {'k'});
        assertThat(keys).extracting(key -> RowKey.of((byte[]) key).toString()).containsExactly("0_k", "1_k", "2_k");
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
