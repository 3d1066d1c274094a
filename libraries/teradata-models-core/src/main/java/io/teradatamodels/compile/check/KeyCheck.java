package io.teradatamodels.compile.check;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import java.util.Optional;

/** A unique_key must name columns of its node. It is only a warning where those rest on a sample, or dbt would not read the key. */
record KeyCheck(CompiledNode node, KnownRelations.Description columns, Problems problems) {
    void check() {
        Optional<Value> key = node.config().get("unique_key");
        if (key.isEmpty() || !node.spec().keepsRows() || !node.spec().isOneQuery()) {
            return;
        }
        Diagnostic.Severity severity =
                columns.sure().complete() && isRead() ? Diagnostic.Severity.ERROR : Diagnostic.Severity.WARNING;
        new NamedColumns(node, columns.likely())
                .unknown("unique_key", key.get(), node.config().columns("unique_key"), severity)
                .forEach(problems::add);
    }

    private boolean isRead() {
        return !node.resource().isOfDbt()
                || !(node.spec() instanceof BuildSpec.Incremental incremental)
                || ConfigRules.reads(incremental.strategy(), "unique_key");
    }
}
