package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.Status;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WarnErrorTest {
    @TempDir
    Path root;

    @Test
    void aTestThatWarnsFailsAndARetryRemembersIt() throws InterruptedException, SQLException {
        try (TestProject project = new TestProject(root).inMemory()) {
            project.model("m", "#config({'materialized': 'table'}) SELECT CAST(NULL AS INTEGER) AS id")
                    .properties(
                            "models: [{name: m, columns: [{name: id, tests: [{not_null: {config: {severity: warn}}}]}]}]");
            project.settings = settings -> settings.warnError(true);
            assertThat(project.attempt()).containsEntry("not_null_m_id", Status.FAIL);
            assertThat(project.objects()).isEmpty();

            project.settings = UnaryOperator.identity();
            assertThat(project.retry().succeeded()).isFalse();
            project.settings = settings -> settings.warnErrorOptions("{include: all, exclude: [LogTestResult]}");
            assertThat(project.retry().succeeded()).isTrue();
        }
    }

    @Test
    void warningsAreChosenByName() {
        TestProject project = new TestProject(root)
                .model("m", "SELECT 1 AS id")
                .properties("models: [{name: gone}]")
                .file("project.yml", "models: {nowhere: {+materialized: table}}");
        project.models().compile();

        project.settings = settings ->
                settings.warnErrorOptions("{error: [NoNodeForYamlKey], silence: [UnusedResourceConfigPath]}");
        assertThatThrownBy(() -> project.models().compile())
                .hasMessageContaining("There is no model 'gone'")
                .hasMessageContaining("NoNodeForYamlKey an error")
                .hasMessageNotContaining("applies to nothing");

        project.settings = settings ->
                settings.warnErrorOptions("{error: all, warn: [NoNodeForYamlKey, UnusedResourceConfigPath]}");
        assertThat(project.models().compile().warnings()).hasSize(2);
        assertThatThrownBy(() -> project.list("config.materialized:incremental"))
                .hasMessageContaining("NoNodesForSelectionCriteria an error");

        project.settings = settings -> settings.warnErrorOptions("{error: [DeprecatedModels]}");
        assertThatThrownBy(project::models).hasMessageContaining("Did you mean 'DeprecatedModel'?");
    }

    @Test
    void aWarningOfJinjaCanFailTheCompilation() {
        TestProject project = new TestProject(root)
                .file("dbt_project.yml", "name: shop")
                .file("models/m.sql", "{{ exceptions.warn('Old macro') }} SELECT 1 AS id");
        project.models().compile();
        assertThat(project.output()).contains("Old macro");

        project.settings = settings -> settings.warnError(true);
        assertThatThrownBy(() -> project.models().compile())
                .hasMessageContaining("Old macro")
                .hasMessageContaining("models/m.sql");
    }
}
