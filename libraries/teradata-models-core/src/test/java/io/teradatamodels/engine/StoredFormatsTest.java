package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.Manifest;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.SourceResults;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.graph.Criteria;
import io.teradatamodels.warehouse.Deployments;
import io.teradatamodels.warehouse.Leases;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Opens what the first release stored. That release applied the project in {@code formats-1} as a jar for 1 March, and was killed while
 * it built {@code slow} for 2 March. Its files are in {@code stored}, as it left them.
 */
class StoredFormatsTest {
    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void copyTheFiles() throws IOException, URISyntaxException {
        Path fixture = Path.of(getClass().getResource("formats-1").toURI());
        try (Stream<Path> files = Files.walk(fixture)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = root.resolve(fixture.relativize(file).toString().replace("stored", "target/teradata"));
                Files.createDirectories(copy.getParent());
                Files.copy(file, copy);
            }
        }
        project = new TestProject(root);
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    @Test
    void finishesTheKilledRun() throws InterruptedException {
        assertThat(project.rows(Leases.TABLE)).isNotEmpty();
        assertThat(project.objects()).anyMatch(name -> name.startsWith("slow__tdm_new_"));
        project.vars = "{slow: false}";
        project.retry();
        assertThat(project.rows("slow")).containsExactly("4");
        assertThat(project.rows(Leases.TABLE)).isEmpty();
        assertThat(project.objects()).noneMatch(name -> name.contains("__tdm_new_"));
    }

    @Test
    void carriesOnEveryTableWithNoAdoption() {
        project.runDate = Optional.of(LocalDate.of(2024, 3, 6));
        project.seed("items", "id,label,changed", "1,A,2024-01-01", "2,C,2024-02-01")
                .file("in/pay_3.csv", "id,amount\n4,40\n");
        OutputFiles.delete(root.resolve("in/pay_2.csv"));
        project.build();
        assertThat(project.output()).doesNotContain("copied");
        for (String replaced : List.of("whole", "pointed", "readers.pointed", "merged")) {
            assertThat(project.rows(replaced)).as(replaced).containsExactly("1|A", "2|C");
        }
        assertThat(project.rows("appended")).hasSize(6);
        assertThat(project.rows("batched")).hasSize(6);
        assertThat(project.rows("SELECT id, label FROM timeline")).containsExactly("1|A", "2|B", "2|C");
        assertThat(project.rows("SELECT id, label FROM versions")).containsExactly("1|A", "2|B", "2|C");
        assertThat(project.rows("payments")).containsExactly("1|10", "3|30", "4|40");
        assertThat(project.rows("payments_error_1")).singleElement().asString().contains("oops");
    }

    @Test
    void appliesTheJarAndAddsToTheRecordOfDeployments() {
        project.runDate = Optional.of(LocalDate.of(2024, 3, 2));
        project.release = new Release("com.example:shop:1", root.resolve("target/teradata/shop-1.jar"), List.of());
        project.build();
        assertThat(project.rows("SELECT version, status FROM " + Deployments.TABLE))
                .containsExactly("1|succeeded", "1|succeeded");
        assertThat(project.rows("payments")).containsExactly("1|10", "3|30");
    }

    @Test
    void readsTheArtifactsAsAState() {
        for (String file : List.of(Manifest.FILE, RunResults.FILE, SourceResults.FILE)) {
            project.file("state/" + file, project.read("target/teradata/" + file));
        }
        State state = new State("state", Optional.empty());
        project.model("whole", "#config({'materialized': 'table'}) SELECT id FROM #ref('items')");
        assertThat(project.list(new Selection("state:modified.body", "", "", Criteria.Indirect.EAGER, state)))
                .isEqualTo("whole");
        assertThat(project.list(new Selection("result:skipped", "", "", Criteria.Indirect.EAGER, state)))
                .contains("slow");
        assertThat(SourceResults.read(root.resolve("state"))
                        .orElseThrow()
                        .entries()
                        .get(0)
                        .newest())
                .contains(Instant.parse("2024-03-01T08:00:00Z"));
    }

    @Test
    void compilesOverTheOldCacheAndDocumentsOverTheOldCatalog() {
        project.models().compile();
        assertThat(project.read("target/teradata/compiled/models/whole.sql")).contains("\"shop\".\"items\"");
        assertThat(project.models().docs(false)).exists();
        assertThat(project.read("target/teradata/catalog.json")).contains("model.shop.timeline");
    }
}
