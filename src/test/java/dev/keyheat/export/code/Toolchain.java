package dev.keyheat.export.code;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.keyheat.access.RowKey;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Builds many generated files at once in a folder, and makes many calls of them in one process. */
record Toolchain(Path folder) {
    /** Only so that a program that hangs cannot hang the build. */
    private static final int MOST_MINUTES = 10;

    /** Skips the test where a language is not installed, except in CI, which must cover them all. */
    static void require(Language language) {
        List<String> programs = switch (language) {
            case JAVA -> List.of();
            case PYTHON -> List.of("python3");
            case GO -> List.of("go", "gofmt");
        };
        for (String program : programs) {
            boolean installed = Stream.of(
                            System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1))
                    .flatMap(place -> Stream.of(new File(place, program), new File(place, program + ".exe")))
                    .anyMatch(File::canExecute);
            assumeTrue(installed || System.getenv("CI") != null, program + " is not installed");
            assertThat(installed)
                    .as("%s is installed, as it must be in CI", program)
                    .isTrue();
        }
    }

    /** For each call, all the keys in its result, in order; none if it reports a missing field. */
    List<List<RowKey>> run(Language language, List<String> sources, List<Call> calls) throws Exception {
        Files.write(folder.resolve("calls.txt"), calls.stream().map(Call::line).toList());
        return switch (language) {
            case JAVA -> java(sources, calls);
            case PYTHON -> python(sources);
            case GO -> go(sources, calls);
        };
    }

    private List<List<RowKey>> java(List<String> sources, List<Call> calls) throws Exception {
        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none",
                "-Xlint:all",
                "-Werror",
                "--release",
                "11",
                "-encoding",
                "US-ASCII",
                "-cp",
                folder.toString()));
        for (int at = 0; at < sources.size(); at++) {
            arguments.add(write("t" + at + "/RowKeys.java", "package t" + at + ";" + sources.get(at))
                    .toString());
        }
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        List<List<RowKey>> results = new ArrayList<>();
        try (URLClassLoader compiled =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            for (Call call : calls) {
                results.add(invoke(compiled.loadClass("t" + call.program() + ".RowKeys"), call));
            }
        }
        return results;
    }

    private static List<RowKey> invoke(Class<?> type, Call call) throws IllegalAccessException {
        Method method = Stream.of(type.getMethods())
                .filter(candidate -> candidate.getName().equals(call.function()))
                .findFirst()
                .orElseThrow(() -> new AssertionError("No function for " + call));
        Object[] arguments = call.arguments().stream()
                .map(argument -> argument instanceof RowKey key ? key.toBytes() : argument)
                .toArray();
        try {
            return keysIn(method.invoke(null, arguments)).toList();
        } catch (InvocationTargetException thrown) {
            assertThat(thrown).hasCauseInstanceOf(IllegalArgumentException.class);
            return List.of();
        }
    }

    private static Stream<RowKey> keysIn(Object result) {
        if (result instanceof byte[] key) {
            return Stream.of(RowKey.of(key));
        }
        return (result instanceof byte[][] range ? List.of(range) : (List<?>) result)
                .stream().flatMap(Toolchain::keysIn);
    }

    private List<List<RowKey>> python(List<String> sources) throws Exception {
        for (int at = 0; at < sources.size(); at++) {
            write("t" + at + ".py", sources.get(at));
        }
        copy("driver.py");
        return results(execute("python3", "-B", "-W", "error", "driver.py"));
    }

    private List<List<RowKey>> go(List<String> sources, List<Call> calls) throws Exception {
        StringBuilder imports = new StringBuilder();
        for (int at = 0; at < sources.size(); at++) {
            write("generated/t" + at + "/rowkeys.go", sources.get(at));
            imports.append("import t%1$d \"check/generated/t%1$d\"\n".formatted(at));
        }
        String functions = calls.stream()
                .map(call -> "\"%1$d %2$s\": t%1$d.%3$c%4$s,\n"
                        .formatted(
                                call.program(),
                                call.function(),
                                Character.toUpperCase(call.function().charAt(0)),
                                call.function().substring(1)))
                .distinct()
                .collect(joining());
        write("functions.go", "package main\n" + imports + "var functions = map[string]any{\n" + functions + "}\n");
        write("go.mod", "module check\n\ngo 1.18\n");
        copy("driver.go");
        assertThat(execute("gofmt", "-d", "generated"))
                .as("what gofmt would change")
                .isEmpty();
        execute("go", "vet", "./generated/...");
        return results(execute("go", "run", "."));
    }

    /** A driver writes a line for each call, with each key as an x and its hex digits. */
    private static List<List<RowKey>> results(String output) {
        return output.lines()
                .map(line -> Stream.of(line.split("x", -1))
                        .skip(1)
                        .map(hex -> RowKey.of(HexFormat.of().parseHex(hex)))
                        .toList())
                .toList();
    }

    private String execute(String... command) throws IOException, InterruptedException {
        Path out = folder.resolve("out.txt");
        Path err = folder.resolve("err.txt");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment()
                .putAll(Map.of(
                        "GOCACHE", folder.resolve("_cache").toString(),
                        "GOPATH", folder.resolve("_path").toString(),
                        "GOPROXY", "off",
                        "GOTOOLCHAIN", "local",
                        "GOENV", "off",
                        "GOWORK", "off",
                        "GOFLAGS", "-buildvcs=false",
                        "CGO_ENABLED", "0"));
        Process process = builder.start();
        try {
            assertThat(process.waitFor(MOST_MINUTES, TimeUnit.MINUTES)).isTrue();
            assertThat(process.exitValue())
                    .as("%s: %s", List.of(command), Files.readString(err))
                    .isZero();
        } finally {
            process.destroyForcibly();
        }
        return Files.readString(out);
    }

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    private void copy(String resource) throws IOException {
        try (InputStream in = Toolchain.class.getResourceAsStream(resource)) {
            Files.copy(in, folder.resolve(resource));
        }
    }
}
