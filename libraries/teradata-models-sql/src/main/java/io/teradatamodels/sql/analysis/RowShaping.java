package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Binding;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.SortKey;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.types.SqlType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The clauses of a SELECT that choose, merge or multiply its finished rows: DISTINCT, TOP, SAMPLE, NORMALIZE and EXPAND ON. */
final class RowShaping {
    private final ExpressionAnalyzer expressions;
    private final Context context;
    private final Select select;
    private final Variable sampleId;
    private final Sampling sampling;
    private @Nullable Binding expansion;

    RowShaping(ExpressionAnalyzer expressions, Select select) {
        this.expressions = expressions;
        this.context = expressions.context;
        this.select = select;
        this.sampleId = context.variable(KeywordForms.SAMPLE_ID, Scalar.of(0));
        this.sampling = new Sampling(expressions, sampleId);
    }

    /** Checks which clauses stand together, and where. */
    void check(QueryAnalyzer.Place place) {
        select.sample().ifPresent(sample -> {
            if (select.groupBy().stream().anyMatch(Select.Rollup.class::isInstance)) {
                context.error(
                        sample,
                        ErrorCode.SYNTAX_ERROR,
                        "SAMPLE cannot share a SELECT with ROLLUP.",
                        "Apply it to a derived table.");
            } else if (place == QueryAnalyzer.Place.SUBQUERY) {
                context.doubt(
                        sample,
                        ErrorCode.SYNTAX_ERROR,
                        "SAMPLE is not allowed in a subquery.",
                        "Put it in a derived table.");
            }
        });
        select.expand()
                .filter(expand -> select.top().isPresent())
                .ifPresent(expand -> context.doubt(
                        expand,
                        ErrorCode.ILLEGAL_TOP,
                        "TOP cannot share a SELECT with EXPAND ON.",
                        "Apply it to a derived table."));
        select.top().ifPresent(top -> {
            if (select.distinct()
                    || select.qualify().isPresent()
                    || select.sample().isPresent()
                    || select.normalize().isPresent()) {
                context.error(
                        top,
                        ErrorCode.ILLEGAL_TOP,
                        "TOP cannot share a SELECT with DISTINCT, NORMALIZE, QUALIFY or SAMPLE.",
                        "Apply it to a derived table.");
            } else if (place == QueryAnalyzer.Place.SUBQUERY || place == QueryAnalyzer.Place.BRANCH) {
                context.error(
                        top,
                        ErrorCode.ILLEGAL_TOP,
                        "TOP is not allowed in a subquery or in a branch of a set operation.",
                        "Put it in a derived table.");
            }
        });
    }

    /** SAMPLEID and the expanded period come into being after the rows have been filtered, grouped and ranked. */
    void checkUses(List<Scalar> earlierClauses, List<Scalar> selected) {
        if (select.sample().isEmpty() && select.expand().isEmpty()) {
            return;
        }
        Binding pieces = expansion;
        Predicate<Scalar> late = part -> part.equals(sampleId) || (pieces != null && part.equals(pieces.variable()));
        Predicate<Scalar> summarizesLate =
                part -> (part instanceof Scalar.Aggregate || part instanceof Scalar.Window) && part.contains(late);
        if (earlierClauses.stream().anyMatch(clause -> clause.contains(late))
                || selected.stream().anyMatch(value -> value.contains(summarizesLate))) {
            context.error(
                    select,
                    ErrorCode.SYNTAX_ERROR,
                    "SAMPLEID and the period of EXPAND ON can only be selected and sorted by.",
                    "Filter or aggregate them in an outer query.");
        }
        if (select.distinct() && selected.stream().anyMatch(value -> value.contains(sampleId::equals))) {
            context.unsupported(select, "SAMPLEID with DISTINCT");
        }
    }

    /** Makes SAMPLEID and the expanded period visible to the select list. */
    void declare(Function<Expression, Scalar> valueOrOrdinal) {
        select.sample().ifPresent(sample -> show(sampleId, sample));
        select.expand().ifPresent(expand -> {
            Scalar period = valueOrOrdinal.apply(expand.period());
            if (!(period.type() instanceof SqlType.Period) && !period.type().equals(Scalar.UNKNOWN)) {
                period = context.typeError(
                        expand.period(),
                        ErrorCode.INVALID_DATETIME_OPERATION,
                        "EXPAND ON needs a period.",
                        "Build one with PERIOD(start, end).");
            }

            Scalar none = new Scalar.Null(period.type());
            Scalar within = expand.within()
                    .map(written -> valueAs(written, none.type()))
                    .orElse(none);
            Scalar interval =
                    expand.interval().map(written -> step(written, none.type())).orElse(none);
            String anchor = expand.anchor()
                    .map(written -> (written.period() ? "PERIOD " : "") + written.name())
                    .orElse("");
            Scalar anchorTime = expand.anchor()
                    .flatMap(Select.Anchor::time)
                    .map(written -> valueAs(written, new SqlType.Time(6, false)))
                    .orElse(none);
            Scalar pieces =
                    Scalar.call("EXPAND", period.type(), period, within, interval, context.text(anchor), anchorTime);
            expansion = new Binding(context.variable(expand.alias().name(), none), pieces);
            show(expansion.variable(), expand);
        });
    }

