package io.teradatamodels.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the readers of values to their forms as patterns state them, and to the values that BigDecimal and java.time give. */
class SpellingPropertiesTest {
    private static final Pattern POINT =
            Pattern.compile("[+-]?(?:(?:\\d+|[1-9]\\d{0,2}(?:,\\d{3})+)(?:\\.\\d+)?|\\.\\d+)");
    private static final Pattern COMMA =
            Pattern.compile("[+-]?(?:\\d+|[1-9]\\d{0,2}(?:[. \u00A0\u202F]\\d{3})+)(?:,\\d+)?");
    private static final Pattern EXPONENT =
            Pattern.compile("[+-]?\\d+(?:\\.\\d+)?(?:[eE][+-]\\d{1,3})?|[+-]?\\d\\.\\d+[eE]\\d{1,3}");
    private static final String CLOCK =
            "(?<hour>\\d\\d?):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:\\.(?<fraction>\\d{1,6})0*)?)? ?(?<half>[AaPp][Mm])?";
    private static final String AFTER_DAY = "(?:[ T]" + CLOCK + " ?(?<zone>Z|[+-]\\d\\d(?::?\\d\\d)?)?)?";
    private static final Pattern CLOCK_ONLY = Pattern.compile(CLOCK + "(?<zone>Z|[+-]\\d\\d:\\d\\d)?");
    private static final Pattern YEAR_MONTH_DAY =
            Pattern.compile("(?<year>\\d{4})[-/.](?<month>\\d\\d?)[-/.](?<day>\\d\\d?)" + AFTER_DAY);
    private static final String YEAR_LAST = "(?<year>\\d{4})" + AFTER_DAY;
    private static final Pattern DAY_MONTH_YEAR =
            Pattern.compile("(?<day>\\d\\d?)[-/. ](?<month>\\d\\d?)[-/. ]" + YEAR_LAST);
    private static final Pattern MONTH_DAY_YEAR =
            Pattern.compile("(?<month>\\d\\d?)[-/ ](?<day>\\d\\d?)(?:[-/ ]|, )" + YEAR_LAST);
    private static final Pattern DAY_NAME_YEAR =
            Pattern.compile("(?<day>\\d\\d?)[-/. ](?<month>[A-Za-z]{3,9})[-/. ]" + YEAR_LAST);
    private static final Pattern NAME_DAY_YEAR =
            Pattern.compile("(?<month>[A-Za-z]{3,9})[-/ ](?<day>\\d\\d?)(?:[-/ ]|, )" + YEAR_LAST);
    private static final Pattern DBT_NUMBER =
            Pattern.compile("[-+]?([1-9]\\d{0,2}(,\\d{3})++(\\.\\d*+)?|\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,2})?");
    private static final Pattern DBT_UNIT = Pattern.compile("^(-?)[$£€¥]|[$£€¥%]$");

    private static final List<String> EXAMPLES = List.of(
            "0",
            "-12",
            "+7.50",
            ".5",
            "0,25",
            "1,234,567.89",
            "1.234.567,89",
            "1 234",
            "(15.5)",
            "15-",
            "\u221215",
            "999999999999999999",
            "-12345678901234567.8",
            "1.5e7",
            "15E-307",
            "1.7e+308",
            "-$1,250.",
            "5e10%",
            "true",
            "FALSE",
            "2024-02-29",
            "1900/2/28",
            "0001.12.31",
            "2023-12-31 23:59:59",
            "2024-01-31T12:00:00.123456+18:00",
            "2024-01-31T09:30Z",
            "2024-01-31T09:30:00-05",
            "2024-1-31 1:05 pm -0530",
            "31.01.2024",
            "12/11/2000 12:00AM",
            "1 30, 2024 0:00",
            "30-Sept-2024",
            "1 may 2024T10:10:10.5",
            "February 29, 2000",
            "23:59:59.5",
            "12:00:00 PM-00:30",
            "1:02:03Z");
    private static final String ALPHABET = "000111223456789999-+.,:/ TZeEaPMm()$%\u00A0\u202F\u2212\u0663";
    private static final List<String> TEXTS = texts();

    /** The examples, each with up to three slips of the hand. */
    private static List<String> texts() {
        Random random = new Random(22);
        return Stream.generate(() -> {
                    StringBuilder text = new StringBuilder(EXAMPLES.get(random.nextInt(EXAMPLES.size())));
                    for (int slips = random.nextInt(4); slips > 0; slips--) {
                        int place = random.nextInt(text.length() + 1);
                        int letter = random.nextInt(ALPHABET.length());
                        text.replace(
                                place,
                                place + random.nextInt(2),
                                random.nextInt(5) == 0 ? "" : ALPHABET.substring(letter, letter + 1));
                    }
                    return text.toString();
                })
                .limit(40_000)
                .toList();
    }

