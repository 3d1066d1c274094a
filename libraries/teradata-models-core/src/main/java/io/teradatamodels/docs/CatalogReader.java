package io.teradatamodels.docs;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.docs.TargetCatalog.Column;
import io.teradatamodels.docs.TargetCatalog.Fact;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.types.DictionaryType;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/** Reads the catalog in five dictionary queries for each database. */
public record CatalogReader(Session session) {
    private record ListedTable(boolean view, boolean multiset, String owner, String comment) {}

    private record ListedColumn(Column column, boolean partitions) {}

    private record IndexColumn(String column, boolean unique) {}

    public TargetCatalog read(Collection<CompiledNode> nodes) {
        Map<String, TargetCatalog.Relation> relations = new TreeMap<>();
        nodes.stream()
                .filter(node -> (node.isBuilt() && node.kind() != Kind.ROUTINE) || node.kind() == Kind.SOURCE)
                .collect(groupingBy(node -> node.relation().database()))
                .forEach((database, own) -> read(database, own, relations));
        return new TargetCatalog(relations);
    }

    /**
     * What the dictionary says of one database, by table. An optional part is absent if the user may not read its view.
     */
    private record Listing(
            Map<Name, List<ListedTable>> tables,
            Map<Name, List<ListedColumn>> columns,
            Optional<Map<Name, List<IndexColumn>>> primaryIndexes,
            Optional<Map<Name, List<Map<Fact, Object>>>> statistics,
            Optional<Map<Name, List<Map<Fact, Object>>>> sizes) {}

    private void read(Name database, List<CompiledNode> nodes, Map<String, TargetCatalog.Relation> relations) {
        Listing listing = new Listing(
                tables(database),
                columns(database),
                ifAllowed(() -> primaryIndexes(database)),
                ifAllowed(() -> statistics(database)),
                ifAllowed(() -> sizes(database)));
        for (CompiledNode node : nodes) {
            for (ListedTable table :
                    listing.tables().getOrDefault(node.relation().name(), List.of())) {
                relations.put(node.id(), relation(node, table, listing));
            }
        }
    }

    private Map<Name, List<ListedTable>> tables(Name database) {
        String query = """
            SELECT TableName, TableKind, CheckOpt, CreatorName, CommentString FROM DBC.TablesV
            WHERE %s""".formatted(isIn(database));
        return byTable(
                query,
                row -> new ListedTable(text(row, 2).equals("V"), text(row, 3).equals("Y"), text(row, 4), text(row, 5)));
    }

    private Map<Name, List<ListedColumn>> columns(Name database) {
        String query = """
            SELECT TableName, ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits,
                CharType, CommentString, PartitioningColumn FROM DBC.ColumnsV
            WHERE %s
            ORDER BY ColumnId""".formatted(isIn(database));
        return byTable(
                query,
                row -> new ListedColumn(
                        new Column(new Name(text(row, 2)), columnType(row), text(row, 8)),
                        text(row, 9).equals("Y")));
    }

    /** Empty for a column of a view, whose type the dictionary does not hold. */
    private static String columnType(ResultSet row) throws SQLException {
        String code = text(row, 3);
        if (code.isEmpty()) {
            return "";
        }
        return new DictionaryType(code, row.getInt(4), row.getInt(5), row.getInt(6), row.getInt(7), false)
                .toType()
                .brief();
    }

    private Map<Name, List<IndexColumn>> primaryIndexes(Name database) {
        String query = """
            SELECT TableName, ColumnName, UniqueFlag FROM DBC.IndicesV
            WHERE %s AND IndexNumber = 1
            ORDER BY ColumnPosition""".formatted(isIn(database));
        return byTable(query, row -> new IndexColumn(text(row, 2), text(row, 3).equals("Y")));
    }

    /** The newest come first. */
    private Map<Name, List<Map<Fact, Object>>> statistics(Name database) {
        String query = """
            SELECT TableName, RowCount, LastCollectTimeStamp FROM DBC.StatsV
            WHERE %s AND LastCollectTimeStamp IS NOT NULL
            ORDER BY LastCollectTimeStamp DESC""".formatted(isIn(database));
        return byTable(
                query,
                row -> Map.of(
                        Fact.ROW_COUNT, row.getLong(2), Fact.STATISTICS_COLLECTED, StringUtils.left(text(row, 3), 19)));
    }

