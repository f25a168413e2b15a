package dev.onceward.systemtests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.onceward.embedded.Patience;
import dev.onceward.handler.WhereApiRuns;
import dev.onceward.handler.WhereEngineRuns;
import dev.onceward.schema.database.Database;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;

class ArchitectureTest {
    private static final JavaClasses SOURCE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.onceward");

    @ParameterizedTest
    @CsvSource({
        "handler, ''",
        "embedded, ''",
        "client, ''",
        "runtime, handler",
        "schema, handler runtime",
        "orders, handler",
        "insurance, handler",
        "kafka, handler runtime schema",
        "intake, handler runtime schema",
        "engine, handler runtime schema",
        "api, handler runtime schema kafka intake",
        "processor, runtime schema kafka engine",
        "cli, handler runtime schema kafka"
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

    @ParameterizedTest
    @CsvSource({
        "handler, ..jdbc.. java.sql.. org.flywaydb.. org.apache.kafka..",
        "runtime, ..jdbc.. org.postgresql.. org.apache.kafka..",
        "schema, org.apache.kafka.. jakarta.servlet.. ..tokens.. org.springframework.security..",
        "intake, org.apache.kafka.. jakarta.servlet..",
        "engine, org.apache.kafka.. jakarta.servlet.."
    })
    void aModuleKnowsNothingOf(String module, String foreign) {
        noClasses()
                .that()
                .resideInAPackage("dev.onceward." + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(foreign.split(" "))
                .check(SOURCE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"api", "processor", "intake", "engine", "kafka"})
    void aModuleRunsNoSqlOfItsOwn(String module) {
        noClasses()
                .that()
                .resideInAPackage("dev.onceward." + module + "..")
                .should()
                .callMethodWhere(DescribedPredicate.describe(
                        "runs SQL",
                        call -> call.getTargetOwner().isEquivalentTo(Database.class)
                                && Set.of("sql", "query", "queryOne", "change").contains(call.getName())))
                .check(SOURCE);
    }

    @Test
    void onlyTheStoreWritesOurTables() throws IOException {
        Pattern write = Pattern.compile("(insert into|update|delete from) onceward\\.");
        // The test kit lets time pass, and the benchmark makes its own data.
        assertThat(sourceFiles())
                .filteredOn(file -> write.matcher(Patience.unchecked(() -> Files.readString(file)))
                        .find())
                .isNotEmpty()
                .allMatch(
                        file -> file.toString().matches(".*/(schema/store/\\w+|testkit/TestCommand|bench/.*)\\.java"));
    }

    @Test
    void noTwoClassesShareAName() throws IOException {
        assertThat(sourceFiles()).extracting(Path::getFileName).doesNotHaveDuplicates();
    }

    // They name their classes as text, so a move would silently switch every handler off.
    @ParameterizedTest
    @ValueSource(classes = {WhereApiRuns.class, WhereEngineRuns.class})
    void aConditionNamesAClassThatExists(Class<?> condition) {
        assertThat(condition.getAnnotation(ConditionalOnClass.class).name())
                .isNotEmpty()
                .allMatch(SOURCE::contain);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.onceward.(**)").should().beFreeOfCycles().check(SOURCE);
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(SOURCE).allMatch(type -> type.getPackage().isAnnotatedWith(NullMarked.class));
    }

    private static List<Path> sourceFiles() throws IOException {
        List<Path> found = new ArrayList<>();
        Files.walkFileTree(Path.of(System.getProperty("onceward.checkout")).normalize(), new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return folder.getFileName().toString().matches("target|\\.git|\\.onceward")
                                || folder.endsWith("src/test")
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (file.getFileName().toString().matches("[A-Z]\\w*\\.java")) {
                    found.add(file);
                }
                return FileVisitResult.CONTINUE;
            }
        });
        return found;
    }
}
