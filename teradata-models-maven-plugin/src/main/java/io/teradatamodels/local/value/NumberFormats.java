package io.teradatamodels.local.value;

import io.teradatamodels.sql.types.DefaultFormats;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HashSet;
import java.util.Iterator;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes numbers by Teradata's FORMAT phrase, and by the format of TO_CHAR. */
final class NumberFormats {
    private NumberFormats() {}

    static String byPhrase(BigDecimal number, String phrase) {
        String format = DefaultFormats.expand(phrase).replace('D', '.').replace('L', '$');
        if (!format.matches("[-+$9Z,.V/:%B]+(E[-+]?9+)?")) {
            throw Failure.unsupported("The FORMAT '" + phrase + "' for a number");
        }
        if (format.contains("E")) {
            return scientific(
                    number, StringUtils.substringBefore(format, 'E'), StringUtils.substringAfter(format, 'E'));
        }
        int point = StringUtils.indexOfAny(format + ".", ".V");
        boolean trailingSign = format.length() > 1 && format.matches(".*[9Z.][-+]");
        String fractionPlaces = format.substring(
                Math.min(format.length(), point + 1),
                Math.max(format.length() - (trailingSign ? 1 : 0), Math.min(format.length(), point + 1)));
        BigDecimal rounded = number.abs()
                .setScale(
                        (int) fractionPlaces
                                .chars()
                                .filter(place -> "9Z$".indexOf(place) >= 0)
                                .count(),
                        RoundingMode.HALF_EVEN);
        boolean negative = number.signum() < 0 && rounded.signum() != 0;
        String whole = whole(
                format.substring(0, trailingSign ? Math.min(point, format.length() - 1) : point),
                rounded.toBigInteger(),
                negative);
        if (whole == null) {
            return "*".repeat(format.replace("V", "").length());
        }
        StringBuilder text = new StringBuilder(whole).append(format.startsWith(".", point) ? "." : "");
        Iterator<Integer> digits =
                StringUtils.substringAfter(rounded.toPlainString(), '.').chars().iterator();
        fractionPlaces
                .chars()
                .forEach(place ->
                        text.appendCodePoint("9Z$".indexOf(place) >= 0 ? digits.next() : place == 'B' ? ' ' : place));
        return trailingSign
                ? text.append(sign(format.charAt(format.length() - 1), negative))
                        .toString()
                : text.toString();
    }

    /** The places before the point, filled from the right. A repeated sign or $ floats up to the first digit. */
    private static @Nullable String whole(String places, BigInteger value, boolean negative) {
        StringBuilder digits = new StringBuilder(value.signum() == 0 ? "" : value.toString());
        StringBuilder reversed = new StringBuilder();
        Set<Character> placed = new HashSet<>();
        for (int i = places.length() - 1; i >= 0; i--) {
            char place = places.charAt(i);
            boolean symbol = "+-$".indexOf(place) >= 0;
            boolean floating = symbol && places.indexOf(place) < i;
            if ((place == '9' || place == 'Z' || floating) && !digits.isEmpty()) {
                reversed.append(digits.charAt(digits.length() - 1));
                digits.setLength(digits.length() - 1);
            } else if (place == ','
                    && digits.isEmpty()
                    && !places.substring(0, i).contains("9")) {
                char before = i > 0 ? places.charAt(i - 1) : ' ';
                reversed.append(
                        "+-$".indexOf(before) >= 0 && places.indexOf(before) < i - 1 && placed.add(before)
                                ? sign(before, negative)
                                : ' ');
            } else if (symbol) {
                reversed.append(placed.add(place) ? sign(place, negative) : ' ');
            } else {
                reversed.append(place == '9' ? '0' : place == 'Z' || place == 'B' ? ' ' : place);
            }
        }
        return digits.isEmpty() ? reversed.reverse().toString() : null;
    }

    private static char sign(char place, boolean negative) {
        return place == '$' ? place : negative ? '-' : place == '+' ? '+' : ' ';
    }

    private static String scientific(BigDecimal number, String mantissa, String exponent) {
        BigDecimal rounded = number.round(
                new MathContext(Math.max(1, StringUtils.countMatches(mantissa, '9')), RoundingMode.HALF_EVEN));
        int power = rounded.signum() == 0
                ? 0
                : rounded.precision()
                        - rounded.scale()
                        - StringUtils.countMatches(StringUtils.substringBefore(mantissa, '.'), '9');
        return byPhrase(rounded.movePointLeft(power), mantissa) + "E" + byPhrase(BigDecimal.valueOf(power), exponent);
    }

    static String byModel(BigDecimal number, String model) {
        if (model.matches("(?i)(FM)?0*X+") && number.signum() >= 0) {
            String places = model.replaceFirst("(?i)FM", "");
            String digits =
                    number.setScale(0, RoundingMode.HALF_UP).toBigInteger().toString(16);
            String text = StringUtils.leftPad(
                    model.endsWith("X") ? digits.toUpperCase(Locale.ROOT) : digits,
                    places.startsWith("0") ? places.length() : 0,
                    '0');
            return text.length() > places.length()
                    ? "#".repeat(places.length() + 1)
                    : StringUtils.leftPad(text, places.equals(model) ? places.length() + 1 : 0);
        }
        Matcher parts = Pattern.compile("(FM)?(S)?([$L])?([90,]*)(?:(\\.)([90]*))?(MI|S)?")
                .matcher(model.toUpperCase(Locale.ROOT).replace('G', ',').replace('D', '.'));
        if (!parts.matches()) {
            throw Failure.unsupported("The number format '" + model + "'");
        }
        String fractionPlaces = StringUtils.defaultString(parts.group(6));
        BigDecimal rounded = number.abs().setScale(fractionPlaces.length(), RoundingMode.HALF_UP);
        int firstZero = (parts.group(4) + "0").indexOf('0');
        String places = parts.group(4).substring(0, firstZero).replace('9', 'Z')
                + parts.group(4).substring(firstZero).replace('0', '9');
        String whole = whole(
                fractionPlaces.isEmpty() ? places.replaceFirst("Z$", "9") : places, rounded.toBigInteger(), false);
        int width = parts.group(4).length()
                + (parts.group(5) == null ? 0 : 1 + fractionPlaces.length())
                + (parts.group(3) == null ? 1 : 2);
        if (whole == null) {
            return "#".repeat(width);
        }
        boolean compact = parts.group(1) != null;
        String fraction = StringUtils.substringAfter(rounded.toPlainString(), '.');
        if (compact) {
            fraction =
                    StringUtils.rightPad(StringUtils.stripEnd(fraction, "0"), fractionPlaces.lastIndexOf('0') + 1, '0');
        }
        String digits =
                (parts.group(3) == null ? "" : "$") + whole.strip() + (parts.group(5) == null ? "" : "." + fraction);
        String sign = number.signum() < 0 ? "-" : parts.group(2) != null || "S".equals(parts.group(7)) ? "+" : " ";
        String text = parts.group(7) == null ? sign + digits : digits + sign;
        return compact ? text.strip() : StringUtils.leftPad(text, width);
    }
}
