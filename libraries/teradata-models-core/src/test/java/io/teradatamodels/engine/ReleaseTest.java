package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.request.DiffRequest;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.graph.Criteria;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleaseTest {
    @TempDir
    Path folder;

    private Release pack(TestProject project, String coordinates) {
        project.release = new Release(coordinates, project.root, List.of());
        Path jar = folder.resolve(coordinates.replace(':', '-') + ".jar");
        project.models().packageTo(jar);
        return new Release(coordinates, jar, List.of());
    }

    private TestProject common() {
        return new TestProject(folder.resolve("common"))
                .file("project.yml", "vars: {n: 1, m: 1}")
                .seed("s", "id", "1")
                .file(
                        "src/main/macros/m.vm",
                        "#macro(twice $x)2 * $x#end\n#macro(test_positive $model $column $args)SELECT * FROM $model WHERE $column <= 0#end")
                .model("m", "#config({'materialized': 'table'})SELECT id + #var('n') + #var('m') AS id FROM #ref('s')")
                .file("src/test/sql/small.sql", "SELECT * FROM #ref('m') WHERE id > 50");
    }

    @Test
    void aPackageBringsModelsMacrosAndTests() throws SQLException {
        try (TestProject project = new TestProject(folder.resolve("shop"))) {
            project.release = new Release(
                    "com.example:shop:1", project.root, List.of(pack(common(), "com.example:common-parts:1")));
            project.file(
                            "project.yml",
                            "vars: {common_parts: {n: 10}}\nmodels: {shop: {+alias: own}, common_parts: {+materialized: view}}")
                    .seed("s", "id", "0")
                    .properties(
                            "seeds: [{name: s, config: {alias: own_seed}}]\nmodels: [{name: m, columns: [{name: id, tests: [positive]}]}]")
                    .model("m", "SELECT #twice('id') AS id FROM #ref('common-parts', 'm')");
            assertThat(project.attempt())
                    .containsEntry("small", Status.PASS)
                    .containsEntry("positive_m_id", Status.PASS);
            assertThat(project.rows("own")).containsExactly("24");
            assertThat(project.rows("SELECT TableKind FROM DBC.TablesV WHERE TableName = 'm'"))
                    .containsExactly("V");
            assertThat(project.list("package:common_parts,path:models")).isEqualTo("m small");
        }
    }

    @Test
    void appliesAJarAndRecordsItsVersion() throws SQLException {
        try (TestProject server = new TestProject(folder.resolve("server"))) {
            List<String> sent = new CopyOnWriteArrayList<>();
            server.connections = Interceptor.watching(sent::add);
            TestProject checkout = common();
            server.release = pack(checkout, "com.example:shop:1");
            server.build();
            server.releases.put("com.example:shop:1", server.release);
            server.release = pack(checkout.seed("s", "id", "99"), "com.example:shop:2");
            assertThat(server.list(new Selection(
                            "state:modified",
                            "",
                            "",
                            Criteria.Indirect.EMPTY,
                            new State("com.example:shop:1", Optional.empty()))))
                    .isEqualTo("s");
            assertThatThrownBy(() -> server.models()
                            .diff(new DiffRequest(
                                    "s",
                                    Optional.empty(),
                                    Optional.of("id"),
                                    5,
                                    new State("com.example:shop:1", Optional.empty()))))
                    .hasMessageContaining("teradata.stateTarget");
            server.failure("small");
            assertThat(server.rows("m")).containsExactly("3");
            assertThat(server.rows("SELECT version, status FROM tdm_deployments_1"))
                    .containsExactly("1|succeeded", "2|failed");
            assertThat(sent)
                    .filteredOn(sql -> sql.startsWith("SET QUERY_BAND"))
                    .isNotEmpty()
                    .allMatch(sql -> sql.contains("Release=com.example:shop:"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "META-INF/teradata-models/3/project.yml, later release",
        "META-INF/teradata-models/1/../escaped.sql, outside its project",
        "Other.class, holds no project"
    })
    void refusesAJarThatItCannotUse(String entry, String message) throws IOException {
        Path jar = folder.resolve("odd.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            out.putNextEntry(new ZipEntry(entry));
        }
        TestProject project = new TestProject(folder);
        project.release = new Release("com.example:odd:1", jar, List.of());
        assertThat(project.errors()).singleElement().asString().contains(message);
    }
}
