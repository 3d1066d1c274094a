package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A value or a condition. The grammar does not tell the two apart: refusing a condition where Teradata wants a value,
 * or the reverse, is left to analysis. Parentheses leave no node, and a node's span excludes those around it.
 */
public sealed interface Expression extends Node {
    /** An expression that is true, false or unknown. */
    sealed interface Condition extends Expression {}

    record NullLiteral(Span span) implements Expression {}

    /** An unsigned number as written: {@code 7}, {@code 7.}, {@code .5} or {@code 1E3}. */
    record NumberLiteral(Span span, String text) implements Expression {}

    /** Adjacent segments are joined, and Unicode and hexadecimal forms decoded. */
    record StringLiteral(Span span, String value) implements Expression {}

    /** {@code '0AFF'XB}; {@code varying} for {@code XBV}. The digits are upper case and even in number. */
    record BytesLiteral(Span span, String hexadecimal, boolean varying) implements Expression {}

    /** {@code DATE '2024-01-31'} and its kin. The text has not been checked. */
    record TemporalLiteral(Span span, Kind kind, String text) implements Expression {
        public enum Kind {
            DATE,
            TIME,
            TIMESTAMP,
            PERIOD
        }
    }

    /** {@code INTERVAL -'1 02' DAY TO HOUR}. The type's precisions are those of the digits in the text. */
    record IntervalLiteral(Span span, boolean negative, String text, SqlType.Interval type) implements Expression {}

    /** A {@code ?}, counted from 0 across the request. */
    record Parameter(Span span, int index) implements Expression {}

    /** {@code :name}, in a macro or after USING. */
    record NamedParameter(Span span, Identifier name) implements Expression {}

    /**
     * Names joined by dots. Only analysis can tell {@code db.t.c} from JSON's {@code doc.buyer.town}, so there may be
     * any number of parts.
     */
    record ColumnReference(Span span, List<Identifier> parts) implements Expression {
        public Identifier last() {
            return parts.get(parts.size() - 1);
        }
    }

    /** JSON dot notation or an array element, from the first step that is more than a plain name after a column. */
    record PathAccess(Span span, Expression target, List<PathStep> steps) implements Expression {}

    /** A step in JSONPath's spelling, without quotes: {@code .a}, {@code ..a}, {@code .*}, {@code [0]}, {@code [1:3]}. */
    record PathStep(Span span, String text) implements Node {}

    /** {@code *} or {@code t.*} as a function's argument, as in {@code COUNT(*)}. */
    record Star(Span span, List<Identifier> qualifier) implements Expression {}

    /** DEFAULT, or {@code DEFAULT(column)}. */
    record Default(Span span, Optional<Identifier> column) implements Expression {}

    /**
     * A keyword that is a value: CURRENT_DATE, CURRENT_TIME, CURRENT_TIMESTAMP, DATE, TIME, USER, CURRENT_USER,
     * DATABASE, SESSION, ACCOUNT, ROLE, CURRENT_ROLE, PROFILE, UNTIL_CHANGED, UNTIL_CLOSED, TEMPORAL_DATE,
     * TEMPORAL_TIMESTAMP or SAMPLEID.
     */
    record BuiltIn(Span span, String keyword, OptionalInt precision) implements Expression {}

    /** A leading plus or minus. */
    record Signed(Span span, boolean negative, Expression operand) implements Expression {}

    record Binary(Span span, Operator operator, Expression left, Expression right) implements Expression {
        public enum Operator {
            ADD,
            SUBTRACT,
            MULTIPLY,
            DIVIDE,
            MOD,
            POWER,
            P_INTERSECT,
            P_NORMALIZE,
            LDIFF,
            RDIFF
        }
    }

    record Concatenation(Span span, List<Expression> operands) implements Expression {}

    /** {@code (a - b) DAY(4) TO SECOND}. The operand is whatever stood in the parentheses. */
    record IntervalQualified(Span span, Expression operand, SqlType.Interval type) implements Expression {}

    /** {@code x AT TIME ZONE zone}; no zone means AT LOCAL. */
    record AtTimeZone(Span span, Expression operand, Optional<Expression> zone) implements Expression {}

    /**
     * CAST, TRYCAST, or Teradata's {@code x (type, attributes)}. With attributes alone, as in {@code x (FORMAT '99')},
     * there is no type. CHARACTER SET and CASESPECIFIC are folded into a character type when one is given.
     */
    record Cast(Span span, Style style, Expression operand, Optional<SqlType> type, List<Attribute> attributes)
            implements Expression {
        public enum Style {
            CAST,
            TRYCAST,
            TERADATA
        }
    }

    record Case(Span span, Optional<Expression> operand, List<When> branches, Optional<Expression> otherwise)
            implements Expression {}

    record When(Span span, Expression test, Expression result) implements Node {}

