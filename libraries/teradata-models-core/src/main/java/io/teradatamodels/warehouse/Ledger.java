package io.teradatamodels.warehouse;

import com.google.gson.Gson;
import io.teradatamodels.project.Target;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * The target's memory of what was built on it: a row for each relation and project, in a table beside the leases. A run reads it
 * once, and keeps its copy true as it writes.
 *
 * <p>An entry commits with the rows that it describes. A rename can share no transaction, so there the entry is written first and
 * names its candidate. It counts once that table has gone, and is withdrawn before an unpublished candidate is dropped.
 */
public final class Ledger {
    /** The number is the version of the table's format. */
    public static final String TABLE = "tdm_ledger_1";

    public static final int LONGEST_BATCHES = 4000;
    private static final int LONGEST_COLUMNS = 16_000;
    private static final int LONGEST_INDEXES = 4000;
    private static final int LONGEST_KEY = 2000;
    private static final int LONGEST_NAME = 255;

    private static final String CREATE = """
            CREATE MULTISET TABLE ${table} (
                database_name VARCHAR(128) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
                relation_name VARCHAR(128) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
                project_name VARCHAR(255) CHARACTER SET UNICODE CASESPECIFIC NOT NULL,
                node_name VARCHAR(255) CHARACTER SET UNICODE NOT NULL,
                environment_digest VARCHAR(64) NOT NULL,
              relation_kind VARCHAR(30) NOT NULL,
                is_managed BYTEINT NOT NULL,
                fingerprint VARCHAR(64) NOT NULL,
                run_id VARCHAR(36) NOT NULL,
                run_date DATE NOT NULL,
                design_digest VARCHAR(4000) NOT NULL,
                own_indexes VARCHAR(4000) CHARACTER SET UNICODE NOT NULL,
                given_columns VARCHAR(16000) CHARACTER SET UNICODE NOT NULL,
                key_columns VARCHAR(2000) CHARACTER SET UNICODE NOT NULL,
              batches VARCHAR(4000) NOT NULL,
                candidate_name VARCHAR(128) CHARACTER SET UNICODE,
                committed_at TIMESTAMP(6) WITH TIME ZONE NOT NULL
            ) PRIMARY INDEX (database_name, relation_name)""";

    private static final String COLUMNS = """
            database_name, relation_name, project_name, node_name, environment_digest, relation_kind, is_managed, fingerprint, \
            run_id, run_date, design_digest, own_indexes, given_columns, key_columns, batches, candidate_name""";

    private static final Gson JSON = new Gson();

    private record Row(LedgerEntry entry, boolean announced) {}

    private final RelationName table;

    private final Map<RelationName, Map<String, LedgerEntry>> entries = new HashMap<>();

    /** The candidates of an atomic run. Their entries are kept in this run's copy alone, until they are published under their real names. */
    private final Set<RelationName> unpublished = ConcurrentHashMap.newKeySet();

    Ledger(Target target) {
        this.table = new RelationName(target.ownDatabase(), new Name(TABLE));
    }

    /** From now on, what is written of this relation does not reach the target. */
    public void keepUnpublished(RelationName candidate) {
        unpublished.add(candidate);
    }

    /** Reads the ledger, or creates it if the target has none. */
    public void open(Session session) {
        if (!read(session)) {
            session.attempt(SqlTemplate.of(CREATE).with("table", table).sql(), ErrorCode.TABLE_EXISTS);
        }
    }

    /** Reads the ledger, and says whether the target has one. The access lock keeps this from waiting for another run's load. */
    public boolean read(Session session) {
        try {
            take(session.list("LOCKING ROW FOR ACCESS " + selectAll(), Ledger::row));
            return true;
        } catch (RequestFailure failure) {
            failure.throwUnless(ErrorCode.NO_SUCH_OBJECT);
            return false;
        }
    }

    /** Reads one relation's entries again, under its lease, where another run may have written since. */
    public void readAgain(Session session, RelationName relation) {
        if (unpublished.contains(relation)) {
            return;
        }
        List<Row> rows = session.list(selectAll() + " WHERE " + is(relation), Ledger::row);
        forget(relation);
        take(rows);
    }

    public synchronized List<LedgerEntry> of(RelationName relation) {
        return List.copyOf(entries.getOrDefault(relation, Map.of()).values());
    }

