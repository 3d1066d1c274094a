package io.teradatamodels.jinja.library;

import static io.teradatamodels.jinja.Python.error;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.python.Members;
import io.teradatamodels.jinja.python.MomentFormats;
import io.teradatamodels.jinja.python.MomentMembers;
import io.teradatamodels.jinja.python.MomentOperations;
import io.teradatamodels.jinja.python.NumberOperations;
import io.teradatamodels.jinja.python.Zone;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code modules.datetime} and {@code modules.pytz}. Their clock stands still at the start of the run. */
public final class DateModules {
    private static final List<String> UNITS =
            List.of("days", "seconds", "microseconds", "milliseconds", "minutes", "hours", "weeks");
    private static final List<Long> MICROSECONDS =
            List.of(86_400_000_000L, 1_000_000L, 1L, 1_000L, 60_000_000L, 3_600_000_000L, 604_800_000_000L);
    private static final LocalDateTime FIRST = LocalDate.of(1, 1, 1).atStartOfDay();
    private static final LocalDateTime LAST =
            LocalDate.of(9999, 12, 31).atTime(LocalTime.MAX).truncatedTo(ChronoUnit.MICROS);

    private final Instant now;

    /** A class: calling it makes a value, and its attributes are its class methods. */
    private record Type(String name, JinjaFunction constructor, Function<String, @Nullable Object> members)
            implements JinjaObject, JinjaFunction {
        @Override
        public @Nullable Object call(CallArguments given) {
            return new Members.Method(this, name, constructor).call(given);
        }

        @Override
        public Object attribute(String attribute) {
            return new Attributes("datetime." + name, members).attribute(attribute);
        }

        @Override
        public String toString() {
            return "<class 'datetime." + name + "'>";
        }
    }

    public DateModules(Instant now) {
        this.now = now.truncatedTo(ChronoUnit.MICROS);
    }

    public JinjaObject datetime() {
        return new Attributes("modules.datetime", name -> switch (name) {
            case "date" -> new Type(name, DateModules::date, this::ofDate);
            case "datetime" ->
                new Type(
                        name,
                        given -> MomentMembers.withZone(
                                date(given).atTime(time(given.after(3))), given.get(7, "tzinfo", null)),
                        this::ofDateTime);
            case "time" -> new Type(name, DateModules::time, DateModules::ofTime);
            case "timedelta" -> new Type(name, DateModules::timedelta, member -> null);
            case "timezone" -> new Type(name, DateModules::fixedZone, member -> member.equals("utc") ? Zone.UTC : null);
            default -> null;
        });
    }

    public static JinjaObject pytz() {
        return new Attributes("modules.pytz", name -> switch (name) {
            case "utc", "UTC" -> Zone.UTC;
            case "timezone" -> (JinjaFunction) given -> zone(given.text(0, "zone"));
            case "FixedOffset" ->
                (JinjaFunction) given -> new Zone(ZoneOffset.ofTotalSeconds(60 * given.integer(0, "offset", 0)));
            case "all_timezones", "common_timezones" ->
                ZoneId.getAvailableZoneIds().stream().sorted().toList();
            default -> null;
        });
    }

    private static Zone zone(String name) {
        Set<String> known = ZoneId.getAvailableZoneIds();
        return known.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .or(() -> Optional.ofNullable(ZoneId.SHORT_IDS.get(name)))
                .map(id -> new Zone(ZoneId.of(id)))
                .orElseThrow(() -> new DiagnosticException(
                        "There is no time zone '" + name + "'.", Suggestions.hint(name, known, "")));
    }

    private static Zone fixedZone(CallArguments given) {
        if (given.require(0, "offset") instanceof Duration offset) {
            return new Zone(ZoneOffset.ofTotalSeconds(Math.toIntExact(offset.toSeconds())));
        }
        throw error("The offset of a timezone is a timedelta.");
    }

    private static LocalDate date(CallArguments given) {
        return LocalDate.of(
                Python.index(given.require(0, "year")),
                Python.index(given.require(1, "month")),
                Python.index(given.require(2, "day")));
    }

    private static LocalTime time(CallArguments given) {
        return LocalTime.of(
                given.integer(0, "hour", 0),
                given.integer(1, "minute", 0),
                given.integer(2, "second", 0),
                Math.multiplyExact(given.integer(3, "microsecond", 0), 1000));
    }

