package io.teradatamodels.compile;

import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.template.Sql;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The first pass over one node: runs its template to learn its config and its refs. */
record Drafter(Renderer renderer, int index, Resource resource) {
    Draft draft() {
        Problems own = new Problems();
        NodeHost host = new NodeHost(renderer, index, resource.config(), false, Offline.GUESSING);
        boolean templated = resource.kind().hasQuery();
        Optional<Sql> sql = templated || !resource.kind().isRelation()
                ? own.attempt(() -> renderer.render(resource, host)).filter(text -> templated)
                : Optional.empty();
        Config config = host.configured(resource, own);

        // The incremental form, hooks and constraints may name more, and may name the node itself.
        NodeHost others = new NodeHost(renderer, index, config, true, Offline.GUESSING);
        others.extras.putAll(Renderer.HOOK_VARIABLES);
        if (sql.isPresent()
                && CompiledNode.materialization(resource.kind(), config).equals("incremental")) {
            renderOtherwise(host, others, "$incremental", own);
        }
        if (sql.isPresent() && (host.askedForFullRefresh || others.askedForFullRefresh)) {
            NodeHost refreshing = new NodeHost(renderer, index, config, false, Offline.GUESSING);
            refreshing.fullRefresh = true;
            renderOtherwise(host, refreshing, "$run.fullRefresh", own);
            others.references.addAll(refreshing.references);
        }
        config.sideStatements()
                .forEach(hook -> own.attempt(
                        () -> renderer.templates.render(renderer.templates.parse(hook.template()), others)));
        referToConstraints(others, own);
        Set<Integer> parents = new TreeSet<>(others.references);
        parents.remove(index);
        parents.addAll(host.references);

        // With nothing from the target, a template that reads it may well stumble. The second pass will tell.
        boolean dynamic = host.usedDatabase || others.usedDatabase;
        boolean settled = !host.askedTooEarly && !dynamic;
        boolean enabled = config.flag("enabled", true);
        Problems reported = new Problems();
        Set<Integer> mentioned = mentioned(reported);
        if (enabled) {
            own.all().stream().filter(found -> !dynamic || !found.isError()).forEach(reported::add);
            host.unfinished.forEach(reported::add);
            others.unfinished.forEach(reported::add);
        }
        return new Draft(
                index,
                resource,
                config,
                parents,
                mentioned,
                sql.filter(text -> settled),
                (dynamic || host.askedForFullRefresh) && templated,
                own.hasErrors() && !dynamic,
                reported.all(),
                enabled && settled ? host.messages : List.of());
    }

    private void renderOtherwise(NodeHost first, NodeHost later, String difference, Problems problems) {
        if (problems.attempt(() -> renderer.render(resource, later)).isPresent()
                && !later.configs.equals(first.configs)) {
            problems.error(
                    Stream.concat(first.configs.stream(), later.configs.stream())
                            .findFirst()
                            .orElseThrow()
                            .position(),
                    "This config depends on " + difference + ", and a config is settled before the run starts.",
                    "A hook in single quotes, or in YAML, is rendered when it runs.");
        }
    }

    private void referToConstraints(NodeHost host, Problems problems) {
        for (Value constraint : resource.details().allConstraints()) {
            constraint
                    .get("to")
                    .ifPresent(to -> Reference.parse(to.text())
                            .ifPresent(parent -> renderer.names
                                    .find(parent, resource.project())
                                    .ifPresentOrElse(
                                            host.references::add,
                                            () -> problems.error(
                                                    to.position(),
                                                    "There is no '" + parent.name() + "' to refer to.",
                                                    ""))));
        }
    }

    private Set<Integer> mentioned(Problems problems) {
        Set<Integer> mentioned = new TreeSet<>();
        if (!resource.text().content().isEmpty()) {
            problems.check(() -> renderer.templates
                    .parse(resource.text())
                    .references()
                    .forEach(reference ->
                            renderer.names.find(reference, resource.project()).ifPresent(mentioned::add)));
        }
        return mentioned;
    }
}
