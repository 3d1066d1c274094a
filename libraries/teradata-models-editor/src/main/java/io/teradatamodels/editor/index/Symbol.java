package io.teradatamodels.editor.index;

import io.teradatamodels.compile.Macros;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.sql.types.Name;

/** What a name in a file stands for. */
public sealed interface Symbol {
    record OfNode(CompiledNode node) implements Symbol {}

    record OfColumn(CompiledNode node, Name column) implements Symbol {}

    /** A column that only its own query knows, such as one of a query of WITH. */
    record OfAlias(CompiledNode node, Field.Selected field) implements Symbol {}

    record OfMacro(Macros.Macro macro, boolean builtIn) implements Symbol {}
}
