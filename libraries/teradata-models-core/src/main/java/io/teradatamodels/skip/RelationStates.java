package io.teradatamodels.skip;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.datatest.FreshnessCheck;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.Ownership;
import io.teradatamodels.sql.syntax.Reads;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import io.teradatamodels.warehouse.RelationSurvey;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Takes a digest of all that can be seen of some nodes' relations, so that a change which no run has announced is noticed. */
record RelationStates(Compilation compilation, Warehouse warehouse, Session session) {
    /** By the nodes' indexes. A relation that is missing or cannot be vouched for has none. */
    Map<Integer, String> of(Collection<CompiledNode> nodes) {
        Map<Integer, String> states =
                ofBuilt(nodes.stream().filter(CompiledNode::isBuilt).toList());
        nodes.stream()
                .filter(node -> !node.isBuilt())
                .forEach(source -> ofSource(source).ifPresent(state -> states.put(source.index(), state)));
        return states;
    }

    private Map<Integer, String> ofBuilt(List<CompiledNode> nodes) {
        RelationSurvey survey = new RelationSurvey(session);
        List<CompiledNode> ours = nodes.stream()
                .filter(node -> isOnlyOursToWrite(node) && isInTheLedger(node))
                .toList();
        Map<RelationName, String> definitions = ask(ours.stream(), survey::definitions);
        Map<RelationName, String> rights = ask(ours.stream().filter(this::hasGrants), survey::rights);
        List<CompiledNode> present = ours.stream()
                .filter(node -> definitions.containsKey(node.relation()))
                .toList();
        Map<RelationName, String> counts = survey.counts(present.stream()
                .filter(node -> node.spec().holdsRows())
                .map(CompiledNode::relation)
                .toList());
        Map<Integer, String> states = new HashMap<>();
        for (CompiledNode node : present) {
            if (counts.containsKey(node.relation()) || !node.spec().holdsRows()) {
                List<String> seen = new ArrayList<>(List.of(counts.getOrDefault(node.relation(), "")));
                warehouse.ledger().of(node.relation()).forEach(entry -> seen.add(entry.runId()));
                relations(node)
                        .forEach(relation -> seen.add(definitions.getOrDefault(relation, "")
                                + (hasGrants(node) ? rights.getOrDefault(relation, "") : "")));
                states.put(node.index(), Checksums.of(seen.toString()));
            }
        }
        return states;
    }

    /** A script's relation may be a view of anything, and an external model's rows are in files. */
    static boolean isOnlyOursToWrite(CompiledNode node) {
        return node.settings().isManaged() && (node.spec().holdsRows() || node.spec() instanceof BuildSpec.View);
    }

    /** What an upstream project builds elsewhere is in a ledger that we do not read. */
    private boolean isInTheLedger(CompiledNode node) {
        return warehouse.ledger().of(node.relation(), node.project()).isPresent();
    }

    /** A hook may grant too. */
    private boolean hasGrants(CompiledNode node) {
        return !node.settings().hooks().after().isEmpty()
                || node.accessView(warehouse.target()).isPresent()
                || (node.settings().ownership() instanceof Ownership.Managed managed
                        && !managed.grants().isEmpty());
    }

    private Stream<RelationName> relations(CompiledNode node) {
        return Stream.concat(Stream.of(node.relation()), node.accessView(warehouse.target()).stream());
    }

    private Map<RelationName, String> ask(
            Stream<CompiledNode> nodes, Function<Name, Map<RelationName, String>> question) {
        Map<RelationName, String> answers = new HashMap<>();
        nodes.flatMap(this::relations)
                .map(RelationName::database)
                .distinct()
                .forEach(database -> answers.putAll(question.apply(database)));
        return answers;
    }

    private Optional<String> ofSource(CompiledNode source) {
        return loadedAtQuery(source)
                .flatMap(query -> new RelationSurvey(session).source(source.relation(), query))
                .map(seen -> Checksums.of(seen + sample(source)));
    }

    private Optional<String> loadedAtQuery(CompiledNode source) {
        try {
            return new FreshnessCheck(compilation.renderer(), source)
                    .queryOfAllRows(new NoTarget())
                    .map(query -> QueryText.of(Sql.of(source.resource().text(), query))
                            .request()
                            .text())
                    .filter(Reads::only);
        } catch (Introspection.Deferred | DiagnosticException unusable) {
            return Optional.empty();
        }
    }

    /** On the local target a source's rows come from its sample, which is edited with no thought of the time of loading. */
    private String sample(CompiledNode source) {
        return source.file()
                .filter(any -> warehouse.target().local())
                .map(file -> Checksums.of(file.file().path()))
                .orElse("");
    }
}
