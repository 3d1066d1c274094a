package io.teradatamodels.materialize.schema;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.Contract;
import io.teradatamodels.materialize.job.JobTemplates;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.TableSpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** A node's physical design, as the DDL of the tables that are built for it. */
public record TableDesign(CompiledNode node, JobTemplates templates) {
    private static final String MULTISET = "MULTISET";

    /** The DDL of a table with a query's columns. It is empty unless it is to copy statistics, which only come with the rows. */
    public String createAs(RelationName table, String query) {
        return SqlTemplate.of("""
                ${head} AS (
                ${query}
                ) ${data}${index}""")
                .with("head", head(table, MULTISET))
                .with("query", query)
                .with("data", spec().withStatistics() ? "WITH DATA AND STATISTICS" : "WITH NO DATA")
                .with("index", index(spec().indexByKey()))
                .sql();
    }

    /** The DDL of a table with some columns and the contract's constraints. */
    public String create(RelationName table, List<TableColumn> columns) {
        return create(table, columns, MULTISET, spec().indexByKey());
    }

    /** {@code kind} and {@code index} apply where the config gives none. */
    public String create(RelationName table, List<TableColumn> columns, String kind, String index) {
        List<String> elements = new ArrayList<>();
        columns.forEach(column -> elements.add(definition(column)));
        Contract.constraints(node).stream()
                .filter(constraint -> !constraint.type().equals("not_null") && !isClause(constraint))
                .forEach(constraint -> elements.add(element(constraint, table)));
        return SqlTemplate.of("""
                ${head} (
                    ${elements}
                )${index}""")
                .with("head", head(table, kind))
                .with("elements", String.join(",\n    ", elements))
                .with("index", index(index))
                .sql();
    }

    /** A column with the clauses that its data_type and its constraints add. */
    String definition(TableColumn column) {
        List<Contract.Constraint> own = Contract.constraints(node).stream()
                .filter(constraint -> constraint.columns().contains(column.name()))
                .toList();
        List<String> declared = new ArrayList<>();
        Optional.ofNullable(spec().clauses().get(column.name())).ifPresent(declared::add);
        own.stream()
                .filter(TableDesign::isClause)
                .forEach(constraint -> declared.add(constraint.written().text("expression")));
        String clauses =
                declared.isEmpty() ? column.attributes() : withFormat(column, " " + String.join(" ", declared));
        // Teradata takes a unique constraint only on columns that cannot be null.
        boolean required = own.stream()
                .anyMatch(constraint ->
                        List.of("not_null", "primary_key", "unique").contains(constraint.type()));
        boolean stated = Strings.CI.contains(StringUtils.normalizeSpace(clauses), "NOT NULL");
        return column.name().quoted() + " " + column.type().sql() + (required && !stated ? " NOT NULL" : "") + clauses;
    }

    /** The declared clauses replace those that the column had. Its FORMAT stays unless they give another. */
    private static String withFormat(TableColumn column, String declared) {
        return Strings.CI.contains(declared, "FORMAT") ? declared : column.formatClause() + declared;
    }

    private static boolean isClause(Contract.Constraint constraint) {
        return constraint.onColumn() && constraint.type().equals("custom");
    }

    private String element(Contract.Constraint constraint, RelationName table) {
        Value written = constraint.written();
        String columns = "(" + SqlText.names(constraint.columns()) + ")";
        String body = switch (constraint.type()) {
            case "primary_key" -> "PRIMARY KEY " + columns;
            case "unique" -> "UNIQUE " + columns;
            case "check" -> "CHECK (" + written.text("expression") + ")";
            case "foreign_key" -> "FOREIGN KEY " + columns + " REFERENCES " + referenced(written, table);
            default -> written.text("expression");
        };
        return written.get("name")
                .map(name -> "CONSTRAINT " + new Name(name.text()).quoted() + " " + body)
                .orElse(body);
    }

    private String referenced(Value constraint, RelationName table) {
        Optional<Value> parent = constraint.get("to");
        if (parent.isEmpty()) {
            return templates.render(constraint.require("expression").source());
        }
        String columns = constraint
                .get("to_columns")
                .map(names -> " (" + SqlText.names(Config.names(names)) + ")")
                .orElse("");
        return parent(parent.get(), table) + columns;
    }

    private String parent(Value to, RelationName table) {
        return Reference.parse(to.text())
                .map(templates::relation)
                .map(parent -> (parent.equals(templates.relation(node.index())) ? table : parent).quoted())
                .orElse(to.text());
    }

    private String head(RelationName table, String kind) {
        return SqlTemplate.of("CREATE ${kind} TABLE ${table}${options}")
                .with("kind", spec().kind().orElse(kind))
                .with("table", table)
                .with("options", spec().options().isEmpty() ? "" : ", " + spec().options())
                .sql();
    }

    private String index(String otherwise) {
        String clause = StringUtils.defaultIfEmpty(spec().index(), otherwise);
        return clause.isEmpty() ? "" : "\n" + clause;
    }

    private TableSpec spec() {
        return node.table();
    }
}
