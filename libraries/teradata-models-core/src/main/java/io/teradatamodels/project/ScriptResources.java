package io.teradatamodels.project;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.bteq.BteqParser;
import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.bteq.ScriptRole;
import io.teradatamodels.bteq.TableUses;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Makes nodes of the BTEQ scripts in src/main/scripts, of the tables that they write, and of those that they read. */
public final class ScriptResources {
    public static final String FOLDER = "src/main/scripts";

    /** What the {@code models} of project.yml say besides is about tables that we build. */
    private static final Set<String> INHERITED_KEYS =
            Set.of("enabled", "tags", "meta", "group", "access", "docs", "query_band", "timeout", "offline_check");

    private final ProjectFiles files;
    private final ResourceCollector resources;
    private final Target target;
    private final Map<String, String> vars = new HashMap<>();
    private final List<BteqScript> scripts = new ArrayList<>();

    /** The name that the scripts have for each of the target's databases. */
    private final Map<Name, String> writtenDatabases = new HashMap<>();

    private final Set<Name> taken = new HashSet<>();

    ScriptResources(
            ProjectFiles files,
            ResourceCollector resources,
            Target target,
            Map<String, Value> vars,
            LocalDate runDate) {
        this.files = files;
        this.resources = resources;
        this.target = target;
        this.vars.put(BteqScript.RUN_DATE, runDate.toString());
        vars.forEach((name, value) -> {
            if (value.content() != null && !value.isMap() && !value.isList()) {
                this.vars.put(name, String.valueOf(value.asWritten()));
            }
        });
    }

    /** Comes after the other files have their nodes and before properties are read, which may describe these too. */
    void addScripts() {
        readScripts();
        if (scripts.isEmpty()) {
            return;
        }
        taken.addAll(namesGivenInYaml());
        Map<RelationName, List<BteqScript>> writers = new LinkedHashMap<>();
        scripts.forEach(script -> script.uses()
                .lasting()
                .forEach(table -> writers.computeIfAbsent(table, absent -> new ArrayList<>())
                        .add(script)));
        Map<Name, Long> namesakes =
                writers.keySet().stream().collect(groupingBy(RelationName::name, Collectors.counting()));
        Map<Name, Long> stems =
                scripts.stream().collect(groupingBy(script -> new Name(stem(script)), Collectors.counting()));
        for (BteqScript script : scripts) {
            boolean shared = stems.getOrDefault(new Name(stem(script)), 0L) > 1;
            String name = shared
                    ? String.join(
                                    "_",
                                    folders(script).subList(1, folders(script).size())) + "_" + stem(script)
                    : stem(script);
            addScript(script, StringUtils.stripStart(name, "_"), writers);
        }
        writers.forEach((table, its) -> addTable(table, its, namesakes.getOrDefault(table.name(), 0L) > 1));
    }

    /** Comes after the properties, since a table that they declare as a source needs no second one. */
    void addSources() {
        Set<RelationName> covered = resources.all().stream()
                .flatMap(resource -> resource.details().relation().stream())
                .map(source ->
                        new RelationName(target.database(source.database().text()), source.name()))
                .collect(toCollection(HashSet::new));
        for (BteqScript script : scripts) {
            script.uses().relations().stream()
                    .filter(table -> script.uses().has(table, TableUses.Use.CREATES))
                    .forEach(covered::add);
        }
        for (BteqScript script : scripts) {
            for (RelationName table : script.uses().relations()) {
                if (isInput(script, table) && covered.add(table)) {
                    addSource(table, script);
                }
            }
        }
    }

    /** A table that scripts write is a source too if it has a sample, which gives the rows that they start from. */
    private boolean isInput(BteqScript script, RelationName table) {
        if (scripts.stream().anyMatch(any -> any.uses().writes(table))) {
            return Files.exists(Project.standIn(files.root(), writtenDatabase(table), table.name() + ".csv"));
        }
        return script.uses().has(table, TableUses.Use.READS)
                || script.uses().written().stream()
                        .anyMatch(view -> script.uses().inputs(view).contains(table));
    }

    /** A file that another script runs is a part of that one, and does not run on its own too. */
    private void readScripts() {
        for (Path file : files.files(FOLDER, ".bteq", ".btq")) {
            BteqParser.Surroundings surroundings =
                    new BteqParser.Surroundings(vars, target.schema(), this::database, name -> find(name, file));
            files.problems().check(() -> scripts.add(BteqParser.parse(files.text(file), surroundings)));
        }
        Set<String> parts = scripts.stream()
                .filter(script -> script.problems().stream().noneMatch(BteqParser::isLoop))
                .flatMap(script -> script.texts().stream().skip(1))
                .map(text -> text.start().file())
                .collect(toSet());
        scripts.removeIf(script -> parts.contains(script.text().start().file()));
        scripts.sort(Comparator.comparing(BteqScript::toString, new NaturalOrder()));
    }

