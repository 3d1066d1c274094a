package io.teradatamodels.compile;

import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.compile.render.NodeHost;
import io.teradatamodels.compile.render.NodeTemplates;
import io.teradatamodels.compile.render.Occasion;
import io.teradatamodels.compile.render.OfflineAnswers;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.SpecReader;
import io.teradatamodels.template.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The first pass over one node: runs its template to learn its config and its refs. */
record Drafter(NodeTemplates templates, int index, Resource resource) {
    Draft draft() {
        Problems found = new Problems();
        NodeHost first = host(Occasion.ofQuery(index, resource.config(), false));
        Optional<Sql> sql = renderQuery(first, found);
        Config config = withUnknownReferences(first, first.configured(resource, found), found);
        List<NodeHost> rehearsals = rehearseOtherRuns(first, config, sql.isPresent(), found);
        Set<Integer> parents = parents(first, rehearsals, found);

        boolean enabled = config.flag("enabled", true);
        boolean readsTarget = first.usedDatabase() || rehearsals.stream().anyMatch(NodeHost::usedDatabase);
        boolean isFinal = !first.askedTooEarly() && !readsTarget;
        boolean dynamic = resource.kind().hasQuery() && (readsTarget || first.askedForFullRefresh());
        boolean broken = found.hasErrors() && !readsTarget;

        Problems reported = new Problems();
        Set<Integer> mentioned = mentioned(reported);
        if (!enabled && first.configured(resource, new Problems()).flag("enabled", true)) {
            first.unknownReferences()
                    .forEach(unknown -> reported.warning(
                            Topic.TEST_OF_MISSING_NODE,
                            resource.position(),
                            "This test is left out. " + unknown.message(),
                            unknown.hint()));
        }
        if (enabled) {
            // A template that reads the target got only empty answers, and may have failed for that reason alone.
            // The second pass reports its errors.
            found.all().stream()
                    .filter(problem -> !readsTarget || !problem.isError())
                    .forEach(reported::add);
            first.todos().forEach(reported::add);
            rehearsals.forEach(rehearsal -> rehearsal.todos().forEach(reported::add));
        }
        List<String> messages = enabled && isFinal ? first.messages() : List.of();
        Optional<Sql> rendered = isFinal ? sql : Optional.empty();
        return new Draft(
                index,
                resource,
                config,
                first.configs(),
                parents,
                mentioned,
                () -> rendered,
                dynamic,
                broken,
                reported.all(),
                messages);
    }

    /** As in dbt, a test whose ref names nothing is left out with a warning. For any other node that is an error. */
    private Config withUnknownReferences(NodeHost host, Config config, Problems problems) {
        if (resource.kind() != Kind.TEST
                || !resource.isOfDbt()
                || host.unknownReferences().isEmpty()
                || !config.flag("enabled", true)) {
            host.unknownReferences().forEach(problems::add);
            return config;
        }
        return config.with(resource.kind(), Map.of("enabled", Value.of(resource.position(), false)), problems);
    }

    private NodeHost host(Occasion occasion) {
        return new NodeHost(templates, occasion, OfflineAnswers.GUESSING);
    }

    /** An exposure or a unit test has no query, but its template is run for the refs in it. */
    private Optional<Sql> renderQuery(NodeHost host, Problems problems) {
        Kind kind = resource.kind();
        if (kind.isRelation() && !kind.hasQuery()) {
            return Optional.empty();
        }
        Optional<Sql> sql = problems.attempt(() -> templates.render(resource, host));
        return kind.hasQuery() ? sql : Optional.empty();
    }

    /** Renders the node as the other kinds of run would, since they and its hooks may refer to more nodes. */
    private List<NodeHost> rehearseOtherRuns(NodeHost first, Config config, boolean hasQuery, Problems problems) {
        List<NodeHost> rehearsals = new ArrayList<>(rehearse(first, config, hasQuery, false, problems));
        if (first.askedForFullRefresh() || rehearsals.stream().anyMatch(NodeHost::askedForFullRefresh)) {
            rehearsals.addAll(rehearse(first, config, hasQuery, true, problems));
        }
        return rehearsals;
    }

