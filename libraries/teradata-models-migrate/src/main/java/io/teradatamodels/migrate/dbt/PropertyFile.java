package io.teradatamodels.migrate.dbt;

import static io.teradatamodels.migrate.dbt.YamlEditor.entries;
import static io.teradatamodels.migrate.dbt.YamlEditor.get;
import static io.teradatamodels.migrate.dbt.YamlEditor.items;
import static io.teradatamodels.migrate.dbt.YamlEditor.key;
import static io.teradatamodels.migrate.dbt.YamlEditor.text;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.syntax.JinjaParser;
import io.teradatamodels.jinja.velocity.Evaluator;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.TemplateText;
import io.teradatamodels.project.ConfigKeys;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.PropertyKeys;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Converts one YAML file of a dbt project: dbt_project.yml, or a file of properties. */
final class PropertyFile {
    private static final Map<String, Kind> KINDS = Map.of(
            "models",
            Kind.MODEL,
            "seeds",
            Kind.SEED,
            "snapshots",
            Kind.SNAPSHOT,
            "sources",
            Kind.SOURCE,
            "tests",
            Kind.TEST,
            "data_tests",
            Kind.TEST,
            "unit_tests",
            Kind.UNIT_TEST,
            "exposures",
            Kind.EXPOSURE);

    private final Translation translation;
    private final ImportReport report;
    private final YamlEditor editor;

    PropertyFile(Translation translation, YamlEditor editor) {
        this.translation = translation;
        this.report = translation.report;
        this.editor = editor;
    }

    void project(Node root) {
        for (NodeTuple entry : entries(root)) {
            String key = key(entry);
            Position position = editor.position(entry.getKeyNode());
            if (!PropertyKeys.PROJECT.contains(key)) {
                editor.remove(root, entry);
                report.dropped(position, whyDropped(key));
            } else if (DbtConfigs.isHook(key)) {
                hooks(entry.getValueNode());
                report.converted(position, key);
            } else if (key.equals("vars")) {
                vars(entry.getValueNode());
                report.kept(position, key);
            } else {
                Optional.ofNullable(KINDS.get(key)).ifPresent(kind -> configs(entry.getValueNode(), kind, true));
                report.kept(position, key);
            }
        }
    }

    private static String whyDropped(String key) {
        if (key.endsWith("path") || key.endsWith("paths")) {
            return key + ": the files are in Maven's folders now.";
        }
        return key.equals("query-comment")
                ? key + ": a query band names each node instead."
                : key + " has no effect here.";
    }

    private void vars(Node map) {
        for (NodeTuple entry : entries(map)) {
            if (translation.inlinedVars.containsKey(key(entry))) {
                editor.remove(map, entry);
                report.converted(
                        editor.position(entry.getKeyNode()),
                        "The var " + key(entry) + " is a template, so it is written out where it is used.");
            } else if (key(entry).equals(translation.macros.project())) {
                vars(entry.getValueNode());
            } else {
                values(entry.getValueNode());
            }
        }
    }

    void properties(Node root) {
        for (NodeTuple section : keepKnown(root, PropertyKeys.SECTIONS)) {
            String key = key(section);
            for (Node node : items(section.getValueNode())) {
                report.kept(
                        editor.position(node),
                        key + ": " + get(node, "name").map(YamlEditor::text).orElse(""));
                if (key.equals("sources")) {
                    node(node, Kind.SOURCE, PropertyKeys.SOURCE);
                } else if (key.matches("models|seeds|snapshots|tests|data_tests")) {
                    node(node, requireNonNull(KINDS.get(key)), PropertyKeys.NODE);
                } else {
                    values(node);
                }
            }
        }
    }

    /** dbt lets a seed fill a table that is also a source. Here the source must say so. */
    private void sourceTable(Node table) {
        node(table, Kind.SOURCE, PropertyKeys.SOURCE_TABLE);
        get(table, "identifier")
                .or(() -> get(table, "name"))
                .filter(name -> translation.seeds.contains(new Name(YamlEditor.text(name))))
                .ifPresent(name -> editor.add(table, Map.of("built_here", true)));
    }

    private void node(Node node, Kind kind, List<String> keys) {
        for (NodeTuple entry : editor.isNew(node) ? keepKnown(node, keys) : List.<NodeTuple>of()) {
            Node value = entry.getValueNode();
            switch (key(entry)) {
                case "config" -> configs(value, kind, false);
                case "tables" -> items(value).forEach(this::sourceTable);
                case "versions" -> items(value).forEach(version -> node(version, kind, List.of()));
                case "columns" -> items(value).forEach(column -> node(column, kind, columnKeys(column, kind)));
                case "tests", "data_tests" -> items(value).forEach(this::test);
                case "external" -> {
                    editor.remove(node, entry);
                    report.manual(
                            editor.position(entry.getKeyNode()),
                            "The source reads the table that is there. To have it made from files, give it our own 'external' settings.");
                }
                case "data_type" -> {
                    if (kind == Kind.SEED) {
                        editor.remove(node, entry);
                        report.dropped(
                                editor.position(entry.getKeyNode()),
                                "dbt takes a seed's data_type as a remark, and here it would set the type.");
                    }
                }
                case "description" -> description(value);
                case "loaded_at_query" -> hooks(value);
                default -> values(value);
            }
        }
    }

