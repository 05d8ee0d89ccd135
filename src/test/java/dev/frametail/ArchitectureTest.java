package dev.frametail;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package may use those before it, and none after. */
    private static final List<String> LAYERS = List.of(
            "platform",
            "stats",
            "recording",
            "logs",
            "diagnosis",
            "analysis",
            "device",
            "report",
            "intake",
            "record",
            "database",
            "run",
            "project",
            "cluster",
            "population",
            "job",
            "lab",
            "library",
            "fleet",
            "server",
            "load",
            "client",
            "cli");

    private static final List<String> WITHOUT_VERTX = LAYERS.subList(0, LAYERS.indexOf("database"));

    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.frametail");

    @Test
    void everyClassIsInALayer() {
        classes().should().resideInAnyPackage(packages(LAYERS)).check(PRODUCT);
    }

    @Test
    void noLayerUsesALaterOne() {
        for (int layer = 1; layer < LAYERS.size(); layer++) {
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(LAYERS.subList(0, layer)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(packages(LAYERS.subList(layer, LAYERS.size())))
                    .check(PRODUCT);
        }
    }

    @Test
    void thePartsOfRunDependOnEachOtherInOneDirection() {
        noClasses()
                .that()
                .resideInAnyPackage("..run", "..run.store", "..run.metrics")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..run.live")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAnyPackage("..run", "..run.metrics")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..run.store")
                .check(PRODUCT);
    }

    @Test
    void theArithmeticKnowsNothingOfVertx() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(WITHOUT_VERTX))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("io.vertx..", "io.netty..")
                .check(PRODUCT);
    }

    @Test
    void filePermissionsAreLeftToThePlatformPackage() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..platform")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.nio\\.file\\.attribute\\.(Posix|Acl).*")
                .check(PRODUCT);
    }

    private static String[] packages(List<String> layers) {
        return layers.stream().map(layer -> "dev.frametail." + layer + "..").toArray(String[]::new);
    }
}
