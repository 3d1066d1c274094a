package io.teradatamodels.materialize.stage;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.compile.node.Contract;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.project.KeyPart;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A work table that holds a node's rows before they are applied. */
public final class Stage {
    private final TargetRelation target;
    private final WorkObjects work;
    private final Session session;
    private final RelationName table;
    private final List<TableColumn> columns;
    private final OptionalLong inserted;

    /** {@code inserted} is the count of its rows, where the statement that filled it has told. */
    Stage(
            TargetRelation target,
            WorkObjects work,
            Session session,
            RelationName table,
            List<TableColumn> columns,
            OptionalLong inserted) {
        this.target = target;
        this.work = work;
        this.session = session;
        this.table = table;
        this.columns = columns;
        this.inserted = inserted;
    }

    public RelationName table() {
        return table;
    }

    public List<TableColumn> columns() {
        return columns;
    }

    public long rows() {
        return inserted.orElseGet(() -> session.countRows(table));
    }

    /** Those of a contract's columns that a query gives. */
    public static List<TableColumn> promised(Contract contract, List<Name> given) {
        return contract.columns().stream()
                .filter(column -> given.contains(column.name()))
                .map(column -> new TableColumn(column.name(), column.type(), ""))
                .toList();
    }

    public List<Name> names() {
        return TableColumn.names(columns);
    }

    public Optional<SqlType> type(Name name) {
        return TableColumn.find(columns, name).map(TableColumn::type);
    }

    /** A value of one column that would not read back equal, if there is one. */
    public Optional<String> misfit(Name column, ValueFit fit) {
        return fit.firstMisfit(session, table, column);
    }

    /** Fails unless every value fits a type that cannot be widened. {@code origin} says where the types come from, as in "its contract says". */
    public void requireFit(List<TableColumn> fixed, String origin) {
        for (TableColumn column : fixed) {
            SqlType given = type(column.name()).orElseThrow();
            misfit(column.name(), ValueFit.exactly(given, column.type())).ifPresent(value -> {
                throw target.failure(
                        "The query gives " + column.name() + " as " + given.brief() + ", and " + origin + " "
                                + column.type().brief() + ", which cannot hold " + value
                                + " exactly. Nothing was written.",
                        "Declare a type that holds the values, or CAST them in the query to say how they are to be rounded or cut.");
            });
        }
    }

    /** These rows with each column in a type that can be assigned to, and compared with, the one that will store it. */
    public Stage convertedTo(List<TableColumn> stored) {
        Map<Name, SqlType> storedTypes = stored.stream().collect(toMap(TableColumn::name, TableColumn::type));
        List<TableColumn> converted = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (TableColumn column : columns) {
            SqlType type = storedTypes.getOrDefault(column.name(), column.type());
            Optional<String> conversion = ValueFit.exactly(column.type(), type)
                    .conversion(column.name().quoted());
            converted.add(conversion.isPresent() ? new TableColumn(column.name(), type, "") : column);
            values.add(conversion.orElse(column.name().quoted()));
        }
        if (converted.equals(columns)) {
            return this;
        }
        return copy(Role.TYPED, converted, String.join(", ", values));
    }

    /** A table that these rows are compared with. Its columns are {@code stored} now, and will be {@code planned} when it takes the rows. */
    public record Holder(RelationName table, List<TableColumn> stored, List<TableColumn> planned) {
        public boolean keeps(Name column) {
            return TableColumn.find(stored, column).isPresent()
                    && TableColumn.find(planned, column).isPresent();
        }
    }

    /** These rows, less as many of each as a table already has. */
    public Stage without(Holder other) {
        if (!names().stream().allMatch(other::keeps)) {
            return this;
        }
        List<TableColumn> planned = names().stream()
                .map(name -> new TableColumn(name, typeOf(name, other.planned()), ""))
                .toList();
        RelationName rest = work.createUnindexed(Role.DELTA, planned);
        long rows = session.execute(SqlTemplate.of("INSERT INTO ${rest}\n${difference}")
                .with("rest", rest)
                .with("difference", difference(other, names()))
                .sql());
        return new Stage(target, work, session, rest, planned, OptionalLong.of(rows));
    }

    /** How many of these rows a table lacks, if only some columns count. */
    public long countLackedBy(Holder other, List<Name> compared) {
        return session.count(SqlTemplate.of("SELECT CAST(COUNT(*) AS BIGINT) FROM (${difference}) AS tdm_lacked")
                .with("difference", difference(other, compared))
                .sql());
    }

