package io.teradatamodels.local.rows;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.local.database.Transaction;
import io.teradatamodels.local.deferred.KeyedTable;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.dictionary.StoredTable.Column;
import io.teradatamodels.local.duckdb.DuckDbErrors;
import io.teradatamodels.local.translate.Translator;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Command.Assignment;
import io.teradatamodels.sql.plan.NamedQuery;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.syntax.Definition.CreateTrigger.Event;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.TransactionMode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Inserts, updates and deletes rows, and then holds the table to its rules. A failure leaves the undoing to the session. */
public final class RowChanges {
    /** The two sides of an UPDATE, a DELETE or a MERGE in DuckDB's SQL, and what pairs their rows. The target's row id is named place. */
    private record Match(String target, String source, String condition) {
        String fromAndWhere() {
            return "FROM %s, %s WHERE %s".formatted(target, source, condition);
        }
    }

    private final Workspace workspace;
    private final Transaction transaction;
    private final Translator translator;
    private final String with;

    private Optional<WatchedWrites> watched = Optional.empty();
    private boolean defersNulls;

    public RowChanges(Workspace workspace, Translator translator, List<NamedQuery> namedQueries) {
        this.workspace = workspace;
        this.transaction = workspace.transaction();
        this.translator = translator;
        this.with = translator.with(namedQueries);
    }

    public static RelationName target(Command command) {
        return command instanceof Command.Insert insert
                ? insert.table()
                : ((Command.Change) command).target().table();
    }

    public long apply(Command command, ChangeWatcher watcher) throws SQLException {
        StoredObject table = workspace.find(target(command)).orElseThrow();
        WatchedWrites writes = new WatchedWrites(workspace, watcher, table);
        watched = Optional.of(writes);
        defersNulls = watcher.setsValues(table);
        long count = command instanceof Command.Insert insert
                ? insert(table, insert)
                : change(table, (Command.Change) command);
        writes.finish();
        return count;
    }

    private Optional<WatchedWrites> watching(Event event, List<Name> updated) {
        return watched.filter(writes -> writes.takes(event, updated));
    }

    private Optional<KeyedWrites> keyed(StoredTable table, Event event) {
        return watching(event, List.of()).isPresent()
                ? Optional.empty()
                : KeyedTable.of(table).map(keyed -> new KeyedWrites(transaction, translator, keyed));
    }

    public long insert(StoredObject object, Command.Insert insert) throws SQLException {
        Optional<KeyedWrites> keyed = keyed(object.table(), Event.INSERT);
        Optional<Long> deferred = keyed.isPresent() ? keyed.get().insert(insert) : Optional.empty();
        if (deferred.isPresent()) {
            return deferred.get();
        }
        long count = append(object.table(), insert);
        if (count > 0) {
            new TableRules(workspace, object).checkInserted(sharedValues(object.table(), insert));
        }
        return count;
    }

    /** What every row of an insert is sure to hold, as DuckDB's expressions. */
    private Map<Name, String> sharedValues(StoredTable table, Command.Insert insert) {
        if (watching(Event.INSERT, List.of()).isPresent()) {
            return Map.of();
        }
        Set<Name> keys = table.rules().stream()
                .filter(StoredTable.Rule::unique)
                .flatMap(index -> index.columns().stream())
                .collect(toSet());
        Map<Name, String> values = new HashMap<>();
        for (Assignment assignment : insert.values()) {
            if (keys.contains(assignment.column())
                    && assignment.value().filter(translator::isNeverNull).isPresent()) {
                Column column = table.require(assignment.column());
                if (column.identity() == null) {
                    values.put(column.name(), stored(table, column, assignment.value(), insert.singleRow()));
                }
            }
        }
        return values;
    }

    /** Inserts, and leaves the table's rules to the caller. */
    public long append(StoredTable table, Command.Insert insert) throws SQLException {
        List<String> values = values(table, insert.values(), insert.singleRow());
        // A SET table drops duplicates silently only for INSERT ... SELECT in Teradata mode. Anywhere else they are an
        // error.
        boolean dropsDuplicates = table.set() && !insert.singleRow() && workspace.mode() == TransactionMode.TERA;
        if (dropsDuplicates || watching(Event.INSERT, List.of()).isPresent()) {
            String rows = with + "SELECT " + named(table, values) + translator.from(insert.source());
            return insertRows(table, dropsDuplicates ? withoutDuplicates(table, rows) : rows);
        }
        return insertRows(table, with + byPosition(values, insert.source()));
    }

    /** A query of some values, whose columns may have any names. It has no level that only passes rows on. */
    private String byPosition(List<String> values, Plan source) {
        String row = String.join(", ", values);
        if (translator.isOneRow(source)) {
            return "SELECT " + row;
        }
        boolean passesOn = source instanceof Plan.Project && row.equals(Translator.names(source.outputs()));
        return passesOn ? translator.plan(source) : "SELECT " + row + translator.from(source);
    }

