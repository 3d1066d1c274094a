package io.teradatamodels.jinja.velocity;

import static io.teradatamodels.jinja.velocity.Operators.compare;
import static io.teradatamodels.jinja.velocity.Operators.contains;
import static io.teradatamodels.jinja.velocity.Operators.decimal;
import static io.teradatamodels.jinja.velocity.Operators.equal;
import static io.teradatamodels.jinja.velocity.Operators.isNumeric;
import static io.teradatamodels.jinja.velocity.Operators.isTrue;
import static io.teradatamodels.jinja.velocity.Operators.refuse;
import static io.teradatamodels.jinja.velocity.Operators.remainder;
import static io.teradatamodels.jinja.velocity.Operators.string;

import io.teradatamodels.jinja.BareWords;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Jinja's tests, as in {@code value is defined}. */
public final class ValueTests {

    private ValueTests() {}

    /** A test by its name, and perhaps its argument. With neither, whether the value is true. */
    public static boolean is(@Nullable Object value, @Nullable Object... test) {
        Object other = test.length > 1 ? test[1] : null;
        return switch (test.length == 0 ? "" : string(test[0])) {
            case "" -> isTrue(value);
            case "none", "undefined" -> BareWords.isNothing(value);
            case "defined" -> value != null;
            case "string" -> value instanceof String;
            case "number" -> isNumeric(value);
            case "integer" -> value instanceof Number && decimal(value).scale() == 0;
            case "float" -> value instanceof Number && decimal(value).scale() != 0;
            case "boolean" -> BareWords.asBooleanIfSpelt(value) instanceof Boolean;
            case "true" -> Boolean.TRUE.equals(BareWords.asFlag(value));
            case "false" -> Boolean.FALSE.equals(BareWords.asFlag(value));
            case "mapping" -> value instanceof Map;
            case "iterable", "sequence" ->
                value instanceof Map || value instanceof Collection || value instanceof String;
            case "even" -> equal(remainder(value, 2), 0);
            case "odd" -> equal(remainder(value, 2), 1);
            case "divisibleby" -> equal(remainder(value, other), 0);
            case "in" -> contains(other, value);
            case "eq", "equalto", "==" -> equal(value, other);
            case "sameas" -> Objects.equals(value, other);
            case "ne", "!=" -> !equal(value, other);
            case "gt", "greaterthan", ">" -> compare(value, other) > 0;
            case "ge", ">=" -> compare(value, other) >= 0;
            case "lt", "lessthan", "<" -> compare(value, other) < 0;
            case "le", "<=" -> compare(value, other) <= 0;
            default -> throw refuse("There is no test '" + test[0] + "'.");
        };
    }
}
