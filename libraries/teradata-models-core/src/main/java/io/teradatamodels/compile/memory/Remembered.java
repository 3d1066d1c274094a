package io.teradatamodels.compile.memory;

import io.teradatamodels.compile.check.KnownRelations;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/** What a compilation learnt of one node, each part with the key of what it was worked out from. */
public interface Remembered {
    /**
     * The first pass.
     *
     * @param variables the environment's variables that the node read, in either pass
     * @param readsDate whether it read the run's date, likewise
     * @param configs the argument of each {@code #config}
     * @param parents the ids of the nodes that it referred to
     * @param mentioned those that its template names in any branch
     */
    record Drafted(
            long key,
            List<String> variables,
            boolean readsDate,
            List<Value> configs,
            List<String> parents,
            List<String> mentioned,
            boolean dynamic,
            List<Diagnostic> warnings) {}

    /**
     * The second pass.
     *
     * @param lookedUp the relations that analysis asked for, whether or not it found them
     * @param descriptions those of its columns, inherited ones too
     * @param outline the key of all that other nodes can see of it
     */
    record Finished(
            long key,
            List<RelationName> lookedUp,
            boolean dynamic,
            KnownRelations.Description columns,
            Map<Name, String> descriptions,
            long outline,
            List<Diagnostic> warnings) {}

    /**
     * Its part of the output, without secrets and in UTF-8.
     *
     * @param restsOn the ids of the other nodes that its entry in the manifest tells of
     * @param sql the content of its compiled file, or nothing if it has none
     */
    record Written(long key, List<String> restsOn, ByteBuffer sql, ByteBuffer manifestEntry) {}
}
