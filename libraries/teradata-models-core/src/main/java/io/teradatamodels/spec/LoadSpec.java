package io.teradatamodels.spec;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.files.Trailer;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.Strings;

/**
 * A load's own settings, with their defaults.
 *
 * @param rebuilds whether each run builds the table anew. The files may be gone tomorrow, so teradata.fullRefresh alone never does.
 * @param allowsEmpty whether a file with no rows may take the place of rows
 * @param written all its config and columns as text, by which a rerun can tell that they were edited
 */
public record LoadSpec(
        Operator operator,
        Action action,
        boolean rebuilds,
        List<Name> key,
        Landing landing,
        FileSettings file,
        Optional<Trailer> trailer,
        ExtraColumns extraColumns,
        boolean allowsEmpty,
        Rejects rejects,
        Pace pace,
        Tables tables,
        String written) {
    public enum Operator {
        LOAD,
        UPDATE,
        STREAM
    }

    public enum Action {
        INSERT,
        UPDATE,
        UPSERT,
        DELETE,
        REPLACE;

        /** Whether it finds rows by their key. */
        public boolean matchesRows() {
            return this == UPDATE || this == UPSERT || this == DELETE;
        }

        /** Whether it may add rows, which then need a value for every column. */
        public boolean addsRows() {
            return this != UPDATE && this != DELETE;
        }

        /** Whether it may put a file's values in the place of others. */
        public boolean overwrites() {
            return this == UPDATE || this == UPSERT;
        }

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What becomes of a file's column that the table lacks and the load does not declare. */
    public enum ExtraColumns {
        FAIL,
        IGNORE,
        ADD
    }

    /**
     * Where the files arrive, and where they go. The patterns and the archive are templates.
     *
     * @param repeatable patterns for the files that may have the rows of another: under another name, or later at a fixed path
     */
    public record Landing(
            List<SourceText> patterns,
            Optional<String> readySuffix,
            Optional<SourceText> archive,
            boolean allowsNoFiles,
            List<String> repeatable) {
        /** A pattern may give a file's path from the project's root, or its name alone. */
        public boolean mayRepeat(String path) {
            return repeatable.stream()
                    .map(pattern -> Strings.CI.removeEnd(pattern, ".gz"))
                    .anyMatch(pattern -> FilenameUtils.wildcardMatch(path, pattern)
                            || FilenameUtils.wildcardMatch(FilenameUtils.getName(path), pattern));
        }
    }

    /** How many rejects are tolerated, and which of the rows that cannot be applied count as such. */
    public record Rejects(
            long limit,
            boolean marksDuplicateInserts,
            boolean marksDuplicateUpdates,
            boolean marksMissingRows,
            boolean marksExtraRows) {}

    /** How fast a stream goes. */
    public record Pace(int batchRows, Optional<Integer> rowsPerSecond) {}

    /** The names and databases that the config gives the load's own tables, as the project writes them. */
    public record Tables(
            Optional<String> log,
            Optional<String> logDatabase,
            Optional<String> firstErrors,
            Optional<String> secondErrors,
            Optional<String> errorDatabase,
            Optional<String> work,
            boolean dropsErrors) {}

    public boolean streams() {
        return operator == Operator.STREAM;
    }

    public LoadSpec reading(FileSettings other) {
        return new LoadSpec(
                operator,
                action,
                rebuilds,
                key,
                landing,
                other,
                trailer,
                extraColumns,
                allowsEmpty,
                rejects,
                pace,
                tables,
                written);
    }
}
