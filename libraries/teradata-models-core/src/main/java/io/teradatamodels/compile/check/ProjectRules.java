package io.teradatamodels.compile.check;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.Contract;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.graph.Graph;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Language;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The rules that hold between nodes: one node for each relation, groups, access and deprecation. */
public record ProjectRules(Renderer renderer, Graph graph, Problems problems) {
    public void check() {
        new ExportPaths(renderer, problems).check();
        Map<RelationName, CompiledNode> owners = new HashMap<>();
        for (CompiledNode node : renderer.nodes().values()) {
            claimRelation(node, owners);
            claimAccessView(node, owners);
            checkGroup(node);
            checkParents(node);
            checkPreHooks(node);
            if (node.kind() == Kind.MODEL) {
                checkContract(node);
            }
        }
        for (CompiledNode node : renderer.nodes().values()) {
            CompiledNode owner = owners.get(node.relation());
            if (isReadOnlySource(node) && owner != null && !isFilledAsInDbt(node, owner)) {
                refuseToOverwrite(owner, node);
            }
        }
    }

    private void claimRelation(CompiledNode node, Map<RelationName, CompiledNode> owners) {
        CompiledNode other = node.writesRelation() ? owners.put(node.relation(), node) : null;
        if (other != null) {
            problems.error(
                    node.position(),
                    "'" + node.name() + "' and '" + other.name() + "' would both be built as " + node.relation() + ".",
                    "Give one another alias or schema.");
        }
    }

    private void claimAccessView(CompiledNode node, Map<RelationName, CompiledNode> owners) {
        Optional<RelationName> view = node.accessView(renderer.project().target());
        CompiledNode other = view.isPresent() ? owners.put(view.get(), node) : null;
        if (other != null) {
            problems.error(
                    node.position(),
                    "The view of '" + node.name() + "' would take the place of '" + other.name() + "'.",
                    "Give view_schema a database of its own.");
        }
    }

    private void checkGroup(CompiledNode node) {
        node.config().get("group").ifPresent(group -> {
            Set<String> groups = renderer.project().groups();
            if (!groups.contains(group.text())) {
                problems.error(
                        group.position(),
                        "There is no group '" + group.text() + "'.",
                        Suggestions.hint(group.text(), groups, "Declare it under 'groups' in a YAML file."));
            }
        });
    }

    /** A generic test may read any node, even a private or a deprecated one. */
    private void checkParents(CompiledNode node) {
        if (node.resource().details().test().isPresent()) {
            return;
        }
        for (int index : graph.parents(node.index())) {
            CompiledNode parent = renderer.nodes().get(index);
            if (parent != null) {
                checkUse(node, parent);
            }
        }
    }

    private void checkPreHooks(CompiledNode node) {
        for (Hook hook : node.settings().hooks().before()) {
            // A hook in double quotes inside #config has already had $this replaced by its slot.
            String template = hook.template()
                    .content()
                    .replace(Sql.slot(node.index()), "$this")
                    .replaceAll("\\{\\{-?\\s*this\\s*-?}}", "\\$this");
            if (!hook.transaction() && HookText.deletesFromThis(template)) {
                problems.warning(
                        hook.template().start(),
                        "This pre-hook deletes from $this and commits alone, so a build that then fails loses those rows.",
                        Language.isJinja(hook.template().start())
                                ? "Use the strategy replace_where."
                                : "Mark it 'transaction: true', or use the strategy replace_where.");
            }
        }
    }

    /** A dbt project often reads its own seed or model as a source. That harms nothing, unless the node is itself made from the source. */
    private boolean isFilledAsInDbt(CompiledNode source, CompiledNode owner) {
        return source.resource().isOfDbt()
                && owner.resource().isOfDbt()
                && !graph.withAncestors(List.of(owner.index()), Integer.MAX_VALUE)
                        .contains(source.index());
    }

    private static boolean isReadOnlySource(CompiledNode node) {
        return node.kind() == Kind.SOURCE && !node.isBuilt() && !node.config().flag("built_here", false);
    }

    /**
     * Two kinds of script are allowed: the DDL that the source waits for, and one that never names $this and so builds
     * nothing under its own name.
     */
    private void refuseToOverwrite(CompiledNode node, CompiledNode source) {
        boolean namesItself =
                node.sql().map(sql -> sql.slots().contains(node.index())).orElse(true);
        boolean harmless = node.spec().sendsOwnStatements()
                && (!namesItself || graph.parents(source.index()).contains(node.index()));
        if (!harmless) {
            problems.error(
                    node.position(),
                    "'" + node.name() + "' would be built as " + source.relation() + ", which is the source '"
                            + source.name() + "', and overwrite it.",
                    "Give the node another alias or schema. If it is meant to fill that source, give the source the config built_here: true.");
        }
    }

    private void checkUse(CompiledNode node, CompiledNode parent) {
        if (parent.config().word("access", "").equals("private")
                && !parent.config().text("group").equals(node.config().text("group"))) {
            problems.error(
                    node.position(),
                    "'" + parent.name() + "' is private to the group '"
                            + parent.config().text("group").orElse("") + "'.",
                    "Put this node in that group, or change that model's access.");
        }
        parent.resource()
                .details()
                .version()
                .filter(version -> !version.deprecation().isEmpty())
                .ifPresent(version -> problems.warning(
                        Topic.DEPRECATED_MODEL,
                        node.position(),
                        "Version " + version.number() + " of " + version.family() + " is deprecated as of "
                                + version.deprecation() + ".",
                        "Move to a later version."));
    }

    private void checkContract(CompiledNode node) {
        if (node.settings().hasContract()) {
            problems.attempt(() -> Contract.of(node));
        }
    }
}
