package io.teradatamodels.local.value;

import static java.util.stream.Collectors.joining;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A pattern for dates and times, from Teradata's FORMAT phrase or from the format of TO_CHAR and TO_DATE. */
final class MomentFormat {
    private enum Element {
        LITERAL,
        YEAR,
        SHORT_YEAR,
        WINDOWED_YEAR,
        QUARTER,
        MONTH,
        SHORT_MONTH_NAME,
        MONTH_NAME,
        DAY,
        DAY_OF_YEAR,
        DAY_OF_WEEK,
        SHORT_DAY_NAME,
        DAY_NAME,
        WEEK_OF_YEAR,
        WEEK_OF_MONTH,
        ISO_WEEK,
        ISO_YEAR,
        JULIAN,
        HOUR,
        CLOCK_HOUR,
        MINUTE,
        SECOND,
        SECOND_OF_DAY,
        FRACTION,
        MERIDIEM,
        ZONE,
        ZONE_HOUR,
        ZONE_MINUTE
    }

    /** An element with its spelling in the format. {@code filled} is false after FM, which drops padding. */
    private record Part(Element element, String written, int digits, boolean filled) {}

    private static final Pattern PHRASE = Pattern.compile(
            "YYYY|Y4|YY|MMMM|M4|MMM|M3|MM|MI|DDD|D3|DD|EEEE|E4|EEE|E3|HH|SS|S\\([0-6F]\\)|.", Pattern.CASE_INSENSITIVE);
    private static final Pattern MODEL = Pattern.compile(
            "\"[^\"]*\"|FM|YYYY|RRRR|IYYY|YY|RR|MONTH|MON|MM|MI|DDD|DD|DAY|DY|HH24|HH12|HH|SSSSS|SS|FF[1-9]?|AM|PM|TZH|TZM|WW|IW|.",
            Pattern.CASE_INSENSITIVE);
    private static final long JULIAN_EPOCH = 2_440_588;

    private final List<Part> parts;
    private final boolean model;

    private MomentFormat(List<Part> parts, boolean model) {
        this.parts = parts;
        this.model = model;
    }

    static MomentFormat ofPhrase(String format) {
        boolean twelveHours = format.toUpperCase(Locale.ROOT).contains("T");
        return new MomentFormat(
                PHRASE.matcher(format)
                        .results()
                        .map(match -> {
                            String token = match.group().toUpperCase(Locale.ROOT);
                            Element element = switch (token) {
                                case "YYYY", "Y4" -> Element.YEAR;
                                case "YY" -> Element.SHORT_YEAR;
                                case "MMMM", "M4" -> Element.MONTH_NAME;
                                case "MMM", "M3" -> Element.SHORT_MONTH_NAME;
                                case "EEEE", "E4" -> Element.DAY_NAME;
                                case "EEE", "E3" -> Element.SHORT_DAY_NAME;
                                case "D3" -> Element.DAY_OF_YEAR;
                                case "HH" -> twelveHours ? Element.CLOCK_HOUR : Element.HOUR;
                                case "T" -> Element.MERIDIEM;
                                case "Z" -> Element.ZONE;
                                default -> token.startsWith("S(") ? Element.FRACTION : shared(token);
                            };
                            if (element == Element.LITERAL && token.matches("[A-Z]") && !"BDHMS".contains(token)) {
                                throw new Failure(3530, "Invalid FORMAT string '" + format + "'.");
                            }
                            return new Part(
                                    element,
                                    token.equals("B") ? " " : token.equals("D") ? "." : match.group(),
                                    element == Element.FRACTION && !token.contains("F") ? token.charAt(2) - '0' : 6,
                                    true);
                        })
                        .toList(),
                false);
    }

    static MomentFormat ofModel(String format) {
        List<Part> parts = new ArrayList<>();
        boolean filled = true;
        for (Matcher match = MODEL.matcher(format); match.find(); ) {
            String token = match.group().toUpperCase(Locale.ROOT);
            Element element = switch (token) {
                case "YYYY", "RRRR" -> Element.YEAR;
                case "IYYY" -> Element.ISO_YEAR;
                case "YY" -> Element.SHORT_YEAR;
                case "RR" -> Element.WINDOWED_YEAR;
                case "Q" -> Element.QUARTER;
                case "MONTH" -> Element.MONTH_NAME;
                case "MON" -> Element.SHORT_MONTH_NAME;
                case "DAY" -> Element.DAY_NAME;
                case "DY" -> Element.SHORT_DAY_NAME;
                case "D" -> Element.DAY_OF_WEEK;
                case "WW" -> Element.WEEK_OF_YEAR;
                case "W" -> Element.WEEK_OF_MONTH;
                case "IW" -> Element.ISO_WEEK;
                case "J" -> Element.JULIAN;
                case "HH24" -> Element.HOUR;
                case "SSSSS" -> Element.SECOND_OF_DAY;
                case "HH", "HH12" -> Element.CLOCK_HOUR;
                case "AM", "PM" -> Element.MERIDIEM;
                case "TZH" -> Element.ZONE_HOUR;
                case "TZM" -> Element.ZONE_MINUTE;
                default -> token.startsWith("FF") ? Element.FRACTION : shared(token);
            };
            if (token.equals("FM")) {
                filled = !filled;
            } else if (element == Element.LITERAL && token.matches("[A-Z]")) {
                throw Failure.unsupported("The date format '" + format + "'");
            } else {
                parts.add(new Part(
                        element,
                        StringUtils.strip(match.group(), "\""),
                        token.matches("FF\\d") ? token.charAt(2) - '0' : 6,
                        filled));
            }
        }
        return new MomentFormat(parts, true);
    }

