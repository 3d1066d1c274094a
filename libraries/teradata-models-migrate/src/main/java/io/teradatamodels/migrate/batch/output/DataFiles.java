package io.teradatamodels.migrate.batch.output;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.Migration;
import io.teradatamodels.migrate.batch.input.ScriptVariables;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Copies the files that loads and scripts read into the project, where they are among the originals. */
record DataFiles(Migration migration, ScriptVariables vars, Map<String, String> copies) {
    /** A path that stays inside the project, and has no variable left in it. */
    private static final Pattern PATH_IN_PROJECT =
            Pattern.compile("(?![/\\\\]|\\w:|.*\\.\\.)[^" + VariableMarks.MARK + "]+");

    DataFiles(Migration migration, ScriptVariables vars) {
        this(migration, vars, new HashMap<>());
    }

    /** The path by which the project reads a file. It stays as it is written unless the copy has another. */
    String path(String written) {
        String known = vars.resolve(written);
        Optional<String> original = migration.originals().withNeighbours().find(known);
        if (original.isEmpty()) {
            return written;
        }
        String wanted = PATH_IN_PROJECT.matcher(known).matches()
                ? Strings.CS.removeStart(known, "./")
                : "landing/" + StringUtils.substringAfterLast("/" + original.get(), '/');
        String copy = copies.computeIfAbsent(
                original.get() + " " + wanted,
                absent -> migration.project().copy(wanted, migration.originals().path(original.get())));
        migration.report().kept(Position.startOf(original.get()), "It is read as " + copy + ".");
        return copy.equals(known) ? written : copy;
    }
}
