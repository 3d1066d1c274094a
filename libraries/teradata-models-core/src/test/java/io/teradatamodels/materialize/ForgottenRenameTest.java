package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.atomic.AtomicProject;
import io.teradatamodels.engine.TestProject;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A history does not start again because its node was renamed without renamed_from. */
class ForgottenRenameTest {
    private static final String MERGE =
            "#config({'materialized': 'incremental', 'unique_key': 'id'%s}) SELECT %s FROM src";

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void buildAndRemove() {
        project = new TestProject(root).inMemory().source("id INTEGER, a INTEGER, b INTEGER", "1, 1, 1");
        project.model("visits", MERGE.formatted("", "*")).build().sourceRows("2, 2, 2");
        OutputFiles.delete(root.resolve("src/main/models/visits.sql"));
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    @Test
    void theBuildStopsUntilTheRenameIsStated() {
        project.model("calls", MERGE.formatted("", "*"));
        assertThat(project.failure("calls")).contains("looks like visits", "renamed_from: visits");
        assertThat(new AtomicProject(project).attempt("")).containsEntry("calls", Status.ERROR);
        assertThat(project.objects()).doesNotContain("calls");
        project.model("calls", MERGE.formatted(", 'renamed_from': 'visits'", "*"));
        assertThat(project.build().rows("SELECT id FROM calls")).containsExactly("1", "2");
    }

    @Test
    void aNodeThatIsUnlikeItOrSaysThatItIsNewIsBuilt() {
        project.model("unlike", MERGE.formatted("", "id, a AS c"))
                .model("fresh", MERGE.formatted(", 'renamed_from': []", "*"))
                .build();
        assertThat(project.rows("SELECT id FROM fresh")).containsExactly("2");
    }

    @Test
    void aRenamedLoadStopsToo() {
        project.file("in/a.csv", "id\n1\n")
                .file("src/main/loads/l.yml", "loads: [{name: feed, files: in/*.csv}]")
                .build();
        project.file("src/main/loads/l.yml", "loads: [{name: inbox, files: in/*.csv}]");
        assertThat(project.failure("inbox")).contains("looks like feed");
    }
}
