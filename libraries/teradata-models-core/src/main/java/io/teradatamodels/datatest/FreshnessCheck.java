package io.teradatamodels.datatest;

import io.teradatamodels.artifact.SourceResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.job.SessionIntrospection;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Freshness;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.Moments;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Session;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.time.DurationFormatUtils;

/** Finds how old a source's newest row is, by the target's own clock. */
public record FreshnessCheck(Renderer renderer, CompiledNode source) {
    /** When a source with no rows counts as loaded. */
    private static final Instant NEVER = Instant.parse("0001-01-01T00:00:00Z");

    public SourceResults.Entry run(Session session, DataDictionary dictionary) {
        Instant start = Instant.now();
        Optional<Freshness> criteria = source.config().get("freshness").map(Freshness::of);
        Optional<Value> filter = source.config().get("freshness").flatMap(freshness -> freshness.get("filter"));
        Optional<String> query = query(new SessionIntrospection(session, dictionary), filter);
        if (query.isEmpty()) {
            // The dictionary only knows when a table was last altered, which says nothing of its rows.
            return new SourceResults.Entry(
                    source.id(),
                    Status.SKIPPED,
                    Optional.empty(),
                    start,
                    Duration.ZERO,
                    criteria,
                    "Unknown: it has no loaded_at_field or loaded_at_query.");
        }
        OffsetDateTime now =
                moment(first(session, "SELECT CURRENT_TIMESTAMP(6)").orElseThrow(), ZoneOffset.UTC);
        // A value without a zone is in the session's.
        Optional<Instant> newest = first(session, session.admit(query.get()))
                .map(text -> moment(text, now.getOffset()).toInstant());
        Instant loaded = newest.orElse(NEVER);
        Duration age = Duration.between(loaded, now.toInstant());
        Status status = criteria.map(limits -> status(age, limits)).orElse(Status.PASS);
        String message =
                newest.isEmpty() ? "It has no rows." : "Its newest row is of " + loaded + ", " + inWords(age) + ".";
        return new SourceResults.Entry(
                source.id(),
                status,
                Optional.of(loaded),
                now.toInstant(),
                Duration.between(start, Instant.now()),
                criteria,
                message);
    }

    /** The query for the time of the newest row, if the config tells how to find it. It leaves out the filter of freshness. */
    public Optional<String> queryOfAllRows(Introspection target) {
        return query(target, Optional.empty());
    }

    private Optional<String> query(Introspection target, Optional<Value> filter) {
        Config config = source.config();
        Function<Value, String> render =
                template -> renderer.text(Optional.of(source), template.source(), false, Map.of(), target);
        Optional<Value> written = config.get("loaded_at_query");
        Optional<String> field = config.text("loaded_at_field");
        if (written.isPresent() || field.isEmpty()) {
            return written.map(render);
        }

        return Optional.of(SqlTemplate.of("LOCKING ROW FOR ACCESS SELECT MAX(${field}) FROM ${source}${where}")
                .with("field", field.get())
                .with("source", source.relation())
                .with(
                        "where",
                        filter.map(render)
                                .map(condition -> " WHERE " + condition)
                                .orElse(""))
                .sql());
    }

    private static Status status(Duration age, Freshness limits) {
        if (exceeds(age, limits.errorAfter())) {
            return Status.ERROR;
        }
        return exceeds(age, limits.warnAfter()) ? Status.WARN : Status.PASS;
    }

    private static boolean exceeds(Duration age, Optional<Freshness.Age> limit) {
        return limit.filter(allowed -> age.compareTo(allowed.duration()) > 0).isPresent();
    }

    private static String inWords(Duration age) {
        if (age.isNegative()) {
            return "in the future";
        }
        Duration rounded = age.truncatedTo(age.toDays() > 0 ? ChronoUnit.HOURS : ChronoUnit.SECONDS);
        return DurationFormatUtils.formatDurationWords(rounded.toMillis(), true, true) + " ago";
    }

    private static Optional<String> first(Session session, String query) {
        return session.read(
                query,
                rows -> Optional.ofNullable(rows.next() ? ResultText.row(rows).get(0) : null));
    }

    private OffsetDateTime moment(String text, ZoneOffset zone) {
        String iso = text.strip().replace(' ', 'T');
        try {
            return iso.matches(".*T.*[+-].*")
                    ? OffsetDateTime.parse(iso)
                    : Moments.parse(iso).atOffset(zone);
        } catch (DateTimeException other) {
            throw new DiagnosticException(
                    source.position(),
                    "The time of loading of " + source.name() + " is not a date or a timestamp.",
                    "Cast it in loaded_at_field.");
        }
    }
}
