package io.teradatamodels.compile.check;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Threshold;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.Ownership;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.spec.StrategySpec;
import io.teradatamodels.sql.syntax.IndexClause;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.warehouse.QueryBand;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/** Warns of config that names a column which does not exist, or that will have no effect. */
public record ConfigRules(Problems problems) implements Consumer<CompiledNode> {
    private static final List<String> TABLE_KEYS =
            List.of("table_kind", "table_option", "index", "with_statistics", "collect_statistics", "publish");
    /** The keys that only some incremental strategies read, each with those strategies. */
    private static final Map<String, Set<String>> STRATEGY_KEYS = Map.of(
            "merge_update_columns",
            Set.of("merge"),
            "merge_exclude_columns",
            Set.of("merge"),
            "incremental_predicates",
            Set.of("merge", "delete+insert"),
            "unique_key",
            Set.of("merge", "delete+insert", "valid_history"),
            "where",
            Set.of("replace_where"),
            "valid_from",
            Set.of("valid_history"),
            "valid_period",
            Set.of("valid_history"),
            "batch_size",
            Set.of("microbatch"),
            "allow_empty",
            Set.of("microbatch"),
            "repeat_rows",
            Set.of("append"));

    private static final List<String> EXTERNAL_KEYS =
            List.of("location", "stage", "authorization", "file_format", "pattern", "path_pattern");
    private static final List<String> CSV_KEYS = List.of("delimiter", "header", "encoding");
    private static final List<String> COLUMN_KEYS =
            List.of("updated_at", "merge_update_columns", "merge_exclude_columns", "event_time");

    @Override
    public void accept(CompiledNode node) {
        Config config = node.config();
        // Making the band fails now if it would fail in the run.
        QueryBand.DEFAULT.with(config.get("query_band"), node.name());
        if (node.isTest()) {
            checkLimit(config);
        }
        if (!node.isBuilt()) {
            return;
        }
        BuildSpec spec = node.spec();
        if (node.kind() == Kind.MODEL) {
            checkFileKeys(config, spec);
        }
        checkTableKeys(config, spec);
        if (spec instanceof BuildSpec.Incremental incremental) {
            checkStrategyKeys(config, incremental.strategy().label());
        }
        if (spec.keepsRows() && spec.isOneQuery()) {
            COLUMN_KEYS.forEach(key -> checkColumns(node, key));
        }
        checkConstraints(node);
        checkAccessKeys(config, spec);
        if (node.settings().ownership() instanceof Ownership.Unmanaged) {
            checkUnmanaged(config);
        }
        config.get("index").ifPresent(index -> checkIndex(node, index));
    }

    private void checkFileKeys(Config config, BuildSpec spec) {
        if (!spec.readsFiles()) {
            warnIfSet(config, EXTERNAL_KEYS, "it is for external models");
        }
        if (!config.word("file_format", "").equals("csv")) {
            warnIfSet(config, CSV_KEYS, "it is for external models over CSV");
        }
    }

    private void checkTableKeys(Config config, BuildSpec spec) {
        if (!spec.holdsRows()) {
            warnIfSet(config, List.of("abort_if"), "it is for tables");
        }
        if (spec.sendsOwnStatements()) {
            List<String> ddlKeys = TABLE_KEYS.stream()
                    .filter(key -> !key.equals("collect_statistics"))
                    .toList();
            warnIfSet(config, ddlKeys, "a script has its own DDL");
        } else if (spec.relationKind() == RelationKind.VIEW) {
            warnIfSet(config, TABLE_KEYS, "this is a view");
        } else if (!config.word("publish", "").equals("view")) {
            warnIfSet(config, List.of("access_lock"), "it is for views");
        }
    }

    private void checkStrategyKeys(Config config, String strategy) {
        config.get("incremental_strategy")
                .filter(written -> !written.text().equalsIgnoreCase(strategy))
                .ifPresent(value ->
                        warnNoEffect(value, "incremental_strategy", "with no unique_key, every row is appended"));
        STRATEGY_KEYS.forEach((key, readers) -> {
            if (!readers.contains(strategy)) {
                config.get(key).ifPresent(value -> warnNoEffect(value, key, whyUnread(key, strategy)));
            }
        });
    }

