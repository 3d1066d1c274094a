package io.teradatamodels.engine.guard;

import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.materialize.job.Scripts;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The tables and views that some nodes' SQL names, through a ref or by a plain name, as far as that is known before a run. */
public record NamedRelations(Compilation compilation) {
    /** Those of the nodes' queries, scripts and hooks, and of the run's hooks. The system's own are left out. */
    public Set<RelationName> of(Collection<CompiledNode> nodes) {
        Name schema = compilation.project().target().schema();
        Stream<Access> ofQueries = nodes.stream()
                .filter(node -> !node.spec().isSentAsWritten())
                .flatMap(node -> compilation.renderer().compiled(node).stream())
                .flatMap(sql -> Scripts.parse(sql).orElse(List.of()).stream())
                .flatMap(statement -> Access.of(statement, schema).stream());
        return Stream.concat(
                        ofQueries,
                        new RequiredRights(compilation, nodes).rights.stream().map(RequiredRights.Need::access))
                .filter(access -> !access.isOnDatabase() && !RequiredRights.isOfTheSystem(access))
                .map(Access::object)
                .collect(toCollection(LinkedHashSet::new));
    }
}
