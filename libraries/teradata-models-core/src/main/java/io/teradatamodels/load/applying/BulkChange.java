package io.teradatamodels.load.applying;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.load.table.Destination;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The statements that apply all of a work table's ready rows at once. */
public record BulkChange(LoadSpec load, RowMatch match) {
    private static final String READY = "s.tdm_verdict = 'READY'";

    /** {@code also} is empty, or further conditions on {@code s} that each start with AND. */
    public List<String> statements(String also) {
        List<String> statements = new ArrayList<>();
        new ResendRemoval(load, match).condition().map(this::delete).ifPresent(statements::add);
        statements.addAll(changes(READY + also));
        return statements;
    }

    private List<String> changes(String ready) {
        return switch (load.action()) {
            case INSERT, REPLACE -> List.of(insert(ready));
            case UPDATE -> update(ready).stream().toList();
            case UPSERT ->
                Stream.concat(update(ready).stream(), Stream.of(insert(unmatched(ready))))
                        .toList();
            case DELETE -> List.of(delete(match.sourceHas(ready, load.key())));
        };
    }

    private String insert(String condition) {
        return match.sql("""
                INSERT INTO ${table} (${columns})
                SELECT ${values} FROM ${source} WHERE ${condition}""")
                .with("columns", match.work().names())
                .with("values", SqlText.names(match.work().names(), "s."))
                .with("condition", condition)
                .sql();
    }

    /** Absent if the files give only the key. */
    private Optional<String> update(String ready) {
        String assignments = match.work().names().stream()
                .filter(column -> !load.key().contains(column))
                .map(column -> column.quoted() + " = s." + column.quoted())
                .collect(joining(", "));
        if (assignments.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(match.sql("""
                UPDATE t FROM ${target}, ${source}
                SET ${assignments}
                WHERE ${ready} AND ${sameKey}""")
                .with("assignments", assignments)
                .with("ready", ready)
                .with("sameKey", match.same(load.key()))
                .sql());
    }

    private String delete(String condition) {
        return "DELETE FROM " + match.target() + "\nWHERE " + condition;
    }

    private String unmatched(String ready) {
        return ready + " AND NOT " + match.targetHas(load.key());
    }

    /** Queries that together give the rows that the table will then hold, which is what gets tested. {@code deleted} are the {@link WaitingHooks#deletedRows}. */
    public List<String> result(List<String> deleted) {
        return switch (load.action()) {
            case INSERT, REPLACE -> List.of(keptRowsWithout(deleted), addedRows(READY));
            case UPDATE -> List.of(keptRows(), updatedRows());
            case UPSERT -> List.of(keptRows(), updatedRows(), addedRows(unmatched(READY)));
            case DELETE -> List.of(keptRows());
        };
    }

    private String addedRows(String condition) {
        return match.sql("SELECT ${values} FROM ${source} WHERE ${condition}")
                .with("values", values("s.", BulkChange::defaultOf))
                .with("condition", condition)
                .sql();
    }

    private String keptRowsWithout(List<String> deleted) {
        Destination destination = match.destination();
        // The manuals bar large objects from set operators.
        if (deleted.isEmpty()
                || destination.columns().stream()
                        .anyMatch(column -> column.type().isLarge())) {
            return keptRows();
        }
        List<String> queries = new ArrayList<>(List.of(keptRows()));
        deleted.forEach(rows -> queries.add(match.sql("SELECT ${columns} FROM ${rows}")
                .with("columns", destination.names())
                .with("rows", rows)
                .sql()));
        return match.sql("SELECT ${columns} FROM (${difference}) AS k")
                .with("columns", destination.names())
                .with("difference", String.join("\nMINUS ALL\n", queries))
                .sql();
    }

    private String keptRows() {
        List<String> gone = new ArrayList<>();
        new ResendRemoval(load, match).condition().ifPresent(gone::add);
        if (load.action().matchesRows()) {
            gone.add(match.sourceHas(READY, load.key()));
        }
        String all = match.sql("SELECT ${values} FROM ${target}")
                .with("values", values("t.", BulkChange::storedValue))
                .sql();
        return gone.isEmpty() ? all : all + " WHERE NOT " + String.join(" AND NOT ", gone);
    }

    private String updatedRows() {
        return match.sql("SELECT ${values} FROM ${target}, ${source} WHERE s.tdm_verdict = 'READY' AND ${sameKey}")
                .with("values", values("s.", BulkChange::storedValue))
                .with("sameKey", match.same(load.key()))
                .sql();
    }

    /** A value for each of the table's columns: from an alias for those that the files give, and otherwise from a function. */
    private String values(String loadedFrom, Function<TableColumn, String> otherwise) {
        List<Name> loaded = match.work().names();
        List<String> values = new ArrayList<>();
        for (TableColumn column : match.destination().columns()) {
            String name = column.name().quoted();
            String value = loaded.contains(column.name()) ? loadedFrom + name : otherwise.apply(column);
            values.add(value + " AS " + name);
        }
        return String.join(", ", values);
    }

    private static String storedValue(TableColumn column) {
        return "t." + column.name().quoted();
    }

    private static String defaultOf(TableColumn column) {
        return SqlText.cast(column.defaultValue(), column.type());
    }
}
