package io.teradatamodels.project;

import static io.teradatamodels.project.Kind.MODEL;
import static io.teradatamodels.project.Kind.SEED;
import static io.teradatamodels.project.Kind.SNAPSHOT;
import static io.teradatamodels.project.Kind.SOURCE;
import static io.teradatamodels.project.Kind.TEST;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.sql.types.Privileges;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The config keys: which nodes take each, and what its value must be. */
public final class ConfigKeys {
    /**
     * One config key.
     *
     * @param noEffect why this key of dbt's does nothing here; empty for a key that takes effect
     */
    private record Key(Set<Kind> kinds, Consumer<Value> check, String noEffect) {}

    private static final List<String> EXTERNAL_KEYS = List.of(
            "location",
            "stage",
            "authorization",
            "file_format",
            "pattern",
            "path_pattern",
            "partitions",
            "delimiter",
            "header",
            "encoding");

    private static final Map<String, Key> KEYS = table();

    private ConfigKeys() {}

    /** The keys that take effect. */
    public static SortedSet<String> effective() {
        return KEYS.keySet().stream()
                .filter(key -> requireNonNull(KEYS.get(key)).noEffect().isEmpty())
                .collect(toCollection(TreeSet::new));
    }

    public static String canonical(String key) {
        String name = StringUtils.removeStart(key, '+').strip().replace("-hook", "_hook");
        return name.equals("predicates") ? "incremental_predicates" : name;
    }

    static List<String> of(Kind kind) {
        return KEYS.keySet().stream().filter(key -> exists(kind, key)).toList();
    }

    public static boolean exists(Kind kind, String key) {
        return KEYS.containsKey(key) && KEYS.get(key).kinds().contains(kind);
    }

    /** Whether a key and its value can be used. If not, it reports why. */
    static boolean accept(Kind kind, String name, Value value, Problems problems) {
        Key key = KEYS.get(name);
        boolean known = key != null && key.kinds().contains(kind);
        // In dbt, a macro may read any key, and UnreadKeys warns of one that none does. A project that serves other
        // warehouses too has their file_format, and may leave a setting empty for ours.
        if (Language.isJinja(value.position())
                && (!known || name.equals("file_format") || "".equals(value.content()))) {
            return true;
        }
        if (key == null || !known) {
            problems.error(
                    value.keyPosition(),
                    key == null
                            ? "Unknown config key '" + name + "'."
                            : "A " + kind.word() + " takes no config '" + name + "'.",
                    Suggestions.hint(name, of(kind), "Put keys of your own under 'meta'."));
            return false;
        }
        if (!key.noEffect().isEmpty()) {
            problems.warning(
                    Topic.NO_EFFECT, value.keyPosition(), "'" + name + "' has no effect: " + key.noEffect() + ".", "");
        }
        return value.content() == null
                || problems.attempt(() -> {
                            key.check().accept(value);
                            return value;
                        })
                        .isPresent();
    }

    private static void checkOfDbtFunction(Value value) {
        if (!Language.isJinja(value.position())) {
            throw new DiagnosticException(
                    value.keyPosition(),
                    "This config is for the functions of a dbt project.",
                    "A routine says this in its own text.");
        }
    }

