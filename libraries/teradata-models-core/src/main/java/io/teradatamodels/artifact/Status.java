package io.teradatamodels.artifact;

import java.util.Locale;

/** How a node ended, in dbt's words. */
public enum Status {
    SUCCESS,
    PASS,
    WARN,
    /** A test found rows. */
    FAIL,
    /** A node could not be built or was not published, or a test could not run. */
    ERROR,
    SKIPPED,
    /** A node or a test was not run, because it is as at its last good build. */
    UNCHANGED;

    /** The reverse of {@link #word}. */
    public static Status of(String word) {
        return word.equals(UNCHANGED.word()) ? UNCHANGED : valueOf(word.toUpperCase(Locale.ROOT));
    }

    public boolean isFailure() {
        return this == FAIL || this == ERROR;
    }

    /** Whether a retry has this still to do. */
    public boolean isUnfinished() {
        return isFailure() || this == SKIPPED;
    }

    public String word() {
        return this == UNCHANGED ? "no-op" : name().toLowerCase(Locale.ROOT);
    }
}
