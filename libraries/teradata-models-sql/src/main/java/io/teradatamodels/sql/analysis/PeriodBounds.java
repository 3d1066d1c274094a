package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;

/** The two ends of a period, whether it is a column, is derived from two, or is written in a qualifier. The end is exclusive. */
record PeriodBounds(Scalar begin, Scalar end) {
    static PeriodBounds of(Scalar period) {
        SqlType element = period.type() instanceof SqlType.Period known ? known.element() : Scalar.UNKNOWN;
        return new PeriodBounds(Scalar.call("BEGIN", element, period), Scalar.call("END", element, period));
    }

    /** Those of a table's period, given the table's columns. */
    static PeriodBounds of(Catalog.Period period, List<Variable> columns) {
        List<Variable> own = period.columns().stream()
                .flatMap(name -> columns.stream().filter(column -> column.name().equals(name)))
                .toList();
        return period.isDerived() ? new PeriodBounds(own.get(0), own.get(1)) : of(own.get(0));
    }

    static PeriodBounds fromNowOn(SqlType element) {
        return new PeriodBounds(now(element), forever(element));
    }

    static Scalar now(SqlType element) {
        return Scalar.call("NOW", element);
    }

    static Scalar forever(SqlType element) {
        return Scalar.call("UNTIL_CHANGED", element);
    }

    static Scalar test(Scalar left, String operator, Scalar right) {
        return Scalar.call(operator, Scalar.TRUTH, left, right);
    }

    SqlType element() {
        return begin.type();
    }

    Scalar period() {
        return Scalar.call("PERIOD", new SqlType.Period(element()), begin, end);
    }

    /** An open end stays open in a finer type. */
    PeriodBounds as(SqlType element, Context context, Node where) {
        if (element().equals(element) && end.type().equals(element)) {
            return this;
        }
        Scalar converted = context.coercions.implicit(where, end, element);
        Scalar open = end.type().isTemporal()
                ? Scalar.call("CASE", element, test(end, "=", forever(end.type())), forever(element), converted)
                : converted;
        return new PeriodBounds(context.coercions.implicit(where, begin, element), open);
    }

    Scalar isOpen() {
        return test(end, "=", forever(element()));
    }

    Scalar isNotEmpty() {
        return test(begin, "<", end);
    }

    Scalar contains(Scalar moment) {
        return ConditionAnalyzer.and(List.of(test(begin, "<=", moment), test(moment, "<", end)));
    }

    Scalar overlaps(PeriodBounds other) {
        return ConditionAnalyzer.and(List.of(test(begin, "<", other.end), test(other.begin, "<", end)));
    }

    PeriodBounds intersection(PeriodBounds other) {
        return new PeriodBounds(
                Scalar.call("CASE", element(), test(begin, "<", other.begin), other.begin, begin),
                Scalar.call("CASE", element(), test(other.end, "<", end), other.end, end));
    }
}