    /** An entry with no name, such as a version's {@code include}, may have any key. */
    private static List<String> columnKeys(Node column, Kind kind) {
        if (get(column, "name").isEmpty()) {
            return List.of();
        }
        return PropertyKeys.COLUMN.stream()
                .filter(key -> !key.equals("config") || kind != Kind.SEED)
                .toList();
    }

    /** Removes the entries whose keys we do not know, and gives the rest. If no keys are given, all are known. */
    private List<NodeTuple> keepKnown(Node map, List<String> keys) {
        List<NodeTuple> known = new ArrayList<>();
        for (NodeTuple entry : entries(map)) {
            if (keys.isEmpty() || keys.contains(key(entry)) || key(entry).equals("<<")) {
                known.add(entry);
            } else if (entry.getValueNode().getAnchor() != null
                    && editor.root().orElseThrow().equals(map)) {
                editor.replace(entry.getKeyNode(), "anchors");
            } else {
                editor.remove(map, entry);
                report.dropped(editor.position(entry.getKeyNode()), key(entry) + " has no counterpart here.");
            }
        }
        return known;
    }

    /** Converts a map of configs. In the {@code tree} of dbt_project.yml, a key that is not a config is a folder. */
    private void configs(Node map, Kind kind, boolean tree) {
        List<NodeTuple> foreign = new ArrayList<>();
        for (NodeTuple entry : editor.isNew(map) ? entries(map) : List.<NodeTuple>of()) {
            String key = key(entry);
            Node value = entry.getValueNode();
            if ((tree && isFolder(key, value, kind)) || key.equals("<<")) {
                configs(value, kind, tree);
            } else if (!DbtConfigs.carriesOver(kind, key)) {
                foreign.add(entry);
            } else if (DbtConfigs.isHook(key)) {
                hooks(value);
            } else {
                if (key.endsWith("materialized") && !text(value).contains("{")) {
                    translation.materializations.put(text(value), editor.position(value));
                }
                values(value);
            }
        }
        if (!foreign.isEmpty()) {
            toMeta(map, foreign, tree ? "+meta" : "meta");
        }
    }

    private static boolean isFolder(String key, Node value, Kind kind) {
        boolean mapOrEmpty = !(value instanceof SequenceNode) && text(value).isEmpty();
        if (key.startsWith("+") || !mapOrEmpty) {
            return false;
        }
        boolean holdsConfigs = !key.equals("grants")
                && entries(value).stream().anyMatch(inner -> key(inner).startsWith("+"));
        return holdsConfigs || !DbtConfigs.carriesOver(kind, key);
    }

    private void toMeta(Node map, List<NodeTuple> foreign, String key) {
        Map<String, Object> meta = new LinkedHashMap<>();
        List<NodeTuple> gone = new ArrayList<>(foreign);
        entries(map).stream()
                .filter(entry -> ConfigKeys.canonical(key(entry)).equals("meta"))
                .forEach(entry -> {
                    gone.add(entry);
                    entries(entry.getValueNode()).forEach(inner -> meta.put(key(inner), plain(inner.getValueNode())));
                });
        foreign.forEach(entry -> {
            meta.put(ConfigKeys.canonical(key(entry)), plain(entry.getValueNode()));
            DbtConfigs.moved(report, editor.position(entry.getKeyNode()), key(entry));
        });
        editor.replace(gone.get(0), key, meta);
        gone.stream().skip(1).forEach(entry -> editor.remove(map, entry));
    }

    private static Object plain(Node node) {
        if (node instanceof MappingNode) {
            return entries(node).stream()
                    .collect(toMap(
                            YamlEditor::key,
                            entry -> plain(entry.getValueNode()),
                            (first, second) -> second,
                            LinkedHashMap::new));
        }
        if (node instanceof SequenceNode) {
            return items(node).stream().map(PropertyFile::plain).toList();
        }
        return ((ScalarNode) node).isPlain() ? unquotedValue(text(node)) : text(node);
    }

    private static Object unquotedValue(String text) {
        if (text.matches("(?i)true|false")) {
            return Boolean.valueOf(text);
        }
        return text.matches("-?(0|[1-9]\\d{0,8})") ? Integer.valueOf(text) : text;
    }