    private Scalar step(Expression written, SqlType period) {
        Scalar step = expressions.value(written);
        if (period instanceof SqlType.Period expanded
                && step.type() instanceof SqlType.Interval interval
                && !Arithmetic.hasFields(expanded.element(), interval)) {
            context.typeError(
                    written,
                    ErrorCode.INVALID_DATETIME_OPERATION,
                    period.sql() + " cannot be expanded by " + interval.sql() + ".",
                    "Use an interval of the period's own fields.");
        }
        return step;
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
        Optional<Scalar> stratum = select.sample().flatMap(sampling::stratum).map(value -> lift.apply(select, value));
        if (stratum.isPresent() && select.distinct()) {
            context.unsupported(select, "A stratified SAMPLE of DISTINCT rows");
        }
        return source -> {
            Plan plan = pieces != null && list instanceof Scalar.Call call
                    ? new Plan.Unnest(
                            source,
                            call,
                            pieces.variable(),
                            context.bind(Scalar.of(0)).variable())
                    : source;
            return select.sample().isPresent() && !select.distinct()
                    ? sampling.of(plan, select.sample().get(), stratum)
                    : plan;
        };
    }

    Plan afterProjection(Plan projected, List<SortKey> order) {
        Plan plan = projected;
        if (select.distinct()) {
            if (plan.outputs().stream().anyMatch(column -> column.type().isLarge())) {
                context.typeError(
                        select,
                        ErrorCode.LARGE_OBJECT_AS_KEY,
                        "DISTINCT cannot compare a large object.",
                        "Cast it to VARCHAR first.");
            }
            plan = Plan.Aggregation.by(plan, plan.outputs(), List.of());
            plan = select.sample().isPresent()
                    ? sampling.of(plan, select.sample().get(), Optional.empty())
                    : plan;
        }
        plan = select.normalize().isPresent()
                ? normalize(plan, select.normalize().get())
                : plan;
        return select.top().isPresent() ? top(plan, select.top().get(), order) : plan;
    }

    private Plan top(Plan source, Select.Top top, List<SortKey> order) {
        BigDecimal amount = sampling.amount(top.count());
        if (top.percent() ? amount.compareTo(BigDecimal.valueOf(100)) > 0 : amount.scale() > 0) {
            context.error(
                    top,
                    ErrorCode.ILLEGAL_TOP,
                    "TOP takes a whole number, or a percentage up to 100.",
                    "Change the number.");
        }
        if (!top.percent() && (!top.withTies() || order.isEmpty())) {
            return new Plan.Limit(
                    source,
                    order,
                    amount.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue());
        }
        Scalar place = AggregateAnalyzer.rank(top.withTies() && !order.isEmpty() ? "RANK" : "ROW_NUMBER", order);
        Scalar limit = top.percent()
                ? Scalar.call(
                        "CEILING", SqlType.Number.FLOATING, sampling.share(top, amount.movePointLeft(2), List.of()))
                : Literals.number(amount.toPlainString());
        Windows windows = new Windows(context);
        Scalar kept = windows.extract(expressions.compare(top, "<=", place, limit));
        return new Plan.Filter(windows.over(source), kept);
    }

    private Plan normalize(Plan source, Select.Normalize normalize) {
        if (source.outputs().stream().anyMatch(column -> column.type().isLob())) {
            context.typeError(
                    normalize,
                    ErrorCode.LARGE_OBJECT_AS_KEY,
                    "NORMALIZE cannot compare a large object.",
                    "Cast it to VARCHAR first.");
        }
        Optional<Variable> found = source.outputs().stream()
                .filter(column -> column.type() instanceof SqlType.Period)
                .findFirst();
        if (found.isEmpty()) {
            if (!source.outputs().isEmpty() && !Context.anyUnknown(List.copyOf(source.outputs()))) {
                context.typeError(
                        normalize, ErrorCode.SYNTAX_ERROR, "NORMALIZE needs a period in the select list.", "Add one.");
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

    private Scalar valueAs(Expression written, SqlType type) {
        return context.coercions.implicit(written, expressions.value(written), type);
    }
}