    private static Element shared(String token) {
        return switch (token) {
            case "MM" -> Element.MONTH;
            case "MI" -> Element.MINUTE;
            case "DDD" -> Element.DAY_OF_YEAR;
            case "DD" -> Element.DAY;
            case "SS" -> Element.SECOND;
            default -> Element.LITERAL;
        };
    }

    String format(OffsetDateTime value) {
        return parts.stream().map(part -> format(part, value)).collect(joining());
    }

    private String format(Part part, OffsetDateTime value) {
        String zone = value.getOffset().equals(ZoneOffset.UTC)
                ? "+00:00"
                : value.getOffset().getId();
        return switch (part.element()) {
            case LITERAL -> part.written();
            case YEAR -> padded(part, value.getYear());
            case ISO_YEAR -> padded(part, value.get(IsoFields.WEEK_BASED_YEAR));
            case SHORT_YEAR, WINDOWED_YEAR -> padded(part, value.getYear() % 100);
            case QUARTER -> padded(part, value.get(IsoFields.QUARTER_OF_YEAR));
            case MONTH -> padded(part, value.getMonthValue());
            case SHORT_MONTH_NAME -> name(part, value.getMonth().name().substring(0, 3), 3);
            case MONTH_NAME -> name(part, value.getMonth().name(), 9);
            case DAY -> padded(part, value.getDayOfMonth());
            case DAY_OF_YEAR -> padded(part, value.getDayOfYear());
            case DAY_OF_WEEK -> padded(part, value.getDayOfWeek().getValue() % 7 + 1);
            case SHORT_DAY_NAME -> name(part, value.getDayOfWeek().name().substring(0, 3), 3);
            case DAY_NAME -> name(part, value.getDayOfWeek().name(), 9);
            case WEEK_OF_YEAR -> padded(part, (value.getDayOfYear() + 6) / 7);
            case WEEK_OF_MONTH -> padded(part, (value.getDayOfMonth() + 6) / 7);
            case ISO_WEEK -> padded(part, value.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
            case JULIAN -> padded(part, value.toLocalDate().toEpochDay() + JULIAN_EPOCH);
            case HOUR -> padded(part, value.getHour());
            case CLOCK_HOUR -> padded(part, value.get(ChronoField.CLOCK_HOUR_OF_AMPM));
            case MINUTE -> padded(part, value.getMinute());
            case SECOND -> padded(part, value.getSecond());
            case SECOND_OF_DAY -> padded(part, value.toLocalTime().toSecondOfDay());
            case FRACTION ->
                StringUtils.leftPad(Integer.toString(value.getNano()), 9, '0').substring(0, part.digits());
            case MERIDIEM -> value.getHour() < 12 ? "AM" : "PM";
            case ZONE -> zone;
            case ZONE_HOUR -> zone.substring(0, 3);
            case ZONE_MINUTE -> zone.substring(4);
        };
    }

    private static int width(Part part) {
        return switch (part.element()) {
            case YEAR, ISO_YEAR -> 4;
            case DAY_OF_YEAR -> 3;
            case QUARTER, DAY_OF_WEEK, WEEK_OF_MONTH -> 1;
            case SECOND_OF_DAY -> 5;
            case JULIAN -> 7;
            default -> 2;
        };
    }

    private static String padded(Part part, long number) {
        return StringUtils.leftPad(Long.toString(number), part.filled() ? width(part) : 0, '0');
    }

    /** TO_CHAR spells a name in the case of its format, and pads it. */
    private String name(Part part, String upper, int width) {
        String lower = upper.toLowerCase(Locale.ROOT);
        if (!model) {
            return StringUtils.capitalize(lower);
        }
        String cased = Character.isLowerCase(part.written().charAt(0))
                ? lower
                : Character.isLowerCase(part.written().charAt(1)) ? StringUtils.capitalize(lower) : upper;
        return StringUtils.rightPad(cased, part.filled() ? width : 0);
    }

    /** Reads a value. A FORMAT phrase wants every digit; TO_DATE takes fewer, and lets the text end before the time. */
    OffsetDateTime parse(String text) {
        Map<Element, String> found = new EnumMap<>(Element.class);
        String rest = text.strip();
        for (int i = 0; i < parts.size(); i++) {
            Part part = parts.get(i);
            boolean optional = part.element() == Element.FRACTION
                    || part.element() == Element.ZONE
                    || (i + 1 < parts.size()
                            && parts.get(i + 1).element() == Element.FRACTION
                            && part.element() == Element.LITERAL);
            Matcher match =
                    Pattern.compile(pattern(part), Pattern.CASE_INSENSITIVE).matcher(rest);
            if (match.lookingAt()) {
                found.put(part.element(), match.group().strip().toUpperCase(Locale.ROOT));
                rest = rest.substring(match.end());
            } else if (!optional
                    && !(model
                            && rest.isEmpty()
                            && found.containsKey(Element.DAY)
                            && (part.element() == Element.LITERAL
                                    || part.element().compareTo(Element.HOUR) >= 0))) {
                throw new DateTimeException("The text does not fit the format");
            }
        }
        if (!rest.isEmpty()) {
            throw new DateTimeException("The text is longer than the format");
        }
        int hour = number(found, Element.HOUR, 0);
        if (found.containsKey(Element.CLOCK_HOUR)) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(number(found, Element.CLOCK_HOUR, 0)) % 12
                    + ("PM".equals(found.get(Element.MERIDIEM)) ? 12 : 0);
        }
        LocalTime time = LocalTime.of(
                hour,
                number(found, Element.MINUTE, 0),
                number(found, Element.SECOND, 0),
                Integer.parseInt(StringUtils.rightPad(found.getOrDefault(Element.FRACTION, ""), 9, '0')));
        return day(found)
                .atTime(time.plusSeconds(number(found, Element.SECOND_OF_DAY, 0)))
                .atOffset(ZoneOffset.of(found.getOrDefault(
                        Element.ZONE,
                        found.getOrDefault(Element.ZONE_HOUR, "+00") + ":"
                                + found.getOrDefault(Element.ZONE_MINUTE, "00"))));
    }

