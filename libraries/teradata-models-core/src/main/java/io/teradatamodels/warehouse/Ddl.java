package io.teradatamodels.warehouse;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Map;

/** The definitions that several parts of a run send in the same form. */
public final class Ddl {
    /** A local database has no limit, but the statement needs one. */
    public static final String SANDBOX_SIZE = "1000000000";

    private Ddl() {}

    public static void createDatabaseIfMissing(Session session, Name database, String size) {
        session.attempt(database(database, size), ErrorCode.DATABASE_EXISTS);
    }

    public static String database(Name database, String size) {
        return "CREATE DATABASE " + database.quoted() + " AS PERMANENT = " + size;
    }

    /** A table that takes any rows, with its columns in the map's order. */
    public static String unindexedTable(RelationName table, Map<Name, SqlType> columns) {
        return table(table, "MULTISET", columns, "NO PRIMARY INDEX");
    }

    public static String table(RelationName table, String kind, Map<Name, SqlType> columns, String index) {
        String definitions = columns.entrySet().stream()
                .map(column ->
                        column.getKey().quoted() + " " + column.getValue().sql())
                .collect(joining(", "));
        return SqlTemplate.of("CREATE ${kind} TABLE ${table} (${columns}) ${index}")
                .with("kind", kind)
                .with("index", index)
                .with("table", table)
                .with("columns", definitions)
                .sql();
    }

    /** A table with another's definition and rows. It has none of its foreign keys, triggers or grants. */
    public static String copy(RelationName original, RelationName copy) {
        return SqlTemplate.of("CREATE TABLE ${copy} AS ${original} WITH DATA")
                .with("copy", copy)
                .with("original", original)
                .sql();
    }

    public static String statistics(RelationName table, List<List<Name>> groups) {
        String columns = groups.stream()
                .map(group -> "COLUMN (" + SqlText.names(group) + ")")
                .collect(joining(", "));
        return "COLLECT STATISTICS " + columns + " ON " + table.quoted();
    }

    /** With an empty column, the comment is the relation's own. */
    public static String comment(ObjectKind kind, RelationName relation, Name column, String text) {
        String subject = column.text().isEmpty()
                ? kind + " " + relation.quoted()
                : "COLUMN " + relation.quoted() + "." + column.quoted();
        return "COMMENT ON " + subject + " IS " + SqlText.literal(text);
    }

    public static String dropConstraint(RelationName table, Name constraint) {
        return "ALTER TABLE " + table.quoted() + " DROP CONSTRAINT " + constraint.quoted();
    }

    /** Gives a table a constraint, or a column a phrase. */
    public static String add(RelationName table, String addition) {
        return "ALTER TABLE " + table.quoted() + " ADD " + addition;
    }
}
