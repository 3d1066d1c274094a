package io.teradatamodels.materialize;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.materialize.WorkObjects.Role;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary.ObjectKind;
import io.teradatamodels.warehouse.DataDictionary.TableColumn;
import io.teradatamodels.warehouse.ResultText;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** A model's rows in a work table, and the table that they are for: what a {@link Strategy} works from. */
record Increment(Job job, RelationName table, RelationName stage, List<TableColumn> staged, SchemaChange schema) {
    /** The table's columns once its schema has changed. */
    List<Name> columns() {
        return names(schema.columns());
    }

    static List<Name> names(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::name).toList();
    }

    SqlType type(Name column) {
        return schema.columns().stream()
                .filter(candidate -> candidate.name().equals(column))
                .findFirst()
                .orElseThrow()
                .type();
    }

    /** Statements from the stage, with no key. */
    RowStatements unkeyed() {
        return new RowStatements(
                table, stage, columns().stream().filter(names(staged)::contains).toList(), List.of(), Set.of());
    }

    /** Statements from the stage, which match rows by the unique_key. */
    RowStatements keyed() {
        List<Name> key = job.config().names("unique_key");
        key.forEach(column -> requireStaged(column, "unique_key"));
        return new RowStatements(table, stage, unkeyed().columns(), key, nullKeys(stage, key));
    }

    /** The columns of a key that hold a null somewhere in a table. */
    Set<Name> nullKeys(RelationName relation, List<Name> key) {
        return job.session()
                .read(
                        "SELECT "
                                + key.stream()
                                        .map(column ->
                                                "MAX(CASE WHEN " + column.quoted() + " IS NULL THEN 1 ELSE 0 END)")
                                        .collect(joining(", "))
                                + " FROM " + relation.quoted(),
                        row -> {
                            Set<Name> found = new HashSet<>();
                            for (int i = row.next() ? 0 : key.size(); i < key.size(); i++) {
                                if (row.getInt(i + 1) == 1) {
                                    found.add(key.get(i));
                                }
                            }
                            return found;
                        });
    }

    void requireStaged(Name column, String config) {
        if (!names(staged).contains(column)) {
            throw job.failure(
                    config + " names '" + column + "', which is not a column of the query.",
                    Suggestions.hint(
                            column.text(),
                            names(staged).stream().map(Name::text).toList(),
                            "List plain columns, as in ['id', 'line']."));
        }
    }

    void requireUniqueKeys(List<Name> key) {
        String list = SqlText.names(key);
        job.session()
                .list(
                        "SELECT TOP 1 " + list + " FROM " + stage.quoted() + " GROUP BY " + list
                                + " HAVING COUNT(*) > 1",
                        ResultText::row)
                .forEach(values -> {
                    throw job.failure(
                            "The query gives the key " + key + " = " + values
                                    + " more than once, so nothing was written.",
                            "Keep one row for each key, as with QUALIFY ROW_NUMBER() OVER (PARTITION BY ... ORDER BY ...) = 1.");
                });
    }

    /** The config's incremental_predicates, each after AND. */
    String predicates() {
        return job.config().get("incremental_predicates").stream()
                .flatMap(list -> list.list().stream())
                .map(predicate -> " AND (" + job.render(predicate.source(), Map.of()) + "\n)")
                .collect(joining());
    }

    /** A column of the table as it is now, where one that is yet to be added is null. */
    String old(String alias, Name column) {
        return typed(names(schema.current()).contains(column) ? alias + "." + column.quoted() : "NULL", column);
    }

    String typed(String value, Name column) {
        return type(column) instanceof SqlType.Other
                ? value
                : "CAST(" + value + " AS " + type(column).sql() + ")";
    }

    /** A select list of all the table's columns. */
    String select(Function<Name, String> value) {
        return "SELECT "
                + columns().stream()
                        .map(column -> value.apply(column) + " AS " + column.quoted())
                        .collect(joining(", "));
    }

    /** The rows of a work table, as the table will hold them. */
    String added(RowStatements rows, String where) {
        return select(column -> typed(
                        rows.columns().contains(column)
                                ? RowStatements.SOURCE + "." + column.quoted()
                                : schema.defaultOf(column),
                        column))
                + " FROM " + rows.from(RowStatements.SOURCE) + (where.isEmpty() ? "" : " WHERE " + where);
    }

    /** The table's own rows. */
    String kept(RowStatements rows, String where) {
        return select(column -> old(RowStatements.TARGET, column)) + " FROM " + rows.from(RowStatements.TARGET)
                + (where.isEmpty() ? "" : " WHERE " + where);
    }

    /** The change that deletes some rows and inserts all those of a work table. {@code others} holds for the rows that stay. */
    Strategy.Change replace(RowStatements rows, String deleted, String others) {
        return new Strategy.Change(
                List.of(rows.delete(deleted), rows.insert("")), added(rows, "") + "\nUNION ALL\n" + kept(rows, others));
    }

    /** Creates an empty work table with the table's columns, and perhaps more. */
    RelationName createDelta(String more) {
        RelationName delta = job.work().name(Role.DELTA);
        job.work()
                .create(
                        delta,
                        ObjectKind.TABLE,
                        "CREATE MULTISET TABLE " + delta.quoted() + " ("
                                + schema.columns().stream()
                                        .map(column -> column.name().quoted() + " "
                                                + column.type().sql())
                                        .collect(joining(", "))
                                + more + ") NO PRIMARY INDEX");
        return delta;
    }
}
