package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;
import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** {@code strftime} and {@code strptime}, with the English names of the C locale. */
public final class MomentFormats {
    private static final Pattern CODE = Pattern.compile("%(-?)(.)");
    private static final int FIRST_SHORT_YEAR = 1969;

    private MomentFormats() {}

    public static String format(Temporal moment, String format) {
        return CODE.matcher(expanded(format)).replaceAll(code -> {
            String text = field(moment, code.group(2).charAt(0));
            return Matcher.quoteReplacement(code.group(1).isEmpty() ? text : text.replaceFirst("^[0 ]+(?=.)", ""));
        });
    }

    /** Spells out the codes that stand for several others. */
    private static String expanded(String format) {
        return CODE.matcher(format).replaceAll(code -> switch (code.group()) {
            case "%F" -> "%Y-%m-%d";
            case "%T", "%X" -> "%H:%M:%S";
            case "%R" -> "%H:%M";
            case "%D", "%x" -> "%m/%d/%y";
            case "%c" -> "%a %b %e %H:%M:%S %Y";
            default -> "$0";
        });
    }

    private static String field(Temporal moment, char code) {
        LocalDateTime local = MomentMembers.local(moment);
        int sinceMonday = local.getDayOfWeek().getValue() - 1;
        int sinceSunday = (sinceMonday + 1) % 7;
        return switch (code) {
            case 'Y' -> String.valueOf(local.getYear());
            case 'y' -> digits(local.getYear() % 100, 2);
            case 'C' -> digits(local.getYear() / 100, 2);
            case 'G' -> String.valueOf(local.get(IsoFields.WEEK_BASED_YEAR));
            case 'm' -> digits(local.getMonthValue(), 2);
            case 'd' -> digits(local.getDayOfMonth(), 2);
            case 'e' -> StringUtils.leftPad(String.valueOf(local.getDayOfMonth()), 2);
            case 'j' -> digits(local.getDayOfYear(), 3);
            case 'H' -> digits(local.getHour(), 2);
            case 'I' -> digits(local.get(ChronoField.CLOCK_HOUR_OF_AMPM), 2);
            case 'M' -> digits(local.getMinute(), 2);
            case 'S' -> digits(local.getSecond(), 2);
            case 'f' -> digits(local.get(ChronoField.MICRO_OF_SECOND), 6);
            case 'p' -> local.getHour() < 12 ? "AM" : "PM";
            case 'a' -> local.getDayOfWeek().getDisplayName(TextStyle.SHORT, Locale.US);
            case 'A' -> local.getDayOfWeek().getDisplayName(TextStyle.FULL, Locale.US);
            case 'b', 'h' -> local.getMonth().getDisplayName(TextStyle.SHORT, Locale.US);
            case 'B' -> local.getMonth().getDisplayName(TextStyle.FULL, Locale.US);
            case 'u' -> String.valueOf(sinceMonday + 1);
            case 'w' -> String.valueOf(sinceSunday);
            case 'U' -> digits((local.getDayOfYear() + 6 - sinceSunday) / 7, 2);
            case 'W' -> digits((local.getDayOfYear() + 6 - sinceMonday) / 7, 2);
            case 'V' -> digits(local.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR), 2);
            case 's' ->
                String.valueOf(MomentMembers.inZone(moment, ZoneOffset.UTC).toEpochSecond());
            case 'z' ->
                MomentOperations.isAware(moment)
                        ? DateTimeFormatter.ofPattern("xx", Locale.US).format(moment)
                        : "";
            case 'Z' -> MomentOperations.isAware(moment) ? zoneName(ZonedDateTime.from(moment)) : "";
            case 'n' -> "\n";
            case 't' -> "\t";
            case '%' -> "%";
            default -> "%" + code;
        };
    }

    private static String zoneName(ZonedDateTime moment) {
        return moment.getZone() instanceof ZoneOffset
                ? new Zone(moment.getZone()).toString()
                : DateTimeFormatter.ofPattern("zzz", Locale.US).format(moment);
    }

    private static String digits(int number, int width) {
        return StringUtils.leftPad(String.valueOf(number), width, '0');
    }

    public static Temporal parse(String text, String format) {
        String codes = expanded(format);
        StringBuilder expression = new StringBuilder();
        List<Character> order = new ArrayList<>();
        for (int at = 0; at < codes.length(); at++) {
            char character = codes.charAt(at);
            if (character == '%' && at + 1 < codes.length()) {
                order.add(codes.charAt(++at));
                expression.append('(').append(expression(codes.charAt(at))).append(')');
            } else {
                expression.append(
                        Character.isWhitespace(character) ? "\\s*+" : Pattern.quote(String.valueOf(character)));
            }
        }
        Matcher found =
                Pattern.compile(expression.toString(), Pattern.CASE_INSENSITIVE).matcher(text);
        if (!found.matches()) {
            throw error("'" + text + "' does not match the format '" + format + "'.");
        }
        Map<Character, String> fields = new HashMap<>();
        IntStream.range(0, order.size())
                .forEach(i -> fields.put(order.get(i), found.group(i + 1).strip()));
        LocalDateTime local = date(fields).atTime(time(fields));
        String offset = fields.get('z');
        return offset == null ? local : local.atOffset(ZoneOffset.of(offset.toUpperCase(Locale.ROOT)));
    }

    private static String expression(char code) {
        return switch (code) {
            case 'Y' -> "\\d{4}";
            case 'y' -> "\\d\\d";
            case 'm', 'I' -> "1[0-2]|0?[1-9]";
            case 'd', 'e' -> "3[01]|[12]\\d|[0 ]?[1-9]";
            case 'j' -> "\\d{1,3}";
            case 'H' -> "2[0-3]|[01]?\\d";
            case 'M', 'S' -> "[0-5]?\\d";
            case 'f' -> "\\d{1,6}";
            case 'p' -> "AM|PM";
            case 'a', 'b', 'h' -> "[a-z]{3}";
            case 'A', 'B', 'Z' -> "[a-z]+";
            case 'z' -> "Z|[-+]\\d\\d:?\\d\\d";
            case '%' -> "%";
            default -> throw error("strptime does not take %" + code + ".");
        };
    }

    private static LocalDate date(Map<Character, String> fields) {
        int year = fields.containsKey('y')
                ? FIRST_SHORT_YEAR + Math.floorMod(number(fields, 'y', 0) - FIRST_SHORT_YEAR, 100)
                : number(fields, 'Y', 1900);
        if (fields.containsKey('j')) {
            return LocalDate.ofYearDay(year, number(fields, 'j', 1));
        }
        int month = number(fields, 'm', 1);
        for (char code : "bhB".toCharArray()) {
            month = fields.containsKey(code) ? month(requireNonNull(fields.get(code)), code) : month;
        }
        return LocalDate.of(year, month, number(fields, 'd', number(fields, 'e', 1)));
    }

    private static int month(String name, char code) {
        return IntStream.rangeClosed(1, 12)
                .filter(month -> field(LocalDate.of(1900, month, 1), code).equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> error("'" + name + "' is not the name of a month."));
    }

    private static LocalTime time(Map<Character, String> fields) {
        int noon = "PM".equalsIgnoreCase(fields.get('p')) ? 12 : 0;
        int hour = fields.containsKey('I') ? number(fields, 'I', 0) % 12 + noon : number(fields, 'H', 0);
        return LocalTime.of(
                hour,
                number(fields, 'M', 0),
                number(fields, 'S', 0),
                Integer.parseInt(StringUtils.rightPad(fields.getOrDefault('f', ""), 9, '0')));
    }

    private static int number(Map<Character, String> fields, char code, int otherwise) {
        String digits = fields.get(code);
        return digits == null ? otherwise : Integer.parseInt(digits);
    }
}
