package io.teradatamodels;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.teradatamodels.engine.Engine;
import io.teradatamodels.engine.execution.BuildCommand;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.project.ProjectSource;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    /** A package uses only those in later rows. */
    private static final List<String> ROWS = List.of(
            "maven help",
            "migrate editor",
            "api",
            "engine",
            "report docs doctor",
            "run",
            "skip",
            "load datatest atomic",
            "materialize",
            "compile",
            "dbt",
            "template graph",
            "warehouse artifact",
            "spec",
            "project local",
            "files jinja bteq",
            "sql.results sql.procedure",
            "sql.analysis sql.script",
            "sql.function",
            "sql.value",
            "sql.plan",
            "sql.syntax sql.format",
            "sql.types sql.error",
            "diagnostic");

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("-tests.jar"))
            .importPackages("io.teradatamodels");

    private static String[] packages(Stream<String> names) {
        return names.map(name -> "io.teradatamodels." + name + "..").toArray(String[]::new);
    }

    @Test
    void packagesDependOneWay() {
        List<String> above = new ArrayList<>();
        for (String row : ROWS) {
            above.addAll(List.of(row.split(" ")));
            for (String name : row.split(" ")) {
                noClasses()
                        .that()
                        .resideInAnyPackage(packages(Stream.of(name)))
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(packages(above.stream().filter(other -> !other.equals(name))))
                        .check(CLASSES);
            }
        }
        noClasses().should().resideOutsideOfPackages(packages(above.stream())).check(CLASSES);
    }

    @Test
    void theRoomsOfAPackageDependOneWayToo() {
        slices().matching("io.teradatamodels.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void goalsAndImportersReachTheEngineThroughTheFacade() {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(Stream.of("api", "engine")))
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Engine.class, ProjectSource.class, ProjectCompiler.class, BuildCommand.class)
                .check(CLASSES);
    }

    @Test
    void onlyThePluginInstallsAShutdownHook() {
        noClasses()
                .that()
                .resideOutsideOfPackage("io.teradatamodels.maven..")
                .should()
                .callMethod(Runtime.class, "addShutdownHook", Thread.class)
                .check(CLASSES);
    }

    @Test
    void noStaticFieldIsAssignedTwice() {
        fields().that().areStatic().should().beFinal().check(CLASSES);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(CLASSES.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource({
        "org.apache.maven.., maven help",
        "org.apache.velocity.., template",
        "org.duckdb.., local",
        "org.eclipse.lsp4j.., editor",
        "io.teradatamodels.local.., local engine"
    })
    void eachLibraryStaysInItsPackage(String library, String owners) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(Stream.of(owners.split(" "))))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library)
                .check(CLASSES);
    }
}