    private static void assertAgree(Function<String, Object> reader, Function<String, Object> oracle) {
        assertThat(TEXTS.stream()
                        .filter(text -> !Objects.equals(reader.apply(text), oracle.apply(text)))
                        .limit(10))
                .isEmpty();
        assertThat(TEXTS.stream().map(reader).distinct().limit(2)).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource
    void readsWhatItsPatternDescribes(Spelling spelling) {
        assertAgree(spelling::read, text -> {
            try {
                return text.isEmpty() ? null : expected(spelling, text);
            } catch (DateTimeException impossible) {
                return null;
            }
        });
    }

    @Test
    void knowsTheLookOfADateThatDoesNotExist() {
        assertAgree(
                Spelling::looksLikeDate, text -> YEAR_MONTH_DAY.matcher(text).matches());
    }

    @Test
    void readsNumbersAsDbtDoes() {
        assertAgree(
                DbtSeedTypes::number,
                text -> Optional.of(DBT_UNIT.matcher(text).replaceAll("$1"))
                        .filter(DBT_NUMBER.asMatchPredicate())
                        .map(bare -> new BigDecimal(bare.replace(",", ""))));
    }

    @ParameterizedTest
    @EnumSource(names = {"DATE", "TIMESTAMP", "ISO_TIMESTAMP"})
    void takesOnlyDbtsFormsOfMoments(DbtSeedTypes.Family family) {
        Pattern form = Pattern.compile(
                switch (family) {
                    case DATE -> "\\d{4}-\\d\\d?-\\d\\d?";
                    case TIMESTAMP -> "\\d{4}-\\d\\d?-\\d\\d? \\d\\d?:\\d\\d:\\d\\d";
                    default -> "\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,6}0*)?)?(Z|[-+]\\d\\d(:?\\d\\d)?)?";
                });
        assertAgree(family::has, text -> form.matcher(text).matches() && Spelling.YEAR_FIRST.read(text) != null);
    }

    private static Object expected(Spelling spelling, String text) {
        String signed = signFirst(text);
        return switch (spelling) {
            case POINT_NUMBER -> POINT.matcher(signed).matches() ? new BigDecimal(signed.replace(",", "")) : null;
            case COMMA_NUMBER ->
                COMMA.matcher(signed).matches()
                        ? new BigDecimal(signed.replaceAll("[^-\\d,]", "").replace(',', '.'))
                        : null;
            case FLOAT ->
                EXPONENT.matcher(text).matches() && Double.isFinite(Double.parseDouble(text))
                        ? Double.valueOf(text)
                        : null;
            case SPACED_NUMBER -> text.matches("[^.,]*") ? expected(Spelling.COMMA_NUMBER, text) : null;
            case FLAG -> text.matches("(?i)true|false") ? BigDecimal.valueOf(5 - text.length()) : null;
            case YEAR_FIRST -> moment(YEAR_MONTH_DAY.matcher(text));
            case DAY_FIRST -> moment(DAY_MONTH_YEAR.matcher(text));
            case MONTH_FIRST -> moment(MONTH_DAY_YEAR.matcher(text));
            case MONTH_NAME ->
                moment((Character.isDigit(text.charAt(0)) ? DAY_NAME_YEAR : NAME_DAY_YEAR).matcher(text));
            case TIME -> timeOfDay(CLOCK_ONLY.matcher(text));
        };
    }

    private static String signFirst(String text) {
        if (text.length() > 2 && text.startsWith("(") && text.endsWith(")")) {
            return "-" + text.substring(1, text.length() - 1);
        }
        return text.endsWith("-") ? "-" + text.substring(0, text.length() - 1) : text.replace('\u2212', '-');
    }

    private static Object timeOfDay(Matcher clock) {
        if (!clock.matches() || clock.group("second") == null) {
            return null;
        }
        return clock.group("zone") == null ? time(clock) : time(clock).atOffset(ZoneOffset.of(clock.group("zone")));
    }

    private static Object moment(Matcher parts) {
        if (!parts.matches()) {
            return null;
        }
        String name = parts.group("month").toUpperCase(Locale.ROOT);
        Month month = Character.isDigit(name.charAt(0))
                ? Month.of(Integer.parseInt(name))
                : Stream.of(Month.values())
                        .filter(candidate -> candidate.name().startsWith(name))
                        .findFirst()
                        .orElseThrow(() -> new DateTimeException(name));
        LocalDate day = LocalDate.of(
                ChronoField.YEAR_OF_ERA.checkValidIntValue(Long.parseLong(parts.group("year"))),
                month,
                Integer.parseInt(parts.group("day")));
        if (parts.group("hour") == null) {
            return day;
        }
        return parts.group("zone") == null
                ? day.atTime(time(parts))
                : day.atTime(time(parts)).atOffset(ZoneOffset.of(parts.group("zone")));
    }

    private static LocalTime time(Matcher parts) {
        int hour = Integer.parseInt(parts.group("hour"));
        if (parts.group("half") != null) {
            hour = ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
                    + (parts.group("half").equalsIgnoreCase("pm") ? 12 : 0);
        }
        return LocalTime.of(
                hour,
                Integer.parseInt(parts.group("minute")),
                Integer.parseInt(Objects.requireNonNullElse(parts.group("second"), "0")),
                new BigDecimal("0." + Objects.requireNonNullElse(parts.group("fraction"), "0"))
                        .movePointRight(9)
                        .intValueExact());
    }
}
