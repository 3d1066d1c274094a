package io.teradatamodels.spec;

/** What made a relation, as the ledger records it. The names are stored, so none may change. */
public enum RelationKind {
    VIEW,
    ACCESS_VIEW,
    TABLE,
    SEED,
    TEST_FAILURES,
    APPEND,
    /** An incremental model whose strategy may be repeated without harm. */
    INCREMENTAL,
    MICROBATCH,
    VALID_HISTORY,
    SNAPSHOT,
    LOAD,
    REPLACING_LOAD,
    /** The log or an error table of a load. */
    LOAD_RECORD,
    /** Made by a user's own statements, so nothing is known of its rows. */
    SCRIPTED,
    ROUTINE,
    /** Taken over, and not built since. */
    ADOPTED,
    /** No relation, but the note that a history's table was given another name. */
    RENAMED_TABLE,
    /** The same for a column of a history. */
    RENAMED_COLUMN,
    /** No relation, but the note of what a run was given and which histories it built. */
    RUN,
    NONE;

    /** Whether its rows cannot be made again from the project and its sources. */
    public boolean holdsHistory() {
        return switch (this) {
            case APPEND, INCREMENTAL, MICROBATCH, VALID_HISTORY, SNAPSHOT, LOAD, REPLACING_LOAD -> true;
            case VIEW,
                    ACCESS_VIEW,
                    TABLE,
                    SEED,
                    TEST_FAILURES,
                    LOAD_RECORD,
                    SCRIPTED,
                    ROUTINE,
                    ADOPTED,
                    RENAMED_TABLE,
                    RENAMED_COLUMN,
                    RUN,
                    NONE -> false;
        };
    }

    /** Whether it stands beside its node's own relation. */
    public boolean servesAnother() {
        return this == ACCESS_VIEW || this == LOAD_RECORD;
    }

    /** Whether the entry tells of a rename, and not of a relation. */
    public boolean isRename() {
        return this == RENAMED_TABLE || this == RENAMED_COLUMN;
    }

    /** Whether it has a row for each version of a key. */
    public boolean holdsVersions() {
        return this == SNAPSHOT || this == VALID_HISTORY;
    }

    /** Whether an entry of this kind shows that a table under its name is the project's to replace. */
    public boolean vouchesForTable() {
        return switch (this) {
            case VIEW, ACCESS_VIEW, LOAD_RECORD, SCRIPTED, ROUTINE, RENAMED_TABLE, RENAMED_COLUMN, RUN, NONE -> false;
            case TABLE, SEED, TEST_FAILURES, ADOPTED -> true;
            case APPEND, INCREMENTAL, MICROBATCH, VALID_HISTORY, SNAPSHOT, LOAD, REPLACING_LOAD -> true;
        };
    }

    /** As a message names it. */
    public String description() {
        return switch (this) {
            case APPEND, INCREMENTAL, MICROBATCH -> "an incremental model";
            case VALID_HISTORY -> "a valid_history";
            case LOAD, REPLACING_LOAD -> "a load";
            case VIEW, ACCESS_VIEW -> "a view";
            case SNAPSHOT -> "a snapshot";
            case ROUTINE -> "a routine";
            case SEED -> "a seed";
            case TABLE, TEST_FAILURES, LOAD_RECORD, SCRIPTED, ADOPTED, RENAMED_TABLE, RUN, NONE -> "a table";
            case RENAMED_COLUMN -> "a column";
        };
    }
}
