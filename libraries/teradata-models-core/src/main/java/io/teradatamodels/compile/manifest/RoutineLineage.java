package io.teradatamodels.compile.manifest;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.RoutineText;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import java.util.Optional;

/** The tables that a routine reads and writes, whether it names them by a ref or not. */
public record RoutineLineage(Compilation compilation, RoutineText routine) {
    /** A name that is computed when the routine runs is empty. */
    public List<RelationName> tables(boolean written) {
        return routine.accesses(compilation.project().target().schema()).stream()
                .filter(access ->
                        access.writes() == written && !access.privilege().startsWith("EXECUTE"))
                .map(Access::object)
                .distinct()
                .toList();
    }

    public Optional<CompiledNode> node(RelationName table) {
        return compilation.nodes().values().stream()
                .filter(node -> node.kind().isRelation() && node.relation().equals(table))
                .findFirst();
    }

    /** Each by the id of its node, or else by its name. */
    List<String> ids(boolean written) {
        return tables(written).stream()
                .map(table -> node(table).map(CompiledNode::id).orElseGet(table::toString))
                .toList();
    }
}
