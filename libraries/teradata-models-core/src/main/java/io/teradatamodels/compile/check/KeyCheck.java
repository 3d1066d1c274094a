package io.teradatamodels.compile.check;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A unique_key must name columns of its node. It is only a warning where those rest on a sample, or dbt would not read the key. */
record KeyCheck(CompiledNode node, KnownRelations.Description columns, Problems problems) {
    void check() {
        Optional<Value> key = node.config().get("unique_key");
        if (key.isEmpty() || !node.spec().keepsRows() || !node.spec().isOneQuery()) {
            return;
        }
        List<String> known = columns.likely().columns().stream()
                .map(column -> column.name().text())
                .toList();
        for (Name name : node.config().columns("unique_key")) {
            if (columns.likely().complete() && known.stream().noneMatch(name.text()::equalsIgnoreCase)) {
                problems.add(new Diagnostic(
                        columns.sure().complete() && isRead() ? Diagnostic.Severity.ERROR : Diagnostic.Severity.WARNING,
                        Optional.of(key.get().position()),
                        "unique_key names '" + name + "', which is not a column of " + node.name() + ".",
                        Suggestions.hint(name.text(), known, "List plain columns, as in ['id', 'line'].")));
            }
        }
    }

    private boolean isRead() {
        return !node.resource().isOfDbt()
                || !(node.spec() instanceof BuildSpec.Incremental incremental)
                || Set.of("merge", "delete+insert", "valid_history")
                        .contains(incremental.strategy().label());
    }
}