    /** A set operation gives both sides the first one's types, which could cut a stored value. So both get the types that hold them all. */
    private String difference(Holder other, List<Name> compared) {
        return SqlTemplate.of("SELECT ${given} FROM ${stage} EXCEPT ALL SELECT ${stored} FROM ${other}")
                .with("given", exactly(compared, columns, other.planned()))
                .with("stage", table)
                .with("stored", exactly(compared, other.stored(), other.planned()))
                .with("other", other.table())
                .sql();
    }

    private static String exactly(List<Name> names, List<TableColumn> from, List<TableColumn> to) {
        return names.stream()
                .map(name -> {
                    SqlType type = typeOf(name, to);
                    String value = type instanceof SqlType.Other
                            ? name.quoted()
                            : SqlText.cast(name.quoted(), typeOf(name, from), type);
                    return value + (type instanceof SqlType.Text ? " (CASESPECIFIC)" : "") + " AS " + name.quoted();
                })
                .collect(joining(", "));
    }

    private static SqlType typeOf(Name name, List<TableColumn> columns) {
        return TableColumn.find(columns, name).orElseThrow().type();
    }

    /** Whether all rows have the same value in a column. */
    public boolean isConstant(Name column) {
        return session.count(SqlTemplate.of("SELECT CAST(COUNT(DISTINCT ${column}) AS BIGINT) FROM ${stage}")
                        .with("column", column.quoted())
                        .with("stage", table)
                        .sql())
                <= 1;
    }

    /** These rows in another work table, which takes this one's place. */
    public Stage movedTo(Role role) {
        Stage moved = copy(role, columns, SqlText.names(names()));
        work.drop(table);
        return moved;
    }

    private Stage copy(Role role, List<TableColumn> copiedColumns, String values) {
        RelationName copy = work.createUnindexed(role, copiedColumns);
        session.execute(SqlTemplate.of("""
                INSERT INTO ${copy}
                SELECT ${values} FROM ${stage}""")
                .with("copy", copy)
                .with("values", values)
                .with("stage", table)
                .sql());
        return new Stage(target, work, session, copy, copiedColumns, inserted);
    }

    /** Those of some columns, or parts of a key, that hold a null in some row. */
    public Set<Name> columnsWithNulls(List<Name> parts) {
        return RowStatements.columnsWithNulls(session, table, parts);
    }

    /** The first row that meets a condition, as its values in some columns. */
    public Optional<List<@Nullable String>> firstRow(List<Name> shown, String condition) {
        String query = SqlTemplate.of("SELECT TOP 1 ${shown} FROM ${stage} AS DBT_INTERNAL_DEST WHERE ${condition}")
                .with("shown", shown)
                .with("stage", table)
                .with("condition", condition)
                .sql();
        return session.list(query, ResultText::row).stream().findFirst();
    }

    public void require(Name column, String configKey) {
        if (!names().contains(column)) {
            throw target.failure(
                    configKey + " names '" + column + "', which is not a column of the query.",
                    Suggestions.hint(
                            column.text(),
                            names().stream().map(Name::text).toList(),
                            "List plain columns, as in ['id', 'line']."));
        }
    }

    public void requireKey(List<Name> key) {
        KeyPart.columnsOf(key).forEach(column -> require(column, "unique_key"));
    }

    public void requireUniqueKeys(List<Name> key) {
        requireKey(key);
        refuseRepeated(key, session.list(repeatedKeyQuery(key), ResultText::row));
    }

    /** Does {@link #requireUniqueKeys} and {@link #columnsWithNulls} in one request. */
    public Set<Name> nullsOfUniqueKey(List<Name> key) {
        requireKey(key);
        List<List<List<@Nullable String>>> answers =
                session.rows(List.of(repeatedKeyQuery(key), RowStatements.nullsQuery(table, key)));
        refuseRepeated(key, answers.get(0));
        return RowStatements.flagged(key, answers.get(1).get(0));
    }

    private String repeatedKeyQuery(List<Name> key) {
        return SqlTemplate.of("SELECT TOP 1 ${key} FROM ${stage} GROUP BY ${identity} HAVING COUNT(*) > 1")
                .with("key", key.stream().map(part -> new KeyPart(part).on("")).collect(joining(", ")))
                .with("identity", String.join(", ", KeyPart.identity(key, "")))
                .with("stage", table)
                .sql();
    }

    private void refuseRepeated(List<Name> key, List<List<@Nullable String>> repeated) {
        for (List<@Nullable String> values : repeated) {
            throw target.failure(
                    "The query gives the key " + key + " = " + values + " more than once, so nothing was written.",
                    "Keep one row for each key, as with QUALIFY ROW_NUMBER() OVER (PARTITION BY ... ORDER BY ...) = 1.");
        }
    }
}
