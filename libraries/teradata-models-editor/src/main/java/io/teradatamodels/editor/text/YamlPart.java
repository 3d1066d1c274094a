package io.teradatamodels.editor.text;

import java.io.StringReader;
import java.util.List;
import java.util.Optional;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A value in a YAML file, with its exact extent, so that an edit leaves the comments and the layout around it alone. */
public record YamlPart(Document document, Node node) {
    public record Entry(YamlPart key, YamlPart value) {}

    /** Absent if the file is empty, or is not valid YAML. */
    public static Optional<YamlPart> of(Document document) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        options.setMaxAliasesForCollections(10_000);
        options.setCodePointLimit(32 << 20);
        try {
            return Optional.ofNullable(new Yaml(options).compose(new StringReader(document.text())))
                    .map(root -> new YamlPart(document, root));
        } catch (YAMLException reportedByTheCompiler) {
            return Optional.empty();
        }
    }

    public List<Entry> entries() {
        if (!(node instanceof MappingNode map)) {
            return List.of();
        }
        return map.getValue().stream()
                .map(entry -> new Entry(
                        new YamlPart(document, entry.getKeyNode()), new YamlPart(document, entry.getValueNode())))
                .toList();
    }

    public Optional<Entry> entry(String key) {
        return entries().stream()
                .filter(entry -> entry.key().text().equals(key))
                .findFirst();
    }

    public Optional<YamlPart> get(String key) {
        return entry(key).map(Entry::value);
    }

    /** The elements. A single value is a list of one. */
    public List<YamlPart> items() {
        if (node instanceof SequenceNode list) {
            return list.getValue().stream()
                    .map(item -> new YamlPart(document, item))
                    .toList();
        }
        return isScalar() && text().isEmpty() ? List.of() : List.of(this);
    }

    public List<YamlPart> items(String key) {
        return get(key).map(YamlPart::items).orElse(List.of());
    }

    /** The element of a list under a key that has some name. */
    public Optional<YamlPart> named(String key, String name) {
        return items(key).stream()
                .filter(item -> item.text("name").equalsIgnoreCase(name))
                .findFirst();
    }

    public boolean isScalar() {
        return node instanceof ScalarNode;
    }

    public boolean isMap() {
        return node instanceof MappingNode;
    }

    /** Whether it is a list or a map in brackets. */
    public boolean isFlow() {
        return node instanceof CollectionNode<?> collection
                && collection.getFlowStyle() == DumperOptions.FlowStyle.FLOW;
    }

    /** It is empty for a list or a map. */
    public String text() {
        return node instanceof ScalarNode scalar ? scalar.getValue() : "";
    }

    public String text(String key) {
        return get(key).map(YamlPart::text).orElse("");
    }

    /** With its quotes or brackets, and without the blank lines and comments after it. */
    public Place place() {
        List<YamlPart> inner = isMap() ? entries().stream().map(Entry::value).toList() : items();
        int end = isScalar() || isFlow()
                ? offset(node.getEndMark())
                : inner.get(inner.size() - 1).place().end();
        int start = offset(node.getStartMark());
        return document.place(start, Math.max(start, end));
    }

    /** How many characters stand before it on its line. */
    public int indent() {
        return node.getStartMark().getColumn();
    }

    public List<Place> occurrences(String word) {
        return document.occurrences(word, place());
    }

    private int offset(Mark mark) {
        return document.text().offsetByCodePoints(0, mark.getIndex());
    }
}
