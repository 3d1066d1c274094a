package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.engine.request.DiffRequest;
import io.teradatamodels.engine.request.RowSource;
import io.teradatamodels.engine.request.SampleRequest;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.project.ExportFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadOnlyCommandsTest {
    @TempDir
    Path root;

    @AutoClose
    private TestProject project;

    @BeforeEach
    void createProject() {
        project = new TestProject(root).source("id INTEGER, seen DATE", "1, DATE '2024-01-01'");
    }

    private void show(String sql) {
        project.models().show(RowSource.query(sql), 5);
    }

    private void export(Optional<String> sql, Optional<String> file) {
        project.models()
                .export(sql.map(RowSource::query).orElse(RowSource.nodes(Selection.ALL)), file.map(ExportFile::at));
    }

    private void assertRefused(ThrowingCallable command) {
        assertThatThrownBy(command).hasMessageContaining("this command only reads");
        assertThat(project.rows("src")).containsExactly("1|2024-01-01");
        assertThat(root.resolve("out.csv")).doesNotExist();
    }

    @Test
    void showAndExportSendNoWrite() {
        project.execute("CREATE MACRO wipe AS (DELETE FROM src;)");
        for (String sql : List.of(
                "DELETE FROM src",
                "SELECT 1 AS x; DELETE FROM src",
                "LOCKING TABLE src FOR WRITE DELETE FROM src",
                "EXEC wipe",
                "#set($n = $db.execute('DELETE FROM src'))SELECT 1 AS x",
                "#set($n = $db.query('DELETE FROM src'))SELECT 1 AS x",
                "#set($n = $db.table('DROP TABLE src'))SELECT 1 AS x")) {
            assertRefused(() -> show(sql));
            assertRefused(() -> export(Optional.of(sql), Optional.of("out.csv")));
        }
    }

    @Test
    void aNodeThatIsShownOrExportedSendsNoWrite() {
        project.model("m", "#set($n = $db.execute('DELETE FROM src'))SELECT 1 AS x");
        assertRefused(() -> project.models().show(RowSource.nodes(new Selection("m", "")), 5));
        project.copy("export: {file: out.csv, query: 'DELETE FROM src'}");
        assertRefused(() -> export(Optional.empty(), Optional.empty()));
        project.execute("CREATE VIEW m AS SELECT * FROM src")
                .copy("export: {file: out.csv, order_by: ['1; DELETE FROM src']}");
        assertRefused(() -> export(Optional.empty(), Optional.empty()));
    }

    @Test
    void aQueryThatTheParserCannotReadReachesTheTarget() {
        project.file("profiles.yml", "shop: {outputs: {local: {type: local, write_databases: [shop]}}}");
        assertThatThrownBy(() -> show("SELECT id FROM src SOME LATER CLAUSE"))
                .hasMessageContaining("not supported locally");
    }

    @Test
    void theNamesOfADiffStayNames() {
        String hostile = "src\"; DELETE FROM src; --";
        assertThatThrownBy(() -> project.models()
                        .diff(new DiffRequest(hostile, Optional.of("src"), Optional.of("id"), 5, State.NONE))
                        .differs())
                .hasMessageContaining("3807");
        assertThatThrownBy(() -> project.models()
                        .diff(new DiffRequest("src", Optional.of("src"), Optional.of(hostile), 5, State.NONE))
                        .differs())
                .hasMessageContaining("has no column");
        assertThat(project.rows("src")).hasSize(1);
    }

    @Test
    void sampleAndFreshnessSendNoWrite() {
        project.properties("""
                sources:
                  - name: crm
                    schema: shop
                    tables: [{name: src, loaded_at_query: 'DELETE FROM src', freshness: {warn_after: {count: 1, period: day}}}]
                """);
        assertRefused(() ->
                project.models().sample(new SampleRequest(Selection.ALL, 9, "1 = 1; DELETE FROM src", List.of())));
        project.models().freshness(Selection.ALL).nodes();
        assertThat(project.output()).contains("this command only reads");
        assertThat(project.rows("src")).hasSize(1);
    }

    @Test
    void aSampleDoesNotReplaceTheRowsOfATargetThatIsKept() {
        project.file("profiles.yml", "shop: {outputs: {local: {type: local, path: target/teradata/local.duckdb}}}")
                .file("src/test/sources/crm/src.csv", "id,seen\n7,2020-01-01\n")
                .properties("sources: [{name: crm, schema: shop, tables: [{name: src, loaded_at_field: seen}]}]");
        show("SELECT * FROM #source('crm', 'src')");
        export(Optional.of("SELECT * FROM src"), Optional.of("out.csv"));
        project.models().freshness(Selection.ALL).nodes();
        assertThat(project.rows("src")).containsExactly("1|2024-01-01");
    }

    @Test
    void showLoadsASampleAgainOnlyOnceItHasBeenEdited() throws IOException {
        String sample = "src/test/sources/core/tx.csv";
        RowSource query = RowSource.query("SELECT COUNT(*) AS n FROM #source('core', 'tx')");
        project.file(sample, "id\n1\n").properties("sources: [{name: core, tables: [{name: tx}]}]");
        Files.setLastModifiedTime(
                root.resolve(sample), FileTime.from(Instant.now().minusSeconds(60)));
        assertThat(project.models().show(query, 5)).last().isEqualTo(List.of("1"));

        project.execute("INSERT INTO core.tx VALUES (7)");
        assertThat(project.models().show(query, 5)).last().isEqualTo(List.of("2"));

        project.file(sample, "id\n1\n2\n3\n");

        assertThat(project.models().show(query, 5)).last().isEqualTo(List.of("3"));
    }
}
