package io.teradatamodels.sql.analysis;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.function.Functions;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Expression.Binary.Operator;
import io.teradatamodels.sql.syntax.Expression.FunctionCall;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.SqlType.Integral;
import io.teradatamodels.sql.types.SqlType.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/** The functions that no signature can describe: those that stand for a CASE or an operator, and those whose arguments must share a type. */
final class Shorthands {
    private static final int ANY_NUMBER = Integer.MAX_VALUE;

    /** How many arguments a function takes, and how a call of it is read. */
    private record Shorthand(int fewest, int most, BiFunction<Shorthands, FunctionCall, Scalar> reader) {}

    private static final Map<String, Shorthand> ALL = Map.ofEntries(
            shorthand("COALESCE", 2, ANY_NUMBER, Shorthands::coalesce),
            shorthand("NVL", 2, 2, Shorthands::nvl),
            shorthand("NVL2", 3, 3, Shorthands::nvl2),
            shorthand("NULLIF", 2, 2, Shorthands::nullIf),
            shorthand("NULLIFZERO", 1, 1, Shorthands::nullIfZero),
            shorthand("ZEROIFNULL", 1, 1, Shorthands::zeroIfNull),
            shorthand("DECODE", 3, ANY_NUMBER, Shorthands::decode),
            shorthand("GREATEST", 1, ANY_NUMBER, Shorthands::extreme),
            shorthand("LEAST", 1, ANY_NUMBER, Shorthands::extreme),
            shorthand("CONCAT", 2, ANY_NUMBER, Shorthands::concatenation),
            shorthand("MOD", 2, 2, Shorthands::operator),
            shorthand("POWER", 2, 2, Shorthands::operator),
            shorthand("ROUND", 1, 2, Shorthands::rounding),
            shorthand("TRUNC", 1, 2, Shorthands::rounding),
            shorthand("PERIOD", 1, 2, Shorthands::period),
            shorthand("TYPE", 1, 1, Shorthands::typeOf),
            shorthand("JSON_COMPOSE", 1, ANY_NUMBER, Shorthands::jsonObject),
            shorthand("GETQUERYBAND", 0, 0, Shorthands::queryBand),
            shorthand("YEAR", 1, 1, Shorthands::extract),
            shorthand("MONTH", 1, 1, Shorthands::extract),
            shorthand("DAY", 1, 1, Shorthands::extract),
            shorthand("HOUR", 1, 1, Shorthands::extract),
            shorthand("MINUTE", 1, 1, Shorthands::extract),
            shorthand("SECOND", 1, 1, Shorthands::extract));

    private final ExpressionAnalyzer expressions;
    private final Context context;

    Shorthands(ExpressionAnalyzer expressions) {
        this.expressions = expressions;
        this.context = expressions.context;
    }

    private static Map.Entry<String, Shorthand> shorthand(
            String name, int fewest, int most, BiFunction<Shorthands, FunctionCall, Scalar> reader) {
        return Map.entry(name, new Shorthand(fewest, most, reader));
    }

    static Set<String> names() {
        return ALL.keySet();
    }

    Scalar analyze(FunctionCall call) {
        Shorthand shorthand = requireNonNull(ALL.get(CallAnalyzer.nameOf(call)));
        int count = call.arguments().size();
        if (count < shorthand.fewest() || count > shorthand.most()) {
            return context.error(
                    call,
                    ErrorCode.SYNTAX_ERROR,
                    CallAnalyzer.nameOf(call) + " does not take " + count + " arguments.",
                    "Check its arguments.");
        }
        return shorthand.reader().apply(this, call);
    }

    private Scalar argument(FunctionCall call, int index) {
        return expressions.value(call.arguments().get(index));
    }

    private Scalar coalesce(FunctionCall call) {
        return ofOneType("COALESCE", context.coercions.unify(call, expressions.caseResults(call.arguments())));
    }

    private Scalar nvl(FunctionCall call) {
        return ofOneType("COALESCE", sized(call, expressions.values(call.arguments())));
    }

