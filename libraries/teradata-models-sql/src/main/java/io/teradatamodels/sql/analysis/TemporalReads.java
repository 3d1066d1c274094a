package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.analysis.Catalog.Period.Role;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Binding;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.syntax.TimeQualifier;
import io.teradatamodels.sql.syntax.TimeQualifier.Dimension;
import io.teradatamodels.sql.syntax.TimeQualifier.Kind;
import io.teradatamodels.sql.syntax.Window;
import io.teradatamodels.sql.types.CommonTypes;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Chooses the rows of a temporal table that a query means, and the columns that its star shows.
 *
 * <p>Where no qualifier says, a valid time that is a column of its own is read as CURRENT, as in Teradata's own temporal tables. One that
 * PERIOD FOR derives is read whole, as in ANSI's.
 */
record TemporalReads(Context context, Scope scope) {
    Plan read(Node where, Catalog.Table table, Plan.Scan scan, List<TimeQualifier> ofTable) {
        List<Scalar> conditions = new ArrayList<>();
        List<Binding> derived = new ArrayList<>();
        for (Catalog.Period period : table.periods()) {
            PeriodBounds bounds = PeriodBounds.of(period, scan.outputs());
            if (period.isDerived()) {
                Variable column = context.variable(period.name(), bounds.period());
                derived.add(new Binding(column, bounds.period()));
                context.unlisted.add(column);
            }
            if (period.role() == Role.PLAIN) {
                continue;
            }
            Optional<TimeQualifier> ofStatement = qualifier(context.timeQualifiers, period);
            Optional<TimeQualifier> stated = qualifier(ofTable, period).or(() -> ofStatement);
            TimeQualifier qualifier = stated.orElseGet(() -> implied(where, period));
            condition(qualifier, period, bounds).ifPresent(conditions::add);
            boolean ansi = period.role() == Role.SYSTEM_TIME
                    || (period.role() == Role.VALID_TIME && period.isDerived() && ofStatement.isEmpty());
            if (!ansi && !readsAll(qualifier)) {
                scan.outputs().stream()
                        .filter(column -> period.columns().contains(column.name()))
                        .forEach(context.unlisted::add);
            }
        }
        Plan rows = conditions.isEmpty() ? scan : new Plan.Filter(scan, ConditionAnalyzer.and(conditions));
        return derived.isEmpty() ? rows : new Plan.Extend(rows, derived);
    }

    static Optional<TimeQualifier> qualifier(List<TimeQualifier> qualifiers, Catalog.Period period) {
        return qualifiers.stream()
                .filter(qualifier -> qualifier.isIn(period.isKept() ? Dimension.TRANSACTIONTIME : Dimension.VALIDTIME))
                .findFirst();
    }

    static TimeQualifier implied(Node where, Catalog.Period period) {
        return new TimeQualifier(
                where.span(),
                Dimension.BOTH,
                period.isKept() || !period.isDerived() ? Kind.CURRENT : Kind.NONSEQUENCED,
                List.of());
    }

    static boolean readsAll(TimeQualifier qualifier) {
        return qualifier.kind() == Kind.NONSEQUENCED || qualifier.kind() == Kind.NONTEMPORAL;
    }

    /** Refuses the qualifiers that we do not follow on any table. */
    static void check(Context context, List<TimeQualifier> qualifiers) {
        for (TimeQualifier qualifier : qualifiers) {
            if (qualifier.kind() == Kind.SNAPSHOT
                    || (qualifier.kind() == Kind.SEQUENCED && qualifier.dimension() != Dimension.VALIDTIME)) {
                context.unsupported(qualifier, qualifier.words());
            } else if ((qualifier.kind() == Kind.NONSEQUENCED || qualifier.kind() == Kind.CURRENT)
                    && !qualifier.bounds().isEmpty()) {
                context.unsupported(qualifier, qualifier.words() + " with a period");
            }
        }
    }