    private String pattern(Part part) {
        return switch (part.element()) {
            case LITERAL -> part.written().matches("\\W") ? (model ? "\\W?" : "\\W") : Pattern.quote(part.written());
            case SHORT_MONTH_NAME, SHORT_DAY_NAME -> "[a-z]{3}";
            case MONTH_NAME, DAY_NAME -> model ? "[a-z]+ *" : "[a-z]+";
            case FRACTION -> "\\d{1," + Math.max(1, part.digits()) + "}";
            case MERIDIEM -> "[AP]M";
            case ZONE -> "[+-]\\d\\d:\\d\\d";
            case ZONE_HOUR -> "[+-]\\d\\d";
            default -> "\\d{" + (model ? "1," : "") + width(part) + "}";
        };
    }

    private LocalDate day(Map<Element, String> found) {
        if (found.containsKey(Element.JULIAN)) {
            return LocalDate.ofEpochDay(number(found, Element.JULIAN, 0) - JULIAN_EPOCH);
        }
        int year = number(found, Element.YEAR, LocalDate.EPOCH.getYear());
        if (found.containsKey(Element.SHORT_YEAR)) {
            year = (model ? 2000 : 1900) + number(found, Element.SHORT_YEAR, 0);
        } else if (found.containsKey(Element.WINDOWED_YEAR)) {
            year = 1950 + (number(found, Element.WINDOWED_YEAR, 0) + 50) % 100;
        }
        if (found.containsKey(Element.DAY_OF_YEAR)) {
            return LocalDate.ofYearDay(year, number(found, Element.DAY_OF_YEAR, 0));
        }
        String name = found.getOrDefault(Element.MONTH_NAME, found.get(Element.SHORT_MONTH_NAME));
        Month month = name == null
                ? Month.of(number(found, Element.MONTH, 1))
                : Stream.of(Month.values())
                        .filter(candidate ->
                                name.length() >= 3 && candidate.name().startsWith(name))
                        .findFirst()
                        .orElseThrow(() -> new DateTimeException("No such month"));
        return LocalDate.of(year, month, number(found, Element.DAY, 1));
    }

    private static int number(Map<Element, String> found, Element element, int otherwise) {
        String digits = found.get(element);
        return digits == null ? otherwise : Integer.parseInt(digits);
    }
}