    public synchronized Optional<LedgerEntry> of(RelationName relation, String project) {
        return Optional.ofNullable(entries.getOrDefault(relation, Map.of()).get(projectKey(project)));
    }

    /** The entries of relations. */
    public synchronized List<LedgerEntry> all() {
        return stored().filter(entry -> !entry.kind().isRename() && entry.kind() != RelationKind.RUN)
                .toList();
    }

    /** The entries that tell of runs. */
    public synchronized List<LedgerEntry> runs() {
        return stored().filter(entry -> entry.kind() == RelationKind.RUN).toList();
    }

    public RelationName table() {
        return table;
    }

    /** The entries that tell what a history, or a column of one, was called before. */
    public synchronized List<LedgerEntry> renames() {
        return stored().filter(entry -> entry.kind().isRename()).toList();
    }

    private Stream<LedgerEntry> stored() {
        return entries.values().stream()
                .flatMap(byProject -> byProject.values().stream())
                .filter(entry -> !unpublished.contains(entry.relation()));
    }

    /** The statements that write an entry. Whoever sends them then calls {@link #note}. */
    public List<String> statements(LedgerEntry entry) {
        return unpublished.contains(entry.relation()) ? List.of() : List.of(delete(entry), insert(entry, "NULL"));
    }

    public void remove(Session session, LedgerEntry entry) {
        session.execute(removal(entry));
        noteRemoved(entry);
    }

    /** A project's entries for access views and tables of loads that are no longer there. */
    public List<LedgerEntry> goneCompanions(String project, DataDictionary dictionary, Session session) {
        return all().stream()
                .filter(entry -> entry.kind().servesAnother()
                        && projectKey(entry.project()).equals(projectKey(project))
                        && dictionary.kind(session, entry.relation()).isEmpty())
                .toList();
    }

    /** The statement that removes an entry. Whoever sends it then calls {@link #noteRemoved}. */
    public String removal(LedgerEntry entry) {
        return delete(entry);
    }

    public synchronized void noteRemoved(LedgerEntry entry) {
        Optional.ofNullable(entries.get(entry.relation()))
                .ifPresent(byProject -> byProject.remove(projectKey(entry.project())));
    }

    /** Brings this run's copy up to date. */
    public synchronized void note(LedgerEntry entry) {
        entries.computeIfAbsent(entry.relation(), absent -> new TreeMap<>()).put(projectKey(entry.project()), entry);
    }

    public void write(Session session, LedgerEntry entry) {
        if (!unpublished.contains(entry.relation())) {
            session.execute(statements(entry));
        }
        note(entry);
    }

    /** Writes an entry in the place of those of every project. */
    public void takeOver(Session session, LedgerEntry entry) {
        session.execute(
                List.of("DELETE FROM " + table.quoted() + " WHERE " + is(entry.relation()), insert(entry, "NULL")));
        forget(entry.relation());
        note(entry);
    }

    /** Writes the entry that will hold once a candidate has been renamed, beside the one that holds until then. */
    public void announce(Session session, LedgerEntry entry, Optional<LedgerEntry> until, RelationName candidate) {
        if (unpublished.contains(entry.relation())) {
            return;
        }
        List<String> request = new ArrayList<>(List.of(delete(entry)));
        until.ifPresent(earlier -> request.add(insert(earlier, "NULL")));
        request.add(insert(entry, SqlText.literal(candidate.name().key())));
        session.execute(request);
    }

    /** Takes back what was announced for a candidate that was never published. */
    public void withdraw(Session session, RelationName relation, RelationName candidate) {
        long withdrawn = session.execute(
                SqlTemplate.of("DELETE FROM ${table} WHERE ${isRelation} AND candidate_name = ${candidate}")
                        .with("table", table)
                        .with("isRelation", is(relation))
                        .withLiteral("candidate", candidate.name().key())
                        .sql());
        if (withdrawn > 0) {
            readAgain(session, relation);
        }
    }

    /** The statement that changes an entry's batches, unless another run has committed since. It needs no lease. */
    public String amend(LedgerEntry entry, String batches) {
        return SqlTemplate.of("UPDATE ${table} SET batches = ${batches} WHERE ${isEntry} AND run_id = ${run}")
                .with("table", table)
                .withLiteral("batches", batches)
                .with("isEntry", is(entry))
                .withLiteral("run", entry.runId())
                .sql();
    }

