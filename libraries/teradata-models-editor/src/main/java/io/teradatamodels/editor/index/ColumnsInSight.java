package io.teradatamodels.editor.index;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The columns that SQL can name at one place. The analyzer types them, from a query of each table in sight. */
public final class ColumnsInSight {
    /** The type and the description may be empty. */
    public record Column(Name table, Name name, String type, String description) {}

    private final ProjectIndex index;
    private final HalfTypedSql sql;
    private final Map<Name, String> commonTables;

    public ColumnsInSight(ProjectIndex index, String file, int offset) {
        this.index = index;
        this.sql = HalfTypedSql.of(SqlAtCursor.of(index, file, offset));
        this.commonTables = sql.commonTables();
    }

    public List<Column> all() {
        return sql.tables().stream().flatMap(this::columns).toList();
    }

    public Set<Name> commonTables() {
        return commonTables.keySet();
    }

    /** The type of a column that the subquery around this place gives. */
    public Optional<String> typeOfOutput(Name name) {
        return sql.enclosingQuery().stream()
                .flatMap(query -> variables(query + " AS tdm_query").stream())
                .filter(column -> column.name().equals(name))
                .map(ColumnsInSight::type)
                .findFirst();
    }

    private Stream<Column> columns(HalfTypedSql.Listed table) {
        Map<Name, String> descriptions = table.table()
                .filter(name -> !commonTables.containsKey(name))
                .flatMap(this::named)
                .map(CompiledNode::descriptions)
                .orElse(Map.of());
        return variables(table.text()).stream()
                .map(column -> new Column(
                        table.name(), column.name(), type(column), descriptions.getOrDefault(column.name(), "")));
    }

    private static String type(Variable column) {
        return column.type().equals(Scalar.UNKNOWN) ? "" : column.type().brief();
    }

    private List<Variable> variables(String table) {
        String with = commonTables.isEmpty() ? "" : "WITH " + String.join(",\n", commonTables.values());
        Analyzer analyzer = new Analyzer(
                this::relation, index.target().schema(), index.target().mode());
        try {
            return analyzer.query(SqlParser.parseQuery("%s SELECT * FROM %s".formatted(with, table)))
                    .result()
                    .variables();
        } catch (SqlSyntaxException halfTyped) {
            return List.of();
        }
    }

    /** A script's database may rest on a var or on an earlier DATABASE, so a table's own name has to do. */
    private Catalog.Entry relation(RelationName name) {
        return index.nodeAt(name)
                .or(() -> named(name.name()))
                .<Catalog.Entry>map(CompiledNode::columns)
                .orElse(Catalog.Absent.UNKNOWN);
    }

    private Optional<CompiledNode> named(Name table) {
        List<CompiledNode> nodes = index.nodes().stream()
                .filter(node ->
                        node.kind().isRelation() && node.relation().name().equals(table))
                .toList();
        return nodes.size() == 1 ? Optional.of(nodes.get(0)) : Optional.empty();
    }
}
