package io.teradatamodels.local.procedure;

import io.teradatamodels.local.database.Locks;
import io.teradatamodels.local.translate.Translator;
import io.teradatamodels.local.workspace.StoredRows;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.analysis.Analysis;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.types.Name;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Computes the values and conditions that stand outside any query. */
record Computation(Workspace workspace, RoutineHost host) {
    Datum value(Expression expression, Analyzer analyzer) throws SQLException {
        authorize(expression);
        return row(() -> analyzer.lone(expression)).get(0);
    }

    boolean holds(Expression condition, Analyzer analyzer) throws SQLException {
        return "1".equals(value(condition, analyzer).stored());
    }

    /** Values, each as the variable in its place would hold it. */
    List<Datum> assigned(List<Expression> values, List<Datum> variables, Analyzer analyzer) throws SQLException {
        if (values.isEmpty()) {
            return List.of();
        }
        values.forEach(this::authorize);
        List<Catalog.Column> columns = variables.stream()
                .map(variable -> new Catalog.Column(new Name("the variable"), variable.type(), variable.format()))
                .toList();
        List<Datum> row = row(() -> analyzer.assignments(values, columns));
        return IntStream.range(0, row.size())
                .mapToObj(i -> variables.get(i).holding(row.get(i).stored()))
                .toList();
    }

    List<Datum> converted(List<Datum> values, List<Datum> variables) throws SQLException {
        List<Integer> places = IntStream.range(0, values.size()).boxed().toList();
        if (places.stream()
                .allMatch(i -> values.get(i).type().equals(variables.get(i).type()))) {
            return places.stream()
                    .map(i -> variables.get(i).holding(values.get(i).stored()))
                    .toList();
        }
        List<Expression> markers = places.stream()
                .<Expression>map(i -> new Expression.Parameter(new Span(0, 0), i))
                .toList();
        return assigned(
                markers,
                variables,
                new Analyzer(
                        workspace.catalog(),
                        workspace.defaultDatabase(),
                        workspace.mode(),
                        values.stream().map(Datum::scalar).toList(),
                        Map.of()));
    }

    private void authorize(Expression expression) {
        if (workspace.limited()) {
            expression.findAll(Query.class).stream().findFirst().ifPresent(host::authorize);
        }
    }

    private List<Datum> row(Supplier<Analysis<Command.Rows>> work) throws SQLException {
        Analysis<Command.Rows> analysis =
                workspace.analyze(work, found -> Workspace.locks(found.relations(), Locks.Mode.ACCESS));
        Translator translator = new Translator(workspace.surroundings());
        String query = translator.with(analysis.namedQueries()) + translator.rows(analysis.result());
        return Datum.rows(
                        analysis.result().variables(),
                        new StoredRows.OfDuckDb(workspace.transaction().query(query)))
                .get(0);
    }
}
