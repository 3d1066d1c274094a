package io.teradatamodels.bteq;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import java.util.Optional;

/**
 * What a node has to do with BTEQ scripts. It is a script, a table that scripts write, both at once, or a source that they read.
 *
 * @param table as the target names it
 * @param writers the scripts that write the table
 */
public record ScriptRole(Optional<BteqScript> script, Optional<RelationName> table, List<BteqScript> writers) {
    /** Whether no file declares the node, which is there because a script names its table. */
    public boolean isImplied() {
        return script.isEmpty();
    }

    /** The text that stands for the node under {@code compiled} and on the site. */
    public String listing() {
        return script.map(BteqScript::listing).orElseGet(() -> "-- " + whoWrites());
    }

    public String whoWrites() {
        return "It is written by " + writers.stream().map(BteqScript::toString).collect(joining(" and ")) + ".";
    }

    /** The texts of the files that its script runs. */
    public String includedText() {
        return script.stream()
                .flatMap(own -> own.texts().stream().skip(1))
                .map(SourceText::content)
                .collect(joining("\n"));
    }
}
