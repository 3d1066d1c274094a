package io.teradatamodels.atomic;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.lang3.ArrayUtils;

/** The commands of atomic runs on a test's project, and what a reader of its target sees. */
public record AtomicProject(TestProject project) {
    public Map<String, Status> attempt(String select, Flags.Flag... more) {
        Flags.Flag[] flags = ArrayUtils.add(more, Flags.Flag.ATOMIC);
        return project.attempt(new BuildRequest(new Selection(select, ""), Flags.of(flags)));
    }

    public TestProject build(Flags.Flag... more) {
        assertThat(attempt("", more).values()).as(project::output).noneMatch(Status::isUnfinished);
        return project;
    }

    public TestProject rollback() {
        project.console.clear();
        project.models().rollback();
        return project;
    }

    /** Every table and view that has a name of its own, with its columns and rows. */
    public Map<String, List<String>> visible() {
        Map<String, List<String>> visible = new TreeMap<>();
        project
                .rows(
                        "SELECT TRIM(DatabaseName) || '.' || TRIM(TableName) FROM DBC.TablesV WHERE TableKind IN ('T', 'O', 'V')")
                .stream()
                .filter(name -> !name.contains("tdm_") && !name.endsWith(".src"))
                .forEach(name -> visible.put(name, project.described(name)));
        return visible;
    }

    /** The work objects, without their runs' digits. */
    public List<String> workObjects() {
        return project.objects().stream()
                .filter(name -> name.contains("__tdm_"))
                .map(name -> name.replaceAll("_\\p{XDigit}{12}", ""))
                .sorted()
                .toList();
    }
}
