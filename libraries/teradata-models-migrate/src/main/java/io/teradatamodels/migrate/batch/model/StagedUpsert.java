package io.teradatamodels.migrate.batch.model;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.migrate.batch.step.ParsedSql;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * The UPDATE and the INSERT that ran for each record of a file, as one MERGE from the file's table. Of several records with one key,
 * the first gave the columns that are only inserted, and the last gave those that are updated.
 *
 * @param text gives the text of a value, with the staging table's columns for the fields
 */
record StagedUpsert(
        ScriptStep step,
        Modification.Update update,
        Modification.InsertValues insert,
        List<Name> columns,
        Function<Expression, String> text) {
    /** The staging table's column for a record's line. */
    static final String LINE = "file_line";

    private static final Name SOURCE = new Name("latest_records");

    /** Whether a MERGE reads from the query that this writes, which gives each key once. */
    static boolean isSource(TableReference source) {
        return source instanceof TableReference.Derived
                && ParsedSql.namesOf(source).contains(SOURCE);
    }

    /** Why one MERGE would not give the same rows. */
    Optional<String> objection() {
        if (columns.isEmpty() || columns.size() != insert.values().size()) {
            return Optional.of("its INSERT does not list its columns and values");
        }
        List<Expression> terms = ParsedSql.terms(update.where());
        if (terms.isEmpty() || key().size() < terms.size()) {
            return Optional.of("its UPDATE finds its row by more than columns that equal what its INSERT gives them");
        }
        return update.assignments().stream()
                .filter(assignment -> !isInserted(assignment.column().name(), assignment.value())
                        || key().contains(assignment.column().name()))
                .findFirst()
                .map(assignment ->
                        "its UPDATE gives " + assignment.column().name() + " another value than its INSERT does");
    }

    private List<Name> key() {
        List<Name> key = new ArrayList<>();
        for (Expression term : ParsedSql.terms(update.where())) {
            if (term instanceof Expression.Comparison equal
                    && equal.comparator() == Expression.Comparator.EQUAL
                    && equal.left() instanceof Expression.ColumnReference column
                    && isInserted(ParsedSql.columnName(column), equal.right())) {
                key.add(ParsedSql.columnName(column));
            }
        }
        return key;
    }

    private boolean isInserted(Name column, Expression value) {
        UpsertSides sides = new UpsertSides(step, Set.of(), Set.of());
        return columns.contains(column) && sides.normalForm(valueOf(column)).equals(sides.normalForm(value));
    }

    private Expression valueOf(Name column) {
        return insert.values().get(columns.indexOf(column));
    }

    String merge(String stagingTable) {
        List<Name> key = key();
        List<Name> updated = update.assignments().stream()
                .map(assignment -> assignment.column().name())
                .toList();
        String partition = "PARTITION BY " + list(key, "%s", ", ");
        String values = columns.stream()
                .map(column -> text.apply(valueOf(column)) + " AS " + FillingQuery.spelt(column))
                .collect(joining(", "));
        String kept = columns.stream()
                .map(column -> key.contains(column) || updated.contains(column)
                        ? "r." + FillingQuery.spelt(column)
                        : "FIRST_VALUE(r.%1$s) OVER (%2$s ORDER BY %3$s) AS %1$s"
                                .formatted(FillingQuery.spelt(column), partition, LINE))
                .collect(joining(",\n        "));
        return """
                MERGE INTO %s AS stored
                USING (
                    SELECT
                        %s
                    FROM (SELECT %s, %s FROM %s) AS r
                    QUALIFY ROW_NUMBER() OVER (%s ORDER BY %s DESC) = 1
                ) AS %s
                ON %s
                WHEN MATCHED THEN UPDATE SET %s
                WHEN NOT MATCHED THEN INSERT (%s) VALUES (%s)""".formatted(
                        step.text(insert.target()),
                        kept,
                        values,
                        LINE,
                        stagingTable,
                        partition,
                        LINE,
                        SOURCE,
                        list(key, "stored.%1$s = " + SOURCE + ".%1$s", " AND "),
                        list(updated, "%1$s = " + SOURCE + ".%1$s", ", "),
                        list(columns, "%s", ", "),
                        list(columns, SOURCE + ".%s", ", "));
    }

    private static String list(List<Name> names, String format, String separator) {
        return names.stream().map(FillingQuery::spelt).map(format::formatted).collect(joining(separator));
    }
}
