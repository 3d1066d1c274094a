package io.teradatamodels.compile.render;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.spec.BuildSpec;
import java.util.Map;
import java.util.Optional;

/**
 * Writes a node's SQL as a reader would run it by hand: with its ephemeral models inlined and its relations named. It
 * runs no template.
 *
 * @param nodes the finished nodes, which must include every ancestor of a node that is asked for
 */
public record StandaloneSql(NodeTemplates templates, Map<Integer, CompiledNode> nodes) {
    /** Absent if the node has no SQL, or if it or one of its ephemeral models must ask the target first. */
    public Optional<String> of(CompiledNode node) {
        if (node.spec().isSentAsWritten()) {
            return node.sql().map(templates::resolve).map(String::strip);
        }
        return node.sql().map(QueryText::of).flatMap(this::of);
    }

    public Optional<String> of(QueryText query) {
        try {
            QueryText whole = Ephemerals.inline(
                    query, this::ephemeral, inner -> inner.sql().orElseThrow(Introspection.Deferred::new));
            return Optional.of(templates.resolve(whole.request()));
        } catch (Introspection.Deferred | DiagnosticException needsTargetOrIsReported) {
            return Optional.empty();
        }
    }

    /** The node, if it is an ephemeral model that this run has not given a relation to read from. */
    Optional<CompiledNode> ephemeral(int index) {
        if (templates.variation().relations().containsKey(index)) {
            return Optional.empty();
        }
        return Optional.ofNullable(nodes.get(index)).filter(node -> node.spec() instanceof BuildSpec.Ephemeral);
    }
}