    private Optional<Scalar> condition(TimeQualifier qualifier, Catalog.Period period, PeriodBounds row) {
        return switch (qualifier.kind()) {
            case NONSEQUENCED, NONTEMPORAL, SNAPSHOT -> Optional.empty();
            case CURRENT -> Optional.of(period.isKept() ? row.isOpen() : row.contains(PeriodBounds.now(row.element())));
            case AS_OF ->
                Optional.of(both(compare(qualifier, row.begin(), "<=", 0), compare(qualifier, row.end(), ">", 0)));
            case BETWEEN ->
                Optional.of(both(compare(qualifier, row.begin(), "<=", 1), compare(qualifier, row.end(), ">", 0)));
            case FROM_TO ->
                Optional.of(both(compare(qualifier, row.begin(), "<", 1), compare(qualifier, row.end(), ">", 0)));
            case CONTAINED_IN ->
                Optional.of(both(compare(qualifier, row.begin(), ">=", 0), compare(qualifier, row.end(), "<=", 1)));
            case SEQUENCED -> {
                PeriodBounds shown = applicability(context, qualifier, row.element())
                        .map(row::intersection)
                        .orElse(row);
                scope.validTimes.add(shown);
                yield Optional.of(shown.isNotEmpty());
            }
        };
    }

    private static Scalar both(Scalar first, Scalar second) {
        return ConditionAnalyzer.and(List.of(first, second));
    }

    /** Beside a timestamp, a date is its first moment. */
    private Scalar compare(TimeQualifier qualifier, Scalar bound, String operator, int place) {
        ExpressionAnalyzer expressions = new ExpressionAnalyzer(context, Scope.root());
        Scalar moment = expressions.value(qualifier.bounds().get(place));
        return expressions.compare(
                qualifier,
                operator,
                bound,
                moment.type() == SqlType.Simple.DATE
                        ? context.coercions.implicit(qualifier, moment, bound.type())
                        : moment);
    }

    /** The period that a SEQUENCED qualifier is limited to, in the type of a table's own. */
    static Optional<PeriodBounds> applicability(Context context, TimeQualifier qualifier, SqlType element) {
        ExpressionAnalyzer expressions = new ExpressionAnalyzer(context, Scope.root());
        List<Scalar> given = qualifier.bounds().stream()
                .map(bound -> isOpenEnd(bound) ? PeriodBounds.forever(element) : expressions.value(bound))
                .toList();
        if (given.size() == 2) {
            // The period is made first, since making it checks that it ends after it begins.
            return Optional.of(PeriodBounds.of(new PeriodBounds(given.get(0), given.get(1))
                    .as(element, context, qualifier)
                    .period()));
        }
        if (given.size() == 1 && !(given.get(0).type() instanceof SqlType.Period) && !Context.anyUnknown(given)) {
            context.typeError(
                    qualifier,
                    ErrorCode.SYNTAX_ERROR,
                    "SEQUENCED VALIDTIME takes a period.",
                    "Write PERIOD(start, end), or VALIDTIME AS OF.");
        }
        return given.stream().findFirst().map(period -> PeriodBounds.of(period).as(element, context, qualifier));
    }

    static boolean isOpenEnd(Expression written) {
        return written instanceof Expression.BuiltIn builtIn
                && builtIn.keyword().startsWith("UNTIL_");
    }

    /** The time for which the rows that a SEQUENCED query joins all hold, if it has read any. */
    Optional<PeriodBounds> sharedTime(Select select) {
        if (scope.validTimes.isEmpty()) {
            return Optional.empty();
        }
        boolean outerJoin = select.findAll(TableReference.Join.class).stream()
                .anyMatch(join ->
                        join.kind() != TableReference.Join.Kind.INNER && join.kind() != TableReference.Join.Kind.CROSS);
        boolean combinesRows = select.distinct()
                || select.normalize().isPresent()
                || !select.groupBy().isEmpty()
                || Analyzer.aggregates(select)
                || !select.findAll(Window.class).isEmpty();
        if (outerJoin || combinesRows) {
            context.unsupported(
                    select, "SEQUENCED VALIDTIME with an outer join, DISTINCT, NORMALIZE, an aggregate or a window");
        }
        SqlType element = scope.validTimes.stream()
                .map(PeriodBounds::element)
                .reduce((first, second) -> first == SqlType.Simple.DATE
                        ? second
                        : CommonTypes.wider(first, second).orElse(first))
                .orElseThrow();
        return scope.validTimes.stream()
                .map(bounds -> bounds.as(element, context, select))
                .reduce(PeriodBounds::intersection);
    }
}
