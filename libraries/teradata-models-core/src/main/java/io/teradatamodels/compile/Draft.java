package io.teradatamodels.compile;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.template.Sql;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;

/**
 * What the first pass learnt of a node.
 *
 * @param mentioned the nodes that its template refers to in any branch, taken or not
 * @param configs the argument of each {@code #config}
 * @param rendered its SQL, which is absent if the second pass must render it again
 * @param dynamic whether it must be rendered again when it runs
 * @param broken whether its template failed
 * @param messages what it logged
 */
record Draft(
        int index,
        Resource resource,
        Config config,
        List<Value> configs,
        Set<Integer> parents,
        Set<Integer> mentioned,
        Supplier<Optional<Sql>> rendered,
        boolean dynamic,
        boolean broken,
        List<Diagnostic> problems,
        List<String> messages) {

    Optional<Sql> sql() {
        return rendered.get();
    }

    /** A node that this compilation leaves out, and so takes as disabled. */
    static Draft leftOut(int index, Resource resource) {
        Config disabled = new Config(Map.of("enabled", Value.of(resource.position(), false)));
        return new Draft(
                index,
                resource,
                disabled,
                List.of(),
                Set.of(),
                Set.of(),
                Optional::empty,
                false,
                false,
                List.of(),
                List.of());
    }

    boolean isSwitchedOn() {
        return config.flag("enabled", true);
    }

    Draft withMoreParents(Collection<Integer> more) {
        Set<Integer> all = new TreeSet<>(parents);
        all.addAll(more);
        return new Draft(
                index, resource, config, configs, all, mentioned, rendered, dynamic, broken, problems, messages);
    }
}
