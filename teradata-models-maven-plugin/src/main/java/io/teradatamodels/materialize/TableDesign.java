package io.teradatamodels.materialize;

import io.teradatamodels.compile.Contract;
import io.teradatamodels.compile.QueryText;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.warehouse.DataDictionary.TableColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A node's physical design, as the DDL of the tables that are built for it. */
public record TableDesign(Job job) {
    /** From a query. Only a copy with its rows can copy their statistics. */
    String createAs(RelationName table, String query) {
        return head(table) + " AS (\n" + query + "\n) "
                + (job.config().flag("with_statistics", false) ? "WITH DATA AND STATISTICS" : "WITH NO DATA")
                + index("");
    }

    /** From columns, with the contract's constraints. {@code otherwise} is the index clause if the config gives none. */
    String create(RelationName table, List<TableColumn> columns, String otherwise) {
        List<String> elements = new ArrayList<>();
        List<String> constraints = new ArrayList<>();
        Resource.Details details = job.node().resource().details();
        Set<Name> required = new HashSet<>();
        Map<Name, String> custom = new HashMap<>();
        if (hasContract()) {
            details.columns()
                    .forEach(column -> column.constraints().forEach(constraint -> {
                        if (constraint.text("type").equalsIgnoreCase("custom")) {
                            custom.merge(column.name(), " " + constraint.text("expression"), String::concat);
                        } else {
                            constraint(constraint, List.of(column.name()), table, required)
                                    .ifPresent(constraints::add);
                        }
                    }));
            details.constraints()
                    .forEach(constraint -> constraint(
                                    constraint,
                                    constraint.get("columns").map(Config::names).orElse(List.of()),
                                    table,
                                    required)
                            .ifPresent(constraints::add));
        }
        for (TableColumn column : columns) {
            elements.add(column.definition()
                    + (required.contains(column.name()) && !column.attributes().contains(" NOT NULL")
                            ? " NOT NULL"
                            : "")
                    + custom.getOrDefault(column.name(), ""));
        }
        elements.addAll(constraints);
        return head(table) + " (\n    " + String.join(",\n    ", elements) + "\n)" + index(otherwise);
    }

    boolean hasContract() {
        return job.config().flag("contract", "enforced");
    }

    /** The contract's columns, once the query has been held to them. */
    List<TableColumn> contracted(QueryText query) {
        Contract contract = Contract.of(job.node());
        List<Catalog.Column> actual = job.session().describe(job.resolve(query.request()));
        contract.verify(actual);
        // In TERA mode, storing cuts text without a word.
        if (job.node().mode(job.compilation().project().target()) == TransactionMode.TERA
                && !Contract.converts(job.node())
                && !job.node().isView()) {
            for (Catalog.Column column : contract.columns()) {
                if (column.type() instanceof SqlType.Text promised
                        && actual.stream()
                                .anyMatch(given -> given.name().equals(column.name())
                                        && given.type() instanceof SqlType.Text text
                                        && text.length() > promised.length())
                        && job.session()
                                        .count(job.resolve(query.readAs(
                                                        "tdm_rows",
                                                        "SELECT COUNT(*) FROM tdm_rows WHERE "
                                                                + tooLong(column.name(), promised))
                                                .request()))
                                > 0) {
                    throw job.failure(
                            "The model breaks its contract: " + column.name() + " has text that is longer than "
                                    + promised.sql() + ".",
                            "Declare a longer type, or cut the text in the query.");
                }
            }
        }
        return contract.columns().stream()
                .map(column -> new TableColumn(column.name(), column.type(), ""))
                .toList();
    }

    static String tooLong(Name column, SqlType.Text type) {
        return "CHARACTER_LENGTH(TRIM(TRAILING FROM " + column.quoted() + ")) > " + type.length();
    }

    private Optional<String> constraint(Value constraint, List<Name> columns, RelationName table, Set<Name> required) {
        String type = constraint.text("type").toLowerCase(Locale.ROOT);
        String list = "(" + SqlText.names(columns) + ")";
        if (type.matches("not_null|primary_key|unique")) {
            // Teradata takes a unique constraint only on columns that cannot be null.
            required.addAll(columns);
        }
        return Optional.ofNullable(
                        switch (type) {
                            case "primary_key" -> "PRIMARY KEY " + list;
                            case "unique" -> "UNIQUE " + list;
                            case "check" -> "CHECK (" + constraint.text("expression") + ")";
                            case "foreign_key" ->
                                "FOREIGN KEY " + list + " REFERENCES "
                                        + constraint
                                                .get("to")
                                                .map(to -> parent(to, table)
                                                        + constraint
                                                                .get("to_columns")
                                                                .map(names ->
                                                                        " (" + SqlText.names(Config.names(names)) + ")")
                                                                .orElse(""))
                                                .orElseGet(() -> job.render(
                                                        constraint
                                                                .require("expression")
                                                                .source(),
                                                        Map.of()));
                            case "custom" -> constraint.text("expression");
                            default -> null;
                        })
                .map(body -> constraint
                                .get("name")
                                .map(name -> "CONSTRAINT " + new Name(name.text()).quoted() + " ")
                                .orElse("")
                        + body);
    }

    private String parent(Value to, RelationName table) {
        return Reference.parse(to.text())
                .map(reference -> job.renderer()
                        .relation(job.renderer().find(reference, job.node()).index()))
                .map(parent -> (parent.equals(job.target()) ? table : parent).quoted())
                .orElse(to.text());
    }

    private String head(RelationName table) {
        return "CREATE " + job.config().word("table_kind", "multiset").toUpperCase(Locale.ROOT) + " TABLE "
                + table.quoted()
                + job.config()
                        .text("table_option")
                        .map(options -> ", " + options)
                        .orElse("");
    }

    /** A table that is matched by a key is placed by it, which is what lets MERGE work on it. */
    private String index(String otherwise) {
        List<Name> key = job.node().isTable() ? List.of() : job.config().names("unique_key");
        String written = String.join("\n", job.config().texts("index"));
        List<Name> loadKey = job.config().names("key");
        String clause = !written.isBlank()
                ? written
                : !loadKey.isEmpty()
                        ? "UNIQUE PRIMARY INDEX (" + SqlText.names(loadKey) + ")"
                        : otherwise.isEmpty() && !key.isEmpty()
                                ? "PRIMARY INDEX (" + SqlText.names(key) + ")"
                                : otherwise;
        return clause.isEmpty() ? "" : "\n" + clause;
    }
}
