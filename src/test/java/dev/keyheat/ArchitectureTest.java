package dev.keyheat;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.Location;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import com.tngtech.archunit.library.dependencies.SliceAssignment;
import com.tngtech.archunit.library.dependencies.SliceIdentifier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

// One instance imports the classes once, and lets go of them afterwards. Held for good, they slow every later
// collection.
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ArchitectureTest {
    private final JavaClasses product = new ClassFileImporter()
            .withImportOption(location -> !callsOnlyItsHost(location))
            .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

    private static final String CORE =
            "access ingest record template simulate index schema heatmap cluster contrast rekey advice lessons design";

    /** Each package, and the packages that it may use. */
    private static final Map<String, String> MAY_USE = Map.ofEntries(
            Map.entry("ingest", "access"),
            Map.entry("record", "access"),
            Map.entry("template", "access"),
            Map.entry("simulate", "access template"),
            Map.entry("index", "access"),
            Map.entry("schema", "access template index"),
            Map.entry("heatmap", "access index schema"),
            Map.entry("cluster", "access index"),
            Map.entry("rekey", "access template index schema"),
            Map.entry("contrast", "access template index schema"),
            Map.entry("advice", "access template index schema heatmap cluster contrast rekey"),
            Map.entry("lessons", "access template simulate index schema cluster rekey advice"),
            Map.entry("design", "access template simulate index cluster"),
            Map.entry(
                    "export",
                    "access template simulate index schema heatmap cluster contrast rekey advice lessons design"),
            Map.entry("view", CORE + " export"),
            Map.entry("cli", CORE + " export view"),
            Map.entry("ui", CORE + " export view"));

    /** About as many as a file listing shows without scrolling. {@code package-info.java} is not counted. */
    private static final int MOST_FILES_IN_A_ROOM = 20;

    @Test
    void dataFlowsOneWay() {
        LayeredArchitecture layers =
                layeredArchitecture().consideringOnlyDependenciesInLayers().withOptionalLayers(true);
        for (String name : (CORE + " export view cli ui").split(" ", -1)) {
            layers = layers.layer(name).definedBy("dev.keyheat." + name + "..");
        }
        for (Map.Entry<String, String> rule : MAY_USE.entrySet()) {
            layers = layers.whereLayer(rule.getKey())
                    .mayOnlyAccessLayers(rule.getValue().split(" ", -1));
        }
        layers.whereLayer("access").mayNotAccessAnyLayer().check(product);
    }

    @Test
    void everyClassLiesInAKnownPackage() {
        String[] known = Stream.concat(
                        Stream.of("dev.keyheat", "dev.keyheat.access.."),
                        MAY_USE.keySet().stream().map(name -> "dev.keyheat." + name + ".."))
                .toArray(String[]::new);
        classes().should().resideInAnyPackage(known).check(product);
    }

    @Test
    void theWindowsFeaturesFormNoCycle() {
        slices().matching("dev.keyheat.ui.(*)..")
                .should()
                .beFreeOfCycles()
                .allowEmptyShould(true)
                .check(product);
    }

    @Test
    void theRoomsFormNoCycle() {
        SliceAssignment rooms = new SliceAssignment() {
            @Override
            public SliceIdentifier getIdentifierOf(JavaClass type) {
                return isInARoom(type) ? SliceIdentifier.of(type.getPackageName()) : SliceIdentifier.ignore();
            }

            @Override
            public String getDescription() {
                return "rooms";
            }
        };
        slices().assignedFrom(rooms)
                .should()
                .beFreeOfCycles()
                .allowEmptyShould(true)
                .check(product);
    }

    @Test
    void everyRoomFitsOnAScreen() {
        Map<String, Long> files = product.stream()
                .filter(type -> isInARoom(type) && !type.getName().contains("$"))
                .filter(type -> !type.getSimpleName().equals("package-info"))
                .collect(groupingBy(JavaClass::getPackageName, counting()));
        assertThat(files)
                .allSatisfy((room, count) ->
                        assertThat(count).as("files in %s", room).isLessThanOrEqualTo(MOST_FILES_IN_A_ROOM));
    }

    /** Most classes are compiled lambdas whose bodies stay in their hosts. That of a method reference is the only one to name its target. */
    private static boolean callsOnlyItsHost(Location location) {
        try {
            return location.contains("$$Lambda")
                    && Files.readString(Path.of(location.asURI()), ISO_8859_1).contains("lambda$");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A room is a package that is named {@code internal}, or lies under one. */
    private static boolean isInARoom(JavaClass type) {
        return (type.getPackageName() + ".").contains(".internal.");
    }

    @Test
    void onlyTheWindowUsesJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.keyheat.ui..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..", "atlantafx..")
                .check(product);
    }

    @Test
    void onlyRecordingUsesTheNetwork() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.keyheat.record.internal.relay")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.net\\.(http\\..*|.*Socket.*|.*Connection|Inet.*)|java\\.nio\\..*Socket.*"
                        + "|java\\.nio\\..*Datagram.*|javax\\.net\\..*")
                .check(product);
    }

    /** The same library could open connections of its own. */
    @Test
    void theHttpLibraryOnlyDecodesHeaders() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("org\\.apache\\.hc\\.(?!core5\\.http2\\.hpack\\.|core5\\.http\\.Header$).*")
                .check(product);
    }
}
