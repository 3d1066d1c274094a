package io.teradatamodels.compile;

import io.teradatamodels.compile.check.KnownRelations;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.StandIn;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.sql.types.RelationName;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Collects the results of the second pass. The compiler adds to it between batches, and the workers of a batch only
 * read it.
 */
final class FinishedNodes {
    private final Map<Integer, CompiledNode> nodes = new LinkedHashMap<>();

    private final Map<Integer, Optional<String>> standaloneSql = new HashMap<>();
    private final Map<Integer, List<Diagnostic>> faults = new LinkedHashMap<>();
    private final Map<Integer, List<RelationName>> lookedUp = new HashMap<>();
    private final KnownRelations relations;

    FinishedNodes(List<StandIn> functions) {
        this.relations = new KnownRelations(functions);
    }

    void add(Finisher.Result result) {
        CompiledNode node = result.node();
        nodes.put(node.index(), node);

        lookedUp.put(node.index(), result.lookedUp());
        standaloneSql.putAll(result.standaloneSql());
        relations.add(node, result.description());
        result.routine().ifPresent(routine -> relations.define(node.relation(), routine, true));
        if (!result.faults().isEmpty()) {
            faults.put(node.index(), result.faults());
        }
    }

    Map<Integer, List<Diagnostic>> faults() {
        return Collections.unmodifiableMap(faults);
    }

    /** By their index, each after its parents. */
    Map<Integer, CompiledNode> nodes() {
        return Collections.unmodifiableMap(nodes);
    }

    Map<Integer, Optional<String>> standaloneSql() {
        return Collections.unmodifiableMap(standaloneSql);
    }

    /** The relations that each node's SQL names. */
    Map<Integer, List<RelationName>> lookedUp() {
        return Collections.unmodifiableMap(lookedUp);
    }

    KnownRelations relations() {
        return relations;
    }
}
