package io.teradatamodels.engine.select;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.Manifest;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.Fingerprints;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.project.Kind;
import io.teradatamodels.spec.BuildSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Tells in which aspects the nodes differ from those of an earlier manifest. */
final class Modifications {
    private static final int FIRST_FORMAT_WITH_REFS = 2;

    private final Compilation compilation;
    private final Manifest earlier;
    private final Fingerprints fingerprints;
    private final Map<Integer, Set<String>> found = new HashMap<>();

    Modifications(Compilation compilation, Manifest earlier) {
        this.compilation = compilation;
        this.earlier = earlier;
        this.fingerprints = new Fingerprints(compilation);
    }

    boolean isNew(CompiledNode node) {
        return !earlier.entries().containsKey(node.id()) && !isImpliedSource(node);
    }

    /** A new node differs in all. */
    Set<String> of(CompiledNode node) {
        if (isImpliedSource(node)) {
            return Set.of();
        }
        Manifest.Entry before = earlier.entries().get(node.id());
        if (before == null) {
            return Set.copyOf(Fingerprints.ASPECTS);
        }
        Set<String> aspects = found.get(node.index());
        if (aspects == null) {
            aspects = Fingerprints.ASPECTS.stream()
                    .filter(aspect -> differs(node, before, aspect))
                    .collect(toSet());
            found.put(node.index(), aspects);
        }
        return aspects;
    }

    /** Such a source changes only with the script that names it. */
    private static boolean isImpliedSource(CompiledNode node) {
        return node.kind() == Kind.SOURCE && node.resource().isImplied();
    }

    private boolean differs(CompiledNode node, Manifest.Entry before, String aspect) {
        if (aspect.equals(Fingerprints.REFS) && before.format() < FIRST_FORMAT_WITH_REFS) {
            return parentsDiffer(node, before);
        }
        return !Objects.equals(
                fingerprints.of(node).get(aspect), before.fingerprints().get(aspect));
    }

    /** A manifest that has no digest of a node's refs still has its parents, and their digests. */
    private boolean parentsDiffer(CompiledNode node, Manifest.Entry before) {
        List<CompiledNode> parents = compilation.parents(node);
        return !parents.stream().map(CompiledNode::id).collect(toSet()).equals(Set.copyOf(before.parents()))
                || parents.stream().anyMatch(parent -> changesItsReader(parent, node));
    }

    private boolean changesItsReader(CompiledNode parent, CompiledNode reader) {
        Manifest.Entry before = earlier.entries().get(parent.id());
        boolean wasInlined = before == null || before.relation().isEmpty();
        if (parent.spec() instanceof BuildSpec.Ephemeral || wasInlined || reader.dynamic()) {
            return !of(parent).isEmpty();
        }
        return before != null && differs(parent, before, Fingerprints.RELATION);
    }
}
