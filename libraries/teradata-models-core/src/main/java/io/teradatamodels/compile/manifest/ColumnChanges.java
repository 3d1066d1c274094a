package io.teradatamodels.compile.manifest;

import static java.util.stream.Collectors.toMap;

import io.teradatamodels.artifact.Manifest;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.ColumnGraph;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** The columns that a project has removed or retyped since a state, and the nodes that read them there. */
public record ColumnChanges(Manifest state, Compilation compilation) {
    /**
     * One difference.
     *
     * @param node absent, as the column is, if the whole node is removed
     */
    public record Line(String name, Optional<CompiledNode> node, Optional<Name> column, String text) {}

    public List<Line> lines() {
        Map<String, CompiledNode> nodes =
                compilation.nodes().values().stream().collect(toMap(CompiledNode::id, node -> node));
        List<Line> lines = new ArrayList<>();
        state.entries().forEach((id, before) -> {
            CompiledNode node = nodes.get(id);
            if (node != null) {
                lines.addAll(changedColumns(before, node, nodes));
            } else if (before.relation().isPresent() && !id.startsWith("source.")) {
                lines.add(new Line(
                        before.name(),
                        Optional.empty(),
                        Optional.empty(),
                        before.name() + " is removed. " + before.relation().get() + " stays until you prune it."));
            }
        });
        return lines;
    }

    private List<Line> changedColumns(Manifest.Entry before, CompiledNode node, Map<String, CompiledNode> nodesById) {
        Map<Name, String> types = node.columnTypes();
        List<Line> lines = new ArrayList<>();
        before.columns().forEach((column, oldType) -> {
            String subject = node.name() + "." + column;
            Consumer<String> add =
                    text -> lines.add(new Line(node.name(), Optional.of(node), Optional.of(column), text));
            String newType = types.getOrDefault(column, oldType);
            if (isRemoved(node, column)) {
                Stream<CompiledNode> readers =
                        readers(node.id(), column).flatMap(id -> Stream.ofNullable(nodesById.get(id)));
                add.accept(subject + " is removed. " + describeDependents(node, readers));
            } else if (!oldType.isEmpty()
                    && !newType.equalsIgnoreCase(oldType)
                    && !(isVarchar(oldType) && isVarchar(newType))) {
                add.accept(subject + " changes from " + oldType + " to " + newType + ". "
                        + describeDependents(node, dependents(node, column)));
            }
        });
        return lines;
    }

    /** The length of text follows the data, and a reader does not notice it. */
    private static boolean isVarchar(String type) {
        return Strings.CI.startsWith(type, "VARCHAR");
    }

    private static boolean isRemoved(CompiledNode node, Name column) {
        return node.columns().complete()
                && node.columns().columns().stream()
                        .noneMatch(kept -> kept.name().equals(column));
    }

    private Stream<CompiledNode> dependents(CompiledNode node, Name column) {
        List<ColumnGraph.Key> start = List.of(new ColumnGraph.Key(node.index(), column));
        return compilation.lineage().dependents(start, Integer.MAX_VALUE).stream()
                .map(compilation::node);
    }

    private static String describeDependents(CompiledNode node, Stream<CompiledNode> dependents) {
        List<String> names = dependents
                .filter(other -> other.index() != node.index() && !other.followsItsParents())
                .map(CompiledNode::name)
                .toList();
        return names.isEmpty() ? "Nothing here depends on it." : "Depending on it: " + String.join(", ", names) + ".";
    }

    /**
     * The ids of the nodes that read a removed column. They come from the state, since today's lineage no longer has
     * the column.
     */
    private Stream<String> readers(String id, Name column) {
        return state.entries().entrySet().stream()
                .filter(other -> other.getValue().parents().contains(id)
                        && other.getValue()
                                .reads()
                                .map(reads -> reads.contains(id + ":" + column.key()))
                                .orElse(true))
                .map(Map.Entry::getKey);
    }
}
