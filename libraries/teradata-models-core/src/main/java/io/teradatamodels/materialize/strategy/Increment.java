package io.teradatamodels.materialize.strategy;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.materialize.schema.SchemaChange;
import io.teradatamodels.materialize.stage.RowStatements;
import io.teradatamodels.materialize.stage.Stage;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.TableColumn;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** A model's rows in a work table, and the table that they are for: what a {@link Strategy} works from. */
public record Increment(RelationName table, Stage stage, SchemaChange schema) {
    /** The table's columns once its schema has changed. */
    List<Name> columns() {
        return TableColumn.names(schema.columns());
    }

    SqlType type(Name column) {
        return schema.type(column);
    }

    /** Statements from the stage, with no key. */
    public RowStatements unkeyed() {
        return new RowStatements(
                table,
                stage.table(),
                columns().stream().filter(stage.names()::contains).toList(),
                List.of(),
                Set.of());
    }

    /** Statements from the stage, which match rows by a key. */
    RowStatements keyed(List<Name> key) {
        stage.requireKey(key);
        return keyed(key, stage.columnsWithNulls(key));
    }

    /** Like {@link #keyed(List)}, but fails if a key comes twice. */
    RowStatements uniquelyKeyed(List<Name> key) {
        return keyed(key, stage.nullsOfUniqueKey(key));
    }

    RowStatements keyed(List<Name> key, Set<Name> nullKeys) {
        return new RowStatements(table, stage.table(), unkeyed().columns(), key, nullKeys);
    }

    /** A column of the table as it is now, where one that is yet to be added is null. */
    String old(String alias, Name column) {
        return typed(alias, column, schema.current()).orElseGet(() -> typed("NULL", column));
    }

    /** A column of a work table's rows, in the table's type. One that the rows leave out takes its default. */
    String given(RowStatements rows, Name column) {
        if (!rows.columns().contains(column)) {
            return typed(schema.defaultOf(column), column);
        }
        List<TableColumn> source = rows.source().equals(stage.table()) ? stage.columns() : schema.columns();
        return typed(RowStatements.SOURCE, column, source).orElseThrow();
    }

    private Optional<String> typed(String alias, Name name, List<TableColumn> columns) {
        String value = alias + "." + name.quoted();
        return TableColumn.find(columns, name)
                .map(column ->
                        type(name) instanceof SqlType.Other ? value : SqlText.cast(value, column.type(), type(name)));
    }

    String typed(String value, Name column) {
        return type(column) instanceof SqlType.Other ? value : SqlText.cast(value, type(column));
    }

    /** A select list of all the table's columns. */
    String select(Function<Name, String> value) {
        return "SELECT "
                + columns().stream()
                        .map(column -> value.apply(column) + " AS " + column.quoted())
                        .collect(joining(", "));
    }

    /** The rows of a work table, as the table will hold them. */
    public String added(RowStatements rows, String where) {
        return query(select(column -> given(rows, column)), rows.from(RowStatements.SOURCE), where);
    }

    /** The table's own rows. */
    String kept(RowStatements rows, String where) {
        return query(select(column -> old(RowStatements.TARGET, column)), rows.from(RowStatements.TARGET), where);
    }

    private static String query(String select, String from, String where) {
        String all = select + " FROM " + from;
        return where.isEmpty() ? all : all + " WHERE " + where;
    }

    /** The change that deletes some rows and inserts all those of a work table. {@code others} holds for the rows that stay. */
    Strategy.Change replace(RowStatements rows, String deleted, String others) {
        return new Strategy.Change(
                List.of(rows.delete(deleted), rows.insert("")), List.of(added(rows, ""), kept(rows, others)));
    }
}
