package io.teradatamodels.project;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

/** Reads YAML into values that know their positions. It never makes an object of a class that the YAML names. */
public final class YamlReader {
    private static final int MAXIMUM_DEPTH = 50;
    private static final int MAXIMUM_VALUES = 2_000_000;

    /** Part of one of the library's messages, and what it means. */
    private static final List<Map.Entry<String, String>> CAUSES = List.of(
            Map.entry("undefined alias", "a value that starts with * names an anchor, and there is none of that name"),
            Map.entry("(TAB)", "there is a tab here"),
            Map.entry("cannot start any token", "no value can start with this character"),
            Map.entry("mapping values are not allowed", "a key cannot start here"),
            Map.entry("could not find expected ':'", "a key has no colon after it"),
            Map.entry("escape", "between double quotes, a backslash starts an escape"),
            Map.entry("end of stream", "a quote is never closed"),
            Map.entry("expected <block end>", "this does not line up with the keys above it, or follows a whole value"),
            Map.entry("expected ',' or '}'", "a comma or a closing brace is missing"),
            Map.entry("expected ',' or ']'", "a comma or a closing bracket is missing"),
            Map.entry("another document", "a second document starts here"),
            Map.entry("special characters", "it holds a control character"),
            Map.entry("exceeds", "it is too large, or has too many aliases"),
            Map.entry("Nesting Depth", "it nests more than " + MAXIMUM_DEPTH + " deep"),
            Map.entry(" tag", "a value that starts with ! names a type, and there is none of that name"));

    /** Gives access to the library's reading of one scalar, which is a protected method. */
    private static final class Scalars extends SafeConstructor {
        Scalars(LoaderOptions options) {
            super(options);
        }

        @Nullable
        Object read(ScalarNode scalar) {
            return constructObject(scalar);
        }
    }

    private final SourceText text;
    private final Scalars scalars;
    private final Optional<Problems> warnings;
    private int values;

    private YamlReader(SourceText text, LoaderOptions options, Optional<Problems> warnings) {
        this.warnings = warnings;
        this.text = text;
        this.scalars = new Scalars(options);
    }

    public static Value read(SourceText text) {
        return read(text, Optional.empty());
    }

    /** Reads a file of a project. In one of dbt's, the last of two equal keys counts, with a warning. */
    public static Value read(SourceText text, Problems problems) {
        return read(text, Optional.of(problems).filter(lenient -> Language.isJinja(text.start())));
    }

    private static Value read(SourceText text, Optional<Problems> warnings) {
        LoaderOptions options = new LoaderOptions();
        options.setMergeOnCompose(true);
        options.setMaxAliasesForCollections(10_000);
        options.setCodePointLimit(32 << 20);
        YamlReader reader = new YamlReader(text, options, warnings);
        try {
            Node root = new Yaml(reader.scalars).compose(new StringReader(text.content()));
            return root == null ? Value.of(text.start(), null) : reader.value(root, root, 0);
        } catch (MarkedYAMLException broken) {
            throw invalid(reader.position(broken.getProblemMark()), String.valueOf(broken.getProblem()));
        } catch (YAMLException broken) {
            throw invalid(text.start(), String.valueOf(broken.getMessage()));
        }
    }

    /**
     * The library's messages quote the text, which may be a password. So they are never shown, and only choose one of
     * ours.
     */
    private static DiagnosticException invalid(Position position, String problem) {
        String cause = CAUSES.stream()
                .filter(known -> problem.contains(known.getKey()))
                .findFirst()
                .map(known -> ": " + known.getValue())
                .orElse("");
        return new DiagnosticException(
                position,
                "This is not valid YAML" + cause + ".",
                "Indent with spaces, and put single quotes around a value that holds ': ' or starts with a sign.");
    }

    private @Nullable Object content(ScalarNode scalar) {
        String written = scalar.getValue();
        Tag tag = scalar.getTag();
        boolean number = tag.equals(Tag.INT) || tag.equals(Tag.FLOAT);
        // A date and a time keep their spelling, and so does a number with a leading zero, which YAML reads as octal.
        if (tag.equals(Tag.TIMESTAMP) || (number && (written.matches("0\\d+") || written.contains(":")))) {
            return written;
        }
        try {
            Object content = scalars.read(scalar);
            return content instanceof Double real && Double.isFinite(real)
                    ? new BigDecimal(written.replace("_", ""))
                    : content;
        } catch (IllegalArgumentException onlyLooksLikeANumber) {
            return written;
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
            return new Value(position, position(key.getStartMark()), content(scalar), scalar.getValue());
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
        new CutValues((MappingNode) node)
                .find()
                .ifPresent(cut -> refuseUnlessDbt(
                        cut.start(),
                        "Between braces, YAML ends a value at its comma, so this is cut in two.",
                        "Put it in quotes: '" + cut.whole().replace("'", "''") + "'.",
                        ""));
        Map<String, Value> entries = new LinkedHashMap<>();
        for (NodeTuple entry : ((MappingNode) node).getValue()) {
            if (!(entry.getKeyNode() instanceof ScalarNode name)) {
                throw new DiagnosticException(
                        position, "A key must be plain text.", "Put quotes around a value that starts with '{{'.");
            }
            if (entries.put(name.getValue(), value(name, entry.getValueNode(), depth + 1)) != null) {
                refuseUnlessDbt(
                        name,
                        "The key '" + name.getValue() + "' appears twice.",
                        "Keep one.",
                        "As in dbt, only this one counts. ");
            }
            new CutHooks(text).check(name.getValue(), entry.getValueNode());
        }
        return new Value(position, position(key.getStartMark()), entries, "");
    }

    private void refuseUnlessDbt(Node where, String message, String hint, String whatDbtDoes) {
        Position place = position(where.getStartMark());
        warnings.orElseThrow(() -> new DiagnosticException(place, message, hint))
                .warning(place, message, whatDbtDoes + hint);
    }

    private Position position(@Nullable Mark mark) {
        return mark == null ? text.start() : text.start().shift(mark.getLine() + 1, mark.getColumn() + 1);
    }
}
