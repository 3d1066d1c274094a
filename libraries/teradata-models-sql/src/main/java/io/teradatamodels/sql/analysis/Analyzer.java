package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.function.Functions;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.types.CommonTypes;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * The entry points of analysis. None throws for bad SQL: each goes on as far as it can and returns the problems.
 *
 * @param parameters the values of the request's question marks
 * @param namedParameters the values of a macro's parameters
 * @param variables the values of a procedure's variables or of a trigger's row, which need no colon. A qualified name holds its dot
 */
public record Analyzer(
        Catalog catalog,
        Name defaultDatabase,
        TransactionMode mode,
        List<Scalar> parameters,
        Map<Name, Scalar> namedParameters,
        Map<Name, Scalar> variables) {
    public Analyzer(
            Catalog catalog,
            Name defaultDatabase,
            TransactionMode mode,
            List<Scalar> parameters,
            Map<Name, Scalar> namedParameters) {
        this(catalog, defaultDatabase, mode, parameters, namedParameters, Map.of());
    }

    public Analyzer(Catalog catalog, Name defaultDatabase, TransactionMode mode) {
        this(catalog, defaultDatabase, mode, List.of(), Map.of());
    }

    public Analyzer withVariables(Map<Name, Scalar> values) {
        return new Analyzer(catalog, defaultDatabase, mode, parameters, namedParameters, values);
    }

    /** A type with the defaults filled in that the session gives it. */
    public SqlType stated(SqlType type) {
        return Context.stated(type, mode);
    }

    /** The functions that analysis knows, in upper case. */
    public static SortedSet<String> functions() {
        SortedSet<String> names = new TreeSet<>(Functions.callableNames());
        names.addAll(Shorthands.names());
        names.addAll(AggregateAnalyzer.names());
        return names;
    }

    /** Whether an expression calls an aggregate function with no window. */
    public static boolean aggregates(Node expression) {
        return expression.findAll(Expression.FunctionCall.class).stream()
                .anyMatch(call -> call.window().isEmpty()
                        && AggregateAnalyzer.names().contains(call.name().text().toUpperCase(Locale.ROOT)));
    }

    /** The narrowest type that holds the values of two types of one family. */
    public static Optional<SqlType> commonType(SqlType first, SqlType second) {
        return CommonTypes.wider(first, second);
    }

    /** A SELECT statement. */
    public Analysis<Command.Rows> query(Query query) {
        return run(context -> {
            new DynamicPivots(context).checkStatement(query);
            return new QueryAnalyzer(context).query(query, Scope.root(), QueryAnalyzer.Place.STATEMENT);
        });
    }

    /** The query of CREATE TABLE AS, whose columns need distinct names unless {@code columns} gives them. */
    public Analysis<Command.Rows> definition(Query query, List<Identifier> columns) {
        return run(context -> new QueryAnalyzer(context).stored(query, columns, QueryAnalyzer.Place.DEFINITION));
    }

    /** The query of a view that has no list of columns. */
    public Analysis<Command.Rows> viewDefinition(Query query) {
        return run(context -> new QueryAnalyzer(context).stored(query, List.of(), QueryAnalyzer.Place.VIEW));
    }

    /** All the columns of a view. */
    public Analysis<Command.Rows> view(RelationName name, Definition.CreateView view) {
        return run(context -> new QueryAnalyzer(context).view(name, view));
    }

    public Analysis<Command> modification(Modification modification) {
        return run(context -> new ModificationAnalyzer(context).analyze(modification));
    }

    /** An expression over the columns of one row, such as a CHECK or a partitioning. */
    public Analysis<Scalar> expression(Expression expression, Name table, List<Variable> columns) {
        return run(context -> {
            Scope scope = Scope.root();
            scope.add(new Scope.Range(Optional.empty(), table, columns, true));
            return new ExpressionAnalyzer(context, scope).any(expression);
        });
    }

    /** A value as it is stored in a column. */
    public Analysis<Scalar> assignment(Expression expression, Catalog.Column column) {
        return run(context -> context.coercions.assign(
                expression, new ExpressionAnalyzer(context, Scope.root()).value(expression), column));
    }

    /** Values that have no FROM, each as it is stored in a column, as a query of one row. */
    public Analysis<Command.Rows> assignments(List<Expression> values, List<Catalog.Column> columns) {
        return run(context -> new LoneValues(context).assigned(values, columns));
    }

    /** A value that has no FROM, in its own type, as a query of one row. A condition gives 1 if it holds. */
    public Analysis<Command.Rows> lone(Expression expression) {
        return run(context -> new LoneValues(context).of(expression));
    }

    private <T> Analysis<T> run(Function<Context, T> work) {
        Context context = new Context(this);
        return context.finish(work.apply(context));
    }
}
