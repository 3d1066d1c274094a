package io.teradatamodels.migrate.batch.plan;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.model.FillingQuery;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.ScriptFindings;
import io.teradatamodels.migrate.batch.node.ScriptWriter;
import io.teradatamodels.migrate.batch.node.SqlWriter;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Gives a node the statements that stood around its own: as config where there is one, and otherwise as hooks. */
public record SurroundingStatements(PlannedNode node, ScriptFindings findings) {
    private static final Set<String> ROW_PRIVILEGES = Set.of("SELECT", "INSERT", "UPDATE", "DELETE");
    /** Adds a step that ran before the node's own steps, or {@code after} them. */
    void attach(ScriptStep step, boolean after) {
        Optional<Query> query = step.as(Query.class);
        if (!after) {
            hook("pre_hook", step);
        } else if (query.isPresent()
                && step.writesFile()
                && step.checks().isEmpty()
                && !node.lists.containsKey("post_hook")) {
            export(step, step.request.sink().orElseThrow());
        } else if (query.isPresent()
                && !step.writesFile()
                && !step.checks().isEmpty()
                && isTestable(step, query.get())) {
            step.checks().forEach(check -> node.tests.add(out -> writeRowCountTest(step, query.get(), check, out)));
            findings.converted(step, node, "a test");
        } else {
            hook("post_hook", step);
        }
    }

    private void export(ScriptStep step, ScriptAction.Sink sink) {
        PlannedNode.Text file = out -> out.text(sink.file());
        PlannedNode.Text query = out -> out.comments(step).statement(step);
        Map<String, Object> export = YamlText.map("file", file);
        export.putAll(sink.settings());
        export.put("query", query);
        node.add("export", export);
        findings.converted(step, node, "an export");
    }

    private static void writeRowCountTest(ScriptStep step, Query query, ScriptStep.Check check, SqlWriter out) {
        out.comments(step);
        out.text("""
            SELECT COUNT(*) AS found_rows
            FROM (
            """);
        out.statement(step);
        out.text("""

            ) AS checked%s
            HAVING COUNT(*) %s""".formatted(columnList(step, query), check.threshold()));
    }

    /** A derived table needs a name for each column. */
    private static String columnList(ScriptStep step, Query query) {
        if (new FillingQuery(step, query, List.of()).isNamed()) {
            return "";
        }
        int count = ((Select) query.body()).items().size();
        return IntStream.rangeClosed(1, count)
                .mapToObj(number -> "column_" + number)
                .collect(joining(", ", " (", ")"));
    }

    /**
     * Whether a checked query can become a test of this node. A test runs before the node is published, so it cannot
     * stand for a check that came after a post-hook.
     */
    private boolean isTestable(ScriptStep step, Query query) {
        return !node.is("script")
                && !node.lists.containsKey("post_hook")
                && node.table.map(Set::of).equals(Optional.of(step.reads()))
                && step.statement.equals(Optional.of(query))
                && query.with().isEmpty()
                && query.orderBy().isEmpty()
                && query.body() instanceof Select select
                && (select.items().size() == 1 || select.items().stream().allMatch(Select.Column.class::isInstance));
    }

    void onError(List<ScriptStep> handler) {
        handler.stream().filter(SurroundingStatements::hasLastingEffect).forEach(step -> hook("on_error", step));
        handler.stream()
                .filter(step -> !hasLastingEffect(step))
                .forEach(step -> findings.dropped(step, "a failure is rolled back and reported without it."));
        findings.changed(
                "on_error runs after any failure of its node, also of a step that the script did not check, and the exit status is always 1.",
                node);
    }

    private static boolean hasLastingEffect(ScriptStep step) {
        return !step.is(Control.class) && (!step.is(Query.class) || step.writesFile());
    }

    /** Adds a GRANT, a COMMENT or a COLLECT STATISTICS on the node's table. */
    public void upkeep(ScriptStep step) {
        Optional<Definition.Statistics> statistics =
                step.as(Definition.Statistics.class).filter(SurroundingStatements::collectsOnPlainColumns);
        Optional<Definition.Grant> grant = step.as(Definition.Grant.class).filter(SurroundingStatements::isPlainGrant);
        if (node.is("ephemeral")) {
            findings.dropped(step, "an ephemeral model is no table.");
        } else if (statistics.isPresent() && !node.is("view")) {
            collectStatistics(step, statistics.get());
        } else if (grant.isPresent() && !node.config.containsKey("managed")) {
            grant(step, grant.get());
        } else {
            hook("post_hook", step);
        }
    }

    private static boolean collectsOnPlainColumns(Definition.Statistics statistics) {
        if (statistics.drop()
                || statistics.copyFrom().isPresent()
                || statistics.targets().isEmpty()) {
            return false;
        }
        return statistics.targets().stream()
                .map(target -> target.columns())
                .allMatch(columns ->
                        !columns.isEmpty() && columns.stream().allMatch(Expression.ColumnReference.class::isInstance));
    }

    private static boolean isPlainGrant(Definition.Grant grant) {
        if (grant.revoke() || grant.allBut() || grant.grantOption()) {
            return false;
        }
        return grant.privileges().stream()
                .allMatch(privilege -> privilege.columns().isEmpty() && ROW_PRIVILEGES.contains(privilege.name()));
    }

    private void collectStatistics(ScriptStep step, Definition.Statistics statistics) {
        statistics.targets().forEach(target -> {
            List<String> columns = target.columns().stream()
                    .map(column -> StringUtils.unwrap(step.text(column), '"'))
                    .toList();
            YamlText.addOnce(node.config, "collect_statistics", columns.size() == 1 ? columns.get(0) : columns);
        });
        findings.converted(step, node, "collect_statistics");
    }

    private void grant(ScriptStep step, Definition.Grant grant) {
        Map<String, Object> grants = new LinkedHashMap<>();
        Map<?, ?> earlier = (Map<?, ?>) node.config.getOrDefault("grants", Map.of());
        earlier.forEach((privilege, grantees) -> grants.put(privilege.toString(), grantees));
        grant.privileges().forEach(privilege -> {
            String key = privilege.name().toLowerCase(Locale.ROOT);
            grant.grantees().forEach(grantee -> YamlText.addOnce(grants, key, grantee.text()));
        });
        node.config.put("grants", grants);
        findings.converted(step, node, "the grants");
        findings.changed("A privilege under grants is revoked from those who are not listed.", node);
    }

    private void hook(String key, ScriptStep step) {
        PlannedNode.Text text = out -> new ScriptWriter(out).steps(List.of(step));
        boolean commitsWithRows = step.is(Modification.class)
                && step.checks().isEmpty()
                && !key.equals("on_error")
                && !node.is("script")
                && node.steps.stream()
                        .anyMatch(own -> own.transaction == step.transaction && own.is(Modification.class));
        node.add(key, commitsWithRows ? YamlText.map("sql", text, "transaction", true) : text);
        findings.converted(step, node, step.checks().isEmpty() ? "the " + key : "a guard in the " + key);
    }
}
