package io.teradatamodels.migrate.batch.input;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.List;
import java.util.Optional;

/**
 * One BTEQ script, TPT job or script of a load utility, as a list of actions. Each ran in a session of its own.
 *
 * @param whole how it is kept if it cannot be taken apart. Only BTEQ can run as it is.
 */
public record ImportedScript(
        String name, Position start, TransactionMode mode, List<ScriptAction> actions, Optional<WholeScript> whole) {
    /** A job of a utility other than BTEQ. */
    public static ImportedScript job(String name, Position start, List<ScriptAction> actions) {
        return new ImportedScript(name, start, TransactionMode.TERA, actions, Optional.empty());
    }

    /** Stands in for a script that could not be read, so that the build fails instead of leaving its work out. */
    public static ImportedScript unread(String name, Position start) {
        return job(
                name,
                start,
                List.of(new ScriptAction.Unfinished(start, "Mend " + start.file() + " and import it again.")));
    }

    public ImportedScript withActions(List<ScriptAction> others) {
        return new ImportedScript(name, start, mode, others, whole);
    }
}