    /**
     * A call of any function. Keyword forms arrive as plain arguments: {@code SUBSTRING(s FROM a FOR b)} as (s, a, b),
     * {@code POSITION(a IN b)} as (a, b). BEGIN, END, LAST, PERIOD, TYPE, COALESCE and the like are calls too.
     *
     * @param order the ORDER BY of WITHIN GROUP, or inside XMLAGG; for the old {@code RANK(x DESC)}, {@code CSUM(x, y
     *     DESC)} and their kin, the sort keys, which are then not among the arguments
     * @param returns a RETURNS clause
     */
    record FunctionCall(
            Span span,
            ObjectName name,
            boolean distinct,
            List<Expression> arguments,
            List<SortItem> order,
            boolean ignoreNulls,
            Optional<Window> window,
            Optional<SqlType> returns)
            implements Expression {}

    /** {@code x AS name} as an argument, as in JSON_COMPOSE and NEW VARIANT_TYPE. */
    record NamedArgument(Span span, Expression value, Identifier name) implements Expression {}

    /** {@code doc.JSONExtractValue('$.a')}. */
    record MethodCall(Span span, Expression target, Identifier method, List<Expression> arguments)
            implements Expression {}

    /** {@code NEW JSON('{}')}. A trailing LATIN, UNICODE, BSON or UBJSON argument is dropped. */
    record New(Span span, ObjectName type, List<Expression> arguments) implements Expression {}

    /** The field is YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, TIMEZONE_HOUR or TIMEZONE_MINUTE. */
    record Extract(Span span, String field, Expression operand) implements Expression {}

    record Trim(Span span, Side side, Optional<Expression> character, Expression operand) implements Expression {
        public enum Side {
            BOTH,
            LEADING,
            TRAILING
        }
    }

    /** TRANSLATE, or TRANSLATE_CHK when {@code check}. The translation is in upper case, as LATIN_TO_UNICODE. */
    record Translate(Span span, boolean check, Expression operand, String translation, boolean withError)
            implements Expression {}

    /** {@code INTERVAL(period) DAY(4)}. */
    record PeriodDuration(Span span, Expression period, SqlType.Interval type) implements Expression {}

    /** {@code RANGE_N(x BETWEEN ranges, extras)}. */
    record RangeN(Span span, Expression operand, List<Range> ranges, List<ExtraPartition> extras)
            implements Expression {}

    /** A bound of {@code *} is a {@link Star}. With no end, the range runs up to the start of the next. */
    record Range(Span span, Expression start, Optional<Expression> end, Optional<Expression> each) implements Node {}

    record CaseN(Span span, List<Expression> conditions, List<ExtraPartition> extras) implements Expression {}

    /** The partitions of RANGE_N and CASE_N that take what the others do not. */
    enum ExtraPartition {
        NO_MATCH,
        UNKNOWN,
        NO_MATCH_OR_UNKNOWN
    }

    /** A valid form that we step over and know only by name, such as XMLELEMENT. */
    record Unread(Span span, String construct) implements Expression {}

    record Subquery(Span span, Query query) implements Expression {}

    /** Two or more values in parentheses. */
    record Row(Span span, List<Expression> values) implements Expression {}

    record And(Span span, List<Expression> operands) implements Condition {}

    record Or(Span span, List<Expression> operands) implements Condition {}

    record Not(Span span, Expression operand) implements Condition {}

    enum Comparator {
        EQUAL,
        NOT_EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL
    }

    /** SOME is read as ANY. */
    enum Quantifier {
        ANY,
        ALL
    }

    record Comparison(Span span, Comparator comparator, Expression left, Expression right) implements Condition {}

    /** {@code x > ALL (1, 2)}. A subquery is the only element of {@code values}, as a {@link Subquery}. */
    record QuantifiedComparison(
            Span span, Comparator comparator, Quantifier quantifier, Expression left, List<Expression> values)
            implements Condition {}

    record Between(Span span, boolean negated, Expression operand, Expression low, Expression high)
            implements Condition {}

    record InList(Span span, boolean negated, Expression operand, List<Expression> values) implements Condition {}

    record InQuery(Span span, boolean negated, Expression operand, Query query) implements Condition {}

    /** With no quantifier there is one pattern. With one, a subquery is the only pattern, as a {@link Subquery}. */
    record Like(
            Span span,
            boolean negated,
            Expression operand,
            Optional<Quantifier> quantifier,
            List<Expression> patterns,
            Optional<Expression> escape)
            implements Condition {}

    record IsNull(Span span, boolean negated, Expression operand) implements Condition {}

    /** {@code END(p) IS UNTIL_CHANGED}, or UNTIL_CLOSED when {@code closed}. */
    record IsUntil(Span span, boolean negated, Expression operand, boolean closed) implements Condition {}

    record Exists(Span span, Query query) implements Condition {}

    /** The operands of OVERLAPS may be {@link Row}s of a start and an end. */
    record PeriodPredicate(Span span, boolean negated, Operator operator, Expression left, Expression right)
            implements Condition {
        public enum Operator {
            OVERLAPS,
            CONTAINS,
            MEETS,
            EQUALS,
            PRECEDES,
            SUCCEEDS,
            IMMEDIATELY_PRECEDES,
            IMMEDIATELY_SUCCEEDS
        }
    }
}