    private static Map<String, Key> table() {
        Map<String, Key> keys = new HashMap<>();
        Set<Kind> all = EnumSet.allOf(Kind.class);
        Set<Kind> built = EnumSet.of(MODEL, SEED, Kind.LOAD, SNAPSHOT);
        Set<Kind> load = EnumSet.of(Kind.LOAD);
        Set<Kind> queried = EnumSet.of(MODEL, SNAPSHOT);
        Set<Kind> model = EnumSet.of(MODEL);
        Set<Kind> snapshot = EnumSet.of(SNAPSHOT);
        Set<Kind> seed = EnumSet.of(SEED);
        EnumSet<Kind> test = EnumSet.of(TEST);
        Set<Kind> read = EnumSet.of(SEED, Kind.LOAD, SOURCE);

        add(keys, "enabled", all, Value::flag);
        add(keys, "tags", all, Value::texts);
        add(keys, "meta", all, Value::map);
        Set<Kind> granted = EnumSet.of(MODEL, SEED, Kind.LOAD, SNAPSHOT, Kind.ROUTINE);
        Set<Kind> run = EnumSet.of(MODEL, SEED, Kind.LOAD, SNAPSHOT, Kind.ROUTINE, TEST);
        add(keys, "group query_band schema database alias", run, Value::text);
        add(keys, "event_time", EnumSet.of(SOURCE, SEED, Kind.LOAD, SNAPSHOT, MODEL), Value::text);
        add(keys, "table_option work_database", built, Value::text);
        add(keys, "managed", built, Value::flag);
        add(keys, "view_schema", built, Value::text);
        add(keys, "tmode", run, oneOf("ANSI", "TERA"));
        add(keys, "timeout", run, Value::count);
        add(keys, "index renamed_from", built, Value::texts);
        add(keys, "depends_on", granted, Value::texts);
        add(keys, "table_kind", built, oneOf("SET", "MULTISET"));
        add(keys, "publish", built, oneOf("swap", "reload", "view"));
        add(keys, "test_before_publish full_refresh", built, Value::flag);
        add(keys, "pre_hook post_hook on_error", built, Hook::of);
        add(keys, "collect_statistics", built, value -> value.list().forEach(Value::texts));
        add(keys, "grants", granted, ConfigKeys::checkGrants);
        add(keys, "view_grants", built, ConfigKeys::checkGrants);
        add(keys, "persist_docs", granted, flags("relation", "columns"));
        add(keys, "docs", granted, Value::map);
        add(keys, "offline_check", EnumSet.of(MODEL, SNAPSHOT, Kind.ROUTINE, TEST), Value::flag);
        add(keys, "type volatility", EnumSet.of(Kind.ROUTINE), ConfigKeys::checkOfDbtFunction);
        add(keys, "with_statistics", queried, Value::flag);
        add(keys, "unique_key", queried, Value::texts);
        add(keys, "materialized", EnumSet.of(MODEL, SNAPSHOT), Value::text);
        add(keys, "incremental_strategy valid_from history_column_in_target valid_period begin", model, Value::text);
        add(keys, "where", EnumSet.of(MODEL, TEST), Value::text);
        add(keys, "incremental_predicates merge_update_columns merge_exclude_columns", model, Value::texts);
        add(keys, "on_schema_change", model, oneOf("ignore", "fail", "append_new_columns", "sync_all_columns"));
        add(keys, "batch_size", model, oneOf("hour", "day", "month", "year"));
        add(keys, "lookback", model, Value::count);
        add(keys, "use_valid_to_time access_lock", model, Value::flag);
        add(keys, "access", model, oneOf("private", "protected", "public"));
        add(keys, "contract", EnumSet.of(MODEL, Kind.LOAD), flags("enforced", "alias_types", "convert"));
        add(keys, "abort_if", EnumSet.of(MODEL, Kind.LOAD), Threshold::of);
        add(keys, "strategy", snapshot, oneOf("timestamp", "check"));
        add(
                keys,
                "updated_at target_schema target_database dbt_valid_to_current snapshot_hash_udf",
                snapshot,
                Value::text);
        add(keys, "snapshot_time", snapshot, oneOf("clock", "run_date"));
        add(keys, "check_cols", snapshot, Value::texts);
        add(keys, "hard_deletes", snapshot, oneOf("ignore", "invalidate", "new_record"));
        add(keys, "invalidate_hard_deletes", snapshot, Value::flag);
        add(keys, "allow_empty", EnumSet.of(Kind.MODEL, SNAPSHOT, Kind.LOAD), Value::flag);
        add(keys, "built_here", EnumSet.of(SOURCE), Value::flag);
        add(keys, "snapshot_meta_column_names", snapshot, mapWithKeys(Config.SNAPSHOT_COLUMNS));
        add(keys, "column_types", seed, value -> value.map().values().forEach(Value::text));
        add(keys, "quote_columns use_fastload", seed, Value::flag);
        add(keys, "delimiter encoding", EnumSet.of(SEED, Kind.LOAD, SOURCE, MODEL), Value::text);
        add(keys, "quote null_marker escape", read, Value::text);
        add(keys, "empty_rows", read, oneOf("keep", "skip"));
        add(keys, "record_length century_break", read, Value::count);
        add(keys, "allow_short_rows", read, Value::flag);
        add(keys, "header", EnumSet.of(SEED, Kind.LOAD, SOURCE, MODEL), Value::flag);
        add(keys, "files key", load, Value::texts);
        add(keys, "operator", load, oneOf("load", "update", "stream"));
        add(keys, "action", load, oneOf("insert", "update", "upsert", "delete", "replace"));
        add(keys, "error_limit", load, ConfigKeys::checkErrorLimit);
        add(keys, "mark_duplicate_rows", load, oneOf("none", "insert", "update", "both"));
        add(keys, "mark_missing_rows mark_extra_rows", load, oneOf("none", "update", "delete", "both"));
        add(keys, "log_table log_database error_table_1 error_table_2 error_database work_table", load, Value::text);
        add(keys, "drop_tables allow_no_files repeat_files", load, Value::flag);
        add(keys, "ready_suffix archive", load, Value::text);
        add(keys, "trailer", load, Value::map);
        add(keys, "extra_columns", load, oneOf("fail", "ignore", "add"));
        add(keys, "batch_rows rows_per_second", load, Value::count);
        add(keys, "location stage authorization pattern path_pattern", model, Value::text);
        add(keys, "file_format", model, oneOf("csv", "json", "parquet"));
        add(keys, "external", EnumSet.of(SOURCE), mapWithKeys(EXTERNAL_KEYS));
        add(keys, "export", built, value -> value.list().forEach(ExportFile::of));
        add(keys, "decimal_mark", read, oneOf(".", ","));
        add(keys, "skip_rows last_line", read, Value::count);
        add(keys, "by_position", EnumSet.of(MODEL, Kind.LOAD), Value::flag);
        add(keys, "severity", test, oneOf("error", "warn"));
        add(keys, "warn_if error_if", test, Threshold::of);
        add(keys, "limit", test, Value::count);

        add(keys, "store_failures", test, Value::flag);
        add(keys, "store_failures_as", test, oneOf("table", "view", "ephemeral"));
        add(keys, "fail_calc", test, Value::text);
        add(keys, "freshness", EnumSet.of(SOURCE), Freshness::of);
        add(keys, "loaded_at_field loaded_at_query", EnumSet.of(SOURCE), Value::text);
        noEffect(keys, "quoting", all, "every name is quoted, and Teradata ignores case even then");
        noEffect(keys, "copy_grants", built, "grants always survive a rebuild");
        noEffect(keys, "on_configuration_change concurrent_batches", model, "it concerns other warehouses");

        return Map.copyOf(keys);
    }

