package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.plan.Binding;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.SortKey;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.SqlType.Integral;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The clauses of a SELECT that choose, merge or multiply its finished rows: DISTINCT, TOP, SAMPLE, NORMALIZE and EXPAND ON. */
final class RowShaping {
    private final ExpressionAnalyzer expressions;
    private final Context context;
    private final Select select;
    private final Variable sampleId;
    private @Nullable Binding expansion;

    RowShaping(ExpressionAnalyzer expressions, Select select) {
        this.expressions = expressions;
        this.context = expressions.context;
        this.select = select;
        this.sampleId = context.variable(KeywordForms.SAMPLE_ID, Scalar.of(0));
    }

    void checkTop(QueryAnalyzer.Place place) {
        select.top().ifPresent(top -> {
            if (select.distinct()
                    || select.qualify().isPresent()
                    || select.sample().isPresent()) {
                context.error(
                        top,
                        6916,
                        "TOP cannot share a SELECT with DISTINCT, QUALIFY or SAMPLE.",
                        "Apply it to a derived table.");
            } else if (place == QueryAnalyzer.Place.SUBQUERY || place == QueryAnalyzer.Place.BRANCH) {
                context.error(
                        top,
                        6916,
                        "TOP is not allowed in a subquery or in a branch of a set operation.",
                        "Put it in a derived table.");
            }
        });
    }

    /** Makes SAMPLEID and the expanded period visible to the select list. */
    void declare(Function<Expression, Scalar> valueOrOrdinal) {
        select.sample().ifPresent(sample -> show(sampleId, sample));
        select.expand().ifPresent(expand -> {
            Scalar period = valueOrOrdinal.apply(expand.period());
            if (!(period.type() instanceof SqlType.Period) && !period.type().equals(Scalar.UNKNOWN)) {
                period = context.typeError(
                        expand.period(), 5407, "EXPAND ON needs a period.", "Build one with PERIOD(start, end).");
            }
            expand.anchor()
                    .flatMap(Select.Anchor::time)
                    .ifPresent(time -> context.unsupported(time, "An anchor with AT"));
            Scalar none = new Scalar.Null(period.type());
            Scalar pieces = Scalar.call(
                    "EXPAND",
                    period.type(),
                    period,
                    expand.within()
                            .map(within -> context.coercions.implicit(within, expressions.value(within), none.type()))
                            .orElse(none),
                    expand.interval().map(expressions::value).orElse(none),
                    context.text(expand.anchor()
                            .map(anchor -> (anchor.period() ? "PERIOD " : "") + anchor.name())
                            .orElse("")));
            expansion = new Binding(context.variable(expand.alias().name(), none), pieces);
            show(expansion.variable(), expand);
        });
    }

    private void show(Variable variable, Node clause) {
        Scope.Alias alias = new Scope.Alias(new Expression.NullLiteral(clause.span()));
        alias.value = variable;
        expressions.scope.aliases.put(variable.name(), alias);
    }

    /** EXPAND ON and SAMPLE. {@code lift} restates a value in terms of the query's groups. */
    UnaryOperator<Plan> beforeProjection(BiFunction<Node, Scalar, Scalar> lift) {
        Binding pieces = expansion;
        Scalar list = pieces == null ? null : lift.apply(select, pieces.value());
        return source -> {
            Plan plan = pieces != null && list instanceof Scalar.Call call
                    ? new Plan.Unnest(
                            source,
                            call,
                            pieces.variable(),
                            context.bind(Scalar.of(0)).variable())
                    : source;
            return select.sample().isPresent() && !select.distinct()
                    ? sample(plan, select.sample().get())
                    : plan;
        };
    }

    Plan afterProjection(Plan projected, List<SortKey> order) {
        Plan plan = projected;
        if (select.distinct()) {
            if (plan.outputs().stream().anyMatch(column -> column.type().isLarge())) {
                context.typeError(select, 5690, "DISTINCT cannot compare a large object.", "Cast it to VARCHAR first.");
            }
            plan = Plan.Aggregation.by(plan, plan.outputs(), List.of());
            plan = select.sample().isPresent() ? sample(plan, select.sample().get()) : plan;
        }
        plan = select.normalize().isPresent()
                ? normalize(plan, select.normalize().get())
                : plan;
        return select.top().isPresent() ? top(plan, select.top().get(), order) : plan;
    }

