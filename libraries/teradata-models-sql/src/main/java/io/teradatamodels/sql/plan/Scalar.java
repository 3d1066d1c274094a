package io.teradatamodels.sql.plan;

import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A typed value or condition. Every implicit conversion is a {@link Cast}, and shorthands such as BETWEEN, DECODE and
 * reused aliases have been written out. Equal expressions are equal records, which is how GROUP BY finds its keys.
 */
public sealed interface Scalar
        permits Variable,
                Scalar.Null,
                Scalar.Literal,
                Scalar.Cast,
                Scalar.Call,
                Scalar.Subquery,
                Scalar.Aggregate,
                Scalar.Window {
    /** The type of what could not be resolved. No rule is checked against it. */
    SqlType UNKNOWN = new SqlType.Other("UNKNOWN");

    /** The type of a condition, which Teradata does not let stand as a value. */
    SqlType TRUTH = new SqlType.Other("TRUTH");

    SqlType type();

    /** The FORMAT that the value carries, if it is not its type's default. */
    default Optional<String> format() {
        return Optional.empty();
    }

    /** This expression with each of its direct operands changed. */
    default Scalar map(UnaryOperator<Scalar> change) {
        return this;
    }

    /** The operands that {@link #map} changes. */
    default List<Scalar> operands() {
        return List.of();
    }

    default boolean contains(Predicate<Scalar> test) {
        if (test.test(this)) {
            return true;
        }
        List<Scalar> operands = operands();
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i).contains(test)) {
                return true;
            }
        }
        return false;
    }

    static Literal of(long number) {
        return new Literal(
                number == (int) number ? SqlType.Integral.INTEGER : SqlType.Integral.BIGINT, Long.toString(number));
    }

    static Call call(String function, SqlType type, Scalar... arguments) {
        return new Call(function, List.of(arguments), type);
    }

    record Null(SqlType type) implements Scalar {}

    /** A constant, as it stands between a literal's quotes. Bytes are in hexadecimal. */
    record Literal(SqlType type, String text) implements Scalar {
        @Override
        public Optional<String> format() {
            return type == SqlType.Simple.DATE ? Optional.of("YYYY-MM-DD") : Optional.empty();
        }
    }

    /** A conversion. Text is read by the cast's own format, and written by the operand's. */
    record Cast(Scalar operand, SqlType type, Optional<String> format, Kind kind) implements Scalar {
        public enum Kind {
            /** CAST. A number becomes left-justified text; in ANSI mode, cutting text is an error. */
            EXPLICIT,
            /** TRYCAST: NULL where CAST would fail. */
            TRY,
            /** {@code x (type)}, or added for an operator. A number keeps its leading blanks, and text is cut silently. */
            IMPLICIT,
            /** Storing in a column. As {@link #IMPLICIT}, except that in ANSI mode cutting text is an error. */
            ASSIGNMENT
        }

        @Override
        public Scalar map(UnaryOperator<Scalar> change) {
            return new Cast(change.apply(operand), type, format, kind);
        }

        @Override
        public List<Scalar> operands() {
            return List.of(operand);
        }
    }

    /**
     * An operator or a function, by its symbol or its name in upper case. CASE takes pairs of a condition and a result,
     * and then the result for no match. Text compares without regard to case only if no operand is case-specific.
     */
    record Call(String function, List<Scalar> arguments, SqlType type) implements Scalar {
        @Override
        public Scalar map(UnaryOperator<Scalar> change) {
            return new Call(function, arguments.stream().map(change).toList(), type);
        }

        @Override
        public List<Scalar> operands() {
            return arguments;
        }
    }

    /**
     * A query inside an expression.
     *
     * @param operator VALUE, EXISTS, or a comparison that must hold between {@code values} and any row
     */
    record Subquery(String operator, List<Scalar> values, Plan query, SqlType type) implements Scalar {
        @Override
        public Scalar map(UnaryOperator<Scalar> change) {
            return new Subquery(operator, values.stream().map(change).toList(), query, type);
        }

        @Override
        public List<Scalar> operands() {
            return values;
        }
    }

    /** An aggregate, whose {@code order} holds the keys of WITHIN GROUP. */
    record Aggregate(String function, boolean distinct, List<Scalar> arguments, List<SortKey> order, SqlType type)
            implements Scalar {
        public static Aggregate of(String function, SqlType type, Scalar... arguments) {
            return new Aggregate(function, false, List.of(arguments), List.of(), type);
        }

        @Override
        public Optional<String> format() {
            return function.equals("MIN") || function.equals("MAX")
                    ? arguments.get(0).format()
                    : Optional.empty();
        }

        @Override
        public Aggregate map(UnaryOperator<Scalar> change) {
            return new Aggregate(
                    function,
                    distinct,
                    arguments.stream().map(change).toList(),
                    order.stream().map(key -> key.map(change)).toList(),
                    type);
        }

        @Override
        public List<Scalar> operands() {
            return order.isEmpty()
                    ? arguments
                    : Stream.concat(arguments.stream(), order.stream().map(SortKey::value))
                            .toList();
        }
    }

    /** An aggregate or a ranking function over a window. RESET WHEN has become a further partition key. */
    record Window(Aggregate call, boolean ignoreNulls, List<Scalar> partition, List<SortKey> order, Frame frame)
            implements Scalar {
        /** ROWS BETWEEN, as offsets from the current row: negative precedes, and empty is unbounded. */
        public record Frame(OptionalLong start, OptionalLong end) {
            public static final Frame WHOLE = new Frame(OptionalLong.empty(), OptionalLong.empty());

            public static Frame upTo(long end) {
                return new Frame(OptionalLong.empty(), OptionalLong.of(end));
            }
        }

        @Override
        public SqlType type() {
            return call.type();
        }

        @Override
        public Scalar map(UnaryOperator<Scalar> change) {
            return new Window(
                    call.map(change),
                    ignoreNulls,
                    partition.stream().map(change).toList(),
                    order.stream().map(key -> key.map(change)).toList(),
                    frame);
        }

        @Override
        public List<Scalar> operands() {
            return Stream.of(
                            call.operands().stream(),
                            partition.stream(),
                            order.stream().map(SortKey::value))
                    .flatMap(Function.identity())
                    .toList();
        }
    }
}
