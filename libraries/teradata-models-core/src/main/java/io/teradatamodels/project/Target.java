package io.teradatamodels.project;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One output of a profile.
 *
 * @param local whether it is the local stand-in rather than a server
 * @param settings all its keys, secrets among them
 */
public record Target(String name, boolean local, Name schema, TransactionMode mode, int threads, Value settings) {
    /** Whether the value of one of an output's keys is never shown. */
    public static boolean isSecret(String key) {
        return ProfileSecrets.isSecretKey(key);
    }

    /** What templates and reports may see. */
    public Map<String, Object> visible() {
        Map<String, Object> visible = new LinkedHashMap<>();
        visible.put("name", name);
        visible.put("type", local ? "local" : "teradata");
        visible.put("schema", schema.text());
        visible.put("database", schema.text());
        visible.put("tmode", mode.name());
        visible.put("threads", threads);
        Stream.of("host", "user").forEach(key -> visible.put(key, settings.text(key)));
        return visible;
    }

    /** What Jinja sees. The local target stands in for Teradata, and dbt-teradata has no database besides the schema. */
    public static Map<String, @Nullable Object> asDbtShows(Map<String, Object> visible) {
        Map<String, @Nullable Object> shown = new LinkedHashMap<>(visible);
        shown.put("type", "teradata");
        shown.put("database", null);
        shown.put("target_name", visible.get("name"));
        shown.put("server", visible.get("host"));
        shown.put("username", visible.get("user"));
        return shown;
    }

    /** This target's own name for a database that the project names. */
    public Name database(String written) {
        for (Map.Entry<String, Value> mapped : settings.map("databases").entrySet()) {
            if (mapped.getKey().equalsIgnoreCase(written)) {
                return new Name(mapped.getValue().text());
            }
        }
        return new Name(written);
    }

    /** The only databases that may be written to, if the profile lists them. */
    public Optional<List<Name>> writable() {
        return settings.get("write_databases").map(Config::names);
    }

    public boolean isProtected() {
        return settings.get("protected").map(Value::flag).orElse(false);
    }

    /** Where leases and the record of deployments are. */
    public Name ownDatabase() {
        return workDatabase().orElse(schema);
    }

    public Target inSchema(Name other) {
        return new Target(name, local, other, mode, threads, settings);
    }

    public Target in(TransactionMode other) {
        return new Target(name, local, schema, other, threads, settings);
    }

    /** Where scratch tables go, if not beside their targets. */
    public Optional<Name> workDatabase() {
        return settings.get("work_database").map(Value::text).map(Name::new);
    }

    @Override
    public String toString() {
        return name + " (" + (local ? "local stand-in" : "Teradata at " + settings.text("host")) + ", database "
                + schema + ", " + mode + " mode)";
    }
}
