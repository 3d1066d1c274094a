package io.teradatamodels.spec;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.KeyPart;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Moments;
import io.teradatamodels.sql.types.Name;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The part of {@link SpecReader} that reads how an incremental model or a snapshot changes its table. */
record StrategyReader(Resource resource, Config config) {
    private static final List<String> STRATEGIES =
            List.of("append", "delete+insert", "merge", "microbatch", "replace_where", "valid_history");

    StrategySpec strategy() {
        List<Name> key = config.key();
        Optional<String> stated = config.get("incremental_strategy").map(written -> written.choice(STRATEGIES));
        String name = stated.orElse("delete+insert");
        // As in dbt, a strategy that matches rows only appends when it has no key to match them by.
        return switch (name) {
            case "delete+insert" ->
                key.isEmpty() ? append() : new StrategySpec.DeleteInsert(key, predicates(), stated.isPresent());
            case "merge" -> key.isEmpty() ? append() : merge(key);
            case "microbatch" -> microbatch();
            case "replace_where" ->
                new StrategySpec.ReplaceWhere(required("where", name).source());
            case "valid_history" -> validHistory();
            default -> append();
        };
    }

    SnapshotSpec snapshot() {
        List<Name> key = requiredNames("unique_key", "A snapshot");
        String strategy = required("strategy", "A snapshot").text().toLowerCase(Locale.ROOT);
        boolean byTimestamp = strategy.equals("timestamp");
        List<Name> watched = requiredNames(byTimestamp ? "updated_at" : "check_cols", "The strategy " + strategy);
        List<Name> checked = watched.equals(List.of(new Name("all"))) ? List.of() : watched;
        String hardDeletes =
                config.word("hard_deletes", config.flag("invalidate_hard_deletes", false) ? "invalidate" : "ignore");
        return new SnapshotSpec(
                key,
                byTimestamp ? new SnapshotSpec.Detection.ByTimestamp() : new SnapshotSpec.Detection.ByValues(checked),
                config.parts("updated_at").stream().findFirst(),
                SnapshotSpec.HardDeletes.valueOf(hardDeletes.toUpperCase(Locale.ROOT)),
                config.text("dbt_valid_to_current").filter(end -> !end.equalsIgnoreCase("NULL")),
                config.text("snapshot_hash_udf").filter(function -> !function.equalsIgnoreCase("HASHROW")),
                new SnapshotSpec.Columns(
                        snapshotColumn("dbt_scd_id"),
                        snapshotColumn("dbt_updated_at"),
                        snapshotColumn("dbt_valid_from"),
                        snapshotColumn("dbt_valid_to"),
                        snapshotColumn("dbt_is_deleted")),
                config.flag("allow_empty", false),
                config.word("snapshot_time", "clock").equals("run_date"));
    }

    private Name snapshotColumn(String standard) {
        return new Name(config.get("snapshot_meta_column_names")
                .flatMap(names -> names.get(standard))
                .map(Value::text)
                .orElse(standard));
    }

    private StrategySpec append() {
        return new StrategySpec.Append(config.flag("repeat_rows", false));
    }

    private StrategySpec merge(List<Name> key) {
        if (config.get("merge_update_columns").isPresent()
                && config.get("merge_exclude_columns").isPresent()) {
            throw new DiagnosticException(
                    resource.position(),
                    "merge_update_columns and merge_exclude_columns cannot both be given.",
                    "Keep one.");
        }
        return new StrategySpec.Merge(
                key, predicates(), config.names("merge_update_columns"), config.names("merge_exclude_columns"));
    }

    private StrategySpec microbatch() {
        Name eventTime = requiredNames("event_time", "microbatch").get(0);
        String size = required("batch_size", "microbatch").text();
        Value begin = required("begin", "microbatch");
        try {
            return new StrategySpec.Microbatch(
                    eventTime,
                    ChronoUnit.valueOf(size.toUpperCase(Locale.ROOT) + "S"),
                    Moments.parse(begin.text()),
                    config.get("lookback").map(Value::count).orElse(1),
                    config.flag("allow_empty", false));
        } catch (DateTimeParseException invalid) {
            throw new DiagnosticException(
                    begin.position(),
                    "'" + begin.text() + "' is not a date.",
                    "Write it as 2024-01-31 or 2024-01-31 08:00:00.");
        }
    }

    private StrategySpec validHistory() {
        List<Name> key = requiredNames("unique_key", "valid_history");
        if (key.stream().anyMatch(part -> new KeyPart(part).isExpression())) {
            throw new DiagnosticException(
                    resource.position(),
                    "The key of valid_history is columns, and this one is an expression.",
                    "Select the expression as a column, and name that.");
        }
        boolean ownEnds = config.flag("use_valid_to_time", false);
        if (config.get("valid_period").isPresent()) {
            Name period = requiredNames("valid_period", "valid_history").get(0);
            return new StrategySpec.ValidHistory(key, Optional.empty(), period, ownEnds);
        }
        Name validFrom = requiredNames("valid_from", "valid_history without valid_period")
                .get(0);
        Name period = requiredNames("history_column_in_target", "valid_history with valid_from")
                .get(0);
        if (ownEnds) {
            throw new DiagnosticException(
                    resource.position(),
                    "use_valid_to_time needs valid_period, since valid_from gives no end.",
                    "Select a PERIOD column, and name it in valid_period.");
        }
        return new StrategySpec.ValidHistory(key, Optional.of(validFrom), period, false);
    }

    private List<SourceText> predicates() {
        return config.get("incremental_predicates").stream()
                .flatMap(predicates -> predicates.list().stream())
                .map(Value::source)
                .toList();
    }

    private List<Name> requiredNames(String key, String user) {
        List<Name> names = key.equals("unique_key") ? config.key() : config.names(key);
        if (names.isEmpty()) {
            throw missing(key, user);
        }
        return names;
    }

    private Value required(String key, String user) {
        return config.get(key).orElseThrow(() -> missing(key, user));
    }

    private DiagnosticException missing(String key, String user) {
        return new DiagnosticException(
                resource.position(),
                user + " needs the config '" + key + "'.",
                resource.isOfDbt() ? "Add it to the node's config." : "Add it to #config.");
    }
}