    private Name database(String written) {
        Name mapped = target.database(written);
        if (!mapped.equals(new Name(written))) {
            writtenDatabases.putIfAbsent(mapped, written);
        }
        return mapped;
    }

    private String writtenDatabase(RelationName table) {
        return writtenDatabases.getOrDefault(table.database(), table.database().text());
    }

    /**
     * Looks beside the script, in the scripts' folder and at the project's root. A path of another machine finds the file in the scripts'
     * folder whose path ends as it does. Nothing outside the project is read.
     */
    private Optional<SourceText> find(String written, Path script) {
        Path project = files.folder().path().toAbsolutePath().normalize();
        String path = written.replace('\\', '/');
        Optional<Path> exact = Stream.of(script.toAbsolutePath().resolveSibling(""), project.resolve(FOLDER), project)
                .filter(folder -> !path.contains(":"))
                .map(folder -> folder.resolve(path).normalize())
                .filter(file -> file.startsWith(project) && Files.isRegularFile(file))
                .findFirst();
        return exact.or(() -> byEnding("/" + path)).map(file -> files.text(file));
    }

    private Optional<Path> byEnding(String path) {
        Path folder = files.folder().path().resolve(FOLDER);
        return files.files(FOLDER, "").stream()
                .filter(file -> Strings.CI.endsWith(path, "/" + SourceText.name(folder, file)))
                .max(Comparator.comparingInt(Path::getNameCount));
    }

    /** Loads and some snapshots have no file of their own, and their names come before a table's. */
    private List<Name> namesGivenInYaml() {
        Problems reportedLater = new Problems();
        return files.files("src/main", ".yml", ".yaml").stream()
                .flatMap(file -> reportedLater.attempt(() -> namesIn(files.text(file))).stream())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Name> namesIn(SourceText yaml) {
        if (!Strings.CS.containsAny(yaml.content(), "loads", "snapshots")) {
            return List.of();
        }
        Value file = YamlReader.read(yaml);
        return Stream.concat(file.list("loads").stream(), file.list("snapshots").stream())
                .map(node -> new Name(node.text("name")))
                .toList();
    }

    /** A script that has the name of one table that it writes is that table's node, which is then taken from {@code writers}. */
    private void addScript(BteqScript script, String name, Map<RelationName, List<BteqScript>> writers) {
        List<RelationName> named = script.uses().lasting().stream()
                .filter(table -> table.name().equals(new Name(name)))
                .toList();
        Optional<RelationName> table =
                named.stream().reduce((earlier, later) -> later).filter(writers::containsKey);
        List<BteqScript> all = table.map(writers::remove).orElse(List.of());
        addModel(name, script, script.text(), new ScriptRole(Optional.of(script), table, all));
    }

    private void addTable(RelationName table, List<BteqScript> writers, boolean hasNamesake) {
        String plain = table.name().text();
        Stream.of(plain, writtenDatabase(table) + "_" + plain)
                .skip(hasNamesake ? 1 : 0)
                .filter(name -> !taken.contains(new Name(name))
                        && resources.find(Kind.MODEL, name).isEmpty())
                .findFirst()
                .ifPresent(name -> {
                    BteqScript last = writers.get(writers.size() - 1);
                    addModel(
                            name,
                            last,
                            placeOf(table, last),
                            new ScriptRole(Optional.empty(), Optional.of(table), writers));
                });
    }

    private void addModel(String name, BteqScript script, SourceText text, ScriptRole role) {
        Resource plain = resources.add(Kind.MODEL, name, folders(script), text);
        Map<String, Value> config = new TreeMap<>(plain.config().values());
        config.keySet().retainAll(INHERITED_KEYS);
        config.put("materialized", Value.of(text.start(), "script"));
        config.put("tmode", Value.of(text.start(), script.mode().name()));
        resources.replace(plain.playing(role, new Config(config)));
    }

    private void addSource(RelationName table, BteqScript reader) {
        String name = writtenDatabase(table) + "." + table.name();
        if (resources.find(Kind.SOURCE, name).isEmpty()) {
            Resource plain = resources.add(Kind.SOURCE, name, List.of("scripts"), placeOf(table, reader));
            resources.replace(
                    plain.playing(new ScriptRole(Optional.empty(), Optional.of(table), List.of()), plain.config()));
        }
    }

    private static SourceText placeOf(RelationName table, BteqScript script) {
        return new SourceText(script.uses().position(table), "");
    }

    /** The first folder is that of all scripts, by which selectors and project.yml can name them. */
    private List<String> folders(BteqScript script) {
        return files.folders(
                "src/main", files.root().resolve(script.text().start().file()));
    }

    private static String stem(BteqScript script) {
        return StringUtils.substringBeforeLast(StringUtils.substringAfterLast(script.toString(), '/'), ".");
    }
}
