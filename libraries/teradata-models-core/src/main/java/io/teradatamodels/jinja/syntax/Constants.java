package io.teradatamodels.jinja.syntax;

import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import java.math.BigInteger;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The values that a template's numbers and strings spell. */
final class Constants {
    private static final Pattern ESCAPE = Pattern.compile(
            "\\\\([\\\\'\"abfnrtv\\n]|[0-7]{1,3}|x\\p{XDigit}{2}|u\\p{XDigit}{4}|U00(?:0\\p{XDigit}|10)\\p{XDigit}{4})");

    private Constants() {}

    static Number number(String written) {
        String digits = written.replace("_", "").toLowerCase(Locale.ROOT);
        Sizes.checkDigits(digits.length());
        int radix = switch (StringUtils.left(digits, 2)) {
            case "0x" -> 16;
            case "0o" -> 8;
            case "0b" -> 2;
            default -> 10;
        };
        if (radix != 10) {
            return Python.integer(new BigInteger("0" + digits.substring(2), radix));
        }
        return StringUtils.containsAny(digits, '.', 'e')
                ? Double.valueOf(digits)
                : Python.integer(new BigInteger(digits));
    }

    static Number negated(Number number) {
        return number instanceof Double real
                ? Double.valueOf(-real)
                : Python.integer(new BigInteger(number.toString()).negate());
    }

    static String text(String quoted) {
        String inside = quoted.substring(1, quoted.length() - 1);
        return inside.indexOf('\\') < 0
                ? inside
                : ESCAPE.matcher(inside).replaceAll(found -> Matcher.quoteReplacement(unescaped(found.group(1))));
    }

    private static String unescaped(String escape) {
        return switch (escape.charAt(0)) {
            case 'a' -> "\007";
            case 'b' -> "\b";
            case 'f' -> "\f";
            case 'n' -> "\n";
            case 'r' -> "\r";
            case 't' -> "\t";
            case 'v' -> "\013";
            case '\n' -> "";
            case '\\', '\'', '"' -> escape;
            case 'x', 'u', 'U' -> Character.toString(Integer.parseInt(escape.substring(1), 16));
            default -> Character.toString(Integer.parseInt(escape, 8));
        };
    }
}
