package io.teradatamodels.migrate.batch.model;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.ScriptFindings;
import io.teradatamodels.migrate.batch.step.ParsedScript;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Plans an INSERT that computed its values from each row of a file: a load of the file as it is, and an INSERT that
 * selects from that.
 */
public record StagedLoad(ParsedScript parsed, ScriptStep step, PlannedNode load, ScriptFindings findings) {
    /** A load of a file as it is into a table of its own, and the INSERT that then selects from that table. */
    public record Staging(PlannedNode load, ScriptStep insert) {}

    /** Replaces a step that ran for each row of a file. It is absent if there is an {@link #objection}. */
    public static Optional<Staging> of(ParsedScript parsed, ScriptStep step, ScriptFindings findings) {
        PlannedNode load = new PlannedNode(parsed.script, step.target().map(table -> parsed.stagingTable(table, step)));
        load.steps.add(step);
        return new StagedLoad(parsed, step, load, findings).plan().map(request -> {
            ScriptStep.Handling handling =
                    new ScriptStep.Handling(List.of(), step.handling.onError(), step.handling.stopsOnError());
            findings.converted(step, load, "the file");
            return new Staging(load, parsed.parse(request).get(0).with(handling).inTransaction(step.transaction));
        });
    }

    /** Why a request that ran for each row of a file has no staged form. */
    public static String objection(ParsedScript parsed, ScriptStep step) {
        if (step.request.feed().orElseThrow().fields().isEmpty()) {
            return "its fields are not known";
        }
        return upsert(parsed, step)
                .flatMap(StagedUpsert::objection)
                .orElse("it is neither one INSERT nor an upsert, and does not give each field unchanged to one column");
    }

    private static Optional<StagedUpsert> upsert(ParsedScript parsed, ScriptStep step) {
        List<ScriptStep> steps = parsed.steps(step.request);
        List<Modification> changes = steps.stream()
                .flatMap(each -> each.statement.stream())
                .flatMap(statement -> statement.findAll(Modification.class).stream())
                .toList();
        boolean isUpsert = steps.stream().allMatch(each -> each.target().equals(step.target()))
                && changes.size() == 2
                && (steps.size() == 1 || parsed.script.whole().isEmpty());
        return isUpsert
                        && changes.get(0) instanceof Modification.Update update
                        && changes.get(1) instanceof Modification.InsertValues insert
                ? Optional.of(new StagedUpsert(
                        step,
                        update,
                        insert,
                        FillingQuery.names(insert.columns()),
                        value -> withColumnsForFields(step, value)))
                : Optional.empty();
    }

    /** Fills in the load, and gives the new INSERT or MERGE. */
    private Optional<ScriptAction.Request> plan() {
        ScriptAction.Feed feed = step.request.feed().orElseThrow();
        Optional<StagedUpsert> upsert =
                upsert(parsed, step).filter(found -> found.objection().isEmpty());
        Optional<String> sql = upsert.map(found -> found.merge(stagingTable()))
                .or(() -> step.as(Modification.InsertValues.class)
                        .filter(this::isWholeRequest)
                        .map(insert -> insertSelect(insert, feed)));
        if (sql.isEmpty() || feed.fields().isEmpty()) {
            return Optional.empty();
        }
        configureLoad(feed);
        if (upsert.isPresent()) {
            load.column(new Name(StagedUpsert.LINE)).putAll(YamlText.map("data_type", "INTEGER", "stamp", "line"));
        }
        findings.changed(
                "The file goes into a table of its own first. A row that its INSERT cannot convert fails the whole model, and a second run applies the file again.",
                load);
        return Optional.of(new ScriptAction.Request(
                step.request.position(),
                sql.get(),
                step.comments,
                step.request.database(),
                Optional.empty(),
                Optional.empty()));
    }

    private boolean isWholeRequest(Modification.InsertValues insert) {
        List<Statement> statements = ScriptStep.parse(step.request.sql()).orElseThrow();
        return statements.size() == 1 && statements.get(0).span().equals(insert.span());
    }

    private void configureLoad(ScriptAction.Feed feed) {
        LoadConfig.apply(load, feed, "replace", findings);
        load.removeConfig(
                "operator",
                "mark_duplicate_rows",
                "mark_missing_rows",
                "mark_extra_rows",
                "batch_rows",
                "rows_per_second");
        load.config.put("index", "NO PRIMARY INDEX");
        for (ScriptAction.Field field : feed.fields()) {
            Map<String, Object> column = load.column(field.name());
            if (!field.settings().containsKey("format_in")) {
                column.put(
                        "data_type",
                        LoadConfig.dataType(
                                field.type().orElse(SqlType.Text.varchar(1000, SqlType.CharacterSet.UNICODE))));
            }
            column.putAll(field.settings());
        }
    }

    private String insertSelect(Modification.InsertValues insert, ScriptAction.Feed feed) {
        String columns = insert.columns().isEmpty()
                ? ""
                : insert.columns().stream().map(step::text).collect(joining(", ", " (", ")"));
        return """
                INSERT INTO %s%s
                SELECT%s
                    %s
                FROM %s""".formatted(
                        step.text(insert.target()),
                        columns,
                        LoadConfig.dropsDuplicates(feed) ? " DISTINCT" : "",
                        String.join(",\n    ", values(insert, feed)),
                        stagingTable());
    }

    /** An INSERT with no values takes every field, in order. */
    private List<String> values(Modification.InsertValues insert, ScriptAction.Feed feed) {
        if (insert.values().isEmpty()) {
            return feed.fields().stream()
                    .map(field -> FillingQuery.spelt(field.name()))
                    .toList();
        }
        return insert.values().stream()
                .map(value -> withColumnsForFields(step, value))
                .toList();
    }

    /** The text of a value, with each {@code :field} replaced by the staging table's column. */
    private static String withColumnsForFields(ScriptStep step, Expression value) {
        Span span = step.balancedSpan(value);
        StringBuilder text = new StringBuilder(span.of(step.request.sql()));
        List<Expression.NamedParameter> lastFirst = value.findAll(Expression.NamedParameter.class).stream()
                .sorted(Comparator.comparingInt(field -> -field.span().start()))
                .toList();
        for (Expression.NamedParameter field : lastFirst) {
            text.replace(
                    field.span().start() - span.start(),
                    field.span().end() - span.start(),
                    FillingQuery.spelt(field.name().name()));
        }
        return text.toString();
    }

    private String stagingTable() {
        ScriptTable table = load.table.orElseThrow();
        String name = FillingQuery.spelt(new Name(table.name()));
        return table.database().isEmpty() ? name : FillingQuery.spelt(new Name(table.database())) + "." + name;
    }
}