    /** Renders the hooks, and the query where it may differ from the first, for a full and for an incremental build. */
    private List<NodeHost> rehearse(
            NodeHost first, Config config, boolean hasQuery, boolean fullRefresh, Problems problems) {
        List<NodeHost> hosts = new ArrayList<>();
        List<Hook> hooks = config.sideStatements();
        for (boolean incremental : List.of(false, true)) {
            boolean mayDiffer = hasQuery && (incremental ? isIncremental(config) : fullRefresh);
            if (!mayDiffer && hooks.isEmpty()) {
                continue;
            }
            NodeHost host = host(new Occasion(index, config, incremental, fullRefresh, Occasion.HOOK_VARIABLES));
            // A template may refuse a rare kind of run, or need a var for it. Only that run should report it.
            // And Jinja that only an incremental run reaches may count on execute being true, so the second pass
            // reports its errors.
            Problems failures = incremental && !fullRefresh && !first.usedJinja() ? problems : new Problems();
            if (mayDiffer
                    && failures.attempt(() -> templates.render(resource, host)).isPresent()
                    && !resource.isOfDbt()) {
                requireSameConfig(first, host, problems);
            }
            for (Hook hook : hooks) {
                problems.check(() -> templates.checkSyntax(hook.template()));
                failures.check(() -> templates.render(hook.template(), host));
            }
            hosts.add(host);
        }
        return hosts;
    }

    private boolean isIncremental(Config config) {
        return new SpecReader(resource, config).materialization().equals("incremental");
    }

    private static void requireSameConfig(NodeHost first, NodeHost later, Problems problems) {
        if (later.configs().equals(first.configs())) {
            return;
        }
        List<Value> configs = first.configs().isEmpty() ? later.configs() : first.configs();
        String difference = later.occasion().fullRefresh() ? "$run.fullRefresh" : "$incremental";
        problems.error(
                configs.get(0).position(),
                "This config depends on " + difference + ", and a config is settled before the run starts.",
                "A hook in single quotes, or in YAML, is rendered when it runs.");
    }

    /** Hooks and constraints may name the node itself. Only a query that does so makes a cycle. */
    private Set<Integer> parents(NodeHost first, List<NodeHost> rehearsals, Problems problems) {
        Set<Integer> parents = foreignKeyTargets(problems);
        rehearsals.forEach(rehearsal -> parents.addAll(rehearsal.references()));
        parents.remove(index);
        parents.addAll(first.references());
        return parents;
    }

    private Set<Integer> foreignKeyTargets(Problems problems) {
        Set<Integer> targets = new TreeSet<>();
        for (Value constraint : resource.details().allConstraints()) {
            constraint.get("to").flatMap(to -> foreignKeyTarget(to, problems)).ifPresent(targets::add);
        }
        return targets;
    }

    private Optional<Integer> foreignKeyTarget(Value to, Problems problems) {
        Optional<Reference> reference = Reference.parse(to.text());
        Optional<Integer> target = reference.flatMap(this::find);
        if (reference.isPresent() && target.isEmpty()) {
            problems.error(to.position(), "There is no '" + reference.get().name() + "' to refer to.", "");
        }
        return target;
    }

    private Set<Integer> mentioned(Problems problems) {
        // For Jinja, the graph is the one that dbt would make.
        if (resource.text().content().isEmpty()
                || resource.isOfDbt()
                || resource.script().isPresent()) {
            return Set.of();
        }
        List<Reference> references = problems.attempt(
                        () -> templates.engine().parse(resource.text()).references())
                .orElse(List.of());
        if (references.stream().anyMatch(reference -> find(reference).isEmpty())) {
            // A node of that name may come, and would then be a parent.
            templates.readings().noteUnrepeatable();
        }
        return references.stream()
                .flatMap(reference -> find(reference).stream())
                .collect(toCollection(TreeSet::new));
    }

    private Optional<Integer> find(Reference reference) {
        return templates.references().find(reference, resource.project());
    }
}
