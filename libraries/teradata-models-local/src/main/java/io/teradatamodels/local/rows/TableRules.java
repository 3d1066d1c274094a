package io.teradatamodels.local.rows;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.dictionary.StoredTable.Column;
import io.teradatamodels.local.dictionary.StoredTable.Rule;
import io.teradatamodels.local.duckdb.Storage;
import io.teradatamodels.local.translate.Translator;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.value.PeriodValue;
import io.teradatamodels.sql.value.Values;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Checks a table's rows against its indexes, constraints and partitioning. */
public final class TableRules {
    private final Workspace workspace;
    private final StoredObject object;
    private final StoredTable table;

    public TableRules(Workspace workspace, StoredObject object) {
        this.workspace = workspace;
        this.object = object;
        this.table = object.table();
    }

    /** The columns by which a SET table tells its rows apart. */
    static List<Column> distinguishing(StoredTable table) {
        return table.columns().stream().filter(column -> !column.type().isLob()).toList();
    }

    static String keys(List<Column> columns, String qualifier) {
        return columns.stream()
                .map(column -> Storage.key(qualifier + column.storage(), column.type()))
                .collect(joining(", "));
    }

    /** A new table has no rows that could repeat, but its own expressions may be wrong. */
    public void checkNew() throws SQLException {
        check(false, Map.of());
    }

    public void checkRows() throws SQLException {
        checkInserted(Map.of());
    }

    /** {@code shared} are values that all the new rows have. Where they make up a key, no other key can have come to repeat. */
    void checkInserted(Map<Name, String> shared) throws SQLException {
        check(true, shared);
    }

    private void check(boolean mayRepeat, Map<Name, String> shared) throws SQLException {
        for (Rule rule : table.rules()) {
            if (rule.unique()) {
                if (mayRepeat) {
                    checkUnique(rule, shared);
                }
            } else if (rule.kind() == Rule.Kind.CHECK) {
                forbid(
                        rowsWhere("NOT %s", rule.text()),
                        ErrorCode.CHECK_VIOLATION,
                        "Check constraint violation, (" + rule.text() + "),");
            } else if (rule.kind() == Rule.Kind.PARTITIONING && !rule.text().isEmpty()) {
                forbid(
                        rowsWhere("%s IS NULL", rule.text()),
                        ErrorCode.PARTITIONING_VIOLATION,
                        "Partitioning violation");
            } else if (rule.kind() == Rule.Kind.PERIOD && rule.columns().size() == 2) {
                forbid(
                        rowsWhere(
                                "%s", rule.columns().stream().map(Name::quoted).collect(joining(" >= "))),
                        ErrorCode.INVALID_PERIOD,
                        "Invalid period: its beginning must be before its end,");
            } else if (rule.kind() == Rule.Kind.FOREIGN_KEY) {
                forbid(
                        orphans(table, rule, parentOf(rule)),
                        ErrorCode.FOREIGN_KEY_VIOLATION,
                        "Referential constraint violation: invalid foreign key value");
            }
        }
        if (mayRepeat && table.set()) {
            forbid(duplicates(distinguishing(table)), ErrorCode.DUPLICATE_ROW, "Duplicate row error");
        }
    }

    private void checkUnique(Rule index, Map<Name, String> shared) throws SQLException {
        List<Column> key = columns(table, index.columns());
        String duplicates =
                shared.keySet().containsAll(index.columns()) && table.periods().isEmpty()
                        ? repeats(key, shared)
                        : duplicates(key);
        if (index.columns().equals(table.columns(Rule.Kind.PRIMARY_INDEX))) {
            forbid(duplicates, ErrorCode.DUPLICATE_PRIMARY_INDEX, "Duplicate unique prime key error");
        } else {
            forbid(duplicates, ErrorCode.DUPLICATE_SECONDARY_INDEX, "Secondary index uniqueness violation");
        }
    }

    /** A foreign key's text is the storage name of its parent. */
    private StoredTable parentOf(Rule foreignKey) {
        if (foreignKey.text().equals(table.storage())) {
            return table;
        }
        return workspace
                .dictionary()
                .all(StoredObject.Kind.TABLE)
                .map(StoredObject::table)
                .filter(candidate -> candidate.storage().equals(foreignKey.text()))
                .findFirst()
                .orElseThrow();
    }

