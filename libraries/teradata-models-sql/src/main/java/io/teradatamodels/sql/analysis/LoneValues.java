package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Binding;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.stream.IntStream;

/** Reads the values and conditions of a procedure's control statements, which belong to no query. */
final class LoneValues {
    private final Context context;
    private final Scope scope = Scope.root();
    private final ExpressionAnalyzer expressions;

    LoneValues(Context context) {
        this.context = context;
        this.expressions = new ExpressionAnalyzer(context, scope);
    }

    Command.Rows assigned(List<Expression> values, List<Catalog.Column> columns) {
        return row(IntStream.range(0, values.size())
                .mapToObj(i -> context.coercions.assign(
                        values.get(i), checked(values.get(i), expressions.value(values.get(i))), columns.get(i)))
                .toList());
    }

    Command.Rows of(Expression expression) {
        Scalar value = checked(expression, expressions.any(expression));
        return row(List.of(
                value.type().equals(Scalar.TRUTH)
                        ? Scalar.call("CASE", SqlType.Integral.INTEGER, value, Scalar.of(1), Scalar.of(0))
                        : value));
    }

    private Scalar checked(Expression written, Scalar value) {
        if (!scope.implied.isEmpty()
                || value.contains(part -> part instanceof Scalar.Aggregate || part instanceof Scalar.Window)) {
            return context.error(
                    written,
                    ErrorCode.SYNTAX_ERROR,
                    "A column or an aggregate cannot stand outside a query.",
                    "Use SELECT ... INTO.");
        }
        return value;
    }

    private Command.Rows row(List<Scalar> values) {
        List<Binding> columns = values.stream().map(context::bind).toList();
        List<Command.Field> fields = columns.stream()
                .map(column -> new Command.Field(column.variable(), true, 0))
                .toList();
        return new Command.Rows(new Plan.Project(new Plan.SingleRow(), columns), fields, List.of(), true);
    }
}
