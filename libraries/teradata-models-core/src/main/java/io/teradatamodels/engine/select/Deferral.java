package io.teradatamodels.engine.select;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.Variation;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Flags.Flag;
import io.teradatamodels.report.Console;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.types.Moments;
import io.teradatamodels.sql.types.RelationName;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** Gives a project as one run sees it: with its flags, and with the parents that it reads from the state. */
public record Deferral(EarlierStates states, Console console) {
    private static final int LONGEST_LIST = 300;

    /**
     * Gives the compilation that the run builds from.
     *
     * @param own the nodes that are never deferred: those selected, even if the command only tests them, and those that a retried run began with
     * @param inlined the nodes to read as their queries
     * @param exists whether the target has a relation
     */
    public Compilation vary(
            Compilation compilation,
            BuildRequest request,
            List<CompiledNode> planned,
            Predicate<CompiledNode> own,
            Set<Integer> inlined,
            Predicate<RelationName> exists) {
        Flags flags = request.flags();
        Map<Integer, RelationName> deferred = new HashMap<>();
        if (flags.has(Flag.DEFER)) {
            deferred.putAll(states.relations(request.selection().state().toDeferTo(), compilation));
            deferred.keySet()
                    .retainAll(compilation
                            .graph()
                            .withAncestors(
                                    planned.stream().map(CompiledNode::index).toList(), Integer.MAX_VALUE));
            deferred.keySet().removeIf(index -> own.test(compilation.node(index)));
            if (!flags.has(Flag.FAVOR_STATE)) {
                deferred.keySet()
                        .removeIf(index -> exists.test(compilation.node(index).relation()));
            }
            console.info("Deferred to the state: " + listed(deferred.values()) + ".");
        }
        Set<Integer> readAsQueries = new HashSet<>(inlined);
        flags.sample().ifPresent(window -> {
            console.info("Sampling the events from " + Moments.text(window.start()) + " until "
                    + Moments.text(window.end()) + ".");
            readAsQueries.addAll(viewsOfEvents(compilation, own));
        });
        if (deferred.isEmpty()
                && inlined.isEmpty()
                && flags.sample().isEmpty()
                && !flags.has(Flag.EMPTY)
                && !flags.has(Flag.FULL_REFRESH)) {
            return compilation;
        }
        return compilation.with(new Variation(
                deferred,
                readAsQueries,
                flags.has(Flag.EMPTY),
                flags.sample(),
                flags.has(Flag.FULL_REFRESH),
                Map.of(),
                Map.of()));
    }

    /** A view keeps its true definition, so the tables below read its query instead, in which the window can reach the events. */
    private static Set<Integer> viewsOfEvents(Compilation compilation, Predicate<CompiledNode> own) {
        Set<Integer> passing = new HashSet<>();
        for (CompiledNode node : compilation.nodes().values()) {
            boolean isQuery = node.spec() instanceof BuildSpec.Ephemeral
                    || (node.spec() instanceof BuildSpec.View && own.test(node));
            if (isQuery
                    && compilation.parents(node).stream()
                            .anyMatch(parent ->
                                    parent.settings().eventTime().isPresent() || passing.contains(parent.index()))) {
                passing.add(node.index());
            }
        }
        return passing;
    }

    private static String listed(Collection<RelationName> relations) {
        String names = relations.stream().map(RelationName::toString).sorted().collect(joining(", "));
        return names.isEmpty() ? "nothing" : StringUtils.abbreviate(names, LONGEST_LIST);
    }
}