    private Scalar nvl2(FunctionCall call) {
        Scalar isNull = ConditionAnalyzer.isNull(argument(call, 0));
        return expressions.choose(call, List.of(isNull), sized(call, List.of(argument(call, 2), argument(call, 1))));
    }

    private Scalar extreme(FunctionCall call) {
        return ofOneType(CallAnalyzer.nameOf(call), sized(call, expressions.values(call.arguments())));
    }

    private static Scalar ofOneType(String name, List<Scalar> arguments) {
        return new Scalar.Call(name, arguments, arguments.get(0).type());
    }

    /** Unlike CASE, NVL and its kin never give a padded CHAR, and give up decimal places before whole digits. */
    private List<Scalar> sized(Node where, List<Scalar> values) {
        List<Scalar> unified = context.coercions.unify(where, values);
        SqlType type = unified.get(0).type();
        SqlType common;
        if (type instanceof Text text && text.kind() == Text.Kind.CHAR) {
            common = text.varying(text.length());
        } else if (type instanceof SqlType.Decimal decimal) {
            int whole = values.stream()
                    .filter(value -> !(value instanceof Scalar.Null))
                    .map(value -> SqlType.Decimal.holding(value.type()))
                    .mapToInt(digits -> digits.precision() - digits.scale())
                    .max()
                    .orElse(0);
            common = new SqlType.Decimal(decimal.precision(), decimal.precision() - whole);
        } else {
            return unified;
        }
        return values.stream()
                .map(value -> context.coercions.implicit(where, value, common))
                .toList();
    }

    private Scalar nullIf(FunctionCall call) {
        return nullIf(call, expressions.repeated(call.arguments().get(0), 2), argument(call, 1));
    }

    private Scalar nullIf(Node where, Scalar value, Scalar unwanted) {
        return Scalar.call(
                "CASE",
                value.type(),
                expressions.compare(where, "=", value, unwanted),
                new Scalar.Null(value.type()),
                value);
    }

    private Scalar nullIfZero(FunctionCall call) {
        Scalar value = number(call.arguments().get(0), 2);
        return nullIf(call, value, zero(value));
    }

    private Scalar zeroIfNull(FunctionCall call) {
        Scalar value = number(call.arguments().get(0), 1);
        return Scalar.call(
                "COALESCE", value.type(), value, context.coercions.implicit(call, zero(value), value.type()));
    }

    /** An interval stays one. */
    private Scalar number(Expression expression, int copies) {
        Scalar value = expressions.repeated(expression, copies);
        return value.type() instanceof SqlType.Interval ? value : context.coercions.number(expression, value);
    }

    private static Scalar zero(Scalar like) {
        return like.type() instanceof SqlType.Interval interval
                ? new Scalar.Literal(new SqlType.Interval(interval.leading(), interval.leading(), 1, 6), "0")
                : Scalar.of(0);
    }

    private Scalar decode(FunctionCall call) {
        List<Expression> written = call.arguments();
        Scalar operand = expressions.repeated(written.get(0), written.size());
        List<Scalar> conditions = new ArrayList<>();
        List<Scalar> results = new ArrayList<>();
        for (int i = 1; i + 1 < written.size(); i += 2) {
            Scalar sought = expressions.repeated(written.get(i), 2);
            conditions.add(ConditionAnalyzer.or(List.of(
                    expressions.compare(call, "=", operand, sought),
                    ConditionAnalyzer.and(
                            List.of(ConditionAnalyzer.isNull(operand), ConditionAnalyzer.isNull(sought))))));
            results.add(expressions.value(written.get(i + 1)));
        }
        results.add(
                written.size() % 2 == 0
                        ? expressions.value(written.get(written.size() - 1))
                        : new Scalar.Null(Integral.INTEGER));
        return expressions.choose(call, conditions, results);
    }

    private Scalar concatenation(FunctionCall call) {
        return expressions.concatenate(call, expressions.values(call.arguments()));
    }

    private Scalar operator(FunctionCall call) {
        return new Arithmetic(context)
                .binary(call, Operator.valueOf(CallAnalyzer.nameOf(call)), argument(call, 0), argument(call, 1));
    }

