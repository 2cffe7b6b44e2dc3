package dev.keyheat.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import dev.keyheat.Main;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds this build to the released one. {@code -Dreleased.jar=FILE} first rewrites the list from a release's jar. */
class PublicSurfaceTest {
    private static final Path LISTS = Path.of("src/test/resources/dev/keyheat/compatibility");

    private static PublicSurface released;
    private static PublicSurface current;

    @TempDir
    Path folder;

    @BeforeAll
    static void study() throws IOException, URISyntaxException {
        Path list = LISTS.resolve("released-surface.txt");
        String jar = System.getProperty("released.jar");
        if (jar != null) {
            Files.write(list, PublicSurface.of(Path.of(jar)).lines());
        }
        released = PublicSurface.parse(Files.readAllLines(list));
        current = PublicSurface.of(Path.of(
                Main.class.getProtectionDomain().getCodeSource().getLocation().toURI()));
    }

    @Test
    void everythingReleasedStillStands() {
        assertThat(released.facts()).containsKeys("index.AccessIndex", "command analyze");
        assertThat(current.breaks(released)).isEmpty();
    }

    @Test
    void aNewPublicTypeIsInternalOrListedOnPurpose() throws IOException {
        List<String> listed = Files.readAllLines(LISTS.resolve("added-types.txt")).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .toList();
        assertThat(current.typesAddedSince(released))
                .as("new public types: move each under an internal package, or list it in added-types.txt")
                .containsExactlyInAnyOrderElementsOf(listed);
    }

    @Test
    void everyKindOfBreakIsFound() throws IOException {
        PublicSurface before = compiled("""
                public static class Removed {}
                public static class Hidden { public void run() {} }
                public static class Retyped { public java.util.List<String> names() { return null; } }
                public static class Throwing { public void run() {} }
                public static class Static { public static void run() {} }
                public static class Final {}
                public static class FinalMethod { public void run() {} }
                public static class Abstract {}
                public static class Orphan implements Cloneable {}
                public interface Widened { void run(); }
                public interface Undefaulted { default void run() {} }
                public interface Constant { int MOST = 1; }
                public enum Choice { A, B }
                public record Pair(int left) {}
                @picocli.CommandLine.Command(name = "go")
                static class Go { @picocli.CommandLine.Option(names = {"-f", "--fast"}) boolean fast; }
                """);
        PublicSurface after = compiled("""
                public static class Hidden { void run() {} }
                public static class Retyped { public java.util.List<Long> names() { return null; } }
                public static class Throwing { public void run() throws Exception {} }
                public static class Static { public void run() {} }
                public static final class Final {}
                public static class FinalMethod { public final void run() {} }
                public abstract static class Abstract {}
                public static class Orphan {}
                public interface Widened { void run(); void stop(); }
                public interface Undefaulted { void run(); }
                public interface Constant { int MOST = 2; }
                public enum Choice { A }
                public record Pair(int left, int right) {}
                @picocli.CommandLine.Command(name = "go")
                static class Go { @picocli.CommandLine.Option(names = "--fast") boolean fast; }
                """);

        assertThat(after.breaks(PublicSurface.parse(before.lines())))
                .containsExactlyInAnyOrder(
                        "Api$Removed is gone",
                        "Api$Hidden lost: void run()",
                        "Api$Retyped lost: List<String> names()",
                        "Api$Throwing lost: void run()",
                        "Api$Static lost: static void run()",
                        "Api$Final lost: extendable",
                        "Api$FinalMethod lost: void run()",
                        "Api$Abstract lost: not abstract",
                        "Api$Orphan lost: is a Cloneable",
                        "Api$Widened gained: implementers must write stop()",
                        "Api$Undefaulted gained: implementers must write run()",
                        "Api$Constant lost: static final int MOST = 1;",
                        "Api$Choice lost: static final Api$Choice B",
                        "Api$Pair lost: new(int)",
                        "command go lost: -f");
    }

    @Test
    void additionsAndMovesBreakNothing() throws IOException {
        PublicSurface before = compiled("""
                public static class Front { public void run() {} }
                public interface Task { void run(); void stop(); }
                public enum Choice { A }
                """);
        PublicSurface after = compiled("""
                static class Base { public void run() {} }
                public static class Front extends Base implements Cloneable { public void more() {} }
                public interface Task { void run(); default void stop() {} default void pause() {} }
                public enum Choice { A, B }
                public static class Added {}
                """);

        assertThat(after.breaks(before)).isEmpty();
        assertThat(after.typesAddedSince(before)).containsExactly("Api$Added");
    }

    private PublicSurface compiled(String members) throws IOException {
        Path build = Files.createTempDirectory(folder, "build");
        Path source =
                Files.writeString(build.resolve("Api.java"), "package dev.keyheat; public class Api {" + members + "}");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-d", build.toString(), source.toString()))
                .isZero();
        return PublicSurface.of(build);
    }
}
