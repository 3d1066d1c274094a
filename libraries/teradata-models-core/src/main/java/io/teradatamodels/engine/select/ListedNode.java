package io.teradatamodels.engine.select;

import io.teradatamodels.artifact.Json;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One node, as an orchestrator needs it.
 *
 * @param module the artifactId of the project that lists it, which for a package's node is not {@code project}
 * @param parents the ids of all that it reads or must follow, whether or not they are listed
 * @param isTask whether it needs a command of its own. A test of one built node runs in that node's, and a source or an ephemeral model needs none.
 * @param after the ids of the listed tasks that must succeed before its own starts
 */
public record ListedNode(
        String id,
        String name,
        Kind kind,
        String project,
        String module,
        String materialized,
        Optional<RelationName> relation,
        List<String> tags,
        List<String> parents,
        boolean isTask,
        List<String> after) {
    /** The version of the JSON. */
    private static final int FORMAT = 1;

    /** The value of {@code teradata.select} that takes this node. A character that the grammar would take for its own becomes a wildcard. */
    public String select() {
        return "id:" + id.replaceAll("[^\\p{L}\\p{N}_.-]", "?");
    }

    /** One line, with dbt's keys where dbt has them. */
    public String json(Secrets secrets) {
        return new Json()
                .put("format", FORMAT)
                .putExact("unique_id", id)
                .put("name", name)
                .put("resource_type", kind.word())
                .put("package_name", project)
                .put("module", module)
                .put("materialized", materialized)
                .put("relation_name", relation)
                .put("tags", tags)
                .putExact("parents", parents)
                .putExact("depends_on", Map.of("nodes", parents))
                .putExact("select", select())
                .put("task", isTask)
                .putExact("after", after)
                .line(secrets);
    }
}