    /** The rows of a query that the table does not hold yet, once each. */
    private static String withoutDuplicates(StoredTable table, String rows) {
        return SqlTemplate.of("""
SELECT ${columns}
FROM (
  SELECT *, 1 AS fresh FROM (${rows})
  UNION ALL
  SELECT ${columns}, 0 FROM ${table})
QUALIFY fresh = 1 AND row_number() OVER (PARTITION BY ${keys} ORDER BY fresh) = 1""")
                .withAll(Map.of(
                        "columns",
                        table.storageColumns(),
                        "rows",
                        rows,
                        "table",
                        table.storage(),
                        "keys",
                        TableRules.keys(TableRules.distinguishing(table), "")))
                .sql();
    }

    private long insertRows(StoredTable table, String query) throws SQLException {
        Optional<WatchedWrites> triggers = watching(Event.INSERT, List.of());
        if (triggers.isPresent()) {
            return triggers.get().insert(query);
        }
        return transaction.write("INSERT INTO %s (%s) %s".formatted(table.storage(), table.storageColumns(), query));
    }

    private long change(StoredObject object, Command.Change change) throws SQLException {
        StoredTable table = object.table();
        Match match = match(table, change);
        boolean inserts = !change.insert().isEmpty();
        // Both branches of a MERGE see the table as it was before either, so the new rows are set aside first.
        if (inserts) {
            Identities.checkUpsert(table, change);
            setAsideAdditions(table, change.insert(), match);
        }
        boolean leavesRows = !change.remainders().isEmpty();
        if (leavesRows) {
            setAsideRemainders(table, change.remainders(), match);
        }
        long count = 0;
        if (change.delete()) {
            count = delete(table, change, match);
        } else if (!change.update().isEmpty()) {
            count = update(table, change.update(), match);
        }
        if (leavesRows) {
            transaction.write(
                    "INSERT INTO %s (%s) SELECT * FROM remainders".formatted(table.storage(), table.storageColumns()));
        }
        if (inserts) {
            count += insertRows(table, "SELECT * FROM additions");
        }
        if (count == 0) {
            return 0;
        }
        TableRules rules = new TableRules(workspace, object);
        if (!change.delete()) {
            rules.checkRows();
        }
        rules.checkChildren();
        return count;
    }

    private Match match(StoredTable table, Command.Change change) {
        String target = "(SELECT rowid, %s FROM %s) AS target(place, %s)"
                .formatted(
                        table.storageColumns(),
                        table.storage(),
                        Translator.names(change.target().outputs()));
        return new Match(
                target,
                translator.source(change.source()),
                change.condition().map(translator::value).orElse("TRUE"));
    }

    private void setAsideAdditions(StoredTable table, List<Assignment> values, Match match) throws SQLException {
        transaction.write(SqlTemplate.of("""
CREATE OR REPLACE TEMPORARY TABLE additions AS
${with}SELECT ${row}
FROM ${source}
WHERE NOT EXISTS (SELECT 1 FROM ${target} WHERE ${condition})""")
                .withAll(Map.of(
                        "with",
                        with,
                        "row",
                        named(table, values(table, values, false)),
                        "source",
                        match.source(),
                        "target",
                        match.target(),
                        "condition",
                        match.condition()))
                .sql());
    }

    /** A row that several rows of the source match still leaves each remainder once. */
    private void setAsideRemainders(StoredTable table, List<Command.Remainder> remainders, Match match)
            throws SQLException {
        List<String> queries = new ArrayList<>();
        for (Command.Remainder remainder : remainders) {
            Map<Name, Scalar> given = remainder.values().stream()
                    .collect(toMap(Assignment::column, value -> value.value().orElseThrow()));
            String row = table.columns().stream()
                    .map(column -> translator.value(requireNonNull(given.get(column.name()))))
                    .collect(joining(", "));
            queries.add("SELECT %s FROM (SELECT DISTINCT ON (place) * %s AND %s)"
                    .formatted(row, match.fromAndWhere(), translator.value(remainder.condition())));
        }
        transaction.write(
                "CREATE OR REPLACE TEMPORARY TABLE remainders AS " + with + String.join(" UNION ALL ", queries));
    }

