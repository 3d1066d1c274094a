package io.teradatamodels.warehouse;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a relation and its replacement have just before a swap. It is read afresh, in one request, so that nothing that a DBA did
 * during the run is missed.
 */
public record SwapSurvey(List<Right> rights, Shape old, Shape replacement) {
    /**
     * A table's columns and what holds for them.
     *
     * @param required the columns that are NOT NULL
     * @param rules a text for each CHECK and foreign key, which serves only to tell whether two tables have the same
     */
    public record Shape(List<Name> columns, List<Name> required, List<Index> indexes, Set<String> rules) {}

    /** {@code name} may be empty. {@code constraint} is PRIMARY KEY or UNIQUE, if the index was made for one. */
    public record Index(Name name, boolean primary, boolean unique, Optional<String> constraint, List<Name> columns) {
        public String definition(RelationName table) {
            if (constraint.isPresent()) {
                return Ddl.add(table, description());
            }
            return SqlTemplate.of("CREATE ${index} ON ${table}")
                    .with("index", description())
                    .with("table", table)
                    .sql();
        }

        /** The statement that drops it, unless it is a constraint with no name. */
        public Optional<String> removal(RelationName table) {
            boolean named = !name.text().isEmpty();
            if (constraint.isPresent()) {
                return named ? Optional.of(Ddl.dropConstraint(table, name)) : Optional.empty();
            }
            return Optional.of(SqlTemplate.of("DROP INDEX ${index} ON ${table}")
                            .with("index", named ? name.quoted() : "(" + SqlText.names(columns) + ")")
                            .with("table", table)
                            .sql())
                    .filter(any -> !primary);
        }

        /** Whether it does all that another does. */
        public boolean covers(Index other) {
            return Set.copyOf(columns).equals(Set.copyOf(other.columns)) && (unique || !other.unique);
        }

        public Index on(List<Name> others) {
            return new Index(name, primary, unique, constraint, others);
        }

        /** As it would stand in a CREATE TABLE. */
        public String description() {
            String label = name.text().isEmpty() ? "" : name.quoted() + " ";
            if (constraint.isPresent()) {
                return SqlTemplate.of("${name}${kind} (${columns})")
                        .with("name", label.isEmpty() ? "" : "CONSTRAINT " + label)
                        .with("kind", constraint.get())
                        .with("columns", columns)
                        .sql();
            }
            return SqlTemplate.of("${unique}INDEX ${name}(${columns})")
                    .with("unique", unique ? "UNIQUE " : "")
                    .with("name", label)
                    .with("columns", columns)
                    .sql();
        }
    }

    private static final Map<String, String> CONSTRAINTS_BY_INDEX_TYPE = Map.of("K", "PRIMARY KEY", "U", "UNIQUE");

    /** The two are in one database. */
    public static SwapSurvey read(Session session, RelationName relation, RelationName replacement) {
        String both = both("DatabaseName", "TableName", relation, replacement);
        List<List<List<String>>> answers = session.texts(List.of(
                Right.query(relation),
                "SELECT TableName, ColumnName, Nullable, ColumnConstraint FROM DBC.ColumnsV WHERE " + both
                        + " ORDER BY ColumnId",
                """
                SELECT TableName, IndexNumber, IndexName, UniqueFlag, ColumnName, IndexType FROM DBC.IndicesV
                WHERE %s AND IndexType IN ('P', 'Q', 'K', 'U', 'S', 'V')
                ORDER BY IndexNumber, ColumnPosition""".formatted(both),
                "SELECT TableName, ConstraintText FROM DBC.Table_LevelConstraintsV WHERE " + both,
                "SELECT ChildTable, ChildKeyColumn, ParentDB, ParentTable FROM DBC.All_RI_ChildrenV WHERE "
                        + both("ChildDB", "ChildTable", relation, replacement)));
        return new SwapSurvey(Right.fromRows(answers.get(0)), shape(relation, answers), shape(replacement, answers));
    }

    /** The other tables whose foreign keys refer to a table, and so keep it from being swapped. */
    public static List<RelationName> children(Session session, RelationName parent) {
        String query = SqlTemplate.of(
                        "SELECT DISTINCT ChildDB, ChildTable FROM DBC.All_RI_ChildrenV WHERE ${inDatabase} AND ${isTable} ORDER BY 1, 2")
                .with("inDatabase", Dbc.is("ParentDB", parent.database()))
                .with("isTable", Dbc.is("ParentTable", parent.name()))
                .sql();
        return session.list(query, row -> new RelationName(Dbc.name(row, 1), Dbc.name(row, 2))).stream()
                .filter(child -> !child.equals(parent))
                .toList();
    }

    private static String both(String database, String table, RelationName one, RelationName other) {
        return Dbc.is(database, one.database()) + " AND (" + Dbc.is(table, one.name()) + " OR "
                + Dbc.is(table, other.name()) + ")";
    }

    private static Shape shape(RelationName relation, List<List<List<String>>> answers) {
        IntFunction<Stream<List<String>>> own =
                answer -> answers.get(answer).stream().filter(row -> new Name(row.get(0)).equals(relation.name()));
        Map<String, List<List<String>>> byNumber =
                own.apply(2).collect(groupingBy(row -> row.get(1), LinkedHashMap::new, Collectors.toList()));
        Stream<String> onColumns = own.apply(1).map(row -> row.get(3)).filter(check -> !check.isEmpty());
        Stream<String> apart = Stream.concat(own.apply(3), own.apply(4))
                .map(row -> row.subList(1, row.size()).toString());
        return new Shape(
                own.apply(1).map(row -> new Name(row.get(1))).toList(),
                own.apply(1)
                        .filter(row -> row.get(2).equals("N"))
                        .map(row -> new Name(row.get(1)))
                        .toList(),
                byNumber.values().stream().map(SwapSurvey::index).toList(),
                Stream.concat(onColumns, apart).collect(toSet()));
    }

    private static Index index(List<List<String>> rows) {
        List<String> first = rows.get(0);
        return new Index(
                new Name(first.get(2)),
                first.get(1).equals("1"),
                first.get(3).equals("Y"),
                Optional.ofNullable(CONSTRAINTS_BY_INDEX_TYPE.get(first.get(5))),
                rows.stream().map(row -> new Name(row.get(4))).toList());
    }
}
