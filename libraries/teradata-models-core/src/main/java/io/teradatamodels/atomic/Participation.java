package io.teradatamodels.atomic;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.spec.BuildSpec;
import java.util.List;
import java.util.Optional;

/** Which nodes can be part of an atomic run, as far as the project shows. */
public final class Participation {
    private Participation() {}

    /** Fails, and names them all, if some of a run's nodes cannot be built aside. */
    public static void require(Compilation compilation, List<CompiledNode> nodes) {
        Problems problems = new Problems();
        for (CompiledNode node : nodes) {
            Optional<String> reason = reasonAgainst(node.spec());
            if (reason.isPresent()) {
                problems.error(
                        node.position(),
                        node.name() + " cannot be part of an atomic run: " + reason.get() + ".",
                        "Nothing was run. Build it in a run of its own, and leave it out here with -Dteradata.exclude="
                                + node.name());
            } else if (node.isBuilt()) {
                problems.attempt(() -> HookPlacement.of(compilation, node, nodes));
            }
        }
        problems.stopOnErrors();
    }

    private static Optional<String> reasonAgainst(BuildSpec spec) {
        if (spec.sendsOwnStatements()) {
            return Optional.of("it is a script, whose statements commit one by one");
        }
        if (spec instanceof BuildSpec.Custom custom) {
            return Optional.of("the materialization '" + custom.label() + "' sends statements of its own");
        }
        if (spec instanceof BuildSpec.Load load && load.settings().streams()) {
            return Optional.of("it is a stream, whose batches are there to be read as they commit");
        }
        return Optional.empty();
    }
}
