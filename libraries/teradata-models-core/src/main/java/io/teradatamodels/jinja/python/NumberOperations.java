package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.isTrue;

import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Undefined;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Arithmetic on ints, floats and Decimals. */
public final class NumberOperations {
    /** The precision of Python's Decimal. */
    private static final MathContext DECIMAL = new MathContext(28, RoundingMode.HALF_EVEN);

    private static final Pattern REAL = Pattern.compile("[-+]?(\\d++(_\\d++)*+\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

    private NumberOperations() {}

    public static boolean isNumber(@Nullable Object value) {
        return value instanceof Number || value instanceof Boolean;
    }

    public static boolean isReal(@Nullable Object value) {
        return value instanceof Double || value instanceof Float;
    }

    public static double real(@Nullable Object value) {
        return number(value).doubleValue();
    }

    /** The exact value of any number. */
    public static BigDecimal exact(@Nullable Object value) {
        Number number = number(value);
        if (number instanceof BigDecimal exact) {
            return exact;
        } else if (number instanceof BigInteger whole) {
            return new BigDecimal(whole);
        } else if (!isReal(number)) {
            return BigDecimal.valueOf(number.longValue());
        } else if (!Double.isFinite(number.doubleValue())) {
            throw error(Python.describe(number) + " has no digits.");
        }
        return new BigDecimal(number.doubleValue());
    }

    /** A number without its fraction. */
    public static BigInteger whole(@Nullable Object value) {
        return exact(value).toBigInteger();
    }

    /** The float that a text spells. */
    public static Optional<Double> parse(String written) {
        String text = written.strip().toLowerCase(Locale.ROOT);
        return switch (text) {
            case "inf", "+inf", "infinity" -> Optional.of(Double.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> Optional.of(Double.NEGATIVE_INFINITY);
            case "nan" -> Optional.of(Double.NaN);
            default ->
                REAL.matcher(text).matches() ? Optional.of(Double.valueOf(text.replace("_", ""))) : Optional.empty();
        };
    }

    private static Number number(@Nullable Object value) {
        if (value instanceof Number number) {
            return number;
        } else if (value instanceof Boolean flag) {
            return flag ? 1L : 0L;
        }
        throw error(Python.describe(Undefined.refuse(value)) + " is not a number.");
    }

    static int compare(@Nullable Object left, @Nullable Object right) {
        if (left instanceof Long first && right instanceof Long second) {
            return first.compareTo(second);
        }
        boolean finite = Double.isFinite(real(left)) && Double.isFinite(real(right));
        return finite || !(isReal(left) || isReal(right))
                ? exact(left).compareTo(exact(right))
                : Double.compare(real(left), real(right));
    }

    static Number apply(String operator, @Nullable Object left, @Nullable Object right) {
        boolean divides = operator.equals("/") || operator.equals("//") || operator.equals("%");
        if (divides && !isTrue(right)) {
            throw error("This divides by zero.");
        }
        if (isReal(left) || isReal(right)) {
            return onReals(operator, real(left), real(right));
        } else if (left instanceof BigDecimal || right instanceof BigDecimal) {
            BigDecimal result = onDecimals(operator, exact(left), exact(right));
            Sizes.weigh(result);
            return result;
        }
        return onIntegers(operator, whole(left), whole(right));
    }

    private static double onReals(String operator, double left, double right) {
        return switch (operator) {
            case "+" -> left + right;
            case "-" -> left - right;
            case "*" -> left * right;
            case "/" -> left / right;
            case "//" -> Math.rint((left - modulo(left, right)) / right);
            case "%" -> modulo(left, right);
            default -> Math.pow(left, right);
        };
    }

    /** The remainder has the sign of the divisor. */
    private static double modulo(double left, double right) {
        double rest = left % right;
        if (rest == 0) {
            return Math.copySign(0, right);
        }
        return (rest < 0) == (right < 0) ? rest : rest + right;
    }

    private static BigDecimal onDecimals(String operator, BigDecimal left, BigDecimal right) {
        return switch (operator) {
            case "+" -> left.add(right, DECIMAL);
            case "-" -> left.subtract(right, DECIMAL);
            case "*" -> left.multiply(right, DECIMAL);
            case "/" -> left.divide(right, DECIMAL);
            case "//" -> left.divide(right, 0, RoundingMode.DOWN);
            case "%" -> left.subtract(left.divide(right, 0, RoundingMode.DOWN).multiply(right));
            default ->
                right.stripTrailingZeros().scale() <= 0
                        ? left.pow(right.intValueExact(), DECIMAL)
                        : BigDecimal.valueOf(real(exact(Math.pow(left.doubleValue(), right.doubleValue()))));
        };
    }

    private static Number onIntegers(String operator, BigInteger left, BigInteger right) {
        return switch (operator) {
            case "+" -> Python.integer(left.add(right));
            case "-" -> Python.integer(left.subtract(right));
            case "*" -> Python.integer(left.multiply(right));
            case "/" ->
                Double.valueOf(new BigDecimal(left)
                        .divide(new BigDecimal(right), MathContext.DECIMAL128)
                        .doubleValue());
            case "//" -> Python.integer(floorQuotient(left, right));
            case "%" -> Python.integer(left.subtract(floorQuotient(left, right).multiply(right)));
            default -> power(left, right);
        };
    }

    private static BigInteger floorQuotient(BigInteger left, BigInteger right) {
        return new BigDecimal(left)
                .divide(new BigDecimal(right), 0, RoundingMode.FLOOR)
                .toBigInteger();
    }

    private static Number power(BigInteger base, BigInteger exponent) {
        if (exponent.signum() < 0) {
            return apply("/", 1L, power(base, exponent.negate()));
        }
        int times = Python.index(exponent);
        Sizes.checkDigits((base.abs().bitLength() - 1L) * times / 4);
        return Python.integer(base.pow(times));
    }

    /** Python's {@code round}, which keeps the kind of the number and takes a tie to the even digit. */
    public static Number round(@Nullable Object value, int places) {
        Sizes.checkDigits(Math.abs(places));
        BigDecimal rounded = exact(value).setScale(places, RoundingMode.HALF_EVEN);
        if (isReal(value)) {
            return Math.copySign(rounded.doubleValue(), real(value));
        }
        return value instanceof BigDecimal ? rounded : Python.integer(rounded.toBigInteger());
    }
}
