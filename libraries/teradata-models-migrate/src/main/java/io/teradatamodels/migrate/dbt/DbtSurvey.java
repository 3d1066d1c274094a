package io.teradatamodels.migrate.dbt;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.jinja.syntax.JinjaParser;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.migrate.Migration;
import io.teradatamodels.migrate.Originals;
import io.teradatamodels.project.Value;
import io.teradatamodels.project.YamlReader;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/**
 * The first pass over a dbt project. It learns the names of all nodes, macros and vars, since any template may use any
 * of them.
 */
final class DbtSurvey {
    private static final Set<DbtLayout.Role> NODE_ROLES =
            Set.of(DbtLayout.Role.MODEL, DbtLayout.Role.SEED, DbtLayout.Role.SNAPSHOT);

    /**
     * What the survey found.
     *
     * @param files the project's own, without those of its packages
     * @param properties the property files that could be read, by their names
     */
    record Result(
            List<DbtLayout.Placed> files,
            Map<String, Value> properties,
            List<MacroFile> macroFiles,
            Translation translation) {
        /** The entries of one section, in all the property files. */
        Stream<Value> described(String section) {
            return DbtSurvey.described(properties, section);
        }
    }

    private final Migration migration;
    private final Originals originals;
    private final DbtLayout layout;
    private final MacroIndex macros;
    private final List<MacroFile> macroFiles = new ArrayList<>();
    private final Map<String, Value> properties = new LinkedHashMap<>();
    private final Set<Name> nodes = new HashSet<>();
    private final Set<Name> seeds = new HashSet<>();
    private final Map<String, Term> inlinedVars = new HashMap<>();

    private DbtSurvey(Migration migration, DbtLayout layout) {
        this.migration = migration;
        this.originals = migration.originals();
        this.layout = layout;
        this.macros = new MacroIndex(layout.name());
    }

    static Result of(Migration migration, DbtLayout layout) {
        return new DbtSurvey(migration, layout).run();
    }

    private Result run() {
        List<DbtLayout.Placed> files = originals.names().stream()
                .filter(name -> !name.startsWith(layout.packages()))
                .flatMap(name -> layout.place(name).stream())
                .toList();
        files.forEach(this::surveyFile);
        Stream<Value> versioned = described(properties, "models")
                .filter(node -> node.get("versions").isPresent());
        Stream.concat(described(properties, "snapshots"), versioned)
                .forEach(node -> nodes.add(new Name(node.text("name"))));
        layout.settings().get("vars").ifPresent(vars -> {
            vars.map().forEach(this::surveyVar);
            vars.get(layout.name())
                    .filter(Value::isMap)
                    .ifPresent(own -> own.map().forEach(this::surveyVar));
        });
        for (String name : originals.names()) {
            if (name.matches(Pattern.quote(layout.packages()) + "[^/]+/" + DbtLayout.PROJECT_FILE)) {
                migration.tryTo(name, () -> surveyPackage(name));
            }
        }
        return new Result(
                files, properties, macroFiles, new Translation(migration.report(), macros, nodes, seeds, inlinedVars));
    }

    private void surveyFile(DbtLayout.Placed file) {
        boolean sql = file.extension().equals("sql");
        if (file.isYaml()) {
            migration
                    .attempt(file.name(), () -> YamlReader.read(originals.read(file.name())))
                    .filter(Value::isMap)
                    .ifPresent(value -> properties.put(file.name(), value));
        } else if (sql && file.role() == DbtLayout.Role.MACRO) {
            indexMacros(file, layout.name());
        } else if (sql && file.role() == DbtLayout.Role.SNAPSHOT) {
            migration.tryTo(file.name(), () -> surveySnapshots(file));
        }
        if (NODE_ROLES.contains(file.role()) && file.extension().matches("sql|py|csv")) {
            nodes.add(new Name(file.stem()));
        }
        if (file.role() == DbtLayout.Role.SEED) {
            seeds.add(new Name(file.stem()));
        }
    }

    private void indexMacros(DbtLayout.Placed file, String owner) {
        Optional<MacroFile> read =
                migration.attempt(file.name(), () -> MacroFile.read(file, originals.read(file.name()), owner, macros));
        if (owner.equals(layout.name())) {
            read.ifPresent(macroFiles::add);
        }
    }

    private void surveySnapshots(DbtLayout.Placed file) {
        snapshotBlocks(JinjaParser.parse(originals.read(file.name())))
                .forEach(block -> nodes.add(new Name(block.name())));
    }

    static List<Tag.Definition> snapshotBlocks(List<Tag> tags) {
        return JinjaVariables.all(tags, Tag.Definition.class)
                .filter(block -> block.kind().equals("snapshot"))
                .toList();
    }

    /** A var that is one expression which only a template can run is written out wherever it is used. */
    private void surveyVar(String name, Value value) {
        if (PropertyFile.yamlCanRun(value.written())) {
            return;
        }
        List<Tag> tags = migration
                .attempt(DbtLayout.PROJECT_FILE, () -> JinjaParser.parse(value.source()))
                .orElse(List.of());
        if (tags.size() == 1 && tags.get(0) instanceof Tag.Output only && JinjaVariables.reads(tags, "var") == 0) {
            inlinedVars.put(name, only.value());
        }
    }

    private void surveyPackage(String projectFile) {
        String folder = Strings.CS.removeEnd(projectFile, DbtLayout.PROJECT_FILE);
        DbtLayout installed = new DbtLayout(folder, YamlReader.read(originals.read(projectFile)));
        for (String name : originals.names()) {
            installed
                    .place(name)
                    .filter(file -> file.extension().equals("sql"))
                    .ifPresent(file -> surveyFileOfPackage(file, installed));
        }
    }

    private void surveyFileOfPackage(DbtLayout.Placed file, DbtLayout installed) {
        if (file.role() == DbtLayout.Role.MACRO) {
            migration.tryTo(file.name(), () -> indexMacros(file, installed.name()));
        } else if (file.role() == DbtLayout.Role.MODEL) {
            String advice = "A package's models are not imported with it. If you use this one, import "
                    + installed.name() + " as a project of its own, and depend on its jar.";
            migration.report().manual(Position.startOf(file.name()), advice);
        }
    }

    private static Stream<Value> described(Map<String, Value> properties, String section) {
        return properties.values().stream()
                .flatMap(file -> file.list(section).stream())
                .filter(DbtSurvey::hasName);
    }

    private static boolean hasName(Value entry) {
        return entry.isMap()
                && entry.get("name")
                        .filter(name -> !name.isMap() && !name.isList())
                        .isPresent();
    }
}
