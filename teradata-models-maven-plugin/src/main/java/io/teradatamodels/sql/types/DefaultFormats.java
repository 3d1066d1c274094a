package io.teradatamodels.sql.types;

import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The FORMAT that each type has when none is given. */
public final class DefaultFormats {
    private DefaultFormats() {}

    /** Empty for a type that is not written through a format. */
    public static Optional<String> of(SqlType type) {
        if (type instanceof SqlType.Integral integral) {
            return Optional.of("-(" + SqlType.Decimal.holding(integral).precision() + ")9");
        }
        if (type instanceof SqlType.Decimal decimal) {
            return Optional.of(
                    "-".repeat(decimal.precision() - decimal.scale() + 1) + "." + "9".repeat(decimal.scale()));
        }
        if (type == SqlType.Simple.FLOAT) {
            return Optional.of("-9.99999999999999E-999");
        }
        if (type == SqlType.Simple.DATE) {
            return Optional.of("YY/MM/DD");
        }
        if (type instanceof SqlType.Time time) {
            return Optional.of(clock(time.precision(), time.zoned()));
        }
        return type instanceof SqlType.Timestamp timestamp
                ? Optional.of("YYYY-MM-DDB" + clock(timestamp.precision(), timestamp.zoned()))
                : Optional.empty();
    }

    /** The most characters that a value takes as text. */
    public static int width(SqlType type, Optional<String> format) {
        if (type == SqlType.Simple.DATE && format.isEmpty()) {
            return 10;
        }
        return format.or(() -> of(type))
                .map(phrase -> expand(phrase)
                        .replaceAll("[ME]4|MMMM|EEEE", "123456789")
                        .replaceAll("[MED]3", "123")
                        .replace("Y4", "YYYY")
                        .replaceAll("[ZT]", type.isTemporal() ? "123456" : "Z")
                        .length())
                .orElse(type instanceof SqlType.Period ? 72 : type instanceof SqlType.Number ? 47 : 32);
    }

    /** A format in upper case with its repetitions written out: {@code 9(3)} as {@code 999}, and G as commas. */
    public static String expand(String format) {
        String written = Pattern.compile("(.)\\((\\d{1,3})\\)")
                .matcher(format.toUpperCase(Locale.ROOT))
                .replaceAll(match -> Matcher.quoteReplacement(match.group(1).repeat(Integer.parseInt(match.group(2)))));
        if (!written.startsWith("G")) {
            return written;
        }
        int point = StringUtils.indexOfAny(written + ".", ".DV");
        return written.substring(1, point).replaceAll("(?<=[9Z]|[-+$L]{2})(?=(?:[-+$L9Z]{3})+$)", ",")
                + written.substring(point);
    }

    private static String clock(int precision, boolean zoned) {
        return "HH:MI:SS" + (precision > 0 ? ".S(" + precision + ")" : "") + (zoned ? "Z" : "");
    }
}
