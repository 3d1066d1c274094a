package io.teradatamodels.compile;

import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.files.DbtSeedTypes;
import io.teradatamodels.files.Declared;
import io.teradatamodels.files.DelimitedFile;
import io.teradatamodels.files.FileFormat;
import io.teradatamodels.files.TypedFile;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.project.YamlReader;
import io.teradatamodels.spec.FileSettings;
import io.teradatamodels.spec.FileSettingsReader;
import io.teradatamodels.sql.types.Name;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads a seed's file, or a source's sample, by its config and its declared types. */
record DataFileReader(Project project, Resource resource, Config config, Problems problems) {
    /** The file's columns and their types. It is absent if there is no such file. */
    Optional<TypedFile> survey() {
        Path path = resource.kind() == Kind.SEED
                ? project.root().resolve(resource.position().file())
                : project.sample(resource, ".csv");
        if (!Files.isRegularFile(path)) {
            // The seed reports its own problems.
            return seedOfItsName()
                    .flatMap(seed -> new Problems()
                            .attempt(new DataFileReader(project, seed, seed.config(), new Problems())::survey))
                    .flatMap(file -> file);
        }
        FileSettings settings = new FileSettingsReader(resource, config).settings();
        Map<Name, Declared> types = typesOfSample();
        Set<Name> known = new HashSet<>(types.keySet());
        for (FileSettings.Column column : settings.columns()) {
            known.add(column.name());
            column.declared().ifPresent(declared -> types.put(column.name(), declared));
        }
        DelimitedFile delimited =
                new DelimitedFile(path, SourceText.name(project.root(), path), settings.format(), known);
        if (settings.format().origin() == FileFormat.Origin.DBT_SEED
                && config.text("decimal_mark").isEmpty()) {
            DbtSeedTypes.of(delimited, delimited.names(types.keySet(), settings.keepsSpaces()))
                    .forEach((name, type) -> types.putIfAbsent(name, new Declared(type)));
        }
        TypedFile file = TypedFile.survey(delimited, types, settings.keepsSpaces());
        file.warnings().forEach(problems::add);
        warnOfUnusedTypes(file);
        return Optional.of(file);
    }

    /** dbt has no samples, so its projects often hold a seed with the name of a source's table for that purpose. */
    private Optional<Resource> seedOfItsName() {
        return resource.details()
                .relation()
                .filter(table -> resource.isOfDbt())
                .flatMap(table -> project.resources().stream()
                        .filter(other ->
                                other.kind() == Kind.SEED && table.name().equals(new Name(other.name())))
                        .findFirst());
    }

    /** The types in the YAML file that may stand beside a source's sample. */
    private Map<Name, Declared> typesOfSample() {
        Map<Name, Declared> types = new HashMap<>();
        Path file = project.sample(resource, ".yml");
        if (resource.kind() == Kind.SOURCE && Files.isRegularFile(file)) {
            Value yaml = YamlReader.read(SourceText.read(project.root(), file));
            yaml.map("column_types")
                    .forEach((name, type) -> types.put(new Name(name), new Declared(Resource.type(type))));
        }
        return types;
    }

    private void warnOfUnusedTypes(TypedFile file) {
        List<String> names =
                file.columns().stream().map(column -> column.name().text()).toList();
        config.get("column_types").map(Value::map).orElse(Map.of()).forEach((name, type) -> {
            if (names.stream().noneMatch(name::equalsIgnoreCase)) {
                problems.warning(
                        type.keyPosition(),
                        "The seed " + resource.name() + " has no column '" + name
                                + "', so this type is not used for it.",
                        Suggestions.hint(name, names, ""));
            }
        });
    }
}
