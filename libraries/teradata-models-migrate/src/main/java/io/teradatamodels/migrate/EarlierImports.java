package io.teradatamodels.migrate;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.api.Configuration;
import io.teradatamodels.api.ProjectView;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.YamlReader;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What the project that an import adds to already holds. For a new project, that is nothing. */
public final class EarlierImports {
    public static final EarlierImports NONE = new EarlierImports(List.of(), new Name(""), "", Map.of(), Set.of());

    /** A var that an import has left without a value. */
    private static final Pattern UNSET_VAR = Pattern.compile("(?m)^ +# (\\w+):$");

    private final List<CompiledNode> nodes;
    private final Name schema;
    private final String report;
    private final Map<String, String> vars;
    private final Set<String> unsetVars;

    private EarlierImports(
            List<CompiledNode> nodes, Name schema, String report, Map<String, String> vars, Set<String> unsetVars) {
        this.nodes = nodes;
        this.schema = schema;
        this.report = report;
        this.vars = vars;
        this.unsetVars = unsetVars;
    }

    /** Reads a folder that holds one of our projects. {@code standIn} gives the text that stands for a var with no value. */
    public static EarlierImports in(Path folder, String goal, Configuration project, UnaryOperator<String> standIn) {
        if (!text(folder, "pom.xml").contains("teradata-models")) {
            return NONE;
        }
        String settings = text(folder, "project.yml");
        Map<String, String> vars = new TreeMap<>();
        YamlReader.read(new SourceText(Position.startOf("project.yml"), settings))
                .map("vars")
                .forEach((name, value) -> vars.put(name, value.written()));
        Map<String, String> unset = new TreeMap<>();
        UNSET_VAR
                .matcher(settings)
                .results()
                .map(line -> line.group(1))
                .filter(name -> !vars.containsKey(name))
                .forEach(name -> unset.put(name, standIn.apply(name)));
        ProjectView view = project.vars(YamlText.inline(unset)).load().project();
        return new EarlierImports(
                view.sketch(),
                view.target().schema(),
                reportsOf(goal, text(folder, NewProject.REPORT)),
                vars,
                unset.keySet());
    }

    private static String reportsOf(String goal, String reports) {
        return Stream.of(reports.split("(?m)^(?=# Import$)"))
                .filter(report -> report.startsWith(ImportReport.heading(goal)))
                .collect(joining());
    }

    private static String text(Path folder, String file) {
        return Files.isRegularFile(folder.resolve(file))
                ? SourceText.read(folder, folder.resolve(file)).content()
                : "";
    }

    public boolean exist() {
        return !schema.text().isEmpty();
    }

    public List<CompiledNode> nodes() {
        return nodes;
    }

    /** The vars that have values. */
    public Map<String, String> vars() {
        return vars;
    }

    public boolean listsVar(String name) {
        return vars.containsKey(name) || unsetVars.contains(name);
    }

    /** A relation's database as a script would write it, which is not at all for the default one. */
    public String database(RelationName relation) {
        return relation.database().equals(schema) ? "" : relation.database().text();
    }

    /** Whether a file of this name, in whichever folder, was among those that the same goal has imported. */
    public boolean included(String file) {
        String name = "/" + StringUtils.substringAfterLast("/" + file, '/');
        return report.lines()
                .filter(line -> line.startsWith("### "))
                .anyMatch(line -> ("/" + line.substring("### ".length())).endsWith(name));
    }
}
