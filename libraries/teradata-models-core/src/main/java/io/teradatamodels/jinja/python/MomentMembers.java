package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.str;
import static java.util.Objects.requireNonNull;

import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.NamedTuple;
import io.teradatamodels.jinja.Undefined;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The attributes and methods of dates, datetimes, times and timedeltas. */
public final class MomentMembers {
    private static final List<String> DATE_FIELDS = List.of("year", "month", "day");
    private static final List<String> TIME_FIELDS = List.of("hour", "minute", "second", "microsecond");
    private static final Map<String, ChronoField> FIELDS = Map.of(
            "year", ChronoField.YEAR,
            "month", ChronoField.MONTH_OF_YEAR,
            "day", ChronoField.DAY_OF_MONTH,
            "hour", ChronoField.HOUR_OF_DAY,
            "minute", ChronoField.MINUTE_OF_HOUR,
            "second", ChronoField.SECOND_OF_MINUTE,
            "microsecond", ChronoField.MICRO_OF_SECOND);

    /** The ordinal of 1970-01-01, where that of 0001-01-01 is 1. */
    public static final long EPOCH_ORDINAL = 719_163;

    private MomentMembers() {}

    static @Nullable Object attribute(Object owner, String name) {
        if (owner instanceof Duration time) {
            return ofDuration(time, name);
        }
        Temporal moment = (Temporal) owner;
        ChronoField field = FIELDS.get(name);
        if (field != null && moment.isSupported(field)) {
            return moment.getLong(field);
        } else if (name.equals("tzinfo")) {
            return MomentOperations.isAware(moment) ? new Zone(ZoneId.from(moment)) : null;
        }
        JinjaFunction method = method(moment, name);
        return method == null ? Undefined.in(owner, name) : new Members.Method(owner, name, method);
    }

    private static Object ofDuration(Duration time, String name) {
        return switch (name) {
            case "days" -> MomentOperations.days(time);
            case "seconds" -> time.minusDays(MomentOperations.days(time)).toSeconds();
            case "microseconds" -> time.toNanosPart() / 1000L;
            case "total_seconds" ->
                (JinjaFunction) given ->
                        MomentOperations.microseconds(time).movePointLeft(6).doubleValue();
            default -> Undefined.in(time, name);
        };
    }

    private static @Nullable JinjaFunction method(Temporal moment, String name) {
        return switch (name) {
            case "strftime" -> given -> MomentFormats.format(moment, given.text(0, "format"));
            case "isoformat" -> given -> isoFormat(moment, given);
            case "replace" -> given -> replace(moment, given);
            default -> moment instanceof LocalTime ? null : ofDate(moment, name);
        };
    }

    private static @Nullable JinjaFunction ofDate(Temporal moment, String name) {
        LocalDate date = LocalDate.from(moment);
        return switch (name) {
            case "weekday" -> given -> date.getDayOfWeek().getValue() - 1L;
            case "isoweekday" -> given -> (long) date.getDayOfWeek().getValue();
            case "toordinal" -> given -> date.toEpochDay() + EPOCH_ORDINAL;
            case "ctime" -> given -> MomentFormats.format(moment, "%c");
            case "isocalendar" ->
                given -> new NamedTuple(
                        List.of("year", "week", "weekday"),
                        List.of(
                                date.getLong(IsoFields.WEEK_BASED_YEAR),
                                date.getLong(IsoFields.WEEK_OF_WEEK_BASED_YEAR),
                                date.getLong(ChronoField.DAY_OF_WEEK)));
            default -> moment instanceof LocalDate ? null : ofDateTime(moment, name);
        };
    }

    private static @Nullable JinjaFunction ofDateTime(Temporal moment, String name) {
        return switch (name) {
            case "date" -> given -> LocalDate.from(moment);
            case "time" -> given -> LocalTime.from(moment);
            case "astimezone" ->
                given -> inZone(moment, Zone.of(given.get(0, "tz", null)).orElse(ZoneId.systemDefault()));
            case "timestamp" ->
                given -> MomentOperations.microseconds(Duration.between(Instant.EPOCH, inZone(moment, ZoneOffset.UTC)))
                        .movePointLeft(6)
                        .doubleValue();
            case "utcoffset" ->
                given -> MomentOperations.isAware(moment)
                        ? Duration.ofSeconds(moment.get(ChronoField.OFFSET_SECONDS))
                        : null;
            case "tzname" -> given -> MomentOperations.isAware(moment) ? MomentFormats.format(moment, "%Z") : null;
            default -> null;
        };
    }

    /** The same instant in another zone. As in Python, a datetime without a zone is in the machine's. */
    static ZonedDateTime inZone(Temporal moment, ZoneId zone) {
        ZonedDateTime aware = MomentOperations.isAware(moment)
                ? ZonedDateTime.from(moment)
                : local(moment).atZone(ZoneId.systemDefault());
        return aware.withZoneSameInstant(zone);
    }

    /** What the clock and the calendar show. */
    public static LocalDateTime local(Temporal moment) {
        if (moment instanceof LocalTime time) {
            return LocalDate.of(1900, 1, 1).atTime(time);
        }
        return moment instanceof LocalDate date ? date.atStartOfDay() : LocalDateTime.from(moment);
    }

    private static String isoFormat(Temporal moment, CallArguments given) {
        if (moment instanceof LocalDate) {
            return str(moment);
        }
        boolean dated = !(moment instanceof LocalTime);
        LocalTime time = LocalTime.from(moment);
        String full = MomentFormats.format(time, "%H:%M:%S.%f");
        String clock = switch (str(given.get(dated ? 1 : 0, "timespec", "auto"))) {
            case "hours" -> full.substring(0, 2);
            case "minutes" -> full.substring(0, 5);
            case "seconds" -> full.substring(0, 8);
            case "milliseconds" -> full.substring(0, 12);
            case "microseconds" -> full;
            default -> str(time);
        };
        String offset = str(moment).substring(str(dated ? local(moment) : time).length());
        return dated ? LocalDate.from(moment) + str(given.get(0, "sep", "T")) + clock + offset : clock;
    }

    private static Temporal replace(Temporal moment, CallArguments given) {
        List<String> names = new ArrayList<>(moment instanceof LocalTime ? List.of() : DATE_FIELDS);
        names.addAll(TIME_FIELDS);
        LocalDateTime old = local(moment);
        Function<String, Integer> field = name -> {
            int before = old.get(requireNonNull(FIELDS.get(name)));
            return names.contains(name) ? given.integer(names.indexOf(name), name, before) : before;
        };
        LocalDateTime fresh = LocalDateTime.of(
                field.apply("year"),
                field.apply("month"),
                field.apply("day"),
                field.apply("hour"),
                field.apply("minute"),
                field.apply("second"),
                Math.multiplyExact(field.apply("microsecond"), 1000));
        if (moment instanceof LocalDate || moment instanceof LocalTime) {
            return moment instanceof LocalDate ? fresh.toLocalDate() : fresh.toLocalTime();
        }
        return withZone(fresh, given.get(names.size(), "tzinfo", attribute(moment, "tzinfo")));
    }

    /** A datetime with this {@code tzinfo}, which may be None. */
    public static Temporal withZone(LocalDateTime moment, @Nullable Object zone) {
        return Zone.of(zone).<Temporal>map(moment::atZone).orElse(moment);
    }
}
