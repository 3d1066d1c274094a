package io.teradatamodels.manual;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.manual.Page.Block;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the manual's examples. The two guides that are a series of commands are run by Maven, in the module {@code it}. */
class GuideTest {
    private static final Set<String> RUN_BY_MAVEN = Set.of("getting-started.md", "migrating.md");
    private static final Path ARCHETYPE =
            Page.REPOSITORY.resolve("teradata-models-archetype/src/main/resources/archetype-resources");

    /** What a section's files must build, as a query and its rows. */
    private static final Map<String, List<String>> RESULTS = Map.ofEntries(
            Map.entry("Macros", List.of("SELECT all_hours FROM hours_by_bike WHERE rider_id = 3", "1.2")),
            Map.entry("A first script", List.of("best_shop", "10.50")),
            Map.entry("Scripts", List.of("stock", "1|5", "2|7")),
            Map.entry("Functions", List.of("SELECT postal_code FROM masked_riders WHERE rider_id = 1", "0***")),
            Map.entry("Loads", List.of("orders", "1|2024-01-30|12.50", "2|2024-01-31|8.00")),
            Map.entry("A daily feed", List.of("SELECT payment_id, is_refund FROM payments", "1|0", "2|1")),
            Map.entry("External tables", List.of("SELECT id, p_date FROM events", "a1|2024-01-31")),
            Map.entry("Packages", List.of("SELECT * FROM rentals_shared.calendar", "2015")),
            Map.entry("Three databases", List.of("SELECT * FROM sales_v.shops", "1|North")),
            Map.entry("A control table", List.of("SELECT COUNT(*) FROM sales_w.batch_control", "2")));

    @TempDir
    Path folder;

    static Stream<Arguments> sections() {
        return Page.all().stream()
                .filter(page -> !RUN_BY_MAVEN.contains(page.name()))
                .flatMap(page -> page.blocks().stream()
                        .filter(block -> block.path().isPresent())
                        .collect(groupingBy(
                                Block::section,
                                LinkedHashMap::new,
                                toMap(block -> block.path().orElseThrow(), Block::text)))
                        .entrySet()
                        .stream()
                        .map(section -> Arguments.of(page, section.getKey(), section.getValue())));
    }

    @ParameterizedTest(name = "{0}: {1}")
    @MethodSource("sections")
    void buildsTwice(Page page, String section, Map<String, String> files) throws IOException, SQLException {
        try (TestProject project = new TestProject(folder.resolve("rentals"))) {
            project.release = new Release("com.example:rentals:1", project.root, List.of());
            Stream.of("HOST", "USER", "PASSWORD", "DATABASE")
                    .forEach(name ->
                            project.environment.put("TERADATA_" + name, name.equals("HOST") ? "127.0.0.1" : "unused"));
            if (!files.containsKey("project.yml")) {
                generate(project);
            }
            files.forEach(project::file);
            addWhatTheTextAssumes(section, project);

            for (String output : Page.find("(?m)^    (\\w+):", files.getOrDefault("profiles.yml", "    local:"))) {
                project.target = Optional.of(output);
                assertThat(project.warnings()).as(page + " " + output).isEmpty();
                if (project.models().project().target().local()) {
                    project.build().build();
                }
            }
            assertThat(project.models().unitTest(Selection.ALL).nodes())
                    .as(project::output)
                    .noneMatch(result -> result.status().isFailure());
            Optional.ofNullable(RESULTS.get(section))
                    .ifPresent(expected -> assertThat(project.execute("DATABASE "
                                            + project.models()
                                                    .project()
                                                    .target()
                                                    .schema())
                                    .rows(expected.get(0)))
                            .isEqualTo(expected.subList(1, expected.size())));
        }
    }

    @Test
    void everyExampleIsRun() {
        assertThat(Page.all().stream().flatMap(page -> page.blocks().stream()))
                .filteredOn(block -> !Set.of("sh", "text", "java").contains(block.language()))
                .allMatch(block -> block.path().isPresent());
        assertThat(sections().map(section -> section.get()[1])).containsAll(RESULTS.keySet());
    }

    @Test
    void theJavaExampleRuns() {
        String example = Page.of("docs/local-target.md").blocks().stream()
                .filter(block -> block.language().equals("java"))
                .findFirst()
                .orElseThrow()
                .text();
        try (JShell shell = JShell.builder().executionEngine("local").build()) {
            List<SnippetEvent> events = Stream.of(
                            "import java.sql.*;",
                            "import java.util.*;",
                            "int compared;",
                            "void assertEquals(int expected, int actual) { compared += expected == actual ? 1 : -100; }",
                            "{" + example + "}",
                            "compared")
                    .flatMap(snippet -> shell.eval(snippet).stream())
                    .toList();
            assertThat(events).allMatch(event -> event.status() == Snippet.Status.VALID && event.exception() == null);
            assertThat(events.get(events.size() - 1).value()).isEqualTo("1");
        }
    }

    private static void generate(TestProject project) throws IOException {
        try (Stream<Path> files = Files.walk(ARCHETYPE)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                project.file(ARCHETYPE.relativize(file).toString(), Files.readString(file));
            }
        }
    }

    private void addWhatTheTextAssumes(String section, TestProject project) {
        if (section.equals("Packages")) {
            OutputFiles.write(
                    folder.resolve("common/src/main/models/calendar.sql"),
                    "SELECT #var('first_year', 1900) AS first_year");
            project.release = new Release(
                    project.release.coordinates(),
                    project.root,
                    List.of(new Release("com.example:common:1", folder.resolve("common"), List.of())));
        } else if (section.equals("A control table")) {
            project.model("m", "SELECT 1 AS id")
                    .execute(
                            "CREATE DATABASE sales_w AS PERM = 1000000",
                            "CREATE MULTISET TABLE sales_w.batch_control (run_date DATE, node VARCHAR(128), status VARCHAR(10), row_count BIGINT, ended_at TIMESTAMP(0), message VARCHAR(200))");
        }
    }
}