    private Plan top(Plan source, Select.Top top, List<SortKey> order) {
        BigDecimal amount = amount(top.count());
        if (top.percent() ? amount.compareTo(BigDecimal.valueOf(100)) > 0 : amount.scale() > 0) {
            context.error(top, 6916, "TOP takes a whole number, or a percentage up to 100.", "Change the number.");
        }
        if (!top.percent() && (!top.withTies() || order.isEmpty())) {
            return new Plan.Limit(
                    source,
                    order,
                    amount.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue());
        }
        Scalar place = AggregateAnalyzer.rank(top.withTies() && !order.isEmpty() ? "RANK" : "ROW_NUMBER", order);
        Scalar limit = top.percent()
                ? Scalar.call("CEILING", SqlType.Number.FLOATING, share(top, amount.movePointLeft(2)))
                : Literals.number(amount.toPlainString());
        Windows windows = new Windows(context);
        Scalar kept = windows.extract(expressions.compare(top, "<=", place, limit));
        return new Plan.Filter(windows.over(source), kept);
    }

    private Scalar share(Node where, BigDecimal fraction) {
        return new Arithmetic(context)
                .binary(
                        where,
                        Expression.Binary.Operator.MULTIPLY,
                        AggregateAnalyzer.total(),
                        new Scalar.Literal(SqlType.Number.FLOATING, fraction.toPlainString()));
    }

    private BigDecimal amount(Expression written) {
        if (expressions.value(written) instanceof Scalar.Literal literal
                && literal.type().isExact()) {
            return new BigDecimal(literal.text());
        }
        context.unsupported(written, "A count of rows that is not a plain number");
        return BigDecimal.ONE;
    }

    private Plan sample(Plan source, Select.Sample sample) {
        if (sample.withReplacement() || sample.strata().get(0).condition().isPresent()) {
            context.unsupported(sample, "A stratified SAMPLE, or one WITH REPLACEMENT,");
        }
        Binding lot =
                context.bind(Scalar.call("RANDOM", Integral.INTEGER, Scalar.of(0), Scalar.of(Integer.MAX_VALUE - 1)));
        Scalar place = AggregateAnalyzer.rank("ROW_NUMBER", List.of(SortKey.ascending(lot.variable())));
        List<Scalar> conditions = new ArrayList<>();
        List<Scalar> numbers = new ArrayList<>();
        BigDecimal taken = BigDecimal.ZERO;
        for (Expression size : sample.strata().get(0).sizes()) {
            taken = taken.add(amount(size));
            Scalar limit = taken.scale() > 0
                    ? Scalar.call("ROUND", SqlType.Number.FLOATING, share(sample, taken))
                    : Literals.number(taken.toPlainString());
            conditions.add(expressions.compare(sample, "<=", place, limit));
            numbers.add(Scalar.of(conditions.size()));
        }
        numbers.add(new Scalar.Null(Integral.INTEGER));
        Windows windows = new Windows(context);
        Scalar number = windows.extract(expressions.choose(sample, conditions, numbers));
        return new Plan.Filter(
                new Plan.Extend(
                        windows.over(new Plan.Extend(source, List.of(lot))), List.of(new Binding(sampleId, number))),
                ConditionAnalyzer.not(true, ConditionAnalyzer.isNull(sampleId)));
    }

    private Plan normalize(Plan source, Select.Normalize normalize) {
        Optional<Variable> found = source.outputs().stream()
                .filter(column -> column.type() instanceof SqlType.Period)
                .findFirst();
        if (found.isEmpty()) {
            if (!source.outputs().isEmpty() && !Context.anyUnknown(List.copyOf(source.outputs()))) {
                context.typeError(normalize, 3706, "NORMALIZE needs a period in the select list.", "Add one.");
            }
            return source;
        }
        Plan.Project runs = new Normalization(
                        expressions,
                        normalize,
                        normalize.meets() ? Normalization.Reach.OVERLAP_MEET : Normalization.Reach.OVERLAP)
                .of(source, found.get());
        return new Plan.Project(runs, source.outputs().stream().map(Binding::of).toList());
    }
}