    private static void add(Map<String, Key> keys, String names, Set<Kind> kinds, Consumer<Value> check) {
        Stream.of(names.split(" ")).forEach(name -> keys.put(name, new Key(kinds, check, "")));
    }

    private static void noEffect(Map<String, Key> keys, String names, Set<Kind> kinds, String reason) {
        Stream.of(names.split(" ")).forEach(name -> keys.put(name, new Key(kinds, value -> {}, reason)));
    }

    private static Consumer<Value> oneOf(String... choices) {
        return value -> value.choice(List.of(choices));
    }

    private static Consumer<Value> flags(String... names) {
        return value -> value.map().forEach((name, flag) -> {
            Value.of(flag.keyPosition(), name).choice(List.of(names));
            flag.flag();
        });
    }

    private static Consumer<Value> mapWithKeys(List<String> allowed) {
        return value -> value.map()
                .forEach((key, entry) -> Value.of(entry.keyPosition(), key).choice(allowed));
    }

    private static void checkGrants(Value grants) {
        grants.map().forEach((privilege, grantees) -> {
            Value.of(grantees.keyPosition(), StringUtils.stripStart(privilege, "+"))
                    .choice(List.copyOf(Privileges.names()));
            grantees.texts();
        });
    }

    private static void checkErrorLimit(Value limit) {
        if (!limit.text().matches("(?i)unlimited|\\d{1,18}")) {
            throw new DiagnosticException(
                    limit.position(),
                    "'" + limit.text() + "' is not an error limit.",
                    "Write a whole number, or unlimited.");
        }
    }
}
