package io.teradatamodels.local.value;

import static java.util.Objects.requireNonNull;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The calendar functions. Teradata's calendar starts on 1900-01-01; its weeks start on Sunday, and a partial first week is week 0. */
final class CalendarFunctions {
    private static final OffsetDateTime FIRST_DAY = Values.midnight(LocalDate.of(1900, 1, 1));

    private CalendarFunctions() {}

    static void addTo(Library library) {
        number(
                library,
                "TD_DAY_OF_WEEK DAYNUMBER_OF_WEEK DAYOFWEEK",
                CalendarFunctions::dayOfWeek,
                day -> day.getDayOfWeek().getValue());
        number(library, "TD_DAY_OF_MONTH DAYNUMBER_OF_MONTH DAYOFMONTH", OffsetDateTime::getDayOfMonth, null);
        number(library, "TD_DAY_OF_YEAR DAYNUMBER_OF_YEAR", OffsetDateTime::getDayOfYear, null);
        number(library, "TD_DAY_OF_CALENDAR DAYNUMBER_OF_CALENDAR", CalendarFunctions::dayOfCalendar, null);
        number(library, "TD_WEEKDAY_OF_MONTH DAYOCCURRENCE_OF_MONTH", day -> (day.getDayOfMonth() + 6) / 7, null);
        number(library, "TD_WEEK_OF_MONTH WEEKNUMBER_OF_MONTH", day -> week(day, day.getDayOfMonth()), null);
        number(
                library,
                "TD_WEEK_OF_YEAR WEEKNUMBER_OF_YEAR",
                day -> week(day, day.getDayOfYear()),
                day -> day.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        number(library, "TD_WEEK_OF_CALENDAR WEEKNUMBER_OF_CALENDAR", day -> week(day, dayOfCalendar(day)), null);
        number(library, "TD_MONTH_OF_QUARTER MONTHNUMBER_OF_QUARTER", day -> (day.getMonthValue() - 1) % 3 + 1, null);
        number(library, "TD_MONTH_OF_YEAR MONTHNUMBER_OF_YEAR", OffsetDateTime::getMonthValue, null);
        number(
                library,
                "TD_MONTH_OF_CALENDAR MONTHNUMBER_OF_CALENDAR",
                day -> (day.getYear() - 1900) * 12L + day.getMonthValue(),
                null);
        number(library, "TD_QUARTER_OF_YEAR QUARTERNUMBER_OF_YEAR", day -> day.get(IsoFields.QUARTER_OF_YEAR), null);
        number(
                library,
                "TD_QUARTER_OF_CALENDAR QUARTERNUMBER_OF_CALENDAR",
                day -> (day.getYear() - 1900) * 4L + day.get(IsoFields.QUARTER_OF_YEAR),
                null);
        number(
                library,
                "TD_YEAR_OF_CALENDAR YEARNUMBER_OF_CALENDAR",
                OffsetDateTime::getYear,
                day -> day.get(IsoFields.WEEK_BASED_YEAR));
        bounds(library, "WEEK", "D", start -> start.plusWeeks(1));
        bounds(library, "MONTH", "MM", start -> start.plusMonths(1));
        bounds(library, "QUARTER", "Q", start -> start.plusMonths(3));
        bounds(library, "YEAR", "Y", start -> start.plusYears(1));
        for (DayOfWeek day : DayOfWeek.values()) {
            library.add(
                    "TD_" + day,
                    in -> in.moment(0).truncatedTo(ChronoUnit.DAYS).with(TemporalAdjusters.previousOrSame(day)));
        }
    }

    private static void number(
            Library library,
            String names,
            ToLongFunction<OffsetDateTime> teradata,
            @Nullable ToLongFunction<OffsetDateTime> iso) {
        library.add(names, in -> (isIso(in, iso != null) ? requireNonNull(iso) : teradata).applyAsLong(in.moment(0)));
    }

    private static void bounds(Library library, String name, String unit, UnaryOperator<OffsetDateTime> next) {
        Function<Arguments, OffsetDateTime> start =
                in -> TemporalFunctions.truncate(in.moment(0), isIso(in, name.equals("WEEK")) ? "IW" : unit);
        library.add("TD_" + name + "_BEGIN", start::apply);
        library.add("TD_" + name + "_END", in -> next.apply(start.apply(in)).minusNanos(1000));
    }

    private static boolean isIso(Arguments in, boolean implemented) {
        String calendar = in.text(1, "TERADATA").toUpperCase(Locale.ROOT);
        if (!calendar.equals("TERADATA") && !(calendar.equals("ISO") && implemented)) {
            throw Failure.unsupported("This function in the " + calendar + " calendar");
        }
        return calendar.equals("ISO");
    }

    private static long dayOfWeek(OffsetDateTime day) {
        return day.getDayOfWeek().getValue() % 7 + 1L;
    }

    private static long dayOfCalendar(OffsetDateTime day) {
        return ChronoUnit.DAYS.between(FIRST_DAY.toLocalDate(), day.toLocalDate()) + 1;
    }

    private static long week(OffsetDateTime day, long dayNumber) {
        return (dayNumber - dayOfWeek(day) + 7) / 7;
    }
}