    private long delete(StoredTable table, Command.Change change, Match match) throws SQLException {
        Optional<WatchedWrites> triggers = watching(Event.DELETE, List.of());
        if (triggers.isPresent()) {
            return triggers.get().delete(with + "SELECT place " + match.fromAndWhere());
        }
        Optional<KeyedWrites> keyed = keyed(table, Event.DELETE);
        Optional<Long> deferred = keyed.isPresent() ? keyed.get().delete(change) : Optional.empty();
        if (deferred.isPresent()) {
            return deferred.get();
        }
        if (change.source() instanceof Plan.SingleRow && with.isEmpty()) {
            // With nothing to join, the condition can read the stored columns directly.
            List<String> columns = table.columns().stream().map(Column::storage).toList();
            String condition = change.condition()
                    .map(own -> translator.value(own, change.target().outputs(), columns))
                    .orElse("TRUE");
            return transaction.write("DELETE FROM %s WHERE %s".formatted(table.storage(), condition));
        }
        return transaction.write("DELETE FROM %s WHERE rowid IN (%sSELECT place %s)"
                .formatted(table.storage(), with, match.fromAndWhere()));
    }

    private long update(StoredTable table, List<Assignment> assignments, Match match) throws SQLException {
        List<String> values = new ArrayList<>();
        List<String> settings = new ArrayList<>();
        for (Assignment assignment : assignments) {
            Column column = table.require(assignment.column());
            if (column.identity() != null && column.identity().always()) {
                throw new Failure(
                        ErrorCode.IDENTITY_NOT_UPDATABLE,
                        "The identity column " + column.name() + " is GENERATED ALWAYS and cannot be updated.");
            }
            values.add(stored(table, column, assignment.value(), false) + " AS " + column.storage());
            settings.add(column.storage() + " = changes." + column.storage());
        }
        long matches = transaction.write(SqlTemplate.of("""
                        CREATE OR REPLACE TEMPORARY TABLE changes AS
${with}SELECT place, ${values}
${matches}""")
                .withAll(Map.of("with", with, "values", String.join(", ", values), "matches", match.fromAndWhere()))
                .sql());
        if (matches > 1 && transaction.number("SELECT count(*) - count(DISTINCT place) FROM changes") > 0) {
            throw new Failure(ErrorCode.ROW_UPDATED_TWICE, "Target row updated by multiple source rows.");
        }
        List<Name> updated = assignments.stream().map(Assignment::column).toList();
        Optional<WatchedWrites> triggers = watching(Event.UPDATE, updated);
        if (triggers.isPresent()) {
            return triggers.get().update(updated);
        }
        if (matches == 0) {
            return 0;
        }
        return transaction.write(
                SqlTemplate.of("UPDATE ${table} SET ${settings} FROM changes WHERE ${table}.rowid = changes.place")
                        .withAll(Map.of("table", table.storage(), "settings", String.join(", ", settings)))
                        .sql());
    }

    private List<String> values(StoredTable table, List<Assignment> assignments, boolean singleRow) {
        Map<Name, Optional<Scalar>> given = assignments.stream().collect(toMap(Assignment::column, Assignment::value));
        return table.columns().stream()
                .map(column -> stored(table, column, given.getOrDefault(column.name(), Optional.empty()), singleRow))
                .toList();
    }

    private static String named(StoredTable table, List<String> values) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> values.get(i) + " AS " + table.columns().get(i).storage())
                .collect(joining(", "));
    }

    /** DuckDB's expression for what is stored in a column: the given value, or else its default or its next identity value. */
    public String stored(StoredTable table, Column column, Optional<Scalar> given, boolean singleRow) {
        Optional<Scalar> value = given.or(() -> defaultOf(column));
        String sql = translator.value(value.orElse(new Scalar.Null(column.type())));
        StoredTable.Identity identity = column.identity();
        if (identity != null) {
            String next = Identities.next(table, column, identity);
            return identity.always() ? next : "coalesce(" + sql + ", " + next + ")";
        }
        if (!column.nullable()
                && !defersNulls
                && value.filter(translator::isNeverNull).isEmpty()) {
            boolean written = value.isEmpty() || (singleRow && value.get().contains(Scalar.Null.class::isInstance));
            Failure failure = written
                    ? new Failure(
                            ErrorCode.NOT_NULL_COLUMN_NEEDS_VALUE,
                            "Column '" + column.name() + "' is NOT NULL. Give it a value.")
                    : new Failure(
                            ErrorCode.NULL_IN_NOT_NULL_COLUMN,
                            "Cannot place a null value in a NOT NULL field: " + column.name() + ".");
            sql = "coalesce(" + sql + ", " + DuckDbErrors.raising(failure) + ")";
        }
        return column.uppercase() ? "upper(" + sql + ")" : sql;
    }

    private Optional<Scalar> defaultOf(Column column) {
        if (column.defaultValue() == null) {
            return Optional.empty();
        }
        Expression written = SqlParser.parseExpression(column.defaultValue());
        return Optional.of(Workspace.checked(workspace.analyzer().assignment(written, column.described()))
                .result());
    }
}
