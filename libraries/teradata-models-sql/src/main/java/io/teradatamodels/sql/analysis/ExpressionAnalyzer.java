package io.teradatamodels.sql.analysis;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.SortKey;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.SortItem;
import io.teradatamodels.sql.types.CommonTypes;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.SqlType.Integral;
import io.teradatamodels.sql.types.SqlType.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives each value its type. */
final class ExpressionAnalyzer {
    final Context context;
    final Scope scope;
    final ColumnResolver columns;

    ExpressionAnalyzer(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
        this.columns = new ColumnResolver(context, scope);
    }

    Scalar any(Expression expression) {
        return expression instanceof Expression.Condition ? condition(expression) : value(expression);
    }

    Scalar condition(Expression expression) {
        return new ConditionAnalyzer(this).condition(expression);
    }

    List<Scalar> values(List<Expression> expressions) {
        return expressions.stream().map(this::value).toList();
    }

    /** A value that will be written out several times. */
    Scalar repeated(Expression expression, int copies) {
        long before = context.size();
        Scalar value = value(expression);
        return context.grow(expression, (context.size() - before) * (copies - 1)) ? value : Context.unknown(List.of());
    }

    List<SortKey> sortKeys(List<SortItem> items) {
        return items.stream().map(item -> sortKey(item, value(item.key()))).toList();
    }

    SortKey sortKey(SortItem item, Scalar value) {
        if (value.type().isLarge()) {
            context.typeError(
                    item,
                    ErrorCode.LARGE_OBJECT_AS_KEY,
                    "A large object cannot be sorted.",
                    "Cast it to VARCHAR first.");
        }
        return new SortKey(
                value,
                item.descending(),
                item.nulls() == SortItem.Nulls.UNSTATED ? !item.descending() : item.nulls() == SortItem.Nulls.FIRST);
    }

    Scalar value(Expression expression) {
        if (!context.grow(expression, 1)) {
            return Context.unknown(List.of());
        }
        if (expression instanceof Expression.ColumnReference reference) {
            return columns.resolve(reference);
        }
        if (expression instanceof Expression.FunctionCall call) {
            return new CallAnalyzer(this).call(call);
        }
        if (expression instanceof Expression.Binary binary) {
            return new Arithmetic(context)
                    .binary(binary, binary.operator(), value(binary.left()), value(binary.right()));
        }
        if (expression instanceof Expression.Signed signed) {
            if (signed.operand() instanceof Expression.NumberLiteral number) {
                return Literals.number((signed.negative() ? "-" : "") + number.text());
            }
            return signed.negative()
                    ? new Arithmetic(context).negate(signed, value(signed.operand()))
                    : value(signed.operand());
        }
        if (expression instanceof Expression.Concatenation concatenation) {
            return concatenate(concatenation, values(concatenation.operands()));
        }
        if (expression instanceof Expression.Cast cast) {
            return new DateArguments(this).asCall(cast).orElseGet(() -> new CastAnalyzer(this).cast(cast));
        }
        if (expression instanceof Expression.Case choice) {
            return choice(choice);
        }
        if (expression instanceof Expression.Subquery subquery) {
            return new ConditionAnalyzer(this)
                    .subquery(subquery, subquery.query(), 1)
                    .<Scalar>map(plan -> new Scalar.Subquery(
                            "VALUE", List.of(), plan, plan.outputs().get(0).type()))
                    .orElseGet(() -> Context.unknown(List.of()));
        }
        if (expression instanceof Expression.PathAccess access) {
            return columns.access(
                    access,
                    value(access.target()),
                    access.steps().stream().map(Expression.PathStep::text).collect(joining()));
        }
        if (expression instanceof Expression.Condition) {
            condition(expression);
            return context.error(
                    expression,
                    ErrorCode.SYNTAX_ERROR,
                    "A condition is not a value: Teradata has no booleans.",
                    "Write CASE WHEN ... THEN 1 ELSE 0 END.");
        }
        return constant(expression).orElseGet(() -> new KeywordForms(this).analyze(expression));
    }

