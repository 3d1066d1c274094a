package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.str;

import io.teradatamodels.jinja.Python;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.temporal.Temporal;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** How one value is written, in the terms of Python's format specification: {@code [[fill]align][sign][#][0][width][,][.precision][type]}. */
record FormatSpec(
        String fill,
        String align,
        String sign,
        boolean alternate,
        int width,
        String grouping,
        int precision,
        String type) {
    private static final Pattern SYNTAX = Pattern.compile(
            "(?s)(?:(.)?([<>=^]))?([-+ ]?)(#?)(0?)(\\d{0,9})([,_]?)(?:\\.(\\d{1,4}))?([bcdeEfFgGnosxX%]?)");
    private static final int USUAL_PRECISION = 6;

    /** Python's {@code format(value, specification)}. */
    static String format(@Nullable Object value, String specification) {
        if (specification.isEmpty()) {
            return str(value);
        } else if (value instanceof Temporal moment) {
            return MomentFormats.format(moment, specification);
        }
        Matcher parts = SYNTAX.matcher(specification);
        if (!parts.matches()) {
            throw error("'" + specification + "' is not a format.");
        }
        boolean zeros = !parts.group(5).isEmpty();
        return new FormatSpec(
                        Objects.requireNonNullElse(parts.group(1), zeros ? "0" : " "),
                        Objects.requireNonNullElse(
                                parts.group(2), zeros && NumberOperations.isNumber(value) ? "=" : ""),
                        parts.group(3),
                        !parts.group(4).isEmpty(),
                        Integer.parseInt("0" + parts.group(6)),
                        parts.group(7),
                        parts.group(8) == null ? -1 : Integer.parseInt(parts.group(8)),
                        parts.group(9))
                .write(value);
    }

    String write(@Nullable Object value) {
        if (type.equals("c")) {
            return aligned(value instanceof String text ? text : character(Python.index(value)), '>');
        } else if (type.equals("s") || (type.isEmpty() && !NumberOperations.isNumber(value))) {
            return aligned(precision < 0 ? str(value) : StringUtils.left(str(value), precision), '<');
        }
        double real = NumberOperations.real(value);
        boolean special = NumberOperations.isReal(value) && !Double.isFinite(real);
        String digits = special ? str(Math.abs(real)) : grouped(digits(value));
        String prefix = (Math.copySign(1, real) < 0 ? "-" : sign.replace("-", ""))
                + (alternate && type.matches("[boxX]") ? "0" + type : "");
        digits = type.matches("[EFGX]") ? digits.toUpperCase(Locale.ROOT) : digits;
        return align.equals("=")
                ? prefix + TextMethods.pad(digits, '>', width - prefix.length(), fill)
                : aligned(prefix + digits, '>');
    }

    private static String character(int code) {
        if (!Character.isValidCodePoint(code)) {
            throw error(code + " is not the code of a character.");
        }
        return Character.toString(code);
    }

    private String aligned(String text, char usual) {
        return TextMethods.pad(text, align.isEmpty() ? usual : align.charAt(0), width, fill);
    }

    private String digits(@Nullable Object value) {
        BigDecimal size = NumberOperations.exact(value).abs();
        int places = precision < 0 ? USUAL_PRECISION : precision;
        return switch (type) {
            case "d" -> StringUtils.leftPad(size.toBigInteger().toString(), precision, '0');
            case "b" -> size.toBigInteger().toString(2);
            case "o" -> size.toBigInteger().toString(8);
            case "x", "X" -> size.toBigInteger().toString(16);
            case "f", "F" -> fixed(size, places);
            case "%" ->
                fixed(
                                NumberOperations.isReal(value)
                                        ? NumberOperations.exact(size.doubleValue() * 100)
                                        : size.movePointRight(2),
                                places)
                        + "%";
            case "e", "E" -> scientific(rounded(size, places + 1), places);
            case "n" -> NumberOperations.isReal(value) ? general(size, Math.max(1, places)) : size.toString();
            case "g", "G" -> general(size, Math.max(1, places));
            default -> plain(value, size);
        };
    }

    private String plain(@Nullable Object value, BigDecimal size) {
        if (precision < 0) {
            return NumberOperations.isReal(value) ? str(size.doubleValue()) : size.toString();
        }
        String digits = general(size, Math.max(1, precision));
        return StringUtils.isNumeric(digits) ? digits + ".0" : digits;
    }

    private static BigDecimal rounded(BigDecimal size, int digits) {
        return size.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
    }

    private static int exponent(BigDecimal size) {
        return size.precision() - size.scale() - 1;
    }

    private static String fixed(BigDecimal size, int places) {
        return size.setScale(places, RoundingMode.HALF_EVEN).toPlainString();
    }

    private static String scientific(BigDecimal size, int places) {
        return fixed(size.movePointLeft(exponent(size)), places) + String.format(Locale.ROOT, "e%+03d", exponent(size));
    }

    private static String general(BigDecimal size, int digits) {
        BigDecimal rounded = rounded(size, digits);
        return exponent(rounded) >= -4 && exponent(rounded) < digits
                ? rounded.toPlainString()
                : scientific(rounded, rounded.precision() - 1);
    }

    private String grouped(String digits) {
        if (grouping.isEmpty()) {
            return digits;
        }
        int whole = StringUtils.indexOfAnyBut(digits + ".", "0123456789");
        StringBuilder grouped = new StringBuilder(digits);
        for (int at = whole - 3; at > 0; at -= 3) {
            grouped.insert(at, grouping);
        }
        return grouped.toString();
    }
}
