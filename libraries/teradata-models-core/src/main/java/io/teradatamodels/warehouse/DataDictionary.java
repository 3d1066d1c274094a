package io.teradatamodels.warehouse;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Moments;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What the views of DBC say. A database's objects are read when they are first needed, and again where another run may have changed
 * them. A read that fails is an error, and is never taken for "no such table".
 */
public final class DataDictionary {

    private final Map<Name, NavigableMap<Name, ObjectKind>> objects = new ConcurrentHashMap<>();

    private final DetailCache<String> statistics =
            new DetailCache<>(DataDictionary::statisticsQuery, row -> row.getString(2));
    private final DetailCache<Map.Entry<Name, String>> comments =
            new DetailCache<>(DataDictionary::commentsQuery, row -> Map.entry(Dbc.name(row, 2), row.getString(3)));
    private final DetailCache<String> dependents =
            new DetailCache<>(DataDictionary::dependentsQuery, row -> Dbc.text(row, 2));

    private final DetailCache<String> triggers =
            new DetailCache<>(DataDictionary::triggersQuery, row -> Dbc.text(row, 2));

    /** A database's objects. The map is live: whoever creates or drops one keeps it true. */
    public NavigableMap<Name, ObjectKind> objects(Session session, Name database) {
        return objects.computeIfAbsent(
                database, absent -> new ConcurrentSkipListMap<>(readObjects(session, database, "")));
    }

    /** The part of that map whose names start with a prefix. */
    public Map<Name, ObjectKind> objects(Session session, Name database, String prefix) {
        return objects(session, database).subMap(new Name(prefix), new Name(prefix + Character.MAX_VALUE));
    }

    public Optional<ObjectKind> kind(Session session, RelationName relation) {
        return Optional.ofNullable(objects(session, relation.database()).get(relation.name()));
    }

    public void rename(Session session, RelationName from, RelationName to) {
        ObjectKind kind = kind(session, from).orElse(ObjectKind.TABLE);
        session.execute("RENAME " + kind + " " + from.quoted() + " TO " + to.quoted());
        objects(session, to.database()).put(to.name(), kind);
        objects(session, from.database()).remove(from.name());
    }

    public void drop(Session session, RelationName object) {
        session.attempt(
                "DROP " + kind(session, object).orElse(ObjectKind.TABLE) + " " + object.quoted(),
                ErrorCode.NO_SUCH_OBJECT);
        objects(session, object.database()).remove(object.name());
    }

    /** Reads again one object, and those whose names start with a prefix. */
    public void refresh(Session session, RelationName relation, String prefix) {
        String hasName = Dbc.is("TableName", relation.name());
        String hasPrefix = Dbc.is("SUBSTR(TableName, 1, " + prefix.length() + ")", new Name(prefix));
        Map<Name, ObjectKind> found =
                readObjects(session, relation.database(), " AND (" + hasName + " OR " + hasPrefix + ")");
        Map<Name, ObjectKind> known = objects(session, relation.database());
        if (found.containsKey(relation.name()) && !known.containsKey(relation.name())) {
            forgetDetails();
        }
        known.remove(relation.name());
        objects(session, relation.database(), prefix).clear();
        known.putAll(found);
    }

    /** Forgets all that was read, after SQL that may have changed anything. */
    public void forget() {
        objects.clear();
        forgetDetails();
    }

    /** Forgets statistics, comments and dependents. */
    public void forgetDetails() {
        Stream.of(statistics, comments, dependents, triggers).forEach(DetailCache::clear);
    }

    public Set<Name> databases(Session session, Collection<Name> wanted) {
        return Set.copyOf(session.list(
                "SELECT DatabaseName FROM DBC.DatabasesV WHERE "
                        + wanted.stream()
                                .map(name -> Dbc.is("DatabaseName", name))
                                .collect(joining(" OR ")),
                row -> Dbc.name(row, 1)));
    }

    /** The objects of every database whose names hold some text. */
    public List<RelationName> namesContaining(Session session, String text) {
        return session.list(
                "SELECT DatabaseName, TableName FROM DBC.TablesV WHERE POSITION(%s IN LOWER(TableName)) > 0"
                        .formatted(SqlText.literal(text)),
                row -> new RelationName(Dbc.name(row, 1), Dbc.name(row, 2)));
    }

    /** The rights of others than the session's user, as they are now. */
    public List<Right> rights(Session session, RelationName relation) {
        return Right.fromRows(session.texts(List.of(Right.query(relation))).get(0));
    }

    /** The columns of each of a table's statistics. */
    public List<List<Name>> statistics(Session session, RelationName table) {
        return statistics.of(session, table).stream()
                .map(DataDictionary::columnList)
                .toList();
    }

    private static List<Name> columnList(String listed) {
        return Stream.of(listed.split(","))
                .map(column -> new Name(StringUtils.unwrap(column.strip(), '"')))
                .toList();
    }

    private static String statisticsQuery(Name database) {
        return "SELECT TableName, ColumnName FROM DBC.StatsV WHERE " + Dbc.is("DatabaseName", database)
                + " AND ColumnName IS NOT NULL";
    }

    /** Comments by their column, and the object's own by the empty name. */
    public List<Map.Entry<Name, String>> comments(Session session, RelationName relation) {
        return comments.of(session, relation);
    }

    private static String commentsQuery(Name database) {
        return SqlTemplate.of("""
                SELECT TableName, ColumnName, CommentString FROM DBC.ColumnsV WHERE ${inDatabase} AND CommentString IS NOT NULL
                UNION ALL
                SELECT TableName, '', CommentString FROM DBC.TablesV WHERE ${inDatabase} AND CommentString IS NOT NULL""")
                .with("inDatabase", Dbc.is("DatabaseName", database))
                .sql();
    }

