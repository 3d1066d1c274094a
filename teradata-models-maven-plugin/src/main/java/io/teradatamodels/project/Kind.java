package io.teradatamodels.project;

import java.util.Locale;

/** What a node of a project is. */
public enum Kind {
    SOURCE,
    SEED,
    LOAD,
    SNAPSHOT,
    MODEL,
    TEST;

    public boolean hasQuery() {
        return this == SNAPSHOT || this == MODEL || this == TEST;
    }

    /** The word that dbt and our messages use. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