    private void hooks(Node node) {
        items(node).forEach(this::hooks);
        get(node, "sql").ifPresent(this::hooks);
        if (node instanceof ScalarNode && editor.isNew(node)) {
            String template;
            try {
                template = translation.hook(new SourceText(
                        editor.position(node),
                        text(node)
                                .replaceFirst(
                                        "^\\{\\{\\s*(?:before_begin|after_commit|in_transaction)\\((.*)\\)\\s*}}$",
                                        "{{ $1 }}")));
            } catch (DiagnosticException unread) {
                report.manual(
                        editor.position(node),
                        "This hook is not valid Jinja. "
                                + unread.diagnostics().get(0).message());
                template = TemplateText.todo("Rewrite this hook.");
            }
            // Jinja that was not converted is kept in a Velocity comment. Its braces are split, or it would be filled
            // in when the YAML is read.
            template = template.replaceAll("\\{([{%])(?=.*\\*#)", "{ $1");
            if (!template.equals(text(node))) {
                editor.replace(node, template);
            }
        }
    }

    private void test(Node test) {
        Optional<String> reason = whyUnconverted(test);
        if (reason.isPresent()) {
            report.manual(editor.position(test), reason.get());
            editor.replace(test, Map.of("todo", Map.of("reason", reason.get())));
            return;
        }
        scalars(test).filter(editor::isNew).forEach(scalar -> {
            if (!unwrapped(text(scalar)).equals(text(scalar))) {
                editor.replace(scalar, unwrapped(text(scalar)));
            }
        });
    }

    private Optional<String> whyUnconverted(Node test) {
        String name = testName(test);
        if (!isKnownTest(name)) {
            return Optional.of("The test " + name
                    + " is neither built in nor installed. Run dbt deps and import again, or write it as a macro.");
        }
        if (!scalars(test).allMatch(scalar -> yamlCanRun(unwrapped(text(scalar))))) {
            return Optional.of("An argument of " + name
                    + " has Jinja that YAML cannot run here. Write the test as SQL in src/test/sql.");
        }
        return Optional.empty();
    }

    private static String testName(Node test) {
        if (test instanceof ScalarNode) {
            return text(test);
        }
        Optional<String> firstKey = entries(test).stream().map(YamlEditor::key).findFirst();
        return get(test, "test_name").map(YamlEditor::text).or(() -> firstKey).orElse("");
    }

    private boolean isKnownTest(String name) {
        MacroIndex macros = translation.macros;
        boolean qualified = name.contains(".");
        String owner = qualified ? StringUtils.substringBefore(name, '.') : macros.project();
        String macro = "test_" + StringUtils.substringAfterLast("." + name, '.');
        boolean builtIn = macros.isBuiltIn(macro) && (!qualified || MacroIndex.BUILT_IN_PACKAGES.contains(owner));
        return macros.find(macros.project(), macro).isPresent()
                || builtIn
                || macros.find(owner, macro).isPresent();
    }

    /**
     * dbt runs a test's argument that looks like a call, with or without braces. We take a ref only without them, and a
     * var only with them.
     */
    private static String unwrapped(String argument) {
        return argument.replaceFirst("^\\{\\{\\s*((ref|source)\\([^{]*\\))\\s*}}$", "$1")
                .replaceFirst("^\\s*((var|env_var)\\(.*\\))\\s*$", "{{ $1 }}");
    }

    private void description(Node node) {
        if (!yamlCanRun(text(node)) && editor.isNew(node)) {
            editor.replace(
                    node, "{% raw %}" + text(node).replaceAll("\\{%-?\\s*(end)?raw\\s*-?%}", "") + "{% endraw %}");
            report.kept(editor.position(node), "This description shows its Jinja as it is written.");
        }
    }

    private void values(Node node) {
        scalars(node).filter(editor::isNew).forEach(scalar -> {
            if (!yamlCanRun(text(scalar))) {
                report.manual(
                        editor.position(scalar),
                        "YAML cannot run this Jinja, so the project does not compile. Write its value, or move it into the node's #config.");
            } else if (text(scalar).contains("{") && text(scalar).contains("target.type")) {
                editor.replace(scalar, text(scalar).replace("target.type", "'teradata'"));
            }
        });
    }

    private static Stream<Node> scalars(Node node) {
        return node instanceof ScalarNode
                ? Stream.of(node)
                : Stream.concat(items(node).stream(), entries(node).stream().map(NodeTuple::getValueNode))
                        .flatMap(PropertyFile::scalars);
    }

    static boolean yamlCanRun(String text) {
        try {
            return !text.contains("{")
                    || Evaluator.takes(JinjaParser.parse(new SourceText(Position.startOf(""), text)));
        } catch (DiagnosticException unread) {
            return false;
        }
    }
}