    /** Whether the table that has an entry's name was made after it, and so by someone else. */
    public boolean isOlderThanItsTable(Session session, LedgerEntry entry) {
        String query = SqlTemplate.of("""
                SELECT COUNT(*) FROM DBC.TablesV
                WHERE ${isTable}
                AND CreateTimeStamp > (SELECT MAX(committed_at) FROM ${ledger} WHERE ${isEntry})""")
                .with("isTable", Dbc.is(entry.relation()))
                .with("ledger", table)
                .with("isEntry", is(entry))
                .sql();
        return session.count(query) > 0;
    }

    private synchronized void take(List<Row> rows) {
        rows.stream().sorted(Comparator.comparing(Row::announced)).forEach(row -> note(row.entry()));
    }

    private synchronized void forget(RelationName relation) {
        entries.remove(relation);
    }

    private String selectAll() {
        return "SELECT " + COLUMNS + " FROM " + table.quoted();
    }

    private String delete(LedgerEntry entry) {
        return "DELETE FROM " + table.quoted() + " WHERE " + is(entry);
    }

    private String insert(LedgerEntry entry, String candidate) {
        List<String> values = List.of(
                SqlText.literal(entry.relation().database().key()),
                SqlText.literal(entry.relation().name().key()),
                SqlText.literal(projectKey(entry.project())),
                SqlText.literal(StringUtils.left(entry.node(), LONGEST_NAME)),
                SqlText.literal(entry.environment()),
                SqlText.literal(entry.kind().name().toLowerCase(Locale.ROOT)),
                entry.managed() ? "1" : "0",
                SqlText.literal(entry.fingerprint()),
                SqlText.literal(entry.runId()),
                "DATE '" + entry.runDate() + "'",
                SqlText.literal(entry.design()),
                json(entry.indexes().stream().map(Ledger::texts).toList(), LONGEST_INDEXES),
                json(texts(entry.columns()), LONGEST_COLUMNS),
                json(texts(entry.key()), LONGEST_KEY),
                SqlText.literal(entry.batches()),
                candidate,
                "CURRENT_TIMESTAMP(6)");
        return "INSERT INTO " + table.quoted() + " VALUES (" + String.join(", ", values) + ")";
    }

    /** A list that is too long is stored as an empty one, which means that it is not known. */
    private static String json(List<?> list, int room) {
        String text = JSON.toJson(list);
        return SqlText.literal(text.length() <= room ? text : "[]");
    }

    private static List<String> texts(List<Name> names) {
        return names.stream().map(Name::key).toList();
    }

    private static List<Name> names(String[] texts) {
        return Stream.of(texts).map(Name::new).toList();
    }

    // Most rows have no list at all, and every command reads every row.
    private static List<Name> names(String json) {
        return json.equals("[]") ? List.of() : names(JSON.fromJson(json, String[].class));
    }

    private static List<List<Name>> indexes(String json) {
        return json.equals("[]")
                ? List.of()
                : Stream.of(JSON.fromJson(json, String[][].class))
                        .map(Ledger::names)
                        .toList();
    }

    private static Row row(ResultSet row) throws SQLException {
        LedgerEntry entry = new LedgerEntry(
                RelationName.of(row.getString(1), row.getString(2)),
                row.getString(3),
                row.getString(4),
                row.getString(5),
                EnumUtils.getEnumIgnoreCase(RelationKind.class, row.getString(6), RelationKind.NONE),
                row.getInt(7) == 1,
                row.getString(8),
                row.getString(9),
                row.getDate(10).toLocalDate(),
                row.getString(11),
                indexes(row.getString(12)),
                names(row.getString(13)),
                names(row.getString(14)),
                row.getString(15));
        return new Row(entry, row.getString(16) != null);
    }

    private static String projectKey(String project) {
        return StringUtils.left(project.toLowerCase(Locale.ROOT), LONGEST_NAME);
    }

    private static String is(LedgerEntry entry) {
        return is(entry.relation()) + " AND project_name = " + SqlText.literal(projectKey(entry.project()));
    }

    static String is(RelationName relation) {
        return "database_name = " + SqlText.literal(relation.database().key()) + " AND relation_name = "
                + SqlText.literal(relation.name().key());
    }
}
