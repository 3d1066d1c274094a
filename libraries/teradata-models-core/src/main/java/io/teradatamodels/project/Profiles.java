package io.teradatamodels.project;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Chooses the target of a run. */
public final class Profiles {
    public static final String LOCAL = "local";

    /** Other names for the keys of an output. */
    public static final Map<String, String> SYNONYMS =
            Map.of("server", "host", "username", "user", "UID", "user", "PWD", "password", "pass", "password");

    private static final Set<String> OTHER_WAREHOUSES = Set.of(
            "bigquery", "databricks", "duckdb", "postgres", "redshift", "snowflake", "spark", "sqlserver", "trino");

    /** Looks up a {@code <server>} of Maven's settings, and gives its user and password under those keys. */
    public interface Servers {
        Map<String, String> credentials(String id);
    }

    /**
     * What the user asked for.
     *
     * @param home the folder that holds {@code .dbt}
     */
    public record Choice(
            Optional<String> target, Optional<Path> folder, Optional<Integer> threads, Path home, Servers servers) {}

    private Profiles() {}

    static Target choose(
            Path root,
            String profileName,
            Name localDatabase,
            Choice choice,
            Interpolation interpolation,
            Problems problems) {
        Optional<Value> profile = find(root, profileName, choice);
        profile.ifPresent(found -> found.allowKeys(KeyTable.PROFILE.names(), problems));
        Optional<Value> preferred = profile.flatMap(found -> found.get("target"))
                .filter(target -> choice.target().isEmpty())
                .map(interpolation::apply);
        String name = choice.target().or(() -> preferred.map(Value::text)).orElse(LOCAL);
        Map<String, Value> outputs =
                profile.flatMap(found -> found.get("outputs")).map(Value::map).orElse(Map.of());
        if (!outputs.containsKey(name) && !name.equals(LOCAL)) {
            Set<String> known = new TreeSet<>(outputs.keySet());
            known.add(LOCAL);
            throw new DiagnosticException(List.of(new Diagnostic(
                    Diagnostic.Severity.ERROR,
                    preferred.map(Value::position),
                    "The profile '" + profileName + "' has no target '" + name + "'.",
                    Suggestions.hint(name, known, "Its targets are " + String.join(", ", known) + "."))));
        }
        Value output = outputs.getOrDefault(name, Value.of(Position.startOf("pom.xml"), Map.of("type", LOCAL)));
        Value settings = canonical(filled(output, interpolation), choice.servers());
        return target(name, settings, localDatabase, choice, problems);
    }

    private static Target target(String name, Value settings, Name localDatabase, Choice choice, Problems problems) {
        Value type = settings.require("type");
        if (OTHER_WAREHOUSES.contains(type.text())) {
            throw new DiagnosticException(
                    type.position(),
                    "The target '" + name + "' is of the type " + type.text() + ", and this builds on Teradata.",
                    "Add an output of the type teradata, or build with no server: -Dteradata.target=local");
        }
        boolean local = type.choice(List.of("teradata", LOCAL)).equals(LOCAL);
        if (local) {
            settings.allowKeys(KeyTable.OUTPUT.names(LOCAL), problems);
        }
        Optional<Name> schema = schema(settings, problems);
        int threads = choice.threads()
                .orElse(settings.get("threads").map(Value::count).orElse(4));
        if (threads < 1) {
            throw new DiagnosticException("The number of threads must be at least 1.", "");
        }
        Name database = schema.orElseGet(() ->
                local ? localDatabase : new Name(settings.require("schema").text()));
        String mode = settings.get("tmode")
                .map(written -> written.choice(List.of("ANSI", "TERA")))
                .orElse("ANSI");
        return new Target(name, local, database, TransactionMode.valueOf(mode), threads, settings);
    }

    private static Optional<Name> schema(Value settings, Problems problems) {
        Optional<Value> database = settings.get("database");
        Optional<Value> schema = settings.get("schema").or(() -> database);
        if (database.isPresent()
                && !database.get().text().equalsIgnoreCase(schema.orElseThrow().text())) {
            problems.error(
                    database.get().position(),
                    "On Teradata, database and schema are the same thing, and here they differ.",
                    "Keep only 'schema'.");
        }
        return schema.map(value -> new Name(value.text()));
    }

    /** The profile as it is written, if there is one. */
    static Optional<Value> find(Path root, String profileName, Choice choice) {
        Path folder = choice.folder().map(root::resolve).orElse(root);
        Optional<Path> own = file(folder);
        if (own.isEmpty() && choice.folder().isPresent()) {
            throw new DiagnosticException(
                    "There is no profiles.yml in " + folder + ".", "Correct teradata.profilesDir.");
        }
        // The profile in the home folder is used only if a target was asked for by name.
        return own.or(() -> choice.target().flatMap(name -> file(choice.home().resolve(".dbt"))))
                .flatMap(path -> profile(YamlReader.read(SourceText.read(root, path)), profileName, own.isPresent()));
    }

    private static Value filled(Value output, Interpolation interpolation) {
        Map<String, Value> settings = output.map();
        settings.replaceAll(
                (key, value) -> Target.isSecret(key) ? interpolation.applyToSecret(value) : interpolation.apply(value));
        return output.holding(settings);
    }

    private static Optional<Path> file(Path folder) {
        return Stream.of("profiles.yml", "profiles.yaml")
                .map(folder::resolve)
                .filter(Files::isRegularFile)
                .findFirst();
    }

    private static Optional<Value> profile(Value file, String name, boolean own) {
        Map<String, Value> profiles = file.map();
        profiles.remove("config");
        if (profiles.containsKey(name) || !own || profiles.size() <= 1) {
            return Optional.ofNullable(profiles.get(name))
                    .or(() -> profiles.values().stream().findFirst().filter(only -> profiles.size() == 1));
        }
        throw new DiagnosticException(
                file.position(),
                "There is no profile '" + name + "'.",
                "Name one of " + String.join(", ", profiles.keySet()) + " under 'profile' in project.yml.");
    }

    private static Value canonical(Value output, Servers servers) {
        Map<String, Value> settings = new LinkedHashMap<>();
        BiConsumer<String, Value> put = (key, value) -> {
            if (settings.put(key, value) != null) {
                throw new DiagnosticException(value.keyPosition(), "The " + key + " is given twice.", "Keep one.");
            }
        };
        output.map().forEach((key, value) -> put.accept(SYNONYMS.getOrDefault(key, key), value));
        output.get("server_id")
                .ifPresent(id -> servers.credentials(id.text())
                        .forEach((key, text) -> put.accept(key, Value.of(id.position(), text))));
        return output.holding(settings);
    }
}
