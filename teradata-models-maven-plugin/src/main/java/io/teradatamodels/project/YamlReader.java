package io.teradatamodels.project;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/** Reads YAML into values with their positions. Only the safe constructor sees its scalars. */
public final class YamlReader extends SafeConstructor {
    private static final int MAXIMUM_DEPTH = 50;
    private static final int MAXIMUM_VALUES = 2_000_000;

    private final SourceText text;
    private int values;

    private YamlReader(SourceText text, LoaderOptions options) {
        super(options);
        this.text = text;
    }

    public static Value read(SourceText text) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        options.setMaxAliasesForCollections(10_000);
        options.setCodePointLimit(32 << 20);
        YamlReader reader = new YamlReader(text, options);
        try {
            Node root = new Yaml(reader).compose(new StringReader(text.content()));
            return root == null ? Value.of(text.start(), null) : reader.value(root, root, 0);
        } catch (MarkedYAMLException broken) {
            // The library's own message quotes the line, which may hold a password.
            throw new DiagnosticException(
                    reader.position(broken.getProblemMark()),
                    "This is not valid YAML: " + broken.getProblem() + ".",
                    "Indent with spaces, and put quotes around a value that holds ': ' or starts with '{'.");
        } catch (YAMLException broken) {
            throw new DiagnosticException(text.start(), "This is not valid YAML: " + broken.getMessage() + ".", "");
        }
    }

    private Value value(Node key, Node node, int depth) {
        Position position = position(node.getStartMark());
        if (depth > MAXIMUM_DEPTH || ++values > MAXIMUM_VALUES) {
            throw new DiagnosticException(
                    position,
                    "This YAML nests more than " + MAXIMUM_DEPTH + " deep, or has more than " + MAXIMUM_VALUES
                            + " values.",
                    "Look for an alias that repeats itself.");
        }
        if (node instanceof ScalarNode scalar) {
            // A date keeps its spelling, and so does a number with a leading zero, which YAML would read as octal.
            boolean asWritten = scalar.getTag().equals(Tag.TIMESTAMP)
                    || (scalar.getTag().equals(Tag.INT) && scalar.getValue().matches("0\\d+|.*:.*"));
            Object content = asWritten ? scalar.getValue() : constructObject(scalar);
            return new Value(
                    position,
                    position(key.getStartMark()),
                    content instanceof Double real && Double.isFinite(real)
                            ? new BigDecimal(scalar.getValue().replace("_", ""))
                            : content,
                    scalar.getValue());
        }
        if (node instanceof SequenceNode sequence) {
            return new Value(
                    position,
                    position(key.getStartMark()),
                    sequence.getValue().stream()
                            .map(element -> value(element, element, depth + 1))
                            .toList(),
                    "");
        }
        Map<String, Value> entries = new LinkedHashMap<>();
        for (NodeTuple entry : ((MappingNode) node).getValue()) {
            if (!(entry.getKeyNode() instanceof ScalarNode name)) {
                throw new DiagnosticException(
                        position, "A key must be plain text.", "Put quotes around a value that starts with '{{'.");
            }
            if (entries.put(name.getValue(), value(name, entry.getValueNode(), depth + 1)) != null) {
                throw new DiagnosticException(
                        position(name.getStartMark()), "The key '" + name.getValue() + "' appears twice.", "Keep one.");
            }
        }
        return new Value(position, position(key.getStartMark()), entries, "");
    }

    private Position position(@Nullable Mark mark) {
        return mark == null ? text.start() : text.start().shift(mark.getLine() + 1, mark.getColumn() + 1);
    }
}