    private static Duration timedelta(CallArguments given) {
        for (String unit : given.named().keySet()) {
            if (!UNITS.contains(unit)) {
                throw new DiagnosticException(
                        "timedelta has no '" + unit + "'.", "It takes " + String.join(", ", UNITS) + ".");
            }
        }
        return MomentOperations.duration(IntStream.range(0, UNITS.size())
                .mapToObj(i -> NumberOperations.exact(given.get(i, UNITS.get(i), 0L))
                        .multiply(BigDecimal.valueOf(MICROSECONDS.get(i))))
                .reduce(BigDecimal.ZERO, BigDecimal::add));
    }

    private @Nullable Object ofDate(String name) {
        return switch (name) {
            case "min" -> FIRST.toLocalDate();
            case "max" -> LAST.toLocalDate();
            case "today", "fromisoformat", "fromtimestamp", "fromordinal", "fromisocalendar" ->
                (JinjaFunction) given -> LocalDate.from(moment(function(name).call(given)));
            default -> unbound(name);
        };
    }

    private Object ofDateTime(String name) {
        return switch (name) {
            case "min" -> FIRST;
            case "max" -> LAST;
            default -> function(name);
        };
    }

    private JinjaFunction function(String name) {
        return switch (name) {
            case "now", "today" -> given -> shown(now, given.get(0, "tz", null));
            case "utcnow" -> given -> LocalDateTime.ofInstant(now, ZoneOffset.UTC);
            case "fromtimestamp" -> given -> shown(instant(given), given.get(1, "tz", null));
            case "utcfromtimestamp" -> given -> LocalDateTime.ofInstant(instant(given), ZoneOffset.UTC);
            case "fromordinal" ->
                given -> LocalDate.ofEpochDay(given.integer(0, "ordinal", 1) - MomentMembers.EPOCH_ORDINAL)
                        .atStartOfDay();
            case "fromisocalendar" ->
                given -> LocalDate.of(given.integer(0, "year", 1), 1, 4)
                        .with(IsoFields.WEEK_OF_WEEK_BASED_YEAR, given.integer(1, "week", 1))
                        .with(ChronoField.DAY_OF_WEEK, given.integer(2, "day", 1))
                        .atStartOfDay();
            case "fromisoformat" -> given -> fromIsoFormat(given.text(0, "date_string"));
            case "strptime" -> given -> MomentFormats.parse(given.text(0, "date_string"), given.text(1, "format"));
            case "combine" ->
                given -> MomentMembers.withZone(
                        LocalDate.from(moment(given.require(0, "date")))
                                .atTime(LocalTime.from(moment(given.require(1, "time")))),
                        given.get(2, "tzinfo", null));
            default -> unbound(name);
        };
    }

    private static Object ofTime(String name) {
        return switch (name) {
            case "min" -> FIRST.toLocalTime();
            case "max" -> LAST.toLocalTime();
            case "fromisoformat" -> (JinjaFunction) given -> LocalTime.parse(given.text(0, "time_string"));
            default -> unbound(name);
        };
    }

    /** A method that is called on its class, as in {@code datetime.strftime(moment, format)}. */
    private static JinjaFunction unbound(String name) {
        return given -> {
            if (Undefined.refuse(Members.attribute(moment(given.require(0, "self")), name))
                    instanceof JinjaFunction method) {
                return method.call(given.after(1));
            }
            throw error("'" + name + "' is not a method.");
        };
    }

    private static Temporal moment(@Nullable Object value) {
        if (value instanceof Temporal moment) {
            return moment;
        }
        throw error(Python.describe(Undefined.refuse(value)) + " is not a date or a time.");
    }

    private static Instant instant(CallArguments given) {
        return Instant.EPOCH.plus(MomentOperations.duration(
                NumberOperations.exact(given.require(0, "timestamp")).movePointRight(6)));
    }

    private static Temporal shown(Instant instant, @Nullable Object zone) {
        return Zone.of(zone)
                .<Temporal>map(instant::atZone)
                .orElseGet(() -> LocalDateTime.ofInstant(instant, ZoneId.systemDefault()));
    }

    private static Temporal fromIsoFormat(String text) {
        if (!text.contains(":")) {
            return LocalDate.parse(
                            text,
                            text.contains("-") ? DateTimeFormatter.ISO_LOCAL_DATE : DateTimeFormatter.BASIC_ISO_DATE)
                    .atStartOfDay();
        }
        return (Temporal) DateTimeFormatter.ISO_DATE_TIME.parseBest(
                text.replace(' ', 'T'), OffsetDateTime::from, LocalDateTime::from);
    }
}
