package io.teradatamodels.project;

import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.sql.types.Name;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** A node's config. Every value has been checked against {@link ConfigKeys}. */
public record Config(Map<String, Value> values) {
    public static final Config EMPTY = new Config(Map.of());
    public static final List<String> SNAPSHOT_COLUMNS =
            List.of("dbt_scd_id", "dbt_updated_at", "dbt_valid_from", "dbt_valid_to", "dbt_is_deleted");

    private static final Pattern PROJECT_FILE = Pattern.compile("(.*/)?(dbt_)?project\\.ya?ml");
    private static final List<String> HOOKS = List.of("pre_hook", "post_hook", "on_error");
    private static final List<String> WITH_SIDE_STATEMENTS =
            Stream.concat(HOOKS.stream(), Stream.of("sql_header", "export")).toList();
    private static final Set<String> MERGED = Set.of(
            "meta",
            "grants",
            "column_types",
            "persist_docs",
            "contract",
            "docs",
            "snapshot_meta_column_names",
            "freshness");

    /**
     * This config with a more specific one applied over it. As in dbt, tags and hooks add up, some maps merge, and all
     * else is replaced.
     */
    public Config with(Kind kind, Map<String, Value> specific, Problems problems) {
        if (specific.isEmpty()) {
            return this;
        }
        Map<String, Value> merged = new LinkedHashMap<>(values);
        specific.forEach((written, value) -> {
            String key = ConfigKeys.canonical(written);
            if (ConfigKeys.accept(kind, key, value, problems)) {
                Value general = merged.getOrDefault(key, Value.of(value.position(), null));
                merged.put(
                        key,
                        combine(
                                key,
                                general,
                                isLeftEmpty(kind, key, value) ? Value.of(value.position(), null) : value));
            }
        });
        return new Config(merged);
    }

    private static boolean isLeftEmpty(Kind kind, String key, Value value) {
        return Language.isJinja(value.position()) && "".equals(value.content()) && ConfigKeys.exists(kind, key);
    }

    private static Value combine(String key, Value general, Value specific) {
        if (key.equals("tags") || HOOKS.contains(key)) {
            return joined(general, specific);
        }
        if (MERGED.contains(key) && specific.isMap() && (general.isMap() || general.content() == null)) {
            return merge(general, specific, key.equals("grants"));
        }
        return specific;
    }

    /**
     * This config with a node's properties applied over it. Their keys stand under {@code config} or beside the node's
     * name.
     */
    Config withProperties(Kind kind, Value properties, Problems problems) {
        Map<String, Value> loose = properties.map();
        loose.keySet().removeIf(key -> !ConfigKeys.exists(kind, key));
        if (Language.isJinja(properties.position())) {
            // There it describes a table that a package's operation makes, and a build only reads that.
            loose.remove("external");
        }
        return with(kind, loose, problems)
                .with(kind, properties.get("config").map(Value::map).orElse(Map.of()), problems);
    }

    private static Value joined(Value general, Value specific) {
        return specific.holding(
                Stream.concat(general.list().stream(), specific.list().stream()).toList());
    }

    private static Value merge(Value general, Value specific, boolean grants) {
        Map<String, Value> entries = general.map();
        specific.map().forEach((key, value) -> {
            if (grants && key.startsWith("+")) {
                entries.merge(key.substring(1).toLowerCase(Locale.ROOT), value, Config::joined);
            } else {
                entries.put(grants ? key.toLowerCase(Locale.ROOT) : key, value);
            }
        });
        return specific.holding(entries);
    }

    public Optional<Value> get(String key) {
        Value value = values.get(key);
        return value == null || value.content() == null ? Optional.empty() : Optional.of(value);
    }

    public Optional<String> text(String key) {
        return get(key).map(Value::text).filter(text -> !text.isEmpty());
    }

    /** One of a key's choices, in lower case. */
    public String word(String key, String otherwise) {
        return text(key).orElse(otherwise).toLowerCase(Locale.ROOT);
    }

    public boolean flag(String key, boolean otherwise) {
        return get(key).map(Value::flag).orElse(otherwise);
    }

