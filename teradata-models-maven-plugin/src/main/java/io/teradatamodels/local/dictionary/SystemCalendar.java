package io.teradatamodels.local.dictionary;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.List;
import java.util.stream.Stream;

/** Sys_Calendar: every day from 1900 to 2100. */
public final class SystemCalendar {
    /** The DuckDB query for the table of days. */
    public static final String DAYS = "SELECT DATE '1900-01-01' + CAST(n AS INTEGER) FROM range(73414) AS days(n)";

    private static final Name DATABASE = new Name("Sys_Calendar");
    private static final List<String> NUMBERS = List.of(
            "day_of_week",
            "day_of_month",
            "day_of_year",
            "day_of_calendar",
            "weekday_of_month",
            "week_of_month",
            "week_of_year",
            "week_of_calendar",
            "month_of_quarter",
            "month_of_year",
            "month_of_calendar",
            "quarter_of_year",
            "quarter_of_calendar",
            "year_of_calendar");

    private SystemCalendar() {}

    public static boolean owns(Name database) {
        return database.equals(DATABASE);
    }

    public static Catalog.Entry describe(RelationName name) {
        if (name.name().equals(new Name("CalDates"))) {
            return new Catalog.Table(name, List.of(new Catalog.Column(new Name("cdate"), SqlType.Simple.DATE)), true);
        }
        if (!name.name().equals(new Name("Calendar"))) {
            return Catalog.Absent.UNSUPPORTED;
        }
        String text = "CREATE VIEW Calendar AS SELECT cdate AS calendar_date"
                + NUMBERS.stream()
                        .map(number -> ", TD_" + number + "(cdate) AS " + number)
                        .collect(joining()) + " FROM CalDates";
        return new Catalog.View(
                name,
                Stream.concat(Stream.of("calendar_date"), NUMBERS.stream())
                        .map(Name::new)
                        .toList(),
                (Definition.CreateView) SqlParser.parseRequest(text).get(0),
                DATABASE,
                TransactionMode.TERA);
    }
}
