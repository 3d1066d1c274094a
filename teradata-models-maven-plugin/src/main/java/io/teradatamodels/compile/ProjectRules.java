package io.teradatamodels.compile;

import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.graph.Graph;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Project;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules that hold between nodes: one node for each relation, groups, access and deprecation. */
record ProjectRules(Project project, Renderer renderer, Graph graph, Problems problems) {
    void check() {
        Map<RelationName, CompiledNode> owners = new HashMap<>();
        for (CompiledNode node : renderer.nodes.values()) {
            CompiledNode other = node.isBuilt() ? owners.put(node.relation(), node) : null;
            if (other != null) {
                problems.error(
                        node.position(),
                        "'" + node.name() + "' and '" + other.name() + "' would both be built as " + node.relation()
                                + ".",
                        "Give one another alias or schema.");
            }
            node.accessView(project.target())
                    .map(view -> owners.put(view, node))
                    .ifPresent(owner -> problems.error(
                            node.position(),
                            "The view of '" + node.name() + "' would take the place of '" + owner.name() + "'.",
                            "Give view_schema a database of its own."));
            node.config()
                    .get("group")
                    .filter(group -> !project.groups().contains(group.text()))
                    .ifPresent(group -> problems.error(
                            group.position(),
                            "There is no group '" + group.text() + "'.",
                            Suggestions.hint(
                                    group.text(), project.groups(), "Declare it under 'groups' in a YAML file.")));
            graph.parents(node.index()).stream()
                    .map(renderer.nodes::get)
                    .filter(parent ->
                            parent != null && node.resource().details().test().isEmpty())
                    .forEach(parent -> checkUse(node, parent));
            for (Hook hook : node.config().hooks("pre_hook")) {
                String text = hook.template().content().replace(Sql.slot(node.index()), "$this");
                if (!hook.transaction()
                        && Pattern.compile("\\bDEL(ETE)?\\s+(FROM\\s+)?\\$\\{?this\\b", Pattern.CASE_INSENSITIVE)
                                .matcher(text)
                                .find()) {
                    problems.warning(
                            hook.template().start(),
                            "This pre-hook deletes from $this and commits alone, so a build that then fails loses those rows.",
                            "Mark it 'transaction: true', or use the strategy replace_where.");
                }
            }
            if (node.kind() == Kind.MODEL) {
                checkMaterialization(node);
            }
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
                        node.position(),
                        "Version " + version.number() + " of " + version.family() + " is deprecated as of "
                                + version.deprecation() + ".",
                        "Move to a later version."));
    }

    private void checkMaterialization(CompiledNode node) {
        List<String> known = Stream.concat(
                        Stream.of("view", "table", "incremental", "ephemeral", "external", "script"),
                        renderer.templates.macros().stream()
                                .filter(macro -> macro.startsWith("materialization_"))
                                .map(macro -> macro.substring("materialization_".length())))
                .toList();
        problems.check(() -> node.config().get("materialized").ifPresent(written -> written.choice(known)));
        if (node.config().flag("contract", "enforced")) {
            problems.attempt(() -> Contract.of(node));
        }
    }
}
