package io.teradatamodels.materialize.job;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.Optional;

/** What is particular to a node while an atomic run builds it under another name. */
public final class Aside {
    private final CompiledNode published;
    private final RelationName candidate;
    private final String runId;
    private Optional<String> definition = Optional.empty();

    /** {@code published} is the node under its real name. */
    public Aside(CompiledNode published, Target target, String runId) {
        this.published = published;
        this.runId = runId;
        Name database = WorkObjects.ownsDatabase(published)
                ? published.relation().database()
                : WorkObjects.scratchDatabase(target, published);
        this.candidate = WorkObjects.name(published.relation(), database, WorkObjects.Role.NEXT, runId);
    }

    public CompiledNode published() {
        return published;
    }

    /** The name that the node is built under. */
    public RelationName candidate() {
        return candidate;
    }

    /** The name under which a table that belongs with the node's, such as a load's log, is changed. */
    public RelationName candidateOf(RelationName table) {
        return WorkObjects.name(table, table.database(), WorkObjects.Role.NEXT, runId);
    }

    /** The table behind a view. A foreign table cannot be renamed, so this has its lasting name from the start. */
    RelationName data() {
        return WorkObjects.name(published.relation(), candidate.database(), WorkObjects.Role.DATA, runId);
    }

    /** Notes the statement that has made the candidate a view or a routine. */
    public void define(String sql) {
        definition =
                Optional.of(sql.replace(candidate.quoted(), published.relation().quoted()));
    }

    /** That statement, for the real name. */
    public Optional<String> definition() {
        return definition;
    }
}