    /** Checks that no row of another table has lost its parent in this one. */
    void checkChildren() throws SQLException {
        for (StoredTable child : workspace
                .dictionary()
                .tablesWithForeignKeys()
                .map(StoredObject::table)
                .toList()) {
            for (Rule rule : child.rules(Rule.Kind.FOREIGN_KEY)) {
                if (rule.text().equals(table.storage())) {
                    forbid(
                            orphans(child, rule, table),
                            ErrorCode.FOREIGN_KEY_VIOLATION,
                            "Referential constraint violation: cannot delete or update a parent row");
                }
            }
        }
    }

    private void forbid(String rows, ErrorCode code, String what) throws SQLException {
        if (workspace.transaction().number("SELECT 1 FROM " + rows + " LIMIT 1") > 0) {
            throw new Failure(code, what + " in " + object.name().name() + ".");
        }
    }

    private String duplicates(List<Column> columns) {
        return table.storage() + onlyOpenRows() + " GROUP BY " + keys(columns, "") + " HAVING count(*) > 1";
    }

    /** The rows with one key, after the first. */
    private String repeats(List<Column> key, Map<Name, String> values) {
        String hasTheKey = key.stream()
                .map(column -> Storage.key(column.storage(), column.type()) + " = "
                        + Storage.key(requireNonNull(values.get(column.name())), column.type()))
                .collect(joining(" AND "));
        return table.storage() + " WHERE " + hasTheKey + " OFFSET 1";
    }

    /** A closed row is history, and no key covers it. An open row's time is stored as text that ends in the last moment. */
    private String onlyOpenRows() {
        return table.periods().stream()
                .filter(Catalog.Period::isKept)
                .findFirst()
                .map(period -> table.require(
                                period.columns().get(period.columns().size() - 1))
                        .storage())
                .map(column -> " WHERE contains(%s, %s)"
                        .formatted(
                                column,
                                Storage.quote(Values.encode(new SqlType.Timestamp(6, false), PeriodValue.FOREVER))))
                .orElse("");
    }

    /** The rows that pass a test of one of the table's own expressions, which stands for the test's {@code %s}. */
    private String rowsWhere(String test, String expression) {
        List<Variable> variables = IntStream.range(0, table.columns().size())
                .mapToObj(i -> new Variable(
                        -1 - i,
                        table.columns().get(i).name(),
                        table.columns().get(i).type(),
                        Optional.ofNullable(table.columns().get(i).format())))
                .toList();
        Analyzer analyzer = new Analyzer(workspace.catalog(), object.defaultDatabase(), object.mode());
        Scalar value = Workspace.checked(analyzer.expression(
                        SqlParser.parseExpression(expression), object.name().name(), variables))
                .result();
        String condition = test.formatted(new Translator(workspace.surroundings()).value(value));
        return "(SELECT %s FROM %s) AS t(%s) WHERE %s"
                .formatted(table.storageColumns(), table.storage(), Translator.names(variables), condition);
    }

    private static String orphans(StoredTable child, Rule rule, StoredTable parent) {
        List<Column> columns = columns(child, rule.columns());
        String hasKey = columns.stream()
                .map(column -> "child." + column.storage() + " IS NOT NULL")
                .collect(joining(" AND "));
        return SqlTemplate.of("""
${child} AS child
WHERE ${hasKey}
  AND NOT EXISTS (SELECT 1 FROM ${parent} AS parent WHERE (${childKey}) = (${parentKey}))""")
                .withAll(Map.of(
                        "child",
                        child.storage(),
                        "hasKey",
                        hasKey,
                        "parent",
                        parent.storage(),
                        "childKey",
                        keys(columns, "child."),
                        "parentKey",
                        keys(columns(parent, rule.parentColumns()), "parent.")))
                .sql();
    }

    private static List<Column> columns(StoredTable table, List<Name> names) {
        return names.stream().map(table::require).toList();
    }
}
