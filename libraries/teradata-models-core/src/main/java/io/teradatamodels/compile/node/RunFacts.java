package io.teradatamodels.compile.node;

import io.teradatamodels.diagnostic.WarningRules;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.AbstractMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** {@code $run}, and the rest of what a run brings to its templates. Unless {@code dateIsGiven}, the date is just today. */
public record RunFacts(
        String id,
        Instant startedAt,
        LocalDate date,
        boolean dateIsGiven,
        Map<String, String> environment,
        Consumer<String> log,
        WarningRules warnings) {
    /** How templates see a moment: in UTC, as the text of a timestamp. */
    public static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    /**
     * The value of {@code $run}.
     *
     * @param dated is run when a template reads the run's date
     * @param unrepeatable is run when a template reads the run's id or start time, which no other run will share
     */
    public Map<String, Object> variable(Runnable dated, Runnable unrepeatable, BooleanSupplier fullRefresh) {
        return new AbstractMap<>() {
            @Override
            public @Nullable Object get(Object key) {
                return switch (key.toString()) {
                    case "date" -> {
                        dated.run();
                        yield date.toString();
                    }
                    case "fullRefresh" -> fullRefresh.getAsBoolean();
                    default -> super.get(key);
                };
            }

            @Override
            public Set<Entry<String, Object>> entrySet() {
                unrepeatable.run();
                return Map.<String, Object>of(
                                "id", id, "startedAt", TIMESTAMP.format(startedAt), "date", date.toString())
                        .entrySet();
            }
        };
    }

    /** The facts of a run that differs in its date and its start alone, and prints nothing. */
    public RunFacts silentlyAt(LocalDate otherDate, Instant otherStart) {
        return new RunFacts(id, otherStart, otherDate, dateIsGiven, environment, line -> {}, warnings);
    }
}
