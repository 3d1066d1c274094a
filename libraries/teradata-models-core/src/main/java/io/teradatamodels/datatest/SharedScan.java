package io.teradatamodels.datatest;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Resource;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.template.Sql;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Asks in one scan which of a relation's tests find any rows. Most find none, and need no query of their own. It takes the tests
 * that only filter the relation's rows, or that look for a value that is there twice.
 */
public record SharedScan(Renderer renderer, CompiledNode subject) {
    /** An aggregate that is 0 if the test would find no rows. */
    private record Probe(CompiledNode test, String count) {
        String labelled() {
            return count + " /* " + test.name().replace("*/", "* /") + " */";
        }
    }

    /** Keeps the query within Teradata's limits on expressions. */
    private static final int MOST_PROBES = 64;

    /** The indexes of the tests that are proved to find nothing in the rows that stand in for the relation. */
    public Set<Integer> clean(List<CompiledNode> tests, Session session, String standIn) {
        List<Probe> probes = tests.stream()
                .flatMap(test -> count(test).map(count -> new Probe(test, count)).stream())
                .limit(MOST_PROBES)
                .toList();
        if (probes.size() < 2) {
            return Set.of();
        }
        String counts = probes.stream().map(Probe::labelled).collect(joining(",\n"));
        String query = SqlTemplate.of("""
                SELECT
                ${counts}
                FROM ${rows} AS ${name}""")
                .with("counts", counts)
                .with("rows", standIn)
                .with("name", subject.relation().name())
                .sql();
        try {
            return session.read(query, row -> {
                Set<Integer> clean = new HashSet<>();
                row.next();
                for (int i = 0; i < probes.size(); i++) {
                    if (row.getLong(i + 1) == 0) {
                        clean.add(probes.get(i).test().index());
                    }
                }
                return clean;
            });
        } catch (RequestFailure failure) {
            if (failure.isInterruption()) {
                throw failure;
            }
            // Each test then runs alone, and the error goes to the one that caused it.
            return Set.of();
        }
    }

    private Optional<String> count(CompiledNode test) {
        Config config = test.config();
        if (test.failureStore().isPresent()
                || config.get("fail_calc").isPresent()
                || config.get("timeout").isPresent()) {
            return Optional.empty();
        }
        String text = test.sql().orElseThrow().text();
        List<Statement> request = SqlParser.parseRequest(text);
        if (request.size() != 1
                || !(request.get(0) instanceof Query query)
                || !(query.body() instanceof Select select)
                || query.with().isPresent()
                || !query.orderBy().isEmpty()
                || !onlyFilters(select, text)) {
            return Optional.empty();
        }
        String condition = select.where().orElseThrow().span().of(text);
        Optional<String> column = test.resource().details().test().flatMap(Resource.GenericTest::column);
        if (select.groupBy().isEmpty()
                && select.having().isEmpty()
                && select.items().stream().allMatch(Select.AllColumns.class::isInstance)) {
            return Optional.of(rowsWhere(condition));
        }
        // The built-in tests that group, known by their text, since a project may have its own under their names.
        String shape = StringUtils.normalizeSpace(
                column.map(name -> text.replace(name + " AS ", "").replace(condition, ""))
                        .orElse("")
                        .replace(Sql.slot(subject.index()), ""));
        if (shape.equals("SELECT value_field, COUNT(*) AS n_records FROM WHERE GROUP BY 1")) {
            return Optional.of(rowsWhere(condition));
        }
        return column.filter(name -> condition.equals(name + " IS NOT NULL")
                        && shape.equals(
                                "SELECT unique_field, COUNT(*) AS n_records FROM WHERE GROUP BY 1 HAVING COUNT(*) > 1"))
                .map(name -> SqlTemplate.of(
                                "CAST(COUNT(${column}) AS BIGINT) - CAST(COUNT(DISTINCT ${column}) AS BIGINT)")
                        .with("column", name)
                        .sql());
    }

    private static String rowsWhere(String condition) {
        return "MAX(CASE WHEN " + condition + " THEN 1 ELSE 0 END)";
    }

    private boolean onlyFilters(Select select, String text) {
        return select.from().size() == 1
                && select.from().get(0).span().of(text).equals(Sql.slot(subject.index()))
                && select.where()
                        .filter(condition -> condition.findAll(Query.class).isEmpty()
                                && Sql.of(
                                                subject.resource().text(),
                                                condition.span().of(text))
                                        .slots()
                                        .isEmpty())
                        .isPresent()
                && select.qualify().isEmpty()
                && select.expand().isEmpty()
                && select.extras().isEmpty();
    }
}
