package io.teradatamodels.files;

import java.math.BigDecimal;
import org.apache.commons.lang3.CharUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads numbers as people write them. Each method gives null for text that is not in its form. */
final class WrittenNumber {
    private static final int DIGITS_THAT_ARE_SHORTENED = 12;

    private static final int DIGITS_OF_A_LONG = 18;

    private WrittenNumber() {}

    /** Such as {@code -1,234.50} or {@code .5}. */
    static @Nullable BigDecimal withPoint(String written) {
        BigDecimal plain = plain(written, '.');
        if (plain != null) {
            return plain;
        }
        String text = signFirst(written);
        return isDecimal(text, '.', ",") ? new BigDecimal(text.replace(",", "")) : null;
    }

    /** Such as {@code -1.234,50} or {@code 1 234}. */
    static @Nullable BigDecimal withComma(String written) {
        BigDecimal plain = plain(written, ',');
        if (plain != null) {
            return plain;
        }
        String text = signFirst(written);
        return isDecimal(text, ',', ". \u00A0\u202F")
                ? new BigDecimal(StringUtils.replaceChars(text, ",. \u00A0\u202F", "."))
                : null;
    }

    /** Such as {@code 15e-7} or {@code 1.5E7}, but not {@code 15E7}, which is more likely a code. */
    static @Nullable Double withExponent(String text) {
        ValueCursor number = new ValueCursor(text);
        number.takeOneOf("+-");
        int wholeDigits = number.skipDigits();
        number.require(wholeDigits > 0);
        boolean hasFraction = number.take('.');
        number.require(!hasFraction || number.skipDigits() > 0);
        if (number.takeOneOf("eE")) {
            number.require(number.takeOneOf("+-") || (wholeDigits == 1 && hasFraction));
            number.number(1, 3);
        }
        if (!number.matchedAll()) {
            return null;
        }
        double value = Double.parseDouble(text);
        return Double.isFinite(value) ? value : null;
    }

    /** Whether it is a number such as {@code 1.23457E+18}, as which a spreadsheet saves one of twelve digits or more. */
    static boolean isShortened(String text) {
        return hasDroppedDigits(text, DIGITS_THAT_ARE_SHORTENED);
    }

    /** A spreadsheet shortens a smaller number only in its scientific format, as {@code 1.23E+05}. Programs write an exact one as {@code 1.5E+3}. */
    static boolean hasDroppedDigits(String text) {
        return hasDroppedDigits(text, text.contains("E+0") ? 1 : DIGITS_THAT_ARE_SHORTENED);
    }

    /** Whether it has an exponent in capitals, and shows fewer digits than its whole part has, which are at least so many. */
    private static boolean hasDroppedDigits(String text, int leastDigits) {
        int exponent = text.length() - "E+18".length();
        if (!text.startsWith("E+", exponent) && !text.startsWith("E+", exponent + 1)) {
            return false;
        }
        String withPoint = text.replace(',', '.');
        if (withExponent(withPoint) == null) {
            return false;
        }
        BigDecimal number = new BigDecimal(withPoint);
        return number.signum() != 0 && number.scale() < 0 && number.precision() - number.scale() >= leastDigits;
    }

    /** The form that most files hold: a few digits, perhaps with a minus before them and a decimal mark among them. */
    private static @Nullable BigDecimal plain(String text, char mark) {
        int length = text.length();
        int start = text.charAt(0) == '-' ? 1 : 0;
        if (length == start || length - start > DIGITS_OF_A_LONG) {
            return null;
        }
        long unscaled = 0;
        int scale = 0;
        for (int i = start; i < length; i++) {
            char character = text.charAt(i);
            if (CharUtils.isAsciiNumeric(character)) {
                unscaled = 10 * unscaled + character - '0';
            } else if (character == mark && scale == 0 && i > start && i < length - 1) {
                scale = length - 1 - i;
            } else {
                return null;
            }
        }
        return BigDecimal.valueOf(start == 0 ? unscaled : -unscaled, scale);
    }

    private static boolean isDecimal(String text, char mark, String betweenThousands) {
        ValueCursor number = new ValueCursor(text);
        number.takeOneOf("+-");
        int leadingDigits = skipWholePart(number, betweenThousands);
        if (number.take(mark)) {
            number.require(number.skipDigits() > 0 && (leadingDigits > 0 || mark == '.'));
        } else {
            number.require(leadingDigits > 0);
        }
        return number.matchedAll();
    }

    /** Passes digits that may be in groups of three, and gives the count of those before any such group. */
    static int skipWholePart(ValueCursor number, String betweenThousands) {
        boolean startsWithZero = number.isAt('0');
        int leadingDigits = number.skipDigits();
        if (leadingDigits >= 1 && leadingDigits <= 3 && !startsWithZero) {
            while (number.takeOneOf(betweenThousands)) {
                number.require(number.skipDigits() == 3);
            }
        }
        return leadingDigits;
    }

    /** Accounts put a negative amount in brackets, mainframes put its sign last, and typesetters use a minus of their own. */
    private static String signFirst(String text) {
        int last = text.length() - 1;
        if (last > 1 && text.charAt(0) == '(' && text.charAt(last) == ')') {
            return "-" + text.substring(1, last);
        }
        return text.charAt(last) == '-' ? "-" + text.substring(0, last) : text.replace('\u2212', '-');
    }
}
