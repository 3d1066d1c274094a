package io.teradatamodels.docs;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.warehouse.Ledger;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the site's data says of the target, where no browser is needed to tell. */
class FindingsTest {
    @TempDir
    Path root;

    private static String data(TestProject project) {
        project.models().docs(false);
        return project.read("target/teradata/docs/project.js");
    }

    @Test
    void marksATableWhoseEphemeralParentHasChangedIfTheLedgerMayBeRead() throws SQLException {
        try (TestProject project = new TestProject(root)) {
            project.model("e", "#config({'materialized': 'ephemeral'})SELECT 1 AS x")
                    .model(
                            "m",
                            "#config({'materialized': 'table'})SELECT x, DATE '$run.date' AS built_for FROM #ref('e')")
                    .build();
            project.runDate = Optional.of(LocalDate.of(2020, 1, 1));
            assertThat(data(project)).doesNotContain("drift");
            project.model("e", "#config({'materialized': 'ephemeral'})SELECT 2 AS x");
            assertThat(data(project)).contains("\"drift\":\"outdated\"");
            project.connections = Interceptor.refusing(Ledger.TABLE, 1, 3523);
            assertThat(data(project)).contains("Primary index").doesNotContain("drift", "could not be read");
        }
    }

    @Test
    void leavesOutAnotherTargetsFreshness() throws SQLException {
        try (TestProject project = new TestProject(root)) {
            project.file(
                            "profiles.yml",
                            "shop: {target: local, outputs: {local: {type: local}, other: {type: local, schema: other}}}")
                    .properties(
                            "sources: [{name: shop, tables: [{name: src, loaded_at_field: seen, freshness: {warn_after: {count: 1, period: day}}}]}]")
                    .source("seen TIMESTAMP(0)", "TIMESTAMP '2020-01-01 00:00:00'");
            project.models().freshness(Selection.ALL);
            assertThat(data(project)).contains("\"freshness\"");
            project.target = Optional.of("other");
            assertThat(data(project)).doesNotContain("\"freshness\"");
        }
    }
}
