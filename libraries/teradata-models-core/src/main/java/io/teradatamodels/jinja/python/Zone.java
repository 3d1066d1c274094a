package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Undefined;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A time zone of {@code pytz} or {@code datetime.timezone}. */
public record Zone(ZoneId id) implements JinjaObject {
    public static final Zone UTC = new Zone(ZoneId.of("UTC"));

    /** The zone that an argument holds, unless it is None. */
    public static Optional<ZoneId> of(@Nullable Object value) {
        if (value != null && !(value instanceof Zone)) {
            throw new DiagnosticException(
                    Python.describe(Undefined.refuse(value)) + " is not a time zone.",
                    "Write modules.pytz.timezone('Europe/Paris').");
        }
        return value instanceof Zone zone ? Optional.of(zone.id()) : Optional.empty();
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "zone" -> toString();
            case "localize" -> (JinjaFunction) this::localize;
            case "normalize" -> (JinjaFunction) given -> MomentMembers.inZone(moment(given), id);
            case "utcoffset" ->
                (JinjaFunction)
                        given -> Duration.ofSeconds(localize(given).getOffset().getTotalSeconds());
            default -> Undefined.in(this, name);
        };
    }

    /** A clock time that happens twice is taken as standard time, as pytz takes it. */
    private ZonedDateTime localize(CallArguments given) {
        ZonedDateTime moment = MomentMembers.local(moment(given)).atZone(id);
        return given.flag(1, "is_dst", false) ? moment : moment.withLaterOffsetAtOverlap();
    }

    private static Temporal moment(CallArguments given) {
        if (given.require(0, "dt") instanceof Temporal moment) {
            return moment;
        }
        throw error(Python.describe(given.require(0, "dt")) + " is not a datetime.");
    }

    @Override
    public String toString() {
        return id instanceof ZoneOffset ? "UTC" + id.getId().replace("Z", "") : id.getId();
    }
}
