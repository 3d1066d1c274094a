package io.teradatamodels.artifact;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Topic;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Why a node or a run failed. Where a run has several, it takes the one that is declared first, which a rerun is least likely to mend. */
public enum FailureCause {
    /** The project, the profile or the command is wrong. */
    COMPILE,
    LOGON,
    /** The target refused a request, or a node refused its rows. */
    SQL,
    TEST,
    MISSING_FILE,
    /** The run's deadline or a node's timeout passed. */
    DEADLINE,
    /** It was cancelled or killed, or it is still going on. */
    INTERRUPTED;

    /** The cause that the first error shows, if it shows one. */
    public static Optional<FailureCause> of(List<Diagnostic> problems) {
        return problems.stream().filter(Diagnostic::isError).findFirst().flatMap(error -> of(error.topic()));
    }

    private static Optional<FailureCause> of(Topic topic) {
        return Optional.ofNullable(
                switch (topic) {
                    case TEMPLATE, JINJA_WARNING -> COMPILE;
                    case LOGON -> LOGON;
                    case REQUEST -> SQL;
                    case TEST_RESULT, FRESHNESS_RESULT -> TEST;
                    case MISSING_FILE -> MISSING_FILE;
                    case OUT_OF_TIME -> DEADLINE;
                    case ABORTED -> INTERRUPTED;
                    case OTHER,
                            JOIN_WITHOUT_CONDITION,
                            JOIN_ACROSS_TYPES,
                            SKEWED_PRIMARY_INDEX,
                            NO_PARTITION_ELIMINATION,
                            SET_WITHOUT_UNIQUE_INDEX,
                            TABLE_WITHOUT_REF,
                            EMPTY_SELECTION,
                            UNUSED_PROPERTIES,
                            UNUSED_CONFIG_PATH,
                            TEST_OF_MISSING_NODE,
                            DEPRECATED_MODEL,
                            NO_EFFECT,
                            OFFLINE_CHECK -> null;
                });
    }

    /** Nothing if the run did all its work. */
    public static Optional<FailureCause> ofRun(List<RunResults.Entry> entries) {
        Optional<FailureCause> beforeNodes =
                entries.stream().filter(RunResults.Entry::isStart).findFirst().flatMap(RunResults.Entry::cause);
        if (beforeNodes.isPresent()) {
            return beforeNodes;
        }
        boolean unfinished = entries.stream().anyMatch(entry -> entry.status().isUnfinished());
        return entries.stream()
                .flatMap(entry -> entry.cause().stream())
                .min(Comparator.naturalOrder())
                .or(() -> unfinished ? Optional.of(INTERRUPTED) : Optional.empty());
    }

    static Optional<FailureCause> named(String word) {
        return Stream.of(values()).filter(cause -> cause.word().equals(word)).findFirst();
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
