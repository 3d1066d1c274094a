package io.teradatamodels.jinja.filter;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.str;

import io.teradatamodels.jinja.BareWords;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.Generator;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.python.Comparisons;
import io.teradatamodels.jinja.python.NumberOperations;
import io.teradatamodels.jinja.python.TextMethods;
import io.teradatamodels.jinja.python.ValueOperations;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Jinja's tests, as in {@code value is defined}. */
public final class Tests {
    private Tests() {}

    public static boolean passes(@Nullable Object value, String name, CallArguments given) {
        Predicate<@Nullable Object> test = find(name, given);
        if (test == null) {
            throw error("There is no test '" + name + "'.");
        }
        return test.test(value);
    }

    private static @Nullable Predicate<@Nullable Object> find(String name, CallArguments given) {
        return switch (name) {
            case "defined" -> value -> !(value instanceof Undefined);
            case "undefined" -> Undefined.class::isInstance;
            case "none" -> BareWords::isNothing;
            case "boolean" -> value -> BareWords.asBooleanIfSpelt(value) instanceof Boolean;
            case "true" -> value -> Boolean.TRUE.equals(BareWords.asFlag(value));
            case "false" -> value -> Boolean.FALSE.equals(BareWords.asFlag(value));
            case "string" -> String.class::isInstance;
            case "number" -> NumberOperations::isNumber;
            case "integer" -> value -> Python.isInteger(value) && !(value instanceof Boolean);
            case "float" -> NumberOperations::isReal;
            case "mapping" ->
                value -> value instanceof Map || (value instanceof JinjaObject object && object.isMapping());
            case "iterable" -> Python::isIterable;
            case "sequence" ->
                value -> Python.isIterable(value) && !(value instanceof Set) && !(value instanceof Generator);
            case "callable" -> value -> value instanceof JinjaFunction || value instanceof Undefined;
            case "lower" -> value -> TextMethods.isLower(str(value));
            case "upper" -> value -> TextMethods.isUpper(str(value));
            case "escaped" -> value -> false;
            case "filter" -> value -> Filter.find(str(value)) != null;
            case "test" -> value -> find(str(value), given) != null;
            case "even" -> value -> leaves(value, 2L, 0);
            case "odd" -> value -> leaves(value, 2L, 1);
            case "divisibleby" -> value -> leaves(value, given.require(0, "num"), 0);
            case "sameas" -> value -> isSame(value, given.require(0, "other"));
            case "in" -> value -> Comparisons.contains(given.require(0, "seq"), value);
            case "eq", "equalto", "==" -> comparison("==", given);
            case "ne", "!=" -> comparison("!=", given);
            case "gt", "greaterthan", ">" -> comparison(">", given);
            case "ge", ">=" -> comparison(">=", given);
            case "lt", "lessthan", "<" -> comparison("<", given);
            case "le", "<=" -> comparison("<=", given);
            default -> null;
        };
    }

    private static Predicate<@Nullable Object> comparison(String operator, CallArguments given) {
        return value -> Comparisons.holds(operator, value, given.require(0, "other"));
    }

    private static boolean leaves(@Nullable Object value, @Nullable Object divisor, long remainder) {
        return Comparisons.equal(ValueOperations.apply("%", value, divisor), remainder);
    }

    @SuppressWarnings("ReferenceEquality") // The test asks for identity.
    private static boolean isSame(@Nullable Object value, @Nullable Object other) {
        if (value instanceof Integer || other instanceof Integer) {
            return Python.isInteger(value)
                    && Python.isInteger(other)
                    && str(value).equals(str(other));
        }
        return (value instanceof String || NumberOperations.isNumber(value))
                ? Objects.equals(value, other)
                : value == other;
    }
}
