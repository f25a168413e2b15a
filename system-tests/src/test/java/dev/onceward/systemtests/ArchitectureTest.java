package dev.onceward.systemtests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.onceward");

    @ParameterizedTest
    @CsvSource({
        "handler, ''",
        "embedded, ''",
        "client, ''",
        "schema, handler",
        "orders, handler",
        "insurance, handler",
        "kafka, handler schema",
        "engine, handler schema",
        "api, handler schema kafka",
        "processor, handler schema kafka engine"
    })
    void aModuleUsesOnlyWhatItMay(String module, String allowed) {
        String[] packages = Stream.of((module + " " + allowed).strip().split(" "))
                .map(name -> "dev.onceward." + name + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage(packages[0])
                .should()
                .dependOnClassesThat(JavaClass.Predicates.resideInAPackage("dev.onceward..")
                        .and(JavaClass.Predicates.resideOutsideOfPackages(packages)))
                .check(SOURCE);
    }

    @Test
    void theSchemaAndTheEngineKnowNoKafkaAndNoServlets() {
        noClasses()
                .that()
                .resideInAnyPackage("dev.onceward.handler..", "dev.onceward.schema..", "dev.onceward.engine..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..kafka..", "jakarta.servlet..")
                .check(SOURCE);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.onceward.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(SOURCE).allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
    }
}
