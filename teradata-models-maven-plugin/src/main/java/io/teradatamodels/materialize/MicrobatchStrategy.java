package io.teradatamodels.materialize;

import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.compile.QueryText;
import io.teradatamodels.compile.RunFacts;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Moments;
import io.teradatamodels.template.Sql;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Replaces the rows of one period of event time after another. Each reads only that period of the inputs that have an event_time. */
final class MicrobatchStrategy implements Strategy {
    private static final DateTimeFormatter LITERAL =
            DateTimeFormatter.ofPattern("'TIMESTAMP '''uuuu-MM-dd HH:mm:ss''", Locale.ROOT);

    private final CompiledNode node;
    private final ChronoUnit size;
    private final LocalDateTime start;

    MicrobatchStrategy(CompiledNode node) {
        this.node = node;
        Strategy.required(node, "event_time", "microbatch");
        this.size = ChronoUnit.valueOf(
                Strategy.required(node, "batch_size", "microbatch").text().toUpperCase(Locale.ROOT) + "S");
        Value begin = Strategy.required(node, "begin", "microbatch");
        try {
            this.start = floor(Moments.parse(begin.text()));
        } catch (DateTimeParseException invalid) {
            throw new DiagnosticException(
                    begin.position(),
                    "'" + begin.text() + "' is not a date.",
                    "Write it as 2024-01-31 or 2024-01-31 08:00:00.");
        }
    }

    private MicrobatchStrategy(MicrobatchStrategy whole, LocalDateTime start) {
        this.node = whole.node;
        this.size = whole.size;
        this.start = start;
    }

    @Override
    public boolean startsAsTable() {
        return false;
    }

    /** Up to the end of the run's date, or up to now if that is today. */
    @Override
    public List<Strategy> batches(Job job) {
        Optional<Backfill> backfill = job.options().backfill();
        if (backfill.isPresent()) {
            return Stream.iterate(
                            floor(backfill.get().start()),
                            from -> from.isBefore(backfill.get().end()),
                            from -> from.plus(1, size))
                    .<Strategy>map(from -> new MicrobatchStrategy(this, from))
                    .toList();
        }
        RunFacts run = job.compilation().run();
        LocalDateTime now = LocalDateTime.ofInstant(run.startedAt(), ZoneOffset.UTC);
        LocalDateTime last = Collections.max(List.of(
                start,
                floor(run.date().equals(now.toLocalDate()) ? now : run.date().atTime(LocalTime.MAX))));
        LocalDateTime first = job.isIncremental()
                ? Collections.max(List.of(
                        start,
                        last.minus(
                                node.config().get("lookback").map(Value::count).orElse(1), size)))
                : start;
        return Stream.iterate(first, from -> !from.isAfter(last), from -> from.plus(1, size))
                .<Strategy>map(from -> new MicrobatchStrategy(this, from))
                .toList();
    }

    /** The model's own rows are bounded too, or one outside the period would be inserted again by every batch. */
    @Override
    public QueryText query(Job job, QueryText model) {
        Map<Integer, String> bounded = new HashMap<>();
        model.body().slots().stream()
                .map(job.compilation()::node)
                .filter(input -> input.index() != node.index()
                        && input.config().get("event_time").isPresent())
                .forEach(input -> bounded.put(
                        input.index(), "(SELECT * FROM " + Sql.slot(input.index()) + " WHERE " + within(input) + ")"));
        return model.map(sql -> sql.swap(bounded, job.renderer()::relation))
                .readAs("tdm_batch", "SELECT * FROM tdm_batch WHERE " + within(node));
    }

    @Override
    public Change change(Increment increment) {
        return ReplaceWhereStrategy.replace(increment, within(node));
    }

    private String within(CompiledNode relation) {
        String column = relation.config().names("event_time").get(0).quoted();
        return column + " >= " + LITERAL.format(start) + " AND " + column + " < " + LITERAL.format(start.plus(1, size));
    }

    private LocalDateTime floor(LocalDateTime moment) {
        LocalDateTime day = moment.truncatedTo(ChronoUnit.DAYS);
        return size == ChronoUnit.YEARS
                ? day.withDayOfYear(1)
                : size == ChronoUnit.MONTHS ? day.withDayOfMonth(1) : moment.truncatedTo(size);
    }
}