    /**
     * One entry for each thing that keeps a table from being dropped. For a foreign key it is the column that is referred to. For a
     * trigger, a join or hash index, or an error table, it is empty.
     */
    public List<String> dependents(Session session, RelationName table) {
        return dependents.of(session, table);
    }

    private static String dependentsQuery(Name database) {
        return SqlTemplate.of("""
                SELECT ParentTable, ParentKeyColumn FROM DBC.All_RI_ChildrenV
                WHERE ${parentInDatabase} AND NOT (ChildDB = ParentDB AND ChildTable = ParentTable)
                UNION SELECT TableName, '' FROM DBC.JoinIndicesV WHERE ${inDatabase}
                UNION SELECT TableName, '' FROM DBC.IndicesV WHERE IndexType = 'N' AND ${inDatabase}
                UNION SELECT BaseTblName, '' FROM DBC.ErrorTblsV WHERE ${baseInDatabase}
                UNION SELECT TableName, '' FROM DBC.TriggersV WHERE ${subjectInDatabase}""")
                .with("parentInDatabase", Dbc.is("ParentDB", database))
                .with("inDatabase", Dbc.is("DatabaseName", database))
                .with("baseInDatabase", Dbc.is("BaseTblDbName", database))
                .with("subjectInDatabase", Dbc.is("SubjectTableDatabaseName", database))
                .sql();
    }

    private static String triggersQuery(Name database) {
        return "SELECT TableName, TriggerName FROM DBC.TriggersV WHERE " + Dbc.is("SubjectTableDatabaseName", database);
    }

    /** The columns of a table. Those of a view have no type here. */
    public List<TableColumn> columns(Session session, RelationName table) {
        return ColumnReader.read(session, table);
    }

    public Placement placement(Session session, RelationName table) {
        return Placement.read(session, table);
    }

    public TableLayout layout(Session session, RelationName table) {
        return TableLayout.read(session, table);
    }

    /** A table's layout and a stage's columns, in one request. */
    public TableLayout.WithStage layout(Session session, RelationName table, RelationName stage) {
        return TableLayout.read(session, table, stage);
    }

    /** The start of the statement that made an object, or nothing if there is no such object. */
    public String definition(Session session, RelationName relation) {
        return String.join(
                "",
                session.list(
                        "SELECT RequestText FROM DBC.TablesV WHERE " + Dbc.is(relation),
                        row -> StringUtils.defaultString(row.getString(1))));
    }

    /** The whole text of a routine. It is absent if the server kept none, or does not let the user see it. */
    public Optional<String> source(Session session, ObjectKind kind, RelationName routine) {
        try {
            String shown = String.join(
                    "",
                    session.list(
                            "SHOW " + kind + " " + routine.quoted(),
                            row -> StringUtils.defaultString(row.getString(1))));
            return Optional.of(shown.replace("\r\n", "\n").replace('\r', '\n'));
        } catch (RequestFailure hidden) {
            if (hidden.isInterruption()) {
                throw hidden;
            }
            return Optional.empty();
        }
    }

    /** Whether a table has an identity column, a CHECK or a foreign key. */
    public boolean hasRules(Session session, RelationName table) {
        String isTable = Dbc.is(table);
        String isChild = Dbc.is("ChildDB", table.database()) + " AND " + Dbc.is("ChildTable", table.name());
        List<String> queries = List.of(
                "SELECT ColumnName FROM DBC.ColumnsV WHERE " + isTable
                        + " AND (IdColType IS NOT NULL OR ColumnConstraint IS NOT NULL)",
                "SELECT TableName FROM DBC.Table_LevelConstraintsV WHERE " + isTable,
                "SELECT ChildTable FROM DBC.All_RI_ChildrenV WHERE " + isChild);
        return session.texts(queries).stream().anyMatch(rows -> !rows.isEmpty());
    }

    /** The bytes that each table of a database takes, its indexes and its fallback included. */
    public Map<Name, Long> sizes(Session session, Name database) {
        String query = "SELECT TableName, CAST(SUM(CurrentPerm) AS BIGINT) FROM DBC.TableSizeV WHERE "
                + Dbc.is("DatabaseName", database) + " GROUP BY TableName";
        return session.list(query, row -> Map.entry(Dbc.name(row, 1), row.getLong(2))).stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum));
    }

    public boolean hasTriggers(Session session, RelationName table) {
        return !triggers.of(session, table).isEmpty();
    }

    /** Whether a table is SET, and so holds no row twice. */
    public boolean isSet(Session session, RelationName table) {
        return session.count("SELECT COUNT(*) FROM DBC.TablesV WHERE " + Dbc.is(table) + " AND CheckOpt = 'N'") > 0;
    }

    private static Map<Name, ObjectKind> readObjects(Session session, Name database, String filter) {
        String query =
                "SELECT TableName, TableKind FROM DBC.TablesV WHERE " + Dbc.is("DatabaseName", database) + filter;
        return session.list(query, row -> Map.entry(Dbc.name(row, 1), ObjectKind.of(Dbc.text(row, 2)))).stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (first, second) -> first));
    }

    /** The dictionary keeps whole seconds, so it may also have been created just after that moment. */
    public boolean wasCreatedBy(Session session, RelationName relation, Instant moment) {
        String query = SqlTemplate.of(
                        "SELECT COUNT(*) FROM DBC.TablesV WHERE ${isTable} AND CreateTimeStamp <= TIMESTAMP ${moment}")
                .with("isTable", Dbc.is(relation))
                .withLiteral(
                        "moment",
                        Moments.text(moment.truncatedTo(ChronoUnit.SECONDS).atOffset(ZoneOffset.UTC)))
                .sql();
        return session.count(query) > 0;
    }
}
