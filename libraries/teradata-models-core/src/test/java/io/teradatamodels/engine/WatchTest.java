package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.api.Configuration;
import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.request.Selection;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WatchTest {
    private static final String TABLE = "#config({'materialized': 'table'}) ";

    @TempDir
    Path root;

    private Configuration configuration() {
        return TeradataModels.configure(root).artifactId("shop").home(root);
    }

    private Path model(String name) {
        return root.resolve("src/main/models/" + name + ".sql");
    }

    @Test
    void buildsAndTestsWhatEachSaveChanges() throws Exception {
        try (TestProject project = new TestProject(root)) {
            project.file("src/test/sources/crm/people.csv", "id\n1\n")
                    .file("src/main/macros/m.vm", "#macro(one)1#end")
                    .model("people", TABLE + "SELECT id FROM #source('crm', 'people')")
                    .model("everything", TABLE + "SELECT * FROM #ref('people')")
                    .model("apart", "SELECT #one() AS x")
                    .model(
                            "visits",
                            "#config({'materialized': 'incremental', 'incremental_strategy': 'append'}) SELECT 1 AS x")
                    .properties(
                            "{sources: [{name: crm, tables: [{name: people}]}], models: [{name: people, columns: [{name: id, tests: [not_null]}]}]}")
                    .attempt("people visits", false);
            try (Watching watch = new Watching(configuration(), Selection.ALL, false)) {
                assertThat(watch.next()).containsOnlyKeys("apart", "everything");
                assertThat(watch.save(model("people"), TABLE + "SELECT id + 1 AS id FROM #source('crm', 'people')"))
                        .containsOnlyKeys("people", "not_null_people_id");
                assertThat(watch.save(model("people"), TABLE + "SELECT id, 2 AS two FROM #source('crm', 'people')"))
                        .containsOnlyKeys("people", "not_null_people_id", "everything");
                assertThat(watch.save(root.resolve("src/main/macros/m.vm"), "#macro(one)11#end"))
                        .containsOnlyKeys("apart");
                assertThat(watch.save(root.resolve("src/test/sources/crm/people.csv"), "id\n1\n2\n"))
                        .containsKey("people")
                        .doesNotContainKey("apart");
                assertThat(project.rows("people")).containsExactly("1|2", "2|2");

                assertThat(watch.save(model("apart"), "SELECT missing FROM #ref('people')"))
                        .isEmpty();
                assertThat(watch.console).anyMatch(line -> line.startsWith("src/main/models/apart.sql:1:8"));
                assertThat(watch.save(model("apart"), TABLE + "SELECT 1 / (id - 1) AS x FROM #ref('people')"))
                        .containsEntry("apart", Status.ERROR);
                assertThat(watch.save(model("apart"), "SELECT 1 AS x")).containsEntry("apart", Status.SUCCESS);
                assertThat(root.resolve("target/teradata/unfinished")).isEmptyDirectory();

                assertThat(watch.save(model("visits"), project.read("src/main/models/visits.sql") + " -- edited"))
                        .isEmpty();
                assertThat(project.rows("visits")).hasSize(1);

                String renamed = "#config({'materialized': 'incremental', 'renamed_from': 'visits'}) SELECT 1 AS x";
                assertThat(watch.save(model("calls"), renamed)).isEmpty();
            }
        }
    }

    @Test
    void runsTheUnitTestsOfWhatChangedWithinItsSelection() throws Exception {
        new TestProject(root)
                .seed("numbers", "n", "1")
                .model("doubled", "SELECT n * 2 AS n FROM #ref('numbers')")
                .model("other", "SELECT 1 AS x")
                .file(
                        "src/test/unit/doubled.yml",
                        "unit_tests: [{name: doubles, model: doubled, given: [{input: ref('numbers'), rows: [{n: 2}]}], expect: {rows: [{n: 4}]}}]");
        try (Watching watch = new Watching(configuration(), Selection.of("doubled"), false)) {
            assertThat(watch.next()).containsOnlyKeys("numbers", "doubled", "doubles");
            assertThat(watch.save(model("doubled"), "SELECT n * 3 AS n FROM #ref('numbers')"))
                    .containsEntry("doubles", Status.FAIL);
        }
    }

    @Test
    void refusesAnyTargetButALocalOneOfItsOwn() {
        new TestProject(root)
                .model("m", "SELECT 1 AS x")
                .file("profiles.yml", "shop: {outputs: {prod: {type: local, protected: true}}}");
        assertThatThrownBy(() -> configuration().target("prod").live().watch(Selection.ALL, false, round -> {}))
                .hasMessageContaining("'prod' is protected");
    }
}