    /** A flag inside a map, as {@code enforced} is in {@code contract}. */
    public boolean flag(String key, String inner) {
        return get(key).flatMap(value -> value.get(inner)).map(Value::flag).orElse(false);
    }

    public List<String> texts(String key) {
        return get(key).map(Value::texts).orElse(List.of());
    }

    /** The names of columns, as a list or with commas between. */
    public List<Name> names(String key) {
        return get(key).map(Config::names).orElse(List.of());
    }

    /** The parts of the unique_key, each of which is a {@link KeyPart}. */
    public List<Name> key() {
        return parts("unique_key");
    }

    /** The columns, or expressions over them, that a config gives. */
    public List<Name> parts(String key) {
        return get(key).map(Config::parts).orElse(List.of());
    }

    private static List<Name> parts(Value value) {
        return value.list().stream()
                .flatMap(part -> KeyPart.split(part.text()).orElseGet(() -> names(part)).stream())
                .distinct()
                .toList();
    }

    /** The columns that a config names, or reads where it may be an expression. */
    public List<Name> columns(String key) {
        return key.equals("unique_key") || key.equals("updated_at") ? KeyPart.columnsOf(parts(key)) : names(key);
    }

    public static List<Name> names(Value value) {
        return value.texts().stream()
                .flatMap(text -> Stream.of(text.split(",")))
                .map(name -> new Name(StringUtils.unwrap(name.strip(), '"')))
                .filter(name -> !name.text().isEmpty())
                .toList();
    }

    /** A config that the node's own file gives. One from project.yml is meant for whichever nodes it suits. */
    public Optional<Value> own(String key) {
        return get(key).filter(
                        value -> !PROJECT_FILE.matcher(value.position().file()).matches());
    }

    public List<Hook> allHooks() {
        return HOOKS.stream().flatMap(key -> hooks(key).stream()).toList();
    }

    /** The SQL besides its own query that a node sends: its hooks, and the queries of its exports. */
    public List<Hook> sideStatements() {
        if (Collections.disjoint(values.keySet(), WITH_SIDE_STATEMENTS)) {
            return List.of();
        }
        return Stream.concat(
                        allHooks().stream(),
                        get("export").stream()
                                .flatMap(files -> files.list().stream())
                                .flatMap(file -> ExportFile.of(file).query().stream())
                                .map(query -> new Hook(query, false)))
                .toList();
    }

    /** dbt's {@code sql_header}, where it is a modifier of the query. */
    public Optional<String> lockingHeader() {
        return text("sql_header")
                .map(String::strip)
                .filter(header -> Strings.CI.startsWith(header, "LOCK") && !header.endsWith(";"));
    }

    /** Any other {@code sql_header} is statements, which go on the node's session just before its query. */
    public List<Hook> hooks(String key) {
        if (!values.containsKey(key) && !values.containsKey("sql_header")) {
            return List.of();
        }
        Optional<Value> header = get("sql_header")
                .filter(written -> key.equals("pre_hook") && lockingHeader().isEmpty());
        return Stream.concat(get(key).stream(), header.stream())
                .flatMap(written -> Hook.of(written).stream())
                .filter(hook -> !key.equals("on_error") || errorPolicy(hook).isEmpty())
                .toList();
    }

    /**
     * Whether {@code on_error} holds dbt's word {@code continue} in place of SQL. If several levels give a word, the
     * most specific one counts.
     */
    public boolean continuesOnError() {
        return values.containsKey("on_error")
                && get("on_error").map(Hook::of).orElse(List.of()).stream()
                        .flatMap(hook -> errorPolicy(hook).stream())
                        .reduce((general, specific) -> specific)
                        .equals(Optional.of("continue"));
    }

    private static Optional<String> errorPolicy(Hook hook) {
        return Optional.of(hook.template().content().strip().toLowerCase(Locale.ROOT))
                .filter(List.of("continue", "skip_children")::contains);
    }

    public Map<String, @Nullable Object> plain() {
        Map<String, @Nullable Object> plain = new LinkedHashMap<>();
        values.forEach((key, value) -> plain.put(key, value.plain()));
        return plain;
    }
}
