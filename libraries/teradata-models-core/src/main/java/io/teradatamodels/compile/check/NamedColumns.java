package io.teradatamodels.compile.check;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Optional;

/** Finds the names in a config's value that are no columns of its node. */
record NamedColumns(CompiledNode node, Catalog.Table table) {
    /** There are none unless all of the columns are known. */
    List<Diagnostic> unknown(String key, Value value, List<Name> names, Diagnostic.Severity severity) {
        List<String> known =
                table.columns().stream().map(column -> column.name().text()).toList();
        return names.stream()
                .filter(name -> table.complete() && known.stream().noneMatch(name.text()::equalsIgnoreCase))
                .map(name -> new Diagnostic(
                        severity,
                        Optional.of(value.position()),
                        key + " names '" + name + "', which is not a column of " + node.name() + ".",
                        Suggestions.hint(name.text(), known, "List plain columns, as in ['id', 'line'].")))
                .toList();
    }
}
