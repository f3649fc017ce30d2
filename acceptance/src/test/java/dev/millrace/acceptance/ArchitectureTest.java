package dev.millrace.acceptance;

import static com.tngtech.archunit.base.DescribedPredicate.not;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.ArchConfiguration;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The arrows between modules, as docs/architecture.md draws them. */
final class ArchitectureTest {
    private static JavaClasses shipped;

    @BeforeAll
    static void importClasses() {
        ArchConfiguration.get().setResolveMissingDependenciesFromClassPath(false);
        shipped = new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
                .importPackages("dev.millrace");
    }

    @ParameterizedTest
    @CsvSource({
        "expression, api",
        "formats,    api",
        "delivery,   api",
        "processors, api delivery formats",
        "flow,       api expression",
        "engine,     api expression flow",
        "cluster,    api expression flow engine delivery processors.kafka",
        "monitor,    api expression flow engine",
        "server,     api expression flow engine monitor",
        "compat,     api expression flow processors.net",
    })
    void aModuleUsesOnlyThoseBelowIt(String module, String below) {
        String[] allowed = Stream.of((module + " " + below).split(" "))
                .map(name -> "dev.millrace." + name + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("dev.millrace." + module + "..")
                .should()
                .dependOnClassesThat(resideInAPackage("dev.millrace..").and(not(resideInAnyPackage(allowed))))
                .check(shipped);
    }

    @Test
    void theApiUsesNothing() {
        classes()
                .that()
                .resideInAPackage("dev.millrace.api..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.millrace.api..", "java..", "javax..", "org.jspecify..")
                .check(shipped);
    }

    @Test
    void familiesOfProcessorsDoNotKnowEachOther() {
        slices().matching("dev.millrace.processors.(*)..")
                .should()
                .notDependOnEachOther()
                .check(shipped);
    }

    @Test
    void onlyCompatLinksAgainstNifiAndFlume() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.millrace.compat..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.nifi..", "org.apache.flume..")
                .check(shipped);
    }
}
