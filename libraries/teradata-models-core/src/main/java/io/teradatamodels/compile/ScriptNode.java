package io.teradatamodels.compile;

import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.bteq.NumberedPaths;
import io.teradatamodels.bteq.TableUses;

/** A BTEQ script with its number in the graph. */
record ScriptNode(int index, String name, BteqScript script) {
    TableUses uses() {
        return script.uses();
    }

    boolean isNumberedBefore(ScriptNode other) {
        return NumberedPaths.isBefore(script.toString(), other.script.toString());
    }
}
