package io.teradatamodels.warehouse;

import io.teradatamodels.project.Target;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The records that let a run skip what has not changed, in a table beside the ledger. Only a run that skips creates the table. From then on
 * every command removes a relation's records before it writes to that relation, so no failure can leave a record that is untrue.
 */
public final class BuildRecords {
    /** The number is the version of the table's format. */
    public static final String TABLE = "tdm_builds_1";

    public static final int LONGEST_KEY = 255;
    public static final int LONGEST_INPUTS = 4000;
    private static final int PER_REQUEST = 100;

    private static final String CREATE = """
            CREATE MULTISET TABLE ${table} (
              database_name VARCHAR(128) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
              relation_name VARCHAR(128) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
              kept_for VARCHAR(255) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
              stamp VARCHAR(36) NOT NULL,
              state_digest VARCHAR(64) NOT NULL,
              sql_digest VARCHAR(64) NOT NULL,
              config_digest VARCHAR(64) NOT NULL,
              input_digests VARCHAR(4000) NOT NULL
            ) PRIMARY INDEX (database_name, relation_name)""";

    private final RelationName table;
    private final DataDictionary dictionary;
    private final Set<RelationName> forgotten = ConcurrentHashMap.newKeySet();
    private volatile boolean allForgotten;

    /** The relations that may have records. If another run adds one meanwhile, a relation gets two, and then neither counts. */
    private final Set<RelationName> recorded = ConcurrentHashMap.newKeySet();

    private volatile @Nullable Boolean exists;

    BuildRecords(Target target, DataDictionary dictionary) {
        this.table = new RelationName(target.ownDatabase(), new Name(TABLE));
        this.dictionary = dictionary;
    }

    /** Whether any run on this target has skipped. The answer comes from a list of objects that a run reads anyway. */
    public boolean areKept(Session session) {
        if (exists == null) {
            exists = dictionary.kind(session, table).isPresent();
        }
        return Boolean.TRUE.equals(exists);
    }

    /** Reads the records, or creates their table. What this command has forgotten so far no longer counts as forgotten. */
    public synchronized List<BuildRecord> open(Session session) {
        forgotten.clear();
        allForgotten = false;
        List<BuildRecord> records = List.of();
        try {
            records = session.list(sql("""
                    LOCKING ROW FOR ACCESS
                    SELECT database_name, relation_name, kept_for, stamp, state_digest, sql_digest, config_digest, input_digests
                    FROM ${table}""").sql(), BuildRecords::row);
        } catch (RequestFailure failure) {
            failure.throwUnless(ErrorCode.NO_SUCH_OBJECT);
            session.attempt(sql(CREATE).sql(), ErrorCode.TABLE_EXISTS);
        }
        exists = true;
        records.forEach(record -> recorded.add(record.relation()));
        return records;
    }

    /** Puts records in the place of the earlier ones. That of a relation which is built takes the place of all that relation's. */
    public void write(Session session, List<BuildRecord> records) {
        List<String> statements = new ArrayList<>();
        // The deletions go first, since one may cover several of the new records.
        for (BuildRecord record : records) {
            if (recorded.contains(record.relation())) {
                statements.add(delete(record.keptFor().isEmpty() ? Ledger.is(record.relation()) : is(record)));
            }
        }
        for (BuildRecord record : records) {
            recorded.add(record.relation());
            statements.add(filled(
                            "INSERT INTO ${table} VALUES (${database}, ${relation}, ${keptFor}, ${stamp}, ${state}, ${sql}, ${config}, ${inputs})",
                            record)
                    .withLiteral("database", record.relation().database().key())
                    .withLiteral("relation", record.relation().name().key())
                    .withLiteral("keptFor", record.keptFor())
                    .sql());
        }
        send(session, statements);
    }

    /** Completes the records that a run wrote before it built. One that has since been removed or replaced stays so. */
    public void complete(Session session, String runId, List<BuildRecord> records) {
        send(
                session,
                records.stream()
                        .map(record -> filled("""
                UPDATE ${table}
                SET stamp = ${stamp}, state_digest = ${state}, sql_digest = ${sql}, config_digest = ${config}, input_digests = ${inputs}
                WHERE ${isRecord} AND stamp = ${run}""", record)
                                .with("isRecord", is(record))
                                .withLiteral("run", runId)
                                .sql())
                        .toList());
    }

    /** Removes the records of relations that are about to be written. Whatever was built from them then counts as out of date. */
    public synchronized void forget(Session session, Collection<RelationName> relations) {
        List<RelationName> fresh = relations.stream()
                .filter(relation -> !isForgotten(relation))
                .distinct()
                .toList();
        if (!fresh.isEmpty() && areKept(session)) {
            remove(session, fresh);
            forgotten.addAll(fresh);
        }
    }

    /** For SQL that may write anything. */
    synchronized void forgetAll(Session session) {
        if (!allForgotten) {
            removeAll(session);
            allForgotten = true;
        }
    }

    /** Once the writing is over, removes what an overlapping run has recorded of it in the meantime. */
    public synchronized void forgetAgain(Session session) {
        if (allForgotten) {
            removeAll(session);
        } else {
            remove(session, List.copyOf(forgotten));
        }
    }

    public boolean isForgotten(RelationName relation) {
        return allForgotten || forgotten.contains(relation);
    }

    private void removeAll(Session session) {
        session.attempt(sql("DELETE FROM ${table}").sql(), ErrorCode.NO_SUCH_OBJECT);
    }

    private void remove(Session session, List<RelationName> relations) {
        send(
                session,
                relations.stream().map(relation -> delete(Ledger.is(relation))).toList());
    }

    /** If the table has been dropped, there is no record left to be wrong. */
    private static void send(Session session, List<String> statements) {
        for (int start = 0; start < statements.size(); start += PER_REQUEST) {
            session.attempt(
                    String.join("\n;\n", statements.subList(start, Math.min(start + PER_REQUEST, statements.size()))),
                    ErrorCode.NO_SUCH_OBJECT);
        }
    }

    private String delete(String condition) {
        return sql("DELETE FROM ${table} WHERE ${condition}")
                .with("condition", condition)
                .sql();
    }

    private SqlTemplate filled(String statement, BuildRecord record) {
        return sql(statement)
                .withLiteral("stamp", record.stamp())
                .withLiteral("state", record.state())
                .withLiteral("sql", record.basis().sql())
                .withLiteral("config", record.basis().config())
                .withLiteral("inputs", record.basis().inputs());
    }

    private SqlTemplate sql(String statement) {
        return SqlTemplate.of(statement).with("table", table);
    }

    private static String is(BuildRecord record) {
        return Ledger.is(record.relation()) + " AND kept_for = " + SqlText.literal(record.keptFor());
    }

    private static BuildRecord row(ResultSet row) throws SQLException {
        return new BuildRecord(
                RelationName.of(row.getString(1), row.getString(2)),
                row.getString(3),
                row.getString(4),
                row.getString(5),
                new BuildRecord.Basis(row.getString(6), row.getString(7), row.getString(8)));
    }
}
