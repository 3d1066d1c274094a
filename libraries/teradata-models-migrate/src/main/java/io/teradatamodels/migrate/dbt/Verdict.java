package io.teradatamodels.migrate.dbt;

/** What becomes of the file of a model, a snapshot or a singular test. */
sealed interface Verdict {
    /** {@code node} is the id of the node that the file defines. */
    record Converted(String node, String path, String template) implements Verdict {}

    record Stays(int line, String reason) implements Verdict {
        Stays(String reason) {
            this(1, reason);
        }
    }
}