    private Optional<Scalar> constant(Expression expression) {
        Scalar value = null;
        if (expression instanceof Expression.NumberLiteral number) {
            value = Literals.number(number.text());
        } else if (expression instanceof Expression.StringLiteral string) {
            value = context.text(string.value());
        } else if (expression instanceof Expression.NullLiteral) {
            value = new Scalar.Null(Integral.INTEGER);
        } else if (expression instanceof Expression.TemporalLiteral literal) {
            value = Literals.temporal(context, literal);
        } else if (expression instanceof Expression.IntervalLiteral interval) {
            value = new Scalar.Literal(interval.type(), (interval.negative() ? "-" : "") + interval.text());
        } else if (expression instanceof Expression.BytesLiteral bytes) {
            value = new Scalar.Literal(
                    new SqlType.Bytes(
                            bytes.varying() ? SqlType.Bytes.Kind.VARBYTE : SqlType.Bytes.Kind.BYTE,
                            bytes.hexadecimal().length() / 2),
                    bytes.hexadecimal());
        } else if (expression instanceof Expression.Parameter parameter) {
            List<Scalar> given = context.settings.parameters();
            value = parameter.index() < given.size()
                    ? given.get(parameter.index())
                    : context.error(
                            parameter,
                            ErrorCode.PARAMETER_NOT_SET,
                            "This parameter has no value.",
                            "Set every parameter.");
        } else if (expression instanceof Expression.NamedParameter parameter) {
            value = Optional.ofNullable(context.settings
                            .namedParameters()
                            .get(parameter.name().name()))
                    .or(() -> context.valueOf(parameter.name().name()))
                    .orElseGet(() -> context.settings.variables().isEmpty()
                            ? context.error(
                                    parameter,
                                    ErrorCode.NO_SUCH_PARAMETER,
                                    "There is no parameter " + parameter.name().text() + ".",
                                    "Declare it after the macro's name.")
                            : columns.undeclared(parameter, parameter.name().text()));
        }
        return Optional.ofNullable(value);
    }

    Scalar concatenate(Node where, List<Scalar> operands) {
        if (Context.anyUnknown(operands)
                && operands.stream().anyMatch(operand -> operand.type() instanceof SqlType.Bytes)) {
            return Context.unknown(operands);
        }
        if (operands.stream().allMatch(operand -> operand.type() instanceof SqlType.Bytes)) {
            long length = operands.stream()
                    .mapToLong(operand -> ((SqlType.Bytes) operand.type()).length())
                    .sum();
            return new Scalar.Call(
                    "CONCAT", operands, new SqlType.Bytes(SqlType.Bytes.Kind.VARBYTE, (int) Math.min(length, 64_000)));
        }
        List<Scalar> texts = operands.stream()
                .map(operand -> context.coercions.text(where, operand))
                .toList();
        if (Context.anyUnknown(texts)) {
            return Context.unknown(texts);
        }
        Text type = texts.stream()
                .map(text -> (Text) text.type())
                .reduce((left, right) -> CommonTypes.merge(left, right).varying((long) left.length() + right.length()))
                .orElseThrow();
        return new Scalar.Call("CONCAT", texts, type);
    }

    private Scalar choice(Expression.Case choice) {
        Optional<Scalar> operand = choice.operand()
                .map(expression -> repeated(expression, choice.branches().size()));
        List<Scalar> conditions = new ArrayList<>();
        List<Scalar> results = new ArrayList<>();
        for (Expression.When branch : choice.branches()) {
            refuseInQuery(branch.test());
            conditions.add(
                    operand.isPresent()
                            ? compare(branch, "=", operand.get(), value(branch.test()))
                            : condition(branch.test()));
            results.add(caseResult(branch.result()));
        }
        results.add(choice.otherwise().map(this::caseResult).orElse(new Scalar.Null(Integral.INTEGER)));
        return choose(choice, conditions, results);
    }

    List<Scalar> caseResults(List<Expression> written) {
        return written.stream().map(this::caseResult).toList();
    }

    private Scalar caseResult(Expression written) {
        Scalar result = value(written);
        if (result.type().isLob()) {
            context.doubt(
                    written,
                    ErrorCode.LARGE_OBJECT_IN_EXPRESSION,
                    "CASE and COALESCE cannot give a large object.",
                    "Cast it to VARCHAR or VARBYTE first.");
        }
        return result;
    }

    /** A scalar subquery may stand in a WHEN, and may itself hold any condition. */
    private void refuseInQuery(Expression test) {

        for (Expression.InQuery in : test.findAll(Expression.InQuery.class)) {
            if (test.findAll(Query.class).stream()
                    .noneMatch(query -> query.findAll(Expression.InQuery.class).contains(in))) {
                context.doubt(
                        in,
                        ErrorCode.ILLEGAL_WHEN_CLAUSE,
                        "Illegal expression in WHEN clause of CASE expression: IN with a subquery.",
                        "Use a LEFT JOIN, or a subquery that gives one value.");
            }
        }
    }

    /** A CASE. There is one more result than there are conditions. */
    Scalar choose(Node where, List<Scalar> conditions, List<Scalar> results) {
        List<Scalar> unified = context.coercions.unify(where, results);
        List<Scalar> arguments = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            arguments.add(conditions.get(i));
            arguments.add(unified.get(i));
        }
        arguments.add(unified.get(conditions.size()));
        return new Scalar.Call("CASE", arguments, unified.get(0).type());
    }

    Scalar compare(Node where, String operator, Scalar left, Scalar right) {
        return new Scalar.Call(operator, context.coercions.comparable(where, left, right), Scalar.TRUTH);
    }
}