    private Scalar extract(FunctionCall call) {
        return expressions.value(new Expression.Extract(
                call.span(), CallAnalyzer.nameOf(call), call.arguments().get(0)));
    }

    private Scalar queryBand(FunctionCall call) {
        return Scalar.call(CallAnalyzer.nameOf(call), context.varchar(4108));
    }

    /** ROUND and TRUNC are each two functions, one of numbers and one of dates. */
    private Scalar rounding(FunctionCall call) {
        List<Scalar> arguments = expressions.values(call.arguments());
        SqlType first = arguments.get(0).type();
        boolean namesUnit = arguments.size() > 1 && arguments.get(1).type() instanceof Text;
        boolean ofDate = first.isTemporal() || (first.equals(Scalar.UNKNOWN) && namesUnit);
        String name = CallAnalyzer.nameOf(call) + (ofDate ? "_DATE" : "");
        return new SignatureCheck(context).call(call, name, Functions.find(name).orElseThrow(), arguments);
    }

    private Scalar period(FunctionCall call) {
        List<Expression> written = call.arguments();
        // With no end written, the beginning is used twice.
        Scalar begin = expressions.repeated(written.get(0), written.size() == 1 ? 2 : 1);
        Scalar end = periodEnd(written, begin);
        if (begin.type() instanceof SqlType.Time
                && end instanceof Scalar.Call open
                && open.function().equals("UNTIL_CHANGED")) {
            return context.typeError(
                    call,
                    ErrorCode.INVALID_DATETIME_OPERATION,
                    "A period of times cannot end at UNTIL_CHANGED.",
                    "Give it an end.");
        }
        List<Scalar> bounds = context.coercions.unify(call, List.of(begin, end));
        if (Context.anyUnknown(bounds)) {
            return Context.unknown(bounds);
        }
        SqlType element = bounds.get(0).type();
        return element.isTemporal()
                ? new Scalar.Call("PERIOD", bounds, new SqlType.Period(element))
                : new SignatureCheck(context).mismatch(Problem.Kind.TYPE, call, "PERIOD");
    }

    private Scalar periodEnd(List<Expression> written, Scalar begin) {
        if (written.size() == 1) {
            return Scalar.call("NEXT", begin.type(), begin);
        }
        return TemporalReads.isOpenEnd(written.get(1))
                ? Scalar.call("UNTIL_CHANGED", begin.type())
                : expressions.value(written.get(1));
    }

    /** The name of a type is a constant. For an aggregate it is wrapped in a CASE, so that the query still gives one row for each group. */
    private Scalar typeOf(FunctionCall call) {
        Scalar value = argument(call, 0);
        Scalar name = context.text(typeName(value.type()));
        return value.contains(Scalar.Aggregate.class::isInstance)
                ? Scalar.call("CASE", name.type(), ConditionAnalyzer.isNull(value), name, name)
                : name;
    }

    private static String typeName(SqlType type) {
        if (!(type instanceof Text text)) {
            return type.sql();
        }
        String characterSet = text.characterSet() == SqlType.CharacterSet.UNICODE ? " CHARACTER SET UNICODE" : "";
        return text.kind() + "(" + text.length() + ")" + characterSet;
    }

    /** The object that JSON_COMPOSE makes, and that JSON_AGG makes of each row. Its members are named by AS, or after their columns. */
    Scalar jsonObject(FunctionCall call) {
        List<Scalar> namesAndValues = new ArrayList<>();
        for (Expression member : call.arguments()) {
            if (member instanceof Expression.NamedArgument named) {
                Collections.addAll(namesAndValues, context.text(named.name().text()), expressions.value(named.value()));
            } else {
                Scalar value = expressions.value(member);
                String name = value instanceof Variable column ? column.name().text() : "";
                Collections.addAll(namesAndValues, context.text(name), value);
            }
        }
        return new Scalar.Call("JSON_COMPOSE", namesAndValues, SqlType.Json.LARGEST);
    }
}
