package io.teradatamodels.project;

import java.util.List;
import java.util.Locale;

/** What a node of a project is. */
public enum Kind {
    SOURCE,
    SEED,
    LOAD,
    SNAPSHOT,
    ROUTINE,
    MODEL,
    TEST,
    UNIT_TEST,
    EXPOSURE;

    private final String word = name().toLowerCase(Locale.ROOT);

    public boolean hasQuery() {
        return this == SNAPSHOT || this == ROUTINE || this == MODEL || this == TEST;
    }

    /** Whether a ref or a source can name it. */
    public boolean isRelation() {
        return this != TEST && this != UNIT_TEST && this != EXPOSURE;
    }

    /** The word of dbt's files and ids. */
    public String word() {
        return word;
    }

    /** The keys under which YAML files list or configure such nodes. */
    public List<String> sections() {
        return switch (this) {
            case TEST -> List.of("tests", "data_tests");
            case ROUTINE -> List.of("routines", "functions");
            default -> List.of(word() + "s");
        };
    }

    /** The word of our messages. */
    public String label() {
        return word().replace('_', ' ');
    }
}
