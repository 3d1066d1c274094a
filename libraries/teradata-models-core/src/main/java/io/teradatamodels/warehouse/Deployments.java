package io.teradatamodels.warehouse;

import io.teradatamodels.project.Target;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import java.util.List;

/** The record, on a target, of the releases that were applied to it. */
public record Deployments(Target target, String runId) {
    /** The number is the version of the table's format. */
    public static final String TABLE = "tdm_deployments_1";

    private static final SqlTemplate CREATE = SqlTemplate.of("""
                CREATE MULTISET TABLE ${table} (
                    run_id VARCHAR(36) NOT NULL,
                    group_id VARCHAR(255) NOT NULL,
                    artifact_id VARCHAR(255) NOT NULL,
                    version VARCHAR(255) NOT NULL,
                    jar_sha256 CHAR(64) NOT NULL,
                    deployed_by VARCHAR(128) CHARACTER SET UNICODE,
                    started_at TIMESTAMP(6) WITH TIME ZONE NOT NULL,
                    finished_at TIMESTAMP(6) WITH TIME ZONE,
                    status VARCHAR(10) NOT NULL
                ) UNIQUE PRIMARY INDEX (run_id)""");

    /** A run that dies stays {@code started}. */
    public void start(Session session, String coordinates, String checksum) {
        List<String> parts = List.of(coordinates.split(":"));
        String insert = SqlTemplate.of("""
                INSERT INTO ${table} (run_id, group_id, artifact_id, version, jar_sha256, deployed_by, started_at, status)
                VALUES (${run}, ${group}, ${artifact}, ${version}, ${checksum}, USER, CURRENT_TIMESTAMP(6), 'started')""")
                .with("table", table())
                .withLiteral("run", runId)
                .withLiteral("group", parts.get(0))
                .withLiteral("artifact", parts.get(1))
                .withLiteral("version", parts.get(2))
                .withLiteral("checksum", checksum)
                .sql();
        if (!session.attempt(insert, ErrorCode.NO_SUCH_OBJECT)) {
            session.attempt(CREATE.with("table", table()).sql(), ErrorCode.TABLE_EXISTS);
            session.execute(insert);
        }
    }

    public void finish(Session session, boolean succeeded) {
        session.execute(SqlTemplate.of(
                        "UPDATE ${table} SET finished_at = CURRENT_TIMESTAMP(6), status = ${status} WHERE run_id = ${run}")
                .with("table", table())
                .withLiteral("status", succeeded ? "succeeded" : "failed")
                .withLiteral("run", runId)
                .sql());
    }

    /** Does nothing for a run that applied no release. */
    public void noteUndone(Session session) {
        session.attempt(
                SqlTemplate.of("UPDATE ${table} SET status = 'undone' WHERE run_id = ${run}")
                        .with("table", table())
                        .withLiteral("run", runId)
                        .sql(),
                ErrorCode.NO_SUCH_OBJECT);
    }

    private String table() {
        return new RelationName(target.ownDatabase(), new Name(TABLE)).quoted();
    }
}
