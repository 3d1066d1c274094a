package io.teradatamodels.migrate.dbt;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.migrate.Migration;
import io.teradatamodels.migrate.YamlText;
import io.teradatamodels.project.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The other projects whose models a dbt project refs, as its dependencies.yml or the plugin dbt-loom lists them. Each becomes a Maven dependency. */
record UpstreamProjects(List<String> names) {
    private static final String LOOM = "dbt_loom.config.yml";
    private static final Pattern REF = Pattern.compile(
            "\\bref\\(\\s*['\"](\\w+)['\"]\\s*,\\s*['\"](\\w+)['\"]\\s*(?:,\\s*(?:v|version)\\s*=\\s*['\"]?([\\w.]+))?");

    static UpstreamProjects of(Path root, DbtCopy copy, Migration migration) {
        List<String> names = new ArrayList<>();
        List<Value> listed = new ArrayList<>(copy.yaml("dependencies.yml").list("projects"));
        List<Value> manifests = copy.yaml(root.resolve(LOOM)).list("manifests");
        listed.addAll(manifests);
        if (!manifests.isEmpty()) {
            // The names keep these projects' tables from being built here. The rest may hold a token.
            copy.write(
                    LOOM,
                    YamlText.document(Map.of(
                            "manifests",
                            manifests.stream()
                                    .map(entry -> Map.of("name", entry.text("name")))
                                    .toList())));
        }
        for (Value entry : listed) {
            if (entry.isMap()
                    && entry.get("name")
                            .filter(name -> name.written().matches("\\w+"))
                            .isPresent()) {
                String name = entry.text("name");
                names.add(name);
                migration
                        .report()
                        .manual(
                                entry.position(),
                                "The project " + name + " is now the Maven dependency "
                                        + migration.project().dependOn(name)
                                        + ". Import that project too and run mvn install there, or give its own coordinates in pom.xml.");
            }
        }
        return new UpstreamProjects(List.copyOf(names));
    }

    /** Writes projects that have each model that is referred to, with unknown columns, so that the refs can be compiled. */
    List<Release> standIns(DbtCopy copy, Path folder) {
        List<MatchResult> refs = names.isEmpty()
                ? List.of()
                : copy.texts(true).flatMap(text -> REF.matcher(text).results()).toList();
        return names.stream()
                .distinct()
                .map(name -> standIn(name, refs, folder.resolve(name)))
                .toList();
    }

    private static Release standIn(String name, List<MatchResult> refs, Path folder) {
        Map<String, Map<String, Object>> models = new TreeMap<>();
        for (MatchResult ref : refs) {
            if (ref.group(1).equals(name)) {
                Map<String, Object> model =
                        models.computeIfAbsent(ref.group(2), own -> YamlText.map("name", own, "access", "public"));
                Optional.ofNullable(ref.group(3))
                        .ifPresent(version -> YamlText.addOnce(model, "versions", Map.of("v", version)));
            }
        }
        models.forEach((model, properties) -> files(model, properties)
                .forEach(file -> OutputFiles.write(
                        folder.resolve("src/main/models/" + file + ".sql"),
                        "SELECT * FROM elsewhere." + file.replace('.', '_'))));
        OutputFiles.write(
                folder.resolve("src/main/models/models.yml"),
                YamlText.document(Map.of("models", List.copyOf(models.values()))));
        OutputFiles.write(
                folder.resolve("project.yml"),
                YamlText.document(YamlText.map("name", name, "models", Map.of("+schema", name))));
        return new Release("local:" + name + ":0", folder, List.of());
    }

    private static Stream<String> files(String model, Map<String, Object> properties) {
        return properties.get("versions") instanceof List<?> versions
                ? versions.stream().map(version -> model + "_v" + ((Map<?, ?>) version).get("v"))
                : Stream.of(model);
    }
}