    private Map<Name, List<Map<Fact, Object>>> sizes(Name database) {
        String query = """
            SELECT TableName, SUM(CurrentPerm), AVG(CurrentPerm), MAX(CurrentPerm) FROM DBC.TableSizeV
            WHERE %s
            GROUP BY 1
            HAVING MAX(CurrentPerm) > 0""".formatted(isIn(database));
        return byTable(query, row -> {
            long skew = Math.round(100 * (1 - row.getDouble(3) / row.getDouble(4)));
            return Map.of(Fact.BYTES, row.getLong(2), Fact.SKEW_PERCENT, skew);
        });
    }

    private static String isIn(Name database) {
        return "DatabaseName = %s (NOT CASESPECIFIC)".formatted(SqlText.literal(database.text()));
    }

    private TargetCatalog.Relation relation(CompiledNode node, ListedTable table, Listing listing) {
        Name name = node.relation().name();
        List<Column> columns = listing.columns().getOrDefault(name, List.of()).stream()
                .map(ListedColumn::column)
                .toList();
        if (table.view()) {
            return new TargetCatalog.Relation(
                    node.relation(), true, table.owner(), table.comment(), typed(node, columns), Map.of());
        }
        return new TargetCatalog.Relation(
                node.relation(), false, table.owner(), table.comment(), columns, facts(name, table, listing));
    }

    private static Map<Fact, Object> facts(Name name, ListedTable table, Listing listing) {
        Map<Fact, Object> facts = new EnumMap<>(Fact.class);
        facts.put(Fact.TABLE_KIND, table.multiset() ? "MULTISET" : "SET");
        listing.primaryIndexes()
                .ifPresent(all -> facts.put(Fact.PRIMARY_INDEX, describeIndex(all.getOrDefault(name, List.of()))));
        List<String> partitioning = listing.columns().getOrDefault(name, List.of()).stream()
                .filter(ListedColumn::partitions)
                .map(stored -> stored.column().name().text())
                .toList();
        if (!partitioning.isEmpty()) {
            facts.put(Fact.PARTITIONING, String.join(", ", partitioning));
        }
        listing.statistics().map(all -> all.get(name)).ifPresent(rows -> facts.putAll(rows.get(0)));
        listing.sizes().map(all -> all.get(name)).ifPresent(rows -> facts.putAll(rows.get(0)));
        return facts;
    }

    private static String describeIndex(List<IndexColumn> index) {
        if (index.isEmpty()) {
            return "None";
        }
        String columns = index.stream().map(IndexColumn::column).collect(joining(", "));
        return index.get(0).unique() ? columns + " (unique)" : columns;
    }

    /**
     * Finds the types of a view's columns, which the dictionary lacks. Analysis knows most of them, and preparing a
     * SELECT gives the rest without needing any right but SELECT.
     */
    private List<Column> typed(CompiledNode view, List<Column> listed) {
        Map<Name, String> types =
                new HashMap<>(view.kind() == Kind.MODEL && view.lineage().complete() ? view.columnTypes() : Map.of());
        if (!listed.stream().map(Column::name).allMatch(types::containsKey)) {
            ifAllowed(() -> session.describe("SELECT * FROM " + view.relation().quoted()))
                    .ifPresent(described -> described.forEach(column ->
                            types.put(column.name(), column.type().brief().replace(" CHARACTER SET UNICODE", ""))));
        }
        return listed.stream()
                .map(column -> new Column(column.name(), types.getOrDefault(column.name(), ""), column.comment()))
                .toList();
    }

    /** What the target refuses to tell is left out. */
    private static <T> Optional<T> ifAllowed(Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (RequestFailure failure) {
            if (failure.outcomeUnknown()) {
                throw failure;
            }
            return Optional.empty();
        }
    }

    private <T> Map<Name, List<T>> byTable(String query, Session.Reader<T> reader) {
        return session.list(query, row -> Map.entry(new Name(text(row, 1)), reader.read(row))).stream()
                .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())));
    }

    private static String text(ResultSet row, int column) throws SQLException {
        return StringUtils.stripToEmpty(row.getString(column));
    }
}