    /** For a key that only some strategies read. */
    static boolean reads(StrategySpec strategy, String key) {
        return requireNonNull(STRATEGY_KEYS.get(key)).contains(strategy.label());
    }

    private static String whyUnread(String key, String strategy) {
        String reason = "the strategy is " + strategy;
        if (key.equals("unique_key")) {
            return reason
                    + ", so a key that comes again is added again. Set incremental_strategy to merge or delete+insert";
        }
        return reason;
    }

    private void checkConstraints(CompiledNode node) {
        List<Value> constraints = node.resource().details().allConstraints();
        boolean enforced = node.settings().hasContract() && !(node.spec() instanceof BuildSpec.View);
        if (!constraints.isEmpty() && !enforced) {
            warnNoEffect(constraints.get(0), "constraints", "only a table with an enforced contract has them");
        }
    }

    private void checkAccessKeys(Config config, BuildSpec spec) {
        if (!spec.holdsRows()) {
            warnIfSet(config, List.of("managed", "view_schema"), "it is for tables");
        }
        if (config.text("view_schema").isEmpty()) {
            warnIfSet(config, List.of("view_grants"), "there is no view_schema");
        }
    }

    private void checkUnmanaged(Config config) {
        String reason = "only the rows of this table are ours";
        warnIfSet(config, List.of("publish"), reason);
        if (config.text("view_schema").isEmpty()) {
            warnIfSet(config, List.of("grants", "persist_docs"), reason);
        }
        config.own("on_schema_change")
                .filter(value -> value.text().equalsIgnoreCase("sync_all_columns"))
                .ifPresent(value -> warnNoEffect(value, "sync_all_columns", reason));
    }

    /** Warns of those keys that the node itself sets. One from project.yml is meant for whichever nodes it suits. */
    private void warnIfSet(Config config, List<String> keys, String reason) {
        for (String key : keys) {
            config.own(key).ifPresent(value -> warnNoEffect(value, key, reason));
        }
    }

    /** A test's limit caps its count of failures, so a threshold above the limit can never be met. */
    private void checkLimit(Config config) {
        Optional<Value> limit = config.get("limit");
        if (limit.isEmpty() || config.get("fail_calc").isPresent()) {
            return;
        }
        int most = limit.get().count();
        for (String key : List.of("error_if", "warn_if")) {
            config.get(key)
                    .filter(value -> Threshold.of(value).needsMoreThan(most))
                    .ifPresent(value -> warnNoEffect(
                            value, key, "with limit: " + most + ", no more failures than that are counted"));
        }
    }

    private void warnNoEffect(Value value, String key, String reason) {
        problems.warning(Topic.NO_EFFECT, value.keyPosition(), "'" + key + "' has no effect: " + reason + ".", "");
    }

    private void checkColumns(CompiledNode node, String key) {
        node.config()
                .get(key)
                .ifPresent(value -> checkColumns(node, value, key, node.config().columns(key)));
    }

    private void checkColumns(CompiledNode node, Value value, String key, List<Name> names) {
        // This is only a warning, since columns that were taken from a sample may be incomplete.
        new NamedColumns(node, node.columns())
                .unknown(key, value, names, Diagnostic.Severity.WARNING)
                .forEach(problems::add);
    }

    private void checkIndex(CompiledNode node, Value index) {
        try {
            checkColumns(node, index, "index", indexedColumns(index));
        } catch (SqlSyntaxException unread) {
            problems.add(new Diagnostic(
                    unread.certain() ? Diagnostic.Severity.ERROR : Diagnostic.Severity.WARNING,
                    Optional.of(index.position()),
                    "In 'index': " + unread.getMessage(),
                    unread.hint().orElse("Write it as in PRIMARY INDEX (id).")));
        }
    }

    private static List<Name> indexedColumns(Value index) {
        List<Name> names = new ArrayList<>();
        for (IndexClause clause : SqlParser.parseIndexClauses(String.join("\n", index.texts()))) {
            if (clause instanceof IndexClause.Index onColumns) {
                onColumns.columns().forEach(column -> names.add(column.name()));
            }
        }
        return names;
    }
}
