package io.teradatamodels.compile.advice;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.graph.Graph;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Project;
import io.teradatamodels.sql.types.RelationName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the project's own tables where a query names them as plain text. */
public record MissingRefs(Project project, Map<Integer, CompiledNode> nodes, Graph graph, Problems problems) {
    /** {@code named} has the relations that each node's SQL names, by the node's index. */
    public void give(Map<Integer, List<RelationName>> named) {
        Map<RelationName, CompiledNode> owners = new HashMap<>();
        Set<RelationName> sources = new HashSet<>();
        for (CompiledNode node : nodes.values()) {
            if (node.kind() == Kind.SOURCE) {
                sources.add(node.relation());
            } else if (node.writesRelation()) {
                owners.put(node.relation(), node);
                // A name with no database is looked for in the target's, wherever the node is built.
                owners.putIfAbsent(
                        new RelationName(
                                project.target().schema(), node.relation().name()),
                        node);
            }
        }
        owners.keySet().removeAll(sources);
        for (CompiledNode node : nodes.values()) {
            for (RelationName relation :
                    node.spec().isOneQuery() ? named.getOrDefault(node.index(), List.of()) : List.<RelationName>of()) {
                CompiledNode owner = owners.get(relation);
                if (owner != null
                        && owner.index() != node.index()
                        && !graph.parents(node.index()).contains(owner.index())) {
                    report(node, owner);
                }
            }
        }
    }

    private void report(CompiledNode node, CompiledNode owner) {
        SourceText text = node.resource().text();
        Matcher name = Pattern.compile("(?i)(?:FROM|JOIN|,)\\s+(?:[\\w$#\"]+\\.)?\"?("
                        + Pattern.quote(owner.relation().name().text()) + ")\\b")
                .matcher(text.content());
        new Advice(node, project, problems)
                .give(
                        Topic.TABLE_WITHOUT_REF,
                        name.find() ? text.position(name.start(1)) : node.position(),
                        node.name() + " names the table of " + owner.name()
                                + " without a ref, so it may run first and read the last run's rows.",
                        "Write "
                                + (node.resource().isOfDbt()
                                        ? "{{ ref('" + owner.name() + "') }}"
                                        : "#ref('" + owner.name() + "')")
                                + ".");
    }
}
