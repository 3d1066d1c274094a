package io.teradatamodels.warehouse;

import com.google.gson.Gson;
import io.teradatamodels.project.MigrationVersion;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The record of the migrations that have run in one schema, in a table beside the ledger. Its key keeps a request from being recorded twice. */
public record MigrationLog(Name database, Name schema) {
    /** The number is the version of the table's format. */
    public static final String TABLE = "tdm_migrations_1";

    private static final int LONGEST_NAME = 128;
    private static final int LONGEST_RELATIONS = 8000;
    private static final Gson JSON = new Gson();

    private static final SqlTemplate CREATE = SqlTemplate.of("""
            CREATE MULTISET TABLE ${table} (
                schema_name VARCHAR(128) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
                project_name VARCHAR(128) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
                output_name VARCHAR(128) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
                databases_digest VARCHAR(64) NOT NULL,
                version VARCHAR(128) NOT NULL,
                migration_name VARCHAR(128) CHARACTER SET UNICODE NOT NULL,
                request_number INTEGER NOT NULL,
                status VARCHAR(20) NOT NULL,
                sha256 VARCHAR(64) NOT NULL,
                created_objects VARCHAR(8000) CHARACTER SET UNICODE NOT NULL,
                changed_objects VARCHAR(8000) CHARACTER SET UNICODE NOT NULL,
                before_digest VARCHAR(64) NOT NULL,
                run_id VARCHAR(36) NOT NULL,
                run_date DATE NOT NULL,
                run_started_at VARCHAR(40) NOT NULL,
                recorded_by VARCHAR(128) CHARACTER SET UNICODE,
                recorded_at TIMESTAMP(6) WITH TIME ZONE NOT NULL
            ) UNIQUE PRIMARY INDEX (schema_name, project_name, output_name, version, request_number)""");

    private static final SqlTemplate SELECT = SqlTemplate.of("""
            SELECT project_name, output_name, databases_digest, version, migration_name, request_number, status, sha256,
                created_objects, changed_objects, before_digest, run_id, run_date, run_started_at
            FROM ${table}
            WHERE schema_name = ${schema}""");

    public static MigrationLog of(Target target) {
        return new MigrationLog(target.ownDatabase(), target.schema());
    }

    /** A name as the record holds it. */
    public static String key(String name) {
        return StringUtils.left(name.toLowerCase(Locale.ROOT), LONGEST_NAME);
    }

    public RelationName table() {
        return new RelationName(database, new Name(TABLE));
    }

    /** The name under which a run holds the lease on the schema's migrations. */
    public RelationName lease() {
        return new RelationName(schema, new Name(TABLE));
    }

    /** The rows of every project and output. There are none if the table is missing. */
    public List<MigrationStep> read(Session session) {
        try {
            return session.list(
                    SELECT.with("table", table())
                            .withLiteral("schema", schema.key())
                            .sql(),
                    MigrationLog::step);
        } catch (RequestFailure failure) {
            failure.throwUnless(ErrorCode.NO_SUCH_OBJECT, ErrorCode.NO_SUCH_DATABASE);
            return List.of();
        }
    }

    public void createIfMissing(Session session, DataDictionary dictionary) {
        if (dictionary.kind(session, table()).isEmpty()) {
            session.attempt(CREATE.with("table", table()).sql(), ErrorCode.TABLE_EXISTS);
            dictionary.objects(session, database).put(table().name(), ObjectKind.TABLE);
        }
    }

    public String insert(MigrationStep step) {
        List<String> values = List.of(
                SqlText.literal(schema.key()),
                SqlText.literal(step.owner().project()),
                SqlText.literal(step.owner().output()),
                SqlText.literal(step.owner().databases()),
                SqlText.literal(step.version().toString()),
                SqlText.literal(StringUtils.left(step.name(), LONGEST_NAME)),
                Integer.toString(step.request()),
                SqlText.literal(step.status().name().toLowerCase(Locale.ROOT)),
                SqlText.literal(step.checksum()),
                json(step.effect().created()),
                json(step.effect().changed()),
                SqlText.literal(step.effect().before()),
                SqlText.literal(step.run().id()),
                "DATE '" + step.run().date() + "'",
                SqlText.literal(step.run().startedAt().toString()),
                "USER",
                "CURRENT_TIMESTAMP(6)");
        return "INSERT INTO " + table().quoted() + " VALUES (" + String.join(", ", values) + ")";
    }

    public String delete(MigrationStep step) {
        return SqlTemplate.of("DELETE FROM ${table} WHERE ${isStep}")
                .with("table", table())
                .with("isStep", is(step))
                .sql();
    }

    /** Writes a step in the place of the one with its key, if there is one. */
    public void replace(Session session, MigrationStep step) {
        session.execute(List.of(delete(step), insert(step)));
    }

    /** Whether the object that has a name was made after a step, and so by someone else. */
    public boolean isOlderThan(Session session, MigrationStep step, RelationName object) {
        return session.count(SqlTemplate.of("""
                SELECT COUNT(*) FROM DBC.TablesV
                WHERE ${isObject}
                AND CreateTimeStamp > (SELECT MAX(recorded_at) FROM ${table} WHERE ${isStep})""")
                        .with("isObject", Dbc.is(object))
                        .with("table", table())
                        .with("isStep", is(step))
                        .sql())
                > 0;
    }

    private String is(MigrationStep step) {
        return SqlTemplate.of(
                        "schema_name = ${schema} AND project_name = ${project} AND output_name = ${output} AND version = ${version} AND request_number = ${request}")
                .withLiteral("schema", schema.key())
                .withLiteral("project", step.owner().project())
                .withLiteral("output", step.owner().output())
                .withLiteral("version", step.version().toString())
                .with("request", step.request())
                .sql();
    }

    /** A list that is too long is stored as one object with no name, which means that it is not known. */
    private static String json(List<RelationName> relations) {
        String text = JSON.toJson(relations.stream()
                .map(relation ->
                        List.of(relation.database().key(), relation.name().key()))
                .toList());
        return SqlText.literal(text.length() <= LONGEST_RELATIONS ? text : "[[\"\",\"\"]]");
    }

    private static List<RelationName> relations(String json) {
        return Stream.of(JSON.fromJson(json, String[][].class))
                .map(pair -> RelationName.of(pair[0], pair[1]))
                .toList();
    }

    private static MigrationStep step(ResultSet row) throws SQLException {
        return new MigrationStep(
                new MigrationStep.Owner(row.getString(1), row.getString(2), row.getString(3)),
                MigrationVersion.parse(row.getString(4)).orElseThrow(),
                row.getString(5),
                row.getInt(6),
                MigrationStep.Status.valueOf(row.getString(7).toUpperCase(Locale.ROOT)),
                row.getString(8),
                new MigrationStep.Effect(relations(row.getString(9)), relations(row.getString(10)), row.getString(11)),
                new MigrationStep.Run(
                        row.getString(12), row.getDate(13).toLocalDate(), Instant.parse(row.getString(14))));
    }
}
