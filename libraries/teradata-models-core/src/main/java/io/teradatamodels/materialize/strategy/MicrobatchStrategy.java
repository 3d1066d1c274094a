package io.teradatamodels.materialize.strategy;

import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.job.JobTemplates;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.StrategySpec;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.template.Sql;
import io.teradatamodels.warehouse.Session;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the rows of one period of event time after another. Each reads only that period of the inputs that have an event_time.
 *
 * @param start the start of this batch
 * @param eventTimes gives the event_time of the node with an index, if it has one
 */
public record MicrobatchStrategy(
        StrategySpec.Microbatch spec,
        LocalDateTime start,
        BatchCalendar calendar,
        TargetRelation target,
        JobTemplates templates,
        Session session,
        IntFunction<Optional<Name>> eventTimes)
        implements Strategy {
    private static final DateTimeFormatter LITERAL =
            DateTimeFormatter.ofPattern("'TIMESTAMP '''uuuu-MM-dd HH:mm:ss''", Locale.ROOT);

    @Override
    public boolean startsAsTable() {
        return false;
    }

    /** Each batch is this strategy with another start. */
    @Override
    public List<Strategy> batches() {
        return calendar.due().stream()
                .<Strategy>map(
                        from -> new MicrobatchStrategy(spec, from, calendar, target, templates, session, eventTimes))
                .toList();
    }

    /**
     * A row with no event time passes every filter, so that it fails the node and is not left out. Where no input can be filtered, each
     * batch takes its own rows from all that the query gives.
     */
    @Override
    public QueryText query(QueryText model) {
        Map<Integer, String> bounded = new HashMap<>();
        for (int index : model.body().slots()) {
            Optional<Name> eventTime = eventTimes.apply(index);
            if (eventTime.isPresent() && index != target.node().index()) {
                bounded.put(
                        index, "(SELECT * FROM " + Sql.slot(index) + " WHERE " + withinOrNull(eventTime.get()) + ")");
            }
        }
        return bounded.isEmpty()
                ? model.readAs("tdm_batch", "SELECT * FROM tdm_batch WHERE " + withinOrNull(spec.eventTime()))
                : model.map(sql -> sql.swap(bounded, templates::relation));
    }

    @Override
    public Change change(Increment increment) {

        increment.stage().require(spec.eventTime(), "event_time");
        String within = within(spec.eventTime());
        increment
                .stage()
                .firstRow(List.of(spec.eventTime()), ReplaceWhereStrategy.isNotMet(within))
                .ifPresent(row -> {
                    throw outside(row.get(0));
                });
        if (!templates.buildsEmpty()) {
            calendar.recordBuilt(start);
        }
        if (!wouldEmptyBatch(increment, within)) {
            return ReplaceWhereStrategy.replace(increment, within);
        }
        // An input that holds only the latest events says nothing about an earlier batch that was built in part.
        if (spec.lookback() == 0 && end().isBefore(calendar.latestEvent())) {
            return increment.replace(increment.unkeyed(), "1 = 0", "");
        }
        throw target.failure(
                "The query gives no rows for the batch from " + start + " to " + end() + ", of which " + target.name()
                        + " has some, so that batch was left alone.",
                "If the input holds only the latest batch, set lookback: 0. If a batch may lose all its rows, set allow_empty: true.");
    }

    /** A backfill names its batches, and so may empty them. */
    private boolean wouldEmptyBatch(Increment increment, String within) {

        if (spec.allowEmpty()
                || calendar.backfill().isPresent()
                || !target.isIncremental()
                || increment.stage().rows() > 0) {
            return false;
        }
        return !session.list("SELECT TOP 1 1 FROM " + increment.table().quoted() + " WHERE " + within, ResultText::row)
                .isEmpty();
    }

    private DiagnosticException outside(@Nullable String eventTime) {
        if (eventTime == null) {
            return target.failure(
                    "The query gives rows with no event time: " + spec.eventTime()
                            + " is null. No batch could hold them.",
                    "Give them a time with COALESCE, or leave them out with WHERE " + spec.eventTime()
                            + " IS NOT NULL.");
        }
        return target.failure(
                "The batch from " + start + " to " + end() + " gives a row whose " + spec.eventTime() + " is "
                        + eventTime + ", which is outside it.",
                "A row's event time must lie in the batch of the input rows that it comes from. Give every input that has events an event_time, or none.");
    }

    /** dbt's {@code model.batch}. */
    @Override
    public Map<String, Object> variables() {
        String pattern = switch (spec.size()) {
            case HOURS -> "uuuuMMdd'T'HH";
            case MONTHS -> "uuuuMM";
            case YEARS -> "uuuu";
            default -> "uuuuMMdd";
        };
        return Map.of(
                "batch",
                Map.of(
                        "id", DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(start),
                        "event_time_start", start.atOffset(ZoneOffset.UTC),
                        "event_time_end", end().atOffset(ZoneOffset.UTC)));
    }

    private LocalDateTime end() {
        return calendar.endOf(start);
    }

    private String within(Name column) {
        return column.quoted() + " >= " + LITERAL.format(start) + " AND " + column.quoted() + " < "
                + LITERAL.format(end());
    }

    private String withinOrNull(Name column) {
        return "(" + within(column) + ") OR " + column.quoted() + " IS NULL";
    }
}
