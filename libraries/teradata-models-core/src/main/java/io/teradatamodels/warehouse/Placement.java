package io.teradatamodels.warehouse;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * How a table's rows are placed.
 *
 * @param unique whether the primary index is unique
 * @param indexed every column that an index or the partitioning holds
 */
public record Placement(
        List<Name> primaryIndex,
        boolean unique,
        Set<Name> partitioning,
        Set<Name> indexed,
        List<List<Name>> uniqueIndexes) {
    /** The number under which our query lists the partitioning columns. */
    private static final int PARTITIONING = 0;

    private static final int PRIMARY_INDEX = 1;

    private record IndexColumn(Name name, int index, boolean unique) {}

    public String primaryIndexClause() {
        if (primaryIndex.isEmpty()) {
            return "NO PRIMARY INDEX";
        }
        return (unique ? "UNIQUE " : "") + "PRIMARY INDEX (" + SqlText.names(primaryIndex) + ")";
    }

    /** The same primary index, once some columns have been renamed. */
    public Placement withPrimaryIndex(List<Name> columns) {
        return new Placement(columns, unique, partitioning, indexed, uniqueIndexes);
    }

    static Placement read(Session session, RelationName table) {
        return fromRows(session.texts(List.of(query(table))).get(0));
    }

    static String query(RelationName table) {
        return SqlTemplate.of("""
                SELECT ColumnName, IndexNumber, UniqueFlag, ColumnPosition FROM DBC.IndicesV WHERE ${isTable}
                UNION ALL
                SELECT ColumnName, 0, 'N', 0 FROM DBC.ColumnsV WHERE ${isTable} AND PartitioningColumn = 'Y'
                ORDER BY 2, 4""").with("isTable", Dbc.is(table)).sql();
    }

    /** Reads the rows of {@link #query}. */
    static Placement fromRows(List<List<String>> rows) {
        List<IndexColumn> columns = rows.stream()
                .map(row -> new IndexColumn(
                        new Name(row.get(0)),
                        Integer.parseInt(row.get(1)),
                        row.get(2).equals("Y")))
                .toList();
        Map<Integer, List<Name>> uniqueIndexes = columns.stream()
                .filter(IndexColumn::unique)
                .collect(groupingBy(
                        IndexColumn::index, TreeMap::new, Collectors.mapping(IndexColumn::name, Collectors.toList())));
        return new Placement(
                columnsOf(PRIMARY_INDEX, columns),
                uniqueIndexes.containsKey(PRIMARY_INDEX),
                new HashSet<>(columnsOf(PARTITIONING, columns)),
                columns.stream().map(IndexColumn::name).collect(toSet()),
                List.copyOf(uniqueIndexes.values()));
    }

    private static List<Name> columnsOf(int index, List<IndexColumn> columns) {
        return columns.stream()
                .filter(column -> column.index() == index)
                .map(IndexColumn::name)
                .toList();
    }
}
