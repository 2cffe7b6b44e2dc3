package dev.keyheat;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.keyheat");

    private static final String CORE = "access ingest template simulate index heatmap cluster rekey advice lessons";

    /** Each package, and the packages that it may use. */
    private static final Map<String, String> MAY_USE = Map.ofEntries(
            Map.entry("ingest", "access"),
            Map.entry("template", "access"),
            Map.entry("simulate", "access template"),
            Map.entry("index", "access"),
            Map.entry("heatmap", "access index"),
            Map.entry("cluster", "access index"),
            Map.entry("rekey", "access template index"),
            Map.entry("advice", "access template index cluster rekey"),
            Map.entry("lessons", "access template simulate index cluster rekey advice"),
            Map.entry("export", "access template simulate index heatmap cluster rekey advice lessons"),
            Map.entry("cli", CORE + " export"),
            Map.entry("ui", CORE + " export"));

    @Test
    void dataFlowsOneWay() {
        LayeredArchitecture layers =
                layeredArchitecture().consideringOnlyDependenciesInLayers().withOptionalLayers(true);
        for (String name : (CORE + " export cli ui").split(" ", -1)) {
            layers = layers.layer(name).definedBy("dev.keyheat." + name + "..");
        }
        for (Map.Entry<String, String> rule : MAY_USE.entrySet()) {
            layers = layers.whereLayer(rule.getKey())
                    .mayOnlyAccessLayers(rule.getValue().split(" ", -1));
        }
        layers.whereLayer("access").mayNotAccessAnyLayer().check(PRODUCT);
    }

    @Test
    void everyClassLiesInAKnownPackage() {
        String[] known = Stream.concat(
                        Stream.of("dev.keyheat", "dev.keyheat.access.."),
                        MAY_USE.keySet().stream().map(name -> "dev.keyheat." + name + ".."))
                .toArray(String[]::new);
        classes().should().resideInAnyPackage(known).check(PRODUCT);
    }

    @Test
    void theWindowsFeaturesFormNoCycle() {
        slices().matching("dev.keyheat.ui.(*)..")
                .should()
                .beFreeOfCycles()
                .allowEmptyShould(true)
                .check(PRODUCT);
    }

    @Test
    void onlyTheWindowUsesJavaFx() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.keyheat.ui..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..", "atlantafx..")
                .check(PRODUCT);
    }

    @Test
    void nothingUsesTheNetwork() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.net\\.(http\\..*|.*Socket.*|.*Connection|Inet.*)|java\\.nio\\..*Socket.*")
                .check(PRODUCT);
    }
}
