package io.teradatamodels.compile.advice;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.Ownership;
import io.teradatamodels.spec.TableSpec;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.IndexClause;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Advice about the indexes of a node's table.
 *
 * @param columns those of which we are sure
 */
public record IndexAdvice(Advice advice, Catalog.Table columns, Optional<Query> query) {
    public void give() {
        CompiledNode node = advice.node();
        if (!(node.spec() instanceof BuildSpec.Stored stored)
                || node.settings().ownership() instanceof Ownership.Unmanaged) {
            return;
        }
        List<IndexClause.Index> indexes = stored.table().indexClauses().stream()
                .flatMap(clause -> clause.findAll(IndexClause.Index.class).stream())
                .toList();
        node.config().get("index").ifPresent(written -> indexes.forEach(index -> checkSkew(index, written)));
        node.config()
                .get("table_kind")
                .filter(kind -> kind.text().equalsIgnoreCase("SET") && !hasUniqueIndex(stored.table(), indexes))
                .ifPresent(kind -> advice.give(
                        Topic.SET_WITHOUT_UNIQUE_INDEX,
                        kind.position(),
                        node.name()
                                + " is a SET table with no unique index, so each new row is compared with every row that has its primary index value.",
                        "Give it a UNIQUE PRIMARY INDEX or a UNIQUE INDEX, or make it MULTISET."));
    }

    private boolean hasUniqueIndex(TableSpec table, List<IndexClause.Index> indexes) {
        CompiledNode node = advice.node();
        return indexes.stream().anyMatch(IndexClause.Index::unique)
                || (table.index().isEmpty() && table.indexByKey().startsWith("UNIQUE"))
                || table.clauses().values().stream()
                        .anyMatch(clause -> clause.matches("(?is).*\\b(UNIQUE|PRIMARY\\s+KEY)\\b.*"))
                || (node.settings().hasContract()
                        && node.resource().details().allConstraints().stream()
                                .anyMatch(constraint -> constraint.text("type").matches("(?i)unique|primary_key")));
    }

    private void checkSkew(IndexClause.Index index, Value written) {
        if (index.kind() != IndexClause.Index.Kind.PRIMARY
                || index.unique()
                || index.columns().isEmpty()) {
            return;
        }
        List<Optional<String>> reasons =
                index.columns().stream().map(column -> whyFew(column.name())).toList();
        if (reasons.stream().allMatch(Optional::isPresent)) {
            advice.give(
                    Topic.SKEWED_PRIMARY_INDEX,
                    written.position(),
                    "The primary index of " + advice.node().name() + " has few values ("
                            + reasons.stream().map(Optional::orElseThrow).collect(joining("; "))
                            + "), so a few AMPs hold all the rows.",
                    "Choose columns with many values, or NO PRIMARY INDEX.");
        }
    }

    private Optional<String> whyFew(Name column) {
        if (hasTest(column, "unique") || advice.node().config().key().equals(List.of(column))) {
            return Optional.empty();
        }
        if (hasTest(column, "accepted_values")) {
            return Optional.of(column + " has a list of accepted values");
        }
        if (isChoiceOfConstants(column)) {
            return Optional.of(column + " is a CASE of constants");
        }
        return columns.columns().stream()
                .filter(candidate -> candidate.name().equals(column))
                .map(Catalog.Column::type)
                .filter(type ->
                        type == SqlType.Integral.BYTEINT || (type instanceof SqlType.Text text && text.length() == 1))
                .map(type -> column + " is " + type.brief())
                .findFirst();
    }

    private boolean hasTest(Name column, String test) {
        return advice.node().resource().details().columns().stream()
                .filter(described -> described.name().equals(column))
                .flatMap(described ->
                        Stream.of("tests", "data_tests").flatMap(key -> described.written().list(key).stream()))
                .anyMatch(written -> written.isMap()
                        ? written.get(test).isPresent()
                        : written.text().equals(test));
    }

    private boolean isChoiceOfConstants(Name column) {
        if (query.isEmpty() || !(query.get().body() instanceof Select select)) {
            return false;
        }
        return select.items().stream()
                .anyMatch(item -> item instanceof Select.Column selected
                        && selected.alias()
                                .filter(alias -> alias.name().equals(column))
                                .isPresent()
                        && selected.expression() instanceof Expression.Case choice
                        && Stream.concat(
                                        choice.branches().stream().map(Expression.When::result),
                                        choice.otherwise().stream())
                                .allMatch(result -> result.findAll(Expression.ColumnReference.class)
                                        .isEmpty()));
    }
}
